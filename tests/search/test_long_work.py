from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from tttlib import Board, ConnectFour, progress
from tttlib.search import alphabeta, deepen, depth_limited, mcts, prove, solve


@pytest.fixture(autouse=True)
def interrupt_at_first_progress(monkeypatch):
    def interrupt(steps):
        raise KeyboardInterrupt

    @contextmanager
    def bar(total, label, unit):
        yield SimpleNamespace(update=interrupt)

    monkeypatch.setattr(progress, "progress_bar", bar)


@pytest.mark.parametrize(
    "job",
    [
        lambda: solve(Board(4, 4, 4)),
        lambda: prove(Board(5, 5, 4)),
        lambda: prove(ConnectFour.parse("4156744442227722")),
        lambda: mcts(Board(7, 7, 4), 100_000),
        lambda: mcts(ConnectFour(), 100_000),
        lambda: alphabeta(Board(4, 3, 3), table=True),
        lambda: depth_limited(Board(7, 7, 4), 4),
        lambda: deepen(Board(7, 7, 4), seconds=5),
    ],
)
def test_a_long_job_reports_progress_and_can_be_interrupted(job):
    with pytest.raises(KeyboardInterrupt):
        job()


def test_a_short_job_shows_no_bar():
    board = Board()
    assert solve(board)[board] == prove(board) == alphabeta(board, table=True).value == 0
    assert mcts(board, 2000, seed=1).move == deepen(board, nodes=100).move == 4
