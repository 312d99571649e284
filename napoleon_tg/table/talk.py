"""What the people at a table say to each other from their private chats. A line is kept only while it shows."""

from collections.abc import Collection
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

LONGEST_LINE = 40
LINES_AT_ONCE, SECONDS_A_LINE = 4, 6
"""A person may say this many lines in a row, and then one in so many seconds."""


class Unsaid(Enum):
    """Why a line is not passed on."""

    NOBODY_HEARS = auto()
    TURNED_OFF = auto()
    EMPTY = auto()
    TOO_LONG = auto()
    TOO_FAST = auto()


class Line(Struct, frozen=True):
    speaker: int
    text: str
    readers: tuple[int, ...]
    """The users on whose panels it still shows. The speaker is among them, and so sees that it was said."""


class Talk(Struct, frozen=True, omit_defaults=True):
    line: Line | None = None
    speakers: dict[int, float] = {}
    """The users who have spoken in this match, each with the time from which they may say a whole burst again."""
    declined: tuple[int, ...] = ()
    """The users who have answered that what they type is not for this table."""

    def saying(self, line: Line, now: float) -> "Talk | Unsaid":
        owed, burst = self.speakers.get(line.speaker, 0) - now, LINES_AT_ONCE * SECONDS_A_LINE
        # More than a burst is owed only if the clock has stepped back.
        owed = SECONDS_A_LINE + (owed if 0 < owed <= burst else 0)
        if owed > burst:
            return Unsaid.TOO_FAST
        return Talk(line, self.speakers | {line.speaker: now + owed}, self.declined).answered(line.speaker, False)

    def answered(self, user: int, declines: bool) -> "Talk":
        others = tuple(other for other in self.declined if other != user)
        return replace(self, declined=(*others, user) if declines else others)

    def among(self, users: Collection[int], mover: int | None) -> "Talk":
        """Forgets everyone but these users, and takes the line off the panel of the one who has just moved."""
        line = self.line if self.line and self.line.speaker in users else None
        readers = tuple(user for user in line.readers if user in users and user != mover) if line else ()
        return Talk(
            replace(line, readers=readers) if line and readers else None,
            {user: rested for user, rested in self.speakers.items() if user in users},
            tuple(user for user in self.declined if user in users),
        )

    def shown_to(self, user: int | None) -> Line | None:
        return self.line if self.line and user in self.line.readers else None
