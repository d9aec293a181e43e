"""The folder that results go in. It knows which files are ours, and keeps work for resuming."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from tttlib import storage
from tttlib.course.errors import CourseError
from tttlib.course.installation import fingerprint
from tttlib.grading.file_names import as_path, as_utf8

STATE = ".ttt"
LIST, WORK, PENDING, VERSION = "tttlib results", "tttlib finished work", "tttlib pending result", 1


class ResultsFolder:
    """Writes results, and never over a file that someone else has made or changed."""

    def __init__(self, path: Path, source: Path | None, command: str) -> None:
        if source and path.resolve().is_relative_to(source.resolve()):
            raise CourseError(f"{path} is inside the submissions. Give another folder with --out.")
        if path.exists() and not path.is_dir():
            raise CourseError(f"{path} is a file. Give a folder with --out.")
        self.path = path
        self._list = path / STATE / f"{command}.json"
        self._pending = path / STATE / f"{command}-pending"
        self._ours = self._read_list()
        self._written: set[str] = set()

    def file(self, name: str) -> Path:
        """Where the result of this name is."""
        return self.path / as_path(name)

    def require_ours(self, *names: str) -> None:
        """Refuse at once if these files, or any of an earlier run, could not be replaced."""
        for name in [*names, *self._ours]:
            self._require_replaceable(name)

    def write(self, name: str, content: bytes) -> None:
        """Write a result. Call `finish` after the last."""
        target = self.file(name)
        if not target.is_file() or target.read_bytes() != content:
            self._require_replaceable(name)
            note = {"files": {name: digest(content)}}  # first, in case we are killed
            storage.save(
                self._pending / f"{digest(repr(note).encode())}.json", PENDING, VERSION, note
            )
            try:
                storage.write_atomically(target, content)
            except PermissionError:
                raise CourseError(f"{target} cannot be written. Is it open elsewhere?") from None
        self._ours[name] = digest(content)
        self._written.add(name)

    def is_ours(self, name: str) -> bool:
        """Is there a file of this name, just as we wrote it?"""
        target = self.file(name)
        return target.is_file() and digest(target.read_bytes()) == self._ours.get(name)

    def names(self) -> list[str]:
        """The results that earlier runs have written."""
        return sorted(self._ours)

    def let_go(self, path: Path) -> None:
        """If this file was one of our results, it is the teacher's from now on."""
        for name in [name for name in self._ours if self.file(name).resolve() == path.resolve()]:
            del self._ours[name]

    def finish(self, is_complete: bool) -> None:
        """Note what we wrote. A complete run also removes what is left from an earlier one."""
        for name in self._ours.keys() - self._written if is_complete else ():
            self._require_replaceable(name)
            self.file(name).unlink(missing_ok=True)
            del self._ours[name]
        storage.save(self._list, LIST, VERSION, {"files": self._ours})
        for note in self._pending.glob("*.json"):
            note.unlink()

    def remembered(
        self,
        inputs: object,
        work: Callable[[], Mapping[str, Any]],
        is_final: Callable[[Any], bool] = lambda _: True,
    ) -> Any:
        """Do `work`, unless an earlier run did it on the same inputs with the same tttlib.

        An earlier result is done again unless it `is_final`.
        """
        key = digest(json.dumps([fingerprint(), repr(inputs)]).encode("ascii"))
        path = self.path / STATE / "work" / f"{key[:32]}.json"
        with suppress(FileNotFoundError, ValueError, KeyError):
            if is_final(result := storage.load(path, WORK, VERSION)["result"]):
                return result
        result = work()
        content = {"format": WORK, "version": VERSION, "result": result}
        with suppress(PermissionError):  # on Windows, a job with equal inputs may have it open
            storage.write_atomically(path, json.dumps(content).encode("ascii"))
        return result

    def _read_list(self) -> dict[str, str]:
        """The checksum of each file that we wrote, in a run that finished or was killed."""
        files: dict[str, str] = {}
        try:
            if self._list.exists():
                files |= storage.load(self._list, LIST, VERSION)["files"]
            for note in self._pending.glob("*.json"):
                for name, checksum in storage.load(note, PENDING, VERSION)["files"].items():
                    target = self.file(name)
                    if target.is_file() and digest(target.read_bytes()) == checksum:
                        files[name] = checksum
        except (ValueError, KeyError, TypeError) as error:
            raise CourseError(f"{error} Give another folder with --out.") from None
        root = self.path.resolve()
        return {as_utf8(n): files[n] for n in files if self.file(n).resolve().is_relative_to(root)}

    def _require_replaceable(self, name: str) -> None:
        target = self.file(name)
        if target.exists() and not self.is_ours(name):
            raise CourseError(
                f"{target} was made or changed by someone else, so it will not be replaced. "
                "Move or rename it, or give another folder with --out."
                + " To change a score, use --marks."
                * (name == "grades.csv")
            )


def digest(content: bytes) -> str:
    """A checksum."""
    return sha256(content).hexdigest()
