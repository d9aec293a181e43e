"""Derive a notebook of exercises from its solutions, with nbgrader's metadata on both."""

import copy
import re
from typing import Any

from nbformat import NotebookNode

from tttlib.checks.registry import find
from tttlib.course.errors import CourseError

SOLUTION = re.compile(r"^([ \t]*)### BEGIN SOLUTION$.*?^[ \t]*### END SOLUTION$", re.M | re.S)
CHECK = re.compile(r"""^tttlib\.check\(["'](\w+)["'], \1\)$""", re.M)
CODE_STUB = r"\1# YOUR CODE HERE\n\1raise NotImplementedError()"
TEXT_STUB = "YOUR ANSWER HERE"
SOLUTION_ONLY = "solution-only"  # the tag of a cell that learners are not given


def checked_names(notebook: NotebookNode) -> list[str]:
    """The exercises that a notebook checks, in order."""
    code = (cell.source for cell in notebook.cells if cell.cell_type == "code")
    return list(dict.fromkeys(name for source in code for name in CHECK.findall(source)))


def label(solutions: NotebookNode) -> None:
    """Mark each answer, check and written question as nbgrader expects."""
    names = checked_names(solutions)
    unanswered = set(names)
    questions = 0
    for cell in solutions.cells:
        cell.metadata.pop("nbgrader", None)
        is_answer = _has_solution(cell)
        if is_answer and cell.cell_type == "markdown":
            questions += 1
            cell.metadata.nbgrader = _metadata(f"question_{questions}", True, points=0)
        elif is_answer:
            name = _answered(cell, unanswered)
            unanswered.remove(name)
            cell.metadata.nbgrader = _metadata(name, True)
        elif cell.cell_type == "code" and (found := CHECK.search(cell.source)):
            points = find(found[1]).points
            cell.metadata.nbgrader = _metadata(f"test_{found[1]}", False, points=points)
    if unanswered:
        raise CourseError(
            f"The answer to {min(unanswered)} has no ### BEGIN SOLUTION and ### END SOLUTION "
            "lines, so it would be handed out."
        )


def without_solutions(solutions: NotebookNode) -> NotebookNode:
    """The learner's notebook: stubs in place of solutions, no explanations, and no outputs."""
    notebook = copy.deepcopy(solutions)
    notebook.cells = [c for c in notebook.cells if SOLUTION_ONLY not in c.metadata.get("tags", [])]
    for cell in notebook.cells:
        cell.source = SOLUTION.sub(
            CODE_STUB if cell.cell_type == "code" else TEXT_STUB, cell.source
        )
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


def _has_solution(cell: NotebookNode) -> bool:
    if re.search("(BEGIN|END) +SOLUTION", SOLUTION.sub("", cell.source), re.I):
        raise CourseError(f"This cell's solution markers are misspelt or unpaired:\n{cell.source}")
    return bool(SOLUTION.search(cell.source))


def _answered(cell: NotebookNode, names: set[str]) -> str:
    defined = [name for name in re.findall(r"^def (\w+)", cell.source, re.M) if name in names]
    if len(defined) != 1:
        raise CourseError(f"An answer cell must define one checked exercise:\n{cell.source}")
    return str(defined[0])


def _metadata(name: str, is_solution: bool, points: int | None = None) -> dict[str, Any]:
    return {
        "schema_version": 3,
        "grade_id": name,
        "grade": points is not None,
        "solution": is_solution,
        "locked": not is_solution,
    } | ({} if points is None else {"points": points})
