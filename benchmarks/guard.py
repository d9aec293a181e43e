"""What the guard costs, as a ratio to the same code run bare.

Run it as `python -m benchmarks.guard`.
"""

from functools import partial
from time import process_time
from timeit import repeat

from tests.checks.cells import model_cells, notebook
from tttlib import Board, search
from tttlib.guard import guarded


def seconds(work):
    return min(repeat(work, timer=process_time, number=1, repeat=5))


def main():
    cells = model_cells("minimax_value")
    exec("\n".join(cells), without_source := {})
    with notebook(*cells) as with_source:
        jobs = {
            "minimax, with source": partial(with_source["minimax_value"], Board()),
            "minimax, without source": partial(without_source["minimax_value"], Board()),
            "the library's MCTS": partial(search.mcts, Board(7, 7, 4), 10_000, 1),
        }
        for name, work in jobs.items():
            bare = seconds(work)
            print(f"{name}: {bare:.2f} s, {seconds(partial(guarded, work)) / bare:.1f}x guarded")


if __name__ == "__main__":
    main()
