"""What a side in Connect Four can be sure of, with no search, by answering each move on top of it.

The free cells go in pairs, one above the other, and whoever follows gets the upper cell of each.
That leaves some cells over at the foot of their columns. These pair off with one another, and to
be safe they all count as the mover's. The rules are known as claimeven and odd threat.
"""

from functools import lru_cache

from tttlib.game import connect_four
from tttlib.search.fast.discs import (
    BOTTOM,
    CELLS,
    COLUMNS,
    EVEN_ROWS,
    ODD_ROWS,
    column_of,
    split,
    threats_of,
)

has_four = lru_cache(maxsize=1 << 15)(connect_four.has_four)


def o_holds(x: int, o: int, draw_will_do: bool) -> bool:
    """X is to move. Does O get its way by taking the even rows?"""
    free, landings = CELLS ^ x ^ o, (x | o) + BOTTOM & CELLS
    claimed = free & EVEN_ROWS & ~landings
    if threats := threats_of(o) & claimed:
        return not has_four(x | (free ^ claimed) & ~_above(threats))  # the game stops there
    return (draw_will_do or has_four(o | claimed)) and not has_four(x | free ^ claimed)


def x_holds(o: int, x: int, draw_will_do: bool) -> bool:
    """O is to move. Does X win by waiting until O has to play under a threat in an odd row?

    A win suits X whether or not a draw would do.
    """
    free, landings = CELLS ^ x ^ o, (x | o) + BOTTOM & CELLS
    for threat in split(threats_of(x) & free & ODD_ROWS & ~landings):
        column = COLUMNS[column_of(threat)]
        left_to_o = ODD_ROWS & ~column | EVEN_ROWS & column & threat - 1
        if not has_four(o | landings | free & left_to_o):
            return True
    return False


def _above(cells: int) -> int:
    """Every cell that is over one of these."""
    for _ in range(4):
        cells = (cells | cells << 1) & CELLS
    return cells << 1
