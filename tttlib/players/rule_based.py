"""Players that follow rules of thumb, and never look far ahead."""

from tttlib.game import Board, Choice
from tttlib.game.board import require_classic
from tttlib.game.position import OTHER, SIGN, Move, Position, require_unfinished
from tttlib.players import rules
from tttlib.players.combine import first_of

LINE_ORDER = (
    (0, 4, 8),
    (2, 4, 6),
    (1, 4, 7),
    (3, 4, 5),
    (0, 1, 2),
    (2, 5, 8),
    (6, 7, 8),
    (0, 3, 6),
)
CELL_ORDER = (4, 0, 2, 6, 8, 1, 7, 3, 5)  # centre, corners, sides


def random_player(board: Position) -> tuple[Move, ...]:
    """Offer every legal move, and leave the rest to chance."""
    return tuple(board.moves)


def win_block(board: Board) -> Choice:
    """Complete the last line that it can, or else block the last one, or else play anywhere.

    >>> win_block(Board.parse("XX./.O./..."))
    2
    """
    for mark in (board.turn, OTHER[board.turn]):
        if cells := rules.threats(board, mark):
            return cells[-1]
    return board.moves


def line_sum(board: Board) -> int:
    """Count own marks +1 and the opponent's -1. Complete a line of +2, or block one of -2.

    Failing both, take the best free cell: the centre, then a corner, then a side.

    >>> line_sum(Board.parse("XX./OO./..."))
    2
    """
    require_classic(board, "line_sum")
    require_unfinished(board)
    values = [value * SIGN[board.turn] for value in board.values]
    for target in (2, -2):
        for line in LINE_ORDER:
            if sum(values[cell] for cell in line) == target:
                return next(cell for cell in line if values[cell] == 0)
    return next(cell for cell in CELL_ORDER if values[cell] == 0)


six_step = first_of(
    rules.win,
    rules.block,
    rules.centre,
    rules.double_threat,
    rules.free_diagonal,
    rules.any_cell,
    name="six_step",
)

# After the rules of Newell and Simon. It never loses a game that starts on the empty board.
newell_simon = first_of(
    rules.win,
    rules.block,
    rules.fork,
    rules.stop_fork,
    rules.centre,
    rules.opposite_corner,
    rules.corner,
    rules.side,
    name="newell_simon",
)
