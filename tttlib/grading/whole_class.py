"""One run of `ttt grade`: take in what is new, mark it, and write the whole class's results."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from tttlib.checks.verdict import PASSED
from tttlib.course.assignment import ProblemSet
from tttlib.course.cells import read_cells
from tttlib.course.companions import data_files
from tttlib.course.errors import CourseError
from tttlib.course.releases import editions
from tttlib.course.workspace import course_root
from tttlib.grading import results
from tttlib.grading.book.admission import admit
from tttlib.grading.book.by_the_teacher import remember
from tttlib.grading.book.first_release import carry_over
from tttlib.grading.book.gradebook import CARRIED, Gradebook
from tttlib.grading.class_list import ClassList
from tttlib.grading.downloads import File, open_download
from tttlib.grading.file_names import as_utf8
from tttlib.grading.grader import Grader
from tttlib.grading.grades import Policy
from tttlib.grading.marker import mark_notebook
from tttlib.grading.results_folder import ResultsFolder
from tttlib.grading.running.pool import run_all
from tttlib.grading.sheets.csv_fields import read_sheet
from tttlib.grading.sheets.marks_file import read_marks
from tttlib.grading.sheets.roster import Roster
from tttlib.grading.sheets.table import GradeSheet
from tttlib.grading.students import Class, sort_by_student, with_classes_unzipped, with_own_name
from tttlib.grading.uploads import BLACKBOARD, BY_HAND, Student, Upload
from tttlib.words import decimal, listing


@dataclass(frozen=True)
class Request:
    """What the teacher asks for. `options` has those that were given and are remembered."""

    out: Path
    source: Path | None = None
    student: str | None = None  # whose all of the source is
    sheet: Path | None = None
    column: str | None = None
    marks: Sequence[Path] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    forget: bool = False
    patience: float | None = None  # for those in the source, or else for everyone
    jobs: int | None = None


def grade_class(assignment: ProblemSet, request: Request) -> list[str]:
    """Give the lines to tell the teacher. The gradebook changes only if every input is sound."""
    folder = ResultsFolder(request.out, request.source, "grade")
    book = Gradebook.open(request.out)
    remarks = results.hand_over(folder, [*request.marks, *filter(None, [request.sheet])])
    folder.require_ours(results.GRADES, results.REPORT)
    remarks += _recall(book, request)
    before = {key: entry.handed_in for key, entry in book.entries.items()}
    fresh, taking_in = _take_in(book, folder, assignment, request)
    for key in fresh or book.entries:
        book.entries[key].patience = request.patience or book.entries[key].patience
    everyone = ClassList(book, _roster(book, request, book.students))
    book.move_marks(everyone.key_of_row)
    if everyone.roster:
        folder.require_ours(everyone.roster.sheet.copy_name)
    items = list(
        dict.fromkeys(n for e in editions(assignment)[::-1] for n in [*e.names, *e.questions])
    )
    marks = read_marks(request.marks, everyone.directory, items)
    remarks += [*taking_in, *_sheet_is_older(everyone, request, before)]
    remarks += remember(book, marks, everyone.handed_in | before, everyone.names)
    require_sound(assignment, max(entry.patience for entry in book.entries.values()))
    book.save()

    policy = Policy(
        **{f.name: book.options[f.name] for f in fields(Policy) if f.name in book.options}
    )
    due = book.options.get("due", "").replace(" ", "-").replace(":", "-")
    grader = Grader(assignment, book, folder, fresh, policy.with_models, due and f"{due}-59")
    entries = list(book.entries.values())
    works = run_all(grader.work_of, entries, request.jobs, grader.cancel, "Grading", "students")
    grades = everyone.grades(dict(zip(book.entries, works, strict=True)), policy)
    return results.write(folder, everyone, grades, remarks)


def require_sound(assignment: ProblemSet, patience: float = 1.0) -> None:
    """A teacher's own solutions must get full marks here, or nobody's grade could be trusted."""
    if assignment.private is None and assignment.path.parent == course_root() / "solutions":
        return
    solutions = read_cells(assignment.path.read_bytes())
    marks = mark_notebook(solutions, assignment, patience, beside=data_files(assignment))
    for mark in marks.marks:
        if mark.status != PASSED:
            raise CourseError(
                f"The solution to {mark.exercise} in {assignment.path} does not pass: "
                f"{mark.summary} If the cases are random, give them a fixed seed."
            )


def _recall(book: Gradebook, request: Request) -> Iterator[str]:
    """Options, the sheet and marks hold until they are given again, or forgotten."""
    if request.forget:
        book.options, book.sheet, book.marks = {}, {}, {}
    kept = [
        f"--{name.replace('_', '-')} {'' if value is True else _shown(value)}".strip()
        for name, value in book.options.items()
        if value and name not in request.options
    ]
    kept += [f"--sheet {book.sheet['name']}"] if book.sheet and not request.sheet else []
    given = {as_utf8(path.resolve()) for path in request.marks}
    kept += [f"--marks {Path(name).name}" for name in book.marks if name not in given]
    book.options |= request.options
    if kept:
        yield f"These still hold, as they were last given: {', '.join(kept)}."


def _shown(value: str | float) -> str:
    return value if isinstance(value, str) else decimal(value)


def _sheet_is_older(
    everyone: ClassList, request: Request, before: Mapping[str, str]
) -> Iterator[str]:
    """Only Moodle's worksheet says if a resubmission was late."""
    if everyone.roster and everyone.roster.sheet.is_moodle and not request.sheet:
        now = everyone.book.entries
        changed = (key for key in now if before.get(key) not in (None, CARRIED, now[key].handed_in))
        if again := [now[key].student for key in changed]:
            yield f"To see if the new work by {listing(again)} is late, give a new --sheet."


def _take_in(
    book: Gradebook, folder: ResultsFolder, assignment: ProblemSet, request: Request
) -> tuple[set[str], list[str]]:
    """The keys of the students in the download, and remarks on it."""
    source = request.source
    if source is None:
        return set(), _open_class(book, folder, assignment, request, [])
    with open_download(source) as files:
        files = with_classes_unzipped(with_own_name(files, as_utf8(source.resolve().name)))
        expected = _system(book.students) if book.entries else ""
        download, strays = sort_by_student(
            files, book.options.get("layout"), expected, _blackboard_title(book)
        )
        if not (files if request.student else download):
            raise CourseError(f"There are no submissions in {source}.")
        opening = _open_class(book, folder, assignment, request, list(download))
        if request.student:
            download, strays = _as_one_student(book, request, download, files), []
        keys, remarks = admit(book, download, source.resolve(), strays, bool(request.student))
    left_out = (f"{file.path} belongs to no student, and was left out." for file in strays)
    return keys, [*opening, *remarks, *left_out]


def _open_class(
    book: Gradebook,
    folder: ResultsFolder,
    assignment: ProblemSet,
    request: Request,
    arriving: Sequence[Student],
) -> list[str]:
    """Make sure that the folder and the options suit this class. Gives remarks."""
    remarks = [] if book.exercises else carry_over(book, folder, _system(arriving))
    if book.exercises and not set(book.exercises) & set(assignment.names):
        raise CourseError(
            f"{folder.path} has the grades of other exercises, such as {book.exercises[0]}. "
            "Give another folder with --out."
        )
    book.exercises = assignment.names
    students = [*book.students, *arriving]
    if not students and not request.student:
        raise CourseError(f"Name the submissions: {folder.path} has no grades yet.")
    if request.options.get("due") and not any(each.system == BLACKBOARD for each in students):
        raise CourseError("--due needs the time of each attempt, which only Blackboard gives.")
    return remarks


def _as_one_student(
    book: Gradebook, request: Request, download: Class, files: Sequence[File]
) -> Class:
    """All the files, for the one who is named: in the class, or its sheet, or else new to it."""
    name = request.student or ""
    roster = _roster(book, request, book.students) if book.entries else None
    everyone = ClassList(book, roster)
    student = everyone.directory.lookup(name)
    if student is None and _system(book.students) != BY_HAND:
        raise CourseError(f"No single student is called {name!r}, in the class or in its sheet.")
    row = next((key for key, each in everyone.people.items() if each.student is student), "")
    student = everyone.owners.get(row) or student or Student(name)  # a member stands for a group
    if len(download) == 1 and next(iter(download)).system != BY_HAND:
        uploads = next(iter(download.values()))
    else:
        uploads = [Upload(student, file, str(file.path)) for file in files]
    return {student: [replace(each, student=student, is_certain=True) for each in uploads]}


def _roster(book: Gradebook, request: Request, students: Sequence[Student]) -> Roster | None:
    """The sheet that is given now, or else the last one."""
    if request.sheet:
        name, content = as_utf8(request.sheet.name), read_sheet(request.sheet)
        book.sheet |= {"name": name, "content": book.keep(content)}
    if not book.sheet:
        return None
    content, before = book.kept(book.sheet["content"]), book.sheet.get("heading", "")
    sheet = GradeSheet(book.sheet["name"], content, _system(students), request.column, before)
    book.sheet["heading"] = sheet.heading
    return Roster(sheet, students)


def _blackboard_title(book: Gradebook) -> str:
    """What comes before the username in the class's files, if they are from Blackboard."""
    for entry in book.entries.values():
        for file in entry.files if entry.student.system == BLACKBOARD else ():
            if found := re.search(rf"([^/]*_){re.escape(entry.student.id)}_attempt_", file["path"]):
                return found[1]
    return ""


def _system(students: Sequence[Student]) -> str:
    """The system that most of them come from, if any does."""
    counts = Counter(each.system for each in students)
    counts.pop(BY_HAND, None)
    return max(counts, key=counts.__getitem__, default=BY_HAND)
