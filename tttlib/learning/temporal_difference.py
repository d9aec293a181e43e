"""Temporal-difference learning: nudge each position's value towards that of what comes next."""

from __future__ import annotations

import random
from dataclasses import dataclass, field
from functools import cache
from numbers import Real
from typing import Any

from tttlib.game import Board, Game
from tttlib.game.arguments import require_count
from tttlib.game.board import require_classic
from tttlib.game.player import seeded_rng
from tttlib.game.position import SIGN, require_unfinished
from tttlib.learning.learner import Learner, is_count, is_number
from tttlib.progress import progress_if


@dataclass(eq=False, slots=True)
class State:
    """What the learner knows about a position, or about a whole symmetry class."""

    board: Board
    value: float  # from X's side: at the end of a game its result, and elsewhere 0 at first
    plays: int = 0  # how many games have passed through it
    children: list[State] = field(default_factory=list, repr=False)


class TDLearner(Learner):
    """Learns the value of each position by playing itself, from nothing but the results.

    `step` is how far a value moves towards its target. `exploration` is the share of moves in
    training that go to a least-played position, rather than to the best. With `symmetry`,
    positions that are turns or flips of each other share a value.

    >>> learner = TDLearner()
    >>> learner.train(5000, seed=1)
    >>> learner(Board.parse("OX./.X./..."))
    [7]
    """

    def __init__(self, step: float = 0.5, exploration: float = 0.3, symmetry: bool = True) -> None:
        if not _is_share(step) or step == 0:
            raise ValueError(f"step must be above 0 and at most 1, not {step!r:.40}.")
        if not _is_share(exploration):
            raise ValueError(f"exploration must be from 0 to 1, not {exploration!r:.40}.")
        if not isinstance(symmetry, bool):
            raise ValueError(f"symmetry must be True or False, not {symmetry!r:.40}.")
        self._step, self._exploration, self._symmetry = float(step), float(exploration), symmetry
        self.games = 0
        self._states: dict[Board, State] = {}
        self._root = self._grow(Board())

    @property
    def step(self) -> float:
        """How far a value moves towards its target."""
        return self._step

    @property
    def exploration(self) -> float:
        """The share of moves in training that explore."""
        return self._exploration

    @property
    def symmetry(self) -> bool:
        """Whether turned and flipped positions share a value."""
        return self._symmetry

    @property
    def explored(self) -> float:
        """The share of all positions (with symmetry, of all classes) that some game has reached."""
        return sum(state.plays > 0 for state in self._states.values()) / len(self._states)

    def value(self, board: Board | str) -> float:
        """How it expects the game to end: +1 if X wins, -1 if O does, 0 for a draw or no idea."""
        return self._state(Board.parse(board)).value

    def __call__(self, board: Board) -> list[int]:
        """The cells that lead to the best value for the side to move. It never explores here."""
        require_unfinished(board)
        liking = {cell: self.value(board.play(cell)) * SIGN[board.turn] for cell in board.moves}
        best = max(liking.values())
        return [cell for cell in board.moves if liking[cell] == best]

    def learn(self, game: Game) -> None:
        """Update the value of each position in a finished game."""
        if not game.board.is_over:
            raise ValueError("TDLearner learns only from a finished game.")
        self._learn([self._state(board) for board in game.boards])

    def train(self, games: int, seed: int | None = None) -> None:
        """Play against itself, exploring now and then, and learn from each game."""
        require_count("games", games)
        rng = seeded_rng(seed)
        with progress_if(games > 50_000, games, "Training", "games") as advance:
            for _ in range(games):
                path = [self._root]
                while path[-1].children:
                    path.append(self._next(path[-1], rng))
                self._learn(path)
                advance(1)

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value}" for name, value in self._settings().items())
        return f"<TDLearner with {settings}, after {self.games:,} games>"

    def _next(self, state: State, rng: random.Random) -> State:
        if rng.random() < self._exploration:
            fewest = min(child.plays for child in state.children)
            return rng.choice([child for child in state.children if child.plays == fewest])
        best = _best_value(state)
        return rng.choice([child for child in state.children if child.value == best])

    def _learn(self, path: list[State]) -> None:
        """Work back from the end. The target is the best reply, so exploring does no harm."""
        path.pop().plays += 1
        for state in reversed(path):
            state.value += self._step * (_best_value(state) - state.value)
            state.plays += 1
        self.games += 1

    def _key(self, board: Board) -> Board:
        return _canonical(board) if self._symmetry else board

    def _state(self, board: Board) -> State:
        require_classic(board, "TDLearner")
        return self._states[self._key(board)]

    def _grow(self, board: Board) -> State:
        """Make the state of this board, and of all that can follow it."""
        board = self._key(board)
        if board not in self._states:
            state = self._states[board] = State(board, float(SIGN[board.winner]))
            state.children = list(dict.fromkeys(self._grow(board.play(c)) for c in board.moves))
        return self._states[board]

    def _settings(self) -> dict[str, Any]:
        return {"step": self._step, "exploration": self._exploration, "symmetry": self._symmetry}

    def _memory(self) -> dict[str, list[float]]:
        return {board.id: [state.value, state.plays] for board, state in self._states.items()}

    def _remember(self, memory: Any) -> None:
        states = {board.id: state for board, state in self._states.items()}
        if not isinstance(memory, dict) or memory.keys() != states.keys():
            raise ValueError(f"it does not list exactly its {len(states):,} positions.")
        for name, entry in memory.items():
            match entry:
                case [value, plays] if is_number(value) and abs(value) <= 1 and is_count(plays):
                    continue
            raise ValueError(f"position {name} needs a value from -1 to 1 and a count of plays.")
        for name, state in states.items():
            state.value, state.plays = memory[name]


@cache
def _canonical(board: Board) -> Board:
    return board.canonical()


def _best_value(state: State) -> float:
    """The value of the child that the side to move likes best."""
    best = state.children[0].value
    if state.board.turn == "X":
        for child in state.children:  # faster than `max` on lists this short
            if child.value > best:
                best = child.value
    else:
        for child in state.children:
            if child.value < best:
                best = child.value
    return best


def _is_share(number: float) -> bool:
    is_real = isinstance(number, Real) and not isinstance(number, bool)
    return is_real and 0 <= number <= 1
