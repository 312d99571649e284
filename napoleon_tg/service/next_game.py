"""Who waits to hear of a group's next lobby. The group lists them, and each of their accounts lists the group."""

from collections.abc import Container

from msgspec.structs import replace

from ..screens.play import next_game
from ..store.documents import ACCOUNT, GROUP, Account, Group
from ..table import TableView
from .work import Work, words_of

MOST_WAITING = 100


async def ask(work: Work, group: Group, account: Account) -> None:
    user = account.person.id
    work.put(GROUP, group.id, replace(group, waiting=tuple(dict.fromkeys((*group.waiting, user)))))
    work.put_account(await work.account(user) or account)
    await note(work, user, group.id)


async def announce(work: Work, group: Group, lobby: TableView, bot: str, but: Container[int] = ()) -> None:
    """Tells everyone who was waiting that a lobby is open, and empties the waiting list."""
    work.put(GROUP, group.id, replace(group, waiting=()))
    await work.load(*map(ACCOUNT.name, group.waiting))
    for user in group.waiting:
        if (account := await work.account(user)) and account.reachable and user not in but:
            work.tell(account.person, next_game.lobby_open(lobby, bot, words_of(account.person)))
        await note(work, user, None, instead_of=group.id)


async def withdraw(work: Work, group_id: str, user: int) -> None:
    if (group := await work.get(GROUP, group_id)) and user in group.waiting:
        work.put(GROUP, group_id, replace(group, waiting=tuple(other for other in group.waiting if other != user)))
        await note(work, user, None, instead_of=group_id)


async def note(work: Work, user: int, group_id: str | None, instead_of: str | None = None) -> None:
    if account := await work.account(user):
        awaits = dict.fromkeys(id_ for id_ in (*account.awaits, group_id) if id_ and id_ != instead_of)
        work.put_account(replace(account, awaits=tuple(awaits)))
