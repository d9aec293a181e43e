"""Exercises for lesson 7: minimax."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from tttlib.checks.catalogue.common import (
    DEPTH_AWARE,
    RESULTS,
    SOLVERS,
    best_cells,
    children,
    share,
    table,
    unfinished,
    value_after,
    verdict,
)
from tttlib.checks.catalogue.kinds import search_exercise
from tttlib.checks.exercise import Evidence, Mistake, Trial, on_boards
from tttlib.checks.expect import AnyOf, Near
from tttlib.game import Board
from tttlib.game.position import OTHER, SIGN
from tttlib.players.rules import win
from tttlib.search import scores
from tttlib.search.solver import true_value


def why_value(board: Board, value: Callable[[Board], int] = true_value) -> str:
    """Explain a value by those of the children."""
    if board.is_over:
        return verdict(board)
    below = table(board, lambda cell: value(board.play(cell)))
    end = "highest" if board.turn == "X" else "lowest"
    return f"{board.turn} takes the {end} of the moves' values ({below}): {RESULTS[value(board)]}."


def _returns_cells(evidence: Evidence) -> bool:
    """Its numbers above 2 vary, and each is a free cell of the board that it was asked about."""
    odd = [t for t in evidence.trials if type(t.value) is int and 3 <= t.value <= 8]
    return len({t.value for t in odd}) >= 3 and all(t.value in t.board.moves for t in odd)


RETURNS_CELLS = Mistake(
    "returns-move-not-score",
    "Some of its answers are cell numbers. A caller takes whatever comes back for a value, "
    "so then cells get compared with values. Keep the two apart.",
    _returns_cells,
    confirm=lambda inquiry: not inquiry.is_slip,
)

minimax_value = search_exercise(
    "minimax_value",
    points=2,
    right=true_value,
    why=why_value,
    plays_to_win=True,
    value=true_value,
    off_limits=SOLVERS,
    mistakes=[
        RETURNS_CELLS,
    ],
    hints=[
        "First the base case: if the game is over, the winner gives the value.",
        "Make a list of the children's values, by calling `minimax_value` on each.",
        "`board.turn` says whether to take the `max` of that list or the `min`.",
    ],
)


def _keeps_value(trial: Trial) -> bool:
    best = true_value(trial.board) * SIGN[trial.board.turn]
    return bool(trial.cells) and all(value_after(trial.board, c) == best for c in trial.cells)


def _plays_for_one_side(evidence: Evidence) -> bool:
    """With a win in one move, one side keeps its win while the other shies away from it."""
    tempted = [t for t in evidence.trials if 0 < len(win(t.board)) < len(t.board.moves)]
    for mark in "XO":
        keeps = share(_keeps_value(trial) for trial in tempted if trial.board.turn == mark)
        shies = share(t.failed and bool(t.cells) for t in tempted if t.board.turn == OTHER[mark])
        if keeps >= 0.65 and shies >= 0.8 and not all(map(_keeps_value, tempted)):
            return True
    return False


def _ignores_depth(evidence: Evidence, result: int) -> bool:
    """It never gives value away, but is careless about time where the mover gets `result`."""
    results = {true_value(t.board) * SIGN[t.board.turn] for t in evidence.failures}
    return result in results and all(map(_keeps_value, evidence.failures))


WRONG_SIDE = Mistake(
    "utility-wrong-perspective",
    "It plays to win on one side, and steers away from its own wins on the other. Whose "
    "side are its scores on, and who is choosing?",
    _plays_for_one_side,
    confirm=lambda inquiry: (
        not inquiry.is_slip and not any(k.startswith("best-") for k in inquiry.kinds)
    ),
)

best_move = search_exercise(
    "best_move",
    points=3,
    cases=on_boards(unfinished),
    right=lambda board: AnyOf(best_cells(board, scores(board).__getitem__)),
    why=lambda board: (
        f"For {board.turn}, the moves score {table(board, scores(board).get)}. "
        "A quick win scores highest, and a quick loss lowest."
    ),
    is_player=True,
    plays_to_win=True,
    value=true_value,
    off_limits=DEPTH_AWARE,
    mistakes=[
        Mistake(
            "no-depth-dawdles",
            "It never gives a result away, but it does not always take the quickest win. "
            "How soon a game ends must be part of its score, for "
            "losses as well as wins.",
            lambda evidence: _ignores_depth(evidence, 1),
            confirm=lambda inquiry: not inquiry.is_typo and "wrong-sign" not in inquiry.kinds,
        ),
        Mistake(
            "lost-position-gives-up",
            "It wins as fast as it can, but when it is lost, it does not hold out. A later loss "
            "must score better than an early one.",
            lambda evidence: _ignores_depth(evidence, -1),
            confirm=lambda inquiry: (
                not inquiry.is_slip and "best-starts-wrong" not in inquiry.kinds
            ),
        ),
        WRONG_SIDE,
    ],
    hints=[
        "The faulty player has two mistakes. First: whose side are its scores on, and "
        "who is choosing?",
        "Second: it cannot tell a quick win from a slow one. What on a finished board shows how "
        "long the game took?",
        "Let a win be worth 1 plus the number of empty cells, with the sign of the winner.",
    ],
)


@cache
def _misere(board: Board) -> int:
    best = max if board.turn == "X" else min
    return best(map(_misere, children(board)), default=-SIGN[board.winner])


misere_value = search_exercise(
    "misere_value",
    points=4,
    right=_misere,
    value=_misere,
    why=lambda board: why_value(board, _misere) + " Here, making a line loses.",
    hints=[
        "It is not just `-minimax_value(board)`: both sides would play quite differently.",
        "X still wants +1 and O still wants -1. Only the base case changes.",
    ],
)


@cache
def _chance(board: Board) -> Fraction:
    if board.is_over:
        return Fraction(board.winner == "X")
    below = [_chance(child) for child in children(board)]
    return max(below) if board.turn == "X" else sum(below, Fraction(0)) / len(below)


def _why_chance(board: Board) -> str:
    if board.is_over:
        return verdict(board)
    below = table(board, lambda cell: f"{float(_chance(board.play(cell))):.3g}")
    how = "X picks the best" if board.turn == "X" else "O moves at random, so take the mean"
    return f"{how} of the chances after each move ({below})."


chance_to_win = search_exercise(
    "chance_to_win",
    points=4,
    right=lambda board: Near(_chance(board)),
    why=_why_chance,
    hints=[
        "A finished game has a chance of 1 if X won it, and otherwise 0.",
        "X still chooses. O does not: each of its moves is as likely as any other.",
        "Where minimax takes the `min`, take the mean: the sum, divided by how many there are.",
    ],
)

EXERCISES = (minimax_value, best_move, misere_value, chance_to_win)
