"""Ending a season: at once, or when the matches that are under way have ended."""

from msgspec.structs import replace

from ..scoreboard.order import Period, in_order, standings_in
from ..screens import Screen, Words, words
from ..screens.scores import ranking, seasons
from ..screens.scores.standings import MEDALS
from ..store.documents import GROUP, SEASON_END, Group
from ..store.letter_sorts import TextLetter
from ..table import Person, Stage, Table
from ..table.kinds import Room
from . import scorekeeping
from .ledger_pages import Ledger, open_ledger
from .work import Work

RECOUNT_SECONDS = 60
"""A season cannot end while a correction is being counted. Its end is tried again after this long."""


async def under_way(work: Work, group: Group) -> list[Table]:
    return [table for table in await work.tables(group.all_tables) if table.stage is Stage.PLAYING]


def has_begun(ledger: Ledger) -> bool:
    return bool(standings_in(ledger.book.board, Period.SEASON, ledger.work.now, ledger.ranked))


async def end(ledger: Ledger, admin: Person | None, t: Words) -> Screen:
    """Ends the season, and returns the announcement."""
    work, board = ledger.work, ledger.book.board
    standings = standings_in(board, Period.SEASON, work.now, ledger.ranked)
    order = in_order(standings, {who: board.records[who].skill for who in standings})
    podium = [row for row in order if row.place in MEDALS][: ranking.PAGE_SIZE]
    people = await ledger.people(row.who for row in podium)
    await scorekeeping.new_season(ledger)
    await stop_waiting(work, ledger.group)
    return seasons.closed(board.season.number, podium, people, admin, t)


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
        work.post(TextLetter(group.chat, await end(ledger, None, words(group.terms.language)), waiting.topic))
    else:
        await stop_waiting(work, group_id)
