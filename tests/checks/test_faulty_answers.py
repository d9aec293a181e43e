"""Faulty answers in beginners' styles get a right line, or none, and never a false cause."""

import pytest

from tests.checks.cells import notebook
from tests.checks.faulty.given import CASES
from tttlib import check

pytestmark = pytest.mark.filterwarnings("error:The search for the faulty line")

# No small edit mends these.
BEYOND_SMALL_EDITS = {
    "chances-first-best-only",
    "win-or-block-one-pass",
    "forks-count-lines-not-cells",
    "near-flat-distance",
}
DIAGNOSES = {
    "place-impossible-chain": "negative-index",
    "id-digit-as-number": "look-alike",
    "winner-first-column-only": "missing-line",
    "referee-toggle-compares": "comparison-as-statement",
    "which-rule-not-called": "function-not-called",
    "minimax-zero-for-letter-o": "look-alike",
    "alphabeta-tie-takes-last": "ab-root-tie",
    "uct-log-of-own-visits": "ucb-wrong-count",
    "uct-mean-over-total": "ucb-wrong-count",
    "reward-name-shadowed": "unset-variable",
    "winner-empty-line-ends-search": "empty-line-wins",
    "outcome-last-move-never-wins": "draw-before-win",
    "misere-helper-no-return": "no-return",
    "favourite-best-never-updated": "best-never-updated",
    "best-move-choice-outside-if": "wrong-indentation",
    "gravity-plays-on-after-win": "play-after-win",
    "nodes-counter-not-reset": "state-outlives-call",
    "alphabeta-branches-swapped": "sides-swapped",
    "alphabeta-none-when-lost": "best-starts-wrong",
    "greedy-zero-start-and-falsy-cell": "cell-zero-falsy",
    "outcome-mover-only-and-never-full": "always-true",
    "win-or-block-one-pass": "block-before-win",
}


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_the_first_suspect_is_a_faulty_line(case):
    with notebook(case["source"]) as variables:
        result = check(case["exercise"], variables[case["function"]])
    assert (result.passed, result.diagnosis) == (False, DIAGNOSES.get(case["id"]))
    if case["id"] in BEYOND_SMALL_EDITS:
        assert result.suspects == ()
    else:
        assert result.suspects[0].line in case["faulty_lines"]
    lines = case["source"].splitlines()
    assert len(result.suspects) <= 3
    assert all(suspect.text == lines[suspect.line - 1] for suspect in result.suspects)
