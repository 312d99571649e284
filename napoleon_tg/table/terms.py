"""What a match is played under. A group chooses these, and a match keeps those that it began with."""

from enum import StrEnum

from msgspec import Struct

from ..computer import Level
from ..rules import HouseRules

MIN_PLAYERS, MAX_PLAYERS = 4, 5
MAX_IN_A_LOBBY = 3 * MAX_PLAYERS
MAX_ROUNDS = 50
MAX_TARGET = 100
DAY = 24 * 3600


class Length(Struct, frozen=True):
    """A number of rounds, or a score to reach. If neither is given, the match has one round per player."""

    rounds: int | None = None
    target: int | None = None


class Speed(StrEnum):
    """How long a player has for each move."""

    QUICK = "quick"
    NORMAL = "normal"
    DAILY = "daily"
    """A day for each move, as `/new slow` gives. It has nothing to do with the daily deal, `MatchKind.DAILY`."""


class Terms(Struct, frozen=True):
    language: str = "en"
    length: Length = Length()
    speed: Speed = Speed.NORMAL
    level: Level = Level.HARD
    house: HouseRules = HouseRules()
    hints: bool = False
    """Whether the group allows hints. `Table.has_hints` also takes the kind of match into account."""
    outlined: bool = False
    """Whether the group's own messages have the black suits as ♤♧."""


class Pace(Struct, frozen=True):
    """The host's settings for time, in seconds."""

    turn: float = 60
    computer: float = 1.5
    between_rounds: float = 8

    def turn_at(self, speed: Speed) -> float:
        return {Speed.QUICK: self.turn / 2, Speed.NORMAL: self.turn, Speed.DAILY: DAY}[speed]
