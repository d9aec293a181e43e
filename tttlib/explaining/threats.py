"""Threats and forks, for either side, in the games that are won by making a line."""

from collections.abc import Sequence

from tttlib.game import Board, ConnectFour
from tttlib.game.connect_four import SHAPE
from tttlib.game.position import OTHER
from tttlib.players import rules

LineGame = Board | ConnectFour


def threats(position: LineGame, side: str) -> list[int]:
    """The moves with which `side` would win at once, if it were to move.

    >>> threats(ConnectFour.parse("22334"), "X")
    [0, 4]
    """
    if isinstance(position, Board):
        return sorted(set(rules.threats(position, side)))
    return _winning_columns(position.cells, side)


def forks(position: LineGame, side: str) -> list[int]:
    """The moves that would give `side` two threats, and leave the other side with none.

    >>> forks(ConnectFour.parse("3344"), "X")
    [1, 4]
    """
    if isinstance(position, Board):
        to_block = set(threats(position, OTHER[side]))
        return [cell for cell in rules.forks(position, side) if to_block <= {cell}]
    return [
        column
        for column, cells in _drops(position.cells, side).items()
        if len(_winning_columns(cells, side)) > 1 and not _winning_columns(cells, OTHER[side])
    ]


def _winning_columns(cells: Sequence[str], side: str) -> list[int]:
    return [
        column
        for column, after in _drops(cells, side).items()
        if any(all(after[cell] == side for cell in line) for line in SHAPE.lines)
    ]


def _drops(cells: Sequence[str], side: str) -> dict[int, list[str]]:
    """For each column with room, the cells after `side` has dropped a disc into it."""
    lowest = {cell % SHAPE.cols: cell for cell, mark in enumerate(cells) if mark == "."}
    return {column: [*cells[:cell], side, *cells[cell + 1 :]] for column, cell in lowest.items()}
