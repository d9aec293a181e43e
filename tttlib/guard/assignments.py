"""Find the line that gives a global variable its first value, in whichever cell."""

import ast
import linecache
from dataclasses import dataclass
from typing import Any

from tttlib.guard.source import parse

EMPTY = {"dict": {}, "defaultdict": {}, "Counter": {}, "OrderedDict": {}, "list": [], "set": set()}


@dataclass(frozen=True, eq=False)
class Assignment:
    """A statement such as `table = {}` outside any function, and the cell or file that holds it."""

    node: ast.Assign | ast.AnnAssign
    value: ast.expr
    text: str


def assignment_of(name: str, filenames: list[str]) -> Assignment | None:
    """Look in these files, which use the name. If they are cells, go on to the newest other cell."""
    cells = [file for file, entry in linecache.cache.items() if entry[1:2] == (None,)]
    for file in [*filenames, *(reversed(cells) if set(filenames) & set(cells) else ())]:
        text = "".join(linecache.getlines(file))
        for node in reversed(parse(text).body) if name in text else ():
            match node:
                case ast.Assign([ast.Name(target)], value) | ast.AnnAssign(
                    ast.Name(target), _, ast.expr() as value
                ) if target == name:
                    return Assignment(node, value, text)
    return None


def plain_value(node: ast.expr) -> Any:
    """The value of a literal or of an empty container. Anything else raises `ValueError`.

    >>> plain_value(ast.parse("collections.defaultdict(int)", mode="eval").body)
    {}
    """
    if isinstance(node, ast.Call) and not node.keywords:
        kind = ast.unparse(node.func).rpartition(".")[2]
        if kind in EMPTY and len(node.args) <= (kind == "defaultdict"):
            return type(EMPTY[kind])()
    try:
        return ast.literal_eval(node)
    except (TypeError, SyntaxError):
        raise ValueError("not a literal") from None
