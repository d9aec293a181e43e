"""Record the calls that a function makes on boards, without changing the function."""

from __future__ import annotations

import dis
import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from tttlib.game import Board

MAX_CALLS = 2_500_000
MAX_DEPTH = 120  # calls inside one another: far more than any game has moves


class Runaway(BaseException):
    """Ends a search that will not end by itself. It is no `Exception`, so few will catch it."""


@dataclass(slots=True, eq=False)
class Call:
    """One call of a function that was given a board."""

    code: CodeType
    board: Board
    arguments: dict[str, Any]  # its other arguments, as they were at the start
    calls: list[Call] = field(default_factory=list)
    value: Any = None
    returned: bool = False


class Recorder:
    """Listens, through `sys.setprofile`, to the calls and returns inside `run`."""

    def __init__(self, root: Call) -> None:
        self._stack = [root]
        self._frames: list[FrameType | None] = [None]
        self._count = 0
        self._parameters: dict[CodeType, tuple[str, ...]] = {}

    def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Call the function, and hang what it does under the root."""
        sys.setprofile(self._on_event)
        try:
            return function(*arguments)
        finally:
            sys.setprofile(None)

    def _on_event(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "call":
            self._on_call(frame)
        elif event == "return" and frame is self._frames[-1]:
            self._frames.pop()
            call = self._stack.pop()  # an error that passes through also ends here, with None
            step = dis.opname[frame.f_code.co_code[frame.f_lasti]] if value is None else "RETURN"
            call.value, call.returned = value, step.startswith("RETURN")

    def _on_call(self, frame: FrameType) -> None:
        code = frame.f_code
        if code not in self._parameters:
            self._parameters[code] = _parameters_of(frame)
        if not self._parameters[code]:
            return
        variables = frame.f_locals
        board, others = None, {}  # of two boards, the later position is the one being searched
        for name in self._parameters[code]:
            found = as_board(variables[name])
            if found is None:
                others[name] = variables[name]
            elif board is None or found.cells.count(".") < board.cells.count("."):
                board = found
        if board is not None:
            self._enter(Call(code, board, others))
            self._frames.append(frame)

    def _enter(self, call: Call) -> None:
        self._count += 1
        if len(self._stack) > MAX_DEPTH:
            raise Runaway(
                f"It was stopped {MAX_DEPTH} calls deep. The calls never reach a base case: "
                "does each one get a board with one more mark?"
            )
        if self._count > MAX_CALLS:
            raise Runaway(f"It was stopped after {MAX_CALLS:,} calls. Start from a later position.")
        self._stack[-1].calls.append(call)
        self._stack.append(call)


def as_board(value: object) -> Board | None:
    """The board that an argument holds: a `Board`, or a list or string of nine marks."""
    if isinstance(value, Board):
        return value
    if isinstance(value, list | tuple | str) and len(value) == 9:
        return _parse(tuple(value)) if all(isinstance(mark, str) for mark in value) else None
    return None


@lru_cache(maxsize=20_000)
def _parse(cells: tuple[str, ...]) -> Board | None:
    try:
        return Board.parse(cells)
    except ValueError:
        return None


def _parameters_of(frame: FrameType) -> tuple[str, ...]:
    """The names to look at in this function: none if it is part of the board, or a generator."""
    code, module = frame.f_code, frame.f_globals.get("__name__", "")
    if module.startswith(("tttlib.game", "tttlib.guard")) or code.co_flags & inspect.CO_GENERATOR:
        return ()
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return tuple(name for name in names if name.isidentifier())
