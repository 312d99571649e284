"""/daily in private: the deals on offer, and the result of a person's own."""

from collections.abc import Sequence

from ...scoreboard.daily import OWNER, Results, Score
from ...table import TableView
from ...table.daily_deal import DailyDeal
from ...zones import UTC, Calendar
from ..common import dates
from ..common.buttons import Verb, button
from ..common.names import group_title
from ..screen import Button, Screen, bold, dotted, plain, screen
from ..words import Words
from . import daily


def offer(results: Results, calendar: Calendar, t: Words) -> Screen:
    return screen(
        [daily.heading(results.day, t), _streak(results, t)],
        t("Four deals of your own, against computers. Try to beat par: what a hard computer scores in your seat."),
        [
            t("One try, until {time}.", time=dates.end_of_day(results.day, calendar, t)),
            t("/timezone sets your own midnight.") if calendar.zone == UTC else "",
        ],
        keyboard=[[_play(t("▶️ Play"), DailyDeal("", results.day, ""))]],
    )


def of_groups(deals: Sequence[DailyDeal], own: DailyDeal | None, t: Words) -> Screen:
    """Offers the deals that the person's groups have posted, and their `own` if they have a streak to keep."""
    titles = [group_title(deal.title, t) for deal in deals]
    labels = [plain(dotted(t("▶️ Play"), title if len(deals) > 1 else "")) for title in titles]
    one = t("{group} has a deal today.", group=bold(titles[0]))
    posted = one if len(deals) == 1 else t("Several of your groups have a deal today.")
    return screen(
        bold(t("📅 Daily deal")),
        [posted, t("It is the same one try, whether you start it here or there.")],
        keyboard=[
            *([_play(*each)] for each in zip(labels, deals, strict=True)),
            [_play(t("🔥 My own deal"), own) if own else None],
        ],
    )


def result(results: Results, calendar: Calendar, t: Words) -> Screen:
    score, par = results.scores[OWNER], results.par
    if par is None:
        against_par = [t("The computer is still playing for par. I will tell you its score.")]
    else:
        verdict = (
            t("🎉 You beat par!") if score > par else t("You matched par.") if score == par else t("Par wins today.")
        )
        against_par = [daily.par_line(par, t), bold(verdict)]
    return screen(
        [bold(t("🏁 Daily deal done")), dates.numbered_day(results.day, t)],
        [daily.own_line(score, t), *against_par],
        [_streak(results, t), t("There is a new deal after {time}.", time=dates.end_of_day(results.day, calendar, t))],
    )


def too_late(table: TableView, score: Score, t: Words) -> Screen:
    return screen(*daily.done(table, score, t), t("That day is over, so this does not count. /daily has a new deal."))


def _streak(results: Results, t: Words) -> str:
    days = results.records_on(results.day).get(OWNER)
    return t.plural("🔥 {n} day in a row", "🔥 {n} days in a row", days.streak) if days and days.streak else ""


def _play(label: str, deal: DailyDeal) -> Button:
    """A group's id begins with a minus, which parts it from the day."""
    return button(label, Verb.DAILY, "", f"{deal.day}{deal.group}", "primary")
