"""The value of one position, by a search that skips all that it safely can.

It asks a yes-or-no question of each side in turn: can this side, the attacker, force a win?
A side is described by its needs: for each line still open to it, a bit mask of the cells missing.
Cell n means the nth of the cells that are free at the start.

- A threat forces the reply, and two threats win.
- Turned and flipped positions share one entry in the table.
- A cell on nobody's open line is never played: any other move is at least as good.
- The cells on the most and fullest lines are tried first.
- If each of the attacker's lines holds one of some separate pairs of cells, it cannot win:
  whenever it takes one cell of a pair, the defender takes the other.
- Erdős and Selfridge showed when a defender can block every line. Let a line that needs n more
  marks weigh 1 / 2**n. If the attacker's lines weigh less than 1 with the defender to move, the
  defender takes the heaviest cell each time, and the total can never reach the 1 of a full line.
"""

from functools import lru_cache
from itertools import combinations
from operator import or_

from tttlib.game.board import Board
from tttlib.game.position import OTHER, SIGN
from tttlib.game.size import require_small
from tttlib.progress import Advance, progress_if

MAX_FREE_CELLS = 25
ADVICE = "Start from a later position, or use deepen or mcts for a good move without a proof."
MAX_REMEMBERED = 2_000_000  # positions; then the table starts afresh
FULL = 1 << MAX_FREE_CELLS  # the weight of a full line, so that all weights are whole numbers

Needs = list[int]
Images = tuple[int, ...]  # the marks added since the start, as seen in each symmetry


def prove_by_threats(board: Board) -> int:
    """The result of best play: +1 if X wins, -1 if O wins, 0 for a draw."""
    require_small(board, "prove", ADVICE, MAX_FREE_CELLS)
    if board.is_over:
        return SIGN[board.winner]
    with progress_if(len(board.moves) > 20, None, "Proving", "positions") as advance:
        for attacker in (board.turn, OTHER[board.turn]):
            if _Proof(board, attacker, advance).attacker_wins():
                return SIGN[attacker]
    return 0


class _Proof:
    def __init__(self, board: Board, attacker: str, advance: Advance) -> None:
        self.board = board
        self.attacker = attacker
        self.advance = advance
        self.known: dict[int, bool] = {}
        self.images = _images_of_moves(board)

    def attacker_wins(self) -> bool:
        board = self.board
        mine, theirs = _needs(board, board.turn), _needs(board, OTHER[board.turn])
        if _threats(mine):
            return board.turn == self.attacker
        attacking = board.turn == self.attacker
        start = (0,) * len(self.images[attacking][0])
        return self._succeeds(mine, theirs, attacking, start) == attacking

    def _succeeds(self, mine: Needs, theirs: Needs, attacking: bool, images: Images) -> bool:
        """Does the side to move, which has no win in one, get its way? A draw suits a defender."""
        key = min(images)
        if key in self.known:
            return self.known[key]
        if len(self.known) >= MAX_REMEMBERED:
            self.known.clear()
        self.advance(1)
        self.known[key] = answer = self._search(mine, theirs, attacking, images)
        return answer

    def _search(self, mine: Needs, theirs: Needs, attacking: bool, images: Images) -> bool:
        threats = _threats(theirs)
        if threats.bit_count() > 1:
            return False
        weights, total = self._weigh(mine if attacking else theirs)
        # Moving first gains the attacker at most its heaviest cell.
        if total + (max(weights) if attacking else 0) < FULL:
            return not attacking
        if attacking and _can_pair_off(mine):
            return False
        cells = _bits_in(threats) or self._by_weight(weights, theirs if attacking else mine)
        for cell in cells:
            if attacking and total + weights[cell] < FULL:
                continue  # the defender could then block every line
            bit = 1 << cell
            if not self._succeeds(
                [need for need in theirs if not need & bit],
                [need & ~bit for need in mine],
                not attacking,
                tuple(map(or_, images, self.images[attacking][cell])),
            ):
                return True
        return False

    def _weigh(self, needs: Needs) -> tuple[list[int], int]:
        """The weight of the lines through each cell, and of all the lines."""
        weights, total = [0] * len(self.board.moves), 0
        for need in needs:
            weight = FULL >> need.bit_count()
            total += weight
            for cell in _bits_in(need):
                weights[cell] += weight
        return weights, total

    def _by_weight(self, attack: list[int], defenders_needs: Needs) -> list[int]:
        defence, _ = self._weigh(defenders_needs)
        weights = [a + d for a, d in zip(attack, defence, strict=True)]
        alive = [cell for cell, weight in enumerate(weights) if weight]
        return sorted(alive, key=weights.__getitem__, reverse=True)


def _needs(board: Board, mark: str) -> Needs:
    """For each line that is open to `mark`, the cells that it lacks."""
    bit_of = {cell: 1 << n for n, cell in enumerate(board.moves)}
    open_lines = (ln for ln in board.lines if all(board.cells[c] != OTHER[mark] for c in ln))
    return sorted({sum(bit_of.get(cell, 0) for cell in line) for line in open_lines})


def _threats(needs: Needs) -> int:
    """The cells that would finish a line, as a bit mask."""
    threats = 0
    for need in needs:
        if not need & (need - 1):
            threats |= need
    return threats


def _can_pair_off(needs: Needs) -> bool:
    """Try to give each line a pair of its cells, with no cell in two pairs. It may miss a way."""
    needs, paired = sorted(needs, key=int.bit_count), 0
    while needs:
        pairs = [1 << a | 1 << b for a, b in combinations(_bits_in(needs[0] & ~paired), 2)]
        if not pairs:
            return False
        left = {pair: [need for need in needs if need & pair != pair] for pair in pairs}
        pair = min(pairs, key=lambda pair: len(left[pair]))
        needs, paired = left[pair], paired | pair
    return True


def _images_of_moves(board: Board) -> list[list[Images]]:
    """What a move adds to the images: for the defender, then the attacker, for each cell."""
    orders = [
        order
        for order in board.shape.symmetries
        if tuple(board.cells[cell] for cell in order) == board.cells
    ]
    place = board.moves.index
    return [
        [tuple(1 << (place(order[cell]) + shift) for order in orders) for cell in board.moves]
        for shift in (0, MAX_FREE_CELLS)
    ]


@lru_cache(maxsize=10_000)
def _bits_in(mask: int) -> tuple[int, ...]:
    return tuple(n for n in range(mask.bit_length()) if mask >> n & 1)
