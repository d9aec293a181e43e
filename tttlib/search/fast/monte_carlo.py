"""Monte Carlo tree search made fast. Read `search/monte_carlo.py` first: this is the same search.

It makes no boards. Each side's position is one long number, a tally, that holds a small counter
for every line. One addition counts a mark on all the lines through its cell. The counters start
k short of a power of two, so a full line sets a top bit, and one `&` finds a win.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from math import inf, log, sqrt
from random import Random

from tttlib.game import Board
from tttlib.game.shape import Shape
from tttlib.progress import progress_if
from tttlib.search.results import Visits, most_visited

BATCH = 500  # simulations between reports of progress


def mcts_on_tallies(board: Board, simulations: int, rng: Random, curiosity: float) -> Visits:
    """Given the same random numbers, this agrees exactly with the readable search."""
    tree = _Tree(board, rng.random, curiosity)
    is_long = simulations * len(board.moves) > 3_000_000
    with progress_if(is_long, simulations, "MCTS", "games") as advance:
        for done in range(0, simulations, BATCH):
            batch = min(BATCH, simulations - done)
            for _ in range(batch):
                tree.simulate()
            advance(batch)
    return most_visited(board, {n.cell: (n.visits, n.points) for n in tree.root.children})


class _Node:
    __slots__ = ("average", "cell", "children", "points", "sqrt_visits", "untried", "visits")

    def __init__(self, cell: int) -> None:
        self.cell = cell
        self.visits = 0
        self.points = 0.0
        self.average = self.sqrt_visits = 0.0  # points / visits and sqrt(visits), kept ready
        self.children: list[_Node] = []
        self.untried: list[int] = []  # filled in when the first child is made


class _Tree:
    def __init__(self, board: Board, random: Callable[[], float], curiosity: float) -> None:
        self.root = _Node(-1)
        self.free = board.moves
        self.random, self.curiosity = random, curiosity
        empty, self.marks, self.full = _counters(board.shape)
        x, o = (
            empty + sum(self.marks[cell] for cell, found in enumerate(board.cells) if found == mark)
            for mark in "XO"
        )
        self.tallies = (x, o) if board.turn == "X" else (o, x)

    def simulate(self) -> None:
        """Select, expand, roll out and back up, once."""
        mover, other = self.tallies
        free = list(self.free)
        node = self.root
        path = [node]
        while True:
            is_new = bool(node.untried) or not node.children
            node = self._expand(node, free) if is_new else _most_promising(node, self.curiosity)
            path.append(node)
            free.remove(node.cell)
            mover, other = other, mover + self.marks[node.cell]
            if other & self.full:
                return _back_up(path, 1.0)
            if is_new or not free:
                return _back_up(path, self._roll_out(mover, other, free))

    def _expand(self, node: _Node, free: list[int]) -> _Node:
        if not node.children:
            node.untried = free.copy()
        child = _Node(node.untried.pop(int(self.random() * len(node.untried))))
        node.children.append(child)
        return child

    def _roll_out(self, mover: int, other: int, free: list[int]) -> float:
        """Play at random to the end, and give the points of the side that has just moved."""
        marks, full, random, start = self.marks, self.full, self.random, len(free)
        for left in range(start, 0, -1):
            mover, other = other, mover + marks[free.pop(int(random() * left))]
            if other & full:
                return (start - left) % 2
        return 0.5


def _most_promising(node: _Node, curiosity: float) -> _Node:
    bonus = curiosity * sqrt(log(node.visits))
    best, highest = node, -inf
    for child in node.children:
        promise = child.average + bonus / child.sqrt_visits
        if promise > highest:
            best, highest = child, promise
    return best


def _back_up(path: list[_Node], points: float) -> None:
    for node in reversed(path):
        node.visits += 1
        node.points += points
        node.average = node.points / node.visits
        node.sqrt_visits = sqrt(node.visits)
        points = 1 - points


@lru_cache(maxsize=4)
def _counters(shape: Shape) -> tuple[int, list[int], int]:
    """The tally of an empty board, what a mark on each cell adds to it, and the top bits."""
    top = 1 << (shape.k - 1).bit_length()  # the first power of two to reach k
    ones, marks = 0, [0] * shape.size
    for index, line in enumerate(shape.lines):
        one = 1 << index * top.bit_length()
        ones += one
        for cell in line:
            marks[cell] += one
    return ones * (top - shape.k), marks, ones * top
