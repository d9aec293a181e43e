"""Find out whether an answer fails only because of what its earlier calls left behind."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tttlib.checks.exercise import Evidence
from tttlib.checks.judging import call_text
from tttlib.checks.locating.bench import PATIENT, Bench
from tttlib.checks.locating.edits.edit import SLIPS
from tttlib.checks.locating.program import Unit
from tttlib.checks.locating.reporting import Claim, Line
from tttlib.checks.locating.watching import shown
from tttlib.guard.reach import Reach
from tttlib.guard.state import first_assignment

KIND = "state-outlives-call"
BUDGET = 2_500_000  # units of work, as the bench counts them


def leftover_state(bench: Bench, reach: Reach, evidence: Evidence) -> Claim | None:
    """The claim, if the answer is right whenever each case gets a fresh start."""
    holders = list(_holders(bench, reach))
    if not holders or bench.repeats > 1:
        return None
    bench.use(bench.original)
    bench.limit(PATIENT)
    try:
        first = evidence.first.number
        left = _left_by(bench, holders, evidence.trials[0].number)
        is_cause = bool(left) and _is_right_when_fresh(
            bench, [first, *bench.exercise.smallest_first]
        )
    finally:
        bench.limit()
    if not is_cause:
        return None
    name, line, before, after = left[0]
    call = call_text(bench.exercise, evidence.trials[0])
    hints = [
        f"`{name}` begins as {before}. After `{call}` it is {after}, and the next call starts so.",
        f"Make a new `{name}` each time that your answer is called from outside. If a function "
        "calls itself, let it pass that on, or put the recursion in an inner function.",
    ]
    sentence = f"Line {line[1]}: `{name}` {SLIPS[KIND].removeprefix('This ')}"
    return Claim([each[1] for each in left], [KIND], sentence, hints, True)


def _is_right_when_fresh(bench: Bench, numbers: list[int]) -> bool:
    """The budget may leave out the biggest trees, but never a case that is known to fail."""
    for number in numbers:
        bench.restart()
        if not bench.attempt(number).is_right:
            return False
        if bench.spent > BUDGET:
            break
    return True


def _left_by(bench: Bench, holders: list[Any], number: int) -> list[tuple[str, Line, str, str]]:
    """The holders that some first calls change, each with its value before and after."""
    cases = range(len(bench.exercise.all_cases))
    for some in ([number], cases[:: max(1, len(cases) // 40)]):
        bench.restart()
        before = [shown(read()) for _, _, read in holders]
        for each in some:
            bench.attempt(each)
        pairs = zip(holders, before, strict=True)
        now = [(name, line, old, shown(read())) for (name, line, read), old in pairs]
        if left := [each for each in now if each[2] != each[3]]:
            return left
    return []


def _holders(bench: Bench, reach: Reach) -> Iterator[tuple[str, Line, Any]]:
    """Whatever lasts from call to call: its name, the line that makes it, and a way to read it."""
    program = bench.original
    for variables, name in reach.variables:
        is_data = isinstance(variables.get(name), list | dict | set) or any(
            name == n for _, n in reach.rebound
        )
        found = first_assignment(reach, name) if is_data else None
        if found:
            line = (Unit(name, found.text, found.node, variables), found.node.lineno)
            yield name, line, partial(variables.get, name)
    for unit, root in program.roots.items():
        for function in unit.functions:
            values = function.__defaults__ or ()
            for parameter, value in zip(root.args.args[::-1], values[::-1], strict=False):
                if isinstance(value, list | dict | set):
                    yield parameter.arg, (unit, parameter.lineno), partial(_itself, value)


def _itself(value: object) -> object:
    return value
