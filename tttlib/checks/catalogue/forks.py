"""Exercises for lesson 5: forks and audits."""

from collections.abc import Callable, Iterator
from functools import cache

from tttlib.analysis import audit
from tttlib.checks.catalogue.common import PERFECT_PLAYERS, name_cells, on_sample, value_after
from tttlib.checks.catalogue.kinds import player_exercise
from tttlib.checks.catalogue.large_boards import last_cell_forks
from tttlib.checks.exercise import SEARCH_SECONDS, Case, Evidence, Exercise, Mistake, on_boards
from tttlib.checks.expect import AllOf, AnyOf, accepts
from tttlib.game import Board, Player, chances, positions
from tttlib.game.position import OTHER
from tttlib.players import first_of, line_sum, newell_simon
from tttlib.players.rules import any_cell, block, centre, corner, fork, forks, side, win
from tttlib.search import scores


def _why_threats(board: Board, cell: int) -> str:
    cells = block(board.play(cell))
    threat = f"to win at {name_cells(cells)}" if cells else "nothing"
    return f"After playing cell {cell}, {board.turn} threatens {threat}."


threats_made = Exercise(
    "threats_made",
    points=1,
    cases=lambda: (
        Case(board, board, cell) for board in positions() if not win(board) for cell in board.moves
    ),
    unit="pairs of a position and a move",
    right=lambda board, cell: len(block(board.play(cell))),
    why=_why_threats,
    hints=[
        "Play the move first. Whose turn is it on the new board?",
        "Your threats are now the cells that the other side would have to block.",
    ],
)


def _single_minded(player: Player, name: str) -> Player:
    """The same player, but always returning one cell."""

    @cache
    def choose(board: Board) -> int:
        return int(min(chances(player, board)))

    choose.__name__ = name
    return choose


def _slipping_on(move: int) -> Player:
    """A perfect player but for one move, so that losses come at every length up to nine."""

    def choose(board: Board) -> int:
        pick = min if 10 - len(board.moves) == move else max
        return pick(board.moves, key=scores(board).__getitem__)

    return choose


def _players_to_audit() -> Iterator[Case]:
    players: dict[str, Player] = {
        "first_free": any_cell,
        "centre_first": first_of(centre, any_cell),
        "blocker": first_of(block, any_cell),
        "sides_first": first_of(win, block, side, any_cell),
        "corners_first": first_of(win, block, corner, any_cell),
        "line_sum": line_sum,
        "newell_simon": newell_simon,
    }
    players |= {f"slips_on_move_{move}": _slipping_on(move) for move in range(4, 9)}
    for name, player in players.items():
        for mark in "OX":
            yield Case(Board(), _single_minded(player, name), mark)


def _quickest_loss(player: Player, mark: str) -> int | None:
    loss = audit(player, mark).shortest_loss
    return len(loss.moves) if loss else None


def _why_quickest(player: Player, mark: str) -> str:
    loss = audit(player, mark).shortest_loss
    return f"It loses the game {list(loss.moves)}, and none shorter." if loss else "It never loses."


quickest_loss = Exercise(
    "quickest_loss",
    points=2,
    cases=_players_to_audit,
    unit="players and sides",
    is_sample=True,
    right=_quickest_loss,
    why=_why_quickest,
    off_limits=["audit"],
    hints=[
        "Keep a list of all the boards that can arise after 0 moves. From it, make the list for 1 "
        "move, and so on.",
        "On the player's turn a board has one child, and on the opponent's it has one "
        "for each move.",
        "The first time that a list holds a board won by the opponent, you have the answer. If the "
        "list becomes empty, there is no loss.",
    ],
)


def _safe_cells(board: Board) -> AnyOf:
    return AnyOf([cell for cell in board.moves if value_after(board, cell) >= 0] or board.moves)


def _why_safe(board: Board) -> str:
    losing = [cell for cell in board.moves if value_after(board, cell) < 0]
    if not losing:
        return f"No move here lets {OTHER[board.turn]} force a win, so any free cell will do."
    if len(losing) == len(board.moves):
        return f"{OTHER[board.turn]} can force a win already, so any free cell will do."
    return f"After any other move, {OTHER[board.turn]} can force a win."


def _loses_only_to_forks(evidence: Evidence) -> str:
    for trial in evidence.trials:
        wins, blocks = win(trial.board), block(trial.board)
        if not trial.cells or (blocks and not set(trial.cells) <= {*wins, *blocks}):
            return ""
    is_near = [bool(forks(t.board, OTHER[t.board.turn])) for t in evidence.failures]
    if is_near[0]:
        return "By then it is too late: a fork must be stopped before it is made."
    return "On this board the fork is still far off: some openings are lost already." * any(is_near)


never_lose = player_exercise(
    "never_lose",
    points=3,
    right=_safe_cells,
    why=_why_safe,
    plays_to_win=True,
    whole_games=True,
    seconds=SEARCH_SECONDS,
    off_limits=PERFECT_PLAYERS,
    mistakes=[
        Mistake(
            "no-fork-defence",
            "It blocks every single threat, but lets the opponent make two at once. {}",
            _loses_only_to_forks,
            confirm=lambda inquiry: not inquiry.is_typo,
        )
    ],
    hints=[
        "Write a helper that says whether one move is safe, and try it on the example.",
        "After a reply it is your turn again. The opponent's threats are then `block(...)` of that "
        "board, and yours are `win(...)`.",
        "Do not make safety a rule of its own. Filter the cells of `centre`, then of `corner`, "
        "then of `side`, and return the first list that is not empty.",
    ],
)


def _why_forks(board: Board) -> str:
    made = [_why_threats(board, cell) for cell in fork(board)]
    return " ".join(made) or "No move gives two different cells to win on."


big_forks = Exercise(
    "big_forks",
    points=4,
    cases=on_sample(
        {Board(5, 5, 4): 25, Board(4, 6, 3): 25},
        lambda b: b.moves and not win(b),
        lambda: last_cell_forks(50),  # the largest board that there is
    ),
    is_sample=True,
    seconds=SEARCH_SECONDS,
    right=lambda board: AllOf(fork(board)),
    why=_why_forks,
    off_limits=["players.rules.forks"],
    hints=[
        "The lesson counted promising lines. On a big board, two lines can share their last gap.",
        "Count cells, not lines: try each move, and see how many different cells would then win.",
    ],
)


def _winning_forks(board: Board) -> list[int]:
    return [cell for cell in fork(board) if not win(board.play(cell))]


def _why_winning(board: Board) -> str:
    if not fork(board):
        return f"{board.turn} has no fork here."
    return " ".join(
        f"After the fork at cell {cell}, {OTHER[board.turn]} can win at "
        f"{name_cells(win(board.play(cell)), 'or')}."
        if cell not in _winning_forks(board)
        else f"After the fork at cell {cell}, {OTHER[board.turn]} has no line to complete."
        for cell in fork(board)
    )


def _lists(evidence: Evidence, cells: Callable[[Board], list[int]]) -> bool:
    """Does it return just these cells, on every board?"""
    return all(accepts(AllOf(cells(t.board)), t.value, t.board) for t in evidence.trials)


winning_forks = Exercise(
    "winning_forks",
    points=2,
    cases=on_boards(lambda board: board.moves and not win(board)),
    unit="positions in which the side to move cannot win at once",
    right=lambda board: AllOf(_winning_forks(board)),
    why=_why_winning,
    mistakes=[
        Mistake(
            "threat-judged-too-early",
            "It gives up whenever the opponent has a threat. What counts is whether that threat "
            "is still there after the move.",
            lambda evidence: _lists(evidence, lambda board: [] if block(board) else fork(board)),
        ),
        Mistake(
            "fork-before-block",
            "It lists every fork. But the opponent moves next, and has no need to block if they "
            "can complete a line of their own.",
            lambda evidence: _lists(evidence, fork),
        ),
    ],
    hints=[
        "Run the check on the faulty function. On its board, which cell must be blocked, and which "
        "is the fork?",
        "One move can do two jobs. Judge each fork by the board that it leaves.",
        "After your move it is the opponent's turn, so `win` of the new board lists their wins.",
    ],
)

EXERCISES = (threats_made, quickest_loss, never_lose, big_forks, winning_forks)
