"""Starting a new season."""

import re

from ...scoreboard.order import Period
from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Press
from ...screens.play import refusals
from ...screens.scores import seasons
from ...screens.scores.bookmarks import RankingMark
from ...screens.scores.seasons import Answer
from ...service.ledger_pages import open_ledger
from ...service.seasons import end, has_begun, stop_waiting, under_way
from ...store.documents import SEASON_END, SeasonEnd
from ..visit import Visit
from .ranking import ranking_at


async def season_button(visit: Visit, press: Press) -> Toast | None:
    """Ends the current season. The button names that season, so a second tap cannot end the next one."""
    if not (found := re.fullmatch(f"([0-9]{{1,8}})([{''.join(Answer)}]?)", press.argument)):
        return refusals.stale(visit.t)
    if not await visit.is_admin():
        return obstacles.admins_only(visit.t)
    work, group, answer, t = visit.work, visit.group, found[2], visit.chat_words
    ledger = await open_ledger(work, group.id)
    number = ledger.book.board.season.number
    if int(found[1]) != number:
        return seasons.already_over(visit.t) if int(found[1]) < number else refusals.stale(visit.t)
    if answer == Answer.GO_ON:
        await stop_waiting(work, group.id)
        return await ranking_at(visit, RankingMark(period=Period.SEASON))
    if ledger.book.recounting:
        return seasons.recounting(visit.t)
    if not has_begun(ledger):
        return seasons.not_begun(visit.t)
    matches = tuple(table.id for table in await under_way(work, group))
    if matches and answer == Answer.WAIT:
        work.put(SEASON_END, group.id, SeasonEnd(matches, visit.request.topic))
    # A plain yes is asked about again if a match has begun since the question.
    if not answer or (matches and answer != Answer.IN_MID_MATCH):
        waiting = await work.get(SEASON_END, group.id) is not None
        visit.show(seasons.waiting(number, t) if waiting else seasons.question(number, t, len(matches)), "season")
        return None
    visit.reply(await end(ledger, await visit.labelled_sender(), t), f"season{number}")
    return await ranking_at(visit, RankingMark(period=Period.SEASON, season=number))
