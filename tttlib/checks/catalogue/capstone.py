"""Exercises for lesson 12: the capstone."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from typing import Any

from tttlib.checks.catalogue.common import name_cells, on_sample, sample_boards, table, unfinished
from tttlib.checks.catalogue.kinds import player_exercise
from tttlib.checks.catalogue.large_boards import (
    CORNER_FORK,
    last_cell_forks,
    late_cells,
    many_moves,
)
from tttlib.checks.exercise import SEARCH_SECONDS, Case, Evidence, Exercise, Mistake
from tttlib.checks.expect import AllOf, AnyOf
from tttlib.game import Board
from tttlib.game.board import rows_of
from tttlib.game.position import OTHER, SIGN
from tttlib.players.rules import block, fork, win
from tttlib.search import line_score

ARENA = Board(7, 7, 4)
# Here the only fork touches no mark, or another cell has a better line score, or it is in the
# first or the last cell.
HIDDEN_FORKS = (
    "..XXO../......./XO...../X....../O....../......./......O",
    ".XX...X/.OX..../..O..O./......./...O.X./.....O./.......",
    ".X.XO.O/X....../......./X....../O....../......./......O",
    "O....../......./......O/......X/......./......X/O.OX.X.",
)
# Here every forcing win needs the first or the last free cell, for its first or its second threat.
NARROW_WINS = (
    "XXX../.XOXO/OO.../.O..X/XOXO.",
    "O.XO./XX.O./...XO/..OXO/O.XX.",
    "X...X/.X.O./OXOX./X...O/.O.O.",
    "O...X/XXO.X/.XO.O/...../X.O.O",
)
Grid = list[list[str]]


def _near(board: Board, reach: int) -> list[int]:
    marks = [divmod(cell, board.cols) for cell, mark in enumerate(board.cells) if mark != "."]
    return [
        cell
        for cell in board.moves
        if any(
            max(abs(cell // board.cols - r), abs(cell % board.cols - c)) <= reach for r, c in marks
        )
    ]


def _is_early(board: Board) -> bool:
    return not board.is_over and len(board.cells) - len(board.moves) <= 6


def _reaches() -> Iterator[Case]:
    for start in (ARENA, Board(4, 8, 4)):
        corners = [start.play(0), start.play(start.moves[-1])]
        for board in [start, *sample_boards(start, 15, _is_early), *corners]:
            yield from (Case(board, board, reach) for reach in (1, 2))
    for board in (many_moves([]), many_moves(["XO"]), late_cells().play(167)):
        yield from (Case(board, board, reach) for reach in (1, 3, 9, 10))


near_cells = Exercise(
    "near_cells",
    points=2,
    cases=_reaches,
    unit="pairs of a position and a reach",
    is_sample=True,
    right=lambda board, reach: AllOf(_near(board, reach)),
    why=lambda board, reach: (
        f"A cell counts only if some mark is within {reach} of it, both down and across."
    ),
    hints=[
        "First make a list of the row and the column of every mark.",
        "`abs(a - b)` is the distance between two rows, or two columns. Both must be in reach.",
    ],
)


def _run(grid: Grid, row: int, col: int, wraps: bool = False) -> int:
    """With `wraps`, it makes the mistake of letting an index go below 0."""
    size = len(grid)
    inside = range(-size if wraps else 0, size)

    def length(down: int, across: int) -> int:
        r, c, count = row + down, col + across, 0
        while r in inside and c in inside and grid[r][c] == grid[row][col]:
            r, c, count = r + down, c + across, count + 1
        return count

    return max(
        1 + length(a, b) + length(-a, -b) for a, b in product((-1, 0, 1), repeat=2) if a or b
    )


def _marks() -> Iterator[Case]:
    for board in sample_boards(Board(5, 5, 4), 10, lambda _: True):
        for cell, mark in enumerate(board.cells):
            if mark != ".":
                yield Case(board, [list(row) for row in rows_of(board)], *divmod(cell, 5))
    for size in (12, 50):  # a run along the whole of the last row, and of the last column
        across = Board.parse(["." + "O" * (size - 1), *["." * size] * (size - 2), "X" * size], size)
        down = Board.parse(list(map("".join, zip(*rows_of(across), strict=True))), size)
        for board in (across, down):
            yield Case(board, [list(row) for row in rows_of(board)], size - 1, size - 1)


def _wraps_round(evidence: Evidence) -> bool:
    imitate = partial(_run, wraps=True)
    answered = [trial for trial in evidence.failures if "IndexError" not in trial.call.raised]
    return bool(answered) and all(trial.value == imitate(*trial.arguments) for trial in answered)


longest_run = Exercise(
    "longest_run",
    points=2,
    cases=_marks,
    unit="marks on square boards",
    is_sample=True,
    keeps_arguments=False,
    right=_run,
    why=lambda grid, row, col: (
        f"No unbroken line of {grid[row][col]}s through row {row}, column {col} is longer."
    ),
    mistakes=[
        Mistake(
            "negative-index",
            "It runs off the top or the left of the board, and comes back on the far side. "
            "Python takes an index of -1 to mean the last item, and raises no error.",
            _wraps_round,
        )
    ],
    hints=[
        "Look at where the marks are on the board that fails. Are they really next to each other?",
        "The loop guards two edges of the board. How many are there?",
    ],
)


@cache
def _forcing_wins(board: Board, moves: int) -> list[int]:
    """The cells that win within so many of the mover's moves, by one threat after another."""
    if moves == 1 or win(board):
        return win(board)
    found = []
    for cell in block(board) or board.moves:
        after = board.play(cell)
        replies = [] if win(after) else block(after)
        if replies and _forcing_wins(after.play(replies[0]), moves - 1):
            found.append(cell)
    return found


def _why_forcing(board: Board) -> str:
    if cells := _forcing_wins(board, 3):
        return f"{board.turn} can begin with {name_cells(cells, 'or')}."
    if not any(block(board.play(cell)) for cell in board.moves):
        return f"{board.turn} can neither win at once nor make a threat."
    return f"Every run of threats by {board.turn} dries up, is answered, or takes too long."


def _rare_wins() -> list[Board]:
    small, _, large = last_cell_forks()
    first = Board.parse([row[::-1] for row in CORNER_FORK[::-1]], k=5)  # only cell 0 wins
    # X must block, and that is a fork. With a free choice, 106 moves would take minutes to search.
    wide = many_moves(["XO...O", ".O...X", "..O..X", "...O.X", "....O.", "OXXX.."])
    return [*(Board.parse(text, k=4) for text in NARROW_WINS), first, small, wide, large]


has_forcing_win = Exercise(
    "has_forcing_win",
    points=4,
    cases=on_sample({Board(5, 5, 4): 12, Board(6, 6, 4): 6}, unfinished, _rare_wins),
    is_sample=True,
    right=lambda board: bool(_forcing_wins(board, 3)),
    why=_why_forcing,
    seconds=SEARCH_SECONDS,
    hints=[
        "Write a helper with a second argument: how many moves you have left. If you can win at "
        "once, the answer is True.",
        "Keep a move only if the opponent then has a cell to block, and no win of their own.",
        "Play their block, and ask the same question with one move fewer. A fork needs no special "
        "case: they block one cell, and you win on the other.",
    ],
)


def _foresee(
    board: Board, depth: int, o_sign: int = SIGN["O"], takes_last: bool = False
) -> tuple[int, list[int]]:
    """The value for the mover, and the line. The last two arguments make the known mistakes."""
    if board.is_over:
        return -1000 - depth if board.winner else 0, []
    if depth == 0:
        return line_score(board) * (o_sign if board.turn == "O" else 1), []
    options = []
    for cell in board.moves[::-1] if takes_last else board.moves:
        value, line = _foresee(board.play(cell), depth - 1, o_sign, takes_last)
        options.append((-value, [cell, *line]))
    return max(options, key=lambda option: option[0])


def _horizons() -> Iterator[Case]:
    for start, games, deepest in (Board(), 10, 3), (Board(4, 4, 3), 2, 2):
        for board in sample_boards(start, games, unfinished):
            yield from (Case(board, board, depth) for depth in range(1, deepest + 1))
    for board in sample_boards(late_cells(), 6, lambda board: len(board.moves) in (4, 5)):
        yield from (Case(board, board, depth) for depth in (2, 4, 120))
    yield Case(wide := many_moves(["O...", "....", "O.O.", "XXX."], k=4), wide, 1)


def _why_line(board: Board, depth: int) -> str:
    def worth(cell: int) -> int:
        return -_foresee(board.play(cell), depth - 1)[0]

    return (
        f"At depth {depth}, the value for {board.turn} is {table(board, worth)}. "
        "The line begins with the first of the best, and each later move is chosen in the same way."
    )


def _answers_like(evidence: Evidence, **mistake: Any) -> bool:
    return all(trial.value == _foresee(*trial.arguments, **mistake)[1] for trial in evidence.trials)


expected_line = Exercise(
    "expected_line",
    points=3,
    cases=_horizons,
    unit="pairs of a position and a depth",
    is_sample=True,
    right=lambda board, depth: _foresee(board, depth)[1],
    why=_why_line,
    mistakes=[
        Mistake(
            "guess-for-x",
            "Its guess at depth 0 is always from X's side. In negamax every value is for the side "
            "to move, and so the guess must be too.",
            partial(_answers_like, o_sign=1),
        ),
        Mistake(
            "last-of-equals",
            "Of equally good moves it takes the highest cell, and the task asks for the lowest. "
            "Only a move that is strictly better should replace the best so far.",
            partial(_answers_like, takes_last=True),
        ),
    ],
    hints=[
        "A line is not enough to compare moves by. Write a helper that returns two things: the "
        "value for the side to move, and the line that leads to it.",
        "Where the search stops, the line is empty. Elsewhere, negate each child's value, but "
        "leave its line as it is.",
        "When a move is strictly better than the best so far, keep its value, and keep "
        "`[cell] + line`.",
    ],
)


def _duties() -> Iterator[Case]:
    """A few positions of each kind: to win, to block, to fork, and quiet."""
    boards = sample_boards(ARENA, 12, lambda b: not b.is_over and len(b.moves) > 28)
    kinds: dict[tuple[bool, ...], list[Board]] = {}
    for board in boards:
        urgent = (bool(win(board)), bool(block(board)))
        kinds.setdefault((*urgent, not any(urgent) and bool(fork(board))), []).append(board)
    tricky = [Board.parse(text, k=4) for text in HIDDEN_FORKS]
    yield from (Case(board, board) for board in (ARENA, *tricky))
    for found in kinds.values():
        yield from (Case(board, board) for board in found[:: max(1, len(found) // 6)][:6])


def _duty(board: Board) -> AnyOf:
    if win(board) or block(board) or not fork(board):
        return AnyOf(win(board) or block(board) or board.moves)
    return AnyOf([cell for cell in board.moves if _keeps_a_fork(board.play(cell))])


def _keeps_a_fork(after: Board) -> bool:
    """Has the move made a fork, or a threat after which there is still a forced win?"""
    replies = block(after)
    return bool(replies and _forcing_wins(after.play(replies[0]), 4))


def _why_duty(board: Board) -> str:
    if win(board):
        return f"{board.turn} can win at once."
    if block(board):
        return f"{OTHER[board.turn]} threatens to win at {name_cells(block(board))}."
    return f"{board.turn} can make a fork, which wins." if fork(board) else "Any free cell will do."


capstone_player = player_exercise(
    "capstone_player",
    points=6,
    cases=_duties,
    is_sample=True,
    right=_duty,
    why=_why_duty,
    plays_to_win=True,
    off_limits=["players.lookout", "players.lookahead"],
    hints=[
        "Put the sure things first: a win, then a block, then a fork. Think only if there is none.",
        "A fork can lie two cells away from every mark, so look for one among all the free cells.",
        "For the quiet moves, start from the lesson's `greedy`, and improve it one step at a time.",
    ],
)

EXERCISES = (near_cells, longest_run, has_forcing_win, expected_line, capstone_player)
