"""A match with a real deck. Its players enter each round: the General, the Secretary or none, and made or failed."""

from msgspec import Struct
from msgspec.structs import replace

from ...rules.score import declared
from ..drafts import Choice
from ..events import Change, Result, RoundEnded, Undone
from ..match import after_round, not_playing
from ..people import Person, Presence
from ..refusals import Declined, Why
from ..sheet import Entry
from ..state import Clock, Stage, Table, TableView, joined, scorekeepers
from ..terms import DAY, MAX_PLAYERS

MOST_GUESTS = MAX_PLAYERS - 1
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


class AllPassed(Struct, frozen=True):
    pass


class LeaversPlayed(Struct, frozen=True):
    """Whoever has just left played the round that is yet to be entered."""


Entering = General | Secretary | Alone | Finished | Confirm | Undo | AllPassed | LeaversPlayed


def tap(table: Table, person: Person, turn: int, tapped: Entering, now: float) -> Result:
    """Applies a tap on the score pad.

    The pad has one choice, which everyone sees, and the latest tap wins. Entering a round clears it and outdates the
    buttons, so a round that two people enter at once counts once.
    """
    if refusal := not_playing(table):
        return refusal
    if not runs(table, person.id):
        return Declined(Why.NOT_SEATED)
    if turn != table.turn:
        return Declined(Why.ENTERED_MEANWHILE)
    if table.kind.is_dealt or isinstance(tapped, Confirm) != (table.last_round is not None):
        return Declined(Why.CONFIRM_FIRST if table.last_round else Why.STALE)
    if tapped != Undo() and isinstance(tapped, LeaversPlayed) != (empty_seat(table) is not None):
        return Declined(Why.ENTERED_MEANWHILE)
    match tapped:
        case General(seat) | Secretary(seat) if not 0 <= seat < len(table.seats):
            return Declined(Why.STALE)
        case General() | Secretary() | Alone():
            return Change(replace(table, choices={0: _choose(chosen(table), tapped)}))
        case Finished(made):
            return _finish(table, chosen(table), made, now)
        case Confirm(yes):
            assert table.last_round is not None
            return _score(table, table.last_round, now) if yes else Change(next_entry(table, now))
        case AllPassed():
            return Change(_with_passes(_next_deal(table, now), (*table.keeping.passes, len(table.sheet))))
        case LeaversPlayed():
            if not have_just_left(table):
                return Declined(Why.STALE)
            return Change(replace(next_entry(table, now), keeping=replace(table.keeping, leavers_played=True)))
    return _undo(table, person, now)


def runs(table: Table | TableView, user: int) -> bool:
    """Whether this user may use the pad and change the seats: a player may, and so may a scorekeeper."""
    return table.is_seated(user) or user in scorekeepers(table)


def chosen(table: Table | TableView) -> Choice:
    """What the pad has been told about this round. Several choices, as format 3 could hold, count as none."""
    return next(iter(table.choices.values())) if len(table.choices) == 1 else Choice()


def players(table: Table | TableView) -> tuple[int | None, ...]:
    """Whom the round that is being entered counts for. After Undo, that is whoever played it the first time."""
    return table.holders if table.dealt_ahead else table.users


def dealer(table: Table | TableView) -> int:
    """Seat 1 deals first, so that the seat listed first speaks first. The deal moves on when everyone passes, too."""
    return (1 + len(table.sheet) + len(table.keeping.passes)) % len(table.seats)


def all_passed(table: Table | TableView) -> bool:
    """Whether the last thing to be entered was a deal that everyone passed."""
    return len(table.sheet) in table.keeping.passes


def empty_seat(table: Table | TableView) -> int | None:
    """The seat that someone must take before another round can be entered, if there is one."""
    entering = table.dealt_ahead or table.last_round or table.keeping.leavers_played
    if table.kind.is_dealt or table.stage is not Stage.PLAYING or entering:
        return None
    return next((index for index, seat in enumerate(table.seats) if seat.presence is Presence.LEFT), None)


def have_just_left(table: Table | TableView) -> bool:
    """Whether no round has been entered since the leavers went. They may then have played the next one."""
    return all(seat.away_from >= len(table.sheet) for seat in table.seats if seat.presence is Presence.LEFT)


def next_entry(table: Table, now: float) -> Table:
    clock = Clock(since=now, expires=now + IDLE_SECONDS)
    return replace(table, turn=table.turn + 1, choices={}, last_round=None, clock=clock)


def is_vouched_for(table: Table | TableView) -> bool:
    """Whether a lobby's match would count. Nobody may farm points alone, so it takes an admin or two who joined."""
    return table.keeping.admin is not None or len(joined(table)) > 1


def begin(table: Table, now: float) -> Table:
    return _deal(replace(table, keeping=replace(table.keeping, unranked=not is_vouched_for(table), gaps=())), now)


def to_the_foot(table: Table) -> Table:
    """Has the pad posted again. Telegram hides a group's talk from a bot, so the pad may be under any amount of it."""
    return replace(table, reposts=table.reposts + 1)


def _deal(table: Table, now: float) -> Table:
    """Begins a round, which the players deal themselves."""
    holders, *later = table.dealt_ahead or [table.users]
    return replace(next_entry(table, now), deals=table.deals + 1, holders=holders, dealt_ahead=tuple(later))


def _next_deal(table: Table, now: float) -> Table:
    return to_the_foot(replace(next_entry(table, now), keeping=replace(table.keeping, leavers_played=False)))


def _with_passes(table: Table, passes: tuple[int, ...]) -> Table:
    return replace(table, keeping=replace(table.keeping, passes=passes))


def _choose(choice: Choice, tapped: General | Secretary | Alone) -> Choice:
    """Giving someone one role takes them out of the other."""
    match tapped:
        case General(seat):
            return replace(choice, general=seat, secretary=None if choice.secretary == seat else choice.secretary)
        case Secretary(seat):
            return Choice(None if choice.general == seat else choice.general, seat)
    return Choice(choice.general, alone=True)


def _finish(table: Table, choice: Choice, made: bool, now: float) -> Result:
    if choice.general is None:
        return Declined(Why.NO_GENERAL)
    if choice.secretary is None and not choice.alone:
        return Declined(Why.NO_SECRETARY)
    entry = Entry(declared(len(table.seats), choice.general, choice.secretary, made), players(table))
    scored = _score(table, entry, now)
    # Undo is not possible once the match is over, so its last round must be confirmed first.
    return Change(replace(next_entry(table, now), last_round=entry)) if scored.table.ending else scored


def _score(table: Table, entry: Entry, now: float) -> Change:
    table = replace(
        _next_deal(table, now), sheet=(*table.sheet, entry), serials=(*table.serials, table.turn), end_votes=()
    )
    change = Change(table, (RoundEnded(),)).then(after_round(table, now))
    return change if change.table.ending else replace(change, table=_deal(table, now))


def _undo(table: Table, person: Person, now: float) -> Result:
    if all_passed(table):
        return Change(_with_passes(_next_deal(table, now), table.keeping.passes[:-1]))
    if not table.sheet:
        return Declined(Why.NOTHING_TO_UNDO)
    undone = replace(_next_deal(table, now), sheet=table.sheet[:-1], serials=table.serials[:-1])
    undone = replace(undone, holders=table.sheet[-1].holders, dealt_ahead=(players(table), *table.dealt_ahead))
    return Change(undone, (Undone(person, table.sheet[-1], table.serials[-1]),))
