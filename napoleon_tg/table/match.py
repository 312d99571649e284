"""The course of a match: deals, moves, the score sheet and the end."""

from random import Random

from msgspec.structs import replace

from .. import rules
from ..rules import DECK, Action, Phase, Refusal
from .events import Change, Ended, Event, PassedOut, Result, RoundEnded, TookOver
from .refusals import Declined, Why
from .state import Clock, Draft, Ending, Entry, Seat, Stage, Table


def deal_next(table: Table, now: float, rng: Random) -> Change:
    """Seats whoever was waiting to take over, and deals. So nobody sees two hands of one round."""
    events: list[Event] = []
    for index, seat in enumerate(table.seats):
        if seat.successor:
            events.append(TookOver(index, seat.person))
            former = [person for person in (*table.former, seat.person) if person and person.id != seat.successor.id]
            seats = (*table.seats[:index], Seat(seat.successor), *table.seats[index + 1 :])
            table = replace(table, seats=seats, former=tuple(former))
    players = len(table.seats)
    # Seat 1 deals first, so that the seat listed first opens the first auction.
    round_ = rules.deal(rng.sample(DECK, len(DECK)), players, (table.deals + 1) % players, table.terms.house)
    holders = tuple(seat.holder.id if seat.holder else None for seat in table.seats)
    table = replace(table, round=round_, deals=table.deals + 1, holders=holders)
    return Change(_next_turn(table, now), tuple(events))


def move(table: Table, seat: int, action: Action, now: float) -> Result:
    if refusal := not_playing(table):
        return refusal
    if table.round is None:
        return Declined(Why.NOT_STARTED)
    round_ = rules.apply(table.round, seat, action)
    if isinstance(round_, Refusal):
        return round_
    table = _next_turn(replace(table, round=round_), now)
    if table.in_round:
        return Change(table)
    event: Event = PassedOut()
    if round_.public.phase is Phase.FINISHED:
        entry = Entry(rules.outcome(round_.public), table.holders)
        table, event = replace(table, sheet=(*table.sheet, entry), end_votes=()), RoundEnded()
    change = Change(table, (event,))
    target = table.terms.length.target
    if not table.has_next_round or (target and max(table.totals) >= target):
        return change.then(end(table, Ending.COMPLETE))
    return change.then(end(table, Ending.DESERTED)) if deserted(table) else change


def ask_to_end(table: Table, user: int | None, *, admin: bool) -> Result:
    """An admin ends a table alone. Otherwise it takes more than half of the people seated and not away."""
    if table.stage is Stage.OVER:
        return Declined(Why.OVER)
    present = {person.id for person in table.present}
    unused_lobby = table.stage is Stage.LOBBY and user is not None and user == table.opened_by and present <= {user}
    if admin or unused_lobby:
        return end(table, Ending.STOPPED)
    if user is None or not table.is_seated(user):
        return Declined(Why.MAY_NOT_END)
    table = replace(table, end_votes=tuple(sorted({*table.end_votes, user})))
    return Change(table) if table.votes_to_end > 0 else end(table, Ending.STOPPED)


def end(table: Table, ending: Ending) -> Change:
    """A round that is under way is dropped. Finished rounds stay on the sheet."""
    table = replace(table, stage=Stage.OVER, ending=ending, paused=None, joining=(), end_votes=(), draft=Draft())
    return Change(table, (Ended(),))


def not_playing(table: Table) -> Declined | None:
    if table.stage is Stage.PLAYING:
        return None
    return Declined(Why.OVER if table.stage is Stage.OVER else Why.NOT_STARTED)


def deserted(table: Table) -> bool:
    return not any(seat.holder or seat.successor for seat in table.seats)


def prompt_again(table: Table, now: float) -> Table:
    """Begins a fresh wait. A person's clock stands still until their prompt is delivered."""
    return replace(table, clock=Clock(table.clock.prompt + 1, now))


def _next_turn(table: Table, now: float) -> Table:
    return prompt_again(replace(table, turn=table.turn + 1, draft=Draft()), now)
