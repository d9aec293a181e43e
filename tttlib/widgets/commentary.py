"""Put a trace into words, for the stepper."""

import reprlib
from math import inf
from typing import Any

from tttlib.game import Board
from tttlib.tracing.first_error import Comparison
from tttlib.tracing.readings import window
from tttlib.tracing.visits import Trace, Visit
from tttlib.widgets.view import board_data
from tttlib.words import listing


def nodes_of(trace: Trace, comparison: Comparison) -> list[dict[str, Any]]:
    """Every visit, and every move that was left out, with the root first."""
    nodes: list[dict[str, Any]] = []

    def add(visit: Visit, before: Board | None) -> int:
        number = len(nodes)
        node = _place(visit.board, before)
        nodes.append(node)
        unseen = _unseen(visit)
        node |= _story(visit, before, unseen, comparison)
        node["children"] = [add(child, visit.board) for child in visit.children]
        for cell in unseen:
            node["children"].append(len(nodes))
            skipped: dict[str, Any] = {
                "skipped": "pruned" if window(visit) else "skipped",
                "children": [],
            }
            nodes.append(_place(visit.board.play(cell), visit.board) | skipped)
        return number

    add(trace.root, None)
    return nodes


def verdict(trace: Trace, comparison: Comparison) -> str:
    """How the search ended, and how it compares with the truth."""
    return f"{trace!r} {comparison.summary}".rstrip()


def _place(board: Board, before: Board | None) -> dict[str, Any]:
    return {"board": board_data(board), "last": _new_cells(board, before)}


def _new_cells(board: Board, before: Board | None) -> list[int]:
    pairs = enumerate(zip(board.cells, (before or board).cells, strict=False))
    return [cell for cell, (now, then) in pairs if now != then]


def _unseen(visit: Visit) -> list[int]:
    """The moves that a call left out, if it tried some and then returned."""
    if not visit.children or not visit.call.returned:
        return []
    seen = {child.board for child in visit.children}
    return [cell for cell in visit.board.moves if visit.board.play(cell) not in seen]


def _story(
    visit: Visit, before: Board | None, unseen: list[int], comparison: Comparison
) -> dict[str, Any]:
    call, board = visit.call, visit.board
    value = _shown(call.value) if call.returned else "nothing"
    arguments = [f"{name}={_shown(argument)}" for name, argument in call.arguments.items()]
    move = f"{before.turn} tries {listing(_new_cells(board, before))}" if before else "The start"
    state = "The game is over" if board.is_over else f"Now {board.turn} is to move"
    leave = _reason(visit, value, unseen)
    if visit is comparison.wrong:
        leave += f" {comparison.reason}"
    bounds = window(visit)
    return {
        "call": f"{call.code.co_name}({', '.join(['board', *arguments])})",
        "move": move,
        "window": "[{}, {}]".format(*map(_shown, bounds)) if bounds else "",
        "value": value,
        "returned": call.returned,
        "wrong": visit is comparison.wrong,
        "enter": f"{move}. {state}.",
        "leave": leave,
    }


def _reason(visit: Visit, value: str, unseen: list[int]) -> str:
    board = visit.board
    if not visit.call.returned:
        return "This call never returns."
    if board.is_over:
        return (
            f"{f'{board.winner} has won' if board.winner else 'It is a draw'}: it returns {value}."
        )
    if not visit.children:
        return f"It returns {value}, without looking any further."
    below = listing(_shown(child.call.value) for child in visit.children)
    text = f"{board.turn} is to move. From {below}, it returns {value}."
    if unseen and window(visit):
        limit = "beta" if board.turn == "X" else "alpha"
        has_max_and_min = isinstance(visit.call.value, int | float) and _is_cut(visit)
        why = f"That reaches {limit}, so the other side would never come here. " * has_max_and_min
        return f"{text} {why}Pruned: {listing(unseen)}."
    return f"{text} Not searched: {listing(unseen)}." if unseen else text


def _is_cut(visit: Visit) -> bool:
    alpha, beta = window(visit) or (-inf, inf)
    return bool(visit.call.value >= beta if visit.board.turn == "X" else visit.call.value <= alpha)


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3g}".replace("-inf", "\N{MINUS SIGN}∞").replace("inf", "∞")
    text = reprlib.repr(value)
    return text if len(text) <= 24 else text[:23] + "…"
