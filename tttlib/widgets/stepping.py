"""The search stepper. The whole trace goes to the page once, so stepping needs no kernel."""

from collections.abc import Callable
from html import escape
from typing import Any, cast

from tttlib import draw
from tttlib.checks.notebook import exercise_checked_with
from tttlib.checks.registry import find
from tttlib.checks.stepper_rule import rule_of
from tttlib.draw.picture import Picture
from tttlib.game import Board
from tttlib.game.board import rows_of
from tttlib.game.player import name_of
from tttlib.game.size import require_small
from tttlib.search import trace
from tttlib.tracing import textbook
from tttlib.tracing.first_error import Comparison, Rule, compare
from tttlib.tracing.visits import Trace
from tttlib.widgets.commentary import nodes_of, verdict
from tttlib.widgets.view import View, script

MAX_NODES = 5000
ADVICE = "Start from a position with more marks: six free cells or fewer always fit."
SEARCHES: dict[str, Callable[..., Any]] = {
    "minimax": textbook.minimax,
    "alphabeta": textbook.alphabeta,
}


def stepper(
    start: Board | str | Trace,
    search: str = "minimax",
    *,
    compare: bool = True,
    exercise: str | None = None,
) -> "Stepper":
    """Step through "minimax" or "alphabeta" from a board, or through a trace of your own search.

    In a trace, the first wrong result is marked. It is judged by the rule of `exercise`, or of the
    exercise that this function was last checked as, or else as a score in ordinary tic-tac-toe.
    Turn `compare` off if it is none of those.
    """
    if isinstance(start, Trace):
        found = exercise_checked_with(start.function) if exercise is None else find(exercise)
        rule = rule_of(found) if found and (found.is_search or exercise) else None
        return Stepper(start, {name_of(start.function): start.function}, compare, rule)
    if search not in SEARCHES:
        raise ValueError(
            'search must be "minimax" or "alphabeta". For your own, use stepper(trace(f, board)).'
        )
    board = Board.parse(start)
    require_small(board, "the stepper", ADVICE, most=8 if search == "alphabeta" else 7)
    return Stepper(trace(SEARCHES[search], board), SEARCHES, compares=False)


class Stepper(View):
    """The widget that `stepper` makes."""

    _esm = script("buildStepper", "tree.js", "stepper.js")

    def __init__(
        self,
        first: Trace,
        searches: dict[str, Callable[..., Any]],
        compares: bool,
        rule: Rule | None = None,
    ) -> None:
        self._searches, self._compares, self._version = searches, compares, 0
        self._rule = rule
        self._load(first)
        super().__init__()
        self.refresh()

    def on_position(self, text: str) -> None:
        self._trace_again(self._trace.function, Board.parse(text, self._trace.root.board.k))

    def on_search(self, name: str) -> None:
        self._trace_again(self._searches[name], self._trace.root.board)

    def _trace_again(self, function: Callable[..., Any], board: Board) -> None:
        require_small(board, "the stepper", ADVICE, most=8)
        start = board if isinstance(self._trace.start, Board) else list(board.cells)
        self._load(trace(function, cast(Board, start), *self._trace.arguments))

    def _load(self, new: Trace) -> None:
        if new.nodes > MAX_NODES:
            raise ValueError(
                f"This search visits {new.nodes:,} positions, and the stepper shows at most "
                f"{MAX_NODES:,}. {ADVICE}"
            )
        comparison = compare(new, self._rule) if self._compares else Comparison()
        self._nodes = nodes_of(new, comparison)
        self._trace, self._verdict = new, verdict(new, comparison)
        self._version += 1

    def snapshot(self) -> dict[str, Any]:
        names = [(name, name) for name in self._searches]
        return {
            "version": self._version,
            "position": "/".join(rows_of(self._trace.root.board)),
            "searches": {
                "label": "Search",
                "options": names,
                "value": name_of(self._trace.function),
            },
            "nodes": self._nodes,
            "verdict": self._verdict,
        }

    def picture(self) -> Picture:
        root = self._nodes[0]
        size = 132 if self._trace.root.board.cols <= 4 else 90
        pictures = [
            draw.board(self._trace.root.board, caption=f"returns {root['value']}", size=size)
        ]
        for visit, number in zip(self._trace.root.children, root["children"], strict=False):
            pictures.append(draw.board(visit.board, caption=self._nodes[number]["value"], size=60))
        strip = draw.row(pictures)
        return Picture(f"{strip.html}<p>{escape(self._verdict)}</p>", f"{strip}\n{self._verdict}")
