"""Why a player moved as it did, in the terms that it thinks in."""

from dataclasses import dataclass, field
from itertools import takewhile

from tttlib import players, search
from tttlib.game import Board, Misere, Player
from tttlib.game.player import Weights, name_of, normalise
from tttlib.game.position import SIGN, Move, Position
from tttlib.learning.learner import Learner
from tttlib.players.combine import RulePlayer
from tttlib.words import listing, signed


@dataclass(frozen=True)
class Explanation:
    """A sentence, and what to write on the board."""

    text: str
    labels: dict[Move, str] = field(default_factory=dict)  # by move
    sums: list[int] = field(default_factory=list)  # by line, in the order of `board.lines`


def explain(player: Player, board: Position, offered: Weights) -> Explanation:
    """Explain the choice that `player` has just made on `board`.

    >>> explain(players.six_step, Board(), {4: 1}).text
    'The rule that fired is centre. Before it, win and block had nothing to offer.'
    """
    noun = "cell" if isinstance(board, Board | Misere) else "move"
    if player is players.line_sum and isinstance(board, Board):
        return _line_sums(board)
    if player is players.minimax:
        text = f"It scored each {noun}, and took the first with the top score. Above 0 it wins."
        return Explanation(text, {move: signed(n) for move, n in search.scores(board).items()})
    if isinstance(player, RulePlayer):
        return _rule_that_fired(player, board)
    if isinstance(player, Learner):
        return Explanation(*player.describe(board))
    if len(offered) == 1:
        return Explanation(f"It offered just this {noun}.")
    shares = {move: f"{float(chance):.0%}" for move, chance in normalise(offered).items()}
    return Explanation(f"It offered {len(offered)} {noun}s, with these chances.", shares)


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


def _rule_that_fired(player: RulePlayer, board: Position) -> Explanation:
    fired, _ = player.explain(board)
    earlier = list(takewhile(lambda name: name != fired, map(name_of, player.rules)))
    passed_over = f" Before it, {listing(earlier)} had nothing to offer." if earlier else ""
    return Explanation(f"The rule that fired is {fired}.{passed_over}")
