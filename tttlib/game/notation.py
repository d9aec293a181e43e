"""Read what a person gives `Board.parse`, and refuse what no game could reach."""

import ast
import operator
import re
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from functools import reduce
from itertools import chain, islice
from math import isqrt
from numbers import Real
from typing import Any

from tttlib.game.arguments import require_count
from tttlib.game.board_text import Rows, split_rows, split_text
from tttlib.game.shape import MAX_CELLS, Shape, bits_of, lines_in

MAX_CHARACTERS = 50_000
MARKS = {"X": "X", "O": "O", "0": "O", "": "."} | dict.fromkeys(".-_B ", ".")
NUMBERS = {"0": ".", "1": "X", "2": "O", "-1": "O"}

# What word processors and web pages put in place of the plain characters.
PLAIN = str.maketrans(
    {"\N{HORIZONTAL ELLIPSIS}": "...", "\N{NO-BREAK SPACE}": " ", "\ufeff": ""}
    | {"\N{MULTIPLICATION SIGN}": "X", "\N{MIDDLE DOT}": "."}
    | dict.fromkeys("│┃║", "|")
)
FLOAT = re.compile(r"(-?\d)\.0*(E\+00)?")
PRINTED_ITEM = re.compile(r"""('[^']*'|"[^"]*"|[\w.+-]+|[\])])\s*,?""")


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
    given = (_printed_list(x) or x) if isinstance(x, str) else _items(x)
    rows = _as_marks(_from_text(given) if isinstance(given, str) else _from_list(given))
    if not any(rows) or (len(rows) == 1 and (isinstance(given[0], str) or not _is_row(given[0]))):
        return _fold("".join(rows), k)
    if len({len(row) for row in rows}) > 1:
        lengths = ", ".join(str(len(row)) for row in rows)
        raise ValueError(f"The rows have different lengths: {lengths}. Write . for each blank.")
    return rows


def require_possible(shape: Shape, grid: list[str]) -> None:
    """Raise `ValueError` unless some game reaches this grid."""
    cells, shown = "".join(grid), "/".join(grid)
    xs, os = cells.count("X"), cells.count("O")
    if xs - os not in (0, 1):
        raise ValueError(
            f"Wrong count of marks in {shown}: {xs} X and {os} O. X starts and the players "
            "take turns, so X has as many marks as O, or one more."
        )
    lines = {mark: lines_in(shape, bits_of(cells, mark)) for mark in "XO"}
    if lines["X"] and lines["O"]:
        raise ValueError(f"Two winners in {shown}: both X and O have a line, but one ends a game.")
    last, other = ("X", "O") if xs > os else ("O", "X")
    if lines[other]:
        raise ValueError(f"Play after a win in {shown}: {last} moved after {other} had won.")
    if lines[last] and not reduce(operator.and_, lines[last]):
        raise ValueError(f"Play after a win in {shown}: no single move made all {last}'s lines.")


def _printed_list(text: str) -> list[Any] | None:
    """The list behind the way that Python or numpy prints it, whole or a row to a line."""
    text = re.sub(r"^array\(|(?<=\])(,\s*dtype=\S{,20})?\)$", "", _plain(text).strip())
    if text.startswith(("[", "(")) and re.search(r"""['"]|\b\d\b|None""", text):
        with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            found = ast.literal_eval("[" + PRINTED_ITEM.sub(r"\1,", text) + "]")
            if len(found) in (1, len(text.splitlines())):
                return _items(found[0] if len(found) == 1 else found)
    return None


def _from_text(text: str) -> Rows:
    text = _plain(text).upper()
    if text.lstrip().startswith(("[", "(")):
        text = re.sub(r"""[\[\]()'"]""", "", text)
    is_floats = all(map(FLOAT.fullmatch, re.findall(r"[\w.+-]+", text)))
    return split_text(FLOAT.sub(r"\1", text) if is_floats else text)


def _from_list(items: list[Any]) -> Rows:
    if not any(map(_is_row, items)):
        return [[_symbol(item) for item in items]]
    if all(isinstance(row, str) for row in items):
        text = _plain("\n".join(row.strip("\r\n") for row in items)).upper()
        return split_rows(text.split("\n")) if len(items) > 1 else split_text(text)
    rows = (chain(*split_rows([_plain(r).upper()])) if isinstance(r, str) else r for r in items)
    return [[_symbol(cell) for cell in _items(row)] for row in rows]


def _plain(text: str) -> str:
    """Tabs part the cells of a table pasted from a spreadsheet. Elsewhere they are spaces."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"Too long for a board: the limit is {MAX_CHARACTERS:,} characters.")
    text = re.sub(r"\r\n?", "\n", text.translate(PLAIN))
    if "\t" in text and not re.search(r"[,;|]|[^\s/][^\t\n/]\t|\t[^\t\n/]{2}|\n\t\Z", text):
        return text.replace("\t", ",")
    return text.replace("\t", " " if re.search(r"\S\t", text) else "    ")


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


def _symbol(cell: object) -> str:
    """One cell of a list, as text. The number 0 is a blank, unlike the character "0"."""
    if isinstance(cell, Real) and not isinstance(cell, bool) and cell in (-1, 0, 1, 2):
        return str(round(cell)) if cell else ""
    return "" if cell is None else str(cell).strip().upper()


def _as_marks(layout: Rows) -> list[str]:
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
