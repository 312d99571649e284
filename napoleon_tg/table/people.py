"""The people at a table, and their seats."""

from enum import StrEnum

from msgspec import Struct

NOBODY = 0
"""Stands for the user id of someone who asked to be forgotten."""


class Person(Struct, frozen=True):
    id: int
    name: str
    surname: str = ""
    language: str = "en"
    outlined: bool = False
    """They read the black suits as ♤♧, which a dark theme does not swallow."""


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    """Ran out of time."""
    BLOCKED = "blocked"
    """The bot cannot write to them."""
    LEFT = "left"


class Seat(Struct, frozen=True, omit_defaults=True):
    person: Person | None = None
    marshal: int = 0
    """Which name a computer's seat goes by."""
    presence: Presence = Presence.HERE
    away_from: int = 0
    """The index of the first round that an absent player misses whole."""
    successor: Person | None = None
    """Takes this seat at the next deal."""
    tapped_at: float = 0
    resends: int = 0
    """Counts requests for a fresh panel."""
    reading: bool = False
    """The panel is turned to its page of the round so far."""
    topic: int | None = None
    """Where in their private chat the player asked for these cards."""
    letter: str | None = None
    """None for a player who sits nowhere else. Otherwise, what tells this table from another of its name, if any."""
    guest: str = ""
    """The name of someone without Telegram, who plays with real cards. Like a computer, they are no `person`."""

    @property
    def holder(self) -> Person | None:
        """The person who has this seat and has not given it up."""
        return None if self.presence is Presence.LEFT else self.person

    @property
    def automatic(self) -> bool:
        """A computer makes this seat's moves, as its player or as a stand-in."""
        return self.person is None or self.presence is not Presence.HERE
