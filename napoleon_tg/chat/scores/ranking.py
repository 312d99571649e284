"""/ranking and its buttons: how the players of a group compare across matches."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from msgspec.structs import replace

from ...scoreboard import daily
from ...scoreboard.order import Period, Sort, in_order, standings_in
from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Press, Verb
from ...screens.common.keywords import Keyword
from ...screens.play import refusals
from ...screens.play.daily import days_won
from ...screens.scores import champions, ranking
from ...screens.scores.bookmarks import RankingMark
from ...service.scores.champions import seasons_of
from ...service.scores.ledger_pages import Ledger, open_ledger
from ...store.documents import DAILY, GROUP
from ..typed_words import UnreadWords, meanings
from ..visit import Visit
from . import which_group
from .champions import champions_at, is_called, spans_of

T = TypeVar("T")

_PERIODS = {
    Keyword.ALL_TIME: Period.ALL_TIME,
    Keyword.MONTH: Period.MONTH,
    Keyword.NIGHT: Period.NIGHT,
    Keyword.EVENINGS: Period.NIGHT,
    Keyword.SEASON: Period.SEASON,
}
_YEARS = range(1900, 10_000)
_SORTS = {Keyword.POINTS: Sort.POINTS, Keyword.AVERAGE: Sort.AVERAGE, Keyword.RATING: Sort.RATING}


async def show_ranking(visit: Visit, text: str) -> Toast | None:
    """The words may name one period and one order, as in "/ranking season 2 by average" or "/ranking 2027"."""
    said = meanings(text)
    if said == [Keyword.CHAMPIONS]:
        return await champions_at(visit, RankingMark())
    # A season's name can itself hold the word for an order.
    if said and said[0] not in _PERIODS and (mark := await _season_called(visit, said)):
        return await ranking_at(visit, mark)
    sorts = [_SORTS[word] for word in said if isinstance(word, Keyword) and word in _SORTS]
    match [word for word in said if word not in _SORTS]:
        case []:
            mark = RankingMark()
        case [Keyword() as word] if word in _PERIODS:
            mark = RankingMark(period=_PERIODS[word])
        case [int(number)] | [Keyword.SEASON, int(number)] if number in _YEARS:
            mark = RankingMark("", Period.SEASON, number)
        case [Keyword.SEASON, int(number)] as name if number:
            # A club that had seasons before it had the bot may call its first one here "Season 7".
            mark = await _season_called(visit, name) or RankingMark("", Period.SEASON, number)
        case name:
            mark = await _season_called(visit, name)
    if mark is None or len(sorts) > 1:
        raise UnreadWords
    return await ranking_at(visit, mark._replace(sort=sorts[0]) if sorts else mark)


async def _season_called(visit: Visit, said: list[Keyword | int | str]) -> RankingMark | None:
    """A year alone is left to `ranking_at`, since in private any of a person's groups may have it."""
    if len(said) > 1 or not isinstance(said[0], int):
        for group in await which_group.own_groups(visit) if visit.private else [visit.group]:
            for span in await spans_of(await open_ledger(visit.work, group.id)):
                if is_called(span, said):
                    return RankingMark(group.id, Period.SEASON, span.number)
    return None


async def ranking_button(visit: Visit, press: Press) -> Toast | None:
    mark = RankingMark.read(press.argument)
    return await ranking_at(visit, mark) if mark else refusals.stale(visit.t)


async def ranking_at(visit: Visit, mark: RankingMark) -> Toast | None:
    if not (group := await which_group.choose(visit, mark.group, Verb.RANKING, lambda id_: mark._replace(group=id_))):
        return None
    ledger = await open_ledger(visit.work, group.id)
    board, ended, name = ledger.book.board, 0, ""
    if mark.season in _YEARS and mark.season > board.season.number:
        year, spans = mark.season, await spans_of(ledger)
        found = [span for span in spans if is_called(span, [year])] or [span for span in spans if year in span.years]
        if not found:
            return champions.no_season_in(year, visit.t)
        if len(found) > 1:
            first = spans.index(found[0]) // champions.PAGE_SIZE
            return await champions_at(visit, RankingMark(group.id, page=first))
        mark = mark._replace(season=found[0].number)
    if mark.season > board.season.number and not visit.request.is_tap:
        return obstacles.no_such_season(board.season.number, visit.t)
    standings = standings_in(board, mark.period, visit.work.now, ledger.ranked)
    skills = {who: board.records[who].skill for who in standings}
    began = {Period.NIGHT: board.night.began, Period.SEASON: board.season.began}.get(mark.period, 0)
    past = mark.season if mark.period is Period.SEASON and mark.season < board.season.number else 0
    if mark.period is Period.SEASON:
        if not (stored := await seasons_of(ledger, [past or board.season.number])):
            return obstacles.no_longer_stored(visit.t)
        ((season, span),) = stored
        name = champions.season_name(span, visit.chat_words)
        if past:
            standings, skills, ended = season.standings, season.skills, season.ended
    order = in_order(standings, skills, mark.sort, mark.period.enough_rounds)
    mark, pages, rows = _paged(mark._replace(group=which_group.in_buttons(visit, group), season=past), order)
    people = await ledger.people(row.who for row in rows)
    recounting, has_days = ledger.book.recounting, bool(await daily_records(ledger))
    page = ranking.Ranking(
        mark, rows, people, pages, group.title, board.season.number, began, ended, recounting, has_days, board.zone
    )
    visit.show(ranking.ranking(replace(page, season_name=name), visit.chat_words), "ranking")
    return None


async def days_button(visit: Visit, press: Press) -> Toast | None:
    if (mark := RankingMark.read(press.argument)) is None:
        return refusals.stale(visit.t)
    if not (group := await which_group.choose(visit, mark.group, Verb.DAYS, RankingMark)):
        return None
    ledger = await open_ledger(visit.work, group.id)
    ranked = ledger.ranked
    records = {who: days for who, days in (await daily_records(ledger)).items() if who in ranked}
    mark, pages, shown = _paged(mark._replace(group=which_group.in_buttons(visit, group)), daily.in_order(records))
    people = await ledger.people(who for _, who in shown)
    rows = [(place, people[who], records[who]) for place, who in shown]
    visit.show(days_won(mark, rows, pages, group.title, visit.chat_words), "ranking")
    return None


def _paged(mark: RankingMark, rows: Sequence[T]) -> tuple[RankingMark, int, Sequence[T]]:
    """The mark, moved back to the last page if it is past the end; the number of pages; and that page's rows."""
    pages = max(1, ceil(len(rows) / ranking.PAGE_SIZE))
    page = min(mark.page, pages - 1)
    return mark._replace(page=page), pages, rows[page * ranking.PAGE_SIZE :][: ranking.PAGE_SIZE]


async def daily_records(ledger: Ledger) -> dict[int, daily.Days]:
    work = ledger.work
    await work.load(DAILY.name(ledger.group), GROUP.name(ledger.group))
    stored, group = await work.get(DAILY, ledger.group), await work.get(GROUP, ledger.group)
    records = stored.results.records_on(group.calendar.day_at(work.now)) if stored and group else {}
    return {who: days for who, days in records.items() if who in ledger.entries}
