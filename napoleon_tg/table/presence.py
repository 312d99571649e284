"""People coming and going in a match: stand-ins, takeovers and pauses."""

from msgspec.structs import replace

from .events import Bumped, Change, Event, Paused, Result, StoodIn
from .match import deserted, end, prompt_again
from .refusals import Declined, Why
from .state import Draft, Ending, Pause, Person, Presence, Stage, Table
from .terms import DAY

PAUSE_SECONDS = 7 * DAY


def go_away(table: Table, user: int, how: Presence, now: float) -> Result:
    """A computer stands in at once. Nothing here looks at the seat's cards or role."""
    if table.stage is Stage.OVER:
        return Declined(Why.OVER)
    if (waiting := waiting_for(table, user)) is not None:
        return _after_absence(table.with_seat(waiting, successor=None), now)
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
    return Change(table, (StoodIn(index),)).then(_after_absence(table, now))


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
    if seat.successor and table.open_seats:
        table = table.with_seat(table.open_seats[0], successor=seat.successor)
    elif seat.successor:
        events = (Bumped(seat.successor),)
    table = table.with_seat(index, tapped_at=now) if tapped else table.with_fresh_panel(index)
    if table.paused or table.on_turn == index:
        table = _resume(table, now)
    return Change(table, events)


def take_over(table: Table, person: Person, now: float) -> Result:
    """Puts a person in line for a seat, from the next deal."""
    if table.stage is not Stage.PLAYING:
        return Declined(Why.OVER if table.stage is Stage.OVER else Why.NOT_STARTED)
    if table.seat_of(person.id) is not None:
        return Declined(Why.ALREADY_SEATED)
    if waiting_for(table, person.id) is not None:
        return Declined(Why.ALREADY_WAITING)
    if not table.open_seats:
        return Declined(Why.NO_OPEN_SEAT)
    if not table.has_next_round:
        return Declined(Why.LAST_ROUND)
    table = table.with_seat(table.open_seats[0], successor=person)
    return Change(_resume(table, now) if table.paused is Pause.ABSENCE else table)


def take_a_break(table: Table, user: int, now: float) -> Result:
    if table.stage is not Stage.PLAYING:
        return Declined(Why.OVER if table.stage is Stage.OVER else Why.NOT_STARTED)
    if all(person.id != user for person in table.seated):
        return Declined(Why.NOT_SEATED)
    return Declined(Why.ALREADY_PAUSED) if table.paused else _pause(table, Pause.BREAK, now)


def waiting_for(table: Table, user: int) -> int | None:
    return next((index for index, seat in enumerate(table.seats) if seat.successor and seat.successor.id == user), None)


def _after_absence(table: Table, now: float) -> Change:
    if deserted(table):
        # A round that counts is played out first, or the last to leave would dodge their loss.
        counts = table.in_round and sum(holder is not None for holder in table.holders) > 1
        return Change(_resume(table, now)) if counts else end(table, Ending.DESERTED)
    away = len(table.seated) - len(table.present)
    if not table.paused and 2 * away > len(table.seated):
        return _pause(table, Pause.ABSENCE, now)
    return Change(_resume(table, now) if not table.seated else table)


def _pause(table: Table, why: Pause, now: float) -> Change:
    clock = replace(table.clock, started=None, expires=now + PAUSE_SECONDS)
    return Change(replace(table, paused=why, clock=clock), (Paused(),))


def _resume(table: Table, now: float) -> Table:
    return prompt_again(replace(table, paused=None), now)
