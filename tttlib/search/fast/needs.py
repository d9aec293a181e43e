"""A side, as the prover sees it: for each line still open to it, a bit mask of the cells missing.

Cell n means the nth of the cells that are free at the start of the proof.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from struct import Struct

from tttlib.game.board import Board

MAX_FREE_CELLS = 25
FULL = 1 << MAX_FREE_CELLS  # the weight of a full line, so that all weights are whole numbers
WEIGHTS = Struct(f"<{1 + MAX_FREE_CELLS}Q")  # a total, then one for each cell: 64 bits apiece

Needs = list[int]


def needs_of(board: Board, mark: str) -> Needs:
    """For each line that is open to `mark`, the cells that it lacks."""
    bit_of = {cell: 1 << n for n, cell in enumerate(board.moves)}
    blocked = board.bits[1] if mark == "X" else board.bits[0]
    lines = zip(board.lines, board.shape.masks, strict=True)
    open_lines = [line for line, mask in lines if not mask & blocked]
    return sorted({sum([bit_of.get(cell, 0) for cell in line]) for line in open_lines})


def threats_of(needs: Needs) -> int:
    """The cells that would finish a line, as a bit mask."""
    threats = 0
    for need in needs:
        if not need & (need - 1):
            threats |= need
    return threats


def forks_of(needs: Needs) -> tuple[int, int]:
    """The cells that would make a threat, and those that would make two."""
    once = twice = 0
    for need in {need for need in needs if need.bit_count() == 2}:
        twice |= once & need
        once |= need
    return once, twice


def stopping(forks: int, needs: Needs) -> int:
    """The cells that touch every one of these forks."""
    cells = -1
    for fork in bits_in(forks):
        its_cells = 0
        for need in needs:
            if need >> fork & 1 and need.bit_count() == 2:
                its_cells |= need
        cells &= its_cells
    return cells


def weigh(needs: Needs) -> tuple[int, Sequence[int]]:
    """The weight of all the lines, and of those through each cell. One long sum adds them all."""
    weights = WEIGHTS.unpack(sum(map(_packed, needs)).to_bytes(WEIGHTS.size, "little"))
    return weights[0], weights[1:]


def can_pair_off(needs: Needs, weights: Sequence[int]) -> bool:
    """Try to give each line a pair of its cells, with no cell in two pairs. It may miss a way.

    The line with least choice goes first. It takes the pair that serves most, or else the lightest.
    """
    while needs:
        first = min(needs, key=int.bit_count)
        if first.bit_count() < 2:
            return False
        near = [need for need in needs if (need & first).bit_count() > 1]
        _, _, pair = min(
            [
                (len([need for need in near if pair & ~need]), weights[a] + weights[b], pair)
                for pair, a, b in _pairs_in(first)
            ]
        )
        needs = [need & ~pair for need in needs if pair & ~need]
    return True


@lru_cache(maxsize=10_000)
def bits_in(mask: int) -> tuple[int, ...]:
    """The cells of a mask."""
    return tuple([n for n in range(mask.bit_length()) if mask >> n & 1])


@lru_cache(maxsize=10_000)
def _packed(need: int) -> int:
    weight = FULL >> need.bit_count()
    return weight + sum([weight << 64 * (1 + cell) for cell in bits_in(need)])


@lru_cache(maxsize=1000)
def _pairs_in(need: int) -> list[tuple[int, int, int]]:
    return [(1 << a | 1 << b, a, b) for a, b in combinations(bits_in(need), 2)]
