"""Every exercise, by name."""

from collections.abc import Mapping
from difflib import get_close_matches

from tttlib.checks import catalogue
from tttlib.checks.catalogue.board import count_marks
from tttlib.checks.exercise import Exercise

_exercises = {each.name: each for lesson in catalogue.LESSONS.values() for each in lesson}
_BUILT_IN = frozenset(_exercises)
_exercises[count_marks.name] = count_marks  # in no problem set, so a teacher may take its name

latest_answers: dict[str, object] = {}  # by exercise: what `check` was last given


def register(exercise: Exercise) -> None:
    """Add an exercise of your own, so that `check` and `hint` know it."""
    if exercise.name in _BUILT_IN or not exercise.name.isidentifier():
        raise ValueError(f"{exercise.name!r} is taken, or is not a name that a function can have.")
    if not exercise.hints or not exercise.all_cases:
        raise ValueError(f"{exercise.name} needs at least one case and one hint.")
    _exercises[exercise.name] = exercise


def exercises() -> Mapping[str, Exercise]:
    """All of them."""
    return _exercises


def is_built_in(name: str) -> bool:
    """Is this one of the course's own exercises?"""
    return name in _BUILT_IN


def find(name: object) -> Exercise:
    """The exercise of that name. An unknown name raises `ValueError` with the nearest one."""
    if not isinstance(name, str):
        raise TypeError('Give the name first, in quotes, as in check("winner", winner).')
    if name not in _exercises:
        nearest = get_close_matches(name[:100], _exercises, n=1, cutoff=0)[0]
        raise ValueError(f"There is no exercise called {name[:100]!r}. Did you mean {nearest!r}?")
    return _exercises[name]
