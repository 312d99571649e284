"""Bringing the players of a finished match to the lobby of its rematch."""

import asyncio

from msgspec.structs import replace

from ...scoreboard.counting import NIGHT_GAP_SECONDS
from ...screens.play import notices
from ...service.letters import to_player
from ...service.work import words_of
from ...store.documents import TABLE
from ...store.outbox import Offer
from ...table import Person, Stage, Table, lobby
from ...table.kinds import Room
from ..limits import holdings
from ..visit import Membership, Visit


def brings_the_others(old: Table, new: Table, user: int, now: float) -> bool:
    """Only one of the match's own players does, only once, and only while the others can be expected to come."""
    first = not old.rematched and old.id not in new.rematch_of
    recent = now - old.clock.since < (lobby.SLOW_LOBBY_SECONDS if old.room is Room.SLOW else NIGHT_GAP_SECONDS)
    return old.kind.is_dealt and user in old.users and first and recent


async def bring(visit: Visit, old: Table, table: Table) -> Table:
    """Seats the old table's players in this lobby. Each is told in private, with a button to step out."""
    work, players = visit.work, await _players(visit, old)
    work.put(TABLE, old.id, replace(old, rematched=True))
    seated = lobby.seat_again(replace(table, rematch_of=(*table.rematch_of, old.id)), players, lobby.computers(old))
    after = await visit.apply(table, seated)
    view, offer = after.view(), Offer(after.id, notices.BROUGHT)
    for person in after.seated:
        if person.id != visit.person.id and not table.is_seated(person.id):
            work.post(to_player(view, person, notices.brought(view, visit.person, words_of(person)), offer=offer))
    return after


async def _players(visit: Visit, old: Table) -> list[Person]:
    """Those who were away, had left, or are playing at another live table are skipped, except the one who tapped."""
    live = [table for table in await visit.tables_here() if table.room is old.room is Room.LIVE]
    busy = {person.id for table in live if table.stage is Stage.PLAYING for person in table.seated}
    users = [
        user for user in old.users if user and (user == visit.person.id or (old.is_present(user) and user not in busy))
    ]
    members = await asyncio.gather(*(visit.request.look_up(visit.group.chat, user) for user in users))
    inside = [user for user, member in zip(users, members, strict=True) if member is not Membership.OUTSIDER]
    free = [user for user in inside if not await holdings.has_too_many_tables(visit, user, one_more=True)]
    accounts = [await visit.work.account(user) for user in free]
    return [account.person for account in accounts if account and account.reachable]
