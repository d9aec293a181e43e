"""Why a player moved as it did, in the terms that it thinks in."""

from dataclasses import dataclass, field
from itertools import takewhile

from tttlib import players, search
from tttlib.game import Board, Player
from tttlib.game.player import Weights, name_of, normalise
from tttlib.game.position import SIGN
from tttlib.learning import LearningTree, Menace, TDLearner
from tttlib.learning.learner import Learner
from tttlib.players.combine import RulePlayer
from tttlib.words import compact, listing, signed


@dataclass(frozen=True)
class Explanation:
    """A sentence, and what to write on the board."""

    text: str
    labels: dict[int, str] = field(default_factory=dict)  # by cell
    sums: list[int] = field(default_factory=list)  # by line, in the order of `board.lines`


def explain(player: Player, board: Board, offered: Weights) -> Explanation:
    """Explain the choice that `player` has just made on `board`.

    >>> explain(players.six_step, Board(), {4: 1}).text
    'The rule that fired is centre. Before it, win and block had nothing to offer.'
    """
    if player is players.line_sum:
        return _line_sums(board)
    if player is players.minimax:
        text = "It scored each cell, and took the first with the top score. Above 0 it wins."
        return Explanation(text, {cell: signed(n) for cell, n in search.scores(board).items()})
    if isinstance(player, RulePlayer):
        return _rule_that_fired(player, board)
    if isinstance(player, Learner):
        return what_it_thinks(player, board)
    if len(offered) == 1:
        return Explanation("It offered just this cell.")
    shares = {cell: f"{float(chance):.0%}" for cell, chance in normalise(offered).items()}
    return Explanation(f"It offered {len(offered)} cells, with these chances.", shares)


def what_it_thinks(learner: Learner, board: Board) -> Explanation:
    """A learner's number for each move."""
    if isinstance(learner, Menace):
        beads = {cell: compact(count) for cell, count in learner.beads(board).items()}
        return Explanation("These are the beads in its box. It draws one at random.", beads)
    labels = {cell: opinion(learner, board.play(cell)) for cell in board.moves}
    noun = "preferences" if isinstance(learner, LearningTree) else "values"
    end = "highest" if board.turn == "X" else "lowest"
    return Explanation(
        f"These are its {noun}, from the first player's side. It takes the {end}.", labels
    )


def opinion(learner: Learner, board: Board, before: Board | None = None) -> str:
    """What a learner makes of the position after a move: a number from X's side, or its beads."""
    if isinstance(learner, LearningTree):
        return compact(learner.preference(board))
    if isinstance(learner, TDLearner):
        return f"{round(learner.value(board), 2) + 0:.2f}"
    if isinstance(learner, Menace) and before is not None and before.turn == "X":
        like = board.canonical()
        box = learner.beads(before)
        return compact(sum(box[cell] for cell in box if before.play(cell).canonical() == like))
    return ""


def _line_sums(board: Board) -> Explanation:
    mine = [value * SIGN[board.turn] for value in board.values]
    sums = [sum(mine[cell] for cell in line) for line in board.lines]
    if 2 in sums:
        reason = "A line sums to +2, so it wins there."
    elif -2 in sums:
        reason = "No line sums to +2, but one sums to -2, so it blocks."
    else:
        reason = "No line sums to +2 or -2, so it takes the best free cell."
    return Explanation(f"Its own marks count +1 and the others -1. {reason}", sums=sums)


def _rule_that_fired(player: RulePlayer, board: Board) -> Explanation:
    fired, _ = player.explain(board)
    earlier = list(takewhile(lambda name: name != fired, map(name_of, player.rules)))
    passed_over = f" Before it, {listing(earlier)} had nothing to offer." if earlier else ""
    return Explanation(f"The rule that fired is {fired}.{passed_over}")
