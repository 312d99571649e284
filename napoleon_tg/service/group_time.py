"""A change of a group's time zone, and all that follows from it."""

from msgspec.structs import replace

from ..scoreboard.ledger import NewZone
from ..store.documents import GROUP, Group
from . import daily, nights
from .scores import seasons
from .scores.ledger_pages import open_ledger
from .work import Work


async def set_zone(work: Work, group: Group, zone: str) -> Group:
    changed = replace(group, calendar=group.calendar.moved_to(zone, work.now))
    if changed != group:
        work.put(GROUP, group.id, changed)
        await (await open_ledger(work, group.id)).append(NewZone(int(work.now), zone))
        await daily.refresh(work, changed)
        await nights.refresh(work, group.id)
        await seasons.follow_zone(work, changed)
    return changed
