"""What a table does by itself as time passes. It is told the time, and says when to ask again."""

from random import Random

from msgspec.structs import replace

from ..rules import Phase, Refusal
from .events import Change, Nudged, Result
from .match import computer_move, deal_next, end
from .pauses import PAUSE_SECONDS
from .people import Presence
from .presence import TOUCH_SECONDS, go_away
from .state import Ending, Stage, Table
from .terms import Pace

THINKING_SECONDS = 1.0
"""A computer starts to think this long before it moves, so that the length of its search gives nothing away."""
REDEAL_SECONDS = 3.0
DELIVERY_SECONDS = 120
"""A prompt that Telegram has not taken by then counts as undeliverable."""
LONGEST_RESTART_SECONDS = 12 * 3600
"""The most time that a player is given back after downtime.

Without this limit, a bot that restarts every day would never let a turn of one day run out.
"""
GRACE_SECONDS = 3600
"""After downtime, nothing expires for this long."""
SKEW_SECONDS = 1
"""Two workers' clocks may differ by this much. A larger difference means that the wall clock was changed."""


def due(table: Table, pace: Pace) -> float | None:
    """When the table next needs attention, if nobody taps. Every live table has such a time."""
    clock = table.clock
    if table.stage is Stage.OVER:
        return None
    if _only_expires(table):
        return clock.expires
    if not table.in_round:
        return clock.since + deal_pause(table, pace)
    if table.on_turn is not None and table.queued(table.on_turn):
        return clock.since + pace.computer
    if (moves_at := computer_moves_at(table, pace)) is not None:
        return max(clock.since, moves_at - THINKING_SECONDS)
    if _awaits_a_touch(table):
        return clock.since + TOUCH_SECONDS
    if not table.kind.has_clock:
        return clock.since + PAUSE_SECONDS
    if clock.started is None:
        return clock.since + DELIVERY_SECONDS
    return clock.started + table.turn_seconds * (2 if clock.nudged else 1)


def deal_pause(table: Table, pace: Pace) -> float:
    passed_out = table.public is not None and table.public.phase is Phase.PASSED_OUT
    return min(pace.between_rounds, REDEAL_SECONDS) if passed_out else pace.between_rounds


def computer_moves_at(table: Table, pace: Pace) -> float | None:
    """When the computer that is on turn makes its move, or None if no computer is on turn."""
    if table.on_turn is None or table.prompted or table.queued(table.on_turn):
        return None
    return (table.clock.stood_in or table.clock.since) + pace.computer


def delivered(table: Table, prompt: int, now: float) -> Table:
    """Starts the clock of the player on turn."""
    if table.kind.has_clock and table.prompted and table.clock.prompt == prompt and table.clock.started is None:
        return replace(table, clock=replace(table.clock, started=now))
    return table


def tick(table: Table, pace: Pace, now: float, awake_since: float, rng: Random) -> Change:
    """Does whatever is due, except a computer's move. `awake_since` is the end of the last downtime."""
    table = _after_downtime(table, awake_since)
    when = due(table, pace)
    if when is None or when > now:
        return Change(table)
    if _only_expires(table):
        return end(table, Ending.EXPIRED, now)
    if table.on_turn is None:
        return deal_next(table, now, rng)
    if queued := table.queued(table.on_turn):
        return _not_refused(computer_move(table, table.on_turn, queued, now))
    if (person := table.prompted) is None:
        return Change(table)
    if _awaits_a_touch(table):
        return Change(table.with_seat(table.on_turn, in_app=False))
    if not table.kind.has_clock:
        return end(table, Ending.EXPIRED, now)
    if table.clock.started is None:
        return Change(delivered(table, table.clock.prompt, now))
    if not table.clock.nudged:
        seat = table.on_turn
        table = table.with_fresh_panel(seat)
        return Change(replace(table, clock=replace(table.clock, nudged=True)), (Nudged(seat),))
    clock = replace(table.clock, run_out=True, stood_in=now)
    return _not_refused(go_away(replace(table, clock=clock), person.id, Presence.AWAY, now))


def rewound(table: Table, now: float) -> Table:
    """Moves times that lie in the future back to now, after the wall clock was set back.

    If there are none, it returns the same table. Expiry times are left alone: a late expiry does no harm, but an early
    one would, if the clock were then put right again.
    """
    if _only_expires(table) or (table.prompted and not table.kind.has_clock):
        return table
    clock = table.clock
    stamps = {"since": clock.since, "started": clock.started, "stood_in": clock.stood_in}
    ahead = {name: now for name, stamp in stamps.items() if stamp is not None and stamp > now + SKEW_SECONDS}
    return replace(table, clock=replace(clock, **ahead)) if ahead else table


def _awaits_a_touch(table: Table) -> bool:
    return table.on_turn is not None and table.seats[table.on_turn].in_app and table.clock.started is None


def _only_expires(table: Table) -> bool:
    return table.stage is Stage.LOBBY or table.paused is not None or not table.kind.is_dealt


def _not_refused(result: Result) -> Change:
    assert not isinstance(result, Refusal)
    return result


def _after_downtime(table: Table, awake_since: float) -> Table:
    clock = table.clock
    if clock.started is not None and clock.started < awake_since:
        allowed = table.turn_seconds * (2 if clock.nudged else 1)
        clock = replace(clock, started=max(clock.started, awake_since - max(0, allowed - LONGEST_RESTART_SECONDS)))
    if table.prompted and (clock.started is None or not table.kind.has_clock):
        # A table without a clock waits for days before it expires. A daily restart must not begin that wait again.
        earliest = awake_since if table.kind.has_clock else awake_since + GRACE_SECONDS - PAUSE_SECONDS
        clock = replace(clock, since=max(clock.since, earliest))
    if clock.expires is not None and clock.since < awake_since:
        clock = replace(clock, expires=max(clock.expires, awake_since + GRACE_SECONDS))
    return replace(table, clock=clock)
