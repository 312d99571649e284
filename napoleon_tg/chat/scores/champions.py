"""The page of all champions, and finding the season that somebody has named."""

from math import ceil

from anyascii import anyascii

from ...scoreboard.seasons import Span, champions
from ...screens import LANGUAGES, Toast, words
from ...screens.common.buttons import Press, Verb
from ...screens.common.keywords import Keyword
from ...screens.play import refusals
from ...screens.scores import champions as screens
from ...screens.scores.bookmarks import RankingMark
from ...screens.screen import plain
from ...service.scores.champions import plan_of, seasons_of
from ...service.scores.ledger_pages import Ledger, open_ledger
from ..typed_words import meanings
from ..visit import Visit
from . import which_group

SEARCHED_SEASONS = 100


async def champions_button(visit: Visit, press: Press) -> Toast | None:
    mark = RankingMark.read(press.argument)
    return await champions_at(visit, mark) if mark else refusals.stale(visit.t)


async def champions_at(visit: Visit, mark: RankingMark) -> Toast | None:
    if not (group := await which_group.choose(visit, mark.group, Verb.CHAMPIONS, RankingMark)):
        return None
    ledger = await open_ledger(visit.work, group.id)
    numbers = _newest_first(ledger)
    pages = ceil(len(numbers) / screens.PAGE_SIZE)
    mark = RankingMark(which_group.in_buttons(visit, group), page=min(mark.page, pages - 1))
    seasons = await seasons_of(ledger, numbers[mark.page * screens.PAGE_SIZE :][: screens.PAGE_SIZE])
    if not seasons:
        return refusals.stale(visit.t)
    people = await ledger.people(row.who for season, span in seasons if span.ended for row in champions(season))
    yearly = (await plan_of(ledger)).turns_in is not None
    visit.show(
        screens.page(seasons, people, mark, pages, visit.chat_words, title=group.title, yearly=yearly), "ranking"
    )
    return None


async def spans_of(ledger: Ledger) -> list[Span]:
    """The latest seasons, newest first."""
    return [span for _, span in await seasons_of(ledger, _newest_first(ledger)[:SEARCHED_SEASONS])]


def is_called(span: Span, said: list[Keyword | int | str]) -> bool:
    """Whether the words are the season's name in any language, whatever their case and accents."""
    names = (plain(screens.season_name(span, words(language))).replace("\u2060", "") for language in LANGUAGES)
    return bool(said) and any(_bare(meanings(name)) == _bare(said) for name in names)


def _bare(said: list[Keyword | int | str]) -> list[Keyword | int | str]:
    return [anyascii(word) if isinstance(word, str) else word for word in said if word is not Keyword.SEASON]


def _newest_first(ledger: Ledger) -> range:
    return range(ledger.book.board.season.number, 0, -1)
