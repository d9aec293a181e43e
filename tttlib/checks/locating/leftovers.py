"""Find out whether an answer fails only because of what its earlier calls left behind."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tttlib.checks.judging import call_text
from tttlib.checks.locating.bench import PATIENT, Bench
from tttlib.checks.locating.edits.edit import SLIPS
from tttlib.checks.locating.program import Unit
from tttlib.checks.locating.reporting import Claim, Line
from tttlib.checks.locating.testing import Tester, spread
from tttlib.checks.locating.watching import shown
from tttlib.guard.memos import first_assignment, leftovers
from tttlib.guard.state import Snapshot

Holder = tuple[str, Line, Callable[[], Any]]
Change = tuple[str, Line, int, str, str]  # a holder, a case, and its value before and after

KIND = "state-outlives-call"
BUDGET = 1_000_000  # units of work, as the bench counts them


def leftover_claim(tester: Tester) -> Claim | None:
    """For an answer that is right when fresh: the lines that make what its calls leave changed."""
    bench = tester.bench
    bench.use(bench.original)
    left = _left_by(bench, list(_holders(bench)), spread(tester.quick, 30))
    if not left:
        return None
    name, line, trial_number, before, after = left[0]
    call = call_text(bench.exercise.name, bench.exercise.all_cases[trial_number].arguments)
    hints = [
        f"`{name}` begins as {before}. After `{call}` it is {after}, and it stays so.",
        f"Make a new `{name}` each time that your answer is called from outside. If a function "
        "calls itself, let it pass that on, or put the recursion in an inner function.",
    ]
    sentence = f"Line {line[1]}: `{name}` {SLIPS[KIND].removeprefix('This ')}"
    return Claim([each[1] for each in left], [KIND], sentence, hints)


def is_right_when_fresh(tester: Tester) -> bool:
    """Is it right on cases that it failed, and on many others, if each gets a fresh start?"""
    bench, until = tester.bench, tester.bench.spent + BUDGET
    if bench.repeats > 1 or tester.is_stuck:  # dice, too, give another result at another try
        return False
    bench.use(bench.original)
    bench.limit(PATIENT)
    as_it_was, bench.fresh = bench.fresh, _first_state(bench)
    try:
        for number in [*tester.failing, *spread(tester.quick, 300), *spread(tester.order, 40)]:
            bench.restart()
            if not bench.attempt(number).is_right:
                bench.fresh = as_it_was
                return False
            if bench.spent > until:
                break
    finally:
        bench.limit()
    return True


def _first_state(bench: Bench) -> Snapshot:
    """The copy's state without what the learner's own tries of it have left, such as a count."""
    bench.restart()
    left = leftovers(bench.reach)
    for each in left:
        each.reset()
    return Snapshot(bench.reach) if left else bench.fresh


def _left_by(bench: Bench, holders: list[Holder], numbers: list[int]) -> list[Change]:
    """The holders that a call changes, on the first of these cases to change any."""
    for number in numbers:
        bench.restart()
        before = [shown(read()) for _, _, read in holders]
        bench.attempt(number)
        pairs = zip(holders, before, strict=True)
        now = [(name, line, number, old, shown(read())) for (name, line, read), old in pairs]
        if left := [each for each in now if each[3] != each[4]]:
            return left
    return []


def _holders(bench: Bench) -> Iterator[Holder]:
    """Whatever lasts from call to call: its name, the line that makes it, and a way to read it."""
    program, reach = bench.original, bench.reach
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
