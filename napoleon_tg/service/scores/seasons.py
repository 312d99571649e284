"""Ending a season: at once, when the matches that are under way have ended, or by itself each year."""

from msgspec.structs import replace

from ...scoreboard.order import Period, standings_in
from ...scoreboard.seasons import NEW_YEAR_SECONDS
from ...screens import Words, words
from ...screens.scores import champions as screens
from ...store.documents import GROUP, SEASON_END, SEASON_PLAN, Group, SeasonEnd
from ...table import Person
from ...table.kinds import Room
from ...zones import local
from ..work import Work, under_way
from . import scorekeeping
from .champions import announce, plan_of, seasons_of
from .ledger_pages import Ledger, open_ledger

RECOUNT_SECONDS = 60
"""A season cannot end while a correction is being counted. Its end is tried again after this long."""


def has_begun(ledger: Ledger) -> bool:
    return bool(standings_in(ledger.book.board, Period.SEASON, ledger.work.now, ledger.ranked))


async def end(ledger: Ledger, group: Group, topic: int | None, admin: Person | None, t: Words) -> None:
    """Ends the season, and shows the group its champion."""
    number = ledger.book.board.season.number
    await scorekeeping.new_season(ledger)
    await stop_waiting(ledger.work, group.id)
    ledger.work.put(SEASON_PLAN, group.id, replace(await plan_of(ledger), topic=topic))
    ((season, span),) = await seasons_of(ledger, [number])
    closing = screens.closing(season, span, await ledger.people(season.standings), group.title, admin, t)
    announce(ledger, group.chat, topic, closing, f"season{number}")


async def set_yearly(ledger: Ledger, group: Group, topic: int | None, yearly: bool) -> None:
    work, zone = ledger.work, group.calendar.zone
    turns_in = local(work.now, zone).year + 1 if yearly else None
    work.put(SEASON_PLAN, group.id, replace(await plan_of(ledger), turns_in=turns_in, zone=zone, topic=topic))


async def set_name(ledger: Ledger, number: int, name: str) -> None:
    """An empty name brings back the season's year or dates."""
    plan = await plan_of(ledger)
    names = {season: own for season, own in (plan.names | {number: name}).items() if own}
    ledger.work.put(SEASON_PLAN, ledger.group, replace(plan, names=names))


async def renumber_names(ledger: Ledger, closed_before: int) -> None:
    """Prepares for this ledger to be added to the end of one that has so many closed seasons."""
    if plan := await ledger.work.get(SEASON_PLAN, ledger.group):
        names = {number + closed_before: name for number, name in plan.names.items()}
        ledger.work.put(SEASON_PLAN, ledger.group, replace(plan, names=names))


async def follow_zone(work: Work, group: Group) -> None:
    if plan := await work.get(SEASON_PLAN, group.id):
        work.put(SEASON_PLAN, group.id, replace(plan, zone=group.calendar.zone))


async def turn_of_the_year(work: Work, group_id: str) -> None:
    """A season that an admin has only just started is the new year's, and goes on. No slow match is waited for."""
    ledger = await open_ledger(work, group_id)
    plan = await plan_of(ledger)
    if ledger.book.board.season.began < (plan.due() or 0) - NEW_YEAR_SECONDS:
        await work.get(SEASON_END, group_id)
        work.put(SEASON_END, group_id, SeasonEnd((), plan.topic, work.now))
    work.put(SEASON_PLAN, group_id, replace(plan, turns_in=local(work.now, plan.zone).year + 1))


async def stop_waiting(work: Work, group_id: str) -> None:
    if await work.get(SEASON_END, group_id):
        work.delete(SEASON_END, group_id)


async def table_ended(work: Work, group_id: str) -> None:
    if waiting := await work.get(SEASON_END, group_id):
        work.put(SEASON_END, group_id, replace(waiting, due=work.now))


async def end_if_ready(work: Work, group_id: str) -> None:
    """A slow match that began after the admin asked is not waited for, or a busy group's season would never end."""
    waiting, group = await work.get(SEASON_END, group_id), await work.get(GROUP, group_id)
    ledger = await open_ledger(work, group_id)
    if waiting is None or group is None:
        await stop_waiting(work, group_id)
    elif any(table.id in waiting.tables or table.room is not Room.SLOW for table in await under_way(work, group)):
        work.put(SEASON_END, group_id, replace(waiting, due=None))
    elif ledger.book.recounting:
        work.put(SEASON_END, group_id, replace(waiting, due=work.now + RECOUNT_SECONDS))
    elif has_begun(ledger):
        await end(ledger, group, waiting.topic, None, words(group.terms.language))
    else:
        await stop_waiting(work, group_id)
