"""People coming and going in a match: stand-ins, takeovers and pauses."""

from msgspec.structs import replace

from .events import Bumped, Change, Event, Paused, Result, Resumed, StoodIn
from .match import deserted, end, not_playing, prompt_again
from .refusals import Declined, Why
from .state import Draft, Ending, Pause, Person, Presence, Stage, Table
from .terms import DAY

PAUSE_SECONDS = 7 * DAY


def go_away(table: Table, user: int, how: Presence, now: float) -> Result:
    """A computer stands in at once. Nothing here looks at the seat's cards or role."""
    if table.stage is Stage.OVER:
        return Declined(Why.OVER)
    if (waiting := waiting_for(table, user)) is not None:
        return after_absence(table.with_seat(waiting, successor=None), now)
    index = table.seat_of(user)
    if index is None:
        return Declined(Why.NOT_SEATED)
    seat = table.seats[index]
    if seat.presence is Presence.LEFT:
        return Declined(Why.ALREADY_LEFT)
    table = table.with_seat(index, presence=how)
    if table.stage is Stage.LOBBY or (seat.automatic and how is not Presence.LEFT):
        return Change(table)
    if not seat.automatic:
        table = table.with_seat(index, away_from=len(table.sheet) + table.in_round)
        if table.on_turn == index:
            table = prompt_again(replace(table, draft=Draft()), now)
    return Change(table, (StoodIn(index),)).then(after_absence(table, now))


def come_back(table: Table, user: int, now: float, *, tapped: bool = False) -> Result:
    """Gives an absent player their seat back, with the same cards, and ends any pause."""
    if table.stage is Stage.OVER:
        return Declined(Why.OVER)
    index = table.seat_of(user)
    if index is None:
        return Declined(Why.NOT_SEATED)
    seat = table.seats[index]
    if not seat.automatic and not table.paused:
        return Declined(Why.ALREADY_HERE)
    events: tuple[Event, ...] = ()
    table = table.with_seat(index, presence=Presence.HERE, successor=None)
    if table.in_round:
        # A round that was dealt to their empty seat counts for them too, or they could play it at no risk.
        table = replace(table, holders=(*table.holders[:index], user, *table.holders[index + 1 :]))
    if seat.successor and (other := table.seat_open_to(seat.successor.id)) is not None:
        table = table.with_seat(other, successor=seat.successor)
    elif seat.successor:
        events = (Bumped(seat.successor),)
    table = table.with_seat(index, tapped_at=now) if tapped else table.with_fresh_panel(index)
    change = Change(table, events)
    return change.then(_resume(table, now)) if table.paused or table.on_turn == index else change


def take_over(table: Table, person: Person, now: float) -> Result:
    """Puts a person in line for a seat, from the next deal."""
    if refusal := not_playing(table):
        return refusal
    if table.seat_of(person.id) is not None:
        return Declined(Why.ALREADY_SEATED)
    if waiting_for(table, person.id) is not None:
        return Declined(Why.ALREADY_WAITING)
    if (seat := table.seat_open_to(person.id)) is None:
        return Declined(Why.NO_OPEN_SEAT)
    if not table.has_next_round:
        return Declined(Why.LAST_ROUND)
    table = table.with_seat(seat, successor=person)
    return _resume(table, now) if table.paused is Pause.ABSENCE else Change(table)


def take_a_break(table: Table, user: int, now: float) -> Result:
    if refusal := not_playing(table):
        return refusal
    if not table.is_seated(user):
        return Declined(Why.NOT_SEATED)
    if table.paused:
        return Declined(Why.ALREADY_PAUSED)
    # A break ends with a full clock, so one break after another would stall the table.
    if table.break_turn == table.turn and table.prompted and table.prompted.id == user and len(table.seated) > 1:
        return Declined(Why.PAUSED_THIS_TURN)
    return _pause(replace(table, break_turn=table.turn), Pause.BREAK, now)


def waiting_for(table: Table, user: int) -> int | None:
    return next((index for index, seat in enumerate(table.seats) if seat.successor and seat.successor.id == user), None)


def after_absence(table: Table, now: float) -> Change:
    """Pauses a table at which most are away, and ends one that everyone has left."""
    if deserted(table):
        # A round that counts is played out first, or the last to leave would dodge their loss.
        counts = table.in_round and sum(holder is not None for holder in table.holders) > 1
        return _resume(table, now) if counts else end(table, Ending.DESERTED)
    away = len(table.seated) - len(table.present)
    if not table.paused and 2 * away > len(table.seated):
        return _pause(table, Pause.ABSENCE, now)
    return Change(table) if table.seated else _resume(table, now)


def _pause(table: Table, why: Pause, now: float) -> Change:
    clock = replace(table.clock, started=None, expires=now + PAUSE_SECONDS)
    return Change(replace(table, paused=why, clock=clock), (Paused(),))


def _resume(table: Table, now: float) -> Change:
    return Change(prompt_again(replace(table, paused=None), now), (Resumed(),) if table.paused else ())
