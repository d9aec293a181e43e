"""The bookkeeping round a recursive search: its count of nodes, its limits and its progress bar.

A search calls `work.visit(position)` once for each node, and is otherwise left to its algorithm.
"""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf, perm, sqrt
from statistics import fmean, median
from typing import Any

from tttlib.game import Board, size
from tttlib.game.contract import (
    SHIPPED,
    after,
    require_child,
    require_unchanged,
    state_of,
)
from tttlib.game.position import Position
from tttlib.progress import Advance, progress_if

MAX_NODES = 2_000_000
MAX_DEPTH = 1000  # moves that a recursive search can follow
MAX_FREE_FOR_ALPHABETA = 12  # cells of a Board
MAX_SEQUENCES = 500_000_000  # of moves on a Board, before pruning
REPORT_EVERY = 1000  # nodes
FORECAST_AT = 10_000  # nodes: a search that gets this far is worth a forecast
SURELY = 3  # a forecast must be this many times the limit, or else the nodes are counted

ADVICE = (
    "Use search.prove for the value of a game with few positions, or for a good move search.mcts, "
    "or search.deepen with a heuristic."
)
BOARD_ADVICE = "Use prove for the value alone, or depth_limited, deepen or mcts for a good move."


class Work:
    """The nodes of one search. Every so often, `look` decides whether it may go on."""

    def __init__(self, root: Position, advance: Advance) -> None:
        self.nodes = 0
        self.look: Callable[[], object] = lambda: None
        self.look_every = REPORT_EVERY
        self._advance = advance
        self._last: tuple[Position, Any] | None = None
        self.visit = self._count if type(root) in SHIPPED else self._check_and_count

    def _count(self, position: Position) -> None:
        self.nodes += 1
        if not self.nodes % self.look_every:
            self._advance(self.look_every)
            self.look()

    def _check_and_count(self, position: Position) -> None:
        """A node is visited just before its first child, so that is when a change would show."""
        if self._last:
            require_unchanged(*self._last)
            require_child(position, self._last[0])
        self._last = position, state_of(position)
        self._count(position)


@contextmanager
def minimax_work(root: Position) -> Iterator[Work]:
    """The work of visiting a whole tree."""
    size.require_small(root, "minimax", ADVICE)
    with _limited(root, "minimax", False, lambda: tree_size(root, "minimax")) as work:
        yield work


@contextmanager
def alphabeta_work(root: Position, has_table: bool) -> Iterator[Work]:
    """At its very best, pruning leaves the square root of a tree. A table may leave far less."""
    size.require_small(root, "alphabeta", BOARD_ADVICE, MAX_FREE_FOR_ALPHABETA)
    is_long = isinstance(root, Board) and len(root.moves) > size.MAX_FREE_CELLS

    def forecast() -> float:
        return 0 if has_table else sqrt(tree_size(root, "alphabeta"))

    with _limited(root, "alphabeta", is_long, forecast) as work:
        yield work


@contextmanager
def depth_work(root: Position, depth: int) -> Iterator[Work]:
    """The work of a search that stops so many moves ahead."""
    sequences = perm(len(root.moves), depth) if isinstance(root, Board) else 0
    if sequences > MAX_SEQUENCES:
        raise size.TooBig(
            f"Depth {depth} is too deep for {len(root.moves)} free cells: the limit is "
            f"{MAX_SEQUENCES:,} sequences of moves. Look less far, or use deepen with a time limit."
        )
    job, advice = f"a search of depth {depth}", "Look less far, or use deepen with a time limit."
    with _limited(
        root, job, sequences > 1_000_000, lambda: sqrt(tree_size(root, job, depth)), advice
    ) as work:
        yield work


def tree_size(root: Position, job: str, depth: float = inf) -> float:
    """Knuth's estimate: follow one random game, as if every other branched just as it does."""
    rng = random.Random(0)

    def probe() -> float:
        position, width, total, length = root, 1.0, 1.0, 0
        while not position.is_over and length < depth and total < 1e100:
            moves = tuple(position.moves)
            position, width = after(position, rng.choice(moves)), width * len(moves)
            total, length = total + width, length + 1
            if length > MAX_DEPTH:
                size.too_long(job, MAX_DEPTH)
        return total

    return median(fmean(probe() for _ in range(12)) for _ in range(9))  # one probe can be far out


@contextmanager
def _limited(
    root: Position, job: str, is_long: bool, forecast: Callable[[], float], advice: str = ADVICE
) -> Iterator[Work]:
    """Stop at `MAX_NODES`, or soon if that is forecast. A `Board` has been sized up already."""

    def look() -> None:
        is_hopeless = work.nodes == FORECAST_AT and forecast() > SURELY * MAX_NODES
        if is_hopeless or work.nodes > MAX_NODES:
            size.too_big(root, job, f"{MAX_NODES:,} nodes", advice)

    with progress_if(is_long, None, "Searching", "nodes") as advance, room_to_recurse(job):
        work = Work(root, advance)
        if not isinstance(root, Board):
            work.look = look
        yield work


@contextmanager
def room_to_recurse(job: str) -> Iterator[None]:
    """Python allows a thousand calls inside one another, and a search makes two for each move."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + 2 * MAX_DEPTH)
    try:
        yield
    except RecursionError:
        size.too_long(job, MAX_DEPTH)
    finally:
        sys.setrecursionlimit(limit)
