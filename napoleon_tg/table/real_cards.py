"""A match with a real deck. Its players enter each round: the General, the Secretary or none, and made or failed."""

from msgspec import Struct
from msgspec.structs import replace

from ..rules.score import declared
from .drafts import Choice
from .events import Change, Result, RoundEnded, Undone
from .match import after_round, dealt_to, not_playing
from .refusals import Declined, Why
from .sheet import Entry
from .state import Clock, Table
from .terms import DAY, MAX_PLAYERS

MOST_GUESTS = MAX_PLAYERS - 1
"""At least one player must be on Telegram, to enter the rounds."""
IDLE_SECONDS = DAY


class General(Struct, frozen=True):
    seat: int


class Secretary(Struct, frozen=True):
    seat: int


class Alone(Struct, frozen=True):
    pass


class Finished(Struct, frozen=True):
    made: bool


class Confirm(Struct, frozen=True):
    yes: bool


class Undo(Struct, frozen=True):
    pass


Entering = General | Secretary | Alone | Finished | Confirm | Undo


def tap(table: Table, user: int, turn: int, tapped: Entering, now: float) -> Result:
    """Applies a tap on the score pad.

    Each person's choices are kept apart, and all are cleared when a round is entered. So if two people enter the same
    round, it counts once.
    """
    if refusal := not_playing(table):
        return refusal
    own = table.seat_of(user)
    if own is None or not table.is_seated(user):
        return Declined(Why.NOT_SEATED)
    if turn != table.turn:
        return Declined(Why.ENTERED_MEANWHILE)
    if table.kind.is_dealt or isinstance(tapped, Confirm) != (table.last_round is not None):
        return Declined(Why.CONFIRM_FIRST if table.last_round else Why.STALE)
    choice = table.choices.get(own, Choice())
    match tapped:
        case General(seat) | Secretary(seat) if not 0 <= seat < len(table.seats):
            return Declined(Why.STALE)
        case General(seat):
            return _choose(table, own, replace(choice, general=seat))
        case Secretary(seat):
            return _choose(table, own, replace(choice, secretary=seat, alone=False))
        case Alone():
            return _choose(table, own, replace(choice, secretary=None, alone=True))
        case Finished(made):
            return _finish(table, choice, made, now)
        case Confirm(yes):
            assert table.last_round is not None
            return _score(table, table.last_round, now) if yes else Change(next_entry(table, now))
    if not table.sheet:
        return Declined(Why.NOTHING_TO_UNDO)
    person = table.seats[own].person
    assert person is not None
    undone = replace(next_entry(table, now), sheet=table.sheet[:-1], serials=table.serials[:-1])
    undone = replace(undone, holders=table.sheet[-1].holders, dealt_ahead=(table.holders, *table.dealt_ahead))
    return Change(undone, (Undone(person, table.sheet[-1], table.serials[-1]),))


def next_entry(table: Table, now: float) -> Table:
    clock = Clock(since=now, expires=now + IDLE_SECONDS)
    return replace(table, turn=table.turn + 1, choices={}, last_round=None, clock=clock)


def deal(table: Table, now: float) -> Table:
    """Begins a round, which the players deal themselves. It counts for whoever has the seats now."""
    holders, *later = table.dealt_ahead or [dealt_to(table)]
    return replace(next_entry(table, now), deals=table.deals + 1, holders=holders, dealt_ahead=tuple(later))


def _choose(table: Table, own: int, choice: Choice) -> Result:
    if choice.general is not None and choice.general == choice.secretary:
        return Declined(Why.BOTH_ROLES)
    return Change(replace(table, choices=table.choices | {own: choice}))


def _finish(table: Table, choice: Choice, made: bool, now: float) -> Result:
    if choice.general is None:
        return Declined(Why.NO_GENERAL)
    if choice.secretary is None and not choice.alone:
        return Declined(Why.NO_SECRETARY)
    entry = Entry(declared(len(table.seats), choice.general, choice.secretary, made), table.holders)
    scored = _score(table, entry, now)
    # Undo is not possible once the match is over, so its last round must be confirmed first.
    return Change(replace(next_entry(table, now), last_round=entry)) if scored.table.ending else scored


def _score(table: Table, entry: Entry, now: float) -> Change:
    table = replace(
        next_entry(table, now), sheet=(*table.sheet, entry), serials=(*table.serials, table.turn), end_votes=()
    )
    change = Change(table, (RoundEnded(),)).then(after_round(table, now))
    return change if change.table.ending else replace(change, table=deal(table, now))
