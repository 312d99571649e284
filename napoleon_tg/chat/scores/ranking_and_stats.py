"""The scoreboard across matches: /ranking and /stats."""

import unicodedata
from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from msgspec.structs import replace

from ...scoreboard import Record, daily
from ...scoreboard.order import Period, in_order, standings_in
from ...scoreboard.records import combined
from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Press, Verb
from ...screens.common.names import group_title
from ...screens.play import refusals
from ...screens.play.daily import days_won
from ...screens.scores import ranking
from ...screens.scores import stats as cards
from ...screens.scores.bookmarks import RankingMark
from ...service.ledger_pages import Ledger, open_ledger, open_ledgers
from ...store.documents import DAILY, SEASON
from ...table import Person
from ...table.daily_deal import day_of
from ..visit import Visit
from . import which_group

T = TypeVar("T")


async def show_ranking(visit: Visit, text: str) -> Toast | None:
    return await ranking_at(visit, RankingMark())


async def ranking_button(visit: Visit, press: Press) -> Toast | None:
    mark = RankingMark.read(press.argument)
    return await ranking_at(visit, mark) if mark else refusals.stale(visit.t)


async def ranking_at(visit: Visit, mark: RankingMark) -> Toast | None:
    if not (group := await which_group.choose(visit, mark.group, Verb.RANKING, RankingMark)):
        return None
    ledger = await open_ledger(visit.work, group.id)
    board, ended = ledger.book.board, 0
    standings = standings_in(board, mark.period, visit.work.now, ledger.roster)
    skills = {who: board.records[who].skill for who in standings}
    began = {Period.NIGHT: board.night.began, Period.SEASON: board.season.began}.get(mark.period, 0)
    past = mark.season if mark.period is Period.SEASON and mark.season < board.season.number else 0
    if past:
        if not (season := await visit.work.get(SEASON, ledger.id(past))):
            return obstacles.no_longer_stored(visit.t)
        standings, skills, ended = season.standings, season.skills, season.ended
    order = in_order(standings, skills, mark.sort, mark.period.enough_rounds)
    mark, pages, rows = _paged(mark._replace(group=which_group.in_buttons(visit, group), season=past), order)
    people = await ledger.people(row.who for row in rows)
    recounting, has_days = ledger.book.recounting, bool(await _days(ledger))
    page = ranking.Ranking(
        mark, rows, people, pages, group.title, board.season.number, began, ended, recounting, has_days
    )
    visit.show(ranking.ranking(page, visit.chat_words), "ranking")
    return None


async def days_button(visit: Visit, press: Press) -> Toast | None:
    if (mark := RankingMark.read(press.argument)) is None:
        return refusals.stale(visit.t)
    if not (group := await which_group.choose(visit, mark.group, Verb.DAYS, RankingMark)):
        return None
    ledger = await open_ledger(visit.work, group.id)
    records = await _days(ledger)
    mark, pages, shown = _paged(mark._replace(group=which_group.in_buttons(visit, group)), daily.in_order(records))
    people = await ledger.people(who for _, who in shown)
    rows = [(place, people[who], records[who]) for place, who in shown]
    visit.show(days_won(mark, rows, pages, group.title, visit.chat_words), "ranking")
    return None


def _paged(mark: RankingMark, rows: Sequence[T]) -> tuple[RankingMark, int, Sequence[T]]:
    """The mark of a page that exists, the number of pages, and that page's rows."""
    pages = max(1, ceil(len(rows) / ranking.PAGE_SIZE))
    page = min(mark.page, pages - 1)
    return mark._replace(page=page), pages, rows[page * ranking.PAGE_SIZE :][: ranking.PAGE_SIZE]


async def _days(ledger: Ledger) -> dict[int, daily.Days]:
    stored = await ledger.work.get(DAILY, ledger.group)
    records = stored.results.records_on(day_of(ledger.work.now)) if stored else {}
    return {who: days for who, days in records.items() if who in ledger.roster}


async def stats(visit: Visit, text: str) -> None:
    work, t = visit.work, visit.t
    ledgers = await open_ledgers(work, visit.private_account().groups if visit.private else (visit.group.id,))
    if not (person := await _asked_about(visit, text, ledgers)):
        visit.reply(cards.whose_record(t, private=visit.private), "stats")
        return
    records = [record for ledger in ledgers if (record := _record(ledger, person.id))]
    await work.load(*(DAILY.name(ledger.group) for ledger in ledgers))
    days = daily.together([(await _days(each)).get(each.number_of(person.id) or 0, daily.Days()) for each in ledgers])
    if not records:
        visit.reply(cards.no_record(person, t, days), f"stats:{person.id}")
        return
    record = combined(records)
    partners = await work.people([] if record.best_partner is None else [record.best_partner])
    where = cards.in_groups(len(records), t) if visit.private else group_title(visit.group.title, t)
    card = cards.stats(person, record, next(iter(partners), None), where, t, days)
    visit.reply(card.caption, f"stats:{person.id}", card.picture, instead=card.text)


def _record(ledger: Ledger, user: int) -> Record | None:
    """With its partners by user id, which is the same in every group."""
    record = ledger.book.board.records.get(ledger.number_of(user) or 0)
    if record is None:
        return None
    partners = {ledger.roster[who]: tally for who, tally in record.partners.items() if who in ledger.roster}
    return replace(record, partners=partners)


async def _asked_about(visit: Visit, text: str, ledgers: list[Ledger]) -> Person | None:
    if replied_to := None if visit.private else visit.request.replied_to:
        return replied_to
    if not text:
        return visit.person
    people = [visit.person] if visit.private else await visit.work.people(ledgers[0].roster.values())
    wanted = _letters(text)
    names = [(_letters(person.name), _letters(person.name + person.surname)) for person in people]
    exact = [person for person, own in zip(people, names, strict=True) if wanted in own]
    found = exact or [person for person, own in zip(people, names, strict=True) if own[-1].startswith(wanted)]
    return found[0] if wanted and len(found) == 1 else None


def _letters(name: str) -> str:
    """Without case, accents, spaces or punctuation."""
    parts = unicodedata.normalize("NFKD", name).casefold()
    return "".join(each for each in parts if unicodedata.category(each)[0] in "LNS")
