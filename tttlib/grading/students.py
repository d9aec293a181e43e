"""Whose file is whose? Read the names that Canvas, Moodle and Blackboard give to files."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

from tttlib.course.cells import Unreadable
from tttlib.course.workspace import FOLDERS
from tttlib.grading.downloads import File

CANVAS, MOODLE, BLACKBOARD, BY_HAND = "Canvas", "Moodle", "Blackboard", "by hand"
MOODLE_NAME = re.compile(r"(.+?)_(\d+)_assignsubmission_")
BLACKBOARD_NAME = re.compile(r"(.+?)_attempt_(\d{4}(?:-\d\d){5})(_.*|\.txt)")
ANONYMOUS_NAME = re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_(?P<file>\d+)_.")
# A name may end in digits, and the file's own name may begin with some. Long numbers are the ids.
CANVAS_NAMES = [
    re.compile(rf"(?P<name>.+?){late}_(?P<id>{number})_(?P<file>{number})_.")
    for late, number in [
        ("(?P<late>_(?:LATE|late))", r"[1-9]\d*"),
        ("(?P<late>)", r"[1-9]\d\d+"),
        ("(?P<late>)", r"[1-9]\d*"),
    ]
]


@dataclass(frozen=True, order=True)
class Student:
    """A name as it stands in the download, and the id that the system's grade sheet uses."""

    name: str
    id: str = ""
    system: str = BY_HAND

    def __str__(self) -> str:
        return self.name if self.id in ("", self.name) else f"{self.name} ({self.id})"


@dataclass(frozen=True)
class Upload:
    """A file of one student's. Of two, the one with the greater `attempt` is the later."""

    student: Student
    file: File
    attempt: str = ""
    is_late: bool = False
    is_receipt: bool = False


def sort_by_student(files: Sequence[File]) -> tuple[dict[Student, list[Upload]], list[File]]:
    """Each student's files, and the files that belong to nobody."""
    uploads = _moodle(files) or _blackboard(files) or _canvas(files)
    taken = {upload.file.path for upload in uploads}
    others = [file for file in files if file.path not in taken]
    strays = [file for file in others if taken and not _is_notebook(file)]
    depth = _wrappers(files)
    uploads += [_by_hand(file, depth) for file in others if not taken or _is_notebook(file)]
    found: dict[Student, list[Upload]] = defaultdict(list)
    for upload in uploads:
        found[upload.student].append(upload)
    in_order = sorted(found, key=lambda student: (student.name.casefold(), student))
    return {student: found[student] for student in in_order}, strays


def _is_notebook(file: File) -> bool:
    return file.path.suffix.lower() == ".ipynb"


def _first_match(file: File, pattern: re.Pattern[str]) -> re.Match[str] | None:
    return next(filter(None, map(pattern.match, file.path.parts)), None)


def _moodle(files: Sequence[File]) -> list[Upload]:
    matches = ((file, _first_match(file, MOODLE_NAME)) for file in files)
    return [Upload(Student(m[1], m[2], MOODLE), file) for file, m in matches if m]


def _blackboard(files: Sequence[File]) -> list[Upload]:
    """Both the assignment and the username may hold underscores, so the cut takes some care."""
    matches = [(file, m) for file in files if (m := _first_match(file, BLACKBOARD_NAME))]
    columns = zip(*(match[1] for _, match in matches), strict=False)
    shared = "".join(same[0] for same in takewhile(lambda letters: len(set(letters)) == 1, columns))
    cut = shared.rfind("_") + 1
    for file, match in matches:
        if match[3] == ".txt" and match[1].endswith("_" + (name := _name_on_receipt(file))):
            cut = min(cut, len(match[1]) - len(name))
            break
    return [
        Upload(Student(m[1][cut:], m[1][cut:], BLACKBOARD), file, m[2], is_receipt=m[3] == ".txt")
        for file, m in matches
    ]


def _name_on_receipt(receipt: File) -> str:
    """A receipt begins like `Name: Ada Park (a_park)`."""
    with suppress(Unreadable):
        if found := re.match(r".*\((.+)\)", receipt.read().decode("utf-8", "replace")):
            return found[1]
    return ""


def _canvas(files: Sequence[File]) -> list[Upload]:
    """No two files from Canvas share both numbers. If most do, the numbers are dates or such."""
    depth = _wrappers(files)
    names = ((file, file.path.parts[depth]) for file in files)
    matches = [(file, match) for file, name in names if (match := _canvas_name(name))]
    if 2 * len({(m["id"], m["file"]) for _, m in matches}) <= len({m.string for _, m in matches}):
        return []
    return [
        Upload(Student(m["name"], m["id"], CANVAS), file, m["file"].zfill(30), bool(m["late"]))
        for file, m in matches
    ]


def _canvas_name(name: str) -> re.Match[str] | None:
    matches = (pattern.match(name) for pattern in (ANONYMOUS_NAME, *CANVAS_NAMES))
    return next(filter(None, matches), None)


def _wrappers(files: Sequence[File]) -> int:
    """How many folders enclose the whole class, as when someone zips a folder."""
    depth = 0
    while all(len(file.path.parts) > depth + 1 for file in files) and files:
        inside = {file.path.parts[depth + 1] for file in files}
        is_shared = len({file.path.parts[depth] for file in files}) == 1
        is_one_file = len(files) == 1 and len(files[0].path.parts) == depth + 2
        is_one_student = is_one_file and not _canvas_name(files[0].path.name)
        if not is_shared or is_one_student or inside & set(FOLDERS):
            break
        depth += 1
    return depth


def _by_hand(file: File, depth: int) -> Upload:
    """The student is the folder, or else the file. `hw (1)` and `hw (2)` may be two people."""
    first, *rest = file.path.parts[depth:]
    name = first if rest else re.sub(r"(\.ipynb)?\.\w+$", "", first, flags=re.I)
    return Upload(Student(name), file)
