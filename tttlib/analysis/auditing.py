"""The audit: every game that a player can be drawn into."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from tttlib.analysis.exact_odds import Odds, odds_of
from tttlib.analysis.policy import Policy, tabulate
from tttlib.game import Board, Game, Player
from tttlib.game.arguments import side_named
from tttlib.game.player import name_of
from tttlib.game.position import OTHER
from tttlib.players import random_player


@dataclass(frozen=True)
class Audit:
    """What an audit found. If `exact` is False, the player may have games that we did not see."""

    player: str
    side: str
    won: int
    drawn: int
    lost: int
    exact: bool
    _start: Board = field(compare=False)
    _policy: Policy = field(compare=False)

    @property
    def games(self) -> int:
        """How many different games the player can be drawn into."""
        return self.won + self.drawn + self.lost

    @property
    def shortest_loss(self) -> Game | None:
        """A lost game with the fewest moves, or None."""
        return next(self.losses(), None)

    @property
    def against_random(self) -> Odds:
        """The odds of its games, if the opponent moves at random."""
        return odds_of(self._policy, self._start, self.exact)

    def losses(self) -> Iterator[Game]:
        """Every lost game, shortest first."""

        @cache
        def can_lose_in(board: Board, length: int) -> bool:
            if board.is_over:
                return length == 0 and board.winner == OTHER[self.side]
            return any(can_lose_in(board.play(c), length - 1) for c in self._policy[board])

        def follow(board: Board, moves: tuple[int, ...], length: int) -> Iterator[Game]:
            if not can_lose_in(board, length):
                return
            if board.is_over:
                yield Game(moves, self._start)
            for cell in self._policy.get(board, {}):
                yield from follow(board.play(cell), (*moves, cell), length - 1)

        for length in range(len(self._start.moves) + 1):
            yield from follow(self._start, (), length)

    def __repr__(self) -> str:
        return (
            f"{self.player} as {self.side}: {self.games:,} games, {self.won:,} won, "
            f"{self.drawn:,} drawn, {self.lost:,} lost"
            + ("" if self.exact else " (sampled: the player makes random choices of its own)")
        )


def audit(player: Player, side: str, board: Board | None = None) -> Audit:
    """Follow all of the player's choices against all of the opponent's, and count the results.

    >>> from tttlib.players import line_sum
    >>> audit(line_sum, "O")
    line_sum as O: 489 games, 350 won, 127 drawn, 12 lost
    """
    side = side_named(side)
    start = Board() if board is None else board
    policy, exact = tabulate({side: player, OTHER[side]: random_player}, start, "audit")

    @cache
    def winners(board: Board) -> Counter[str | None]:
        if board.is_over:
            return Counter([board.winner])
        total: Counter[str | None] = Counter()
        for cell in policy[board]:
            total.update(winners(board.play(cell)))
        return total

    count = winners(start)
    won, drawn, lost = count[side], count[None], count[OTHER[side]]
    return Audit(name_of(player), side, won, drawn, lost, exact, start, policy)
