"""A game, and the loop that plays one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from tttlib.game import size
from tttlib.game.board import Board
from tttlib.game.contract import SHIPPED, P, after, legal_moves, require_position
from tttlib.game.player import Player, choose, seeded_rng
from tttlib.game.playtest import require_game
from tttlib.game.position import Move, Position


@dataclass(frozen=True)
class Game:
    """The moves of a game, in order. In a notebook it shows as a strip of boards.

    >>> Game([0, 3, 1, 4, 2]).winner
    'X'
    """

    moves: tuple[Move, ...]
    start: Any = field(default=Board(), repr=False)  # a position, of any kind
    boards: tuple[Any, ...] = field(init=False, repr=False)  # the start, then after each move

    def __post_init__(self) -> None:
        require_position(self.start, "Game")
        moves, boards = tuple(self.moves), [self.start]
        for move in moves:
            if type(self.start) not in SHIPPED:  # it may not check its moves itself
                [move] = legal_moves(boards[-1], [move])
            boards.append(after(boards[-1], move))
        object.__setattr__(self, "moves", moves)
        object.__setattr__(self, "boards", tuple(boards))

    @property
    def board(self) -> Any:
        """The position after the last move."""
        return self.boards[-1]

    @property
    def winner(self) -> str | None:
        """The side that won, or None."""
        last: Position = self.board
        return last.winner if last.is_over else None

    def _repr_html_(self) -> str:
        from tttlib.draw import svg

        return svg.game(self).html


def play_game(x: Player, o: Player, seed: int | None = None, board: Position | None = None) -> Game:
    """Play to the end, from the empty board or from `board`. The same seed gives the same game.

    >>> def first_free(board):
    ...     return board.moves[0]
    >>> play_game(first_free, first_free)
    Game(moves=(0, 1, 2, 3, 4, 5, 6))
    """
    rng = seeded_rng(seed)
    start = Board() if board is None else board
    require_game(start, "play_game")

    def next_move(position: Position) -> Move:
        return choose(x if position.turn == "X" else o, position, rng)

    return Game(tuple(move for move, _ in play_out(start, next_move, "play_game")), start)


def play_out(position: P, next_move: Callable[[P], Move], job: str) -> Iterator[tuple[Move, P]]:
    """The game loop: each move and the position after it, until the game is over."""
    for _ in range(size.MAX_LENGTH):
        if position.is_over:
            return
        move = next_move(position)
        position = after(position, move)
        yield move, position
    if not position.is_over:
        size.too_long(job)
