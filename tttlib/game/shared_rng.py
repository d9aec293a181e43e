"""The random numbers that a whole program shares: those of `random`, and of numpy."""

import random
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


def global_rng_state() -> list[object]:
    """The state of Python's shared random numbers, and of numpy's if they are in use."""
    states: list[object] = [random.getstate()]
    if numpy_random := sys.modules.get("numpy.random"):
        _, keys, position, *_ = numpy_random.get_state()
        states.append((keys.tobytes(), position))
    return states


@contextmanager
def global_rng_kept() -> Iterator[None]:
    """Leave the shared random numbers as they were found, whatever the block draws."""
    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        if numpy_random := sys.modules.get("numpy.random"):
            undo.callback(numpy_random.set_state, numpy_random.get_state())
        yield
