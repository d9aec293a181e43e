"""When a game's file and its learner have different minds, neither is lost."""

import pytest

from tttlib import widgets
from tttlib.learning import TDLearner
from tttlib.learning.learner import pack


def trained(games):
    learner = TDLearner()
    learner.train(games, seed=games)
    return learner


def play_a_move(learner, file):
    widgets.play(learner, file=file).act("click", cell=4)


@pytest.mark.parametrize(("first", "second"), [(30, 50), (50, 30)])
def test_the_mind_with_fewer_games_is_kept_beside_the_file(tmp_path, capsys, first, second):
    file = tmp_path / "game.json"
    play_a_move(trained(first), file)
    play_a_move(learner := trained(second), file)
    assert learner.games == 50
    assert "is kept as game.TDLearner.after-30.json" in capsys.readouterr().out
    assert pack(TDLearner.load(tmp_path / "game.TDLearner.after-30.json")) == pack(trained(30))


def test_a_learner_that_goes_on_with_its_own_file_leaves_no_copies(tmp_path, capsys):
    file, learner = tmp_path / "game.json", trained(30)
    for _ in range(2):
        play_a_move(learner, file)
        learner.train(5)
    play_a_move(TDLearner(), file)
    assert ([each.name for each in tmp_path.iterdir()], capsys.readouterr().out) == (
        [file.name],
        "",
    )
