"""Search for a few small edits that make an answer pass every case."""

import ast
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from tttlib.checks.exercise import Evidence, tree_size
from tttlib.checks.locating import trees
from tttlib.checks.locating.bench import PATIENT, QUICK, Bench
from tttlib.checks.locating.edits import ROUNDS
from tttlib.checks.locating.edits.edit import SLIPS, Edit
from tttlib.checks.locating.program import Program
from tttlib.checks.locating.remembering import pure_recursions, remembering, with_memos
from tttlib.checks.locating.scene import Scene

BUDGET = 3_000_000  # units of work, as the bench counts them
FOR_PROOF = 1_500_000  # more, for an edit that has passed all the samples
MARGIN = 0.2  # an edit on another line that costs only this much more is as good a suspect
FIRST_EDITS = 3  # that help, and are followed up


@dataclass(frozen=True)
class Step:
    """An edit, and the program that it is an edit of."""

    edit: Edit
    scene: Scene

    @property
    def lines(self) -> list[tuple[Any, int]]:
        """The units and the lines that it points at."""
        units = self.scene.program.units
        return list(dict.fromkeys((units[node], node.lineno) for node in self.edit.at))

    @property
    def result(self) -> Program:
        """The program with the edit made."""
        return self.scene.program.after(self.edit.swaps, self.edit.at[0])


@dataclass(frozen=True)
class Mend:
    """Steps that together pass every case, and single edits elsewhere that do so too."""

    steps: tuple[Step, ...]
    rivals: tuple[Step, ...] = ()


class Mender:
    """One search. It is the same on every machine, since its budget is counted and not timed."""

    def __init__(self, bench: Bench, evidence: Evidence, shown: int) -> None:
        self.bench, self.exercise = bench, bench.exercise
        self.everything = range(len(self.exercise.all_cases))
        is_tree = self.exercise.is_search or bool(bench.original.recursive)
        self.order = self.exercise.smallest_first if is_tree else list(self.everything)
        if is_tree:
            small = [n for n in self.order if tree_size(self.exercise.all_cases[n].board) < 120]
            self.quick = small if len(small) >= 30 else self.order[:30]
        else:
            self.quick = self.order
        failing = {shown, *(trial.number for trial in evidence.failures)}
        if self.exercise.whole_games:
            self.quick = self.order = [trial.number for trial in evidence.trials]
        self.failing = [number for number in self.order if number in failing]
        self.killers: dict[int, float] = {}  # cases that edits have failed, with their worth

    def search(self) -> Mend | None:
        """Single edits come first, but for the least likely ones, which come after pairs."""
        scene = self.observe(self.bench.original)
        return (
            self._alone(scene, ROUNDS[:3], BUDGET * 0.45)
            or self._together(scene, self.bench.spent + BUDGET * 0.35, depth=2)
            or self._alone(scene, ROUNDS[3:], BUDGET)
        )

    def observe(self, program: Program) -> Scene:
        """Watch a program on some cases that it fails and some that it passes."""
        bench = self.bench
        wrong, right = self._panel(program)
        watcher = bench.use_watched(program)
        scene = Scene(self.exercise, program, watcher, wrong=wrong, right=right)
        bench.limit((1500, 300, 40))
        for number in _spread(scene.wrong, 6) + _spread(scene.right, 8):
            bench.restart()
            watcher.begin()
            attempt = bench.attempt(number)
            bench.spent += 2 * watcher.runs.total()
            if number in scene.right:
                scene.passing.append(set(watcher.runs))
            elif bench.guard.meter.reason is None:
                scene.failing.append(set(watcher.runs))
            scene.errors += [attempt.error] if attempt.error and number in scene.wrong else []
        bench.limit(QUICK)
        return scene

    def _panel(self, program: Program) -> tuple[list[int], list[int]]:
        """Some quick cases that a program gets wrong, and some that it gets right."""
        bench, quick = self.bench, set(self.quick)
        known = [n for n in self.failing if n in quick] or self.failing[:2]
        others = [*_spread(self.quick, 24), *(n for n in self.killers if n in quick)]
        wrong, right, began = [], [], bench.spent
        bench.use(program)
        bench.limit(QUICK if known[0] in quick else PATIENT)
        for number in dict.fromkeys([*known[:2], *_spread(known, 16), *others]):
            bench.restart()
            (right if bench.attempt(number).is_right else wrong).append(number)
            if bench.spent - began > BUDGET / 30 and wrong:
                break
        bench.limit(QUICK)
        if not wrong and (failure := self._failure(program, None)) is not None:
            wrong.append(failure)
        return wrong, right

    def _alone(self, scene: Scene, rounds: Sequence[Any], until: float) -> Mend | None:
        """The cheapest single edit that mends a program."""
        self.killers = dict.fromkeys(_spread(scene.wrong, 3), 1.0) | self.killers
        for each in rounds:
            if each in scene.memo or self.bench.spent > until:
                continue
            edits = [edit for edit in _edits(scene, each) if _could_mend(scene, edit)]
            found = self._proved(scene, self._survivors(scene, edits, until))
            if found:
                return Mend((found[0],), tuple(found[1:]))
            if self.bench.spent <= until:
                scene.memo[each] = "tried"
        return None

    def _survivors(self, scene: Scene, edits: list[Edit], until: float) -> list[Edit]:
        """The edits that pass a few cases. Nearly all fail the case that killed the last one."""
        bench, survivors = self.bench, []
        sample = list(dict.fromkeys([*scene.wrong, *scene.right]))
        for edit in bench.each(scene.program, edits):
            killer = self._killer(scene, [*self.killers, *sample])
            if killer is None:
                survivors.append(edit)
            if bench.spent > until:
                break
        return sorted(survivors, key=lambda edit: (_rank(scene, edit), -edit.at[0].lineno))

    def _killer(self, scene: Scene, numbers: list[int]) -> int | None:
        bench = self.bench
        if self.exercise.whole_games:
            return bench.first_failure(self.everything, bench.spent + BUDGET / 20)
        for number in numbers:
            began = bench.spent
            if not bench.attempt(number).is_right:
                worth = self.killers.get(number, 0) + 1 / (bench.spent - began)
                self.killers[number] = worth
                if number != numbers[0]:
                    self.killers = dict(sorted(self.killers.items(), key=lambda pair: -pair[1]))
                return number
        return None

    def _proved(self, scene: Scene, survivors: list[Edit]) -> list[Step]:
        """The first of these edits to pass every case, and its rivals on other lines."""
        found: list[Step] = []
        for edit in survivors:
            step = Step(edit, scene)
            lines = {line for each in found for line in each.lines}
            is_rival = found and _rank(scene, edit) <= _rank(scene, found[0].edit) + MARGIN
            if found and not (is_rival and self.bench.spent < BUDGET * 0.7):
                break
            if self.bench.spent > BUDGET + FOR_PROOF / 3:
                break
            is_same_idea = any(_is_same_idea(each.edit, edit) for each in found)
            if lines.isdisjoint(step.lines) and len(lines) + len(step.lines) <= (3 if found else 9) and not is_same_idea:
                failure = self._failure(scene.program, edit)
                found += [step] if failure is None else []
        return found

    def _failure(self, program: Program, edit: Edit | None) -> int | None:
        """A case on which an edited program fails, or None if it is right on every one."""
        bench, until = self.bench, BUDGET + FOR_PROOF
        bench.use(program, program.edited(edit.swaps) if edit else {})
        bench.restart()
        bench.limit(PATIENT)
        try:
            samples = [*self.killers, *_spread(self.quick, 150), *_spread(self.order, 12)]
            failure = None if self.exercise.whole_games else bench.first_failure(samples, until)
            if failure is None:
                self._use_with_memos(program.after(edit.swaps, edit.at[0]) if edit else program)
                failure = bench.first_failure(self.everything, until)
        finally:
            bench.limit(QUICK)
        if failure is not None and failure in self.quick:
            self.killers.setdefault(failure, 0.0)
        return failure

    def _use_with_memos(self, program: Program) -> None:
        bench = self.bench
        is_free = not self.exercise.max_plays and bench.repeats == 1
        pure = pure_recursions(program) if is_free else []
        inner = [node for node in pure if node in program.parents]
        bench.use(program, program.edited(with_memos(program, inner)))
        bench.restart()
        for unit, root in program.roots.items():
            if root in pure and unit.variables.get(unit.name) in unit.functions:
                unit.variables[unit.name] = remembering(unit.variables[unit.name])

    def _together(self, scene: Scene, until: float, depth: int) -> Mend | None:
        """An edit that clearly helps, and then whatever mends the rest."""
        firsts = self._helpful(scene, self.bench.spent + (until - self.bench.spent) * 0.4)
        afters = []
        for rounds in (ROUNDS[:2], ROUNDS[2:3], ROUNDS[3:4]):
            for place, first in enumerate(firsts[: FIRST_EDITS if depth == 2 else 1]):
                if self.bench.spent > until:
                    return None
                if place == len(afters):
                    afters.append(self.observe(first.result))
                if rest := self._alone(afters[place], rounds, until):
                    return Mend((first, *rest.steps))
            if rounds == ROUNDS[2:3] and afters and depth > 1:
                if rest := self._together(afters[0], until, depth - 1):
                    return Mend((firsts[0], *rest.steps))
        return None

    def _helpful(self, scene: Scene, until: float) -> list[Step]:
        """The edits that put some wrong cases right and spoil few, the best first, one to a line."""
        bench, scores = self.bench, {}
        wrong, right = _spread(scene.wrong, 12), _spread(scene.right, 12)
        edits = (e for each in ROUNDS[:3] for e in _edits(scene, each) if _ran(scene, e)[0] > 0)
        for edit in bench.each(scene.program, edits):
            score = self._help_from(wrong, right, bool(scene.errors))
            if score > 0 or (score == 0 and edit.kind in SLIPS and edit.cost <= 0.1):
                scores[edit] = score / len(wrong) - _rank(scene, edit) / 4
            if bench.spent > until:
                break
        steps: dict[object, Step] = {}
        for edit in sorted(scores, key=lambda each: -scores[each]):
            steps.setdefault(Step(edit, scene).lines[0], Step(edit, scene))
        return list(steps.values())

    def _help_from(self, wrong: list[int], right: list[int], was_crashing: bool) -> float:
        spoiled = crashes = mended = 0
        for number in right:
            attempt = self.bench.attempt(number)
            spoiled += 1 if attempt.error is None else 3 * (not attempt.is_right)
            spoiled -= attempt.is_right and attempt.error is None
            if spoiled > 1:
                return -1
        for number in wrong:
            attempt = self.bench.attempt(number)
            mended += attempt.is_right
            crashes += attempt.error is not None and not attempt.is_right
            if crashes > 2 and not mended:
                return -1
        return mended - 2 * spoiled + (len(wrong) / 3 if was_crashing and not crashes else 0)


def _edits(scene: Scene, makers: Iterable[Any]) -> Iterable[Edit]:
    return chain.from_iterable(make(scene) for make in makers)


def _ran(scene: Scene, edit: Edit) -> tuple[float, float]:
    return max(scene.ran(node) for node in edit.swaps)


def _could_mend(scene: Scene, edit: Edit) -> bool:
    """An edit cannot put a case right unless it changes code that ran on that case."""
    return _ran(scene, edit)[0] == 1 or (len(edit.swaps) > 1 and _ran(scene, edit)[0] > 0)


def _rank(scene: Scene, edit: Edit) -> float:
    """Its cost, and a little more if the code also ran where all went well, or is only data."""
    is_table = scene.program.units[edit.target].source is None
    return edit.cost + 0.1 * _ran(scene, edit)[1] + 0.3 * is_table + 0.4 * _waste(scene, edit)


def _is_same_idea(one: Edit, other: Edit) -> bool:
    """The same guard or step can be added in several places, and a swap made from either end."""
    adds = {"missing-guard", "missing-update", "wrong-test"}
    return (one.kind in adds and other.kind in adds - {"wrong-test"}) or one.kind == other.kind == "wrong-place"


def _waste(scene: Scene, edit: Edit) -> int:
    """How many more variables are never read. People seldom make one that they do not need."""
    uses = Counter(node.id for node in scene.expressions if isinstance(node, ast.Name))
    before = {name for name in scene.own_names if not uses[name]}
    for old, new in edit.swaps.items():
        for sign, code in ((-1, [old]), (1, new if isinstance(new, list) else [new])):
            for node in trees.walk(*code):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                    uses[node.id] += sign
    return sum(uses[name] <= 0 for name in scene.own_names) - len(before)


def _spread(numbers: Sequence[int], count: int) -> list[int]:
    """So many of the numbers, from the first on, at steps that follow no pattern of the cases."""
    places = sorted({int(n * 0.618034 % 1 * len(numbers)) for n in range(count)})
    return list(numbers) if len(numbers) <= count else [numbers[place] for place in places]
