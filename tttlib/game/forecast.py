"""Guess a game's size from some random games, so that hopeless work is refused early.

The games are seeded, so a guess is always the same. Work that is not plainly hopeless is counted.
"""

import random
from collections.abc import Iterator
from itertools import islice
from math import inf
from statistics import fmean, median

from tttlib.game.position import Position

SAMPLES, MEETINGS = 2500, 4  # among 200,000 positions, these samples would meet 15 times or more
SPREAD, FURTHEST = 10**9, 60  # a sample is taken after so many sequences of moves, or so many moves


def tree_size(root: Position, depth: float = inf) -> float:
    """Knuth's estimate: follow one random game, as if every other branched just as it does."""
    rng = random.Random(0)

    def probe() -> float:
        total = 1.0
        for length, (_, width) in enumerate(_random_game(root, rng), 1):
            total += width
            if length >= depth or total > 1e30:
                break
        return total

    return median(fmean(probe() for _ in range(6)) for _ in range(7))  # one probe can be far out


def has_countless_positions(root: Position) -> bool:
    """Do random games hardly ever meet? With few positions they must, as birthdays do."""
    if type(root).__eq__ is object.__eq__:  # then they never meet, however few they are
        return False
    rng, seen = random.Random(0), set()
    for sample in range(SAMPLES):
        position = root
        for position, width in islice(_random_game(root, rng), FURTHEST):  # noqa: B007
            if width >= SPREAD:
                break
        seen.add(position)
        if sample + 1 - len(seen) >= MEETINGS:
            return False
    return True


def _random_game(position: Position, rng: random.Random) -> Iterator[tuple[Position, float]]:
    """Each position, and the product of the numbers of moves on the way to it."""
    width = 1.0
    while moves := tuple(position.moves or ()):
        position, width = position.play(rng.choice(moves)), width * len(moves)
        yield position, width
