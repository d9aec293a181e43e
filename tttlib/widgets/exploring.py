"""The tree explorer: open and fold any node of the game."""

from typing import Any

from tttlib import draw
from tttlib.draw.picture import Picture
from tttlib.game import Board
from tttlib.game.board import require_classic
from tttlib.game.size import require_small
from tttlib.game.successors import distinct_moves
from tttlib.learning.learner import Learner
from tttlib.search.solver import true_value
from tttlib.widgets.view import View, board_data, script
from tttlib.words import signed

MAX_OPEN = 60

Path = tuple[int, ...]  # the moves from the root


def explorer(
    board: Board | str | None = None,
    *,
    learner: Learner | None = None,
    values: bool = True,
    symmetry: bool = True,
) -> "Explorer":
    """Explore the tree below a board. With a learner, show what it thinks of each position.

    `values` and `symmetry` set how it starts: with true values shown, and symmetric moves merged.
    """
    start = Board() if board is None else Board.parse(board)
    require_small(start, "the explorer", "Start from a later position.")
    if learner is not None:
        require_classic(start, "A learner")
        if not isinstance(learner, Learner):
            raise TypeError("learner must be a LearningTree, a Menace or a TDLearner.")
    return Explorer(
        start, learner, "learned" if learner else "true" if values else "none", symmetry
    )


class Explorer(View):
    """The widget that `explorer` makes."""

    _esm = script("buildExplorer", "tree.js", "explorer.js")

    def __init__(self, start: Board, learner: Learner | None, labels: str, symmetry: bool) -> None:
        super().__init__()
        self._start, self._learner, self._labels, self._symmetry = start, learner, labels, symmetry
        self._open: set[Path] = {()}
        self.refresh()

    def on_toggle(self, path: list[int]) -> None:
        node = tuple(path)
        if node in self._open:
            self._open = {each for each in self._open if each[: len(node)] != node}
        elif len(self._open) >= MAX_OPEN:
            raise ValueError(f"At most {MAX_OPEN} nodes can be open at once. Fold some first.")
        else:
            self._open.add(node)

    def on_fold_all(self) -> None:
        self._open = {()}

    def on_symmetry(self, value: bool) -> None:
        self._symmetry = value

    def on_labels(self, value: str) -> None:
        self._labels = value

    def snapshot(self) -> dict[str, Any]:
        kinds = {"none": "nothing", "true": "true values (+1: X wins)"}
        if self._learner:
            kinds["learned"] = "what it has learned"
        return {
            "root": self._node(self._start, None, (), 1),
            "symmetry": self._symmetry,
            "labels": {
                "label": "Under each board",
                "options": [*kinds.items()],
                "value": self._labels,
            },
        }

    def picture(self) -> Picture:
        tree = draw.game_tree(self._start, depth=1, symmetry=self._symmetry)

        def label(board: Board) -> str:
            return self._label(board, None if board == self._start else self._start)

        return draw.graph(tree, "The top of the tree", label)

    def _node(self, board: Board, before: Board | None, path: Path, copies: int) -> dict[str, Any]:
        moves = self._moves(board) if path in self._open else {}
        return {
            "path": path,
            "board": board_data(board),
            "label": self._label(board, before),
            "copies": copies,
            "is_end": board.is_over,
            "children": [self._node(board.play(c), board, (*path, c), n) for c, n in moves.items()],
        }

    def _moves(self, board: Board) -> dict[int, int]:
        """The moves to show, each with the number of moves that it stands for."""
        if not self._symmetry:
            return dict.fromkeys(board.moves, 1)
        classes = [board.play(cell).canonical() for cell in board.moves]
        return {c: classes.count(board.play(c).canonical()) for c in distinct_moves(board)}

    def _label(self, board: Board, before: Board | None) -> str:
        if self._labels == "learned" and self._learner:
            return self._learner.opinion(board, before)
        return signed(true_value(board)) if self._labels == "true" else ""
