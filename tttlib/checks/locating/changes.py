"""Put an edit into words that a learner can follow."""

import ast
import re
from typing import Any

from tttlib.checks.locating import trees
from tttlib.checks.locating.mending import Step
from tttlib.checks.locating.program import Program
from tttlib.checks.locating.reporting import where
from tttlib.guard.source import parse


def change_of(step: Step, is_spread: bool) -> str:
    """How to make the edit. With `is_spread`, each line is given with its function."""
    edit, program = step.edit, step.scene.program
    if edit.change:
        return f"In `{step.lines[0][0].name}`: " * is_spread + edit.change
    return " ".join(_one_change(program, old, new, is_spread) for old, new in edit.swaps.items())


def text_of(text: str, node: Any) -> str:
    """A piece of code as the learner wrote it, on one line."""
    written = ast.get_source_segment(text, node) or ""
    return written if "\n" not in written and _is_same(written, node) else _unparsed(node)


def _one_change(program: Program, old: Any, new: Any, is_spread: bool) -> str:
    if isinstance(new, list):
        return _new_statements(program, old, new, is_spread)
    unit = program.units[old]
    line = where([(unit, old.lineno)], is_spread)
    change = f"On {line}, change `{text_of(unit.text, old)}` to `{_unparsed(new)}`"
    after = _line_after(program, old, new)
    return f"{change}, so that it reads `{after}`." if after else f"{change}."


def _new_statements(program: Program, old: Any, new: list[Any], is_spread: bool) -> str:
    unit = program.units[old]
    line = where([(unit, old.lineno)], is_spread)
    if len(new) == 1 and getattr(new[0], "body", None) is getattr(old, "body", 0):
        if not old.orelse and new[0].orelse:
            return f"Give the `if` on {line} an `else`, with `{_unparsed(new[0].orelse[0])}` in it."
        return f"On {line}, begin with `{type(new[0]).__name__.lower()}` instead."
    whole = line + f" to line {old.end_lineno}" * (old.end_lineno > old.lineno)
    added = " and then ".join(f"`{_unparsed(each)}`" for each in new if each is not old)
    if not new:
        return f"Delete {whole}."
    if new[-1] is old and len(new) > 1:
        return f"Just above {line}, and indented as far, add {added}."
    if new[0] is old and len(new) > 1:
        below = where([(unit, old.end_lineno)], is_spread)
        return f"Just below {below}, and indented as far as line {old.lineno}, add {added}."
    return f"Replace {whole} by {added}."


def _line_after(program: Program, old: Any, new: Any) -> str:
    """The line with an expression replaced, if that can be done in the text as it was written."""
    statement, lines = program.around(old, ast.stmt), program.units[old].text.split("\n")
    if statement is None or old.lineno != old.end_lineno:
        return ""
    meant = ast.unparse(trees.rewrite(statement, {old: new}, set(program.ancestors(old))))
    line = lines[old.lineno - 1].encode()  # the tree counts bytes
    before, after = line[: old.col_offset].decode(), line[old.end_col_offset :].decode()
    for text in (_unparsed(new), f"({_unparsed(new)})"):
        lines[old.lineno - 1] = edited = before + text + after
        statements = (n for n in ast.walk(parse("\n".join(lines))) if isinstance(n, ast.stmt))
        if any(n.lineno == statement.lineno and ast.unparse(n) == meant for n in statements):
            return edited.strip() if len(edited.strip()) <= 80 else ""
    return ""


def _unparsed(node: ast.AST) -> str:
    """Code on one line if it has at most one inner line, with the course's double quotes."""
    text = ast.unparse(node)
    text = re.sub(r"\(\(([^()]* for [^()]*)\)\)", r"(\1)", text)
    text = re.sub(r":\n +", ": ", text) if text.count("\n") == 1 else text
    return text if '"' in text else text.replace("'", '"')


def _is_same(written: str, node: ast.AST) -> bool:
    try:
        return ast.unparse(ast.parse(written)) == ast.unparse(node)
    except SyntaxError:
        return False
