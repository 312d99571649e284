"""The people at a table, and their seats."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

NOBODY = 0
"""Stands for the user id of someone who asked to be forgotten."""
FIRST_MADE_UP_ID = 2**60
"""Members without Telegram have ids from here up. Telegram's own have at most 52 bits."""


def has_telegram(user: int) -> bool:
    return NOBODY < user < FIRST_MADE_UP_ID


class Person(Struct, frozen=True):
    id: int
    name: str
    surname: str = ""
    language: str = "en"
    outlined: bool = False
    """Whether this person sees the black suits as ♤♧, which stay visible in a dark theme."""
    username: str = ""
    nickname: str = ""
    """The name that one group has given them."""
    tag: str | None = None
    """What tells them from their namesakes in one group, such as "B.". None if no roster has labelled this copy."""
    talks: bool = True
    """False if they have turned Talk off. Their lines are then not passed on, and they see nobody else's."""

    @property
    def has_telegram(self) -> bool:
        return has_telegram(self.id)

    @property
    def full_label(self) -> str:
        """Their label in the group, neither cut nor escaped."""
        return " ".join(filter(None, (self.nickname or self.name, self.tag)))

    @property
    def unlabelled(self) -> "Person":
        return replace(self, nickname="", tag=None)


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    """The player ran out of time on a turn."""
    BLOCKED = "blocked"
    """The bot cannot write to them."""
    LEFT = "left"


class Seat(Struct, frozen=True, omit_defaults=True):
    person: Person | None = None
    marshal: int = 0
    """Which of the marshals' names a computer in this seat goes by."""
    presence: Presence = Presence.HERE
    away_from: int = 0
    """The index of the first round that an absent player misses whole."""
    successor: Person | None = None
    """The person who takes this seat over at the next deal."""
    tapped_at: float = 0
    resends: int = 0
    """Counts requests for a fresh panel."""
    reading: bool = False
    """Whether the panel shows its page of the round so far."""
    topic: int | None = None
    """The topic of the private chat in which the player asked for these cards."""
    letter: str | None = None
    """The letter that tells this table from the player's other tables with the same title.

    It is empty if their other tables have different titles, and None if they sit at no other table.
    """
    guest: str = ""
    """The name of a guest, who plays with real cards and without Telegram. A guest's seat has no `person`."""
    in_app: bool = False
    """Whether the player is at the drawn table, so that their panel is left as it is."""

    @property
    def holder(self) -> Person | None:
        """The person who has this seat and has not given it up."""
        return None if self.presence is Presence.LEFT else self.person

    @property
    def automatic(self) -> bool:
        """Whether a computer makes this seat's moves, as its player or as a stand-in."""
        return self.person is None or self.presence is not Presence.HERE
