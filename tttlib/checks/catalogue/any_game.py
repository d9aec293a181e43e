"""Exercises for lesson 13: any game."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, reduce
from itertools import accumulate, product
from operator import xor
from typing import Any

from tttlib.checks.catalogue.common import SOLVERS
from tttlib.checks.catalogue.kinds import search_exercise
from tttlib.checks.catalogue.records import always_gives
from tttlib.checks.catalogue.small_games import Coins, Countdown, Doors
from tttlib.checks.exercise import Case, Evidence, Exercise, Mistake
from tttlib.checks.sampling import sample_rng
from tttlib.game import Board, Misere, Nim, Position, positions
from tttlib.game.position import SIGN
from tttlib.search.solver import outcome_of, true_value
from tttlib.words import listing, signed


def _coin_games() -> Iterator[Case]:
    """Every start of every game, on each short row of 1s, 2s and 3s, and on some longer rows."""
    short = [row for size in (1, 2, 3) for row in product((2, 1, 3), repeat=size)]
    for coins in [*short, (4, 1, 7, 2), (2, 9, 1, 1, 5)]:
        for count in range(len(coins) + 1):
            for moves in product(("left", "right"), repeat=count):
                yield Case(Coins(coins), coins, list(moves))
    for size in (12, 110):
        coins = tuple(1 + place * place % 7 for place in range(size))
        yield Case(Coins(coins), coins, ["left", "right"] * (size // 2))


def _coins_after(coins: tuple[int, ...], moves: list[str]) -> dict[str, Any]:
    end = reduce(Coins.play, moves, Coins(coins))
    return {"turn": end.turn, "moves": end.moves, "is_over": end.is_over, "winner": end.winner}


def _why_coins(coins: tuple[int, ...], moves: list[str]) -> str:
    position, story = Coins(coins), []
    for move in moves:
        coin = position.coins[0 if move == "left" else -1]
        story.append(f"{position.turn} takes {coin}{', and keeps the turn' * (coin == 1)}.")
        position = position.play(move)
    left = "No coins are left" if position.is_over else f"The row is {position.coins}"
    story = story if len(story) <= 12 else [*story[:3], "And so on."]
    return " ".join([*story, f"{left}, and X's money less O's is {position.lead}."])


def _forgets_self(evidence: Evidence) -> str:
    """The field or property that a method uses as if it were a variable."""
    pattern = r"NameError: name '(coins|turn|lead|is_over)' is not defined"
    found = re.match(pattern, evidence.first.call.message)
    return found[1] if found else ""


def _holds_a_list(evidence: Evidence) -> bool:
    return "unhashable type: 'list'" in evidence.first.call.message


def _is_wrong_only_in(evidence: Evidence, member: str) -> bool:
    return all(
        isinstance(trial.value, dict) and trial.value | {member: trial.right[member]} == trial.right
        for trial in evidence.failures
    )


def _has_moves_after_the_end(evidence: Evidence) -> bool:
    are_over = all(trial.right["is_over"] for trial in evidence.failures)
    return are_over and _is_wrong_only_in(evidence, "moves") and bool(evidence.first.value["moves"])


def _paying_the_next_side(coins: tuple[int, ...], moves: list[str]) -> dict[str, Any]:
    position = Coins(coins)
    for after in accumulate(moves, Coins.play, initial=position):
        coin = sum(position.coins) - sum(after.coins)
        position = replace(after, lead=position.lead + SIGN[after.turn] * coin)
    return _coins_after(coins, moves) | {"winner": position.winner}


coins_after = Exercise(
    "coins_after",
    points=4,
    cases=_coin_games,
    unit="games of Coins",
    is_sample=True,
    keeps_arguments=False,
    right=_coins_after,
    why=_why_coins,
    mistakes=[
        Mistake(
            "missing-self",
            "Inside a method, the position's own `{}` is reached through `self`: write `self.{}`.",
            _forgets_self,
        ),
        Mistake(
            "list-in-a-position",
            "A position that holds a list cannot be a dictionary's key. Keep `coins` as a tuple.",
            _holds_a_list,
        ),
        Mistake(
            "moves-after-end",
            "`moves` still offers a move when the game is over. It must then be empty.",
            _has_moves_after_the_end,
        ),
        Mistake(
            "pays-next-side",
            "Its winners are those of a game in which each coin goes to the side that moves next. "
            "In `play`, the coin belongs to the side whose turn it was.",
            always_gives(_paying_the_next_side),
        ),
    ],
    hints=[
        "Start with `is_over`, `moves` and `winner`, which only read the fields: `self.coins` and "
        "`self.lead`. A finished game has no moves, and an unfinished one has no winner.",
        "In `play`, first find the coin and the rest of the row. Then work out the new turn and "
        "the new lead, and return `Coins(rest, turn, lead)`.",
        "X's coins raise the lead, and O's lower it. The side that takes the coin is `self.turn`.",
    ],
)


def _countdowns(*sizes: int) -> list[Position]:
    return [Countdown(stones, turn) for stones in sizes for turn in "XO"]


def _small_positions() -> Iterator[Case]:
    boards = [board for board in positions(Board.parse("XO./.X./..O")) if not board.is_over]
    heaps = [nim for nim in positions(Nim([1, 2, 3])) if not nim.is_over]
    large: list[Position] = [Nim([12]), Doors(1, 110), Doors(110, 2), Doors(111, 2)]
    for position in [*_countdowns(*range(1, 15)), *heaps, *boards, *map(Misere, boards), *large]:
        yield Case(position, position)


def _mover_value(position: Position) -> int:
    return SIGN[position.turn] * true_value(position)


def _why_mover(position: Position) -> str:
    worths = []
    for move in position.moves:
        child = position.play(move)
        again = " (it moves again)" * (not child.is_over and child.turn == position.turn)
        worths.append(f"{signed(SIGN[position.turn] * true_value(child))} after {move}{again}")
    return f"With best play, {position.turn} gets {listing(worths)}."


@cache
def _if_turns_alternated(position: Position) -> int:
    return max(
        SIGN[position.turn] * SIGN[child.winner] if child.is_over else -_if_turns_alternated(child)
        for child in map(position.play, position.moves)
    )


@cache
def _if_the_last_mover_won(position: Position) -> int:
    return max(
        int(child.winner is not None)
        if child.is_over
        else SIGN[position.turn] * SIGN[child.turn] * _if_the_last_mover_won(child)
        for child in map(position.play, position.moves)
    )


mover_value = search_exercise(
    "mover_value",
    points=2,
    cases=_small_positions,
    unit="positions of five games",
    is_sample=True,
    right=_mover_value,
    why=_why_mover,
    off_limits=SOLVERS,
    mistakes=[
        Mistake(
            "assumes-turns-alternate",
            "It turns each child's value round, as if the opponent always moved next. In this "
            "game a side can move twice running.",
            always_gives(_if_turns_alternated),
        ),
        Mistake(
            "assumes-last-mover-wins",
            "It counts every won game as a win for the side that made the last move. In some "
            "games that move loses, so look at who the winner is.",
            always_gives(_if_the_last_mover_won),
        ),
    ],
    hints=[
        "What does the minus sign mean? From whose side is the child's value?",
        "Compare `child.turn` with `position.turn`.",
    ],
)


def _games_with_no_draws() -> Iterator[Case]:
    for position in [*_countdowns(*range(21), 37, 60), *positions(Nim([2, 3, 4])), Nim([26])]:
        yield Case(position, position)


def _length(position: Position) -> int:
    return outcome_of(position, "game_length").length


def _why_length(position: Position) -> str:
    if position.is_over:
        return "The game is over."
    ways = [
        f"after {move}, {'X' if true_value(child) == 1 else 'O'} wins in {_length(child)} more"
        for move, child in ((move, position.play(move)) for move in position.moves)
    ]
    aim = "its quickest win" if _mover_value(position) == 1 else "its slowest loss"
    return f"{position.turn} takes {aim}, and that move counts too: {'; '.join(ways)}."


@cache
def _slipped_length(position: Position, hurrying: str) -> int:
    """The length if both sides keep the value, and these sides hurry: "winner", "loser"."""
    if position.is_over:
        return 0
    below = [position.play(move) for move in position.moves]
    kept = [child for child in below if true_value(child) == true_value(position)]
    role = "winner" if _mover_value(position) == 1 else "loser"
    return 1 + (min if role in hurrying else max)(_slipped_length(each, hurrying) for each in kept)


def _is_slow_only_when_big(evidence: Evidence) -> bool:
    """A check ends at a call that is too slow, and tries the small cases first."""
    is_first_failure = len(evidence.failures) == 1 and len(evidence.trials) > 100
    return is_first_failure and "TooSlow" in evidence.first.call.raised


game_length = search_exercise(
    "game_length",
    points=4,
    cases=_games_with_no_draws,
    unit="positions of two games",
    is_sample=True,
    seconds=3,
    right=_length,
    why=_why_length,
    off_limits=SOLVERS,
    mistakes=[
        Mistake(
            "needs-a-table",
            "It was right on the smaller games, and too slow on this one. Here there are few "
            "positions, but very many ways to reach each. Do all its calls share one table?",
            _is_slow_only_when_big,
            confirm=lambda inquiry: not inquiry.is_slip,
            needs_source=True,
        ),
        Mistake(
            "loser-hurries",
            "It takes the shortest way for the losing side too. That side should hold out.",
            always_gives(lambda position: _slipped_length(position, "winner, loser")),
        ),
        Mistake(
            "winner-dawdles",
            "It takes the longest way for the winning side too. That side should hurry.",
            always_gives(lambda position: _slipped_length(position, "")),
        ),
    ],
    hints=[
        "To choose a move, you must know who wins after it, as well as how soon. Write a helper "
        "that returns both, and keeps its results in a table.",
        "If some moves win for `position.turn`, take the shortest of those. If none does, take "
        "the longest of all. Then add 1 for the move itself.",
    ],
)


def _heaps() -> Iterator[Case]:
    rng = sample_rng()
    small = [list(heaps) for size in (1, 2, 3) for heaps in product(range(5), repeat=size)]
    singles = [[1] * size + extra for size in range(3, 8) for extra in ([], [0], [2], [2, 2])]
    big = [[2 + int(rng.random() * 250) for _ in range(2 + number % 3)] for number in range(12)]
    paired = [[*heaps, reduce(xor, heaps)] for heaps in big]
    tall = [[600, 88], [900, 388, 512], [260, 4]]  # lost or won only by their highest bits
    many = [[1] * 110, [1] * 111, [1] * 110 + [2], [2] * 110, [2] * 111]
    lists = small + singles + big + paired + tall + many
    yield from (Case(Nim(heaps), heaps) for heaps in lists if any(heaps))


def _wins_ordinary_nim(heaps: list[int]) -> bool:
    return reduce(xor, heaps) != 0


def _wins_misere_nim(heaps: list[int]) -> bool:
    return _wins_ordinary_nim(heaps) != (max(heaps) <= 1)


def _why_misere_nim(heaps: list[int]) -> str:
    """One move that shows it, so as not to give the rule away."""
    for left in (list(Nim(heaps).play(move).heaps) for move in Nim(heaps).moves):
        if any(left) and not _wins_misere_nim(left):
            return f"It can leave {left}, from which its opponent loses."
    if sum(heaps) == 1:
        return "It must take the last stone."
    return "Each move takes the last stone, or leaves a position that its opponent wins."


misere_nim_wins = Exercise(
    "misere_nim_wins",
    points=4,
    cases=_heaps,
    unit="lists of heaps",
    is_sample=True,
    seconds=3,
    keeps_arguments=False,
    right=_wins_misere_nim,
    why=_why_misere_nim,
    mistakes=[
        Mistake(
            "needs-a-rule",
            "It was right on the smaller heaps, and too slow on these. No search will finish "
            "here. Use a search to discover the rule, and then answer with the rule alone.",
            _is_slow_only_when_big,
            confirm=lambda inquiry: not inquiry.is_slip,
            needs_source=True,
        ),
        Mistake(
            "ordinary-nim",
            "That is the rule for ordinary Nim, where the last stone wins. It is often right here "
            "too. List the small positions in which it is not.",
            always_gives(_wins_ordinary_nim),
        ),
        Mistake(
            "opposite-of-nim",
            "That is the opposite of ordinary Nim. But turning the ending round does not turn "
            "every result round, since the players choose other moves.",
            always_gives(lambda heaps: not _wins_ordinary_nim(heaps)),
        ),
    ],
    hints=[
        "You need no new class to explore. Search `Nim` as the lesson's `solve` does, but give a "
        "finished game the value `-SIGN[position.winner]`.",
        "Print just the positions in which misère Nim and ordinary Nim have different winners. "
        "How big are their heaps?",
    ],
)

EXERCISES = (coins_after, mover_value, game_length, misere_nim_wins)
