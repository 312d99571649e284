"""The screens and pictures that close an evening or a season, and the pages that lead back to them."""

from msgspec.structs import replace

from napoleon_tg.rules import Strain
from napoleon_tg.scoreboard.evenings import Evening, Round
from napoleon_tg.scoreboard.ledger import Deal
from napoleon_tg.scoreboard.records import Season, Skill, Standing
from napoleon_tg.scoreboard.seasons import LONGEST_NAME, Span
from napoleon_tg.screens.scores import champions, evenings
from napoleon_tg.screens.scores.bookmarks import RankingMark

from .marks import in_private

ZONE, GROUP, TIME, DAY = "America/Argentina/Buenos_Aires", "-1009999999999", 1_799_000_000, 24 * 3600


def _crowd(people):
    return {number: replace(person, id=number) for number, person in enumerate(people * 8, 1)}


def _evening(tables, tricks):
    """Each table plays twice. The first also plays a round with the roles of the first two seats changed."""
    deals = [
        Deal(0, tricks, Strain.NO_TRUMP, 1, tricks, (3, 1, -2, -2), tuple(range(4 * table + 1, 4 * table + 5)))
        for table in range(tables)
        for _ in range(2)
    ]
    deals.append(replace(deals[0], general=1, secretary=0, points=(1, 3, -2, -2)))
    return Evening([Round(index, TIME, str(index), deal) for index, deal in enumerate(deals)])


def _evenings():
    lonely = Evening([Round(0, TIME, "", Deal(0, 0, Strain.NO_TRUMP, 1, 0, (3, 1, -2, -2), (1, 2, 3, 4)))])
    return _evening(1, 12), _evening(2, 0), _evening(4, 12), _evening(10, 12), lonely


def _season(count, step):
    standings = {who: Standing(1234 - step * who) for who in range(1, count + 1)}
    return Season(99, TIME, standings, TIME + 365 * 2 * DAY, dict.fromkeys(standings, Skill()))


SPAN = Span(99, TIME, TIME + 365 * 2 * DAY, ZONE, TIME, "8" * LONGEST_NAME)


def closings(people, title, t):
    crowd = _crowd(people)
    yield from (evenings.closing(evening, crowd, title, ZONE, t) for evening in _evenings())
    yield champions.closing(_season(6, 400), SPAN, crowd, title, people[0], t)
    yield champions.closing(_season(40, 0), replace(SPAN, name=""), crowd, title, None, t)
    yield champions.changed(_season(12, 200), SPAN, crowd, title, range(2, 12), t)


def honours_screens(people, title, t):
    crowd = _crowd(people)
    yield from (closing.text for closing in closings(people, title, t))
    yield champions.changed(_season(0, 0), SPAN, crowd, title, [1], t).caption
    seasons = [
        (_season(4, 1), replace(SPAN, name="", ended=0, now=SPAN.ended)),
        (_season(4, 1), SPAN),
        (_season(0, 0), replace(SPAN, name="", ended=TIME + DAY)),
        (_season(2, 0), replace(SPAN, name="")),
        (_season(4, 1), replace(SPAN, name="")),
    ]
    for group in ("", GROUP):
        for evening in _evenings():
            page = evenings.page(evening, crowd, title, ZONE, t, group=group, earlier=99_999_998, later=99_999_999)
            yield in_private(page, bool(group))
        for yearly in (False, True):
            page = champions.page(seasons, crowd, RankingMark(group), 9, t, title=title, yearly=yearly)
            yield in_private(page, bool(group))
    yield from (champions.turns_now(people[0], ZONE, t, yearly=yearly) for yearly in (False, True))
    yield from (champions.named(SPAN, t), champions.unusable_name(t), champions.name_taken(99, t))
    yield from (champions.no_season_in(2027, t), evenings.none_yet(t))
