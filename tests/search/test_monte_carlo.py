import random

import pytest

from tttlib import Board, ConnectFour, IllegalMove
from tttlib.search import mcts
from tttlib.search.monte_carlo import grow_tree

DRAWN = "121212212121343434434343565656656565777777"
SHAPES = [(3, 3, 3), (4, 3, 3), (2, 2, 1), (1, 7, 2), (4, 4, 4), (7, 7, 4), (6, 5, 5), (2, 9, 8)]


@pytest.mark.parametrize("shape", SHAPES)
def test_tuned_is_plain_throughout_a_game(shape):
    rng = random.Random(3)
    board = Board(*shape)
    while not board.is_over:
        seed = rng.randrange(1000)
        found = mcts(board, 150, seed)
        assert found == grow_tree(board, 150, random.Random(seed))
        assert (tuple(found.visits), sum(found.visits.values())) == (board.moves, 150)
        assert found.visits[found.move] == max(found.visits.values())
        board = board.play(rng.choice(board.moves))


def test_tuned_is_plain_in_a_deep_tree():
    assert mcts(Board(), 3210, seed=1) == grow_tree(Board(), 3210, random.Random(1))


@pytest.mark.parametrize(
    ("text", "good"), [("XX./OO./...", {2}), ("XX./.O./...", {2}), ("X../.O./..X", {1, 3, 5, 7})]
)
def test_it_finds_the_right_move(text, good):
    assert {mcts(Board.parse(text), 3000, seed).move for seed in range(5)} <= good


def test_the_seed_decides():
    assert mcts(Board(), 200, seed=1) == mcts(Board(), 200, seed=1) != mcts(Board(), 200, seed=2)


def test_refusals():
    with pytest.raises(IllegalMove, match="game is over"):
        mcts(Board.parse("XXX/OO./..."), 10)
    with pytest.raises(ValueError, match="simulations must be"):
        mcts(Board(), 0)
    with pytest.raises(ValueError, match="too many"):
        mcts(Board(), 10**9)
    with pytest.raises(TypeError, match="needs a Board"):
        mcts(None, 10)


@pytest.mark.parametrize(
    "moves", ["", "4453", "444444333", "7265174667754551444457652", DRAWN[:36]]
)
def test_tuned_is_plain_on_connect_four(moves):
    position = ConnectFour.parse(moves)
    for seed in range(2):
        assert mcts(position, 400, seed) == grow_tree(position, 400, random.Random(seed))
