"""A run of games, with a score and an undo."""

from dataclasses import dataclass, field

from tttlib.game.loop import Game
from tttlib.game.position import Move

RESULTS = ("X", "O", "draw")


@dataclass
class Series:
    """The game in hand, and how the earlier ones ended.

    >>> series = Series(Game([0, 3, 1, 4]))
    >>> series.play(2)
    >>> series.score
    {'X': 1, 'O': 0, 'draw': 0}
    """

    game: Game
    score: dict[str, int] = field(default_factory=lambda: dict.fromkeys(RESULTS, 0))
    is_taught: bool = False  # learners have had this game, and an undo does not change that
    is_mixed: bool = False  # a player has been replaced since this game's first move

    @property
    def has_anything(self) -> bool:
        """Is there a move or a result to lose?"""
        return bool(self.game.moves) or any(self.score.values())

    def play(self, move: Move) -> None:
        """Make a move, and score the game if that ends it."""
        self.game = Game((*self.game.moves, move), self.game.start)
        if self.game.board.is_over:
            self.score[self.game.winner or "draw"] += 1

    def can_undo(self, sides: str) -> bool:
        """Has one of `sides`, such as "X" or "XO", made a move?"""
        return any(board.turn in sides for board in self.game.boards[:-1])

    def undo(self, sides: str) -> None:
        """Go back to before the last move of one of `sides`. A game that reopens is unscored."""
        if not self.can_undo(sides):
            return
        result = self.game.winner or "draw"
        if self.game.board.is_over and self.score[result]:  # it is 0 if the score was cleared
            self.score[result] -= 1
        last = max(n for n, board in enumerate(self.game.boards[:-1]) if board.turn in sides)
        self.game = Game(self.game.moves[:last], self.game.start)

    def new_game(self) -> None:
        """Clear the board, and keep the score."""
        self.game = Game((), self.game.start)
        self.is_taught = self.is_mixed = False

    def clear_score(self) -> None:
        """Set the score to nothing, and keep the board."""
        self.score = dict.fromkeys(RESULTS, 0)
