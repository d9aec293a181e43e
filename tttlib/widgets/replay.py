"""Step through a game, with the truth about each move."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from tttlib import analysis, draw
from tttlib.analysis.auditing import Audit
from tttlib.analysis.reviewing import Review
from tttlib.draw.picture import Picture
from tttlib.draw.sketch import name_of_move, sketch_of
from tttlib.draw.svg import MAX_STRIP
from tttlib.game import Board, ConnectFour, Game, Misere
from tttlib.game.size import MAX_FREE_CELLS, TooBig
from tttlib.search.solver import is_solvable
from tttlib.widgets.own_game import safely, survey
from tttlib.widgets.page import Data, in_words, node_data, noted_data
from tttlib.widgets.view import View, script
from tttlib.words import listing, signed

MAX_GAMES = 100
MAX_BETTER = 9  # moves that a comment names
QUICK_TO_PROVE, ENDING = 16, 20  # discs in Connect Four
LATER = 8  # moves to skip, if an ending is too big after all
PLAIN_NAMES = {"X": "X", "O": "O"}


def review(game: Game | Audit | Iterable[int]) -> "ReviewView":
    """Replay any game or a list of cells. Given an audit, replay its losses, shortest first."""
    if not isinstance(game, Audit):
        return ReviewView([game if isinstance(game, Game) else Game(tuple(game))], "")
    losses = list(islice(game.losses(), MAX_GAMES))
    title = f"{game.player} loses {game.lost:,} games as {game.side}."
    if game.lost > MAX_GAMES:
        title += f" Here are the {MAX_GAMES} shortest."
    return ReviewView(losses, title)


class ReviewView(View):
    """The widget that `review` makes."""

    _esm = script("buildReview", "review.js")

    def __init__(self, games: list[Game], title: str) -> None:
        self._games, self._title, self._shown = games, title, 0
        self._steps: list[Data] | None = None
        if games:
            self.on_show(0)
        super().__init__()
        self.refresh()

    def on_show(self, number: int) -> None:
        game = self._games[number]
        self._steps = steps_of(game, first_judged(game, partial(_can_solve, game.start)))
        self._shown = range(len(self._games))[number]

    def snapshot(self) -> dict[str, Any]:
        games = [(n, " ".join(map(name_of_move, g.moves))) for n, g in enumerate(self._games)]
        return {
            "title": self._title,
            "games": {"label": "Game, by its moves", "options": games, "value": self._shown},
            "steps": self._steps,
        }

    def picture(self) -> Picture:
        if not self._steps:
            return draw.board(Game(()).board, caption=self._title)
        game = self._games[self._shown]
        if len(game.moves) > MAX_STRIP:
            return draw.game(game)
        is_grid = sketch_of(game.start).kind == "grid"
        return draw.row(
            draw.board(board, (), step["last"] if is_grid else (), step["label"], size=72)
            for board, step in zip(game.boards, self._steps, strict=True)
        )


def first_judged(game: Game, is_solved: Callable[[], bool]) -> int:
    """How many moves go by before true values can be found. It may be more than there are."""
    if isinstance(game.start, ConnectFour):
        discs = sum(cell != "." for cell in game.start.cells)
        return 0 if discs >= QUICK_TO_PROVE else ENDING - discs
    if isinstance(game.start, Board | Misere):
        return 0 if len(game.start.moves) <= MAX_FREE_CELLS else len(game.boards)
    return 0 if is_solved() else len(game.boards)


def steps_of(game: Game, first: int = 0, names: Mapping[str, str] = PLAIN_NAMES) -> list[Data]:
    """For the page: the start, and then each move, with a comment. The `first` go unjudged."""
    for begin in range(first, len(game.boards), LATER):
        with suppress(TooBig):
            return safely(game.start, partial(_steps, game, begin, names))
    return safely(game.start, partial(_steps, game, len(game.boards), names))


def _steps(game: Game, unjudged: int, names: Mapping[str, str]) -> list[Data]:
    review = None
    if unjudged < len(game.boards):
        review = analysis.review(Game(game.moves[unjudged:], game.boards[unjudged]))
    steps = []
    for index, position in enumerate(game.boards):
        before = game.boards[index - 1] if index else None
        move = in_words(before, game.moves[index - 1]) if before is not None else ""
        step = node_data(position, game.start, before, move)
        step["text"] = "The start. " if before is None else f"{names[before.turn]} plays {move}. "
        if review and index >= unjudged:
            step |= _judgement(review, index - unjudged, names, step["text"], game.start)
        else:
            step["text"] += _without_value(position, names)
        steps.append({"label": ""} | step)
    late = f"Values begin after move {unjudged}. " if unjudged else ""
    steps[0]["key"] = late + _key(game.start, names) if review else ""
    return steps


def _judgement(review: Review, index: int, names: Mapping[str, str], text: str, start: Any) -> Data:
    """The comment on the position with this index, and on the move that led to it."""
    results = {1: f"a win for {names['X']}", 0: "a draw", -1: f"a win for {names['O']}"}
    value, boards = review.values[index], review.game.boards
    if index - 1 not in review.mistakes:
        verdict = f"With best play, it is {'still ' * bool(index)}"
        if index and boards[index].is_over:
            verdict = "The game ends in "
        return {"text": f"{text}{verdict}{results[value]}.", "label": signed(value)}
    better = review.better(index - 1)
    words = [in_words(boards[index - 1], move) for move in better[:MAX_BETTER]]
    text += (
        f"A mistake: it was {results[review.values[index - 1]]}, and now it is {results[value]}. "
        f"Better was {listing(words + ['others'] * (len(better) > MAX_BETTER), 'or')}."
    )
    cells = noted_data(boards[index - 1], start, {}, better)
    ticked = [] if cells["board"]["kind"] == "text" else cells["marked"]
    return {"text": text, "label": f"{signed(value)} mistake", "better": ticked}


def _without_value(position: Any, names: Mapping[str, str]) -> str:
    if position.is_over:
        return f"{names[position.winner]} has won." if position.winner else "It is a draw."
    return "From here, the game is too big to say who should win."


def _can_solve(start: Any) -> bool:
    return bool(survey(start, partial(is_solvable, start))[0])


def _key(start: Any, names: Mapping[str, str]) -> str:
    is_usual = isinstance(start, Board) and start.turn == "X"
    x, o = ("the first player", "the second") if is_usual else (names["X"], names["O"])
    key = f"Under each board is its true value: +1 if {x} can force a win, -1 if {o} can."
    return key if sketch_of(start).kind == "text" else f"{key} A tick marks a better move."
