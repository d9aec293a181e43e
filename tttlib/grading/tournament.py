"""The class's players meet: everyone against everyone, as X and as O."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import combinations, permutations
from pathlib import Path
from typing import Any
from zlib import crc32

from tttlib.analysis.refereeing import Bout, referee
from tttlib.analysis.results import Tournament
from tttlib.analysis.standings import Match
from tttlib.course.errors import CourseError
from tttlib.game import Board, Game
from tttlib.grading.downloads import open_download
from tttlib.grading.entrants import Entrant, Seat, enter
from tttlib.grading.reports import render
from tttlib.grading.results_folder import ResultsFolder
from tttlib.grading.running.pool import run_all
from tttlib.grading.running.session import Settings
from tttlib.grading.students import sort_by_student

BOARD = Board(7, 7, 4)
PAGE = "tournament.html"
MAX_GAMES = 50_000
SETUP_SECONDS = 120.0  # for each statement that a player needs, such as its training


@dataclass(frozen=True)
class Rules:
    """Which function plays, its time for a move, and how many games a pair plays with each mark."""

    function: str
    seconds: float
    games: int


def hold_tournament(
    source: Path, out: Path, rules: Rules, jobs: int | None = None
) -> tuple[Tournament, list[str]]:
    """Play it, and write its page into `out`. Give the results, and why anyone was left out."""
    if not rules.function.isidentifier():
        raise CourseError(f"{rules.function!r} is not a name that a function can have.")
    folder = ResultsFolder(out, source, "tournament")
    folder.require_ours(PAGE)
    settings = Settings([rules.function], SETUP_SECONDS)
    entrants, remarks = _entries(source, settings, rules, jobs)
    play = partial(_matches, folder=folder, settings=settings, rules=rules)
    pairs = list(combinations(entrants, 2))
    played = run_all(play, pairs, jobs, settings.cancel, "Playing", "pairs")
    result = Tournament(tuple(match for matches in played for match in matches))
    folder.write(PAGE, _page(result, rules, remarks))
    folder.finish(is_complete=True)
    return result, remarks


def _entries(
    source: Path, settings: Settings, rules: Rules, jobs: int | None
) -> tuple[list[Entrant], list[str]]:
    with open_download(source) as files:
        uploads = list(sort_by_student(files)[0].values())
        if (games := len(uploads) * (len(uploads) - 1) * rules.games) > MAX_GAMES:
            raise CourseError(
                f"That could take {games:,} games, and the limit is {MAX_GAMES:,}. "
                "Split the class, or lower --games."
            )
        work = partial(enter, settings=settings)
        entries = run_all(work, uploads, jobs, settings.cancel, "Loading", "students")
    entrants = [entry for entry in entries if isinstance(entry, Entrant)]
    remarks = [entry for entry in entries if isinstance(entry, str)]
    if len(entrants) < 2:
        problem = f"A tournament needs two players, and {source} has {len(entrants)}."
        raise CourseError("\n".join([problem, *remarks[:10]]))
    return entrants, remarks


def _matches(
    pair: Sequence[Entrant], folder: ResultsFolder, settings: Settings, rules: Rules
) -> list[Match]:
    """A pair's two matches, played now or in an earlier run."""
    code = [(each.name, [(s.source, s.index) for s in each.statements]) for each in pair]
    games = folder.remembered((code, rules), lambda: {"games": _play(pair, settings, rules)})
    bouts = [Bout(x, o, Game(moves, BOARD), fault) for x, o, moves, fault in games["games"]]
    return [Match.of([bout for bout in bouts if bout.x == each.name]) for each in pair]


def _play(pair: Sequence[Entrant], settings: Settings, rules: Rules) -> list[Any]:
    with (
        closing(Seat(pair[0], settings, rules.seconds)) as first,
        closing(Seat(pair[1], settings, rules.seconds)) as second,
    ):
        asks = {pair[0].name: first.ask, pair[1].name: second.ask}
        bouts = [
            referee(asks[x], asks[o], BOARD, crc32(ascii((x, o, game)).encode()), (x, o))
            for x, o in permutations(asks)
            for game in range(rules.games)
        ]
    return [(bout.x, bout.o, bout.game.moves, bout.fault) for bout in bouts]


def _page(result: Tournament, rules: Rules, remarks: Sequence[str]) -> bytes:
    return render(
        PAGE,
        rules=rules,
        board=BOARD,
        standings=result.standings,
        games_each=2 * rules.games * (len(result.standings) - 1),
        games=[_replay(bout) for bout in result.bouts],
        faults={bout.offender: bout.fault for bout in reversed(result.forfeits)},
        remarks=remarks,
    )


def _replay(bout: Bout) -> dict[str, Any]:
    result = f"{bout.winner} wins" if bout.winner else "A draw"
    return {
        "x": bout.x,
        "o": bout.o,
        "moves": bout.game.moves,
        "line": bout.game.board.winning_line or (),
        "result": result + (" by forfeit" if bout.fault else ""),
        "fault": bout.fault or "",
    }
