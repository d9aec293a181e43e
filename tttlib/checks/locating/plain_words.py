"""Put Python's commonest errors into plain words, where the error itself shows the faulty line."""

import ast
import json
import math
from functools import cache
from traceback import walk_tb
from typing import Any

import tttlib
from tttlib.checks.exercise import Trial
from tttlib.checks.locating import trees
from tttlib.checks.locating.bench import Bench
from tttlib.checks.locating.edits.errors import near_names
from tttlib.checks.locating.hints import text_of, what_it_does
from tttlib.checks.locating.reporting import Claim
from tttlib.checks.locating.scene import bound_by
from tttlib.checks.locating.watching import Watcher
from tttlib.game import Board
from tttlib.guard.source import parse
from tttlib.notebook_files import notebooks_root
from tttlib.players import rules

AS_A_LIST = "A Board is not a list. Its marks are in `{}.cells`."
LIBRARIES = ("math", "random", "itertools", "functools", "copy", "collections", "numpy", "time")


def error_claim(bench: Bench, trial: Trial) -> Claim | None:
    """The claim about a case on which the answer raised an error, if the error leaves no doubt."""
    if not trial.call.raised:
        return None
    watcher, attempt = bench.watch(bench.original, trial.number)
    error = attempt.error
    if error is None or attempt.is_right or bench.guard.meter.reason or not watcher.trail:
        return None
    program = bench.original
    frame, number = list(walk_tb(error.__traceback__))[-1]
    here = [
        node
        for node, unit in program.units.items()
        if unit.source
        and unit.source.code.co_filename == frame.f_code.co_filename
        and getattr(node, "lineno", 0) <= number <= getattr(node, "end_lineno", 0)
    ]
    for node in here:
        if words := _about(watcher, node, error, [*frame.f_locals, *frame.f_globals]):
            line = (program.units[node], node.lineno)
            hint = what_it_does(bench, line, trial)
            return Claim([line], [words[0]], f"Line {node.lineno}: {words[1]}", [hint])
    return None


def _about(
    watcher: Watcher, node: Any, error: BaseException, names: list[str]
) -> tuple[str, str] | None:
    """The kind of fault and the words for it, if this node is the one that failed."""
    text, program = str(error), watcher.program
    parent = program.parents.get(node)
    code = text_of(program.units[node].text, node) if isinstance(node, ast.expr) else ""
    if isinstance(error, NameError) and isinstance(node, ast.Name) and f"'{node.id}'" in text:
        if isinstance(error, UnboundLocalError):
            return "unset-variable", _unset(watcher, node)
        if text.startswith("name"):
            return "unknown-name", _unknown(node.id, names)
    if "'Board' object" in text and "board" in watcher.kinds[node]:
        if isinstance(parent, ast.Attribute) and f"no attribute '{parent.attr}'" in text:
            return "unknown-attribute", _no_attribute(code, parent.attr)
        if "assignment" in text and isinstance(parent, ast.Subscript):
            return "board-as-list", f"a Board never changes. `{code}.play(cell)` gives a new one."
    if isinstance(error, TypeError) and "'Board'" in text and program.is_used_as_list(node):
        if "board" in watcher.kinds[node]:
            return "board-as-list", _lower(AS_A_LIST.format(code))
    if (
        text.endswith("is not callable")
        and isinstance(node, ast.Attribute)
        and program.is_called(node)
    ):
        if (
            "board" in watcher.kinds[node.value]
            and "function" not in watcher.kinds[node]
            and watcher.kinds[node]
        ):
            return (
                "needless-brackets",
                f"`{code}` is a value, not a function. It takes no brackets.",
            )
    if "'tuple' object does not support item" in text and isinstance(node, ast.Attribute):
        if node.attr == "cells" and isinstance(getattr(parent, "ctx", None), ast.Store):
            return "board-as-list", "a Board never changes. Its `play(cell)` gives a new one."
    return None


def _unset(watcher: Watcher, node: ast.Name) -> str:
    function = watcher.program.around(node, ast.FunctionDef)
    words = f"`{node.id}` is used before it has been given a value."
    outer = [
        bound_by(f) for f in watcher.program.ancestors(function) if isinstance(f, ast.FunctionDef)
    ]
    if any(node.id in each for each in [watcher.program.units[node].variables, *outer]):
        words += (
            f" There is a `{node.id}` outside this function, but a function that assigns to a name"
            " gets its own variable of that name, which hides the other."
        )
    return words


def _unknown(name: str, known: list[str]) -> str:
    opening = f"nothing here is called `{name}`."
    near = near_names(name, known)
    if near and near[0].lower().rstrip("s") == name.lower().rstrip("s"):
        return f"{opening} Did you mean `{near[0]}`?"
    if name in LIBRARIES:
        return f"{opening} This notebook needs `import {name}`."
    for module in (tttlib, math, rules):
        if name in getattr(module, "__all__", ("inf", "log", "sqrt", "floor", "ceil", "exp")):
            lesson = " A lesson's names belong to its own notebook." * (name in _lesson_names())
            return f"{opening}{lesson} This notebook needs `from {module.__name__} import {name}`."
    is_from_a_lesson = name in _lesson_names() and (name.isupper() or "_" in name or not near)
    if is_from_a_lesson:
        return (
            f"{opening} That name belongs to the notebook of lesson {_lesson_names()[name]}, and "
            "each notebook has its own names. Copy its definition into this one."
        )
    if near:
        return f"{opening} Did you mean `{near[0]}`?"
    return f"{opening} If you define it in another cell, has that cell been run?"


def _no_attribute(code: str, name: str) -> str:
    public = [each for each in dir(Board) if not each.startswith("_")]
    if near := near_names(name, public):
        return f"a Board has no `{name}`. Did you mean `{near[0]}`?"
    if hasattr(list, name):
        return _lower(AS_A_LIST.format(code))
    return (
        f"a Board has no `{name}`. It has `cells`, `turn`, `moves`, `winner`, `is_over` and `play`."
    )


def _lower(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]


@cache
def _lesson_names() -> dict[str, int]:
    """The functions, imports and constants of the lessons, each with the first that has it."""
    found: dict[str, int] = {}
    root = notebooks_root()
    for path in sorted(root.glob("lessons/[0-9][0-9]*.ipynb")) if root else ():
        for cell in json.loads(path.read_bytes())["cells"]:
            for node in parse("".join(cell["source"])).body if cell["cell_type"] == "code" else ():
                constants = filter(
                    str.isupper, trees.names_in(*getattr(node, "targets", ()), ctx=ast.Store)
                )
                imports = (alias.asname or alias.name for alias in getattr(node, "names", ()))
                for name in filter(None, [getattr(node, "name", ""), *constants, *imports]):
                    found.setdefault(name, int(path.name[:2]))
    return found
