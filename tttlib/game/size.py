"""How big a game may be, for work that follows all of it."""

from typing import NoReturn

from tttlib.game.board import Board
from tttlib.game.connect_four import ConnectFour
from tttlib.game.misere import Misere
from tttlib.game.playtest import require_game
from tttlib.game.position import Position, text_of
from tttlib.game.tracebacks import ShortError

# The size of a game on a grid shows in its free cells. Any other game's has to be counted.
MAX_FREE_CELLS = 9
MAX_FREE_IN_CONNECT_FOUR = 24  # fewer than this may still be too many, which the count finds out
MAX_POSITIONS = 200_000
MAX_PLAYS = 1_200_000
MAX_LENGTH = 10_000  # moves in one game

END_IT = "Give it a rule that ends it, such as a draw after 100 moves, or use depth_limited."


class TooBig(ShortError, ValueError):
    """The game is too big for the job, or never ends."""


def require_small(position: Position, job: str, advice: str, most: int = MAX_FREE_CELLS) -> None:
    """Refuse at once a game that is known to be too big. `most` is for a `Board`."""
    require_game(position, job)
    if isinstance(position, ConnectFour):
        free = 0 if position.is_over else position.cells.count(".")
        most = MAX_FREE_IN_CONNECT_FOUR
    elif isinstance(position, Board | Misere):
        free = len(position.moves)
    else:
        return
    if free > most:
        raise TooBig(
            f"This board is too big for {job}: it has {free} free cells, "
            f"and the limit is {most}. {advice}"
        )


def too_big(start: Position, job: str, limit: str, advice: str) -> NoReturn:
    """Raise the error for work that has gone past its budget."""
    if type(start).__eq__ is object.__eq__:
        name = type(start).__name__
        advice += f" Or write @dataclass(frozen=True) above {name}: now no two of them are equal."
    raise TooBig(f"This game is too big for {job}: the limit is {limit}. {advice}")


def too_long(job: str, most: int = MAX_LENGTH) -> NoReturn:
    """Raise the error for a game that goes on and on."""
    raise TooBig(
        f"This game never ends, or is too long for {job}: the limit is {most:,} moves. {END_IT}"
    ) from None


def never_ends(job: str, position: Position) -> NoReturn:
    """Raise the error for a game that can go round in a circle."""
    raise TooBig(
        f"This game never ends if it is played in a circle, so {job} cannot follow it. {END_IT} "
        "This position can come back:"
        f"\n\n{text_of(position)}"
    ) from None
