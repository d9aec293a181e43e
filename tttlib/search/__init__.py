"""Looking ahead: what a position is worth if both sides play their best."""

from tttlib.search.alpha_beta import alphabeta, deepen, depth_limited
from tttlib.search.heuristics import line_score, most_lines_first
from tttlib.search.minimax import minimax
from tttlib.search.monte_carlo import mcts
from tttlib.search.solver import prove, scores, solve
from tttlib.tracing.visits import trace

__all__ = [
    "alphabeta",
    "deepen",
    "depth_limited",
    "line_score",
    "mcts",
    "minimax",
    "most_lines_first",
    "prove",
    "scores",
    "solve",
    "trace",
]
