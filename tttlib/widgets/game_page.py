"""A game in hand, in the marks that its sides wear: for the page, and as a picture."""

from dataclasses import replace

from tttlib import draw
from tttlib.draw.picture import Picture
from tttlib.draw.sketch import changes, sketch_of
from tttlib.draw.svg import picture_of
from tttlib.game import Game
from tttlib.widgets.page import Data, board_data, goal_of, in_words, moves_data
from tttlib.widgets.seats import Lineup


def game_data(game: Game, lineup: Lineup) -> Data:
    """The board, its moves, and the last move made."""
    board, start = game.board, game.start
    return _last_move(game, lineup) | {
        "board": board_data(board, start),
        "moves": moves_data(board, start),
        "turn": None if board.is_over else board.turn,
        "goal": goal_of(start),
        "looks": {s: vars(lineup.look(s)) | {"colour": lineup.seats.look_of(s)} for s in "XO"},
    }


def game_picture(game: Game, lineup: Lineup, caption: str) -> Picture:
    """The board, for a saved notebook."""
    sketch = sketch_of(game.board, game.start)
    if sketch.kind == "grid":
        cells = [mark if mark == "." else lineup.look(mark).text for mark in sketch.cells]
        if sketch.rows == sketch.cols:
            return draw.board(cells, caption=caption, size=180)
        sketch = replace(sketch, cells=cells)
    if sketch.kind == "discs":
        colours = [m if m == "." else "XO"[lineup.seats.look_of(m)] for m in sketch.cells]
        sketch = replace(sketch, cells=colours)
    return picture_of(sketch, caption, size=180)


def _last_move(game: Game, lineup: Lineup) -> Data:
    if not game.moves:
        return {"changed": [], "played": ""}
    before, move = game.boards[-2], game.moves[-1]
    then, now = (sketch_of(board, game.start) for board in game.boards[-2:])
    words = in_words(before, move)
    if now.kind == "grid" and words.isdigit():
        words = f"cell {words}"
    verb = "took" if now.kind == "heaps" else "played"
    played = f"{lineup.look(before.turn).name} {verb} {words}. "
    return {"changed": changes(then, now), "played": played}
