"""A list of points that an admin has sent with /addpoints, as it was understood. It waits for their Confirm."""

from enum import StrEnum

from msgspec import Struct

from ..table import Person

MOST_LINES = 300
MOST_POINTS = 99_999
"""The most points that one line can give or take."""
KEEP_SECONDS = 3600


class Flaw(StrEnum):
    """Why a line is left out."""

    HEADING = "heading"
    TOTAL = "total"
    YEAR = "year"
    """It could be a heading with a year, or someone's points."""
    NO_NAME = "no name"
    NO_POINTS = "no points"
    TWO_NUMBERS = "two numbers"
    FRACTION = "fraction"
    UNCLEAR_SIGN = "sign"
    TOO_LARGE = "large"
    LONG_NAME = "long name"
    UNCLEAR_NAME = "unclear name"
    UNKNOWN_USERNAME = "username"
    TWICE = "twice"


class Gain(Struct, frozen=True, array_like=True):
    points: int
    who: int | str | Person
    """A member's number, the name of someone new who has no Telegram, or someone new who has it."""


class LeftOut(Struct, frozen=True, array_like=True):
    text: str
    flaw: Flaw
    fits: tuple[int, ...] = ()
    """For an unclear name, the numbers of the members whom it may mean."""


class PointsList(Struct, frozen=True):
    id: str
    """It becomes the id of the ledger's item."""
    gains: tuple[Gain, ...]
    left_out: tuple[LeftOut, ...] = ()
    this_season: bool = False
    repeats: int = 0
    """The number in /history of a recent entry that gave the same points to the same people, if there is one."""
    maybe_cut: bool = False
    """Whether the message was so long that Telegram may have sent the rest as another, which the bot does not get."""
