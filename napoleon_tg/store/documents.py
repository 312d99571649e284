"""What is stored, and in which format.

Every document is JSON: `{"format": 1, "data": …}`. These types, and all that they hold, are the format: their field
names, `array_like` order, defaults, tags and enum values. migrations.py opens earlier ones, and tests/formats/ fails
on a change that would lose a stored value.
"""

from collections import OrderedDict
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from ..scoreboard import History, Scoreboard
from ..scoreboard.book import Book, Recount
from ..scoreboard.daily import Results
from ..scoreboard.ledger import Item
from ..scoreboard.records import Season
from ..table import Person, Table, Terms
from ..table.daily_deal import DailyDeal
from . import migrations
from .outbox import Letter, LiveMessages, Recheck

KEEP_FINISHED_SECONDS = 30 * 24 * 3600

T = TypeVar("T")


class Account(Struct, frozen=True):
    """A person, across all groups."""

    person: Person
    chosen_language: str | None = None
    reachable: bool = False
    """They have started the bot in private, and not blocked it."""
    tables: tuple[str, ...] = ()
    """The live tables that hold their name."""
    groups: tuple[str, ...] = ()
    """The groups in which they have played."""
    awaits: tuple[str, ...] = ()
    """The groups whose next lobby they have asked to hear of."""


class Group(Struct, frozen=True):
    id: str
    chats: tuple[int, ...]
    """Every chat id that it has had, the current one last."""
    title: str = ""
    username: str | None = None
    terms: Terms = Terms()
    language_settled: bool = False
    anyone_may_set: bool = False
    greeted: bool = False
    tables: dict[int, tuple[str, ...]] = {}
    """The live tables of each forum topic that has any, oldest first. 0 stands for no topic."""
    waiting: tuple[int, ...] = ()
    """Those who have asked to hear of the next lobby."""

    @property
    def chat(self) -> int:
        return self.chats[-1]

    @property
    def all_tables(self) -> list[str]:
        return [id_ for ids in self.tables.values() for id_ in ids]

    def tables_in(self, topic: int | None) -> tuple[str, ...]:
        return self.tables.get(topic or 0, ())

    def with_tables(self, topic: int | None, *ids: str) -> "Group":
        return replace(self, tables=self.tables | {topic or 0: tuple(dict.fromkeys((*self.tables_in(topic), *ids)))})

    def without_table(self, id_: str) -> "Group":
        kept = {topic: tuple(other for other in ids if other != id_) for topic, ids in self.tables.items()}
        return replace(self, tables={topic: ids for topic, ids in kept.items() if ids})


class Alias(Struct, frozen=True):
    group: str


def spare_alias(chat: int) -> str:
    """Nothing else leads from a supergroup's id to the group that it was, so that alias is kept twice."""
    return f"{chat}:spare"


class Posted(Struct, frozen=True):
    """Where a group's message of the day is, or is about to be."""

    chat: int
    topic: int | None
    language: str
    message: int | None = None


class Daily(Struct, frozen=True):
    """The latest day for which a group has asked."""

    secret: str
    deals: tuple[str, ...]
    """In the notation, which has the house rules too."""
    results: Results
    posted: Posted


class Recording(Struct, frozen=True):
    """A finished round, kept for its Review button."""

    notation: str
    group: str | None
    users: tuple[int | None, ...]
    """Who was dealt each hand; None for a computer."""
    marshals: tuple[int, ...]
    stand_ins: tuple[int, ...] = ()
    """The seats that were dealt to a computer because their player had left."""
    match: int = 0
    """For a match's last round, its number in the ledger: the way there from a button that names only the table."""
    time: float | None = None
    """When it ended. Format 1 does not say."""
    made_for: tuple[int, ...] = ()
    """The numbers of the moves that were made for a person: by a computer, or from their queue."""
    contest: DailyDeal | None = None
    deal: int = 0
    """Its number in that contest, in which a deal that everyone passed counts too."""


class Unreadable(Exception):
    """A document is damaged, or comes from a newer release. It is left as it is."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(f"cannot read {name}: {reason}")
        self.name = name


class _Envelope(Struct):
    format: Annotated[int, msgspec.Meta(ge=1)]
    data: Raw


_ENVELOPE = msgspec.json.Decoder(_Envelope)


class Kind(Generic[T]):
    """One kind of document: its place among the keys, and its type."""

    def __init__(self, prefix: str, type_: Any, remembers: int = 0) -> None:
        """It `remembers` so many of the documents that it encoded last, which must then be immutable."""
        self.prefix, self.type = prefix, type_
        self._decoder = msgspec.json.Decoder(type_)
        self._recent: OrderedDict[bytes, T] = OrderedDict()
        self._remembers = remembers

    def name(self, id_: str | int) -> str:
        return f"{self.prefix}:{id_}"

    def encode(self, document: T) -> bytes:
        body = b'{"format":%d,"data":%b}' % (migrations.FORMAT, msgspec.json.encode(document))
        if self._remembers:
            self._recent[body] = document
            if len(self._recent) > self._remembers:
                self._recent.popitem(last=False)
        return body

    def decode(self, id_: str | int, body: bytes) -> T:
        if body in self._recent:
            return self._recent[body]
        try:
            envelope = _ENVELOPE.decode(body)
            if envelope.format > migrations.FORMAT:
                raise Unreadable(self.name(id_), f"it has format {envelope.format}; upgrade this bot")
            data: Raw | bytes = envelope.data
            if steps := migrations.needed(migrations.DOCUMENTS.get(self.prefix, {}), envelope.format):
                data = msgspec.json.encode(migrations.migrate(msgspec.json.decode(data), steps))
            document: T = self._decoder.decode(data)
        except (msgspec.DecodeError, ValueError, RecursionError):
            # The decoder's own message can quote a card.
            raise Unreadable(self.name(id_), "it is damaged") from None
        return document


TABLE: Kind[Table] = Kind("table", Table, remembers=256)
"""A table is read again within moments of each write: by the painter, by its clock and by the next tap."""
ACCOUNT: Kind[Account] = Kind("account", Account)
PAST: Kind[dict[str, float]] = Kind("past", dict[str, float])
"""By user id: the finished tables that still know that person, oldest first, with the time that each ended."""
ERASURE: Kind[tuple[str, ...]] = Kind("erasure", tuple[str, ...])
"""By user id: the finished tables that /forgetme has yet to reach. Its name is also that of its timer."""
GROUP: Kind[Group] = Kind("group", Group)
ALIAS: Kind[Alias] = Kind("chat", Alias)
BOOK: Kind[Book] = Kind("book", Book)
ROSTER: Kind[dict[int, int]] = Kind("roster", dict[int, int])
"""By group: the user id behind each of its numbers for people. Nothing else in a ledger says who they are."""
LEDGER: Kind[tuple[Item, ...]] = Kind("ledger", tuple[Item, ...])
"""By group and page."""
MATCHES: Kind[dict[int, int]] = Kind("matches", dict[int, int])
"""By group and hundred: the page of the ledger on which each match ends."""
SEASON: Kind[Season] = Kind("season", Season)
"""By group and number, once it has ended."""
RECOUNT: Kind[Recount] = Kind("recount", Recount)
"""By group. Its name is also that of its timer."""
EXPORTS: Kind[tuple[float, ...]] = Kind("exports", tuple[float, ...])
"""By group: when its ledger was exported of late."""
DAILY: Kind[Daily] = Kind("daily", Daily)
"""By group. Its name is also that of the timer for its par."""
TRY: Kind[str] = Kind("try", str)
"""By ticket: the table of that person's one try. It is empty if they have tapped Play, and are yet to start the bot."""
SCOREBOARD: Kind[Scoreboard] = Kind("scoreboard", Scoreboard)
HISTORY: Kind[History] = Kind("history", History)
"""Format 1 had these two. They move into the ledger when it is first opened."""
RECORDING: Kind[Recording] = Kind("round", Recording)
LIVE_MESSAGES: Kind[LiveMessages] = Kind("canvas", LiveMessages)
LETTER: Kind[Letter | Recheck] = Kind("letter", Letter | Recheck)

KINDS: dict[str, Kind[Any]] = {
    kind.prefix: kind
    for kind in (
        *(TABLE, ACCOUNT, PAST, ERASURE, GROUP, ALIAS, SCOREBOARD, HISTORY, RECORDING, LIVE_MESSAGES, LETTER),
        *(BOOK, ROSTER, LEDGER, MATCHES, SEASON, RECOUNT, EXPORTS, DAILY, TRY),
    )
}
WITH_TIMERS = (RECOUNT, ERASURE, DAILY)
"""The kinds whose name is also that of a timer, which is due for as long as it is set."""
