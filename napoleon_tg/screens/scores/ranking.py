"""A group's ranking."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from ...scoreboard.order import Period, Placed, Sort
from ...scoreboard.records import PROVISIONAL_MATCHES, Skill
from ...table import Person
from ...zones import UTC
from ..common.buttons import Verb, button, turning_row
from ..common.dates import day
from ..common.names import group_title, person_labels
from ..common.phrases import average, signed
from ..fit import BLANK, fits_a_line, fitted
from ..screen import Button, Keyboard, Screen, Toast, bold, dotted, plain, screen
from ..words import Words
from .bookmarks import RankingMark

PAGE_SIZE = 12


class Ranking(Struct, frozen=True):
    """One page of a ranking."""

    mark: RankingMark
    rows: Sequence[Placed]
    people: Mapping[int, Person]
    pages: int = 1
    title: str = ""
    seasons: int = 1
    """The number of the current season."""
    began: int = 0
    ended: int = 0
    recounting: bool = False
    daily: bool = False
    """Whether anyone in the group has finished a daily deal."""
    zone: str = UTC
    season_name: str = ""


def ranking(page: Ranking, t: Words) -> Screen:
    mark = page.mark
    period = {
        Period.ALL_TIME: t("all time"),
        Period.MONTH: t("this month"),
        Period.NIGHT: t("tonight"),
        Period.SEASON: page.season_name,
    }[mark.period]
    season = t("Season {number}", number=mark.season or page.seasons)
    heading = [
        dotted(bold(t("🏆 Ranking")), period, f"{mark.page + 1}/{page.pages}" if page.pages > 1 else ""),
        group_title(page.title, t) if mark.group else "",
        dotted(season if mark.period is Period.SEASON else "", _dates(page, t)),
        t("⏳ After a correction, these figures are being counted again.") if page.recounting else "",
    ]
    names = person_labels([page.people[row.who] for row in page.rows], t)
    lines = _lines(page.rows, names, mark.sort, t)
    enough = mark.period.enough_rounds
    notes = [
        {
            Sort.POINTS: ""
            if lines
            else t("No round has counted yet. A round counts when two or more people play it."),
            Sort.AVERAGE: t("By points a round, among those with {count} rounds or more.", count=enough)
            if lines
            else t("Nobody has played {count} rounds yet, which an average takes.", count=enough),
            Sort.RATING: t("By rating, among those with a match that counted."),
        }[mark.sort],
        t("Daily deals are under 📅 Days.") if page.daily and not lines else "",
        unsettled(t) if mark.sort is Sort.RATING and any(row.skill.provisional for row in page.rows) else "",
    ]
    whole = [*heading, *lines, BLANK if lines and any(notes) else "", *notes]
    savings = ((line, "") for line in (BLANK, *notes, heading[2])) if lines else ()
    return fitted(whole, _keyboard(page, t), savings, in_group=not mark.group)


def page_turns(verb: Verb, mark: RankingMark, pages: int, t: Words) -> list[Button]:
    return turning_row(*_turns(verb, mark, pages, t))


def rating(skill: Skill) -> str:
    return f"{skill.rating}?" if skill.provisional else str(skill.rating)


def unsettled(t: Words) -> str:
    return t("A rating has a ? until {count} matches.", count=PROVISIONAL_MATCHES)


def which_group(groups: Sequence[tuple[str, str]], verb: Verb, t: Words) -> Screen:
    """Asks which group is meant. Each of `groups` is a title and the argument for its button."""
    titles, keys = [plain(group_title(title, t)) for title, _ in groups], []
    for index, (title, (_, argument)) in enumerate(zip(titles, groups, strict=True)):
        earlier = titles[:index].count(title)
        keys.append([button(f"{title} ({earlier + 1})" if earlier else title, verb, "", argument)])
    return screen(t("For which group?"), keyboard=keys)


def no_groups(t: Words, *, playing: bool) -> Toast:
    if playing:
        return Toast(t("Nothing has been scored for you in a group yet. Ask again after your first round."))
    return Toast(t("Only groups keep a scoreboard, and you are on none yet. Send /new in a group to play."))


def not_a_member(title: str, t: Words) -> Toast:
    return Toast(t("The scoreboard of {group} is for its members.", group=group_title(title, t)), alert=True)


def _lines(rows: Sequence[Placed], names: Sequence[str], sort: Sort, t: Words) -> list[str]:
    """A line has the total, and one more figure: the one that the page is sorted by, or else the wins."""
    starts = [f"{row.place}. {name} " for row, name in zip(rows, names, strict=True)]
    totals = [signed(row.standing.points) for row in rows]
    if sort is not Sort.POINTS:
        figures = [rating(row.skill) if sort is Sort.RATING else average(row.standing.average, t) for row in rows]
        return [
            dotted(start + total, bold(figure)) for start, total, figure in zip(starts, totals, figures, strict=True)
        ]
    won = [(start + bold(total), row.standing.wins) for start, total, row in zip(starts, totals, rows, strict=True)]
    in_words = [dotted(line, t.plural("{n} win", "{n} wins", wins)) if wins else line for line, wins in won]
    if all(fits_a_line(line, in_group=True) for line in in_words):
        return in_words
    return [dotted(line, f"🏆{wins}") if wins else line for line, wins in won]


def _turns(verb: Verb, mark: RankingMark, pages: int, t: Words) -> tuple[Button | None, Button | None]:
    return (
        button(t("‹ Previous"), verb, "", mark._replace(page=mark.page - 1)) if mark.page else None,
        button(t("Next ›"), verb, "", mark._replace(page=mark.page + 1)) if mark.page + 1 < pages else None,
    )


def _dates(page: Ranking, t: Words) -> str:
    if not page.ended:
        return t("Since {day}", day=day(page.began, t, page.zone)) if page.began else ""
    return t("Ended on {day}", day=day(page.ended, t, page.zone))


def _keyboard(page: Ranking, t: Words) -> Keyboard:
    mark = page.mark

    def to(label: str, other: RankingMark, chosen: bool = False) -> Button:
        return button(label, Verb.RANKING, "", other, "primary" if chosen else None)

    def period(label: str, period: Period) -> Button:
        return to(label, RankingMark(mark.group, period, sort=mark.sort), period is mark.period)

    def sort(label: str, sort: Sort) -> Button:
        return to(label, mark._replace(sort=sort, page=0), sort is mark.sort)

    days = button(t("📅 Days"), Verb.DAYS, "", RankingMark(mark.group)) if page.daily else None
    champions = button(t("Champions"), Verb.CHAMPIONS, "", RankingMark(mark.group))
    third = champions if mark.period is Period.SEASON else days
    keyboard: Keyboard = [
        [period(t("All time"), Period.ALL_TIME), period(t("This month"), Period.MONTH)],
        [period(t("Tonight"), Period.NIGHT), period(t("Season"), Period.SEASON), third],
        [sort(t("Points"), Sort.POINTS), sort(t("Average"), Sort.AVERAGE), sort(t("Rating"), Sort.RATING)],
    ]
    back, on = _turns(Verb.RANKING, mark, page.pages, t)
    if mark.period is Period.SEASON:
        shown = mark.season or page.seasons
        earlier = to(t("‹ Season {number}", number=shown - 1), mark._replace(season=shown - 1, page=0))
        later = to(t("Season {number} ›", number=shown + 1), mark._replace(season=shown + 1, page=0))
        new = None if mark.group else button(t("New season"), Verb.SEASON, "", shown)
        # Twelve lines leave room for no fifth row, so the seasons lie before the first page and after the last.
        back, on = back or (earlier if shown > 1 else None), on or (later if shown < page.seasons else new)
    return [*keyboard, turning_row(back, on)]
