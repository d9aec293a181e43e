"""Who sits on each side of the board, and how their marks look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tttlib.draw.sketch import Kind
from tttlib.game import Player, Position
from tttlib.game.player import name_of, require_player
from tttlib.game.position import OTHER

MODES = {"computer": "You and the computer", "people": "Two people", "watch": "Watch two players"}
MAX_MARK = 40  # characters


@dataclass(frozen=True)
class Look:
    """A mark as it is drawn, and as it is spoken."""

    text: str
    name: str


THEMES = {"unicorn": (Look("\N{UNICORN FACE}", "Unicorn"), Look("\N{DRAGON}", "Dragon"))}
DISCS = (Look("", "Red"), Look("", "Yellow"))
CHOICE_OF_LOOK = {"grid": "Your mark", "discs": "Your disc"}  # in other games, X is always X


def looks_for(marks: Sequence[str] | None, theme: str | None, kind: Kind) -> tuple[Look, Look]:
    """The two looks that `play` was asked for."""
    if theme is not None:
        if theme not in THEMES or marks is not None:
            raise ValueError(f"Give either marks or a theme. The themes are: {', '.join(THEMES)}.")
        return THEMES[theme]
    if marks is None and kind == "discs":
        return DISCS
    match ("X", "O") if marks is None else tuple(marks):
        case (str(one), str(two)) if one.strip() and two.strip() and one != two:
            if max(len(one), len(two)) <= MAX_MARK:
                return Look(one, one), Look(two, two)
    raise ValueError(f"marks must be two different texts, of 1 to {MAX_MARK} characters each.")


@dataclass(frozen=True)
class Seats:
    """The choices above the board. Inside, the sides are the position's own X and O."""

    mode: str
    side: str  # the person's side; when watching, that of the player in their seat
    mark: int  # which of the two looks that side wears
    opponent: str  # the names of two of the widget's players
    stand_in: str

    @property
    def people(self) -> str:
        """The sides that are played by clicking."""
        return {"computer": self.side, "people": "XO", "watch": ""}[self.mode]

    def look_of(self, side: str) -> int:
        """Which of the two looks this side wears."""
        return self.mark if side == self.side else 1 - self.mark

    def player_of(self, side: str) -> str:
        """The name of the player on this side, for when no person is."""
        return self.stand_in if side == self.side else self.opponent

    def is_sound(self, players: Mapping[str, Player]) -> bool:
        """Is every choice one that the widget offers?"""
        return (
            self.mode in list(MODES)
            and self.side in ("X", "O")
            and type(self.mark) is int
            and self.mark in (0, 1)
            and self.opponent in list(players)
            and self.stand_in in list(players)
        )


@dataclass(frozen=True)
class Lineup:
    """The seats, with the players and the looks that they refer to. It does the talking."""

    seats: Seats
    players: dict[str, Player]
    looks: tuple[Look, Look]
    kind: Kind
    first: str  # the side that moves first

    def seated(self, seats: Seats) -> "Lineup":
        """The same with other seats. Sides can swap looks only where it is we who draw them."""
        if self.kind not in CHOICE_OF_LOOK:
            seats = replace(seats, mark="XO".index(seats.side))
        return replace(self, seats=seats)

    def player(self, side: str) -> Player:
        """The player on this side, for when no person is."""
        return self.players[self.seats.player_of(side)]

    def look(self, side: str) -> Look:
        """The look that this side wears."""
        return self.looks[self.seats.look_of(side)]

    def who(self, side: str) -> str:
        """Such as "O (medium)", or just "O" for a person."""
        name = self.look(side).name
        return name if side in self.seats.people else f"{name} ({self.seats.player_of(side)})"

    def status(self, board: Position, is_stuck: bool) -> str:
        """The line that says what is going on."""
        you = self.seats.people
        if board.is_over and board.winner == you:
            return f"You win as {self.who(you)}!"
        if board.is_over:
            return f"{self.who(board.winner)} wins." if board.winner else "It is a draw."
        if is_stuck:
            return f"{self.who(board.turn)} could not move."
        if board.turn == you:
            return f"Your turn. You are {self.who(you)}."
        return f"{self.who(board.turn)} {'to move.' if board.turn in you else 'is thinking…'}"

    def score_line(self, score: Mapping[str, int]) -> list[tuple[str, int]]:
        """The score under the names of the marks, in an order that never changes."""
        sides = sorted("XO", key=self.seats.look_of)
        return [*((self.look(side).name, score[side]) for side in sides), ("Draws", score["draw"])]

    def menus(self) -> list[dict[str, Any]]:
        """The choices that make sense in this mode."""
        seats = self.seats
        names = {name: name for name in self.players}
        mine, theirs = self.look(seats.side).name, self.look(OTHER[seats.side]).name
        menus: dict[str, tuple[str, Mapping[Any, str]]] = {"mode": ("Game", MODES)}
        if seats.mode == "computer":
            menus["opponent"] = ("Level", names)
            if label := CHOICE_OF_LOOK.get(self.kind):
                menus["mark"] = (label, dict(enumerate(look.name for look in self.looks)))
            mine, theirs = "You", "Computer"
        if seats.mode == "watch":
            menus["stand_in"] = (f"{mine} is", names)
            menus["opponent"] = (f"{theirs} is", names)
        if seats.mode == "computer" or self.kind in CHOICE_OF_LOOK:
            menus["side"] = ("First move", {self.first: mine, OTHER[self.first]: theirs})
        return [
            {"key": key, "label": label, "options": [*options.items()], "value": vars(seats)[key]}
            for key, (label, options) in menus.items()
        ]


def enrol(player: Player | str | None, players: dict[str, Player]) -> str:
    """Add a player to the widget's list, unless it is there already, and give its name."""
    if player is None:
        return "medium"
    if isinstance(player, str):
        if player.lower() not in players:
            raise ValueError(f"There is no level {player!r} here. Try: {', '.join(players)}.")
        return player.lower()
    require_player(player)
    for name, known in players.items():
        if known is player:
            return name
    name = name_of(player).replace("<lambda>", "your player")
    while name in players:
        name += " (2)"
    players[name] = player
    return name
