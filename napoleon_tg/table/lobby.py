"""Before the first deal: opening a table, and taking its seats."""

from collections.abc import Container, Iterator, Sequence
from random import Random

from msgspec.structs import replace

from ..rules import read_round
from .draw import draw
from .events import Change, Joined, Result, StoodIn
from .kinds import Room
from .match import deal_next
from .people import Person, Seat
from .presence import after_absence
from .real import real_cards
from .refusals import Declined, Refused, Why
from .state import Clock, Stage, Table, TableView, Venue, scorekeepers
from .terms import DAY, MAX_IN_A_LOBBY, MAX_PLAYERS, MIN_PLAYERS, Length, Pace, Speed, Terms

LOBBY_SECONDS = 3600
SLOW_LOBBY_SECONDS = 7 * DAY
"""The people of a slow match need never be online together."""


def open_table(id_: str, venue: Venue | None, terms: Terms, pace: Pace, by: int | None, now: float) -> Table:
    table = Table(id=id_, venue=venue, terms=terms, turn_seconds=pace.turn_at(terms.speed), opened_by=by)
    return waiting_from(table, now)


def waiting_from(table: Table, now: float) -> Table:
    """Starts the wait after which a lobby expires."""
    seconds = SLOW_LOBBY_SECONDS if table.room is Room.SLOW else LOBBY_SECONDS
    return replace(table, clock=Clock(since=now, expires=now + seconds))


def join(table: Table, person: Person, topic: int | None = None) -> Result:
    """Seats a person. If five seats are already taken, the person replaces the last computer, if there is one."""
    if refusal := _check_can_join(table, person):
        return refusal
    if len(table.seats) >= MAX_PLAYERS and computers(table):
        table = _without_last_computer(table)
    table = replace(not_joining(table, person.id), seats=(*table.seats, Seat(person, topic=topic)))
    return Change(table, (Joined(person),))


def knock(table: Table, person: Person) -> Result:
    """Notes someone who wants a seat, but whom the bot cannot write to yet."""
    if table.bars(person.id):
        return Declined(Why.BARRED)
    if table.stage is not Stage.PLAYING and (refusal := _check_can_join(table, person)):
        return refusal
    if any(known.id == person.id for known in table.joining):
        return Change(table)
    return Change(replace(table, joining=(*table.joining, person)[-2 * MAX_IN_A_LOBBY :]))


def not_joining(table: Table, user: int) -> Table:
    joining = tuple(person for person in table.joining if person.id != user)
    return replace(table, joining=joining, asked_start=table.asked_start and bool(joining))


def turn_away(table: Table, user: int) -> Change:
    return Change(not_joining(table, user))


def stand_up(table: Table, user: int) -> Result:
    if refusal := _check_open(table):
        return refusal
    if all(person.id != user for person in table.people):
        return Declined(Why.NOT_SEATED)
    seats = tuple(seat for seat in table.seats if not seat.person or seat.person.id != user)
    table = replace(not_joining(table, user), seats=seats, keeping=table.keeping.unplaced(user))
    return Change(replace(table, end_votes=tuple(voter for voter in table.end_votes if voter != user)))


def add_computer(table: Table, user: int) -> Result:
    if refusal := _check_seated(table, user):
        return refusal
    if not table.kind.has_computers:
        return Declined(Why.STALE)
    if len(table.seats) >= MAX_PLAYERS:
        return Declined(Why.FULL)
    return Change(_with_computer(table))


def remove_computer(table: Table, user: int) -> Result:
    if refusal := _check_seated(table, user):
        return refusal
    if not computers(table):
        return Declined(Why.NO_COMPUTER)
    return Change(_without_last_computer(table))


def start(table: Table, user: int, now: float, rng: Random, *, without_joiners: bool = False) -> Result:
    """Begins the match of a lobby that makes one table."""
    started = start_all(table, user, iter(()), now, rng, without_joiners=without_joiners)
    return started[0] if isinstance(started, list) else started


def start_all(
    table: Table, user: int, new_ids: Iterator[str], now: float, rng: Random, *, without_joiners: bool = False
) -> list[Change] | Refused:
    """Draws the tables and their seats, and deals.

    If someone is still joining, it only sets `asked_start`, so that the lobby can ask whether to wait for them.
    """
    if refusal := _check_seated(table, user):
        return refusal
    if len(table.seats) < MIN_PLAYERS:
        return Declined(Why.TOO_FEW)
    if table.joining and has_room(table) and not (without_joiners and table.asked_start):
        return [Change(replace(table, asked_start=True))]
    return [_begin(_filled(drawn, MIN_PLAYERS), now, rng) for drawn in draw(table, new_ids, rng)]


def computers(table: Table | TableView) -> int:
    return sum(seat.person is None and not seat.guest for seat in table.seats)


def has_room(table: Table | TableView) -> bool:
    return len(table.seats) - computers(table) < (MAX_IN_A_LOBBY if table.kind.draws_seats else MAX_PLAYERS)


def practice(table: Table, person: Person, players: int, now: float, rng: Random, topic: int | None = None) -> Change:
    return _begin(_filled(replace(table, seats=(Seat(person, topic=topic),)), players), now, rng)


def prepared(
    table: Table,
    person: Person,
    seat: int,
    rounds: Sequence[str],
    now: float,
    topic: int | None = None,
    names: Sequence[int | None] = (),
) -> Change:
    """Begins a match against computers on the given rounds. Each is a deal in the notation, with any moves made."""
    first = read_round(rounds[0]).public
    seats = among_computers(Seat(person, topic=topic), seat, first.players, names)
    terms = replace(table.terms, length=Length(len(rounds)), house=first.house)
    table = replace(table, stage=Stage.PLAYING, seats=seats, terms=terms, prepared=tuple(rounds))
    return deal_next(table, now, Random(0))


def among_computers(own: Seat, place: int, players: int, names: Sequence[int | None] = ()) -> tuple[Seat, ...]:
    """`names` has a marshal for each seat whose computer must keep its name, and None for any other."""
    unused = (name for name in range(MAX_PLAYERS) if name not in names)
    return tuple(
        own if seat == place else Seat(marshal=next(unused) if name is None else name)
        for seat, name in enumerate(names or [None] * players)
    )


def seat_again(table: Table, people: list[Person], wanted: int) -> Change:
    """Seats as many of these people as fit, and up to `wanted` computers, for a rematch. Nobody is welcomed again."""
    for person in people:
        if isinstance(joined := join(table, person), Change):
            table = joined.table
    while computers(table) < wanted and len(table.seats) < max(MIN_PLAYERS, len(people) + wanted):
        table = _with_computer(table)
    return Change(table)


def follow_settings(
    table: Table, before: Terms, after: Terms, pace: Pace, now: float = 0, lobbies: Container[Room] = ()
) -> Table:
    """Applies a change of the group's settings to a table. `lobbies` are the rooms that have one open beside it.

    A lobby takes all of them, except a length or a clock that was asked for, or a clock that would make it the second
    lobby of its room. A match that has begun takes only the language and the look of the suits.
    """
    if table.stage is not Stage.LOBBY:
        return replace(table, terms=replace(table.terms, language=after.language, outlined=after.outlined))

    def with_speed(speed: Speed) -> Table:
        length = table.terms.length if table.own_length or table.terms.length != before.length else after.length
        return replace(table, terms=replace(after, length=length, speed=speed), turn_seconds=pace.turn_at(speed))

    followed = with_speed(after.speed)
    if followed.room is table.room:
        return followed
    if table.own_speed or table.terms.speed is not before.speed or followed.room in lobbies:
        return with_speed(table.terms.speed)
    return waiting_from(followed, now)


def _begin(table: Table, now: float, rng: Random) -> Change:
    # People at a real table have already chosen their chairs, so their order is kept.
    seats = tuple(rng.sample(table.seats, len(table.seats))) if table.kind.draws_seats else table.seats
    table = replace(table, stage=Stage.PLAYING, seats=seats, joining=(), asked_start=False, end_votes=())
    if not table.kind.is_dealt:
        return Change(real_cards.begin(table, now))
    unreachable = tuple(StoodIn(index) for index, seat in enumerate(seats) if seat.person and seat.automatic)
    dealt = Change(table, unreachable).then(deal_next(table, now, rng))
    return dealt.then(after_absence(dealt.table, now))


def _check_open(table: Table) -> Declined | None:
    return {Stage.PLAYING: Declined(Why.STARTED), Stage.OVER: Declined(Why.OVER)}.get(table.stage)


def _check_seated(table: Table, user: int) -> Declined | None:
    may = table.seat_of(user) is not None or user in scorekeepers(table)
    return _check_open(table) or (None if may else Declined(Why.NOT_SEATED))


def _check_can_join(table: Table, person: Person) -> Declined | None:
    if refusal := _check_open(table):
        return refusal
    if table.bars(person.id):
        return Declined(Why.BARRED)
    if table.seat_of(person.id) is not None:
        return Declined(Why.ALREADY_SEATED)
    return None if has_room(table) else Declined(Why.LOBBY_FULL if table.kind.draws_seats else Why.FULL)


def _filled(table: Table, players: int) -> Table:
    while len(table.seats) < players:
        table = _with_computer(table)
    return table


def _with_computer(table: Table) -> Table:
    taken = {seat.marshal for seat in table.seats if seat.person is None}
    return replace(table, seats=(*table.seats, Seat(marshal=min(set(range(MAX_PLAYERS)) - taken))))


def _without_last_computer(table: Table) -> Table:
    last = max(index for index, seat in enumerate(table.seats) if seat.person is None)
    return replace(table, seats=table.seats[:last] + table.seats[last + 1 :])
