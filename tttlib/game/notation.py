"""Turn whatever a person gives `Board.parse` into rows such as ["XO.", ".X.", "..."]."""

import ast
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from math import isqrt
from numbers import Real
from typing import Any

from tttlib.game.arguments import require_count
from tttlib.game.board_text import BLANKS, split_row, split_text
from tttlib.game.shape import MAX_CELLS

MAX_CHARACTERS = 50_000
MARKS = {"X": "X", "O": "O", "0": "O", "": "."} | dict.fromkeys(BLANKS, ".")
NUMBERS = {"0": ".", "1": "X", "2": "O", "-1": "O"}

# What word processors and web pages put in place of the plain characters.
PLAIN = str.maketrans(
    {"\N{HORIZONTAL ELLIPSIS}": "...", "\N{NO-BREAK SPACE}": " ", "\ufeff": ""}
    | {"\N{MULTIPLICATION SIGN}": "X", "\N{MIDDLE DOT}": "."}
)


def read_grid(x: object, k: int) -> list[str]:
    """Read text, an id, or a list of cells, of rows, or of row strings.

    >>> read_grid(["x", "o", None, "", "x", "-", ".", ".", "."], k=3)
    ['XO.', '.X.', '...']
    """
    require_count("k", k, least=1)
    if isinstance(x, int) and not isinstance(x, bool):
        if not 10**8 <= x < 10**9:
            raise ValueError('Put an id in quotes, as in "000010000": a number drops its zeros.')
        x = str(x)
    layout = _from_text(x) if isinstance(x, str) else _from_list(x)
    rows = _as_marks(layout)
    if len(rows) == 1 and not _is_one_nested_row(x):
        return _fold(rows[0], k)
    if len({len(row) for row in rows}) > 1:
        lengths = ", ".join(str(len(row)) for row in rows)
        raise ValueError(f"The rows have different lengths: {lengths}. Write . for each blank.")
    return rows


def _from_text(text: str) -> list[list[str]]:
    text = _plain(text)
    if text.lstrip().startswith(("[", "(")):  # a list, pasted from a notebook's output
        try:
            return _from_list(ast.literal_eval(text.strip()))
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            text = "".join(char for char in text if char not in "[]()'\"")
    return split_text(text.upper())


def _from_list(x: object) -> list[list[str]]:
    items = _items(x)
    if not any(_is_row(item) for item in items):
        return [[_symbol(item) for item in items]]
    return [
        split_row(_plain(item).upper())
        if isinstance(item, str)
        else [_symbol(cell) for cell in _items(item)]
        for item in items
    ]


def _plain(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"Too long for a board: the limit is {MAX_CHARACTERS:,} characters.")
    return text.translate(PLAIN)


def _items(x: object) -> list[Any]:
    if not isinstance(x, Iterable) or isinstance(x, Mapping | Set | bytes):
        raise ValueError(
            f"Cannot read a board or a row from a {type(x).__name__}. "
            'Give text such as "XO./.X./...", or a list of cells or rows.'
        )
    items = list(islice(x, MAX_CELLS + 1))
    if len(items) > MAX_CELLS:
        raise ValueError(f"Too long for a board: the limit is {MAX_CELLS:,} cells.")
    return items


def _is_row(item: object) -> bool:
    if isinstance(item, str):
        return len(item.strip()) > 1 or len(item) > 2
    return isinstance(item, Iterable)


def _is_one_nested_row(x: object) -> bool:
    return isinstance(x, list | tuple) and len(x) == 1 and not isinstance(x[0], str)


def _symbol(cell: object) -> str:
    """One cell of a list, as text. The number 0 is a blank, unlike the character "0"."""
    if isinstance(cell, Real) and not isinstance(cell, bool) and cell in (-1, 0, 1, 2):
        return str(round(cell)) if cell else ""
    return "" if cell is None else str(cell).strip().upper()


def _as_marks(layout: list[list[str]]) -> list[str]:
    """Spell every cell as X, O or a dot."""
    found = {symbol for row in layout for symbol in row}
    digits = found & NUMBERS.keys()
    if digits - {"0"} and found & {"X", "O"}:
        raise ValueError("This mixes X and O with the digits of an id. Use one or the other.")
    if {"2", "-1"} <= digits:
        raise ValueError("It is ambiguous whether O is written as 2 or as -1. Use one of them.")
    is_id = digits - {"0"} or found == {"0"}
    spelling = MARKS | NUMBERS if is_id else MARKS
    if unknown := sorted(found - spelling.keys()):
        raise ValueError(f"Cannot read {unknown[0][:20]!r} as a cell. Use X, O, and . for a blank.")
    return ["".join(spelling[symbol] for symbol in row) for row in layout]


def _fold(cells: str, k: int) -> list[str]:
    """Cut one run of cells into the rows of a square."""
    side = isqrt(len(cells))
    if side >= k and side * side == len(cells):
        return [cells[start : start + side] for start in range(0, len(cells), side)]
    for rows in range(side, 2, -1):
        cols, rest = divmod(len(cells), rows)
        if not rest and cols != rows:
            raise ValueError(
                f"Ambiguous: {len(cells)} cells could be {rows} rows of {cols} or {cols} rows "
                f"of {rows}. Put a / between the rows."
            )
    raise ValueError(
        f"Found {len(cells)} cells, but a {k}x{k} board has {k * k}. "
        "Write . for each blank, and for an oblong board put a / between the rows."
    )
