import pytest

from tttlib import Board, audit, odds, players, positions, search
from tttlib.search.results import Result
from tttlib.search.solver import true_value


def test_the_whole_tree():
    assert search.minimax(Board()) == Result(value=0, move=0, nodes=549_946)


def test_a_finished_board():
    board = Board.parse("OOO/XX./X..")
    assert search.minimax(board) == Result(value=-1, move=None, nodes=1)
    assert search.scores(board) == {}


def test_scores_and_values_agree():
    for board in positions()[82:]:
        result = search.minimax(board)
        assert result.value == true_value(board)
        assert board.is_over or true_value(board.play(result.move)) == result.value


def test_in_misere_only_the_centre_opens_safely():
    value = {}
    for board in reversed(positions()):
        best = max if board.turn == "X" else min
        end = {"X": -1, "O": 1, None: 0}[board.winner]
        value[board] = best((value[board.play(cell)] for cell in board.moves), default=end)
    assert [value[Board().play(cell)] for cell in range(9)] == [-1] * 4 + [0] + [-1] * 4


def test_a_late_position_on_a_big_board_is_searched():
    assert search.scores(Board.parse("XXX./OOO./XO../XO..", k=4))[3] == 10


@pytest.mark.parametrize(
    "job",
    [
        search.minimax,
        search.scores,
        players.minimax,
        positions,
        lambda board: audit(players.random_player, "X", board),
        lambda board: odds(players.random_player, players.random_player, board),
    ],
)
def test_big_boards_are_refused_with_advice(job):
    with pytest.raises(ValueError, match=r"too big.*16 free cells.*(play_game|win_block|prove)"):
        job(Board(4, 4, 4))
