"""Write down what players do in every position that they can reach.

A player that rolls its own dice, say with `random.choice`, shows only one of its options each
time it is asked. We notice that in two ways: it uses up shared random numbers, or it changes its
answer. Its chances are then estimated by asking many times, and labelled as sampled.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

from tttlib.game import Board, Player
from tttlib.game.player import Weights, ask, normalise
from tttlib.game.position import Move, Position
from tttlib.game.shared_rng import global_rng_state
from tttlib.game.size import require_small
from tttlib.game.successors import Successors, ends_first, successors
from tttlib.guard.meter import processor_time

Chances = dict[Move, Fraction]

SAMPLES = 40
SECONDS_PER_POSITION = 0.05  # a slow player is asked fewer times, though always twice
ADVICE = "Play a sample of games with play_game instead."


@dataclass(frozen=True)
class Policy:
    """What two players do. If `exact` is False, the chances are estimates."""

    start: Position
    chances: dict[Position, Chances]  # of each move that may be played, in each position
    children: Successors[Position]  # where those moves lead
    exact: bool

    @cached_property
    def ends_first(self) -> list[Position]:
        """The positions, each after all that can follow it."""
        return ends_first(self.children, "following the players")


def tabulate(players: Mapping[str, Player], start: Position, job: str) -> Policy:
    """The policy of the players, which are given by side."""
    require_small(start, job, ADVICE)
    if not isinstance(start, Board):  # find out how big it is before asking a slow player
        successors(start, job, ADVICE)
    dice = global_rng_state()
    with suppress(_ChangedItsMind):
        policy = _walk(start, partial(_steady_chances, players), exact=True)
        if global_rng_state()[: len(dice)] == dice:
            return policy
    return _walk(start, lambda position, _: _sampled_chances(players, position), exact=False)


class _ChangedItsMind(Exception):
    """A player gave two different answers in one position."""


def _walk(start: Position, chances_at: Callable[[Position, int], Chances], exact: bool) -> Policy:
    """Visit each reachable position once, nearest first."""
    policy = Policy(start, {}, {}, exact)
    queue = [start]
    for position in queue:
        if position not in policy.chances:
            chances = {} if position.is_over else chances_at(position, len(policy.chances))
            policy.chances[position] = chances
            policy.children[position] = {move: position.play(move) for move in chances}
            queue += policy.children[position].values()
    return policy


def _steady_chances(players: Mapping[str, Player], position: Position, met: int) -> Chances:
    # Early positions are few, so we can afford to ask more often there.
    if isinstance(position, Board):
        times = SAMPLES if len(position.moves) >= 7 else 6 if len(position.moves) >= 5 else 2
    else:
        times = SAMPLES if met < 80 else 6 if met < 1000 else 2
    first, *others = _repeat(partial(ask, players[position.turn], position), times)
    if any(other != first for other in others):
        raise _ChangedItsMind
    return normalise(first)


def _sampled_chances(players: Mapping[str, Player], position: Position) -> Chances:
    answers = _repeat(partial(ask, players[position.turn], position), SAMPLES)
    total: Chances = {}
    for answer, count in Counter(tuple(each.items()) for each in answers).items():
        share = Fraction(count, len(answers)) / sum(weight for _, weight in answer)
        for move, weight in answer:
            total[move] = total.get(move, 0) + share * weight
    return {move: total[move] for move in position.moves if move in total}


def _repeat(question: Callable[[], Weights], times: int) -> list[Weights]:
    deadline = processor_time() + SECONDS_PER_POSITION
    answers = [question(), question()]
    while len(answers) < times and processor_time() < deadline:
        answers.append(question())
    return answers
