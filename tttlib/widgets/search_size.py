"""Find out quickly whether a search is small enough to step through."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from tttlib.game import Board, ConnectFour, Misere, Nim
from tttlib.game.contract import after
from tttlib.game.position import Move, Position
from tttlib.game.size import TooBig, require_small
from tttlib.widgets.own_game import safely

MAX_NODES = 5000
MAX_DEPTH = 400  # with two calls for each move, this stays under Python's limit on recursion
ON_A_GRID = "Start from a position with more marks: six free cells or fewer always fit."
ADVICE = {
    Board: ON_A_GRID,
    Misere: ON_A_GRID,
    ConnectFour: "Start from a position with more discs: six empty holes or fewer always fit.",
    Nim: "Start with smaller heaps: six stones or fewer always fit.",
}


def advice_for(position: Position) -> str:
    """How to get a smaller tree in this game."""
    return ADVICE.get(type(position), "Start from a position nearer to the end of the game.")


def require_steppable(position: Position, search: Callable[..., Any], most_free: int) -> None:
    """Raise `TooBig` if a textbook search would not fit. A `Board` is judged by its free cells."""
    if isinstance(position, Board):
        require_small(position, "the stepper", ON_A_GRID, most_free)
    else:
        safely(position, lambda: search(_Counted(position, count(2))))


@dataclass(frozen=True)
class _Counted:
    """A position that stops the search once too many have been made from it."""

    inner: Position
    numbers: Iterator[int]
    depth: int = 0

    def __getattr__(self, name: str) -> Any:
        return getattr(self.inner, name)

    def play(self, move: Move) -> "_Counted":
        if next(self.numbers) > MAX_NODES:
            raise TooBig(
                f"This search is too big for the stepper, which shows at most {MAX_NODES:,} "
                f"positions. {advice_for(self.inner)}"
            )
        if self.depth == MAX_DEPTH:
            raise TooBig(
                "This game never ends, or is too long for the stepper: the limit is "
                f"{MAX_DEPTH} moves. {advice_for(self.inner)}"
            )
        return _Counted(after(self.inner, move), self.numbers, self.depth + 1)
