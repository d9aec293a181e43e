"""Find the loop or the call that never ends."""

import ast
from collections import Counter
from traceback import walk_tb
from types import FrameType
from typing import Any

from tttlib.checks.exercise import Trial
from tttlib.checks.locating import trees
from tttlib.checks.locating.bench import Bench
from tttlib.checks.locating.hints import what_it_does
from tttlib.checks.locating.reporting import Claim
from tttlib.checks.locating.watching import Moment
from tttlib.checks.running import ENDS_THE_RUN
from tttlib.game import Board

MANY = 150  # passes of one loop, out of the few thousand steps that are watched
DEEP = 40  # calls of itself


def runaway(bench: Bench, trial: Trial) -> Claim | None:
    """The claim about a case on which the answer had to be stopped, if it runs away again."""
    if ENDS_THE_RUN.isdisjoint(trial.call.raised):
        return None
    watcher, attempt = bench.watch(bench.original, trial.number)
    if isinstance(attempt.error, RecursionError):
        return _recursion(bench, trial, attempt.error)
    loop = _endless_loop(watcher.trail) if bench.guard.meter.reason else None
    if loop is None or "RecursionError" in trial.call.raised:
        return None
    line = (bench.original.units[loop], loop.lineno)
    sentence = f"The loop on line {loop.lineno} goes round and round, and does not end."
    return Claim([line], ["endless-loop"], sentence, [what_it_does(bench, line, trial)])


def _endless_loop(trail: list[Moment]) -> Any:
    """The loop that has gone round most often since it last began, if it is still going."""
    passes: Counter[tuple[Any, int]] = Counter()
    last_pass, loops = {}, {}
    for time, moment in enumerate(trail):
        if isinstance(moment.statement, trees.LOOPS) and not moment.is_again:
            passes[moment.statement, moment.call] = 0
            loops[moment.statement.body[0]] = moment.statement
        if moment.statement in loops and not moment.is_again:
            passes[key := (loops[moment.statement], moment.call)] += 1
            last_pass[key] = time
    going = [key for key, _ in passes.most_common() if last_pass.get(key, 0) > 0.95 * len(trail)]
    return going[0][0] if going and passes[going[0]] >= MANY else None


def _recursion(bench: Bench, trial: Trial, error: BaseException) -> Claim | None:
    """The call that stands most often in the traceback."""
    program = bench.original
    units = {
        (unit.source.code.co_filename, node.lineno): (unit, node)
        for node, unit in program.units.items()
        if unit.source
        and isinstance(node, ast.Call)
        and ast.unparse(node.func).rpartition(".")[2] in program.functions
    }
    steps = [
        (frame, (frame.f_code.co_filename, line)) for frame, line in walk_tb(error.__traceback__)
    ]
    counts = Counter(place for _, place in steps if place in units)
    if not counts or max(counts.values()) < DEEP // 4:
        return None
    place = counts.most_common(1)[0][0]
    unit, call = units[place]
    frames = [f for f, each in steps if each == place and f.f_code.co_name in program.functions]
    given = [_positions(frame) for frame in frames[-3:]]
    is_same = len(given) == 3 and given[0] and given[0] == given[1] == given[2]
    how = (
        "with the same position each time" if is_same else "and never reaches a case that stops it"
    )
    sentence = f"The call on line {call.lineno} is made again and again, {how}."
    line = (unit, call.lineno)
    return Claim([line], ["endless-recursion"], sentence, [what_it_does(bench, line, trial)])


def _positions(frame: FrameType) -> list[Board]:
    names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
    return [value for value in map(frame.f_locals.get, names) if isinstance(value, Board)]
