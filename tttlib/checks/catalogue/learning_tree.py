"""Exercises for lesson 9: the learning tree."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from math import inf

from tttlib.checks.catalogue.common import (
    best_cells,
    children,
    one_game_to_each_end,
    picks_for_the_other_side,
    table,
    unfinished,
    verdict,
)
from tttlib.checks.catalogue.kinds import player_exercise, search_exercise
from tttlib.checks.catalogue.records import always_gives, related_games
from tttlib.checks.exercise import Case, Evidence, Exercise, Mistake
from tttlib.checks.expect import AnyOf, Near
from tttlib.checks.sampling import sample_rng
from tttlib.game import Board, Game, positions
from tttlib.game.position import SIGN

Table = dict[str, int]


def _batches() -> Iterator[Case]:
    rng = sample_rng()
    games = [list(game.moves) for game in one_game_to_each_end()]
    yield Case(Board(), [])
    for size in [1, 2, 3, 10] * 10:
        batch = [games[int(rng.random() * len(games))] for _ in range(size)]
        yield Case(Game(tuple(batch[0])).board, batch + batch[:1] * (size == 3))
    yield Case(Game(tuple(games[-1])).board, games[::-8])  # over 100 of them


count_plays = Exercise(
    "count_plays",
    points=2,
    cases=_batches,
    unit="lists of games",
    is_sample=True,
    keeps_arguments=False,
    right=lambda games: dict(Counter(b.id for moves in games for b in Game(moves).boards)),
    why=lambda games: (
        "Each game adds 1 to every position on its path, from the empty board on."
        if games
        else "There are no games, so no position was reached."
    ),
    hints=[
        "Replay each game from `Board()`, one move at a time. Do not forget the empty "
        "board itself.",
        "`plays.get(key, 0)` gives 0 for a key that is not in the dictionary yet.",
    ],
)


@cache
def _mean(board: Board) -> float:
    below = [_mean(child) for child in children(board)]
    return sum(below) / len(below) if below else 100 * SIGN[board.winner]


def _why_mean(board: Board) -> str:
    if board.is_over:
        return verdict(board)
    return (
        "It is the mean of the children's "
        f"({table(board, lambda c: round(_mean(board.play(c)), 1))})."
    )


mean_preference = search_exercise(
    "mean_preference",
    points=2,
    right=lambda board: Near(_mean(board)),
    why=_why_mean,
    off_limits=["learning.LearningTree", "odds"],
    hints=[
        "No dictionary is needed. Recursion reaches the last layer first, all by itself.",
        "An end is worth 100, -100 or 0. Any other node is worth the mean of its children.",
    ],
)


def _minds() -> Iterator[tuple[Board, Table, Table]]:
    """Each unfinished position, with made-up preferences and plays for its children."""
    rng = sample_rng()
    for board in filter(unfinished, positions()):
        ids = [child.id for child in children(board)]
        preference = {each: 10 * int(rng.random() * 13) - 60 for each in ids}
        yield board, preference, {each: int(rng.random() * 5) for each in ids}


def _favourite_cases() -> Iterator[Case]:
    """Means need not be whole numbers, so some minds have preferences that are close together."""
    for number, (board, preference, _) in enumerate(_minds()):
        is_close = number % 10 == 9 and len(board.moves) < 5
        yield Case(board, board, {k: v / 32 if is_close else v for k, v in preference.items()})


def _liking(board: Board, preference: Table, cell: int) -> int:
    return SIGN[board.turn] * preference[board.play(cell).id]


def _favourites(board: Board, preference: Table) -> list[int]:
    return best_cells(board, lambda cell: _liking(board, preference, cell))


def _why_favourite(board: Board, preference: Table) -> str:
    end = "highest" if board.turn == "X" else "lowest"
    found = table(board, lambda cell: preference[board.play(cell).id])
    return f"{board.turn} takes the {end} of the children's preferences ({found})."


def _keeps_old_favourites(evidence: Evidence) -> bool:
    """Does it offer just the cells that were the best so far, as it went through them?"""
    for trial in evidence.failures:
        best, records, ties = -inf, [], []
        for cell in trial.board.moves:
            liking = _liking(trial.board, trial.arguments[1], cell)
            records += [cell] * (liking > best)
            ties += [cell] * (liking == best)
            best = max(best, liking)
        if trial.cells not in (records, sorted(records + ties)):
            return False
    return any(len(trial.cells) > 2 for trial in evidence.failures)


favourite = player_exercise(
    "favourite",
    points=2,
    cases=_favourite_cases,
    unit="minds, one for each unfinished position",
    is_sample=True,
    keeps_arguments=False,
    right=lambda board, preference: AnyOf(_favourites(board, preference)),
    why=_why_favourite,
    mistakes=[
        Mistake(
            "utility-wrong-perspective",
            "On one side it picks the very move that its opponent would like best. Preferences "
            "are always from X's side, whoever is moving.",
            lambda evidence: picks_for_the_other_side(evidence, _liking),
        ),
        Mistake(
            "old-bests-kept",
            "It offers every cell that was the best so far when it came to it, even those that a "
            "later cell has beaten.",
            _keeps_old_favourites,
        ),
    ],
    hints=[
        "Print `best` and `cells` each time round the loop. Does every cell on the list still "
        "deserve its place?",
        "A cell that ties with the best joins the list. What should a better one do to the list?",
    ],
)


def _appeal(board: Board, preference: Table, plays: Table, cell: int) -> float:
    return _liking(board, preference, cell) + 60 / (1 + plays[board.play(cell).id])


def _close_calls() -> Iterator[tuple[Board, Table, Table]]:
    """Minds in which the appeals are all within a point or two, so that any rounding shows."""
    rng = sample_rng()
    for board in filter(unfinished, positions()):
        plays = {child.id: int(rng.random() * 20) for child in children(board)}
        likings = {each: int(rng.random() * 2) - 60 // (1 + plays[each]) for each in plays}
        yield board, {each: SIGN[board.turn] * likings[each] for each in plays}, plays


curious_choice = player_exercise(
    "curious_choice",
    points=3,
    cases=lambda: (Case(mind[0], *mind) for mind in [*_minds(), *_close_calls()]),
    unit="minds, two for each unfinished position",
    is_sample=True,
    keeps_arguments=False,
    right=lambda *mind: AnyOf(best_cells(mind[0], partial(_appeal, *mind))),
    why=lambda *mind: f"The appeal of each move is {table(mind[0], partial(_appeal, *mind))}.",
    hints=[
        "Work out one number for each move, keep them in a dictionary, and return the best cells.",
        "Turn the preference round for O, but not the bonus: both sides are curious.",
    ],
)


def _trained(games: list[list[int]], slip: str = "") -> list[int]:
    """The preferences along the last game: rightly, or with one of the known slips."""
    mind: dict[Board, int] = {}
    for moves in games:
        *path, end = Game(tuple(moves)).boards
        mind[end] = 100 * SIGN[end.winner]
        for board in path if slip == "forwards" else reversed(path):
            known = [child for child in children(board) if child in mind or slip != "seen only"]
            at_first = 100 * (slip == "marked ends")
            below = [mind.get(child, at_first * SIGN[child.winner]) for child in known]
            mind[board] = max(below) if board.turn == "X" else min(below)
    return [mind[board] for board in Game(tuple(games[-1])).boards]


def _why_trained(games: list[list[int]]) -> str:
    end = Game(tuple(games[-1])).board
    return (
        f"The last game ends on this board, which is worth {100 * SIGN[end.winner]}. Going back "
        "from there, X takes the highest child and O the lowest. A child that no game has been "
        "through counts as 0."
    )


train_tree = Exercise(
    "train_tree",
    points=4,
    cases=lambda: (Case(end, games) for end, games in related_games()),
    unit="lists of games",
    is_sample=True,
    keeps_arguments=False,
    right=_trained,
    why=_why_trained,
    off_limits=["learning"],
    mistakes=[
        Mistake(
            "backs-up-forwards",
            "It backs up from the start of the game to the end, so each position is worked out "
            "before its child has the news.",
            always_gives(partial(_trained, slip="forwards")),
        ),
        Mistake(
            "unseen-children-left-out",
            "It backs up from only the children that it has seen. So one lost game makes a "
            "position look lost, though other moves have not been tried. Those count as 0.",
            always_gives(partial(_trained, slip="seen only")),
        ),
        Mistake(
            "unseen-ends-known",
            "It knows the result of endings that no game has reached, as the lesson's mind did. "
            "In this mind they count as 0.",
            always_gives(partial(_trained, slip="marked ends")),
        ),
    ],
    hints=[
        "Make one empty dictionary, before the loop over the games. For each game, first build "
        "the list of the boards on its path.",
        "`mind.get(child, 0)` gives 0 for a child that is not in the dictionary. "
        "`reversed(path[:-1])` goes back through all the boards but the last.",
    ],
)

EXERCISES = (count_plays, mean_preference, favourite, curious_choice, train_tree)
