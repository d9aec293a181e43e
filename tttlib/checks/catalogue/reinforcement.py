"""Exercises for lesson 10: reinforcement learning."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from tttlib.checks.catalogue.common import (
    best_cells,
    is_full_and_won,
    name_cells,
    one_game_to_each_end,
    table,
    unfinished,
    verdict,
)
from tttlib.checks.catalogue.habits import Opponent, weak_spots
from tttlib.checks.catalogue.kinds import player_exercise
from tttlib.checks.catalogue.records import always_gives, related_games
from tttlib.checks.exercise import Case, Evidence, Exercise, Mistake
from tttlib.checks.expect import AnyOf, Near, accepts
from tttlib.checks.sampling import sample_rng
from tttlib.game import Board, Game, play_game, positions
from tttlib.game.position import SIGN
from tttlib.players import random_player

reward = Exercise(
    "reward",
    points=2,
    cases=lambda: (Case(b, b, mark) for b in positions() if b.is_over for mark in "XO"),
    unit="pairs of a finished position and a mark",
    right=lambda board, mark: SIGN[board.winner] * SIGN[mark],
    why=lambda board, mark: verdict(board),
    mistakes=[
        Mistake(
            "last-win-zero-reward",
            "A game that is won on the very last cell gets the reward for a draw. A learner "
            "trained like this would never find out that those wins, or those losses, matter.",
            lambda evidence: all(is_full_and_won(t) and t.value == 0 for t in evidence.failures),
        )
    ],
    hints=[
        "Can a board be full, and won as well?",
        "A draw is a finished game in which `board.winner` is None.",
    ],
)


def _paths() -> Iterator[Case]:
    rng = sample_rng()
    for game in one_game_to_each_end()[::5]:
        estimates = [int(rng.random() * 9 - 4) / 4 for _ in game.moves]
        step = (0.5, 0.25, 1.0)[len(game.moves) % 3]
        yield Case(game.board, [*estimates, SIGN[game.winner]], step)
    for start in (Board(4, 4, 4), Board(11, 11, 11)):  # longer games
        game = play_game(random_player, random_player, 0, start)
        estimates = [int(rng.random() * 9 - 4) / 4 for _ in game.moves]
        yield Case(game.board, [*estimates, SIGN[game.winner]], 0.5)


def _updated(estimates: list[float], step: float) -> list[Near]:
    new = [estimates[-1]]
    for old in reversed(estimates[:-1]):
        new.append(old + step * (new[-1] - old))
    return [Near(number) for number in reversed(new)]


def _towards_old(estimates: list[float], step: float) -> list[Near]:
    moved = [old + step * (after - old) for old, after in pairwise(estimates)]
    return [Near(number) for number in [*moved, estimates[-1]]]


td_update = Exercise(
    "td_update",
    points=2,
    cases=_paths,
    unit="games",
    is_sample=True,
    right=_updated,
    why=lambda estimates, step: (
        f"From the end backwards, each estimate moves {step} of the way to the new one after it."
    ),
    mistakes=[
        Mistake(
            "td-wrong-sign",
            "Each estimate moves away from the one after it, and not towards it.",
            always_gives(lambda estimates, step: _updated(estimates, -step)),
            needs_source=True,
        ),
        Mistake(
            "td-wrong-direction",
            "Each estimate moves towards the old value of the one after it, so the result travels "
            "back only one place. The later one must be new before the earlier one looks at it.",
            always_gives(_towards_old),
            needs_source=True,
        ),
    ],
    hints=[
        "Copy the list, and work on the copy. The last item is the result, and stays as it is.",
        "`reversed(range(len(estimates) - 1))` gives the places from the last but one down to 0.",
    ],
)


def _scored_boards() -> Iterator[tuple[Board, list[float]]]:
    """Each unfinished position, with made-up scores for all nine cells, the taken ones too."""
    rng = sample_rng()
    for board in filter(unfinished, positions()):
        scores = [(int(rng.random() * 11) - 7) / 10 for _ in range(9)]
        if board.id.count("0") == 8:
            scores[board.cells.index("X")] = 0.5
        if len(board.moves) == 6:  # no small penalty keeps a player off this taken cell
            scores[board.cells.index("O")] = 9.0
        yield board, scores


def _ignores_the_rules(evidence: Evidence) -> bool:
    """Whenever it is wrong, it offers a taken cell, and there is none with a higher score."""
    for trial in evidence.failures:
        scores = trial.arguments[1]
        offered = trial.value if isinstance(trial.value, list | set) else [trial.value]
        if not offered or not all(type(cell) is int and 0 <= cell < 9 for cell in offered):
            return False
        best_free = scores[trial.right.cells[0]]
        taken = [cell for cell in offered if cell not in trial.board.moves]
        if not taken or any(scores[cell] not in (max(scores), best_free) for cell in taken):
            return False
    return True


greedy_move = player_exercise(
    "greedy_move",
    points=2,
    cases=lambda: (Case(board, board, scores) for board, scores in _scored_boards()),
    unit="lists of scores, one for each unfinished position",
    is_sample=True,
    keeps_arguments=False,
    right=lambda board, scores: AnyOf(best_cells(board, scores.__getitem__)),
    why=lambda board, scores: (
        f"Among the free cells, the score is {table(board, scores.__getitem__)}."
    ),
    mistakes=[
        Mistake(
            "q-illegal-actions",
            "It picks among all nine cells, so it can land on one that is taken. A learner has a "
            "number for every cell, but only those of the legal moves mean anything.",
            _ignores_the_rules,
        )
    ],
    hints=[
        "What is the score of the cell that it chose? Is that cell free?",
        "Look only at the cells in `board.moves`. Their scores may all be below 0.",
    ],
)


def _chances(board: Board, scores: list[float], exploration: float) -> dict[int, Near]:
    best = best_cells(board, scores.__getitem__)
    return {
        cell: Near(exploration / len(board.moves) + (1 - exploration) * (cell in best) / len(best))
        for cell in board.moves
    }


def _explores_only_others(evidence: Evidence) -> bool:
    """Wherever there is a worse cell, the worse cells get all of the exploring share."""
    mixed = [t for t in evidence.trials if len({t.arguments[1][c] for c in t.board.moves}) > 1]
    for trial in mixed:
        board, scores, exploration = trial.arguments
        worse = [cell for cell in board.moves if cell not in best_cells(board, scores.__getitem__)]
        given = trial.value if isinstance(trial.value, dict) else {}
        if not all(accepts(Near(exploration / len(worse)), given.get(c), board) for c in worse):
            return False
    return bool(mixed)


move_chances = Exercise(
    "move_chances",
    points=3,
    cases=lambda: (
        Case(board, board, scores, (0.3, 0.1, 1.0)[number % 3])
        for number, (board, scores) in enumerate(_scored_boards())
    ),
    unit="lists of scores, one for each unfinished position",
    is_sample=True,
    keeps_arguments=False,
    right=_chances,
    why=lambda board, scores, exploration: (
        f"A chance of {exploration} is spread evenly over every free cell, and the rest over the "
        f"best: {name_cells(best_cells(board, scores.__getitem__))}."
    ),
    mistakes=[
        Mistake(
            "exploring-leaves-out-best",
            "It shares the chance of exploring among the other cells only. Exploring picks any "
            "free cell, and so it may pick a best one too.",
            _explores_only_others,
            needs_source=True,
        )
    ],
    hints=[
        "There are two ways for a cell to be played: by exploring, and by being a best one.",
        "Exploring can land on a best cell too, so a best cell gets both shares.",
    ],
)


def _records() -> Iterator[Case]:
    for number, (end, games) in enumerate(related_games()):
        step, discount = [(0.5, 0.9), (0.25, 0.8), (0.75, 1)][number % 3]
        yield from (Case(end, games, mark, step, discount) for mark in "XO")


def _q_learned(
    games: list[list[int]], mark: str, step: float, discount: float, slip: str = ""
) -> list[Near]:
    """The Q-values along the last game: rightly, or with one of the known slips."""
    q: dict[tuple[Board, int], float] = {}
    for moves in games:
        path = Game(tuple(moves)).boards
        turns = range("XO".index(mark), len(moves), 2)
        for turn in turns:
            after = path[min(turn + (1 if slip == "one move on" else 2), len(moves))]
            ahead = [(after, cell) for cell in after.moves]
            if slip == "played":
                ahead = [(after, cell) for cell in moves[turn + 2 : turn + 3]]
            known = [q.get(pair, 0) for pair in ahead if pair in q or slip != "tried only"]
            target = SIGN[mark] * SIGN[after.winner] + discount * max(known, default=0)
            old = q.get((path[turn], moves[turn]), 0)
            q[path[turn], moves[turn]] = old + step * (target - old)
    return [Near(q[path[turn], moves[turn]]) for turn in turns]


def _why_q(games: list[list[int]], mark: str, step: float, discount: float) -> str:
    result = SIGN[mark] * SIGN[Game(tuple(games[-1])).winner]
    return (
        f"In the last game {mark} plays {name_cells(games[-1]['XO'.index(mark) :: 2])}. The target "
        f"of the last of those is the reward, {result}. That of each other is {discount} times "
        f"the best Q-value at {mark}'s next turn, as it stood before that turn's update."
    )


q_from_games = Exercise(
    "q_from_games",
    points=4,
    cases=_records,
    unit="lists of games",
    is_sample=True,
    keeps_arguments=False,
    right=_q_learned,
    why=_why_q,
    mistakes=[
        Mistake(
            "q-next-state-too-soon",
            "It takes the position straight after its own move for the next state. That is the "
            "opponent's turn, for which it has no Q-values, and a loss has not yet happened.",
            always_gives(partial(_q_learned, slip="one move on")),
        ),
        Mistake(
            "q-follows-the-record",
            "Its target uses the move that was played next, and not the best one in the next "
            "state. So a later blunder drags down a good move.",
            always_gives(partial(_q_learned, slip="played")),
        ),
        Mistake(
            "q-untried-left-out",
            "It looks for the best Q-value among only the moves that have been tried. An untried "
            "move counts as 0, which is better than one that has lost.",
            always_gives(partial(_q_learned, slip="tried only")),
        ),
    ],
    hints=[
        "For each game, first build the list of the boards on its path. Then `path[turn]` is a "
        "state, and `moves[turn]` is the action that was taken in it.",
        "The next state is `path[turn + 2]`, unless the game ends before that.",
        "A pair can be a dictionary's key: `q.get((state, action), 0)`. Make the dictionary once, "
        "before the loop over the games.",
    ],
)


def _why_weakness(board: Board, respond: Opponent) -> str:
    worths = table(board, lambda cell: round(respond.worth(board, cell), 2))
    return (
        f"Against this opponent, with best play afterwards, the average rewards are {worths}. "
        "A learner that misses the best may have too big a step, or have tried it too seldom."
    )


def _prefers_the_worst(evidence: Evidence) -> bool:
    """Every cell that it ever returns is one of the worst two, or as good as tied with them."""
    for trial in evidence.trials:
        board, respond = trial.arguments
        worths = {cell: respond.worth(board, cell) for cell in board.moves}
        second_worst = sorted(worths.values())[1]
        if not trial.cells or any(worths[cell] > second_worst + 0.1 for cell in trial.cells):
            return False
    return True


def _takes_an_end(evidence: Evidence) -> str:
    """Which free cell it returns, if that is always the lowest or always the highest."""
    for word, pick in (("lowest", min), ("highest", max)):
        if all(trial.cells == [pick(trial.board.moves)] for trial in evidence.trials):
            return word
    return ""


def _passes_an_opponent(evidence: Evidence) -> bool:
    return "Opponent.__call__() takes 3 positional arguments but 4" in evidence.first.call.message


find_weakness = Exercise(
    "find_weakness",
    points=4,
    cases=lambda: (Case(board, board, opponent) for board, opponent in weak_spots()),
    unit="opponents",
    is_sample=True,
    right=lambda board, respond: AnyOf(best_cells(board, partial(respond.worth, board))),
    why=_why_weakness,
    mistakes=[
        Mistake(
            "respond-given-an-opponent",
            "Unlike the lesson's, this `respond` has its opponent built in. Give it just the "
            "state and the action.",
            _passes_an_opponent,
        ),
        Mistake(
            "ignores-its-table",
            "It always returns the {} free cell, whoever the opponent is. Print the Q-values of "
            "`board` after the training. Have they moved? Is the answer chosen by them, or by the "
            "cells' own numbers?",
            _takes_an_end,
        ),
        Mistake(
            "prefers-the-worst",
            "It always returns one of the worst cells. The reward is the agent's own, whichever "
            "side it plays, so a higher Q-value is always better.",
            _prefers_the_worst,
        ),
    ],
    hints=[
        "You need the lesson's parts: a table, a way to choose, an update, and a loop over "
        "episodes. Each episode starts from `board`, and the table must be new in each call.",
        "Only the final answer counts, so exploring costs nothing. Be generous with it.",
        "With a big step, the last few results decide the answer. Try a step of 0.05, and explore "
        "in half of the moves.",
    ],
)

EXERCISES = (reward, td_update, greedy_move, move_chances, q_from_games, find_weakness)
