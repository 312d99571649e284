"""A season's name and its champion: the picture that closes it, and the page of all champions."""

from collections.abc import Mapping, Sequence

from ...scoreboard.order import Period
from ...scoreboard.records import Season
from ...scoreboard.seasons import LONGEST_NAME, Span, champions, final_order
from ...table import Person
from ..common.buttons import Verb, button
from ..common.dates import day, stretch, zone_name
from ..common.names import group_title, label, quoted
from ..common.phrases import signed
from ..screen import Keyboard, Screen, Toast, bold, dotted, screen
from ..words import Words
from .bookmarks import RankingMark
from .history import admin_name
from .honours import Closing, Field
from .ranking import page_turns

PAGE_SIZE = 5
YEARLY, BY_HAND = "y", "h"


def season_name(span: Span, t: Words) -> str:
    if span.name or span.year:
        return quoted(span.name or str(span.year), t)
    if span.ended:
        return stretch(span.began, span.ended, t, span.zone)
    return t("since {day}", day=day(span.began, t, span.zone))


def closing(
    season: Season, span: Span, people: Mapping[int, Person], title: str, admin: Person | None, t: Words
) -> Closing:
    """`admin` is whoever has just ended the season. It is None if it has ended by itself, or nobody knows who did."""
    heading = bold(t("🏁 The season is over: {season}", season=season_name(span, t)))
    begun = t("{name} has started a new season.", name=label(admin, t)) if admin else t("A new season has begun.")
    field = Field(final_order(season), people, t)
    return _closing(field, span, title, heading, " ".join([begun, t("/season lists every champion.")]), t)


def changed(
    season: Season, span: Span, people: Mapping[int, Person], title: str, before: Sequence[int], t: Words
) -> Closing:
    heading = bold(t("⚖️ A correction has changed the champion: {season}", season=season_name(span, t)))
    field = Field(final_order(season), people, t)
    until_now = t("Until now: {names}", names=field.listed(before)) if before else ""
    return _closing(field, span, title, heading, until_now, t)


def _closing(field: Field, span: Span, title: str, heading: str, foot: str, t: Words) -> Closing:
    count, names = len(field.winners), bold(field.listed(field.winners))
    cheer = t.plural("👑 {names} takes the title!", "👑 {names} share the title!", count, names=names)
    top = [heading, cheer if count else t("No round counts in that season now.")]
    subtitle = dotted(season_name(span, t), group_title(title, t))
    picture = field.picture(t.plural("Champion of the season", "Champions of the season", count), subtitle)
    return Closing(screen([*top, foot]), picture, screen(top, field.lines(), foot))


def page(
    seasons: Sequence[tuple[Season, Span]],
    people: Mapping[int, Person],
    mark: RankingMark,
    pages: int,
    t: Words,
    *,
    title: str,
    yearly: bool,
) -> Screen:
    """The seasons come newest first, and the first page begins with the one that goes on."""
    heading = [
        dotted(bold(t("👑 Champions")), f"{mark.page + 1}/{pages}" if pages > 1 else ""),
        group_title(title, t) if mark.group else "",
    ]
    lines = [line for season, span in seasons for line in _season_lines(season, span, people, t)]
    turning = t("A new season begins each 1 January, {zone}.", zone=zone_name(seasons[0][1].zone, t))
    notes = [
        turning if yearly else "",
        "" if mark.group else t("Admins can name it, as in <code>/season name Winter Cup</code>"),
    ]
    switch = button(
        t("Stop turning each year") if yearly else t("New season each year"),
        Verb.SEASON_TURNS,
        "",
        BY_HAND if yearly else YEARLY,
    )
    keyboard: Keyboard = [
        [button(str(span.number), Verb.RANKING, "", _mark_of(span, mark)) for _, span in seasons],
        page_turns(Verb.CHAMPIONS, mark, pages, t),
        [None if mark.group or mark.page else switch],
    ]
    return screen(heading, lines, notes, keyboard=keyboard)


def _mark_of(span: Span, mark: RankingMark) -> RankingMark:
    return RankingMark(mark.group, Period.SEASON, span.number)


def _season_lines(season: Season, span: Span, people: Mapping[int, Person], t: Words) -> list[str]:
    name = f"{span.number}. {bold(season_name(span, t))}"
    if not span.ended:
        return [dotted(name, t("under way"))]
    if not (best := champions(season)):
        return [dotted(name, t("no champion"))]
    names = Field(best, people, t).listed([row.who for row in best])
    return [name, f"👑 {names} {signed(best[0].standing.points)}"]


def turns_now(admin: Person | None, zone: str, t: Words, *, yearly: bool) -> Screen:
    name = admin_name(admin, t)
    if not yearly:
        return Screen(t("{name} has stopped the yearly seasons. This one goes on until an admin ends it.", name=name))
    text = t(
        "{name} has made seasons yearly. Each ends at midnight on 31 December, {zone}, or as soon after as no live "
        "or real-card match is under way.",
        name=name,
        zone=zone_name(zone, t),
    )
    return Screen(text)


def named(span: Span, t: Words) -> Screen:
    return Screen(t("Season {number} is now called: {season}", number=span.number, season=bold(season_name(span, t))))


def unusable_name(t: Words) -> Toast:
    return Toast(t("A season's name needs a letter or a digit, and at most {count} characters.", count=LONGEST_NAME))


def name_taken(number: int, t: Words) -> Toast:
    return Toast(t("Season {number} already has that name. Choose another.", number=number))


def no_season_in(year: int, t: Words) -> Toast:
    return Toast(t("There was no season in {year}. They are all in /ranking champions.", year=year), alert=True)
