"""What the released version wrote, in `files/`, still opens whole."""

import json
import shutil
from pathlib import Path

import pytest

from tests.grading.making import O, rows_in, ttt
from tttlib import learning, widgets
from tttlib.course.workspace import LEDGER, copy_course


@pytest.fixture
def files(tmp_path):
    return shutil.copytree(Path(__file__).with_name("files"), tmp_path / "files")


@pytest.mark.parametrize(
    ("name", "kind"),
    [("menace", learning.Menace), ("td", learning.TDLearner), ("tree", learning.LearningTree)],
)
def test_a_mind_loses_nothing(files, name, kind):
    learner = kind.load(files / f"{name}.json")
    learner.save(files / "again.json")
    old, new = (json.loads((files / f"{each}.json").read_bytes()) for each in (name, "again"))
    assert (learner.games, new["memory"]) == (20, old["memory"])


def test_a_game_carries_on(files):
    assert widgets.play(file=files / "game.json").game.moves == (4, 0, 8)


def test_a_course_folder_keeps_its_work(files):
    mine = files / "course" / "exercises" / "02_game_loop.ipynb"
    mine.parent.mkdir(parents=True)
    shutil.copy(files / "class" / "ada.ipynb", mine)
    shutil.copy(files / "copies.json", files / "course" / LEDGER)
    assert copy_course(files / "course").added
    assert mine.read_bytes() == (files / "class" / "ada.ipynb").read_bytes()


def test_a_results_folder_resumes(files):
    before = rows_in(files / "grades")["ada"]["total"]
    ttt("grade", "02", files / "class", "--out", files / "grades")
    assert rows_in(files / "grades")["ada"]["total"] == before == str(O)
