"""The daily deal: the group's message, what a player is told, and the days won."""

from collections.abc import Mapping, Sequence

from ...rules import HouseRules
from ...scoreboard.daily import Days, Results, Score
from ...table import Person, TableView
from ...table.daily_deal import DailyDeal
from ...zones import Calendar
from ..common import dates
from ..common.buttons import Verb, button
from ..common.names import group_title, person_labels, table_title
from ..common.phrases import house_lines, signed
from ..scores.bookmarks import RankingMark
from ..scores.ranking import page_turns
from ..screen import Keyboard, Screen, Toast, bold, dotted, screen
from ..words import Words

MOST_LISTED = 20


def listed(results: Results) -> list[int]:
    """The players to list, best first. Among equal scores, whoever finished first comes first."""
    return sorted(results.scores, key=results.scores.__getitem__, reverse=True)[:MOST_LISTED]


def challenge(
    results: Results, people: Mapping[int, Person], house: HouseRules, calendar: Calendar, t: Words
) -> Screen:
    """The group's message for the day. It shows only totals, so that it gives away nothing about any one deal."""
    order, par = listed(results), results.par
    rows = [
        (results.scores[who], f"{results.place(results.scores[who])}. {name} {_score(results.scores[who], t)}")
        for who, name in zip(order, person_labels([people[who] for who in order], t), strict=True)
    ]
    rows += [] if par is None else [(par, par_line(par, t))]
    more = len(results.scores) - len(order)
    return screen(
        [heading(results.day, t), *house_lines(house, t)],
        t("Everyone gets the same four deals, against computers, in private.")
        + " "
        + t("One try, until {time}.", time=dates.end_of_day(results.day, calendar, t)),
        [
            *(line for _, line in sorted(rows, key=lambda row: row[0], reverse=True)),
            t.plural("and {n} more player", "and {n} more players", more) if more else "",
            "" if order else t("Nobody has finished yet."),
        ],
        "" if par is None else t("Par is what a hard computer scored in your seat."),
        keyboard=[[button(t("▶️ Play"), Verb.DAILY, "", results.day, "primary")]],
    )


def begun(deal: DailyDeal, house: HouseRules, t: Words) -> Screen:
    return screen(
        [heading(deal.day, t), group_title(deal.title, t) if deal.group else "", *house_lines(house, t)],
        t("Four deals, with no clock and no hints. Points count first, and then your side's tricks."),
    )


def finished(table: TableView, score: Score, results: Results | None, t: Words) -> Screen:
    """What a player is told at the end of their try. `results` is None if they finished after the day was over."""
    title, own = done(table, score, t)
    if results is None:
        return screen(title, own, t("That day is over, so this is not ranked."))
    count = len(results.scores)
    standing = t("You are number {place} of {count} so far.", place=results.place(score), count=count)
    return screen(
        title,
        [own, "" if results.par is None else par_line(results.par, t)],
        [standing if count > 1 else t("You are the first to finish."), t("The group has the ranking.")],
    )


def finished_again(table: TableView, score: Score, t: Words) -> Screen:
    """The end of a second try, which a restored backup or a group's upgrade can leave somebody with."""
    return screen(*done(table, score, t), t("You already have a score today, so this is not ranked."))


def given_up(table: TableView, t: Words) -> Screen:
    return screen(table_title(table, t), t("You have given this daily deal up, so it is not ranked."))


def held_up(t: Words) -> Screen:
    return Screen(t("The computers cannot think ahead just now, so the daily deal is paused. Tap Resume later."))


def unavailable(t: Words) -> Toast:
    return Toast(t("The daily deal needs computers that think ahead, and this bot's host cannot run them."))


def day_is_over(t: Words) -> Toast:
    return Toast(t("That day is over. Send /daily for today's deal."))


def one_try(day: int, calendar: Calendar, t: Words) -> Toast:
    next_deal = t("There is a new deal after {time}.", time=dates.end_of_day(day, calendar, t))
    return Toast(t("You have had your try today.") + " " + next_deal)


def play_it_first(t: Words) -> Toast:
    return Toast(t("Play this deal yourself first, or wait until the day is over."))


def days_won(mark: RankingMark, rows: Sequence[tuple[int, Person, Days]], pages: int, title: str, t: Words) -> Screen:
    """One page of the ranking by days won. Each row is a place, a person and their days."""
    names = person_labels([person for _, person, _ in rows], t)
    lines = [dotted(f"{place}. {name}", *_days(days, t)) for (place, _, days), name in zip(rows, names, strict=True)]
    keyboard: Keyboard = [
        page_turns(Verb.DAYS, mark, pages, t),
        [button(t("🏆 Ranking"), Verb.RANKING, "", RankingMark(mark.group))],
    ]
    top = dotted(bold(t("📅 Days won")), f"{mark.page + 1}/{pages}" if pages > 1 else "")
    return screen(
        [top, group_title(title, t) if mark.group else ""],
        lines or t("Nobody has finished yet."),
        [
            t("A day counts once it is over, and its best score wins. If nobody else finishes, you must beat par."),
            t("🔥 Days played in a row."),
        ],
        keyboard=keyboard,
    )


def record(days: Days | None, t: Words) -> list[str]:
    """The lines about daily deals in a person's /stats."""
    if not (days and days.best_streak):
        return []
    won = t("📅 Days won: {won} of {played}", won=days.won, played=days.played)
    streak = t("🔥 Days in a row: {streak} (best {best})", streak=days.streak, best=days.best_streak)
    return [won, streak] if days.played else [streak]


def heading(day: int, t: Words) -> str:
    return dotted(bold(t("📅 Daily deal")), dates.numbered_day(day, t))


def done(table: TableView, score: Score, t: Words) -> tuple[list[str], str]:
    return [bold(t("🏁 Daily deal done")), table_title(table, t)], own_line(score, t)


def own_line(score: Score, t: Words) -> str:
    return t("You: {score}", score=_score(score, t))


def _score(score: Score, t: Words) -> str:
    return dotted(bold(signed(score.points)), t.plural("{n} trick", "{n} tricks", score.tricks))


def par_line(par: Score, t: Words) -> str:
    return t("🤖 Par {score}", score=_score(par, t))


def _days(days: Days, t: Words) -> list[str]:
    return [
        t("{won} of {played}", won=bold(str(days.won)), played=days.played),
        f"🔥{days.streak}" if days.streak else "",
    ]
