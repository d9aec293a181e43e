"""What a player is: any function that takes a position and returns its choice.

A choice is one move, a collection of equally good moves, or a mapping from move to weight.
The player never rolls the dice itself, so its chances can be worked out exactly.
"""

import random
import reprlib
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import islice
from math import isfinite
from numbers import Integral, Rational, Real
from typing import Any

from tttlib.game.board import Board
from tttlib.game.contract import is_move, legal_moves
from tttlib.game.position import IllegalMove, Move, Position, text_of

Choice = Move | Iterable[Move] | Mapping[Move, float]
Player = Callable[[Any], Choice]  # it may know every kind of position, or only one
Weights = dict[Move, int | Fraction]

MAX_OFFERS = 100_000  # stops a generator that never ends


def chances(player: Player, position: Position) -> dict[Move, Fraction]:
    """Ask the player, and give the exact chance that it plays each move.

    >>> chances(lambda board: {4: 3, 0: 1}, Board())
    {0: Fraction(1, 4), 4: Fraction(3, 4)}
    """
    return normalise(ask(player, position))


def normalise(weights: Weights) -> dict[Move, Fraction]:
    """Scale weights so that they add up to 1."""
    total = sum(weights.values())
    return {move: Fraction(weight, total) for move, weight in weights.items()}


def choose(player: Player, position: Position, rng: random.Random) -> Move:
    """Ask the player, and draw one move from its choice."""
    return draw_move(ask(player, position), rng)


def draw_move(weights: Weights, rng: random.Random) -> Move:
    """Pick a move, each as likely as its weight."""
    return rng.choices(list(weights), list(weights.values()))[0]


def seeded_rng(seed: int | None) -> random.Random:
    """A source of random numbers of our own. The seed may be one of numpy's integers."""
    return random.Random(int(seed) if isinstance(seed, Integral) else seed)


def ask(player: Player, position: Position) -> Weights:
    """Ask the player, and give its choice as weights. A bad choice raises `IllegalMove`."""
    require_player(player)
    return read_choice(player(position), position, name_of(player))


def read_choice(choice: object, position: Position, name: str) -> Weights:
    """Check what `name` returned, and give it as weights, in the order of `position.moves`."""
    try:
        weights = _weights(choice, position)
    except IllegalMove as error:
        raise IllegalMove(
            f"{name} returned {reprlib.repr(choice)} on this board, with {position.turn} to move:"
            f"\n\n{text_of(position)}\n\n{error}"
        ) from None
    if len(weights) == 1:
        return weights
    return {move: weights[move] for move in position.moves if move in weights}


def require_player(player: object) -> None:
    """Raise `TypeError` unless `player` can be called."""
    if not callable(player):
        raise TypeError(
            f"A player is a function of a board, not {reprlib.repr(player)}. "
            "Pass the function itself, with no quotes and no brackets after its name."
        )


def name_of(function: object) -> str:
    """What to call a player or a rule in a message."""
    return str(getattr(function, "__name__", type(function).__name__))


def _weights(choice: Any, position: Position) -> Weights:
    if not isinstance(position, Board) and is_move(position, choice):  # a cell is never in doubt
        return {legal_moves(position, [choice])[0]: 1}
    noun = "cell" if isinstance(position, Board) else "move"
    if choice is None:
        raise IllegalMove(f"A player must return a {noun}. Is a `return` missing?")
    weights: Weights
    if isinstance(choice, Mapping):
        offered = {move: weight for move, w in choice.items() if (weight := _weight(w))}
        weights = dict(zip(legal_moves(position, offered), offered.values(), strict=True))
    elif is_collection(choice) and not _is_like_a_move(choice, position):
        weights = dict.fromkeys(legal_moves(position, islice(choice, MAX_OFFERS)), 1)
    else:
        weights = {legal_moves(position, [choice])[0]: 1}
    if not weights:
        raise IllegalMove(f"A player must offer at least one {noun}.")
    return weights


def _is_like_a_move(choice: Iterable[Any], position: Position) -> bool:
    """Is this one illegal move, such as (0, 9) in Nim, rather than several?"""
    if not isinstance(choice, tuple) or not choice or any(isinstance(c, tuple) for c in choice):
        return False
    return all(isinstance(move, tuple) for move in position.moves)


def is_collection(choice: object) -> bool:
    """Is this several moves? Text is not, nor is a numpy array with no dimensions."""
    is_single = isinstance(choice, str | bytes) or getattr(choice, "ndim", 1) == 0
    return isinstance(choice, Iterable) and not is_single


def _weight(weight: object) -> int | Fraction:
    if type(weight) is int and weight >= 0:
        return weight
    if not isinstance(weight, Real) or not isfinite(weight) or weight < 0:
        raise IllegalMove(f"A weight is a number, 0 or more, not {reprlib.repr(weight)}.")
    if isinstance(weight, Rational):
        return Fraction(int(weight.numerator), int(weight.denominator))
    return Fraction(str(float(weight)))  # so that 0.1 is exactly a tenth
