"""The two searches that the stepper shows, in the simplest form that can be traced."""

from math import inf

from tttlib.game.position import SIGN, Position


def minimax(board: Position) -> float:
    """The value of a position, from X's side."""
    if board.is_over:
        return SIGN[board.winner]
    values = [minimax(board.play(move)) for move in board.moves]
    return max(values) if board.turn == "X" else min(values)


def alphabeta(board: Position, alpha: float = -inf, beta: float = inf) -> float:
    """The same, but it stops looking once `alpha` has caught up with `beta`."""
    if board.is_over:
        return SIGN[board.winner]
    values = []
    for move in board.moves:
        values.append(alphabeta(board.play(move), alpha, beta))
        if board.turn == "X":
            alpha = max(alpha, values[-1])
        else:
            beta = min(beta, values[-1])
        if alpha >= beta:
            break
    return max(values) if board.turn == "X" else min(values)
