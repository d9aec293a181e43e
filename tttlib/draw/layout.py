"""Where each node of a tree or a layered graph goes: a column and a row."""

from collections.abc import Hashable
from itertools import count
from statistics import mean

import networkx as nx

from tttlib.draw.graphs import Graph

Places = dict[Hashable, tuple[float, int]]


def layout(graph: Graph) -> Places:
    """Place the nodes at least one column apart, with the root in row 0."""
    return _tree_layout(graph) if _is_tree(graph) else _layered_layout(graph)


def extent(graph: Graph) -> tuple[int, int]:
    """The columns and rows that the layout will take. A cycle raises networkx's error."""
    layers = [len(layer) for layer in nx.topological_generations(graph)]
    leaves = sum(not children for _, children in graph.out_degree)
    return leaves if _is_tree(graph) else max(layers), len(layers)


def _is_tree(graph: Graph) -> bool:
    """With no cycle, it is enough that all nodes but a root have one parent."""
    return sorted(parents for _, parents in graph.in_degree) == [0] + [1] * (len(graph) - 1)


def _tree_layout(graph: Graph) -> Places:
    """Leaves take the columns in turn, and a parent sits over the middle of its children."""
    root = next(nx.topological_sort(graph))
    rows = nx.single_source_shortest_path_length(graph, root)
    places: Places = {}
    columns = count()
    for node in nx.dfs_postorder_nodes(graph, root):
        below = [places[child][0] for child in graph.successors(node)]
        places[node] = ((below[0] + below[-1]) / 2 if below else next(columns), rows[node])
    return places


def _layered_layout(graph: Graph) -> Places:
    """Each node goes near its parents, which keeps edges from crossing too much."""
    layers = list(nx.topological_generations(graph))
    widest = max(map(len, layers))
    places: Places = {}
    for row, layer in enumerate(layers):
        layer.sort(key=lambda node: mean([places[p][0] for p in graph.predecessors(node)] or [0]))
        for column, node in enumerate(layer):
            places[node] = ((column + 0.5) * widest / len(layer) - 0.5, row)
    return places
