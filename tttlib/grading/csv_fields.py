"""Read a CSV file so that some fields can be changed and every other byte kept.

The `csv` module cannot do that: it forgets the quoting and the line ends that it read.
"""

import codecs
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

MARKED_ENCODINGS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


@dataclass(frozen=True)
class Field:
    """A field's value, and where it stands in the text."""

    value: str
    start: int
    end: int


def decode(data: bytes) -> tuple[str, str]:
    """The text, with any byte-order mark, and an encoding that gives the same bytes back.

    A list of names is too short, and too mixed, for a guess from the frequency of its letters.
    """
    likely = [name for mark, name in MARKED_ENCODINGS.items() if data.startswith(mark)]
    if data[:100].count(0) > len(data[:100]) // 4:
        likely.append(
            "utf-16-le" if data[1:100:2].count(0) > data[:100:2].count(0) else "utf-16-be"
        )
    for encoding in [*likely, "utf-8", "cp1252"]:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding), encoding
    return data.decode("latin-1"), "latin-1"


def split(text: str, delimiter: str) -> list[list[Field]]:
    """The fields of each row.

    >>> [[field.value for field in row] for row in split('a;"b;""c" \\n1;2', ";")]
    [['a', 'b;"c'], ['1', '2']]
    """
    field = re.compile(
        rf'( *"((?:[^"]|"")*+)" *|[^{delimiter}\r\n]*)({delimiter}|\r*\n|\r|\Z)',
    )
    rows: list[list[Field]] = [[]]
    for match in field.finditer(text, int(text.startswith("\ufeff"))):
        value = match[1] if match[2] is None else match[2].replace('""', '"')
        rows[-1].append(Field(value.strip(), *match.span(1)))
        if not match[3]:
            break
        if match[3] != delimiter:
            rows.append([])
    return rows


def replaced(text: str, changes: Mapping[Field, str]) -> str:
    """The text with new values in some fields, quoted wherever the old ones were."""
    for field in sorted(changes, key=lambda field: -field.start):
        quote = '"' if text[field.start : field.end].strip().startswith('"') else ""
        text = text[: field.start] + quote + changes[field] + quote + text[field.end :]
    return text
