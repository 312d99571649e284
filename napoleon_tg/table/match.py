"""The course of a match: deals, moves, the score sheet and the end."""

from random import Random

from msgspec.structs import replace

from .. import rules
from ..computer import choose
from ..rules import DECK, Action, Phase, Play, Refusal, Round
from .drafts import Draft
from .events import Change, Ended, Event, PassedOut, Result, RoundEnded, TookOver, Voted
from .people import FIRST_MADE_UP_ID, Presence, Seat
from .refusals import Declined, Why
from .shares import shares
from .sheet import Entry
from .state import Clock, Ending, Stage, Table, TableView, asked_to_end, has_held_a_seat, is_far_enough, scorekeepers


def deal_next(table: Table, now: float, rng: Random) -> Change:
    """Seats whoever was waiting to take over, and deals. Seats change hands only here, so nobody sees two hands."""
    events: list[Event] = []
    for index, seat in enumerate(table.seats):
        if seat.successor:
            events.append(TookOver(index, seat.person))
            former = [person for person in (*table.former, seat.person) if person and person.id != seat.successor.id]
            own = seat if seat.person and seat.person.id == seat.successor.id else Seat()
            taken = replace(own, person=seat.successor, presence=Presence.HERE, successor=None)
            table = replace(table, seats=(*table.seats[:index], taken, *table.seats[index + 1 :]), former=tuple(former))
    round_ = _next_round(table, rng)
    holders = dealt_to(table)
    redealt = table.public is not None and table.public.phase is Phase.PASSED_OUT and not table.prepared
    seats = tuple(replace(seat, reading=False) for seat in table.seats)
    table = replace(
        table, round=round_, deals=table.deals + 1, holders=holders, seats=seats, redealt=redealt, finished_by=None
    )
    return Change(_next_turn(replace(table, made_for=(), played_out_from=0), now), tuple(events))


def _next_round(table: Table, rng: Random) -> Round:
    if table.prepared:
        return rules.read_round(table.prepared[table.deals])
    players = len(table.seats)
    # Seat 1 deals first, so that the seat listed first opens the first auction.
    return rules.deal(rng.sample(DECK, len(DECK)), players, (table.deals + 1) % players, table.terms.house)


def dealt_to(table: Table) -> tuple[int | None, ...]:
    return tuple(seat.holder.id if seat.holder else None for seat in table.seats)


def move(table: Table, seat: int, action: Action, now: float) -> Result:
    if refusal := not_playing(table):
        return refusal
    if table.round is None:
        return Declined(Why.NOT_STARTED)
    round_ = rules.apply(table.round, seat, action)
    if isinstance(round_, Refusal):
        return round_
    if round_.public.phase is not table.round.public.phase:
        table = replace(table, ahead={})
    elif isinstance(action, Play):
        table = table.without_ahead(seat)
    table = _next_turn(replace(table, round=round_), now)
    if table.in_round:
        return Change(table)
    event: Event = PassedOut()
    if round_.public.phase is Phase.FINISHED:
        entry = Entry(rules.outcome(round_.public), table.holders)
        table, event = replace(table, sheet=(*table.sheet, entry), end_votes=()), RoundEnded()
    elif table.prepared:
        table = replace(table, passed=(*table.passed, table.deals))
    return Change(table, (event,)).then(after_round(table, now))


def computer_move(table: Table, seat: int, action: Action, now: float) -> Result:
    """Makes a move that nobody has just tapped: a computer's, or a queued one.

    If the seat is a person's, the move is noted in `made_for`, because the coach judges only the moves that they chose
    on their turn.
    """
    if table.public and table.holders[seat] is not None:
        table = replace(table, made_for=(*table.made_for, table.public.moves))
    return move(table, seat, action, now)


def after_round(table: Table, now: float) -> Change:
    """Ends the match, if that was its last round."""
    target = table.terms.length.target
    if not table.has_next_round or (target and any(share.total >= target for share in shares(table.sheet))):
        return end(table, Ending.COMPLETE, now)
    return end(table, Ending.DESERTED, now) if deserted(table) else Change(table)


def play_out(table: Table, now: float) -> Change:
    """Computers make every move that is left in the round, at once and without a search."""
    assert table.public is not None
    table = replace(table, played_out_from=len(table.public.tricks) + 1)
    change = Change(table)
    while table.round is not None and (seat := table.round.public.turn) is not None:
        action = choose(table.round.view(seat), table.terms.level, table.turn, effort=0)
        result = computer_move(table, seat, action, now)
        assert isinstance(result, Change)
        change, table = change.then(result), result.table
    return change


def has_vote(table: Table | TableView, user: int | None) -> bool:
    return has_held_a_seat(table, user) or user in scorekeepers(table)


def ask_to_end(table: Table, user: int | None, *, admin: bool, now: float = 0) -> Result:
    """An admin closes a lobby alone, and ends a match in which they have no vote. Anything else is a vote."""
    if table.stage is Stage.OVER:
        return Declined(Why.OVER)
    if table.stage is Stage.LOBBY:
        alone = admin or (
            user is not None and user == table.opened_by and {each.id for each in table.present} <= {user}
        )
    else:
        alone = admin and not has_vote(table, user)
    return end(table, Ending.STOPPED, now) if alone else vote(table, user, True, now)


def vote(table: Table, user: int | None, agrees: bool, now: float) -> Result:
    """Votes are counted here and nowhere else, so nobody's going away can complete a vote."""
    if table.stage is Stage.OVER:
        return Declined(Why.OVER)
    if user is None or not has_vote(table, user):
        return Declined(Why.MAY_NOT_END)
    if not agrees and user not in table.end_votes:
        return Declined(Why.NO_VOTE)
    votes = {*table.end_votes, user} if agrees else {*table.end_votes} - {user}
    table = replace(table, end_votes=tuple(sorted(votes)))
    if agrees and table.votes_to_end <= 0 and user in asked_to_end(table):
        return end(table, Ending.STOPPED, now, called_off=is_called_off(table, votes))
    return Change(table, (Voted(table.known[user], agrees),))


def deals_if_ended(table: Table | TableView) -> list[tuple[int | None, ...]]:
    """The holders of each round that would be on the sheet if the match ended now."""
    return [entry.holders for entry in table.sheet] + [table.holders] * must_be_scored(table)


def is_called_off(table: Table | TableView, votes: set[int]) -> bool:
    """Whether these votes end a match so that it does not count: it is not far enough, and all who played agree.

    With real cards, those whom someone else has seated are not asked. Even so, no player calls a match off alone.
    """
    deals = deals_if_ended(table)
    played = {user for holders in deals for user in holders if user is not None}
    asked = {user for user in played if user < FIRST_MADE_UP_ID and user not in table.keeping.placed}
    agreed = asked <= votes and not (len(votes) == 1 and votes < played)
    return agreed and not is_far_enough(len(deals), table.rounds)


def must_be_scored(table: Table | TableView) -> bool:
    """Whether the round under way must be played out if the match ends now.

    It must if it counts for the scoreboard and somebody has bid. Otherwise a player could end the match to escape a
    loss.
    """
    bid = table.in_round and table.public is not None and table.public.highest is not None
    return bid and table.kind.is_ranked and sum(holder is not None for holder in table.holders) > 1


def end(table: Table, ending: Ending, now: float = 0, *, called_off: bool = False) -> Change:
    """A round that must be scored is played out first. Any other that is under way is dropped."""
    change = play_out(table, now) if must_be_scored(table) else Change(table)
    if change.table.stage is Stage.OVER:
        return change
    table = replace(
        change.table, stage=Stage.OVER, ending=ending, paused=None, joining=(), end_votes=(), draft=Draft(), ahead={}
    )
    stands = ending is not Ending.COMPLETE and not called_off
    table = replace(table, counts_as_it_stands=stands, clock=replace(table.clock, since=max(now, table.clock.since)))
    return change.then(Change(table, (Ended(),)))


def not_playing(table: Table) -> Declined | None:
    if table.stage is Stage.PLAYING:
        return None
    return Declined(Why.OVER if table.stage is Stage.OVER else Why.NOT_STARTED)


def deserted(table: Table) -> bool:
    keeps_score = scorekeepers(table) - {*table.users}
    return not (keeps_score or any(seat.holder or seat.successor for seat in table.seats))


def prompt_again(table: Table, now: float) -> Table:
    """Begins a fresh wait. A person's clock stands still until their prompt is delivered."""
    table = replace(table, clock=Clock(table.clock.prompt + 1, now))
    seat = table.on_turn
    return (
        table.with_seat(seat, reading=False)
        if seat is not None and table.seats[seat].reading and table.prompted
        else table
    )


def _next_turn(table: Table, now: float) -> Table:
    return prompt_again(replace(table, turn=table.turn + 1, draft=Draft()), now)
