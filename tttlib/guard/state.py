"""Give code a fresh start, whatever ran before it, and afterwards put everything back."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from tttlib.game.contract import is_position
from tttlib.guard.assignments import Assignment, assignment_of, plain_value
from tttlib.guard.reach import Reach
from tttlib.guard.source import source_of
from tttlib.guard.watch import Guard

MISSING = object()
BRIEF = 20_000  # steps


class Snapshot:
    """The variables, data and dice that some code can reach, as they are now."""

    def __init__(self, reach: Reach) -> None:
        self._variables = [(v, name, v.get(name, MISSING)) for v, name in reach.variables]
        self._contents = [(each, _contents(each)) for each in reach.containers]
        self._arrays = [(each, each.copy()) for each in reach.arrays]
        self._cells = [(cell, _in_cell(cell)) for cell in reach.cells]
        self._classes = [(kind, dict(vars(kind))) for kind in reach.classes]
        self._dice = [(each, _state_of(each)) for each in reach.dice]
        self._caches = reach.caches
        self.size = sum(20 + len(contents) for _, contents in self._contents)

    def restore(self) -> None:
        """Put it all back. What a `functools.cache` holds cannot be, so that is emptied."""
        for variables, name, value in self._variables:
            if value is MISSING:
                variables.pop(name, None)
            else:
                variables[name] = value
        for container, contents in self._contents:
            fill(container, contents)
        for array, copy in self._arrays:
            array[...] = copy
        for cell, value in self._cells:
            if value is not MISSING:
                cell.cell_contents = value
        for kind, attributes in self._classes:
            for name, value in attributes.items():
                if vars(kind).get(name) is not value:
                    setattr(kind, name, value)
        for dice, state in self._dice:
            _set_state(dice, state)
        for cache in self._caches:
            cache.cache_clear()


@contextmanager
def afresh(reach: Reach, try_it: Callable[[], object]) -> Iterator[Snapshot]:
    """Forget what earlier calls left behind, and seed all dice, until the block ends.

    `try_it` runs the code briefly, to see what it writes to. The snapshot is of the fresh start.
    """
    reach.dice += _shared_dice()
    before = Snapshot(reach)
    try:
        for dice in reach.dice:
            _seed(dice)
        for variables, name in reach.rebound:
            with suppress(ValueError):
                found = first_assignment(reach, name)
                variables.update({name: found.plain_value()} if found else {})
        for container, start in memos(reach, try_it):
            fill(container, start)
        fresh = Snapshot(reach)
        fresh.restore()
        yield fresh
    finally:
        before.restore()


@contextmanager
def without_memos(reach: Reach, try_it: Callable[[], object]) -> Iterator[None]:
    """Forget only what the code has remembered in tables, until the block ends."""
    tables = [(each, dict(each), start) for each, start in memos(reach, try_it) if start == {}]
    try:
        for table, _, start in tables:
            fill(table, start)
        for cache in reach.caches:
            cache.cache_clear()
        yield
    finally:
        for table, before, _ in tables:
            table.update(before)


def try_briefly(guard: Guard, function: Callable[..., Any], *arguments: Any) -> None:
    """Run the start of a call, whatever comes of it."""
    limit, guard.meter.max_steps = guard.meter.max_steps, BRIEF
    with suppress(Exception, SystemExit):
        guard.call(function, *arguments)
    guard.meter.max_steps = limit


def memos(reach: Reach, try_it: Callable[[], object]) -> list[tuple[Any, Any]]:
    """The containers that earlier calls have filled, each with what it held at first.

    One counts only if the code writes to it once it is put back. A full table can hide the use of
    another, so this goes on until nothing more is found.
    """
    doubtful = _starts(reach)
    found: list[tuple[Any, Any]] = []
    if not doubtful:
        return []
    now = Snapshot(reach)

    def is_written(container: Any, start: Any) -> bool:
        now.restore()
        for each, contents in [*found, (container, start)]:
            fill(each, contents)
        try_it()
        return not _holds(container, start)

    try:
        while more := [key for key, pair in doubtful.items() if is_written(*pair)]:
            found += [doubtful.pop(key) for key in more]
    finally:
        now.restore()
    return found


def first_assignment(reach: Reach, name: str) -> Assignment | None:
    """The statement that first sets a global variable which the code uses."""
    return assignment_of(name, [each.__code__.co_filename for each in reach.functions])


def fill(container: Any, contents: Any) -> None:
    """Give a list, dict or set other contents, so that it changes under all of its names."""
    container.clear()
    (container.extend if hasattr(container, "extend") else container.update)(contents)


def _starts(reach: Reach) -> dict[int, tuple[Any, Any]]:
    """By id: containers that may have grown, as the source shows, or keys that are boards."""
    containers = {id(each): each for each in reach.containers if each}
    starts: dict[int, Any] = {k: (c, {}) for k, c in containers.items() if _is_by_position(c)}
    for container, first_value in _first_values(reach):
        starts.pop(id(container), None)
        with suppress(ValueError):
            start = first_value()
            is_alike = isinstance(container, type(start)) and id(container) in containers
            if is_alike and not _holds(container, start):
                starts[id(container)] = (container, start)
    return starts


def _first_values(reach: Reach) -> Iterator[tuple[Any, Callable[[], Any]]]:
    """Global containers and default arguments, each with a way to get its first value."""
    for variables, name in reach.variables:
        if isinstance(variables.get(name), list | dict | set):
            found = first_assignment(reach, name)
            yield from [(variables[name], found.plain_value)] if found else []
    for function in reach.functions:
        if source := source_of(function):
            pairs = zip(function.__defaults__ or (), source.node.args.defaults, strict=False)
            yield from ((value, partial(plain_value, node)) for value, node in pairs)


def _is_by_position(container: Any) -> bool:
    def names_one(key: object) -> bool:
        is_whole = is_position(key) or (isinstance(key, str | tuple) and len(key) >= 9)
        return is_whole or (isinstance(key, tuple) and any(map(names_one, key)))

    return isinstance(container, dict) and all(map(names_one, container))


def _contents(container: Any) -> Any:
    return dict(container) if isinstance(container, dict) else list(container)


def _holds(container: Any, contents: Any) -> bool:
    with suppress(ValueError):  # an array inside it cannot be compared
        return bool(container == contents)
    return False


def _in_cell(cell: Any) -> object:
    with suppress(ValueError):
        return cell.cell_contents
    return MISSING


def _shared_dice() -> list[Any]:
    return [random, *filter(None, [sys.modules.get("numpy.random")])]


def _state_of(dice: Any) -> Any:
    if hasattr(dice, "getstate"):
        return dice.getstate()
    return dice.get_state() if hasattr(dice, "get_state") else dice.bit_generator.state


def _set_state(dice: Any, state: Any) -> None:
    if hasattr(dice, "setstate"):
        dice.setstate(state)
    elif hasattr(dice, "set_state"):
        dice.set_state(state)
    else:
        dice.bit_generator.state = state


def _seed(dice: Any) -> None:
    if hasattr(dice, "seed"):
        dice.seed(0)
    else:
        dice.bit_generator.state = type(dice.bit_generator)(0).state
