"""The daily deal's screens."""

from msgspec.structs import replace

from napoleon_tg.rules import HouseRules
from napoleon_tg.scoreboard.daily import Days, Results, Score
from napoleon_tg.screens.play import daily, notices
from napoleon_tg.screens.play.panel import panel
from napoleon_tg.screens.scores import ranking, stats
from napoleon_tg.screens.scores.bookmarks import RankingMark
from napoleon_tg.table.daily_deal import DailyDeal
from napoleon_tg.table.kinds import MatchKind

DAY = 27


def as_a_try(table):
    return replace(table, venue=None, opened_as=MatchKind.DAILY, contest=DailyDeal("-1", DAY, table.venue.title))


def daily_screens(people, playing, house, t):
    table, title = as_a_try(playing), playing.venue.title
    view, score, days = table.view(), Score(-12, 21), Days(365, 120, 30, 100, DAY)
    crowd = {number: replace(person, id=number) for number, person in enumerate(people * 5, 1)}
    alone, full = (
        Results(DAY, {1: score}),
        Results(DAY, {who: Score(who - 9, who) for who in crowd}, (Score(1, 5),) * 4),
    )
    yield daily.challenge(Results(DAY), {}, HouseRules(), t)
    yield from (daily.challenge(results, crowd, house, t) for results in (alone, full))
    yield daily.begun(title, DAY, house, t)
    yield panel(table.player_view(0), t)
    yield notices.passed_out(replace(view, passed=(1,)), t)
    yield from (daily.finished(view, score, results, t) for results in (None, alone, full))
    yield daily.finished_again(view, score, t)
    yield from (daily.given_up(view, t), daily.held_up(t), daily.unavailable(t), daily.day_is_over(t))
    yield from (daily.one_try(t), daily.play_it_first(t), stats.no_record(people[0], t, days))
    yield stats.no_record(people[0], t, Days(0, 0, 1, 1, DAY))
    rows = [(who, crowd[who], replace(days, streak=who % 2)) for who in range(11, 21)]
    yield from (
        daily.days_won(RankingMark("-1", page=1), rows, 3, title, t),
        daily.days_won(RankingMark(), [], 1, "", t),
    )
    yield ranking.ranking(ranking.Ranking(RankingMark(), [], {}, daily=True), t)
