"""Exercises for lesson 15: self-play."""

import random
from collections.abc import Iterator
from functools import cache
from math import exp, sqrt
from typing import Any

from tttlib.checks.catalogue.common import (
    best_cells,
    one_game_to_each_end,
    sample_boards,
    table,
    verdict,
)
from tttlib.checks.catalogue.kinds import player_exercise
from tttlib.checks.catalogue.large_boards import late_cells, many_moves
from tttlib.checks.catalogue.network import acts_like, inputs_of, near, some_boards
from tttlib.checks.exercise import Case, Exercise, Mistake
from tttlib.checks.expect import AnyOf
from tttlib.checks.sampling import sample_rng
from tttlib.game import Board, ConnectFour, Game, Misere, play_game
from tttlib.game.position import SIGN, Position
from tttlib.game.shape import CLASSIC
from tttlib.players import random_player

Table = dict[int, float]  # a number for each move


def _random_shares(moves: tuple[int, ...], rng: random.Random) -> Table:
    """Hundredths, or for many moves thousandths, that add up to 1. None of them is 0."""
    sizes, whole = [1 + 20 * rng.random() ** 3 for _ in moves], 100 if len(moves) < 20 else 1000
    parts = [max(1, int(whole * size / sum(sizes))) for size in sizes]
    parts[parts.index(max(parts))] += whole - sum(parts)
    return {move: part / whole for move, part in zip(moves, parts, strict=True)}


def _puct(average: float, prior: float, visits: float, all_visits: float) -> float:
    return average + 2 * prior * sqrt(all_visits + 1) / (1 + visits)


def _nodes() -> Iterator[Case]:
    rng = sample_rng()
    for board in some_boards(every=7):
        most = 3 if rng.random() < 0.5 else 9
        visits = {cell: int(rng.random() * most) for cell in board.moves}
        totals = {cell: round(n * (2 * rng.random() - 1), 1) + 0 for cell, n in visits.items()}
        yield Case(board, board, _random_shares(board.moves, rng), visits, totals)
    wide = many_moves([])  # only its last move has done well
    visits, totals = dict.fromkeys(wide.moves, 5), dict.fromkeys(wide.moves, 0.0)
    yield Case(wide, wide, dict.fromkeys(wide.moves, 1 / 120), visits, totals | {167: 4.0})


def _numbers(
    board: Board,
    priors: Table,
    visits: Table,
    totals: Table,
    for_x: bool = False,
    divides: bool = True,
) -> Table:
    sign, all_visits = 1 if for_x else SIGN[board.turn], sum(visits.values())
    averages = {c: sign * totals[c] / (n if divides and n else 1) for c, n in visits.items()}
    return {cell: _puct(averages[cell], priors[cell], n, all_visits) for cell, n in visits.items()}


def _puct_move(board: Board, priors: Table, visits: Table, totals: Table, **fault: bool) -> AnyOf:
    return AnyOf(best_cells(board, _numbers(board, priors, visits, totals, **fault).__getitem__))


def _why_puct(board: Board, priors: Table, visits: Table, totals: Table) -> str:
    numbers = _numbers(board, priors, visits, totals)
    return f"For {board.turn}, PUCT gives {table(board, lambda cell: f'{numbers[cell]:.3f}')}."


puct_move = player_exercise(
    "puct_move",
    points=2,
    cases=_nodes,
    unit="nodes",
    is_sample=True,
    keeps_arguments=False,
    right=_puct_move,
    why=_why_puct,
    mistakes=[
        Mistake(
            "puct-for-x-only",
            "With O to move, it still favours the moves that are good for X. The totals are from "
            "X's side, so O must turn the average round, and only the average.",
            acts_like(_puct_move, for_x=True),
        ),
        Mistake(
            "puct-total-for-average",
            "It uses a move's total where the rule has its average. Divide by that move's visits.",
            acts_like(_puct_move, divides=False),
        ),
    ],
    hints=[
        "Work out one number for each cell, and keep them in a dictionary. "
        "`sum(visits.values())` gives all the visits.",
        "A total of -3 in 4 visits is an average of -0.75 for X, and so of +0.75 for O.",
    ],
)


def _examples(
    moves: list[int], side: int = 1, value_for_x: bool = False, inputs_for_x: bool = False
) -> list[Any]:
    game = Game(tuple(moves))
    result = side * SIGN[game.winner]
    return [
        [inputs_of(board, inputs_for_x), result * (1 if value_for_x else SIGN[board.turn])]
        for board in game.boards[:-1]
    ]


def _with_draws_lost(moves: list[int]) -> list[Any]:
    return [[inputs, result or -1] for inputs, result in _examples(moves)]


game_examples = Exercise(
    "game_examples",
    points=2,
    cases=lambda: (Case(game.board, list(game.moves)) for game in one_game_to_each_end()[::3]),
    unit="games",
    is_sample=True,
    keeps_arguments=False,
    right=_examples,
    why=lambda moves: (
        f"{verdict(Game(tuple(moves)).board)} There are {len(moves)} examples, one from before "
        "each move. The first is seen by X, the second by O, and so on."
    ),
    mistakes=[
        Mistake(
            "target-from-x-side",
            "Every example gets the result for X. But the network sees a board as the side to "
            "move does, so it would learn that O's lost positions are good for O.",
            acts_like(_examples, value_for_x=True),
        ),
        Mistake(
            "target-for-other-side",
            "Each target is the result for the side that is not to move. The network would learn "
            "to lose.",
            acts_like(_examples, side=-1),
        ),
        Mistake(
            "inputs-from-x-side",
            "The inputs have +1 for X, whoever is to move. They must be seen from the same side "
            "as the target.",
            acts_like(_examples, inputs_for_x=True),
        ),
        Mistake(
            "draw-counts-as-loss",
            "In a drawn game, every target is -1. A side that did not win has not always lost: "
            "when `.winner` is None, the target is 0.",
            acts_like(_with_draws_lost),
        ),
    ],
    hints=[
        "Play the game through first, keeping the board from before each move. Only then do you "
        "know who won.",
        "With a sign of +1 when X is to move and -1 when O is, multiply both the board's values "
        "and X's result by that sign.",
    ],
)


def _turns() -> Iterator[Case]:
    rng = sample_rng()
    for board in some_boards(every=97):
        shares = _random_shares(board.moves, rng)
        for order in CLASSIC.symmetries:
            yield Case(board, inputs_of(board), [shares.get(c, 0) for c in range(9)], list(order))


def _turned(
    inputs: list[int], shares: list[float], order: list[int], undone: str = ""
) -> list[list[Any]]:
    back = [order.index(cell) for cell in range(9)]
    return [
        [inputs[cell] for cell in (back if "inputs" in undone else order)],
        near([shares[cell] for cell in (back if "shares" in undone else order)]),
    ]


turned_example = Exercise(
    "turned_example",
    points=2,
    cases=_turns,
    unit="pairs of an example and a symmetry",
    is_sample=True,
    right=_turned,
    why=lambda inputs, shares, order: (
        f"New cell 0 gets the mark and the share of old cell {order[0]}, new cell 1 those of old "
        f"cell {order[1]}, and so on."
    ),
    mistakes=[
        Mistake(
            "shares-turned-backwards",
            "The board turns one way, and the shares the other. A flip or a half turn is the same "
            "both ways, so only the quarter turns show it.",
            acts_like(_turned, undone="shares"),
        ),
        Mistake(
            "both-turned-backwards",
            "The board and the shares turn together, but the wrong way. `order[cell]` is where a "
            "new cell's contents come from, and not where an old cell's go.",
            acts_like(_turned, undone="inputs and shares"),
        ),
    ],
    hints=[
        "Try the quarter turn of the example. Where does the mark in cell 0 end up? And the "
        "share in cell 1? Are they still side by side?",
        "One line fetches from `order[cell]`, and the other sends to it.",
    ],
)


def _scored() -> Iterator[Case]:
    rng = sample_rng()
    for board in some_boards(every=19):
        scores = [int(rng.random() * 13 - 6) / 2 for _ in range(9)]
        shares = _random_shares(board.moves, rng)
        yield Case(board, board, scores, [shares.get(cell, 0) for cell in range(9)])


def _priors(board: Board, scores: list[float], taken: str = "left out") -> list[float]:
    """The softmax. A taken cell is "left out" of it, "kept", or given a "zero score"."""
    other = 1 if taken == "zero score" else 0
    sizes = [exp(scores[c]) if c in board.moves or taken == "kept" else other for c in range(9)]
    return [size / sum(sizes) for size in sizes]


def _blame(
    board: Board,
    scores: list[float],
    shares: list[float],
    taken: str = "left out",
    sign: int = 1,
    blames_all: bool = False,
) -> Any:
    priors, blamed = _priors(board, scores, taken), range(9) if blames_all else board.moves
    return near([sign * (priors[c] - shares[c]) if c in blamed else 0 for c in range(9)])


legal_blame = Exercise(
    "legal_blame",
    points=3,
    cases=_scored,
    unit="lists of scores",
    is_sample=True,
    keeps_arguments=False,
    right=_blame,
    why=lambda board, scores, shares: (
        "With the softmax of the free cells alone, the prior is "
        f"{table(board, lambda cell: f'{_priors(board, scores)[cell]:.3f}')}. "
        "A taken cell's score changes nothing."
    ),
    mistakes=[
        Mistake(
            "softmax-over-taken-cells",
            "The taken cells still get a part of the softmax, so the free cells' priors add up "
            "to less than 1. Leave them out before you divide. A score of 0 is not enough, since "
            "`exp(0)` is 1.",
            lambda evidence: any(
                acts_like(_blame, taken=taken, blames_all=blames_all)(evidence)
                for taken in ("kept", "zero score")
                for blames_all in (False, True)
            ),
        ),
        Mistake(
            "blame-wrong-sign",
            "Every sign is the wrong way round. A cell that the network likes too much has a "
            "positive slope: raising its score would raise the loss.",
            acts_like(_blame, sign=-1),
        ),
    ],
    hints=[
        "If you nudge the score of a taken cell, what happens to the loss?",
        "Among the free cells, all is as in the lesson. Take the softmax of their scores alone.",
    ],
)


@cache
def _opinion(position: Any) -> tuple[Table, float]:
    rng = random.Random("".join(position.cells))
    value = int(rng.random() * 161 - 80) / 100
    return _random_shares(position.moves, rng) if position.moves else {}, value


def judge(position: Any) -> tuple[Table, float]:
    """A made-up network: priors, and a value for the side to move. It knows no rules."""
    priors, value = _opinion(position)
    return dict(priors), value


def _worth(position: Any, move: int, fault: str = "") -> float:
    """What a move is worth to the side that makes it."""
    after = position.play(move)
    if not after.is_over and fault == "takes it for X's":
        return judge(after)[1] * SIGN[position.turn]
    if not after.is_over or fault == "asks the judge":
        return judge(after)[1] * (1 if fault == "keeps the sign" else -1)
    if fault == "the mover wins":
        return abs(SIGN[after.winner])
    return SIGN[after.winner] * SIGN[position.turn]


def _search(position: Any, simulations: int, fault: str = "") -> tuple[Table, bool]:
    """The visits, and whether any choice was so close that rounding could decide it."""
    priors, is_close = judge(position)[0], False
    visits: Table = dict.fromkeys(priors, 0)
    averages: Table = dict.fromkeys(priors, 0)
    for done in range(simulations):
        numbers = {move: _puct(averages[move], priors[move], visits[move], done) for move in priors}
        best = max(numbers, key=numbers.__getitem__)
        is_close |= sum(number > numbers[best] - 1e-6 for number in numbers.values()) > 1
        visits[best] += 1
        averages[best] = _worth(position, best, fault)
    return visits, is_close


def _visits(position: Any, _: object, simulations: int, fault: str = "") -> Table:
    return _search(position, simulations, fault)[0]


def _has_few_moves(board: Board) -> bool:
    return 2 <= len(board.moves) <= 4


def _roots() -> Iterator[Case]:
    boards = some_boards(every=53)
    games = [play_game(random_player, random_player, seed, ConnectFour()) for seed in range(6)]
    discs = [position for game in games for position in game.boards[-4:-1]]
    roots: list[Position] = [*boards, *map(Misere, boards), *discs]
    searches = [(position, (3, 6, 12)[number % 3]) for number, position in enumerate(roots)]
    searches += [(board, 130) for board in sample_boards(late_cells(), 6, _has_few_moves)]
    searches.append((many_moves([]).play(145), 2))  # here the judge likes a late move
    for position, simulations in searches:
        if not _search(position, simulations)[1]:
            yield Case(position, position, judge, simulations)


def _why_visits(position: Any, _: object, simulations: int) -> str:
    worths = {move: _worth(position, move) + 0 for move in position.moves}
    return f"Each move's prior: {judge(position)[0]}. Its worth to {position.turn}: {worths}."


shallow_visits = Exercise(
    "shallow_visits",
    points=3,
    cases=_roots,
    unit="positions of three games",
    is_sample=True,
    right=_visits,
    why=_why_visits,
    off_limits=["search"],
    mistakes=[
        Mistake(
            "judges-finished-game",
            "It asks the judge about finished games too. Only the rules know who has won, and "
            "without them no truth ever gets into the search.",
            acts_like(_visits, fault="asks the judge"),
        ),
        Mistake(
            "child-value-not-turned",
            "It takes the judge's value of the next position as it stands. That value is for the "
            "opponent, who is to move there.",
            acts_like(_visits, fault="keeps the sign"),
        ),
        Mistake(
            "judge-value-from-x-side",
            "It takes the judge's value to be from X's side, as in the lesson. Here it is for the "
            "side to move in the position that the judge is given.",
            acts_like(_visits, fault="takes it for X's"),
        ),
        Mistake(
            "last-mover-wins",
            "It supposes that whoever ends the game with a line has won. In misère they have "
            "lost, so look at `.winner`.",
            acts_like(_visits, fault="the mover wins"),
        ),
    ],
    hints=[
        "Keep two dictionaries, `visits` and `totals`, that start at 0 for every move. Each "
        "simulation chooses a move, finds a value for it, and adds to both.",
        "If you keep the totals from X's side, your `puct_move` can do the choosing.",
        "From X's side, a finished game is worth `SIGN[after.winner]`. Any other is worth the "
        "judge's value times `SIGN[after.turn]`.",
    ],
)

EXERCISES = (puct_move, game_examples, turned_example, legal_blame, shallow_visits)
