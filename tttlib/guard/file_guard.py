"""Stop code in a private copy when a library is about to change a file for it.

The copy holds no function of Python's that changes files. But it holds objects with methods that
do, such as a learner with its `save`, and an array with its `tofile`.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import get_ident
from typing import Any

from tttlib.guard.safe import refuse

WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
CHANGES = ("os.", "shutil.", "subprocess.", "socket.", "tempfile.", "mmap.", "_thread.")
READS = {"os.listdir", "os.scandir", "os.walk"}

_threads: set[int] = set()  # those in which a private copy is running


@contextmanager
def file_guard() -> Iterator[None]:
    """Refuse this thread's changes to files, until the block ends."""
    _install_hook()
    is_outermost, kept = get_ident() not in _threads, sys.dont_write_bytecode
    _threads.add(get_ident())
    sys.dont_write_bytecode = True  # or a library's late import would count as a change
    try:
        yield
    finally:
        sys.dont_write_bytecode = kept
        if is_outermost:
            _threads.discard(get_ident())


@cache
def _install_hook() -> None:
    """Python cannot remove an audit hook, so it is added once, and is idle when not needed."""
    sys.addaudithook(_refuse_changes)


def _refuse_changes(event: str, arguments: tuple[Any, ...]) -> None:
    if _threads and get_ident() in _threads:
        writes = event == "open" and arguments[2] & WRITING
        if writes or (event.startswith(CHANGES) and event not in READS):
            refuse(event)
