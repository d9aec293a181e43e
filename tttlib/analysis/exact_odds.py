"""The exact chances of a game between two players."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from tttlib.analysis.policy import Policy, tabulate
from tttlib.game import Board, Player, Position


@dataclass(frozen=True)
class Odds:
    """The chance of each result. If `exact` is False, these are estimates."""

    x_wins: Fraction
    draws: Fraction
    o_wins: Fraction
    exact: bool

    def __repr__(self) -> str:
        shares = {"X wins": self.x_wins, "draw": self.draws, "O wins": self.o_wins}
        text = ", ".join(f"{result} {float(share):.1%}" for result, share in shares.items())
        return text + ("" if self.exact else " (sampled: a player makes random choices of its own)")


def odds(x: Player, o: Player, board: Position | None = None) -> Odds:
    """Work out the chance of each result, from the empty board or from `board`.

    >>> from tttlib.players import random_player
    >>> odds(random_player, random_player).draws
    Fraction(8, 63)
    """
    start = Board() if board is None else board
    return odds_of(tabulate({"X": x, "O": o}, start, "odds"))


def odds_of(policy: Policy) -> Odds:
    """The odds when both sides follow a policy that has been written down."""
    # The chance of reaching a position is complete once all that lead to it have had their turn.
    reach: dict[Position, Fraction] = defaultdict(Fraction, {policy.start: Fraction(1)})
    for position in reversed(policy.ends_first):
        for move, child in policy.children[position].items():
            reach[child] += reach[position] * policy.chances[position][move]
    ends = [(position.winner, chance) for position, chance in reach.items() if position.is_over]
    x_wins, draws, o_wins = (
        sum((chance for winner, chance in ends if winner == result), Fraction(0))
        for result in ("X", None, "O")
    )
    return Odds(x_wins, draws, o_wins, policy.exact)
