"""Draw a tree or graph of boards with matplotlib, a few collections on one pair of axes."""

from collections.abc import Callable, Hashable, Iterable
from itertools import pairwise
from typing import Any

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from tttlib.draw.charts import PIXELS_PER_INCH, figure
from tttlib.draw.graphs import Graph, game_tree
from tttlib.draw.layout import layout
from tttlib.draw.picture import BEST, COLOUR, GRID, HIGHLIGHT, INK, PAPER, Picture
from tttlib.game import Board, Player, chances
from tttlib.game.board import rows_of
from tttlib.learning import LearningTree
from tttlib.players import minimax
from tttlib.search.solver import true_value
from tttlib.words import signed

CELL = 16  # all lengths here are in pixels
LABEL = 18  # the room under a board for its value
LEFT, TOP = 76, 44
PAGE = 860  # a wider picture scrolls, so that its boards stay readable
MAX_COLUMNS = 60

Point = tuple[float, float]
Values = Callable[[Board], object]


def tree(
    board: Board,
    depth: int | None = None,
    values: bool = False,
    symmetry: bool = False,
    title: str | None = None,
) -> Picture:
    """Draw the game tree below `board`. `values` adds minimax's values and its best line."""
    moves = game_tree(board, depth, symmetry)
    if not values:
        return graph(moves, title or "The game tree")
    title = title or "Values (+1: X wins, 0: draw, -1: O wins), and the best line"
    return graph(moves, title, lambda board: signed(true_value(board)), _line_of(minimax, moves))


def learning_tree(
    learner: LearningTree,
    board: Board | None = None,
    depth: int = 1,
    symmetry: bool = False,
    title: str | None = None,
) -> Picture:
    """Draw part of a learning tree, with its preferences and the line that it would play."""
    moves = game_tree(Board() if board is None else board, depth, symmetry)
    title = title or f"Preferences (backed up by {learner.backup}), and the tree's choice"

    def preference(board: Board) -> str:
        return f"{round(learner.preference(board), 1) + 0:,.10g}"

    return graph(moves, title, preference, _line_of(learner, moves))


def graph(
    graph: Graph, title: str, values: Values | None = None, line: Iterable[Hashable] = ()
) -> Picture:
    """Draw a graph whose nodes are boards, or have a `board` attribute.

    `values` gives the text under each board (None for no text). `line` is a path to mark.
    """
    boards: dict[Any, Any] = {
        node: data.get("board", node) for node, data in graph.nodes(data=True)
    }
    if not boards or not all(isinstance(board, Board) for board in boards.values()):
        raise ValueError("Each node must be a Board, or have a Board as its `board` attribute.")
    if not nx.is_directed_acyclic_graph(graph):
        raise ValueError("The graph must be a DiGraph with edges from each board to later ones.")
    places = layout(graph)
    columns = round(max(column for column, _ in places.values())) + 1
    if columns > MAX_COLUMNS:
        raise ValueError(
            f"This picture would be {columns} boards wide, and the limit is {MAX_COLUMNS}. "
            "Give a smaller depth, use symmetry=True, or start from a later position."
        )
    first = boards[next(nx.topological_sort(graph))]
    wide, tall = first.cols * CELL, first.rows * CELL + (LABEL if values else 0)
    width = max(LEFT + columns * (wide + 8) + 8, 560)
    pitch = min((max(width, 760) - LEFT - 8) / columns, 2.2 * wide)
    width = max(width, round(LEFT + columns * pitch + 8))
    margin = (width + LEFT - 8 - (columns - 1) * pitch) / 2
    tops = {node: (margin + x * pitch, TOP + y * (tall + 40)) for node, (x, y) in places.items()}
    fig, axes = _canvas(width, max(y for _, y in tops.values()) + tall + 12, title)
    labels = {node: values(board) if values else None for node, board in boards.items()}
    line = list(line)
    _draw_edges(axes, graph, tops, tall, set(pairwise(line)))
    _draw_boards(axes, graph, boards, tops)
    _draw_labels(axes, boards, tops, labels, line)
    picture = figure(fig, _describe(title, first, graph, labels, line))
    if width <= PAGE:
        return picture
    scroller = f'<div style="overflow:auto"><div style="width:{width}px">{picture.html}</div></div>'
    return Picture(scroller, picture.text)


def _line_of(player: Player, tree: Graph) -> list[Hashable]:
    """The nodes of a game tree that `player` visits, taking its first choice each time."""
    line: list[Any] = [()]
    while tree.out_degree(line[-1]):
        offered = chances(player, tree.nodes[line[-1]]["board"])
        children = [child for child in tree.successors(line[-1]) if child[-1] in offered]
        if not children:
            break
        line.append(children[0])
    return line


def _canvas(width: float, height: float, title: str) -> tuple[Figure, Axes]:
    """Axes that fill the figure, measured in pixels from the top left."""
    fig = Figure(figsize=(width / PIXELS_PER_INCH, height / PIXELS_PER_INCH))
    axes = fig.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    axes.text(8, 22, title, fontsize=11, color=INK, parse_math=False)
    return fig, axes


def _draw_edges(
    axes: Axes, graph: Graph, tops: dict[Any, Point], tall: float, best: set[tuple[Any, Any]]
) -> None:
    edges = sorted(graph.edges, key=lambda edge: edge in best)
    segments = [[(tops[a][0], tops[a][1] + tall), tops[b]] for a, b in edges]
    colours = [BEST if edge in best else GRID for edge in edges]
    widths = [3.5 if edge in best else 0.9 for edge in edges]
    axes.add_collection(LineCollection(segments, colors=colours, linewidths=widths, zorder=1))


def _draw_boards(
    axes: Axes, graph: Graph, boards: dict[Any, Board], tops: dict[Any, Point]
) -> None:
    squares, fills, rings = [], [], []
    crosses: list[list[Point]] = []
    strikes: list[list[Point]] = []
    arm = CELL * 0.27
    for node, board in boards.items():
        parents = [boards[parent] for parent in graph.predecessors(node)]
        centres = _centres(board, tops[node])
        for cell, (x, y) in enumerate(centres):
            is_new = len(parents) == 1 and _only_change(parents[0], board) == cell
            squares.append(Rectangle((x - CELL / 2, y - CELL / 2), CELL, CELL))
            fills.append(HIGHLIGHT if is_new else PAPER)
            if board.cells[cell] == "X":
                crosses += [[(x - arm, y - way), (x + arm, y + way)] for way in (arm, -arm)]
            elif board.cells[cell] == "O":
                rings.append(Circle((x, y), CELL * 0.3))
        if line := board.winning_line:
            strikes.append([centres[line[0]], centres[line[-1]]])
    for collection in [
        PatchCollection(squares, facecolors=fills, edgecolors=GRID, linewidths=0.6, zorder=2),
        PatchCollection(rings, facecolors="none", edgecolors=COLOUR["O"], linewidths=1.5, zorder=3),
        LineCollection(crosses, colors=COLOUR["X"], linewidths=1.5, zorder=3),
        LineCollection(strikes, colors=INK, linewidths=1.3, zorder=4),
    ]:
        axes.add_collection(collection)


def _centres(board: Board, top: Point) -> list[Point]:
    left = top[0] - board.cols * CELL / 2
    return [
        (left + (col + 0.5) * CELL, top[1] + (row + 0.5) * CELL)
        for row in range(board.rows)
        for col in range(board.cols)
    ]


def _only_change(before: Board, after: Board) -> int | None:
    changed = [cell for cell, mark in enumerate(after.cells) if mark != before.cells[cell]]
    return changed[0] if len(changed) == 1 else None


def _draw_labels(
    axes: Axes,
    boards: dict[Any, Board],
    tops: dict[Any, Point],
    labels: dict[Any, object],
    line: list[Hashable],
) -> None:
    turns = {}
    for node, board in boards.items():
        x, y = tops[node]
        if not board.is_over:
            turns[y + board.rows * CELL / 2] = f"{board.turn} to move"
        if labels[node] is not None:
            weight = "bold" if node in line else "normal"
            style: dict[str, Any] = {"ha": "center", "color": INK, "parse_math": False}
            axes.text(x, y + board.rows * CELL + 14, str(labels[node]), weight=weight, **style)
    for y, text in turns.items():
        axes.text(8, y, text, va="center", fontsize=8.5, color="#555555")


def _describe(
    title: str, root: Board, graph: Graph, labels: dict[Any, object], line: list[Hashable]
) -> str:
    text = f"{title} ({len(graph)} boards, with {'/'.join(rows_of(root))} at the top)."
    top = next(nx.topological_sort(graph))
    if labels[top] not in (None, ""):
        below = ", ".join(str(labels[child]) for child in graph.successors(top))
        text += f" The top board has {labels[top]}; those below it have {below}."
    if cells := [str(graph.edges[edge].get("cell", "?")) for edge in pairwise(line)]:
        text += f" The marked line plays {', '.join(cells)}."
    return text
