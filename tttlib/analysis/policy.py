"""Write down what players do in every position that they can reach.

A player that rolls its own dice, say with `random.choice`, shows only one of its options each
time it is asked. We notice that in two ways: it uses up shared random numbers, or it changes its
answer. Its chances are then estimated by asking many times, and labelled as sampled.
"""

import random
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial

from tttlib.game import Board, Player
from tttlib.game.player import Weights, ask, normalise
from tttlib.game.size import require_small
from tttlib.guard.meter import processor_time

Chances = dict[int, Fraction]
Policy = dict[Board, Chances]  # for each unfinished position, the chance of each move

SAMPLES = 40
SECONDS_PER_POSITION = 0.05  # a slow player is asked fewer times, though always twice


def tabulate(players: Mapping[str, Player], start: Board, job: str) -> tuple[Policy, bool]:
    """The policy of the players, which are given by mark, and whether it is exact."""
    require_small(start, job, "Play a sample of games with play_game instead.")
    dice = global_rng_state()
    try:
        policy = _walk(start, partial(_steady_chances, players))
        if global_rng_state()[: len(dice)] == dice:
            return policy, True
    except _ChangedItsMind:
        pass
    return _walk(start, partial(_sampled_chances, players)), False


class _ChangedItsMind(Exception):
    """A player gave two different answers on one board."""


def _walk(start: Board, chances_at: Callable[[Board], Chances]) -> Policy:
    """Visit each reachable position once, fewest marks first."""
    policy: Policy = {}
    queue = [start]
    for board in queue:
        if not board.is_over and board not in policy:
            policy[board] = chances_at(board)
            queue += [board.play(cell) for cell in policy[board]]
    return policy


def _steady_chances(players: Mapping[str, Player], board: Board) -> Chances:
    player = players[board.turn]
    # Early positions are few, so we can afford to ask more often there.
    times = SAMPLES if len(board.moves) >= 7 else 6 if len(board.moves) >= 5 else 2
    first, *others = _repeat(partial(ask, player, board), times)
    if any(other != first for other in others):
        raise _ChangedItsMind
    return normalise(first)


def _sampled_chances(players: Mapping[str, Player], board: Board) -> Chances:
    answers = _repeat(partial(ask, players[board.turn], board), SAMPLES)
    total: Chances = {}
    for answer, count in Counter(tuple(each.items()) for each in answers).items():
        share = Fraction(count, len(answers)) / sum(weight for _, weight in answer)
        for cell, weight in answer:
            total[cell] = total.get(cell, 0) + share * weight
    return dict(sorted(total.items()))


def _repeat(question: Callable[[], Weights], times: int) -> list[Weights]:
    deadline = processor_time() + SECONDS_PER_POSITION
    answers = [question(), question()]
    while len(answers) < times and processor_time() < deadline:
        answers.append(question())
    return answers


def global_rng_state() -> list[object]:
    """The state of Python's shared random numbers, and of numpy's if they are in use."""
    states: list[object] = [random.getstate()]
    if numpy_random := sys.modules.get("numpy.random"):
        _, keys, position, *_ = numpy_random.get_state()
        states.append((keys.tobytes(), position))
    return states
