"""File names are UTF-8 on disk and plain text in a gradebook, whatever the locale."""

import os
import re
from pathlib import Path


def as_utf8(name: str | Path) -> str:
    """The text of a file's name or of a typed argument, which an ASCII locale cannot decode."""
    return re.sub("[\udc80-\udcff]+", _decoded, str(name))


def as_path(name: str) -> Path:
    """The path that `as_utf8` gave this text for."""
    return Path(os.fsdecode(name.encode("utf-8", "surrogateescape")))


def _decoded(escaped: re.Match[str]) -> str:
    return escaped[0].encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape")
