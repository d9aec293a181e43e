"""The game of "Add a game" in the docs. Stored minds and games know it by its name and text."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stones:
    left: int = 21
    turn: str = "X"
    winner: str | None = None

    @property
    def is_over(self):
        return self.left == 0

    @property
    def moves(self):
        return [take for take in (1, 2) if take <= self.left]

    def play(self, take):
        left, other = self.left - take, "O" if self.turn == "X" else "X"
        return Stones(left, other if left % 5 else self.turn, None if left else self.turn)
