"""The live-coding edition of a lesson: the teacher writes its key functions in class."""

import ast

from nbformat import NotebookNode

LIVE = "live"  # the tag of a cell whose functions are left blank


def blank_lesson(lesson: NotebookNode) -> None:
    """Empty the tagged functions, and clear the outputs, which would give the results away."""
    for cell in lesson.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
            if LIVE in cell.metadata.get("tags", []):
                cell.source = without_bodies(cell.source)


def without_bodies(source: str) -> str:
    """Keep each function's first line and docstring, and the code around it.

    >>> print(without_bodies("def double(n):\\n    # twice\\n    return 2 * n\\n\\ndouble(4)"))
    def double(n):
        ...
    <BLANKLINE>
    double(4)
    """
    lines = source.split("\n")
    for function in reversed(_functions(ast.parse(source).body)):
        first, last = function.body[0], function.body[-1]
        if ast.get_docstring(function):
            start = first.end_lineno or first.lineno
        else:
            start = first.lineno - 1
            while start > function.lineno and lines[start - 1].strip()[:1] in ("", "#", "@"):
                start -= 1
        if start < function.lineno:  # it is all on one line
            lines[start : last.end_lineno] = [lines[start][: first.col_offset] + "..."]
        else:
            lines[start : last.end_lineno] = [" " * first.col_offset + "..."]
    return "\n".join(lines)


def _functions(body: list[ast.stmt]) -> list[ast.FunctionDef]:
    found = []
    for node in body:
        if isinstance(node, ast.FunctionDef):
            found.append(node)
        elif isinstance(node, ast.ClassDef):
            found += _functions(node.body)
    return found
