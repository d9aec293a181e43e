"""Look into a failed answer's source, and say only what can be shown."""

import ast
import inspect
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tttlib.checks.exercise import Exercise, Trial
from tttlib.checks.judging import Hearing, hear
from tttlib.checks.locating import hints, observations, plain_words, runaways
from tttlib.checks.locating.bench import PATIENT, Bench, private_bench
from tttlib.checks.locating.edits.edit import FAULTS, SLIPS
from tttlib.checks.locating.edits.omissions import longer_keys
from tttlib.checks.locating.leftovers import is_right_when_fresh, leftover_claim
from tttlib.checks.locating.mending import Mend, Mender
from tttlib.checks.locating.naming import name_of_fault
from tttlib.checks.locating.protected import protected_code
from tttlib.checks.locating.reporting import Claim, claim_of, finding_of
from tttlib.checks.locating.testing import Tester
from tttlib.checks.locating.watching import Watcher
from tttlib.checks.mistakes import diagnose
from tttlib.checks.registry import exercises
from tttlib.checks.running import copies, run_answer
from tttlib.checks.verdict import Finding
from tttlib.guard.private import CannotCopy
from tttlib.guard.reach import is_own
from tttlib.guard.source import source_of
from tttlib.tracing.visits import Visit, trace

TYPOS = {"wrong-operator", "wrong-comparison", "wrong-constant", "wrong-order", "wrong-grouping"}
REPEATS = 4  # asks on each case, to prove an edit of a player that rolls its own dice


def locate(exercise: Exercise, answer: Any, hearing: Hearing, is_random: bool) -> Finding | None:
    """What the source shows, or None if there is no source. Only a private copy is ever run."""
    function = inspect.unwrap(answer)  # from inside a cache
    source = source_of(function) if is_own(function) else None
    if not (hearing.shown and source and isinstance(source.node, ast.FunctionDef)):
        return None
    protected = protected_code(exercise, answer)
    with suppress(CannotCopy), private_bench(exercise, answer) as bench:
        for unit in bench.original.roots:
            unit.protection = protected.get(unit.original, "")
        bench.paths = dict(hearing.paths.to)
        bench.repeats = REPEATS if is_random else 1
        return _Inquiry(bench, hearing, hearing.shown).finding()
    return Finding()


class _Inquiry:
    """Also the `Inquiry` that a known mistake is confirmed by."""

    def __init__(self, bench: Bench, hearing: Hearing, shown: Trial) -> None:
        self.bench, self.evidence, self.shown = bench, hearing.evidence, shown
        self.kinds: set[str] = set()
        self.is_slip = self.is_typo = False

    def finding(self) -> Finding:
        bench = self.bench
        watcher, attempt = bench.watch(bench.original, self.shown.number)
        is_whole = bench.guard.meter.reason is None and not attempt.is_right and watcher.trail
        can_be_patched = not plain_words.needs_a_definition(bench.original, attempt.error)
        proved, mend = self._proved() if can_be_patched else (None, None)
        seen = runaways.runaway(bench, self.shown)
        if not seen and is_whole:
            seen = self._seen(watcher, attempt.error, proved, mend)
        self.kinds = set(proved.kinds) if proved else set()
        self.is_slip = any(kind in SLIPS for kind in self.kinds) or seen is not None
        self.is_typo = self.is_slip or bool(self.kinds and self.kinds <= TYPOS)
        diagnosis, advice = diagnose(bench.exercise, self.evidence, self)
        if diagnosis is None and proved:
            diagnosis, advice = self._in_a_helper(proved)
        claims = [claim for claim in (proved, seen) if claim]
        if not claims and (unproved := self._without_a_patch(watcher, bool(is_whole))):
            claims = [unproved]
        named = [k for claim in claims for k in claim.kinds if k not in FAULTS]
        finding = finding_of(claims, diagnosis or next(iter(named), None), advice)
        if finding.hints and not proved:  # there is no change to give, so the usual hints follow
            return replace(finding, hints=(*finding.hints, *bench.exercise.hints))
        return finding

    def _proved(self) -> tuple[Claim | None, Mend | None]:
        """The claim that a search proves, and the mend behind it if there is one."""
        tester = Tester(self.bench, self.evidence, self.shown)
        is_state = is_right_when_fresh(tester)
        mend = Mender(tester).among(longer_keys) if is_state else Mender(tester).search()
        if mend is None:
            return leftover_claim(tester) if is_state else None, None
        kinds = [name_of_fault(step.scene, step.edit) for step in mend.steps]
        return claim_of(mend, kinds, hints.for_mend(self.bench, mend, self.shown)), mend

    def _seen(
        self, watcher: Watcher, error: BaseException | None, proved: Claim | None, mend: Mend | None
    ) -> Claim | None:
        """What the failing case shows with no edit. A line that a patch leaves alone is right."""
        claim = observations.missing_property(watcher)
        claim = claim or observations.kept_none(watcher, self.shown, error)
        if claim is None and error and self.shown.call.raised:
            claim = plain_words.error_claim(watcher, error, mend.renamed if mend else None)
        if claim is None or (mend and proved and claim.lines[0] not in proved.lines):
            return None
        return replace(claim, hints=[hints.what_it_does(self.bench, claim.lines[0], self.shown)])

    def _without_a_patch(self, watcher: Watcher, is_whole: bool) -> Claim | None:
        """What is still true and worth saying, when neither a patch nor an error marks a line."""
        bench = self.bench
        for trial in [each for each in self.evidence.failures if _meets_none(each)][:1]:
            other, attempt = bench.watch(bench.original, trial.number)
            if other.trail and (claim := observations.kept_none(other, trial, attempt.error)):
                return claim
        claim = observations.missing_end(bench.exercise, watcher, self.shown) if is_whole else None
        return claim or observations.borrowed_answer(bench.exercise, watcher)

    def _in_a_helper(self, proved: Claim) -> tuple[str | None, str]:
        """The faulty function may be the answer to another exercise, whose mistakes are known."""
        unit = proved.lines[0][0]
        other = exercises().get(unit.name)
        if other is None or other is self.bench.exercise or not other.mistakes or other.is_search:
            return None, ""
        self.bench.use(self.bench.original)
        self.bench.restart()
        evidence = hear(other, run_answer(other, unit.functions[0])).evidence
        if not evidence.failures:
            return None, ""
        diagnosis, advice = diagnose(other, evidence, self)
        return diagnosis, f"This is about your `{unit.name}`. {advice}" if diagnosis else ""

    def call(self, trial: Trial) -> Any:
        self.bench.use(self.bench.original)
        self.bench.restart()
        self.bench.limit(PATIENT)
        return self.bench.attempt(trial.number).value

    def visits(self, trial: Trial) -> Visit:
        self.bench.use(self.bench.original)
        self.bench.restart()
        return trace(self.bench.answer, *copies(self.bench.exercise.all_cases[trial.number])).root

    def takes_zero_for_false(self, trial: Trial) -> bool:
        watcher, _ = self.bench.watch(self.bench.original, trial.number)
        return any(map(self.bench.original.is_test, watcher.zeros))

    def has_a_return(self) -> bool:
        program = self.bench.original
        returns = [n for n in program.nodes(ast.Return) if program.function_of(n) is program.main]
        return any(
            not ast.unparse(node.value).startswith("print(") for node in returns if node.value
        )


def _meets_none(trial: Trial) -> bool:
    return "'NoneType'" in trial.call.message or trial.values == [None]
