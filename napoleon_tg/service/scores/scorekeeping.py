"""Writes a group's ledger, in the same commit as the move that it tells of."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...scoreboard.ledger import Deal, Item, Match, NewSeason, Scored, Voiding, renumbered
from ...scoreboard.match_result import judge
from ...scoreboard.roster import having_met
from ...store.documents import ACCOUNT, Account
from ...table import Person, Table
from ...table.kinds import Room
from ..work import Work
from . import recounting
from .ledger_pages import Ledger, open_ledger


async def round_ended(work: Work, table: Table, group: str) -> None:
    deal, serial = Deal.of(table.sheet[-1], table.keeping.unranked), table.serials[-1] if table.serials else 0
    slow = table.room is Room.SLOW
    await _add_to_ledger(
        work, group, Scored(int(work.now), table.id, len(table.sheet), deal, table.guests, serial, slow)
    )


async def match_ended(work: Work, table: Table, group: str) -> int:
    """Adds a finished match to the ledger, and returns its number."""
    book = (await open_ledger(work, group)).book
    match = Match(
        round(work.now, 3),
        table.id,
        book.matches + 1,
        table.venue.topic if table.venue else None,
        tuple(None if seat.person else seat.marshal for seat in table.seats),
        tuple(Deal.of(entry, table.keeping.unranked) for entry in table.sheet),
        judge(table.view()),
        carried=max(0, len(table.sheet) - book.entered.get(table.id, 0)),
        guests=table.guests,
    )
    await _add_to_ledger(work, group, match)
    return match.number


async def set_void(work: Work, group: str, table: str, void: bool) -> None:
    """Voids a match or a round, or takes the voiding back.

    A short ledger is recounted in this same commit, and a long one by its timer.
    """
    await (await open_ledger(work, group)).append(Voiding(int(work.now), table, void))
    await recounting.go_on(work, group)


async def new_season(ledger: Ledger) -> None:
    forgotten = tuple(who for who in ledger.book.board.season.standings if who not in ledger.ranked)
    await ledger.append(NewSeason(int(ledger.work.now), forgotten))


async def _add_to_ledger(work: Work, group: str, item: Item) -> None:
    ledger, users = await open_ledger(work, group), set()

    def enrol(user: int) -> int:
        users.add(user)
        return ledger.enrol(user)

    await ledger.append(item := renumbered(item, enrol))
    if isinstance(item, Scored) and (met := having_met(ledger.entries, item.deal.holders)):
        ledger.put(*met)
    await note_group(work, users, group)


async def note_group(work: Work, people: Iterable[int | Person], group: str, instead_of: str | None = None) -> None:
    """Lists the group in each of these people's accounts, so that /stats and /forgetme can find it.

    Someone who is given as a `Person` gets an account if they have none.
    """
    users = {who.id if isinstance(who, Person) else who: who for who in people}
    await work.load(*map(ACCOUNT.name, users))
    for user, who in users.items():
        if account := await work.account(user) or (Account(who.unlabelled) if isinstance(who, Person) else None):
            groups = dict.fromkeys(id_ for id_ in (*account.groups, group) if id_ != instead_of)
            work.put_account(replace(account, groups=tuple(groups)))
