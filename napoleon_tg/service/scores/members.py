"""Changes to a group's roster. Each also brings the names on the group's tables up to date."""

from msgspec.structs import replace

from ...scoreboard.ledger import Joining
from ...scoreboard.roster import MOST_MEMBERS, Member, NoJoin, check_join
from ...store.documents import Account
from ...table import Person
from ...table.people import FIRST_MADE_UP_ID
from .. import people
from ..forgetting import forget
from ..saving import relabel
from . import recounting
from .ledger_pages import Ledger
from .scorekeeping import note_group


def has_room(ledger: Ledger, more: int = 1) -> bool:
    return len(ledger.entries) + more <= MOST_MEMBERS


async def add(ledger: Ledger, *names: str) -> list[Member]:
    """Adds members who have no Telegram. The caller checks `has_room`, and that the names are usable and new.

    Each gets an account, which is never reachable. So tables, backups and erasing treat them like anyone else.
    """
    ids = (FIRST_MADE_UP_ID + ledger.work.rng.getrandbits(59) for _ in names)
    return await admit(ledger, *map(Person, ids, names))


async def admit(ledger: Ledger, *newcomers: Person) -> list[Member]:
    """Makes members of these people, if they are not yet."""
    numbers = ledger.enrol_all(newcomers)
    await note_group(ledger.work, newcomers, ledger.group)
    await relabel(ledger.work, ledger.group)
    return [ledger.entries[number] for number in numbers]


async def rename(ledger: Ledger, member: Member, name: str) -> None:
    """Gives a member a name in this group. An empty one brings back their name on Telegram."""
    if member.has_telegram:
        ledger.put(replace(member, nickname=name))
    else:
        ledger.put(replace(member, name=name))
        if account := await ledger.work.account(member.user):
            await people.update(ledger.work, replace(account, person=replace(account.person, name=name)))
    await relabel(ledger.work, ledger.group)


async def erase(ledger: Ledger, member: Member) -> None:
    """Erases a member who has no Telegram, as /forgetme would."""
    account = await ledger.work.account(member.user) or Account(member.person)
    await forget(ledger.work, replace(account, groups=(ledger.group,)))


async def obstacle_to_join(ledger: Ledger, entry: Member, member: Member) -> NoJoin | None:
    """An entry at a live table could still come to sit in one round with the member, so its table must end first."""
    account = await ledger.work.account(entry.user)
    at_a_table = account and await ledger.work.tables(account.tables)
    return check_join(ledger.entries, entry, member) or (NoJoin.AT_A_TABLE if at_a_table else None)


async def join(ledger: Ledger, entry: Member, member: Member) -> None:
    """Makes an entry without Telegram part of a member. A newcomer takes the name by which the group knows them."""
    if member.has_telegram and not member.nickname and member.number not in ledger.book.board.records:
        ledger.put(replace(member, nickname=entry.name or ""))
    await _set_joined(ledger, entry, member.number)


async def separate(ledger: Ledger, entry: Member) -> None:
    """Takes a join back. What the member has scored under their own number stays theirs."""
    member = ledger.entries[entry.joined_to]
    if member.nickname == entry.name:
        ledger.put(replace(member, nickname=""))
    await _set_joined(ledger, entry, 0)


async def _set_joined(ledger: Ledger, entry: Member, number: int) -> None:
    ledger.put(replace(entry, joined_to=number))
    await ledger.append(Joining(int(ledger.work.now), entry.number, number))
    await recounting.go_on(ledger.work, ledger.group)
    await relabel(ledger.work, ledger.group)
