"""Which of a student's files counts?"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from tttlib.course.assignment import ProblemSet
from tttlib.course.cells import Notebook, Unreadable, read_cells
from tttlib.course.workspace import course_root
from tttlib.grading.downloads import EMPTY_FOLDER, File, unzipped
from tttlib.grading.students import BLACKBOARD, CANVAS, Upload

MAX_NOTEBOOKS = 100  # files opened for one student
SHARED_CELLS = 3  # with this many cells of a course notebook, a file is a copy of it
CHECK = re.compile(r"""check\(\s*["'](\w+)["']""")

# Raises `Unreadable` for a notebook that is not the one that was asked for.
Recognise = Callable[[Notebook], None]


@dataclass(frozen=True)
class Candidate:
    """A notebook that may be the one to grade, or else the `problem` with a file."""

    name: str
    attempt: str
    notebook: Notebook | None = None
    problem: str = ""
    is_damaged: bool = False  # it is named as a notebook, and could not be opened


@dataclass(frozen=True)
class Choice:
    """The latest notebooks, of which there are several if nothing shows their order."""

    notebooks: dict[str, Notebook]
    concerns: list[str]


def choose(uploads: Sequence[Upload], recognise: Recognise) -> Choice:
    """Pick out the latest attempt. If that is no good, an earlier one never stands in for it."""
    system = uploads[0].student.system
    latest = max(upload.attempt for upload in uploads)
    current = [u for u in uploads if system != BLACKBOARD or u.attempt == latest]
    found = [each for u in current if not u.is_receipt for each in _open(u, recognise)]
    serious = [each for each in found if each.notebook or each.is_damaged]
    newest = [each for each in serious if each.attempt == max(c.attempt for c in serious)]
    by_content = {each.notebook: each.name for each in reversed(newest) if each.notebook}
    notebooks = {name: notebook for notebook, name in reversed(by_content.items())}
    problems = [each for each in newest or found if each.problem]
    concerns = [f"{each.name}: {each.problem}" for each in problems[:5]]
    if not found:
        concerns.append("No notebook was handed in.")
    if not notebooks and (len(current) < len(uploads) or len(newest) < len(serious)):
        concerns.append("There is an earlier attempt, which was not graded.")
    elif system == CANVAS and len(serious) > 1:
        concerns.append(f"Of {len(serious)} notebooks, the last to be uploaded counts.")
    return Choice(notebooks, concerns)


def require_assignment(notebook: Notebook, assignment: ProblemSet) -> None:
    """Raise `Unreadable` unless the notebook holds answers to this assignment."""
    names = set(assignment.names)
    checked = set(CHECK.findall(notebook.code))
    if names <= checked or names & {cell.grade_id for cell in notebook.cells}:
        return
    original = _original(notebook)
    if original and original != f"exercises/{assignment.path.name}":
        raise Unreadable(f"It is a copy of {original}, not of these exercises.")
    if checked and not checked & names:
        raise Unreadable(f"It answers other exercises, such as {min(checked)}.")
    if not checked and not any(defines(notebook, name) for name in names):
        raise Unreadable("It is a notebook, but has none of these exercises in it.")


def defines(notebook: Notebook, name: str) -> bool:
    """Does the code seem to define this name?"""
    return bool(re.search(rf"\bdef +{name}\b|^{name} *=|import .*\b{name}\b", notebook.code, re.M))


def _open(upload: Upload, recognise: Recognise) -> Iterator[Candidate]:
    files = [upload.file]
    try:
        if upload.file.path.suffix.lower() == ".zip":
            files = unzipped(upload.file)
        if sum(".ipynb" in file.path.name for file in files) > MAX_NOTEBOOKS:
            raise Unreadable(f"It holds over {MAX_NOTEBOOKS} notebooks, which is the limit.")
    except Unreadable as error:
        yield Candidate(str(upload.file.path), upload.attempt, None, str(error), is_damaged=True)
        return
    for file in files:
        if not _is_course_copy(file):
            yield _candidate(file, upload.attempt, recognise)


def _candidate(file: File, attempt: str, recognise: Recognise) -> Candidate:
    name = str(file.path)
    is_named_so = ".ipynb" in file.path.name.lower()
    if file.path.name == EMPTY_FOLDER:
        return Candidate(str(file.path.parent), attempt, problem="The folder is empty.")
    try:
        notebook = read_cells(file.read())
    except Unreadable as error:
        return Candidate(name, attempt, None, str(error), is_named_so)
    try:
        recognise(notebook)
    except Unreadable as error:
        return Candidate(name, attempt, None, str(error))
    return Candidate(name, attempt, notebook)


def _is_course_copy(file: File) -> bool:
    """A student who hands in their whole course folder hands in our solutions with it."""
    folder = file.path.parent.name
    return (
        folder in ("lessons", "solutions") and (course_root() / folder / file.path.name).is_file()
    )


def _original(notebook: Notebook) -> str | None:
    """The notebook of the course that this one was copied from, if any."""
    shared = {
        name: sum(cell.id in traces or cell.source in traces for cell in notebook.cells)
        for name, traces in _course_traces().items()
    }
    best = max(shared, key=shared.__getitem__)
    return best if shared[best] >= SHARED_CELLS else None


@cache
def _course_traces() -> dict[str, set[str]]:
    """The ids and the text of the cells in each notebook that a student may have."""
    root = course_root()
    paths = sorted([*root.glob("exercises/*.ipynb"), *root.glob("lessons/*.ipynb")])
    cells = {p.relative_to(root).as_posix(): read_cells(p.read_bytes()).cells for p in paths}
    return {
        name: {trace for cell in found for trace in (cell.id, cell.source) if trace}
        for name, found in cells.items()
    }
