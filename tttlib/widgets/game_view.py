"""The game widget's state, and what each click does to it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from tttlib import draw
from tttlib.analysis import review
from tttlib.draw.picture import Picture
from tttlib.explaining import explain
from tttlib.game import Board, Game
from tttlib.game.match import Match
from tttlib.game.player import ask, draw_move, seeded_rng
from tttlib.game.size import MAX_FREE_CELLS
from tttlib.guard import describe, guarded
from tttlib.guard.quiet import MAX_PRINTED
from tttlib.learning.learner import Learner
from tttlib.widgets.replay import steps_of
from tttlib.widgets.saved_game import SavedGame
from tttlib.widgets.seats import Seats, Table
from tttlib.widgets.view import View, board_data, script

THINKING = 500  # milliseconds
ADMIRING = 1800  # how long a finished game stays, before an automatic restart

Panels = Mapping[str, Callable[[Board], object]]


class GameView(View):
    """The widget that `play` makes. Its `game` and `score` say how things stand.

    The computer's pause is timed by the page, which then sends "wake". So the kernel stays free,
    and a board that has been closed stops playing.
    """

    _esm = script("buildGame", "review.js", "game.js")

    def __init__(
        self,
        match: Match,
        table: Table,
        panels: Panels,
        saved: SavedGame | None,
        switches: dict[str, bool],
        seed: int | None,
    ) -> None:
        super().__init__()
        self._match, self._table = match, table
        self._panels, self._saved, self._switches = panels, saved, switches
        self._reasons: dict[int, dict[str, Any]] = {}  # for the computer's moves, by index
        self._rng = seeded_rng(seed)
        self._tick = 0  # counts changes, so that a late "wake" can be told from a current one
        self._stuck = False  # the computer's player failed in this position
        self._printed = ""
        self.refresh()

    @property
    def game(self) -> Game:
        """The game on the board."""
        return self._match.game

    @property
    def score(self) -> dict[str, int]:
        """Games won by X (who moves first), won by O, and drawn."""
        return dict(self._match.score)

    # Actions.

    def allows(self, action: str, arguments: dict[str, Any]) -> bool:
        if action == "click":
            return self._is_persons_turn() and arguments["cell"] in self.game.board.moves
        if action == "wake":
            return arguments["tick"] == self._tick and self._wait() is not None
        return True

    def on_click(self, cell: int) -> None:
        self._move(cell)

    def on_wake(self, tick: int) -> None:
        board = self.game.board
        if board.is_over:
            self.on_new_game()
            return
        outcome = guarded(partial(self._think, board), code=self._table.player(board.turn))
        self._printed = outcome.printed
        if outcome.value is None:
            self.error, self._stuck = outcome.error, True
        else:
            cell, self._reasons[len(self.game.moves)] = outcome.value
            self._move(cell)

    def on_new_game(self) -> None:
        self._match.new_game()
        self._printed = ""
        self._switches["review"] = False
        self._changed()

    def on_undo(self) -> None:
        self._match.undo(self._seats.people)
        self._changed()

    def on_clear_score(self) -> None:
        self._match.clear_score()
        self._changed()

    def on_switch(self, name: str, value: bool) -> None:
        self._switches[name] = value

    def on_choose(self, **choice: Any) -> None:
        seats = replace(self._seats, **choice)
        if seats != self._seats and seats.is_sound(self._table.players):
            self._table = replace(self._table, seats=seats)
            self._match.clear_score()
            self.on_new_game()

    @property
    def _seats(self) -> Seats:
        return self._table.seats

    def _think(self, board: Board) -> tuple[int, dict[str, Any]]:
        """The computer's move, and its reason, noted now because a learner's mind will change."""
        player = self._table.player(board.turn)
        offered = ask(player, board)
        cell = draw_move(offered, self._rng)
        title = f"Why {self._table.who(board.turn)} played {cell}"
        reason = {"title": title, "board": board_data(board), "offered": [*offered], "cell": cell}
        return cell, reason | vars(explain(player, board, offered))

    def _move(self, cell: int) -> None:
        self._match.play(cell)
        try:
            if self.game.board.is_over:
                for learner in self._learners():
                    learner.learn(self.game)
        finally:
            self._changed()

    def _changed(self) -> None:
        self._tick += 1
        self._stuck = False
        self._reasons = {n: why for n, why in self._reasons.items() if n < len(self.game.moves)}
        if self._saved:
            self._saved.save(self._match, self._seats)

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
        seated = [self._table.player(side) for side in "XO" if side not in self._seats.people]
        return list(dict.fromkeys(player for player in seated if isinstance(player, Learner)))

    # What the page shows.

    def snapshot(self) -> dict[str, Any]:
        board, table = self.game.board, self._table
        can_review = board.is_over and len(self.game.start.moves) <= MAX_FREE_CELLS
        names = {side: table.look(side).name for side in "XO"}
        is_reviewing = can_review and self._switches["review"]
        return {
            "board": board_data(board),
            "looks": {s: vars(table.look(s)) | {"colour": self._seats.look_of(s)} for s in "XO"},
            "last": self.game.moves[-1] if self.game.moves else None,
            "open": self._is_persons_turn(),
            "wait": self._wait(),
            "tick": self._tick,
            "status": table.status(board, self._stuck),
            "score": table.score_line(self._match.score),
            "can_undo": self._match.can_undo(self._seats.people),
            "switches": dict(self._switches),
            "can_explain": self._seats.mode != "people",
            "reason": self._reasons[max(self._reasons)] if self._reasons else None,
            "can_review": can_review,
            "steps": steps_of(review(self.game), names) if is_reviewing else None,
            "menus": table.menus(),
            "panels": self._panel_texts(),
        }

    def picture(self) -> Picture:
        board = self.game.board
        cells = [self._table.look(mark).text if mark != "." else mark for mark in board.cells]
        shown = cells if board.rows == board.cols else board
        return draw.board(shown, caption=self._table.status(board, self._stuck), size=180)

    def _panel_texts(self) -> list[tuple[str, str]]:
        board = self.game.board
        texts = [(str(title), _as_text(show, board)) for title, show in self._panels.items()]
        texts += [("Games learned from", f"{learner.games:,}") for learner in self._learners()]
        return [*texts, ("The player printed", self._printed)] if self._printed else texts


def _as_text(show: Callable[[Board], object], board: Board) -> str:
    outcome = guarded(lambda: show(board), seconds=3)
    if outcome.error:
        return describe(outcome.error)
    only_printed = outcome.value is None and outcome.printed
    return outcome.printed if only_printed else str(outcome.value)[:MAX_PRINTED]
