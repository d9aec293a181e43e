"""What all learning players share: they learn from a game, and their mind can be saved."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Self

from tttlib import storage
from tttlib.game import Board, Choice, Game

FORMAT = "tttlib mind"
VERSION = 1


class Learner(ABC):
    """A player that learns. The game widget calls `learn` after each game that it plays."""

    games: int  # how many games it has learned from

    @abstractmethod
    def __call__(self, board: Board) -> Choice: ...

    @abstractmethod
    def learn(self, game: Game) -> None:
        """Learn from one finished game."""

    @abstractmethod
    def _settings(self) -> dict[str, Any]:
        """The arguments that make a new learner like this one."""

    @abstractmethod
    def _memory(self) -> Any:
        """What it has learned, as plain data."""

    @abstractmethod
    def _remember(self, memory: Any) -> None:
        """Take on what `_memory` gave. Bad data raises `ValueError` and changes nothing."""

    def save(self, path: storage.FileName) -> None:
        """Write the mind to a JSON file. Only an earlier mind is ever replaced."""
        storage.save(path, FORMAT, VERSION, pack(self))

    @classmethod
    def load(cls, path: storage.FileName) -> Self:
        """Read a mind that `save` wrote. A damaged or foreign file raises `ValueError`."""
        packed = storage.load(path, FORMAT, VERSION)
        try:
            if packed.get("learner") != cls.__name__:
                raise ValueError(f"its learner is {packed.get('learner')!r:.40}")
            learner = cls(**(packed.get("settings") or {}))
            unpack(packed, learner)
        except (ValueError, TypeError) as error:
            raise ValueError(f"{path} is not a sound {cls.__name__} mind: {error}") from None
        return learner


def pack(learner: Learner) -> dict[str, Any]:
    """A learner's whole mind, as plain data."""
    return {
        "learner": type(learner).__name__,
        "settings": learner._settings(),
        "games": learner.games,
        "memory": learner._memory(),
    }


def unpack(packed: Mapping[str, Any], learner: Learner) -> None:
    """Put a packed mind into a learner of the same kind."""
    if not is_same_kind(packed, learner):
        raise ValueError("its settings are incomplete.")
    if not is_count(packed.get("games")):
        raise ValueError("its count of games is missing or damaged.")
    learner._remember(packed.get("memory"))
    learner.games = packed["games"]


def is_same_kind(packed: Mapping[str, Any], learner: Learner) -> bool:
    """Did this mind come from a learner of the same class, with the same settings?"""
    kind = (packed.get("learner"), packed.get("settings"))
    return kind == (type(learner).__name__, learner._settings())


def is_count(number: object) -> bool:
    """Is this a whole number, 0 or more?"""
    return type(number) is int and number >= 0


def is_number(number: object) -> bool:
    """Is this an ordinary number, and neither infinite nor NaN?"""
    return type(number) in (int, float) and isinstance(number, int | float) and abs(number) < 1e300
