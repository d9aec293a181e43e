"""Exercises for lesson 14: a neural network.

Here a network is a list of hidden units, each [weights, bias, vote], so that a case can be read.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from tttlib.checks.catalogue.common import unfinished
from tttlib.checks.catalogue.large_boards import late_cells
from tttlib.checks.catalogue.records import always_gives
from tttlib.checks.exercise import Case, Evidence, Exercise, Mistake
from tttlib.checks.expect import Near
from tttlib.checks.sampling import sample_rng
from tttlib.game import Board, positions
from tttlib.game.position import SIGN
from tttlib.search.monte_carlo import pick
from tttlib.words import listing

Unit = list[Any]
Loss = Callable[[Sequence[float]], float]


def near(value: Any) -> Any:
    """The same lists, with each number allowed its rounding."""
    return [near(item) for item in value] if isinstance(value, list) else Near(value + 0)


def acts_like(model: Callable[..., Any], **fault: Any) -> Callable[[Evidence], bool]:
    """A test that on every case the answer does just what the model does, given that fault."""
    return always_gives(partial(model, **fault))


def inputs_of(board: Board, for_x: bool = False) -> list[int]:
    """+1 for a mark of the side to move, and -1 for one of the other side."""
    return [value * (1 if for_x else SIGN[board.turn]) for value in board.values]


def some_boards(every: int) -> list[Board]:
    """A share of the unfinished positions, without the empty one, whose inputs are all 0."""
    return list(filter(unfinished, positions()))[1::every]


def _draw(rng: random.Random, *options: Any) -> Any:
    return pick(options, rng)


def _networks() -> Iterator[tuple[Board, list[Unit]]]:
    """No total is exactly 0, where a unit is neither on nor off."""
    rng = sample_rng()
    for board in some_boards(every=19):
        count = 2 if len(board.moves) > 5 else _draw(rng, 1, 2, 3, 4)
        weights = [[_draw(rng, -1, 0, 0, 1, 2) for _ in range(9)] for _ in range(count)]
        yield (
            board,
            [[w, _draw(rng, -1.5, -0.5, 0.5, 1.5), _draw(rng, -2, -1, 0.5, 3)] for w in weights],
        )
    for count in (12, 110):
        yield board, [[[n % 3 / 2] * 9, n % 4 + 1.25, 0.5] for n in range(count)]


def _weighted_sum(weights: Sequence[float], inputs: Sequence[float]) -> float:
    return sum(weight * number for weight, number in zip(weights, inputs, strict=True))


def _totals(board: Board, units: list[Unit], for_x: bool = False) -> list[float]:
    return [_weighted_sum(weights, inputs_of(board, for_x)) + bias for weights, bias, _ in units]


def _say(numbers: Sequence[float]) -> str:
    return listing(f"{number + 0:g}" for number in numbers)


def _say_totals(board: Board, units: list[Unit]) -> str:
    return f"The inputs are {inputs_of(board)}. Each unit's total: {_say(_totals(board, units))}."


def _output(board: Board, units: list[Unit], relu: bool = True, for_x: bool = False) -> Near:
    signals = [max(total, 0) if relu else total for total in _totals(board, units, for_x)]
    return Near(_weighted_sum([vote for *_, vote in units], signals) + 0)


def _with_nine_biases(board: Board, units: list[Unit]) -> Near:
    return _output(board, [[weights, 9 * bias, vote] for weights, bias, vote in units])


def _from_x_side(model: Callable[..., Any]) -> Mistake:
    return Mistake(
        "inputs-from-x-side",
        "It takes +1 to mean X, whoever is to move. The network's inputs are +1 for the side to "
        "move, so with O to move the signs must be turned round.",
        acts_like(model, for_x=True),
    )


network_output = Exercise(
    "network_output",
    points=2,
    cases=lambda: (Case(board, board, units) for board, units in _networks()),
    unit="networks",
    is_sample=True,
    keeps_arguments=False,
    right=_output,
    why=lambda board, units: (
        f"{_say_totals(board, units)} Each that is above 0 is multiplied by its vote."
    ),
    mistakes=[
        Mistake(
            "no-relu",
            "A unit whose total is below 0 still has its say. It should be off, and pass on 0.",
            acts_like(_output, relu=False),
        ),
        Mistake(
            "relu-on-output",
            "It gives 0 whenever the output should be negative. Only the hidden units use ReLU.",
            acts_like(lambda board, units: Near(max(_output(board, units).number, 0))),
        ),
        Mistake(
            "bias-for-each-input",
            "Each unit's bias is counted nine times. Add it once, outside the loop over the cells.",
            acts_like(_with_nine_biases),
        ),
        _from_x_side(_output),
    ],
    hints=[
        "Work out the nine inputs first. `board.values` has them for X; what if O is to move?",
        "`for weights, bias, vote in units:` takes each unit apart. Its total is the bias, plus "
        "each weight times its input.",
        "Add `vote * max(total, 0)` to the output, for each unit.",
    ],
)


def _squared_error(board: Board, target: float) -> Loss:
    def loss(weights: Sequence[float]) -> float:
        return (_weighted_sum(weights, inputs_of(board)) - target) ** 2

    return loss


def _losses() -> Iterator[Case]:
    """Halves and quarters add up exactly, so a nudge can be undone by subtracting it."""
    rng = sample_rng()
    for board in [*some_boards(every=37), Board.parse([list("XOX.")]), late_cells()]:
        weights = [_draw(rng, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0) for _ in board.cells]
        loss = _squared_error(board, _draw(rng, -2.75, 3.125))
        yield Case(board, loss, weights, _draw(rng, 0.125, 0.25))


def _loss_after(loss: Loss, weights: list[float], place: int, nudge: float) -> float:
    return loss([weight + nudge * (n == place) for n, weight in enumerate(weights)])


def _slopes(loss: Loss, weights: list[float], nudge: float, down: int = 1, span: int = 2) -> Any:
    after = partial(_loss_after, loss, weights)
    rises = [after(n, nudge) - after(n, -nudge * down) for n in range(len(weights))]
    return near([rise / (span * nudge) for rise in rises])


def _why_slopes(loss: Loss, weights: list[float], nudge: float) -> str:
    after = partial(_loss_after, loss, weights)
    place = max(range(len(weights)), key=lambda n: abs(after(n, nudge) - after(n, -nudge)))
    return (
        "This loss is the squared error of a weighted sum of the board's inputs. For example, with "
        f"only weight {place} moved, it is {after(place, nudge):g} at {weights[place] + nudge:g} "
        f"and {after(place, -nudge):g} at {weights[place] - nudge:g}, which are {2 * nudge} apart."
    )


two_way_slopes = Exercise(
    "two_way_slopes",
    points=2,
    cases=_losses,
    unit="losses",
    is_sample=True,
    right=_slopes,
    why=_why_slopes,
    mistakes=[
        Mistake(
            "slope-twice-too-big",
            "Every slope is twice what it should be. The two settings are two nudges apart.",
            acts_like(_slopes, span=1),
        ),
        Mistake(
            "nudges-one-way",
            "It compares a nudge up with no nudge, as the lesson did. Go down too.",
            acts_like(_slopes, down=0, span=1),
        ),
    ],
    hints=[
        "For each place, make two copies of the list: one with that weight raised, and one with "
        "it lowered. All the other weights must be as they were given.",
        "The slope is the difference of the two losses, divided by the distance between the two "
        "settings.",
    ],
)


def _studied_lists() -> Iterator[Case]:
    """Each list has boards with as many marks. Half of the lists have a twin among them."""
    rng, boards = sample_rng(), some_boards(every=1)
    alike = {free: [b for b in boards if len(b.moves) == free] for free in range(1, 9)}
    for number, board in enumerate(boards[::7]):
        studied = [_draw(rng, *alike[len(board.moves)]) for _ in range(3)]
        if number % 2:
            studied[number % 3] = _draw(rng, *board.symmetries())
        yield Case(board, board, studied)
    last = boards[-1]
    strangers = [board for board in boards[-400:] if board not in last.symmetries()][:110]
    for studied in ([], strangers, [*strangers, last.symmetries()[1]]):
        yield Case(last, last, studied)


def _twins(board: Board, studied: list[Board]) -> list[Board]:
    return [other for other in studied if other in board.symmetries()]


is_unseen = Exercise(
    "is_unseen",
    points=2,
    cases=_studied_lists,
    unit="pairs of a position and a training set",
    is_sample=True,
    keeps_arguments=False,
    right=lambda board, studied: not _twins(board, studied),
    why=lambda board, studied: (
        f"{twins[0]!r} is in the same symmetry class."
        if (twins := _twins(board, studied))
        else "No turn or flip of this board is in the list."
    ),
    mistakes=[
        Mistake(
            "twin-leaks",
            "It looks for one form of the board, and the list may hold any of its turns and "
            "flips. So a twin slips through, and the test is easier than it seems.",
            lambda evidence: any(
                always_gives(model)(evidence)
                for model in (
                    lambda board, studied: board not in studied,
                    lambda board, studied: board.canonical() not in studied,
                    lambda board, studied: board not in [each.canonical() for each in studied],
                )
            ),
        )
    ],
    hints=[
        "`canonical()` picks one board to stand for a class. Must that be the one in the list?",
        "Compare like with like: each board of the list has a canonical form too.",
    ],
)


def _stepped(
    board: Board,
    units: list[Unit],
    target: int,
    step: float,
    factor: int = 2,
    gate: bool = True,
    is_hasty: bool = False,
) -> Any:
    blame, inputs = factor * (_output(board, units).number - target), inputs_of(board)
    new = []
    for (weights, bias, vote), total in zip(units, _totals(board, units), strict=True):
        new_vote = vote - step * blame * max(total, 0)
        own = blame * (new_vote if is_hasty else vote) * (total > 0 or not gate)
        moved = [w - step * own * number for w, number in zip(weights, inputs, strict=True)]
        new.append([moved, bias - step * own, new_vote])
    return near(new)


def _why_stepped(board: Board, units: list[Unit], target: int, step: float) -> str:
    output = _output(board, units).number
    blame = 2 * (output - target)
    pairs = zip(units, _totals(board, units), strict=True)
    blames = [blame * vote if total > 0 else 0 for (*_, vote), total in pairs]
    return (
        f"{_say_totals(board, units)} The output is {output:g}, so its blame is {blame:g}. "
        f"Each unit's blame: {_say(blames)}."
    )


def _blames_off_units(model: Callable[..., Any]) -> Mistake:
    return Mistake(
        "off-unit-blamed",
        "It counts units that are off. Such a unit passes on 0 before a nudge and after it, so "
        "nothing goes back through it.",
        acts_like(model, gate=False),
    )


train_step = Exercise(
    "train_step",
    points=3,
    cases=lambda: (
        Case(board, board, units, number % 3 - 1, (0.1, 0.05)[number % 2])
        for number, (board, units) in enumerate(_networks())
    ),
    unit="networks",
    is_sample=True,
    right=_stepped,
    why=_why_stepped,
    mistakes=[
        Mistake(
            "steps-uphill",
            "Every number moves the wrong way, so the loss would rise. Two signs decide the way, "
            "and turning either one round mends it, so check both: the error is the output minus "
            "the target, and a step times a slope is subtracted.",
            acts_like(_stepped, factor=-2),
        ),
        Mistake(
            "blame-not-doubled",
            "Every number moves half as far as it should. The output's blame is twice its error.",
            acts_like(_stepped, factor=1),
        ),
        _blames_off_units(_stepped),
        Mistake(
            "blame-through-new-weight",
            "It passes the blame back through a vote that it has already changed. All the slopes "
            "belong to the network as it was.",
            acts_like(_stepped, is_hasty=True),
        ),
    ],
    hints=[
        "Find the output first, with exercise 1's function. Its blame is `2 * (output - target)`.",
        "A unit's blame is the output's blame times its vote if it is on, and otherwise 0.",
        "The slope of a vote is the unit's signal times the output's blame. That of a weight is "
        "its input times the unit's blame, and that of the bias is the unit's blame.",
    ],
)


def _cell_slopes(board: Board, units: list[Unit], gate: bool = True, for_x: bool = False) -> Any:
    pairs = zip(units, _totals(board, units, for_x), strict=True)
    heard = [unit for unit, total in pairs if total > 0 or not gate]
    return near([sum(vote * weights[cell] for weights, _, vote in heard) for cell in range(9)])


cell_slopes = Exercise(
    "cell_slopes",
    points=3,
    cases=lambda: (Case(board, board, units) for board, units in _networks()),
    unit="networks",
    is_sample=True,
    keeps_arguments=False,
    right=_cell_slopes,
    why=lambda board, units: (
        f"{_say_totals(board, units)} A nudge to an input reaches the output through each unit "
        "that is on, multiplied by a weight and then by a vote."
    ),
    mistakes=[_blames_off_units(_cell_slopes), _from_x_side(_cell_slopes)],
    hints=[
        "Nudge one input by 0.001. How far does each unit's total move? And then the output?",
        "Add up over the units that are on. The size of the input itself matters only in "
        "deciding which those are.",
    ],
)

EXERCISES = (network_output, two_way_slopes, is_unseen, train_step, cell_slopes)
