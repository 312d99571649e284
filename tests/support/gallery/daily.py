"""The daily deal's screens."""

from msgspec.structs import replace

from napoleon_tg.computer import Level
from napoleon_tg.rules import HouseRules, Role
from napoleon_tg.scoreboard.daily import Days, Results, Score
from napoleon_tg.scoreboard.practice import PracticeRecord, Sums
from napoleon_tg.screens.common import time_zone
from napoleon_tg.screens.play import daily, notices, own_daily, podium
from napoleon_tg.screens.play.panel import panel
from napoleon_tg.screens.scores import practice, ranking, stats
from napoleon_tg.screens.scores.bookmarks import RankingMark
from napoleon_tg.table.daily_deal import DailyDeal
from napoleon_tg.table.kinds import MatchKind
from napoleon_tg.zones import Calendar

DAY = 27


def as_a_try(table):
    return replace(table, venue=None, opened_as=MatchKind.DAILY, contest=DailyDeal("-1", DAY, table.venue.title))


def daily_screens(people, playing, house, t):
    table, title = as_a_try(playing), playing.venue.title
    rome = Calendar("Europe/Rome")
    view, score, days = table.view(), Score(-12, 21), Days(365, 120, 30, 100, DAY)
    crowd = {number: replace(person, id=number) for number, person in enumerate(people * 5, 1)}
    alone, full = (
        Results(DAY, {1: score}),
        Results(DAY, {who: Score(who - 9, who) for who in crowd}, (Score(1, 5),) * 4),
    )
    yield daily.challenge(Results(DAY), {}, HouseRules(), Calendar(), t)
    yield from (daily.challenge(results, crowd, house, rome, t) for results in (alone, full))
    yield daily.begun(table.contest, house, t)
    yield panel(table.player_view(0), t)
    yield notices.passed_out(replace(view, passed=(1,)), t)
    yield from (daily.finished(view, score, results, t) for results in (None, alone, full))
    yield daily.finished_again(view, score, t)
    yield from (daily.given_up(view, t), daily.held_up(t), daily.unavailable(t), daily.day_is_over(t))
    yield from (daily.one_try(DAY, rome, t), daily.play_it_first(t), stats.no_record(people[0], t, days))
    yield stats.no_record(people[0], t, Days(0, 0, 1, 1, DAY))
    rows = [(who, crowd[who], replace(days, streak=who % 2)) for who in range(11, 21)]
    yield from (
        daily.days_won(RankingMark("-1", page=1), rows, 3, title, t),
        daily.days_won(RankingMark(), [], 1, "", t),
    )
    yield ranking.ranking(ranking.Ranking(RankingMark(), [], {}, daily=True), t)
    yield from _own_daily_screens(table, t)
    yield from _time_zone_screens(t)


def _own_daily_screens(table, t):
    own, of_group = DailyDeal("", DAY, ""), table.contest
    fresh = Results(DAY, records={1: Days(3, 1, 3, 3, DAY - 1)})
    yield own_daily.offer(fresh, Calendar(), t)
    yield own_daily.of_groups([of_group], None, t)
    yield own_daily.of_groups([of_group] * 6, own, t)
    for par in (), *((Score(points, 5),) * 4 for points in (0, 1, 2)):
        yield own_daily.result(replace(fresh, par_by_deal=par).with_score(1, Score(4, 20)), Calendar(), t)
    yield panel(replace(table, contest=own).with_seat(0, letter="").player_view(0), t)
    sums = {role: Sums(120, -135) for role in Role}
    yield practice.record(
        PracticeRecord(dict.fromkeys((Level.EASY, Level.NORMAL, Level.HARD), sums)), Days(9, 4, 3, 5), t
    )
    yield practice.no_record(t)
    easy = replace(table, opened_as=None, contest=None, terms=replace(table.terms, level=Level.EASY))
    yield podium.podium(easy.view(), t, private=True, bot="NapoleonBot")
    yield own_daily.too_late(replace(table, contest=own).view(), Score(4, 20), t)


def _time_zone_screens(t):
    now, zones = DAY * 86400, ["America/Argentina/Buenos_Aires", "Europe/Rome", "UTC"]
    for private in (False, True):
        yield time_zone.chosen(Calendar().moved_to(zones[0], now), now, t, private=private)
    yield time_zone.which("UTC", zones, now, t, why=time_zone.misread(t))
    yield time_zone.admins_only(t)
