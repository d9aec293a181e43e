"""The random numbers from which an exercise draws its sample of cases."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_seed = ContextVar("seed", default=0)


def sample_rng() -> random.Random:
    """A generator that gives the same numbers every time, except inside `further_sample`."""
    return random.Random(_seed.get())


def is_further_sample() -> bool:
    """Are the cases being drawn a second time? Then they should be larger, if the task allows."""
    return _seed.get() != 0


@contextmanager
def further_sample() -> Iterator[None]:
    """Have exercises draw other cases than their usual ones, until the block ends."""
    token = _seed.set(1)
    try:
        yield
    finally:
        _seed.reset(token)
