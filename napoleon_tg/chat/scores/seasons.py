"""What admins do with seasons: start a new one, name one, and have them turn each year."""

import re

from ...scoreboard.order import Period
from ...scoreboard.seasons import LONGEST_NAME
from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Press
from ...screens.common.keywords import Keyword
from ...screens.common.names import characters, one_line
from ...screens.play import refusals
from ...screens.scores import champions, seasons
from ...screens.scores.bookmarks import RankingMark
from ...screens.scores.seasons import Answer
from ...service.scores.champions import plan_of, seasons_of
from ...service.scores.ledger_pages import open_ledger
from ...service.scores.seasons import end, has_begun, set_name, set_yearly, stop_waiting
from ...service.work import under_way
from ...store.documents import SEASON_END, SeasonEnd
from ..typed_words import meanings, pattern
from ..visit import Visit
from .champions import champions_at, is_called, spans_of
from .ranking import ranking_at, show_ranking

_NAMING = re.compile(
    rf"(?:#?(?P<number>[0-9]{{1,8}})\s+)?{pattern(Keyword.RENAME)}\s*(?:(?P<after>[0-9]{{1,3}})\s*[:=]|[:=])?(?P<name>.*)",
    re.IGNORECASE | re.DOTALL,
)


async def season_command(visit: Visit, text: str) -> Toast | None:
    if naming := _NAMING.fullmatch(text):
        number = naming["number"] or naming["after"]
        return await _rename(visit, int(number) if number else None, one_line(naming["name"]).strip('"“”«» '))
    if meanings(text) == [Keyword.YEARLY]:
        return await _set_turning(visit, yearly=True)
    return await (show_ranking(visit, f"season {text}") if text else champions_at(visit, RankingMark()))


async def turns_button(visit: Visit, press: Press) -> Toast | None:
    if press.argument not in (champions.YEARLY, champions.BY_HAND):
        return refusals.stale(visit.t)
    refusal = await _set_turning(visit, yearly=press.argument == champions.YEARLY)
    return refusal or await champions_at(visit, RankingMark())


async def _set_turning(visit: Visit, *, yearly: bool) -> Toast | None:
    if not await visit.is_admin():
        return obstacles.admins_only(visit.t)
    group, ledger = visit.group, await open_ledger(visit.work, visit.group.id)
    if yearly != bool((await plan_of(ledger)).turns_in) or not visit.request.is_tap:
        await set_yearly(ledger, group, visit.request.topic, yearly)
        admin = await visit.labelled_sender()
        visit.reply(champions.turns_now(admin, group.calendar.zone, visit.chat_words, yearly=yearly), "yearly")
    return None


async def _rename(visit: Visit, number: int | None, name: str) -> Toast | None:
    """Without a name, the season goes back to its year or its dates."""
    if not await visit.is_admin():
        return obstacles.admins_only(visit.t)
    ledger = await open_ledger(visit.work, visit.group.id)
    current = ledger.book.board.season.number
    number = current if number is None else number
    if not 0 < number <= current:
        return obstacles.no_such_season(current, visit.t)
    if name and (characters(name) > LONGEST_NAME or not re.search(r"\w", name)):
        return champions.unusable_name(visit.t)
    for span in await spans_of(ledger):
        if span.number != number and is_called(span, meanings(name)):
            return champions.name_taken(span.number, visit.t)
    await set_name(ledger, number, name)
    for _, span in await seasons_of(ledger, [number]):
        visit.reply(champions.named(span, visit.chat_words), f"named{number}")
    return None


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
        await work.discard(SEASON_END.name(group.id))
        work.put(SEASON_END, group.id, SeasonEnd(matches, visit.request.topic))
    # A plain yes is asked about again if a match has begun since the question.
    if not answer or (matches and answer != Answer.IN_MID_MATCH):
        waiting = await work.get(SEASON_END, group.id) is not None
        visit.show(seasons.waiting(number, t) if waiting else seasons.question(number, t, len(matches)), "season")
        return None
    await end(ledger, group, visit.request.topic, await visit.labelled_sender(), t)
    return await ranking_at(visit, RankingMark(period=Period.SEASON, season=number))
