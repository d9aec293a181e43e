"""Positions that are == share a value in every table. Find those that should not."""

import random
from collections.abc import Hashable

from tttlib.game.contract import broken, children_of
from tttlib.game.position import Position

MAX_LENGTH = 200  # moves for which two positions are followed
EFFORT = 3000  # moves in all, after which only the positions themselves are compared


class Comparer:
    """Plays on from two equal positions, to see if their games differ.

    An == may rightly ignore a history or a symmetry. So fields and moves may differ, as long as
    the two lead to equal positions, and to the same results.
    """

    def __init__(self) -> None:
        self._effort, self._rng = EFFORT, random.Random(0)

    def require_alike(self, one: Position, other: Position) -> None:
        """Raise `BrokenGame` if these equal positions play differently."""
        if difference := self.difference(one, other):
            broken(
                one,
                f"two positions are ==, but {difference}. `__eq__` and `__hash__` must use all "
                "that matters to the rest of the game, as @dataclass(frozen=True) does.",
                shows=True,
            )

    def difference(self, one: Position, other: Position) -> str | None:
        """How these equal positions play differently, or None if they seem not to."""
        if _has_same_fields(one, other):
            return None
        if standing(one) != standing(other):
            is_turn = not one.is_over and not other.is_over
            return f"they differ in {'whose `turn` it is' if is_turn else 'their result'}"
        for _ in range(MAX_LENGTH):
            if one.is_over or self._effort <= 0:
                break
            if (pair := self._step(one, other)) is None:
                return "their moves lead to different positions"
            one, other = pair
            if standing(one) != standing(other):
                return "the same moves lead to a different turn or result"
        return None

    def _step(self, one: Position, other: Position) -> tuple[Position, Position] | None:
        """A random child of one, and the equal child of the other."""
        self._effort -= 1
        move = self._rng.choice(tuple(one.moves))
        child = one.play(move)
        if move in tuple(other.moves) and (twin := other.play(move)) == child:
            return child, twin
        twins = children_of(other).values()
        self._effort -= len(twins)
        return next(((child, twin) for twin in twins if twin == child), None)


def standing(position: Position) -> Hashable:
    """Who is to move, or else who has won."""
    return (True, position.winner) if position.is_over else (False, position.turn)


def _has_same_fields(one: Position, other: Position) -> bool:
    try:
        return one is other or bool(fields_of(one) == fields_of(other))
    except (ValueError, TypeError, RecursionError):  # such as numpy arrays
        return False


def fields_of(position: Position) -> object:
    """All that a position holds, whatever its == looks at."""
    items = tuple(position) if isinstance(position, tuple) else ()
    return position.turn, items, position.__getstate__()
