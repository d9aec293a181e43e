"""The class's players meet: everyone against everyone, as X and as O from the same openings."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import combinations, permutations
from pathlib import Path
from typing import Any
from zlib import crc32

from tttlib.analysis.openings import ARENA, ARENA_OPENINGS
from tttlib.analysis.refereeing import Bout, referee
from tttlib.analysis.results import Tournament
from tttlib.analysis.standings import Match
from tttlib.course.errors import CourseError
from tttlib.game import Game
from tttlib.grading.downloads import open_download
from tttlib.grading.entrants import Entrant, Seat, borrowed_by, enter
from tttlib.grading.reports import render
from tttlib.grading.results_folder import ResultsFolder
from tttlib.grading.running.pool import run_all
from tttlib.grading.running.session import Settings
from tttlib.grading.students import sort_by_student

PAGE = "tournament.html"
MAX_GAMES = 50_000
SETUP_SECONDS = 120.0  # for each statement that a player needs, such as its training
OPENING_AT = {Game(moves, ARENA).board: name for name, moves in ARENA_OPENINGS.items()}


@dataclass(frozen=True)
class Rules:
    """Which function plays, its time for a move, and how many games a pair plays with each mark."""

    function: str
    seconds: float
    games: int
    has_openings: bool = True  # or else every game starts on the empty board


def hold_tournament(
    source: Path, out: Path, rules: Rules, jobs: int | None = None
) -> tuple[Tournament, list[str]]:
    """Play it, and write its page into `out`. Give the results, and what to look at."""
    if not rules.function.isidentifier():
        raise CourseError(f"{rules.function!r} is not a name that a function can have.")
    folder = ResultsFolder(out, source, "tournament")
    folder.require_ours(PAGE)
    settings = Settings([rules.function], SETUP_SECONDS)
    entrants, remarks = _entries(source, settings, rules, jobs)
    watch = partial(_borrowing, folder=folder, settings=settings, rules=rules)
    remarks += filter(None, run_all(watch, entrants, jobs, settings.cancel, "Watching", "players"))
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


def _borrowing(entrant: Entrant, folder: ResultsFolder, settings: Settings, rules: Rules) -> str:
    """A remark, if the entry calls a player that the capstone rules out. No game depends on it."""
    found = folder.remembered(
        ("borrowed", _identity(entrant), rules),
        lambda: {"name": borrowed_by(entrant, settings, rules.seconds)},
    )["name"]
    remark = f"{entrant.name}'s player calls the library's {found}, which the capstone rules out."
    return f"{remark} Its games count as played." if found else ""


def _identity(entrant: Entrant) -> object:
    """All that its play depends on."""
    return entrant.name, [(s.source, s.index) for s in entrant.statements], entrant.beside


def _matches(
    pair: Sequence[Entrant], folder: ResultsFolder, settings: Settings, rules: Rules
) -> list[Match]:
    """A pair's two matches, played now or in an earlier run."""
    code = list(map(_identity, pair))
    games = folder.remembered((code, rules), lambda: {"games": _play(pair, settings, rules)})
    bouts = [
        Bout(x, o, Game(moves, Game(opening, ARENA).board), fault)
        for x, o, opening, moves, fault in games["games"]
    ]
    return [Match.of([bout for bout in bouts if bout.x == each.name]) for each in pair]


def _play(pair: Sequence[Entrant], settings: Settings, rules: Rules) -> list[Any]:
    with (
        closing(Seat(pair[0], settings, rules.seconds)) as first,
        closing(Seat(pair[1], settings, rules.seconds)) as second,
    ):
        asks = {pair[0].name: first.ask, pair[1].name: second.ask}
        games = []
        for x, o in permutations(asks):
            for number, opening in enumerate(_openings(list(asks), rules)):
                start, seed = Game(opening, ARENA).board, crc32(ascii((x, o, number)).encode())
                bout = referee(asks[x], asks[o], start, seed, (x, o))
                games.append((x, o, opening, bout.game.moves, bout.fault))
    return games


def _openings(names: Sequence[str], rules: Rules) -> list[tuple[int, ...]]:
    """A pair takes them in turn, from a place that depends only on its two names."""
    openings = list(ARENA_OPENINGS.values()) if rules.has_openings else [()]
    first = crc32(ascii(sorted(names)).encode())
    return [openings[(first + game) % len(openings)] for game in range(rules.games)]


def _page(result: Tournament, rules: Rules, remarks: Sequence[str]) -> bytes:
    return render(
        PAGE,
        rules=rules,
        board=ARENA,
        standings=result.standings,
        games_each=2 * rules.games * (len(result.standings) - 1),
        games=[_replay(bout) for bout in result.bouts],
        faults={bout.offender: bout.fault for bout in reversed(result.forfeits)},
        remarks=remarks,
    )


def _replay(bout: Bout) -> dict[str, Any]:
    result = f"{bout.winner} wins" if bout.winner else "A draw"
    opening = OPENING_AT.get(bout.game.start, "")
    given = ARENA_OPENINGS.get(opening, ())
    return {
        "x": bout.x,
        "o": bout.o,
        "opening": opening,
        "given": len(given),
        "moves": (*given, *bout.game.moves),
        "line": bout.game.board.winning_line or (),
        "result": result + (" by forfeit" if bout.fault else ""),
        "fault": f"{bout.offender}: {bout.fault}" if bout.fault else "",
    }
