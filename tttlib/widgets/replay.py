"""Step through a game, with the truth about each move."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

from tttlib import analysis, draw
from tttlib.analysis.auditing import Audit
from tttlib.analysis.reviewing import Review
from tttlib.draw.picture import Picture
from tttlib.draw.sketch import sketch_of
from tttlib.draw.svg import MAX_STRIP
from tttlib.game import Board, ConnectFour, Game, Misere
from tttlib.game.position import OTHER, SIGN
from tttlib.game.size import MAX_FREE_CELLS, TooBig
from tttlib.search.solver import is_solvable
from tttlib.widgets.own_game import safely, survey
from tttlib.widgets.page import Data, in_words, node_data, noted_data, some_in_words
from tttlib.widgets.view import View, script
from tttlib.words import signed

MAX_GAMES = 100
MAX_BETTER = 9  # moves that a comment names
QUICK_TO_PROVE, ENDING = 16, 20  # discs in Connect Four
LATER = 8  # moves to skip, if an ending is too big after all


@dataclass(frozen=True)
class Voice:
    """How a replay speaks of a game."""

    names: Mapping[str, str] = field(default_factory=lambda: {"X": "X", "O": "O"})  # by side
    plus: str = "X"  # the side whose win is +1
    remarks: Mapping[int, str] = field(default_factory=dict)  # by step: the start is step 0


PLAIN = Voice()


def review(game: Game | Audit | Iterable[int]) -> "ReviewView":
    """Replay any game or a list of cells. Given an audit, replay its losses, shortest first."""
    if not isinstance(game, Audit):
        return ReviewView([game if isinstance(game, Game) else Game(tuple(game))], "")
    losses = list(islice(game.losses(), MAX_GAMES))
    title = f"{game.player} loses {game.lost:,} game{'s' * (game.lost != 1)} as {game.side}."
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
        games = [(n, _by_its_moves(game)) for n, game in enumerate(self._games)]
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


def steps_of(game: Game, first: int = 0, voice: Voice = PLAIN) -> list[Data]:
    """For the page: the start, and then each move, with a comment. The `first` go unjudged."""
    for begin in range(first, len(game.boards), LATER):
        with suppress(TooBig):
            return safely(game.start, partial(_steps, game, begin, voice))
    return safely(game.start, partial(_steps, game, len(game.boards), voice))


def _steps(game: Game, unjudged: int, voice: Voice) -> list[Data]:
    review, names = None, voice.names
    if unjudged < len(game.boards):
        review = analysis.review(Game(game.moves[unjudged:], game.boards[unjudged]))
    steps = []
    for index, position in enumerate(game.boards):
        before = game.boards[index - 1] if index else None
        move = in_words(before, game.moves[index - 1]) if before is not None else ""
        step = node_data(position, game.start, before, move)
        step["text"] = "The start. " if before is None else f"{names[before.turn]} plays {move}. "
        step["text"] += f"{voice.remarks[index]} " if index in voice.remarks else ""
        if review and index >= unjudged:
            step |= _judgement(review, index - unjudged, voice, step["text"], game.start)
        else:
            step["text"] += _without_value(position, names)
        steps.append({"label": ""} | step)
    late = f"Values begin after move {unjudged}. " if unjudged else ""
    steps[0]["key"] = late + _key(game.start, voice) if review else ""
    return steps


def _judgement(review: Review, index: int, voice: Voice, text: str, start: Any) -> Data:
    """The comment on the position with this index, and on the move that led to it."""
    names = voice.names
    results = {1: f"a win for {names['X']}", 0: "a draw", -1: f"a win for {names['O']}"}
    value, boards = review.values[index], review.game.boards
    label = signed(value * SIGN[voice.plus])
    if index - 1 not in review.mistakes:
        verdict = f"With best play, it is {'still ' * bool(index)}"
        if index and boards[index].is_over:
            verdict = "The game ends in "
        return {"text": f"{text}{verdict}{results[value]}.", "label": label}
    better = review.better(index - 1)
    text += (
        f"A mistake: it was {results[review.values[index - 1]]}, and now it is {results[value]}. "
        f"Better was {some_in_words(boards[index - 1], better, MAX_BETTER)}."
    )
    cells = noted_data(boards[index - 1], start, {}, better)
    ticked = [] if cells["board"]["kind"] == "text" else cells["marked"]
    return {"text": text, "label": f"{label} mistake", "better": ticked}


def _without_value(position: Any, names: Mapping[str, str]) -> str:
    if position.is_over:
        return f"{names[position.winner]} has won." if position.winner else "It is a draw."
    return "From here, the game is too big to say who should win."


def _can_solve(start: Any) -> bool:
    return bool(survey(start, partial(is_solvable, start))[0])


def _by_its_moves(game: Game) -> str:
    """A game's moves, named as its comments name them."""
    words = list(map(in_words, game.boards, game.moves))
    return ("; " if " " in "".join(words) else " ").join(words)


def _key(start: Any, voice: Voice) -> str:
    plus, minus = voice.names[voice.plus], voice.names[OTHER[voice.plus]]
    key = f"Under each board is its true value: +1 if {plus} can force a win, -1 if {minus} can."
    return key if sketch_of(start).kind == "text" else f"{key} A tick marks a better move."
