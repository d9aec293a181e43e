"""From the results of matches to standings. Plain data and pure functions: nobody plays here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt

from tttlib.analysis.refereeing import Bout

Z = 1.96  # 95% of a normal distribution lies within this many standard deviations


@dataclass(frozen=True)
class Match:
    """How `x` did against `o`: the share of each result. With no `bouts`, the shares are exact."""

    x: str
    o: str
    x_wins: Fraction
    draws: Fraction
    o_wins: Fraction
    bouts: tuple[Bout, ...] = field(default=(), repr=False)

    @staticmethod
    def of(bouts: Sequence[Bout]) -> Match:
        """Count a sample of games, all between the same X and the same O."""
        if len({(bout.x, bout.o) for bout in bouts}) != 1:
            raise ValueError("A match is one or more games, all between the same X and the same O.")
        count = Counter(bout.winner for bout in bouts)
        x_wins, draws, o_wins = (Fraction(count[mark], len(bouts)) for mark in ("X", None, "O"))
        return Match(bouts[0].x, bouts[0].o, x_wins, draws, o_wins, tuple(bouts))

    def shares(self, name: str) -> tuple[Fraction, Fraction, Fraction]:
        """The shares that this player won, drew and lost."""
        shares = (self.x_wins, self.draws, self.o_wins)
        return shares if name == self.x else shares[::-1]

    def points(self, name: str) -> Fraction:
        """This player's average: 1 for a win, a half for a draw."""
        won, drawn, _ = self.shares(name)
        return won + drawn / 2


@dataclass(frozen=True)
class Standing:
    """How a player did over some matches, which all count the same."""

    name: str
    score: Fraction  # points for each game: 1 for a win, a half for a draw
    low: float  # a 95% interval for the score, with no width if it is exact
    high: float
    exact: bool
    won: Fraction  # the shares of its games
    drawn: Fraction
    lost: Fraction
    forfeits: int  # how many games


def standings(matches: Iterable[Match]) -> list[Standing]:
    """Every player's standing, best first.

    >>> match = Match("ann", "bob", Fraction(1, 2), Fraction(1, 2), Fraction(0))
    >>> [(row.name, float(row.score)) for row in standings([match])]
    [('ann', 0.75), ('bob', 0.25)]
    """
    matches = list(matches)
    names = dict.fromkeys(name for match in matches for name in (match.x, match.o))
    rows = [_standing(name, [m for m in matches if name in (m.x, m.o)]) for name in names]
    return sorted(rows, key=lambda row: -row.score)


def cross_table(matches: Iterable[Match]) -> dict[str, dict[str, Standing]]:
    """How each player did against each other, over both colours. The best player comes first."""
    matches = list(matches)
    table: dict[str, dict[str, Standing]] = {row.name: {} for row in standings(matches)}
    for name, row in table.items():
        for other in table:
            if between := [m for m in matches if {m.x, m.o} == {name, other}]:
                row[other] = _standing(name, between)
    return table


def _standing(name: str, matches: list[Match]) -> Standing:
    by_result = zip(*(match.shares(name) for match in matches), strict=True)
    won, drawn, lost = (Fraction(sum(shares), len(matches)) for shares in by_result)
    low, high = _interval(name, matches)
    exact = not any(match.bouts for match in matches)
    forfeits = sum(bout.offender == name for match in matches for bout in match.bouts)
    return Standing(name, won + drawn / 2, low, high, exact, won, drawn, lost, forfeits)


def _interval(name: str, matches: list[Match]) -> tuple[float, float]:
    """Only the sampled matches are in doubt."""
    certain = sum(match.points(name) for match in matches if not match.bouts)
    sampled = [match for match in matches if match.bouts]
    low = high = 0.0
    if sampled:
        mean = sum(match.points(name) for match in sampled) / len(sampled)
        # If the matches are equally long, this is simply the number of games.
        games = len(sampled) ** 2 / sum(1 / _sample_size(match) for match in sampled)
        low, high = _wilson(float(mean), games)
    return (
        float((certain + Fraction(low) * len(sampled)) / len(matches)),
        float((certain + Fraction(high) * len(sampled)) / len(matches)),
    )


def _sample_size(match: Match) -> int:
    """The number of games. If each opening only repeats one game, the number of openings."""
    starts = {bout.game.start for bout in match.bouts}
    games = {(bout.game.start, bout.game.moves, bout.winner) for bout in match.bouts}
    return len(starts) if len(games) == len(starts) > 1 else len(match.bouts)


def _wilson(share: float, games: float) -> tuple[float, float]:
    """Wilson's interval, which stays honest near 0 and 1. With draws it errs on the wide side."""
    middle = (games * share + Z**2 / 2) / (games + Z**2)
    margin = Z * sqrt(games * share * (1 - share) + Z**2 / 4) / (games + Z**2)
    return max(0.0, min(share, middle - margin)), min(1.0, max(share, middle + margin))
