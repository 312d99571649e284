"""What is stored: the type of each kind of document, and the row that says how the bot must treat it.

Every document is JSON: `{"format": 4, "data": …}`. These types, and all that they hold, are the format: their field
names, `array_like` order, defaults, tags and enum values. migrations.py opens earlier ones, and tests/formats/ fails
on a change that would lose a stored value.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from .. import nights
from ..nights import Nights
from ..scoreboard import History, Scoreboard
from ..scoreboard.book import Book, Recount
from ..scoreboard.daily import Results
from ..scoreboard.ledger import Item
from ..scoreboard.points_list import PointsList
from ..scoreboard.practice import PracticeRecord
from ..scoreboard.records import Season
from ..scoreboard.roster import Member
from ..scoreboard.seasons import SeasonPlan
from ..table import Person, Table, Terms
from ..table.daily_deal import DailyDeal
from ..zones import Calendar
from .kind import Kind, Merge, Owner, Renumber, Timer
from .kind import Unreadable as Unreadable
from .outbox import Letter, LiveMessages, Recheck

KEEP_FINISHED_SECONDS = 30 * 24 * 3600


class Account(Struct, frozen=True):
    """What the bot knows of one person, across all groups."""

    person: Person
    chosen_language: str | None = None
    reachable: bool = False
    """They have started the bot in private, and not blocked it."""
    tables: tuple[str, ...] = ()
    """The live tables that hold their name."""
    groups: tuple[str, ...] = ()
    """The groups of which they are a member."""
    awaits: tuple[str, ...] = ()
    """The groups whose next lobby they have asked to hear of."""
    calendar: Calendar = Calendar()
    """The time zone of their own daily deal."""
    four_colours: bool = False
    """Whether the drawn table gives each suit a colour of its own."""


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
    """The user ids of those who have asked to be told of the next lobby."""
    calendar: Calendar = Calendar()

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


class SeasonEnd(Struct, frozen=True):
    """An admin's wish that the season end once play is over."""

    tables: tuple[str, ...]
    """The matches that were under way then."""
    topic: int | None = None
    due: float | None = None
    """When to look whether play is over. The end of any table sets this."""


class EveningEnd(Struct, frozen=True):
    """When to close a group's evening, and the picture that has closed it so far."""

    due: float | None = None
    topic: int | None = None
    began: int = 0
    ended: int = 0
    """The times of the first and the last round that the picture shows."""
    gist: str = ""
    """What tells that picture from any other. It is empty if there is none."""
    chat: int = 0
    message: int | None = None


def _merged_evening(older: EveningEnd | None, newer: EveningEnd, _: Renumber) -> EveningEnd:
    return replace(older, due=newer.due or older.due, topic=newer.topic) if older and not newer.gist else newer


class Alias(Struct, frozen=True):
    group: str


def spare_alias(chat: int) -> str:
    """The id of an alias's second copy. Nothing else leads from a supergroup to the group that it once was."""
    return f"{chat}:spare"


class Posted(Struct, frozen=True):
    """Where the message of a group's daily deal is, or is about to be sent."""

    chat: int
    topic: int | None
    language: str
    message: int | None = None


class DaysDeals(Struct, frozen=True):
    """A daily deal, for the latest day on which somebody asked for it."""

    secret: str
    deals: tuple[str, ...]
    """The day's deals in the notation of rounds, which includes the house rules."""
    results: Results
    merged_secrets: tuple[str, ...] = ()
    """The same day's secrets in groups that have been merged with this one. A try at their deals counts here."""

    @property
    def secrets(self) -> tuple[str, ...]:
        return (self.secret, *self.merged_secrets)


class Daily(DaysDeals, frozen=True, kw_only=True):
    """A group's daily deal."""

    posted: Posted


def _merged_daily(older: Daily | None, newer: Daily, renumber: Renumber) -> Daily:
    """The later day goes on, and of two on the same date the older group's. Nobody loses a result or gains a try."""
    newer = replace(newer, results=newer.results.renumbered(renumber))
    if older is None:
        return newer
    kept, other = (newer, older) if newer.results.day > older.results.day else (older, newer)
    merged = (*kept.merged_secrets, *(other.secrets if other.results.day == kept.results.day else ()))
    return replace(kept, results=kept.results.joined(other.results), posted=newer.posted, merged_secrets=merged)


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
    """For a match's last round, the match's number in the ledger.

    It lets a button that names only the table find the match.
    """
    time: float | None = None
    """When the round ended. Format 1 did not store this."""
    made_for: tuple[int, ...] = ()
    """The numbers of the moves that were made for a person: by a computer, or from their queue."""
    contest: DailyDeal | None = None
    deal: int = 0
    """The number of this deal within the daily deal. A deal that everyone passed counts too."""
    played_out_from: int = 0
    """The trick from which computers played everyone's cards, or 0 if they did not."""


# One row for each kind of document. `Kind` explains what a row can say.

TABLE: Kind[Table] = Kind("table", Table, Owner.TABLE, cached=256)
"""A table is read again within moments of each write: by the painter, by its clock and by the next tap.

Its timer is named by its bare id, and service/saving.py sets it.
"""
LIVE_MESSAGES: Kind[LiveMessages] = Kind("canvas", LiveMessages, Owner.TABLE)

ACCOUNT: Kind[Account] = Kind("account", Account, Owner.PERSON)
PAST: Kind[dict[str, float]] = Kind("past", dict[str, float], Owner.PERSON)
"""The finished tables that still hold the person's name, oldest first, with the time at which each ended."""
ERASURE: Kind[tuple[str, ...]] = Kind("erasure", tuple[str, ...], Owner.PERSON, timer=Timer.AT_ONCE)
"""The finished tables from which /forgetme has yet to take the person's name."""
PRACTICE: Kind[PracticeRecord] = Kind("practice", PracticeRecord, Owner.PERSON)
OWN_DAILY: Kind[DaysDeals] = Kind("owndaily", DaysDeals, Owner.PERSON, timer=Timer.AT_ONCE)
"""Its timer is set until the day's par has been worked out."""
TAPPED_PLAY: Kind[DailyDeal] = Kind("tapped", DailyDeal, Owner.PERSON)
"""The daily deal on which a person has tapped Play in a group, before the bot could write to them."""

GROUP: Kind[Group] = Kind("group", Group, Owner.GROUP, for_good=True, merge=Merge.WITH_THE_GROUP)
BOOK: Kind[Book] = Kind("book", Book, Owner.GROUP, merge=Merge.WITH_THE_LEDGER)
ROSTER: Kind[dict[int, Member]] = Kind(
    "roster", dict[int, Member], Owner.GROUP, for_good=True, merge=Merge.WITH_THE_LEDGER
)
"""The member behind each of the group's numbers for people. Nothing else in a ledger says who they are."""
RECOUNT: Kind[Recount] = Kind("recount", Recount, Owner.GROUP, timer=Timer.AT_ONCE, merge=Merge.WITH_THE_LEDGER)
EXPORTS: Kind[tuple[float, ...]] = Kind("exports", tuple[float, ...], Owner.GROUP, merge=Merge.LEFT_TO_EXPIRE)
"""The times of the group's recent exports."""
POINTS_LIST: Kind[PointsList] = Kind("points", PointsList, Owner.GROUP, merge=Merge.LEFT_TO_EXPIRE)
"""What /addpoints has understood, while it waits for an admin's Confirm."""
DAILY: Kind[Daily] = Kind("daily", Daily, Owner.GROUP, for_good=True, timer=Timer.AT_ONCE, merge=_merged_daily)
"""Its timer is set until the day's par has been worked out."""
SEASON_END: Kind[SeasonEnd] = Kind(
    "seasonend", SeasonEnd, Owner.GROUP, timer=lambda end: end.due, merge=lambda older, newer, _: older or newer
)
SEASON_PLAN: Kind[SeasonPlan] = Kind(
    "seasons",
    SeasonPlan,
    Owner.GROUP,
    for_good=True,
    timer=SeasonPlan.due,
    merge=lambda older, newer, _: newer.merged_into(older),
)
EVENING: Kind[EveningEnd] = Kind("evening", EveningEnd, Owner.GROUP, timer=lambda end: end.due, merge=_merged_evening)
NIGHTS: Kind[Nights] = Kind("nights", Nights, Owner.GROUP, for_good=True, timer=Nights.due, merge=nights.merged)
SCOREBOARD: Kind[Scoreboard] = Kind("scoreboard", Scoreboard, Owner.GROUP, for_good=True, merge=Merge.WITH_THE_LEDGER)
HISTORY: Kind[History] = Kind("history", History, Owner.GROUP, merge=Merge.WITH_THE_LEDGER)
"""Format 1 had these two. They move into the ledger when it is first opened."""

LEDGER: Kind[tuple[Item, ...]] = Kind(
    "ledger", tuple[Item, ...], Owner.LEDGER, for_good=True, merge=Merge.WITH_THE_LEDGER
)
"""One page of a ledger."""
MATCHES: Kind[dict[int, int]] = Kind("matches", dict[int, int], Owner.LEDGER, merge=Merge.WITH_THE_LEDGER)
"""An index of a hundred matches, which gives the page of the ledger on which each one ends."""
SEASON: Kind[Season] = Kind("season", Season, Owner.LEDGER, for_good=True, merge=Merge.WITH_THE_LEDGER)
"""A season that has ended."""

ALIAS: Kind[Alias] = Kind("chat", Alias, Owner.OTHER)
"""The id is a chat id, and the document says which group that chat is."""
TRY: Kind[str] = Kind("try", str, Owner.OTHER)
"""The table of one person's try at a daily deal. It is empty if they have tapped Play, but not yet started the bot.

The id is a hash that stands for the person and the day.
"""
RECORDING: Kind[Recording] = Kind("round", Recording, Owner.OTHER)
"""The id is the table's and the number of the round."""
LETTER: Kind[Letter | Recheck] = Kind("letter", Letter | Recheck, Owner.OTHER)

KINDS: dict[str, Kind[Any]] = {row.prefix: row for row in tuple(globals().values()) if isinstance(row, Kind)}
"""Every row above, by its prefix."""


def kinds_of(owner: Owner) -> list[Kind[Any]]:
    return [kind for kind in KINDS.values() if kind.owner is owner]


def kind_with_timer(name: str) -> Kind[Any] | None:
    """The kind of the document or timer that has this name, if that kind has timers. For a table it is None."""
    prefix, colon, _ = name.partition(":")
    kind = KINDS.get(prefix)
    return kind if colon and kind and kind.timer is not Timer.NONE else None
