"""The live-coding edition of a lesson: the teacher writes its key functions in class."""

import ast
from token import NEWLINE, OP
from typing import Any

from asttokens import ASTTokens
from asttokens.util import replace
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
    tree = ast.parse(source)
    code = ASTTokens(source, tree=tree)
    return str(replace(source, [_blank(code, each) for each in _functions(tree.body)]))


def _blank(code: ASTTokens, function: Any) -> tuple[int, int, str]:
    """Where the function's body starts and ends in the text, and what to put there."""
    first = function.body[0]
    colon = code.find_token(first.first_token, OP, ":", reverse=True)
    end = code.find_token(function.last_token, NEWLINE).startpos
    if first.lineno == colon.start[0]:
        return colon.endpos, end, " ..."
    kept = first.last_token if ast.get_docstring(function) else colon
    return code.find_token(kept, NEWLINE).startpos, end, "\n" + " " * first.col_offset + "..."


def _functions(body: list[ast.stmt]) -> list[ast.FunctionDef]:
    found = []
    for node in body:
        if isinstance(node, ast.FunctionDef):
            found.append(node)
        elif isinstance(node, ast.ClassDef):
            found += _functions(node.body)
    return found
