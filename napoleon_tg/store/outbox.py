"""What is stored for the painter: the letters that wait to be sent, and the ids of each table's live messages."""

from msgspec import Struct

from ..screens import Screen
from ..screens.pictures.specs import Picture


class Offer(Struct, frozen=True):
    """The action that a notice's buttons offer, such as resuming.

    Once it has been taken, a group's notice is deleted, and a private one loses its buttons.
    """

    table: str
    key: str


class Export(Struct, frozen=True):
    """What is needed to build the spreadsheet of a group's ledger."""

    group: str
    language: str
    asker: int | None
    """The user who asked for the file. They get it in private if the group does not allow files."""


class Hand(Struct, frozen=True):
    """One seat's part in a finished round."""

    notation: str
    seat: int
    made_for: tuple[int, ...]
    """The numbers of the moves that were made for this seat's player, and so are not judged."""


class Coaching(Struct, frozen=True):
    """What is needed to work out and write the coach's verdict."""

    hand: Hand
    language: str
    outlined: bool
    """Whether the reader has chosen outlined suit symbols."""


class Letter(Struct, frozen=True, omit_defaults=True, tag="letter"):
    """The stored record of a message in the outbox. Which fields are set shows which sort of letter it is.

    letter_sorts.py has a type for each sort, explains its fields, and converts it to and from this record.
    """

    chat: int
    screen: Screen
    topic: int | None = None
    silent: bool = False
    edits: int | None = None
    retires: str | None = None
    picture: Picture | None = None
    needs_picture: bool = False
    instead: Screen | None = None
    offer: Offer | None = None
    export: Export | None = None
    coaching: Coaching | None = None
    day: int | None = None
    """Format 3 had this in place of the receipt of a daily deal's message."""
    news: bool = False
    calls: bool = False
    receipt: str = ""


class Recheck(Struct, frozen=True, tag="recheck"):
    """Asks the painter to make sure that a panel still exists, unless it is the message that was just tapped."""

    chat: int
    table: str
    tapped: int | None
    wrote: int | None = None
    """Set only in the stored record of a `PlayerWrote`, where it is the id of the player's message."""


class Shown(Struct, frozen=True, omit_defaults=True):
    """A table's live message in one chat, and the state of the table when it was sent."""

    message: int | None = None
    resends: int = 0
    deal: int = 0
    played: int = 0
    """How many played cards have been taken out of the keyboard. A card that was played since then leaves a gap."""
    prompt: int | None = None
    """The number of the prompt that the message shows, if it shows one."""
    old: tuple[int, ...] = ()
    """The ids of earlier messages that have yet to be deleted."""
    offers: tuple[tuple[str, int], ...] = ()
    """The offer's key and the message id of each notice that still has its buttons."""


LiveMessages = dict[int, Shown]
"""A table's live messages, by chat id."""
