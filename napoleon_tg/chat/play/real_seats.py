"""Seating people at real cards from one phone: who may seat whom, by the names after /tally and for a rematch."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...scoreboard.finding import find
from ...screens import Toast
from ...screens.play import real_lobby, seats
from ...service.scores.ledger_pages import open_ledger
from ...table import MIN_PLAYERS, NOBODY, Change, Person, Stage, Table
from ...table.real import real_cards, real_seats
from ...table.real.real_seats import Sitter
from ..limits import holdings
from ..visit import EarlyAnswer, Membership, Visit
from .tally_names import Named, Unclear


async def join(visit: Visit, table: Table) -> Toast:
    await sit(visit, table, visit.person)
    return seats.joined(table.view(), visit.t)


async def seat_named(visit: Visit, table: Table, named: Sequence[Named]) -> Toast | None:
    """Seats those who were named after /tally, and asks about each name that fits several members."""
    await check_may_change(visit, table)
    table = await kept_by_sender(visit, table)
    people = [each for each in named if isinstance(each, Person)]
    refused = [person for person in people if not table.is_seated(person.id) and not await may_seat(visit, person)]
    named = [each for each in named if each not in refused and not _is_settled(each, table)]
    if table.stage is Stage.LOBBY:
        await _seat_in_lobby(visit, table, named)
    else:
        match named:
            case [Unclear() as name]:
                _ask_who(visit, table, name, real_cards.empty_seat(table) or 0)
            case [Person() | str() as sitter]:
                await sit(visit, table, sitter)
    return await why_not_seated(visit, table, refused) if refused else None


async def table_to_fill(visit: Visit, tables: Sequence[Table], named: Sequence[Named]) -> Table | None:
    """The sender's match that has a seat to fill, unless so many are named that they must be a table of their own."""
    waiting = [table for table in tables if real_cards.empty_seat(table) is not None]
    own = [table for table in tables if real_cards.runs(table, visit.user or NOBODY)]
    # An admin who has a table of their own means that one.
    meant = [table for table in waiting if table in own or (not own and await visit.is_admin())]
    if meant and 1 < len(named) < MIN_PLAYERS - 1:
        raise EarlyAnswer(real_lobby.one_for_the_seat(visit.t))
    return meant[0] if meant and len(named) == 1 else None


async def seat_again(visit: Visit, table: Table, old: Table) -> Table:
    """Seats the last match's players in their order. Only an admin's Rematch brings others who have Telegram."""
    ledger, table = await open_ledger(visit.work, visit.group.id), replace(table, rematch_of=(old.id,))
    for seat in old.seats:
        member = ledger.member_of(seat.holder.id) if seat.holder else find(seat.guest, ledger.entries).certain
        sitter: Sitter = member.person if member and not (seat.guest and member.has_telegram) else seat.guest
        if isinstance(sitter, Person) and sitter.id == visit.person.id:
            sitter = visit.person
        if sitter and (isinstance(sitter, str) or await may_seat(visit, sitter)):
            result = real_seats.sit(table, sitter, visit.person.id, visit.work.now)
            table = result.table if isinstance(result, Change) else table
    return await visit.apply(table, Change(table))


async def check_may_change(visit: Visit, table: Table) -> None:
    if not (real_cards.runs(table, visit.user or NOBODY) or await visit.is_admin()):
        raise EarlyAnswer(real_lobby.not_your_table(visit.t))


async def kept_by_sender(visit: Visit, table: Table) -> Table:
    """Makes the sender the table's scorekeeper, if they are an admin and no admin is known to keep it."""
    if table.kind.is_dealt or table.keeping.admin or not await visit.is_admin():
        return table
    return replace(table, keeping=replace(table.keeping, admin=visit.user or NOBODY))


async def check_keeper_is_here(visit: Visit, table: Table) -> None:
    """Stops the Start of a player who alone vouches for a lobby that an admin has only set up.

    That admin may be long gone, so they keep it no more. The next Start is an admin's, or begins an unranked match.
    """
    unkept = replace(table, keeping=replace(table.keeping, admin=None))
    rests_on_admin = real_cards.is_vouched_for(table) and not real_cards.is_vouched_for(unkept)
    plays = any(person.id == table.keeping.admin for person in table.seated)
    if rests_on_admin and not plays and not await visit.is_admin():
        await visit.apply(table, Change(unkept))
        raise EarlyAnswer(real_lobby.admin_must_start(table.view(), visit.t))


async def table_as_kept(visit: Visit, id_: str) -> Table:
    """The table that a button names. An anonymous admin's taps come from their own account, which then keeps it."""
    table = await visit.table(id_)
    return await kept_by_sender(visit, table) if table.keeping.admin == NOBODY else table


async def tell_the_placed(visit: Visit, table: Table, users: Sequence[int]) -> None:
    """Mentions those whom an admin has seated in a match that is under way, and brings the pad under that notice."""
    if people := [person for person in table.seated if person.id in users and person.id in table.keeping.placed]:
        visit.work.announce(table.view(), real_lobby.were_seated(table.view(), people, visit.chat_words))
        await visit.apply(table, Change(real_cards.to_the_foot(table)))


async def sit(visit: Visit, table: Table, sitter: Sitter, place: int | None = None) -> Table:
    place = len(table.seats) if place is None else place
    table = await visit.apply(table, real_seats.sit(table, sitter, visit.user, visit.work.now, place))
    if table.stage is Stage.PLAYING and isinstance(sitter, Person):
        await tell_the_placed(visit, table, [sitter.id])
    return table


async def may_seat(visit: Visit, person: Person) -> bool:
    """Someone who has Telegram is seated only by an admin, and only where they can read that they were."""
    if not person.has_telegram or person.id == visit.user:
        return True
    return (
        await visit.is_admin()
        and await visit.request.look_up(visit.group.chat, person.id) is not Membership.OUTSIDER
        and not await holdings.has_too_many_tables(visit, person.id, one_more=True)
    )


async def why_not_seated(visit: Visit, table: Table, people: Sequence[Person]) -> Toast:
    if await visit.is_admin():
        return real_lobby.out_of_reach(people, visit.t)
    return real_lobby.must_join(table.view(), people, visit.t)


async def _seat_in_lobby(visit: Visit, table: Table, named: Sequence[Named]) -> None:
    """An unclear name is seated as a stand-in at first, to see whether there is room for it, and at which place."""
    unclear = {-1 - index: each for index, each in enumerate(named) if isinstance(each, Unclear)}
    sitters = [Person(-1 - index, "") if isinstance(each, Unclear) else each for index, each in enumerate(named)]
    result = real_seats.sit_named(table, sitters, visit.user)
    if isinstance(result, Change):
        held = result.table
        for count, (stand_in, name) in enumerate(unclear.items()):
            # A second question counts from the end, so that the two can be answered in either order.
            _ask_who(visit, held, name, held.users.index(stand_in), from_the_end=count > 0)
        seats = tuple(seat for seat, user in zip(held.seats, held.users, strict=True) if user not in unclear)
        result = Change(replace(held, seats=seats, keeping=replace(held.keeping, questions=len(unclear))))
    await visit.apply(table, result)


def _ask_who(visit: Visit, table: Table, name: Unclear, place: int, *, from_the_end: bool = False) -> None:
    choices = [person for person in name.members if not table.is_seated(person.id)]
    question = real_lobby.which_is_meant(table.view(), name.typed, choices, place, visit.t, from_the_end=from_the_end)
    visit.reply(question, f"meant:{table.id}:{place}")


def _is_settled(named: Named, table: Table) -> bool:
    return isinstance(named, Unclear) and all(table.is_seated(person.id) for person in named.members)
