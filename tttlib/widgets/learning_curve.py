"""Watch a learner learn: train it in steps, measure it exactly, and play against it."""

from functools import partial
from typing import Any

from tttlib import draw
from tttlib.analysis import audit
from tttlib.draw.picture import Picture
from tttlib.game.arguments import require_count
from tttlib.game.player import seeded_rng
from tttlib.guard import guarded
from tttlib.learning.learner import Learner, pack, unpack
from tttlib.widgets.game import play
from tttlib.widgets.page import noted_data
from tttlib.widgets.view import View, script

STEPS = (10, 50, 250, 1000)
MAX_STEP = 10_000
MAX_POINTS = 200  # on the curve; past that, every other one is dropped


def training(learner: Learner, step: int = 250, seed: int | None = None) -> "Training":
    """Train a learner `step` games at a time, and watch. It is your learner that changes."""
    if not isinstance(learner, Learner):
        raise TypeError("training takes a learner, as in training(LearningTree()).")
    require_count("step", step, least=1)
    if step > MAX_STEP:
        raise ValueError(f"step can be at most {MAX_STEP:,} games. For more, use learner.train.")
    return Training(learner, step, seed)


class Training(View):
    """The widget that `training` makes. While it runs, the page asks for one step after another."""

    _esm = script("buildTraining", "review.js", "game.js", "training.js")

    def __init__(self, learner: Learner, step: int, seed: int | None) -> None:
        super().__init__()
        self._learner, self._step, self._seed = learner, step, seed
        self._steps = sorted({*STEPS, step})
        self._sides = learner.sides
        self._at_first = pack(learner)
        self._begin()
        self.refresh()

    def on_train(self) -> None:
        seed = self._rng.getrandbits(32)
        self.error = guarded(partial(self._learner.train, self._step, seed), seconds=60).error
        self._measure()

    def on_step(self, value: int) -> None:
        self._step = value if value in self._steps else self._step

    def on_reset(self) -> None:
        unpack(self._at_first, self._learner)
        self._begin()

    def on_game(self, message: dict[str, Any]) -> None:
        self._game.act(**message)
        self._measure()

    def _begin(self) -> None:
        self._rng = seeded_rng(self._seed)
        self._curve: list[tuple[int, list[int]]] = []
        side = "X" if "O" in self._sides else "O"
        self._game = play(self._learner, side, board=self._learner.start, seed=self._seed)
        self._measure()

    def _measure(self) -> None:
        games = self._learner.games
        if not self._curve or self._curve[-1][0] != games:
            if len(self._curve) >= MAX_POINTS:
                self._curve = self._curve[::2]
            self._curve.append((games, self._losses()))
            self._game.refresh()

    def _losses(self) -> list[int]:
        return [audit(self._learner, side, self._learner.start).lost for side in self._sides]

    def _status(self) -> str:
        games, lost = self._curve[-1]
        counts = " and ".join(f"{n:,} as {side}" for n, side in zip(lost, self._sides, strict=True))
        result = f"Games that it can lose: {counts}." if any(lost) else "It is unbeatable."
        return f"After {games:,} games. {result}"

    def snapshot(self) -> dict[str, Any]:
        start = self._learner.start
        text, labels = self._learner.describe(start)
        steps = [(step, f"{step:,}") for step in self._steps]
        return {
            "status": self._status(),
            "sides": self._sides,
            "curve": list(self._curve),
            "explored": self._learner.explored,
            "opening": noted_data(start, start, labels, ()) | {"text": text},
            "steps": {"label": "Games in a step", "options": steps, "value": self._step},
            "game": self._game.state,
        }

    def picture(self) -> Picture:
        start = self._learner.start
        labels = self._learner.describe(start)[1]
        return draw.board(start, labels, caption=self._status().replace(". ", ".\n"))
