"""Recorded games for the exercises that train a learner, and a way to recognise its slips."""

import random
from collections.abc import Callable, Iterator
from typing import Any

from tttlib.checks.catalogue.common import one_game_to_each_end
from tttlib.checks.exercise import Evidence
from tttlib.checks.expect import accepts
from tttlib.checks.sampling import sample_rng
from tttlib.game import Board, Game

# By the length of a list's last game: how many games come before it. A failure is shown on the
# board with the fewest marks, which is then a short list too.
EARLIER = {5: (0, 1), 6: (0, 1, 2), 7: (2, 3, 5), 8: (4, 8, 16), 9: (8, 16, 32)}
LISTS = 12  # for each length


def related_games() -> Iterator[tuple[Board, list[list[int]]]]:
    """Lists of games that part only near the end, so that each teaches the others something.

    Each comes with the board on which its last game ends.
    """
    rng = sample_rng()
    for length, counts in EARLIER.items():
        games = [game for game in one_game_to_each_end() if len(game.moves) == length]
        for number in range(LISTS):
            last = games[int(rng.random() * len(games))]
            earlier = [_variation(last, rng) for _ in range(counts[number % len(counts)])]
            yield last.board, [*earlier, list(last.moves)]
            if length >= 8:  # only a position that is seen whole can be known to be lost
                others = [moves for moves in _endings(last.moves[:6]) if moves != last.moves]
                yield last.board, [*map(list, others), list(last.moves)]
    yield last.board, [*[list(games[0].moves)] * 110, *map(list, others), list(last.moves)]


def _endings(moves: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Every game that begins with these moves."""
    return [end for cell in Game(moves).board.moves for end in _endings((*moves, cell))] or [moves]


def _variation(game: Game, rng: random.Random) -> list[int]:
    """The same game, with up to four of its last moves played again at random."""
    moves = list(game.moves[: len(game.moves) - int(rng.random() * 5)])
    board = game.boards[len(moves)]
    while not board.is_over:
        moves.append(board.moves[int(rng.random() * len(board.moves))])
        board = board.play(moves[-1])
    return moves


def always_gives(imitation: Callable[..., Any]) -> Callable[[Evidence], bool]:
    """A test that the answer does just what a faulty version does, on every case."""
    return lambda evidence: all(
        accepts(imitation(*trial.arguments), trial.value, trial.board) for trial in evidence.trials
    )
