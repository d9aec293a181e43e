"""Make a player out of rules. A rule is a player that is allowed to return nothing."""

from collections.abc import Callable, Iterator, Sized
from itertools import islice
from typing import Any

from tttlib.game import Board, Choice, IllegalMove
from tttlib.game.contract import is_move
from tttlib.game.player import MAX_OFFERS, is_collection, name_of, read_choice
from tttlib.game.position import Move, Position, require_unfinished, text_of

Rule = Callable[[Any], Choice | None]


class RulePlayer:
    """A player that follows the first of its rules to offer a cell."""

    def __init__(self, rules: tuple[Rule, ...], name: str) -> None:
        self.rules = rules
        self.__name__ = name

    def __call__(self, board: Position) -> Choice:
        return self.first_offer(board)[1]

    def explain(self, board: Position) -> tuple[str, list[Move]]:
        """The name of the rule that fires on this board, and the cells that it offers."""
        place, choice = self.first_offer(board)
        name = name_of(self.rules[place])
        return name, list(read_choice(choice, board, name))

    def __repr__(self) -> str:
        return f"first_of({', '.join(map(name_of, self.rules))})"

    def first_offer(self, board: Position) -> tuple[int, Choice]:
        """The place in the list of the rule that fires, and what it returns, unchecked."""
        require_unfinished(board)
        for place, rule in enumerate(self.rules):
            choice = rule(board)
            if isinstance(choice, Iterator):
                choice = list(islice(choice, MAX_OFFERS))
            is_empty = is_collection(choice) and isinstance(choice, Sized) and len(choice) == 0
            is_offer = choice is not None and not is_empty  # `if choice:` would drop cell 0
            if is_offer or (not isinstance(board, Board) and is_move(board, choice)):
                return place, choice
        raise IllegalMove(
            f"No rule of {self!r} offered a cell on this board:\n\n{text_of(board)}\n\n"
            "End the list with a rule that always does, such as rules.any_cell."
        )


def first_of(*rules: Rule, name: str | None = None) -> RulePlayer:
    """Make a player that tries the rules in order, and follows the first to offer a cell.

    >>> from tttlib.players.rules import any_cell, block, win
    >>> first_of(win, block, any_cell).explain(Board.parse("XX./.O./..."))
    ('block', [2])
    """
    if not rules or not all(map(callable, rules)):
        raise TypeError("first_of takes one or more functions, as in first_of(win, any_cell).")
    return RulePlayer(rules, name or ", ".join(map(name_of, rules)))
