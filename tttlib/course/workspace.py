"""The learner's own copy of the course. A file that they have changed is never written to."""

import json
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path

from tttlib import storage
from tttlib.course.errors import CourseError
from tttlib.notebook_files import notebooks_root

FOLDERS = ("lessons", "exercises", "solutions")

LEDGER = ".tttlib-copies.json"  # what we last wrote to each file, so that a change can be seen
FORMAT = "tttlib copies"
VERSION = 1


@dataclass
class Changes:
    """What `copy_course` did."""

    added: list[Path] = field(default_factory=list)
    updated: list[Path] = field(default_factory=list)
    kept: dict[Path, Path] = field(default_factory=dict)  # each with its newer copy
    is_from_newer: bool = False  # the folder was last brought up to date by a later release


def course_root() -> Path:
    """Where the original notebooks are: inside the installed package, or in the checkout."""
    if root := notebooks_root():
        return root
    raise CourseError("The notebooks are missing from this installation. Install tttlib again.")


def originals() -> dict[str, Path]:
    """Every notebook of the course, by a name such as "lessons/01_board.ipynb"."""
    root = course_root()
    paths = (path for folder in FOLDERS for path in sorted((root / folder).glob("*.ipynb")))
    return {path.relative_to(root).as_posix(): path for path in paths}


def copy_course(folder: Path) -> Changes:
    """Bring in new notebooks, and newer versions of untouched ones.

    Where the learner has changed a notebook that has a newer version, that goes beside theirs.
    """
    try:
        ledger = _read_ledger(folder)
    except storage.NewerFile:
        return _add_missing(folder)
    before, changes = dict(ledger), Changes()
    for name, source in originals().items():
        content, target = source.read_bytes(), folder / name
        newest = _digest(content)
        if not _is_taken(target):
            storage.write_atomically(target, content)
            changes.added.append(target)
        elif ledger.get(name) != newest and (theirs := _digest(target.read_bytes())) != newest:
            if theirs == ledger.get(name) and not target.is_symlink():
                storage.write_atomically(target, content)
                changes.updated.append(target)
            else:
                changes.kept[target] = _write_beside(target, "new", content)
        ledger[name] = newest
    if ledger != before:
        text = json.dumps({"format": FORMAT, "version": VERSION, "files": ledger}, indent=1)
        storage.write_atomically(folder / LEDGER, text.encode("utf-8"))
    return changes


def _add_missing(folder: Path) -> Changes:
    """A later release's notebooks are newer than ours, and its ledger is not ours to write."""
    changes = Changes(is_from_newer=True)
    for name, source in originals().items():
        if not _is_taken(folder / name):
            storage.write_atomically(folder / name, source.read_bytes())
            changes.added.append(folder / name)
    return changes


def clean_copy(wanted: str, folder: Path) -> Path:
    """Put an untouched copy of one notebook, such as "exercises/07", beside the learner's own."""
    start = "/".join(wanted.replace("\\", "/").split("/")[-2:])
    matches = [name for name in originals() if name.startswith(start)]
    if len(matches) != 1:
        raise CourseError(
            f"{wanted!r} is not one notebook. Name it as in exercises/07 or lessons/03."
        )
    if not folder.is_dir():
        raise CourseError(f"There is no folder {folder}. Give the one that holds your course.")
    return _write_beside(folder / matches[0], "clean", originals()[matches[0]].read_bytes())


def _write_beside(target: Path, label: str, content: bytes) -> Path:
    """Write under a name that is free, or that holds this very content already."""
    for number in count(1):
        path = target.with_stem(f"{target.stem}.{label}{number if number > 1 else ''}")
        if not _is_taken(path):
            storage.write_atomically(path, content)
        if path.is_file() and path.read_bytes() == content:
            break
    return path


def _read_ledger(folder: Path) -> dict[str, str]:
    """Without a sound ledger, every notebook that differs from ours counts as changed."""
    try:
        return dict(storage.load(folder / LEDGER, FORMAT, VERSION)["files"])
    except storage.NewerFile:
        raise
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}


def _is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
