"""The board that you click: `play`, and the checks on its arguments."""

from collections.abc import Mapping, Sequence

from tttlib.game import Board, Game, Player
from tttlib.game.arguments import side_named
from tttlib.game.match import Match
from tttlib.players.ladder import levels_for
from tttlib.storage import FileName
from tttlib.widgets.game_view import GameView, Panels
from tttlib.widgets.saved_game import SavedGame
from tttlib.widgets.seats import Seats, Table, enrol, looks_for

MAX_SIDE = 19


def play(
    opponent: Player | str | None = None,
    side: str = "X",
    *,
    player: Player | str | None = None,
    board: Board | None = None,
    marks: Sequence[str] | None = None,
    theme: str | None = None,
    show: Panels | None = None,
    file: FileName | None = None,
    explain: bool = False,
    auto_restart: bool = False,
    seed: int | None = None,
) -> GameView:
    """A game to play in a notebook. Make this the last line of a cell.

    opponent: any player, or a level such as "easy". With none, two people play.
    side: the person's side. X moves first.
    player: a player to take the person's seat, so that you can watch.
    board: the position, or the size of board, on which each game starts.
    marks, theme: two texts to show in place of X and O, or the ready theme "unicorn".
    show: a dict of titles and functions of the board, whose results appear beside it.
    file: where to keep the game, the score and what a learning opponent has learned.
    explain: start with the switch on that shows why the computer moves as it does.
    auto_restart: begin a new game soon after each one ends.
    seed: makes the computer's random choices repeat.
    """
    start = Board() if board is None else Board.parse(board)
    if start.is_over or max(start.rows, start.cols) > MAX_SIDE:
        raise ValueError(f"board must be unfinished, and at most {MAX_SIDE} cells each way.")
    if player is not None and opponent is None:
        raise ValueError("To watch a game, give both players: play(opponent, player=...).")
    if not isinstance(show or {}, Mapping) or not all(map(callable, (show or {}).values())):
        raise TypeError('show takes a dict of titles and functions, such as {"cells": my_cells}.')
    side = side_named(side)
    players = levels_for(start)
    mode = "people" if opponent is None else "computer" if player is None else "watch"
    mark = 0 if side == "X" or theme else 1  # in a theme, the person keeps the first mark
    seats = Seats(mode, side, mark, enrol(opponent, players), enrol(player, players))
    looks = looks_for(marks, theme)
    saved = None if file is None else SavedGame(file, seats, players)
    match, seats = saved.resume(start) if saved else (Match(Game((), start)), seats)
    switches = {"explain": bool(explain), "auto_restart": bool(auto_restart), "review": False}
    return GameView(match, Table(seats, players, looks), show or {}, saved, switches, seed)
