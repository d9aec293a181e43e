"""What each cell is worth to each side, kept up to date move by move, for `big_boards`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from tttlib.game import Board
from tttlib.game.position import OTHER
from tttlib.game.shape import Shape

GROWTH = 6  # each further mark makes an open line worth this many times as much


@dataclass(slots=True)
class Side:
    """One side's prospects. A line is open to it while the other side has no mark there."""

    marks: list[int]  # for each line: how many marks it has there
    gains: list[int]  # for each cell: the worth of the open lines through it
    total: int  # the worth of all its open lines
    threats: frozenset[int]  # the cells that would win

    def copy(self) -> Side:
        return Side(self.marks.copy(), self.gains.copy(), self.total, self.threats)


@dataclass(slots=True)
class Prospects:
    """A position, as the side to move sees it."""

    shape: Shape
    free: list[int]
    mine: Side
    theirs: Side

    @staticmethod
    def of(board: Board) -> Prospects:
        """Count every line of a board."""
        mine, theirs = _side(board, board.turn), _side(board, OTHER[board.turn])
        return Prospects(board.shape, list(board.moves), mine, theirs)

    def urgency(self) -> dict[int, int]:
        """For each free cell, what it builds plus what it spoils. Building counts for more."""
        mine, theirs = self.mine.gains, self.theirs.gains
        return {cell: 3 * mine[cell] + 2 * theirs[cell] for cell in self.free}

    def play(self, cell: int) -> Prospects:
        """The prospects after a move that does not win. Only the lines through it change."""
        mine, theirs, free = self.mine.copy(), self.theirs.copy(), self.free.copy()
        free.remove(cell)
        theirs.threats -= {cell}
        for index, line in _lines_through(self.shape)[cell]:
            had, against = mine.marks[index], theirs.marks[index]
            mine.marks[index] += 1
            if not had:
                _add(theirs, line, -(GROWTH**against))
            if not against:
                _add(mine, line, GROWTH ** (had + 1) - GROWTH**had)
                if had + 1 == self.shape.k - 1:
                    mine.threats |= {gap for gap in line if gap in free}
        return Prospects(self.shape, free, theirs, mine)


def _side(board: Board, mark: str) -> Side:
    own, other = board.bits if mark == "X" else board.bits[::-1]
    marks = [(own & mask).bit_count() for mask in board.shape.masks]
    side = Side(marks, [0] * len(board.cells), 0, frozenset())
    for line, mask, count in zip(board.lines, board.shape.masks, marks, strict=True):
        if not other & mask:
            _add(side, line, GROWTH**count)
            if count == board.k - 1:
                side.threats |= {cell for cell in line if board.cells[cell] == "."}
    return side


def _add(side: Side, line: tuple[int, ...], worth: int) -> None:
    side.total += worth
    gains = side.gains
    for cell in line:
        gains[cell] += worth


@lru_cache(maxsize=4)
def _lines_through(shape: Shape) -> list[list[tuple[int, tuple[int, ...]]]]:
    through: list[list[tuple[int, tuple[int, ...]]]] = [[] for _ in range(shape.size)]
    for index, line in enumerate(shape.lines):
        for cell in line:
            through[cell].append((index, line))
    return through
