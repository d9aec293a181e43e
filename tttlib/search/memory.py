"""What the solver remembers from one call to the next, so that a player need not start again."""

from typing import Any, Generic, TypeVar

from tttlib.game.contract import SHIPPED, children_of
from tttlib.game.position import Position
from tttlib.game.size import MAX_POSITIONS
from tttlib.game.successors import Successors

MAX_CLASSES = 8

T = TypeVar("T")


class Memory(Generic[T]):
    """A table for each class of position, since two games may have positions that are equal.

    A class in a notebook may read its rules from a variable that its author then changes. So a few
    positions are kept as witnesses, and the table is dropped if they no longer behave as they did.
    """

    def __init__(self) -> None:
        self._tables: dict[type, dict[Position, T]] = {}
        self._witnesses: dict[type, dict[Position, object]] = {}

    def of(self, position: Position) -> dict[Position, T]:
        """The table for this position's game."""
        kind = type(position)
        table = self._tables.get(kind)
        if table is None or self._is_stale(kind) or _is_full(table, position):
            if len(self._tables) >= MAX_CLASSES:
                self._tables.clear()
                self._witnesses.clear()
            table = self._tables[kind] = {}
            self._witnesses[kind] = {}
        return table

    def note(self, game: Successors[Position]) -> None:
        """Take witnesses from a game that was just solved: its start, its middle and an end."""
        found = list(game)
        if type(found[0]) not in SHIPPED:
            witnesses = self._witnesses.setdefault(type(found[0]), {})
            ends = [position for position in found if position.is_over]
            for position in [*ends[:1], found[0], found[len(found) // 2]][: 3 - len(witnesses)]:
                witnesses[position] = _behaviour(position)

    def _is_stale(self, kind: type) -> bool:
        return any(_behaviour(each) != then for each, then in self._witnesses[kind].items())


def _is_full(table: dict[Position, Any], position: Position) -> bool:
    return len(table) > MAX_POSITIONS and position not in table


def _behaviour(position: Position) -> object:
    return position.winner if position.is_over else children_of(position)
