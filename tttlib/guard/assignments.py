"""Find the line that gives a global variable its first value, in whichever cell."""

import ast
import linecache
from dataclasses import dataclass
from typing import Any

from tttlib.guard.source import parse

MUTATORS = {"add", "append", "clear", "discard", "extend", "insert", "remove", "reverse", "sort"}
MUTATORS |= {"update", "shuffle"}  # all of these return None
EMPTY = dict.fromkeys(["dict", "defaultdict", "Counter", "OrderedDict"], "{}") | {
    "list": "[]",
    "set": "set()",
}


@dataclass(frozen=True, eq=False)
class Assignment:
    """A statement such as `table = {}` outside any function, and the cell or file that holds it."""

    node: ast.Assign | ast.AnnAssign
    name: str
    value: ast.expr
    text: str

    def plain_value(self) -> Any:
        """Its value, if that is plain and the rest of its cell adds nothing. Else `ValueError`."""
        cell = parse(self.text).body
        for later in (each for each in cell if each.lineno > self.node.lineno):
            parts = () if isinstance(later, ast.FunctionDef | ast.ClassDef) else ast.walk(later)
            if self.name in map(changed_variable, parts):
                raise ValueError("it is filled further down")
        return plain_value(self.value)


def assignment_of(name: str, filenames: list[str]) -> Assignment | None:
    """Look in these files, which use the name. If they are cells, go on to other cells."""
    cells = [file for file, entry in linecache.cache.items() if entry[1:2] == (None,)]
    for file in [*filenames, *(reversed(cells) if set(filenames) & set(cells) else ())]:
        text = "".join(linecache.getlines(file))
        for node in reversed(parse(text).body) if name in text else ():
            match node:
                case ast.Assign([ast.Name(target)], value) | ast.AnnAssign(
                    ast.Name(target), _, ast.expr() as value
                ) if target == name:
                    return Assignment(node, name, value, text)
    return None


def changed_variable(node: ast.AST) -> str | None:
    """The variable whose list, dict or object this node changes in place, if it does."""
    match node:
        case ast.Subscript(base, _, ast.Store() | ast.Del()) | ast.Attribute(base, _, ast.Store()):
            pass
        case ast.Call(ast.Attribute(base, method)) if method in {*MUTATORS, "pop", "setdefault"}:
            pass
        case _:
            return None
    while isinstance(base, ast.Subscript | ast.Attribute):
        base = base.value
    return base.id if isinstance(base, ast.Name) else None


def plain_value(node: ast.expr) -> Any:
    """The value of a literal or of an empty container. Anything else raises `ValueError`.

    >>> plain_value(ast.parse("collections.defaultdict(int)", mode="eval").body)
    {}
    """
    if isinstance(node, ast.Call) and not node.keywords:
        kind = ast.unparse(node.func).rpartition(".")[2]
        if kind in EMPTY and len(node.args) <= (kind == "defaultdict"):
            return ast.literal_eval(EMPTY[kind])
    try:
        return ast.literal_eval(node)
    except (TypeError, SyntaxError):
        raise ValueError("not a literal") from None
