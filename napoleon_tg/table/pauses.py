"""A break, which a player calls, and the pause that comes by itself when most are away."""

from msgspec.structs import replace

from .events import Change, Paused, Result, Resumed
from .match import not_playing, prompt_again
from .people import Person
from .refusals import Declined, Why
from .state import Pause, Table
from .terms import DAY

PAUSE_SECONDS = 7 * DAY


def take_a_break(table: Table, user: int, now: float) -> Result:
    if refusal := not_playing(table):
        return refusal
    seat = table.seat_of(user)
    if seat is None or not table.is_seated(user):
        return Declined(Why.NOT_SEATED)
    if not table.kind.has_clock:
        return Declined(Why.NO_CLOCK)
    if table.paused:
        return Declined(Why.ALREADY_PAUSED)
    # The clock starts again after a break, so the player on turn could stall the table with one break after another.
    if table.break_turn == table.turn and table.on_turn == seat and len(table.seated) > 1:
        return Declined(Why.PAUSED_THIS_TURN)
    return pause(replace(table, break_turn=table.turn), Pause.BREAK, table.seats[seat].person, now)


def pause(table: Table, why: Pause, by: Person | None, now: float) -> Change:
    clock = replace(table.clock, stopped=now, expires=now + PAUSE_SECONDS)
    return Change(replace(table, paused=why, clock=clock), (Paused(by),))


def end_absence(table: Table, by: Person | None, now: float) -> Change:
    """Ends a pause that began because players were away. A break is left alone, since only Resume ends it."""
    return go_on(table, by, now) if table.paused is Pause.ABSENCE else Change(table)


def go_on(table: Table, by: Person | None, now: float) -> Change:
    """Ends a pause.

    After a break, the player on turn gets a full clock. After an absence, the clock goes on from where it stopped,
    unless that player is the only one present and so keeps nobody waiting.
    """
    clock, after_a_break = table.clock, table.paused is Pause.BREAK
    table = replace(table, paused=None)
    on_turn = None if table.on_turn is None else table.seats[table.on_turn].person
    if after_a_break or clock.started is None or clock.stopped is None or table.present == (on_turn,):
        return Change(prompt_again(table, now), (Resumed(by),))
    started = min(now, clock.started + now - clock.stopped)
    clock = replace(
        clock, prompt=clock.prompt + 1, since=now, started=started, stood_in=None, stopped=None, expires=None
    )
    return Change(replace(table, clock=clock), (Resumed(by),))
