"""Rules of thumb. Each takes a board and returns the cells that it likes, which may be none."""

from tttlib.game import Board
from tttlib.game.board import require_board, require_classic
from tttlib.game.position import OTHER

__all__ = [
    "any_cell",
    "block",
    "centre",
    "corner",
    "double_threat",
    "fork",
    "free_diagonal",
    "opposite_corner",
    "side",
    "stop_fork",
    "win",
]

SIDES_BESIDE = {0: (1, 3), 2: (1, 5), 6: (3, 7), 8: (5, 7)}


def win(board: Board) -> list[int]:
    """The cells that win at once.

    >>> win(Board.parse("XX./OO./..."))
    [2]
    """
    return sorted(set(threats(board, board.turn)))


def block(board: Board) -> list[int]:
    """The cells where the opponent would win at once.

    >>> block(Board.parse("XX./OO./..."))
    [5]
    """
    return sorted(set(threats(board, OTHER[board.turn])))


def fork(board: Board) -> list[int]:
    """The cells that make two new threats with one move.

    >>> fork(Board.parse("XO./.X./..O"))
    [3, 6]
    """
    return forks(board, board.turn)


def stop_fork(board: Board) -> list[int]:
    """Take the opponent's only fork cell. Against more, make a threat whose reply is no fork.

    >>> stop_fork(Board.parse("X../.O./..X"))
    [1, 3, 5, 7]
    """
    theirs = forks(board, OTHER[board.turn])
    if len(theirs) < 2:
        return theirs
    replies = {cell: block(board.play(cell)) for cell in board.moves}
    return [cell for cell, forced in replies.items() if forced and forced[0] not in theirs]


def centre(board: Board) -> list[int]:
    """The centre, if it is free. A side of even length has two middle cells."""
    require_board(board, "centre")
    rows = {(board.rows - 1) // 2, board.rows // 2}
    cols = {(board.cols - 1) // 2, board.cols // 2}
    return [
        cell for cell in board.moves if cell // board.cols in rows and cell % board.cols in cols
    ]


def corner(board: Board) -> list[int]:
    """The free corners."""
    return [cell for cell in board.moves if _edges_touched(board, cell) == 2]


def side(board: Board) -> list[int]:
    """The free cells on the edge, other than corners."""
    return [cell for cell in board.moves if _edges_touched(board, cell) == 1]


def opposite_corner(board: Board) -> list[int]:
    """The free corners that lie opposite a corner of the opponent's."""
    return [cell for cell in corner(board) if board.cells[-1 - cell] == OTHER[board.turn]]


def free_diagonal(board: Board) -> list[int]:
    """Both corners of each diagonal whose two corners are free."""
    return [cell for cell in corner(board) if board.cells[-1 - cell] == "."]


def double_threat(board: Board) -> list[int]:
    """Holding the centre: the corners of a free diagonal that have an opponent's mark beside them.

    >>> double_threat(Board.parse(".O./.X./..."))
    [0, 2]
    """
    require_classic(board, "double_threat")
    if board.cells[4] != board.turn:
        return []
    return [
        cell
        for cell in free_diagonal(board)
        if any(board.cells[beside] == OTHER[board.turn] for beside in SIDES_BESIDE[cell])
    ]


def any_cell(board: Board) -> list[int]:
    """Every free cell."""
    return list(board.moves)


def threats(board: Board, mark: str) -> list[int]:
    """The free cell of each line that `mark` has all but filled, in the order of the lines."""
    return [gap[0] for gap in _gaps(board, mark, 1)]


def forks(board: Board, mark: str) -> list[int]:
    """The cells where `mark` would gain two different ways to win."""
    gaps = _gaps(board, mark, 2)
    return [
        cell
        for cell in board.moves
        if len({other for gap in gaps if cell in gap for other in gap if other != cell}) >= 2
    ]


def _gaps(board: Board, mark: str, size: int) -> list[list[int]]:
    """The free cells of each line in which `mark` holds all but `size`, and the other none."""
    require_board(board, "A rule about lines")
    if board.is_over:
        return []
    mine, theirs = board.bits if mark == "X" else board.bits[::-1]
    return [
        [cell for cell in line if board.cells[cell] == "."]
        for line, mask in zip(board.lines, board.shape.masks, strict=True)
        if not theirs & mask and (mask & ~mine).bit_count() == size
    ]


def _edges_touched(board: Board, cell: int) -> int:
    require_board(board, "A rule about corners or sides")
    row, col = divmod(cell, board.cols)
    return (row in (0, board.rows - 1)) + (col in (0, board.cols - 1))
