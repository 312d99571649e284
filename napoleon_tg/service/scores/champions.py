"""Reads a group's seasons with their names, and tells the group of a champion."""

from collections.abc import Iterable

from ...scoreboard.ledger import Adjustment, Match, Scored, after_joins
from ...scoreboard.records import Season
from ...scoreboard.seasons import SeasonPlan, Span, champions
from ...screens import words
from ...screens.scores import champions as screens
from ...screens.scores.honours import Closing
from ...store.documents import GROUP, SEASON, SEASON_PLAN
from ...store.letter_sorts import TextLetter, with_picture
from .ledger_pages import Ledger


async def plan_of(ledger: Ledger) -> SeasonPlan:
    return await ledger.work.get(SEASON_PLAN, ledger.group) or SeasonPlan()


async def span_of(ledger: Ledger, season: Season) -> Span:
    now, began = ledger.work.now, season.began
    if not began:
        scored = (item.time for item in await ledger.items([0]) if isinstance(item, Scored | Match | Adjustment))
        began = int(next(scored, season.ended or now))
    name = (await plan_of(ledger)).names.get(season.number, "")
    return Span(season.number, began, season.ended, ledger.book.board.zone, now, name)


async def seasons_of(ledger: Ledger, numbers: Iterable[int]) -> list[tuple[Season, Span]]:
    """These seasons, of which one may be the current one. Any that are not stored are left out."""
    work, current, numbers = ledger.work, ledger.book.board.season, list(numbers)
    await work.load(SEASON_PLAN.name(ledger.group), *(SEASON.name(ledger.id(number)) for number in numbers))
    seasons = [current if number == current.number else await work.get(SEASON, ledger.id(number)) for number in numbers]
    return [(season, await span_of(ledger, season)) for season in seasons if season]


def announce(ledger: Ledger, chat: int, topic: int | None, closing: Closing, merge: str) -> None:
    picture = closing.picture if closing.picture.results else None
    ledger.work.post(with_picture(TextLetter(chat, closing.caption, topic), picture, closing.text), merge)


async def keep_recounted(ledger: Ledger, season: Season) -> None:
    """Saves a closed season that has been counted again. If its title has changed hands, the group is told."""
    work, stored = ledger.work, await ledger.work.get(SEASON, ledger.id(season.number))
    await ledger.keep_season(season)
    if stored is None:
        return
    # A champion whose entry has been joined to a member is still the same person.
    before = {after_joins(ledger.book.joined, row.who) for row in champions(stored)}
    if before != {row.who for row in champions(season)} and (group := await work.get(GROUP, ledger.group)):
        people, span = await ledger.people({*before, *season.standings}), await span_of(ledger, season)
        closing = screens.changed(season, span, people, group.title, sorted(before), words(group.terms.language))
        announce(ledger, group.chat, (await plan_of(ledger)).topic, closing, f"champion{season.number}")
