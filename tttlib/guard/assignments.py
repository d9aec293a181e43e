"""Find the code that sets or changes a global variable, in whichever cell."""

import ast
import linecache
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tttlib.guard.source import parse

MUTATORS = {"add", "append", "clear", "discard", "extend", "insert", "remove", "reverse", "sort"}
MUTATORS |= {"update", "shuffle"}  # all of these return None
READERS = {"len", "print", "list", "dict", "sorted", "max", "min", "sum", "display"}
READERS |= {
    "get",
    "items",
    "keys",
    "values",
    "copy",
    "count",
    "index",
    "clear",
}  # these add nothing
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


def assignment_of(name: str, filenames: list[str]) -> Assignment | None:
    """Look in these files, which use the name. If they are cells, go on to other cells."""
    for text in cells_with(filenames):
        for node in reversed(parse(text).body) if name in text else ():
            match node:
                case ast.Assign([ast.Name(target)], value) | ast.AnnAssign(
                    ast.Name(target), _, ast.expr() as value
                ) if target == name:
                    return Assignment(node, name, value, text)
    return None


def cells_with(filenames: list[str]) -> list[str]:
    """The texts of these files and, if they are cells, of all other cells, the latest first."""
    cells = [file for file, entry in linecache.cache.items() if entry[1:2] == (None,)]
    files = [*filenames, *(reversed(cells) if set(filenames) & set(cells) else ())]
    return ["".join(linecache.getlines(file)) for file in dict.fromkeys(files)]


def may_change(name: str, code: ast.AST) -> bool:
    """Could this code add to the variable or attribute? Reading or emptying it does not count.

    >>> [may_change("t", ast.parse(code)) for code in ("t[1] = 2", "f(t)", "len(t)", "t = {}")]
    [True, True, False, False]
    """
    parents = {part: node for node in ast.walk(code) for part in ast.iter_child_nodes(node)}
    uses = [n for n in parents if getattr(n, "id", getattr(n, "attr", None)) == name]
    return not all(_is_harmless(use, parents) for use in uses)


def _is_harmless(use: ast.AST, parents: dict[ast.AST, ast.AST]) -> bool:
    match parent := parents[use]:
        case ast.Assign(_, value) | ast.AnnAssign(_, _, ast.expr() as value) if value is not use:
            with suppress(ValueError):
                return not plain_value(value)
        case ast.Subscript(_, _, ast.Load()):
            is_part = isinstance(parents[parent], ast.Subscript | ast.Attribute)
            return not is_part or _is_harmless(parent, parents)
        case ast.Call(ast.Name(reader)) | ast.Attribute(_, reader):
            return reader in READERS
        case ast.Expr() | ast.Compare() | ast.FormattedValue() | ast.For() | ast.comprehension():
            return True
    return False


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
