"""/timezone: a group's time zone, or in a private chat the sender's own."""

from msgspec.structs import replace

from ..screens import Toast
from ..screens.common import places, time_zone
from ..screens.common.buttons import Press
from ..screens.play import refusals
from ..service import group_time, people
from ..zones import Calendar
from .nights import planning
from .visit import Visit


async def time_zone_command(visit: Visit, text: str) -> Toast | None:
    found = places.find(text, visit.work.now)
    if text and not await _may_set(visit):
        return time_zone.admins_only(visit.t)
    if found.is_sure:
        return await _set(visit, found.zones[0])
    why = time_zone.misread(visit.t) if text else ""
    visit.reply(time_zone.which(_calendar(visit).zone, found.zones, visit.work.now, visit.t, why=why), "zone")
    return None


async def zone_button(visit: Visit, press: Press) -> Toast | None:
    if press.argument not in places.all_zones():
        return refusals.stale(visit.t)
    if not await _may_set(visit):
        return time_zone.admins_only(visit.t)
    return await _set(visit, press.argument)


def _calendar(visit: Visit) -> Calendar:
    return (visit.private_account() if visit.private else visit.group).calendar


async def _may_set(visit: Visit) -> bool:
    return visit.private or await visit.is_admin()


async def _set(visit: Visit, zone: str) -> Toast | None:
    work = visit.work
    calendar = _calendar(visit).moved_to(zone, work.now)
    if visit.private:
        await people.update(work, replace(visit.private_account(), calendar=calendar))
    else:
        visit.known_group = await group_time.set_zone(work, visit.group, zone)
    visit.show(time_zone.chosen(calendar, work.now, visit.chat_words, private=visit.private), "zone")
    return None if visit.private else await planning.zone_chosen(visit)
