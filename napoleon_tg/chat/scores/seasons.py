"""Starting a new season."""

import re

from ...scoreboard.order import Period, in_order, standings_in
from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Press
from ...screens.play import refusals
from ...screens.scores import ranking, seasons
from ...screens.scores.bookmarks import RankingMark
from ...screens.scores.standings import MEDALS
from ...service import scorekeeping
from ...service.ledger_pages import open_ledger
from ..visit import Visit
from .ranking import ranking_at


async def season_button(visit: Visit, press: Press) -> Toast | None:
    """Ends the current season. The button names that season, so a second tap cannot end the next one."""
    if not (found := re.fullmatch(f"([0-9]{{1,8}})({seasons.CONFIRMED}?)", press.argument)):
        return refusals.stale(visit.t)
    if not await visit.is_admin():
        return obstacles.admins_only(visit.t)
    ledger = await open_ledger(visit.work, visit.group.id)
    board, t = ledger.book.board, visit.chat_words
    number, standings = board.season.number, standings_in(board, Period.SEASON, visit.work.now, ledger.ranked)
    if int(found[1]) != number:
        return seasons.already_over(visit.t) if int(found[1]) < number else refusals.stale(visit.t)
    if ledger.book.recounting:
        return seasons.recounting(visit.t)
    if not standings:
        return seasons.not_begun(visit.t)
    if not found[2]:
        visit.show(seasons.question(number, t), "season")
        return None
    order = in_order(standings, {who: board.records[who].skill for who in standings})
    podium = [row for row in order if row.place in MEDALS][: ranking.PAGE_SIZE]
    people = await ledger.people(row.who for row in podium)
    await scorekeeping.new_season(ledger)
    visit.reply(seasons.closed(number, podium, people, await visit.labelled_sender(), t), f"season{number}")
    return await ranking_at(visit, RankingMark(period=Period.SEASON, season=number))
