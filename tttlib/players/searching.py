"""Players that look ahead."""

from tttlib import search
from tttlib.game import Position
from tttlib.game.contract import require_position
from tttlib.game.position import Move, require_unfinished


def minimax(board: Position) -> Move:
    """Play perfectly: the first move with the top score.

    >>> from tttlib import Board
    >>> minimax(Board.parse("XOX/.O./X.."))
    7
    """
    require_position(board, "minimax")
    require_unfinished(board)
    scores = search.scores(board)
    return max(scores, key=lambda move: scores[move])
