"""Misère tic-tac-toe: the same board and the same moves, but three in a row loses."""

from __future__ import annotations

from dataclasses import dataclass, field

from tttlib.game.board import Board, require_board
from tttlib.game.position import OTHER, require_unfinished


@dataclass(frozen=True, slots=True)
class Misere:
    """A `Board` with one rule changed.

    >>> Misere(Board.parse("XX./OO./...")).play(2).winner
    'O'
    """

    board: Board = field(default=Board())

    def __post_init__(self) -> None:
        require_board(self.board, "Misere")

    @property
    def turn(self) -> str:
        """The side to move."""
        return self.board.turn

    @property
    def moves(self) -> tuple[int, ...]:
        """The free cells."""
        return self.board.moves

    @property
    def is_over(self) -> bool:
        """Is there a line, or is the board full?"""
        return self.board.is_over

    @property
    def winner(self) -> str | None:
        """The side that did not make the line."""
        return self.board.winner and OTHER[self.board.winner]

    @property
    def cells(self) -> tuple[str, ...]:
        """Each cell's "X", "O" or "."."""
        return self.board.cells

    def play(self, cell: int) -> Misere:
        """The position after the side to move takes `cell`."""
        require_unfinished(self)
        return Misere(self.board.play(cell))

    def __str__(self) -> str:
        return str(self.board)

    def __repr__(self) -> str:
        return f"Misere({self.board!r})"

    def _repr_html_(self) -> str:
        from tttlib.draw import svg

        return svg.board(self).html
