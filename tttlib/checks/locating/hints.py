"""Hints about a learner's own line: what it does, which part of it is at fault, and the change."""

import ast
import re
from typing import Any

from tttlib.checks.exercise import Trial
from tttlib.checks.judging import call_text
from tttlib.checks.locating import trees
from tttlib.checks.locating.bench import Bench
from tttlib.checks.locating.mending import Mend, Step
from tttlib.checks.locating.program import Program
from tttlib.checks.locating.reporting import Line, where
from tttlib.checks.locating.watching import Moment, Watcher
from tttlib.guard import message
from tttlib.guard.source import parse
from tttlib.words import listing

MAX_VALUES = 6


def for_mend(bench: Bench, mend: Mend, shown: Trial) -> list[str]:
    """The hints for a mend, from the gentlest to the change itself."""
    steps = mend.steps
    is_spread = len({unit for step in steps for unit, _ in step.lines}) > 1
    doings = [
        what_it_does(bench, line, shown, steps[-1].result, is_spread)
        for line in dict.fromkeys(step.lines[0] for step in steps)
    ]
    opening = f"Take the failing case, `{call_text(bench.exercise.name, shown.arguments)}`."
    parts = [part for step in steps if (part := _part(step, is_spread))]
    changes = [_change(step, is_spread) for step in steps]
    return [" ".join([opening, *doings]), *[" ".join(parts)] * bool(parts), " ".join(changes)]


def what_it_does(
    bench: Bench, line: Line, shown: Trial, mended: Program | None = None, is_spread: bool = False
) -> str:
    """A sentence or two on one run of a line: the first that differs in the mended program."""
    unit, name = line[0], f"L{where([line], is_spread)[1:]}"
    if unit.source is None:
        return f"{name} is part of `{unit.name}`. Go through its values, one by one, on that case."
    statement = _statement_at(bench.original, line)
    if statement is unit.original:
        statement = statement.body[0]
        watcher, _ = bench.watch(bench.original, shown.number, (unit, statement.lineno))
        given = next((m.variables for m in watcher.trail if m.statement is statement), {})
        return (
            f"As `{unit.name}` begins, {_values(given)}." if given else f"`{unit.name}` never runs."
        )
    focus = (unit, statement.lineno)
    watcher, attempt = bench.watch(bench.original, shown.number, focus)
    runs = [moment for moment in watcher.trail if moment.statement is statement]
    is_whole = bench.guard.meter.reason is None
    if not runs:
        return (
            f"{name} never runs. Why not?" if is_whole else f"Print the values on {name.lower()}."
        )
    other = bench.watch(mended, shown.number, focus)[0] if mended else watcher
    moment = _telling(watcher, other, runs)
    count = f"{len(runs):,} times" if is_whole else "again and again"
    often = (
        "runs once, when" if len(runs) == 1 and is_whole else f"runs {count}. One of those times,"
    )
    text = f"{name} {often} {_values(_inputs(bench.original, moment))}."
    head = trees.head_of(statement)
    if head in moment.values and not isinstance(head, ast.Name | ast.Constant):
        text += f" So `{text_of(unit.text, head)}` is {moment.values[head]}."
    elif attempt.error and is_whole and moment is watcher.trail[-1]:
        text += f" Then Python stops with {message(attempt.error).partition(':')[0]}."
    return text


def text_of(text: str, node: Any) -> str:
    """A piece of code as the learner wrote it, on one line."""
    written = ast.get_source_segment(text, node) or ""
    return written if "\n" not in written and _is_same(written, node) else _unparsed(node)


def _statement_at(program: Program, line: Line) -> Any:
    """The innermost statement that a line is part of."""
    unit, number = line
    own = [n for n in trees.walk(program.roots[unit]) if isinstance(n, ast.stmt)]
    starting = [node for node in own if node.lineno == number]
    covering = [n for n in own if n.lineno <= number <= (n.end_lineno or 0)]
    return starting[0] if starting else covering[-1] if covering else program.roots[unit]


def _telling(ours: Watcher, mended: Watcher, runs: list[Moment]) -> Moment:
    """The last run before the two programs part ways, or else the first after."""

    def story(moment: Moment) -> object:
        return moment.statement.lineno, moment.values.get(trees.head_of(moment.statement))

    pairs = enumerate(zip(ours.trail, mended.trail, strict=False))
    parting = next((n for n, (one, other) in pairs if story(one) != story(other)), len(ours.trail))
    before = [
        m for m in ours.trail[: parting + 1] if m.statement is runs[0].statement and m.variables
    ]
    return before[-1] if before else runs[0]


def _inputs(program: Program, moment: Moment) -> dict[str, str]:
    """The values that went into one run of a statement, by their code."""
    statement, text = moment.statement, program.units[moment.statement].text
    head, found = trees.head_of(statement), {}
    parts = [
        *([head] if head else []),
        *getattr(statement, "targets", []),
        *filter(None, [getattr(statement, "target", None)]),
    ]
    for node in trees.walk(*parts):
        is_variable = isinstance(node, ast.Name) and node.id in moment.variables
        is_part = isinstance(node, ast.Attribute | ast.Subscript | ast.Call) and node is not head
        value = moment.variables[node.id] if is_variable else moment.values.get(node)
        if (is_variable or is_part) and value not in (None, "a function"):
            found[node.id if is_variable else text_of(text, node)] = str(value)
    others = {name: value for name, value in moment.variables.items() if value != "a function"}
    return dict(sorted(found.items(), key=lambda pair: len(pair[0]))) or dict(
        reversed(others.items())
    )


def _values(values: dict[str, str]) -> str:
    shown = [f"`{code}` is {value}" for code, value in values.items()][:MAX_VALUES]
    return listing(shown) or "no variable has a value yet"


def _part(step: Step, is_spread: bool) -> str:
    """Which part of the line to look at, if the edit is of less than all of it."""
    edit, unit = step.edit, step.lines[0][0]
    if edit.change or not isinstance(edit.target, ast.expr):
        return ""
    olds = dict.fromkeys(f"`{text_of(unit.text, node)}`" for node in edit.swaps)
    return f"On {where(step.lines, is_spread)}, look hard at {listing(olds)}."


def _change(step: Step, is_spread: bool) -> str:
    edit, program = step.edit, step.scene.program
    if edit.change:
        return f"In `{step.lines[0][0].name}`: " * is_spread + edit.change
    changes = (_one_change(program, old, new, is_spread) for old, new in edit.swaps.items())
    return " ".join(changes)


def _one_change(program: Program, old: Any, new: Any, is_spread: bool) -> str:
    unit = program.units[old]
    line = where([(unit, old.lineno)], is_spread)
    if not isinstance(new, list):
        change = f"On {line}, change `{text_of(unit.text, old)}` to `{_unparsed(new)}`"
        whole = _line_after(program, old, new)
        return f"{change}, so that it reads `{whole}`." if whole else f"{change}."
    if len(new) == 1 and getattr(new[0], "body", None) is getattr(old, "body", 0):
        if not old.orelse and new[0].orelse:
            return f"Give the `if` on {line} an `else`, with `{_unparsed(new[0].orelse[0])}` in it."
        return f"On {line}, begin with `{type(new[0]).__name__.lower()}` instead."
    added = " and then ".join(f"`{_unparsed(each)}`" for each in new if each is not old)
    if not new:
        return f"Delete {line}{', with its block' * (old.end_lineno > old.lineno)}."
    if new[-1] is old and len(new) > 1:
        return f"Just above {line}, and indented as far, add {added}."
    if new[0] is old and len(new) > 1:
        below = where([(unit, old.end_lineno)], is_spread)
        return f"Just below {below}, and indented as far as line {old.lineno}, add {added}."
    return f"Replace {line}{', with its block,' * (old.end_lineno > old.lineno)} by {added}."


def _line_after(program: Program, old: Any, new: Any) -> str:
    """The line with an expression replaced, if that can be done in the text as it was written."""
    statement, lines = program.around(old, ast.stmt), program.units[old].text.split("\n")
    if statement is None or old.lineno != old.end_lineno:
        return ""
    meant = ast.unparse(trees.rewrite(statement, {old: new}, set(program.ancestors(old))))
    line = lines[old.lineno - 1].encode()  # the tree counts bytes
    for text in (_unparsed(new), f"({_unparsed(new)})"):
        after = (line[: old.col_offset] + text.encode() + line[old.end_col_offset :]).decode(
            errors="replace"
        )
        edited = parse("\n".join([*lines[: old.lineno - 1], after, *lines[old.lineno :]]))
        if any(
            getattr(n, "lineno", 0) == statement.lineno and ast.unparse(n) == meant
            for n in ast.walk(edited)
        ):
            return after.strip() if len(after.strip()) <= 80 else ""
    return ""


def _unparsed(node: ast.AST) -> str:
    """Code on one line if it has at most one inner line, with the course's double quotes."""
    text = ast.unparse(node)
    text = re.sub(r":\n +", ": ", text) if text.count("\n") == 1 else text
    return text if '"' in text else text.replace("'", '"')


def _is_same(written: str, node: ast.AST) -> bool:
    try:
        return ast.unparse(ast.parse(written)) == ast.unparse(node)
    except SyntaxError:
        return False
