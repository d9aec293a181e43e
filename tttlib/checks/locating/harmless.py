"""Keep edited code away from the learner's files. An edit can make a program do anything."""

import builtins
import io
import logging
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import get_ident
from typing import Any

from tttlib.guard import Guard
from tttlib.guard.quiet import swap, swap_variable
from tttlib.guard.reach import Reach

WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
CHANGES = ("os.", "shutil.", "subprocess.", "socket.", "sqlite3.", "tempfile.", "webbrowser.")
READS = {"os.listdir", "os.scandir", "os.walk"}

_threads: set[int] = set()  # those in which edited code is running


def can_be_put_back(reach: Reach) -> bool:
    """Could all that this code may change be restored, or be kept from it?"""
    files = [variables.get(name) for variables, name in reach.variables]
    return all(
        isinstance(each, io.IOBase) and any(each is f for f in files) for each in reach.unknown
    )


@contextmanager
def harmless(guard: Guard, reach: Reach) -> Iterator[None]:
    """What the code writes goes nowhere, it does not sleep, and any other change is refused."""
    real = io.open

    def open_nowhere(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        return real(
            os.devnull if set(mode) & set("wax+") else file,
            mode.replace("x", "w"),
            *args,
            **options,
        )

    _install_hook()
    with ExitStack() as undo, warnings.catch_warnings(action="ignore"):
        for module in (builtins, io):
            swap(undo, module, "open", guard.quiet.instead(real, open_nowhere))
        for variables, name in reach.variables:
            value = variables.get(name)
            if name == "open" and callable(value) and value not in reach.functions:  # IPython's
                swap_variable(undo, variables, name, builtins.open)
            elif isinstance(value, io.IOBase):
                swap_variable(undo, variables, name, undo.enter_context(_sink(value)))
        undo.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        swap(undo, guard.meter, "skips_sleep", True)
        _threads.add(get_ident())
        undo.callback(_threads.discard, get_ident())
        yield


def _sink(like: io.IOBase) -> Any:
    return io.open(os.devnull, "w" if isinstance(like, io.TextIOBase) else "wb")  # noqa: UP020


@cache
def _install_hook() -> None:
    """Python cannot remove such a hook, so it is added once, and does nothing when not needed."""
    sys.addaudithook(_refuse_changes)


def _refuse_changes(event: str, arguments: tuple[Any, ...]) -> None:
    if _threads and get_ident() in _threads:
        writes = event == "open" and arguments[2] & WRITING and str(arguments[0]) != os.devnull
        if writes or (event.startswith(CHANGES) and event not in READS):
            raise PermissionError("Files cannot be changed while edits are tried.")
