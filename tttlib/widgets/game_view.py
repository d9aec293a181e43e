"""The game widget's state, and what each click does to it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from tttlib import draw
from tttlib.draw.picture import Picture
from tttlib.draw.sketch import cells_of, changes, sketch_of
from tttlib.draw.svg import picture_of
from tttlib.explaining import explain
from tttlib.game import Game
from tttlib.game.contract import after, is_move
from tttlib.game.player import ask, draw_move, seeded_rng
from tttlib.game.position import Move, Position
from tttlib.game.series import Series
from tttlib.guard import describe, guarded
from tttlib.guard.quiet import MAX_PRINTED
from tttlib.learning.learner import Learner
from tttlib.widgets.own_game import safely
from tttlib.widgets.page import Data, board_data, goal_of, in_words, moves_data, noted_data
from tttlib.widgets.replay import first_judged, steps_of
from tttlib.widgets.saved_game import SavedGame
from tttlib.widgets.seats import Lineup, Seats
from tttlib.widgets.view import View, script

THINKING = 500  # milliseconds
ADMIRING = 1800  # how long a finished game stays, before an automatic restart

Panels = Mapping[str, Callable[[Any], object]]


class GameView(View):
    """The widget that `play` makes. Its `game` and `score` say how things stand.

    The computer's pause is timed by the page, which then sends "wake". So the kernel stays free,
    and a board that has been closed stops playing.
    """

    _esm = script("buildGame", "review.js", "game.js")

    def __init__(
        self,
        series: Series,
        lineup: Lineup,
        panels: Panels,
        saved: SavedGame | None,
        switches: dict[str, bool],
        seed: int | None,
        fault: Exception | None,  # one that is already known to be in the game's rules
    ) -> None:
        super().__init__()
        self._series, self._lineup = series, lineup
        self._panels, self._saved, self._switches = panels, saved, switches
        self._reasons: dict[int, dict[str, Any]] = {}  # for the computer's moves, by index
        self._rng = seeded_rng(seed)
        self._tick = 0  # counts changes, so that a late message can be told from a current one
        self._stuck = False  # the computer's player failed in this position
        self._printed = ""
        self._steps: list[Data] | None = None  # the review of this game, once it is asked for
        self.error = fault
        self.refresh()

    @property
    def game(self) -> Game:
        """The game on the board."""
        return self._series.game

    @property
    def score(self) -> dict[str, int]:
        """Games won by the position's X, won by O, and drawn."""
        return dict(self._series.score)

    # Actions.

    def allows(self, action: str, arguments: dict[str, Any]) -> bool:
        if action == "click":
            return self._is_persons_turn() and is_move(self.game.board, arguments["cell"])
        if action == "move":
            return self._is_persons_turn() and arguments["tick"] == self._tick
        if action == "wake":
            return arguments["tick"] == self._tick and self._wait() is not None
        return True

    def on_click(self, cell: int) -> None:
        self._move(cell)

    def on_move(self, index: int, tick: int) -> None:
        """A move may be any value, so it comes as its place in the list that the page was sent."""
        self._move(tuple(self.game.board.moves)[index])

    def on_wake(self, tick: int) -> None:
        board = self.game.board
        if board.is_over:
            self.on_new_game()
            return
        outcome = guarded(
            partial(self._think, board), code=[self._lineup.player(board.turn), board]
        )
        self._printed = outcome.printed
        if outcome.value is None:
            self.error, self._stuck = outcome.error, True
        else:
            move, self._reasons[len(self.game.moves)] = outcome.value
            self._move(move)

    def on_new_game(self) -> None:
        self._series.new_game()
        self._printed = ""
        self._switches["review"] = False
        self._changed()

    def on_undo(self) -> None:
        self._series.undo(self._seats.people)
        self._changed()

    def on_clear_score(self) -> None:
        self._series.clear_score()
        self._changed()

    def on_switch(self, name: str, value: bool) -> None:
        self._switches[name] = value

    def on_choose(self, **choice: Any) -> None:
        seats = replace(self._seats, **choice)
        if seats != self._seats and seats.is_sound(self._lineup.players):
            self._lineup = self._lineup.seated(seats)
            self._series.clear_score()
            self.on_new_game()

    @property
    def _seats(self) -> Seats:
        return self._lineup.seats

    def _think(self, board: Position) -> tuple[Move, Data]:
        """The computer's move, and its reason, noted now because a learner's mind will change."""
        player, start = self._lineup.player(board.turn), self.game.start
        offered = ask(player, board)
        move = draw_move(offered, self._rng)
        self._try(move)
        why = explain(player, board, offered)
        reason = noted_data(board, start, why.labels, offered)
        return move, reason | {
            "title": f"Why {self._lineup.who(board.turn)} played {in_words(board, move)}",
            "offered": reason["marked"],
            "played": cells_of(sketch_of(board, start), board, move),
            "text": why.text,
            "sums": why.sums,
        }

    def _try(self, move: Move) -> None:
        """If a move crashes the rules, or leads where we cannot draw, it is better not made."""
        position = after(self.game.board, move)
        board_data(position)
        moves_data(position, self.game.start)

    def _move(self, move: Move) -> None:
        safely(self.game.start, partial(self._try, move))
        self._series.play(move)
        try:
            if self.game.board.is_over:
                for learner in self._learners():
                    safely(self.game.start, partial(learner.learn, self.game))
        finally:
            self._changed()

    def _changed(self) -> None:
        self._tick += 1
        self._steps = None
        self._stuck = False
        self._reasons = {n: why for n, why in self._reasons.items() if n < len(self.game.moves)}
        if self._saved:
            self._saved.save(self._series, self._seats)

    def _is_persons_turn(self) -> bool:
        return not self.game.board.is_over and self.game.board.turn in self._seats.people

    def _wait(self) -> int | None:
        """How long the page should wait before it sends "wake", if at all."""
        if self.game.board.is_over:
            return (
                ADMIRING
                if self._switches["auto_restart"] and not self._switches["review"]
                else None
            )
        return None if self._stuck or self._is_persons_turn() else THINKING

    def _learners(self) -> list[Learner]:
        seated = [self._lineup.player(side) for side in "XO" if side not in self._seats.people]
        return list(dict.fromkeys(player for player in seated if isinstance(player, Learner)))

    # What the page shows.

    def snapshot(self) -> dict[str, Any]:
        board, start, lineup = self.game.board, self.game.start, self._lineup
        can_review = board.is_over and self._first_judged() < len(self.game.moves)
        return self._last_move() | {
            "board": board_data(board, start),
            "moves": moves_data(board, start),
            "turn": None if board.is_over else board.turn,
            "goal": goal_of(start),
            "looks": {s: vars(lineup.look(s)) | {"colour": self._seats.look_of(s)} for s in "XO"},
            "open": self._is_persons_turn(),
            "wait": self._wait(),
            "tick": self._tick,
            "status": lineup.status(board, self._stuck),
            "score": lineup.score_line(self._series.score),
            "can_undo": self._series.can_undo(self._seats.people),
            "switches": dict(self._switches),
            "can_explain": self._seats.mode != "people",
            "reason": self._reasons[max(self._reasons)] if self._reasons else None,
            "can_review": can_review,
            "steps": self._review() if can_review and self._switches["review"] else None,
            "menus": lineup.menus(),
            "panels": self._panel_texts(),
        }

    def picture(self) -> Picture:
        board, lineup = self.game.board, self._lineup
        sketch, status = sketch_of(board, self.game.start), lineup.status(board, self._stuck)
        if sketch.kind == "grid" and sketch.rows == sketch.cols:
            cells = [mark if mark == "." else lineup.look(mark).text for mark in sketch.cells]
            return draw.board(cells, caption=status, size=180)
        if sketch.kind == "discs":
            colours = [m if m == "." else "XO"[self._seats.look_of(m)] for m in sketch.cells]
            sketch = replace(sketch, cells=colours)
        return picture_of(sketch, status, size=180)

    def _last_move(self) -> Data:
        if not self.game.moves:
            return {"changed": [], "played": ""}
        before, move = self.game.boards[-2], self.game.moves[-1]
        then, now = (sketch_of(board, self.game.start) for board in self.game.boards[-2:])
        words = in_words(before, move)
        if now.kind == "grid":
            words = f"row {move // now.cols + 1}, column {move % now.cols + 1}"
        verb = "took" if now.kind == "heaps" else "played"
        played = f"{self._lineup.look(before.turn).name} {verb} {words}. "
        return {"changed": changes(then, now), "played": played}

    def _first_judged(self) -> int:
        return first_judged(self.game, is_solved=lambda: "unbeatable" in self._lineup.players)

    def _review(self) -> list[Data] | None:
        if self._steps is None:
            names = {side: self._lineup.look(side).name for side in "XO"}
            self._steps = steps_of(self.game, self._first_judged(), names)
        return self._steps

    def _panel_texts(self) -> list[tuple[str, str]]:
        board = self.game.board
        texts = [(str(title), _as_text(show, board)) for title, show in self._panels.items()]
        texts += [("Games learned from", f"{learner.games:,}") for learner in self._learners()]
        return [*texts, ("The player printed", self._printed)] if self._printed else texts


def _as_text(show: Callable[[Any], object], board: Position) -> str:
    outcome = guarded(lambda: show(board), seconds=3)
    if outcome.error:
        return describe(outcome.error)
    only_printed = outcome.value is None and outcome.printed
    return outcome.printed if only_printed else str(outcome.value)[:MAX_PRINTED]
