"""Game trees and position graphs, as networkx graphs.

Every node has the attribute `board`, and every edge the attribute `cell`: the move that it makes.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any

import networkx as nx

from tttlib.game import Board
from tttlib.game.arguments import require_count
from tttlib.game.successors import distinct_moves

MAX_NODES = 100_000

if TYPE_CHECKING:
    Graph = nx.DiGraph[Any]
else:
    Graph = nx.DiGraph


def game_tree(board: Board, depth: int | None = None, symmetry: bool = False) -> Graph:
    """One node for each sequence of moves, named by those moves. The root is ().

    `depth` limits how many moves ahead it goes. `symmetry` keeps one of each set of moves that
    are the same but for a turn or a flip.

    >>> list(game_tree(Board(), depth=1, symmetry=True))
    [(), (0,), (1,), (4,)]
    """
    return _grow(board, (), depth, symmetry, lambda moves, cell, _: (*moves, cell))


def position_graph(board: Board, depth: int | None = None, symmetry: bool = False) -> Graph:
    """One node for each position, named by its board. `symmetry` merges turns and flips too.

    >>> len(position_graph(Board())), len(position_graph(Board(), symmetry=True))
    (5478, 765)
    """
    if symmetry:
        return _grow(board, board.canonical(), depth, True, lambda _, __, new: new.canonical())
    return _grow(board, board, depth, False, lambda _, __, new: new)


def _grow(
    start: Board,
    root: Hashable,
    depth: int | None,
    symmetry: bool,
    name_child: Callable[[Any, int, Board], Hashable],
) -> Graph:
    """Build a graph layer by layer. Children that are given the same name become one node."""
    if depth is not None:
        require_count("depth", depth)
    graph: Graph = nx.DiGraph()
    graph.add_node(root, board=start)
    queue = [(root, start, 0)]
    for node, board, level in queue:
        if level == depth:
            continue
        for cell in distinct_moves(board) if symmetry else board.moves:
            child = name_child(node, cell, board.play(cell))
            if child not in graph:
                graph.add_node(child, board=board.play(cell))
                queue.append((child, board.play(cell), level + 1))
            graph.add_edge(node, child, cell=cell)
        if len(graph) * len(start.cells) > MAX_NODES * 9:
            raise ValueError(
                f"This graph is too big: the limit is {MAX_NODES:,} nodes on 3x3, and fewer on "
                "a bigger board. Give a smaller depth, or start from a later position."
            )
    return graph
