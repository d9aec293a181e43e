"""Time tttlib beside OpenSpiel, easyAI and bitbully: python benchmarks/speed.py [ROW ...]

Each run has a new process, so that no cache is warm. The method is in docs/performance.md.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from math import inf
from pathlib import Path
from typing import Any

ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")} | {
    "VECLIB_MAXIMUM_THREADS": "1"
}
PEERS = ["pyspiel", "easyAI", "bitbully"]

Job = tuple[Any, ...]  # the name of a function in ours.py or peers.py, then its arguments


@dataclass(frozen=True)
class Row:
    ours: Job
    peer: Job | None  # with no peer, the row measures memory
    goal: float | None  # times as fast as the peer, or megabytes to stay under
    seconds: float = inf  # a goal for our own time


ROWS = {
    "minimax": Row(("full_minimax",), ("full_minimax",), 2),
    "alphabeta": Row(("alpha_beta", "tuned"), ("alpha_beta",), 2),
    "textbook": Row(("alpha_beta", "plain"), ("alpha_beta",), 1),
    "solve": Row(("solve_all", 3, 5478), ("solve_all",), 10),
    "random": Row(("random_games", 1_000_000), ("random_games", 1_000_000), 50),
    "training": Row(("training", 20_000), ("training", 20_000), 10),
    "mcts": Row(("tree_search", 7, 4, 10_000), ("tree_search", "mnk(m=7,n=7,k=4)", 10_000), 3),
    "mcts3x3": Row(("tree_search", 3, 3, 10_000), ("tree_search", "tic_tac_toe", 10_000), None),
    "prove4x4": Row(("prove_draw", 4, 4), ("prove_draw", 4, 4), 50),
    "prove5x5": Row(("prove_draw", 5, 4), ("prove_draw", 4, 4), 3),
    "worst5x5": Row(("prove_openings",), ("prove_draw", 4, 4), None, seconds=2),
    "c4prove": Row(("prove_columns", "median"), ("prove_columns", "median"), None, seconds=1),
    "c4worst": Row(("prove_columns", "worst"), ("prove_columns", "worst"), None),
    "c4mcts": Row(("column_search", 10_000), ("tree_search", "connect_four", 10_000), None),
    "memory": Row(("solve_all", 4, 9_722_011), None, 250),
}


def run_here(module: str, function: str, *arguments: object) -> None:
    """Do one job in this process, and print its CPU seconds and the peak megabytes.

    A job of many parts times them itself, and returns the seconds that count.
    """
    job = getattr(import_module(module), function)
    start = time.process_time()
    seconds = job(*arguments)
    print(
        json.dumps(
            [time.process_time() - start if seconds is None else seconds, peak_bytes() / 1e6]
        )
    )


def peak_bytes() -> int:
    """The most memory that this process has held, the interpreter and imports included."""
    if sys.platform == "win32":
        import psutil

        return int(psutil.Process().memory_info().peak_wset)
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def run_apart(module: str, job: Job) -> list[float]:
    """Do one job in a new process, and give its CPU seconds and peak megabytes."""
    command = [sys.executable, str(Path(__file__)), "--job", json.dumps([module, *job])]
    done = subprocess.run(command, env=os.environ | ONE_THREAD, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{module}.{job[0]} failed:\n{done.stderr}")
    return [float(number) for number in json.loads(done.stdout.splitlines()[-1])]


def measure(row: Row, runs: int) -> tuple[list[str], bool]:
    """The cells of a row of the report, and whether the row meets its goal."""
    ours, peer = [], []
    for _ in range(runs):  # in turns, so that a busy spell slows both sides
        ours.append(run_apart("ours", row.ours))
        peer += [run_apart("peers", row.peer)[0]] if row.peer else []
    seconds = statistics.median(seconds for seconds, _ in ours)
    if not peer:
        peak = max(megabytes for _, megabytes in ours)
        cells = [f"{seconds:.4f} s", "", f"{peak:.0f} MB", f"< {row.goal} MB"]
        return cells, row.goal is None or peak < row.goal
    peer_seconds = statistics.median(peer)
    ratio = peer_seconds / max(seconds, 1e-6)  # a coarse clock may read 0 for a short job
    goal = f"{row.goal}x" if row.goal else f"< {row.seconds} s" if row.seconds < inf else "none"
    cells = [f"{seconds:.4f} s", f"{peer_seconds:.4f} s", f"{ratio:.3f}x", goal]
    return cells, ratio >= (row.goal or 0) and seconds < row.seconds


def show(name: str, cells: list[str], note: str = "") -> None:
    print(f"{name:<10}{''.join(f'{cell:>12}' for cell in cells)}  {note}".rstrip(), flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description="Time tttlib beside its peers.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)}; default all")
    parser.add_argument("--runs", type=int, default=5, help="runs of each side (default 5)")
    parser.add_argument("--job", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.job:
        run_here(*json.loads(options.job))
        return 0
    names = options.rows or list(ROWS)
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}. The rows are {', '.join(ROWS)}.")
    if options.runs < 1:
        parser.error("--runs must be 1 or more.")
    if any(ROWS[name].peer for name in names) and not all(map(find_spec, PEERS)):
        parser.error('the peers are not installed. Run: pip install -e ".[bench]"')
    show("row", ["ours", "peer", "result", "goal"])
    misses = 0
    for name in names:
        cells, is_met = measure(ROWS[name], options.runs)
        show(name, cells, "" if is_met else "MISSED")
        misses += not is_met
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
