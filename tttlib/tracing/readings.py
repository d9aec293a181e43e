"""Read the values in a trace as scores, although people write those in many ways.

A score may be +1 or 10 - depth, for X or for the mover, alone or paired with a move, and it may be
only a bound. A `Reading` is one such way.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Real
from typing import Any

from tttlib.game.position import SIGN, Position
from tttlib.tracing.visits import Visit

WINDOW_NAMES = [("alpha", "beta"), ("a", "b"), ("lo", "hi"), ("low", "high"), ("lower", "upper")]
SIDES = ("X", "the side to move", "O", "the side that has just moved")
SIGNS = {1: "above 0 (a win)", 0: "0 (a draw)", -1: "below 0 (a loss)"}


@dataclass(frozen=True)
class Reading:
    """Whose side the scores are on, where in a pair they stand, and what they should be."""

    side: str
    place: int
    value: Callable[[Any], float]  # the truth, from X's side
    is_exact: bool = False  # or else only the sign counts

    def for_x(self, visit: Visit) -> float | None:
        """What a call returned, turned to X's side."""
        score = number(visit.call.value, self.place)
        return None if score is None else score * self._sign(visit.board)

    def complaint(self, visit: Visit) -> str:
        """What is wrong with a call's value, if anything is."""
        truth = self.value(visit.board) * self._sign(visit.board)
        score = number(visit.call.value, self.place)
        if score is not None:
            size = score if self.is_exact else (score > 0) - (score < 0)
            alpha, beta = window(visit) or (None, None)
            is_upper_bound = alpha is not None and score <= alpha and truth <= size
            is_lower_bound = beta is not None and score >= beta and truth >= size
            if size == truth or is_upper_bound or is_lower_bound:
                return ""
        return f"for {self.side} it should be {int(truth) if self.is_exact else SIGNS[int(truth)]}"

    def _sign(self, board: Position) -> int:
        mover = SIGN[board.turn]
        return (1, mover, -1, -mover)[SIDES.index(self.side)]


def window(visit: Visit) -> tuple[float, float] | None:
    """The alpha and beta that a call was given, if it has them."""
    for names in WINDOW_NAMES:
        alpha, beta = (number(visit.call.arguments.get(name)) for name in names)
        if alpha is not None and beta is not None:
            return alpha, beta
    return None


def scored(root: Visit) -> Iterator[Visit]:
    """The visits whose value ought to be a true score: no guess, and no bound of unknown kind."""
    searched = set()
    doubtful: set[Visit] = set()
    for visit in in_order_of_return(root):
        board, is_windowed = visit.board, window(visit) is not None
        numbers = [v for v in visit.call.arguments.values() if number(v) is not None]
        is_cut_short = len(visit.children) < len(tuple(board.moves))
        if visit.children:
            searched.add(board)
        may_be_a_guess = (
            not visit.children and board not in searched and not (is_windowed and len(numbers) == 2)
        )
        may_be_a_bound = not is_windowed and (visit.children or len(numbers) >= 2)
        if doubtful.intersection(visit.children) or (
            numbers and is_cut_short and (may_be_a_guess or may_be_a_bound)
        ):
            doubtful.add(visit)
        elif visit.call.returned and (board.is_over or is_windowed or len(numbers) < 2):
            yield visit


def in_order_of_return(visit: Visit) -> Iterator[Visit]:
    """This visit and all below it, each after its children."""
    backwards, to_do = [], [visit]
    while to_do:
        backwards.append(to_do.pop())
        to_do += backwards[-1].children
    return reversed(backwards)


def number(value: Any, place: int | None = None) -> float | None:
    """The number that a value is or, with a `place`, that it holds there if it is a pair."""
    if place is not None and isinstance(value, tuple | list) and len(value) == 2:
        value = value[place]
    return float(value) if isinstance(value, Real) and not isinstance(value, bool) else None
