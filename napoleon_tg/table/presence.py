"""People leaving a match and coming back. This never changes whom a round counts for, or restarts a turn's clock."""

from msgspec.structs import replace

from . import pauses
from .drafts import Draft
from .events import Bumped, Change, Event, Freed, Result, StoodIn
from .match import deserted, end, not_playing
from .people import Person, Presence
from .refusals import Declined, Why
from .state import Ending, Pause, Stage, Table, has_held_a_seat

TOUCH_SECONDS = 10
"""If a player in the app does not touch it for this long after their turn comes, the prompt goes to their chat."""


def go_away(table: Table, user: int, how: Presence, now: float) -> Result:
    """Marks a player as absent, and a computer stands in at once. The seat's cards and role play no part in this."""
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
    table = table.with_seat(index, presence=how, reading=False, in_app=False)
    if table.stage is Stage.LOBBY or (seat.automatic and how is not Presence.LEFT):
        return Change(table)
    if not seat.automatic:
        table = table.with_seat(index, away_from=len(table.sheet) + table.in_round).without_ahead(index)
        if table.public and table.public.turn == index:
            clock = replace(table.clock, prompt=table.clock.prompt + 1, stood_in=table.clock.stood_in or now)
            table = replace(table, draft=Draft(), clock=clock)
    return Change(table, (StoodIn(index),)).then(after_absence(table, now))


def come_back(table: Table, user: int, now: float, *, tapped: bool = False) -> Result:
    """Gives an absent player their seat back.

    If the round under way was dealt to them, they play on at once. If not, they play again from the next deal.
    """
    if table.stage is Stage.OVER:
        return Declined(Why.OVER)
    index = table.seat_of(user)
    if index is None:
        return Declined(Why.NOT_SEATED)
    if user in table.barred:
        return Declined(Why.BARRED)
    seat = table.seats[index]
    if not seat.automatic and table.paused is not Pause.ABSENCE:
        return Declined(Why.ALREADY_PAUSED if table.paused else Why.ALREADY_HERE)
    if table.in_round and table.holders[index] != user:
        if not table.has_next_round:
            return Declined(Why.LAST_ROUND)
        table = table.with_seat(index, successor=seat.person)
    else:
        table = table.with_seat(index, presence=Presence.HERE, successor=None)
        table = table.with_seat(index, tapped_at=now) if tapped else table.with_fresh_panel(index)
        if table.on_turn == index and not table.clock.run_out:
            table = replace(table, clock=replace(table.clock, prompt=table.clock.prompt + 1))
    events: tuple[Event, ...] = ()
    if seat.successor and seat.successor.id != user:
        other = table.seat_open_to(seat.successor.id)
        events = (Bumped(seat.successor, other),)
        if other is not None:
            table = table.with_seat(other, successor=seat.successor)
    return Change(table, events).then(pauses.end_absence(table, seat.person, now))


def resume(table: Table, user: int, now: float, *, tapped: bool = False) -> Result:
    """Ends a pause of either sort. If the player who asks was away, they come back too."""
    back = come_back(table, user, now, tapped=tapped)
    change = back if isinstance(back, Change) else Change(table)
    players = (*change.table.seated, *(seat.successor for seat in change.table.seats if seat.successor))
    person = next((person for person in players if person.id == user), None)
    return change.then(pauses.go_on(change.table, person, now)) if person and change.table.paused else back


def in_the_app(table: Table, user: int, now: float, *, saw_the_turn: bool) -> Table:
    """Notes a touch in the app. If the player saw that it is their turn, it counts as the delivery of their prompt."""
    index = table.seat_of(user)
    if index is None or table.round is None or table.stage is Stage.OVER or not table.is_seated(user):
        return table
    seat = table.seats[index]
    is_awaited = table.prompted == seat.person
    if is_awaited and not saw_the_turn and now >= table.clock.since + TOUCH_SECONDS:
        return table  # Touches elsewhere must not hold back a prompt or a nudge that is on its way to the chat.
    # Without a recent tap, a turn that comes after they have left the app is a new message, with its sound.
    if not seat.in_app or seat.tapped_at:
        table = table.with_seat(index, in_app=True, tapped_at=0, reading=False)
    starts = is_awaited and saw_the_turn and table.clock.started is None
    return replace(table, clock=replace(table.clock, started=now)) if starts else table


def take_over(table: Table, person: Person, now: float) -> Result:
    """Puts a person in line for a seat, from the next deal."""
    if refusal := not_playing(table):
        return refusal
    if table.bars(person.id):
        return Declined(Why.BARRED)
    if table.seat_of(person.id) is not None:
        return Declined(Why.ALREADY_SEATED)
    if waiting_for(table, person.id) is not None:
        return Declined(Why.ALREADY_WAITING)
    if (seat := table.seat_open_to(person.id)) is None:
        if has_held_a_seat(table, person.id):
            return Declined(Why.OWN_SEAT_TAKEN)
        return Declined(Why.SEATS_PROMISED if any(seat.successor for seat in table.seats) else Why.NO_OPEN_SEAT)
    if not table.has_next_round:
        return Declined(Why.LAST_ROUND)
    return pauses.end_absence(table.with_seat(seat, successor=person), person, now)


def bar(left: Change, person: Person, admin: Person | None) -> Change:
    """Turns a person's leaving into an admin's freeing of their seat, so that they cannot come back.

    An anonymous admin is None, and may be any of the other players.
    """
    events = tuple(event for event in left.events if not isinstance(event, StoodIn))
    table = replace(left.table, barred=(*left.table.barred, person.id))
    suspects = {admin.id} if admin else {other.id for other in table.people if other.has_telegram} - {person.id}
    if table.deals:
        players = (user for user in suspects if has_held_a_seat(table, user))
        table = replace(table, freed_by=tuple(sorted({*table.freed_by, *players})))
    return Change(table, (Freed(person, admin), *events))


def waiting_for(table: Table, user: int) -> int | None:
    return next((index for index, seat in enumerate(table.seats) if seat.successor and seat.successor.id == user), None)


def after_absence(table: Table, now: float) -> Change:
    """Ends the table if everyone has left, and pauses it if most are away."""
    if deserted(table):
        return end(table, Ending.DESERTED, now)
    away = len(table.seated) - len(table.present)
    if not table.paused and 2 * away > len(table.seated):
        return pauses.pause(table, Pause.ABSENCE, None, now)
    return Change(table) if table.seated else pauses.end_absence(table, None, now)
