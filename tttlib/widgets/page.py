"""Positions and moves as the page gets them: plain data, and words for a person."""

from collections.abc import Iterable, Mapping
from typing import Any

from tttlib.draw.sketch import (
    Sketch,
    annotate,
    cells_of,
    changes,
    miniature,
    name_of_move,
    sketch_of,
)
from tttlib.game import ConnectFour, Misere, Nim
from tttlib.game.position import Move, Position

Data = dict[str, Any]

NUMBERS = {2: "Two", 3: "Three", 4: "Four", 5: "Five"}


def board_data(position: Position, start: Position | None = None) -> Data:
    """What the page needs in order to draw a position of the game that began at `start`."""
    return _data(sketch_of(position, start))


def node_data(position: Position, start: Position, before: Position | None, move: str) -> Data:
    """A small position, and what is new in it. A text cannot show that, so it names the move."""
    sketch = miniature(position, start)
    new = [] if before is None else changes(sketch_of(before, start), sketch)
    title = {"title": move} if sketch.kind == "text" else {}
    return {"board": _data(sketch) | title, "last": new}


def noted_data(
    position: Position, start: Position, labels: Mapping[Move, str], marked: Iterable[Move]
) -> Data:
    """A position with some moves labelled and some marked, each on one cell."""
    sketch = annotate(sketch_of(position, start), position, labels, marked)
    return {
        "board": _data(sketch),
        "labels": sketch.labels,
        "marked": [c[0] for c in sketch.marked],
    }


def moves_data(position: Position, start: Position) -> list[Data]:
    """Each legal move, with its name and its cells. A grid needs none: its moves are its cells."""
    sketch = sketch_of(position, start)
    return [
        {"name": in_words(position, move), "cells": cells_of(sketch, position, move)}
        for move in (() if sketch.kind == "grid" else position.moves or ())
    ]


def in_words(position: Position, move: Move) -> str:
    """A move as someone who plays would say it. They count columns from 1, as the keys do.

    >>> in_words(ConnectFour(), 3), in_words(Nim(), (0, 2))
    ('column 4', '2 from heap 0')
    """
    if type(position) is ConnectFour:
        return f"column {move + 1}"
    return f"{move[1]} from heap {move[0]}" if type(position) is Nim else name_of_move(move)


def goal_of(position: Position) -> str:
    """How one of our games is won, unless it is tic-tac-toe."""
    if type(position) is Misere:
        return f"{NUMBERS.get(position.board.k, position.board.k)} in a row loses."
    if type(position) is Nim:
        return "Take any number of stones from one heap. Whoever takes the last stone wins."
    return "Four in a row wins." if type(position) is ConnectFour else ""


def _data(sketch: Sketch) -> Data:
    return {"kind": sketch.kind, "cells": sketch.cells, "cols": sketch.cols, "line": sketch.line}
