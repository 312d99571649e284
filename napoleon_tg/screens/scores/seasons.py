"""The end of one season, and the start of the next."""

from collections.abc import Mapping, Sequence

from ...scoreboard.order import Period, Placed
from ...table import Person
from ..common.buttons import Verb, button
from ..common.names import person_labels
from ..common.phrases import signed
from ..screen import Screen, Toast, bold, screen
from ..words import Words
from .bookmarks import RankingMark
from .history import admin_name
from .standings import MEDALS

CONFIRMED = "!"


def question(number: int, t: Words) -> Screen:
    text = t(
        "End season {number}, and start the next from zero? It closes with its podium, and stays there to look up. "
        "All-time points and ratings go on. This cannot be undone.",
        number=number,
    )
    yes = button(t("End the season"), Verb.SEASON, "", f"{number}{CONFIRMED}", "danger")
    return screen(text, keyboard=[[yes], [button(t("Back"), Verb.RANKING, "", RankingMark(period=Period.SEASON))]])


def closed(number: int, rows: Sequence[Placed], people: Mapping[int, Person], admin: Person | None, t: Words) -> Screen:
    """Announces the end of a season. `rows` are the players who won a medal."""
    names = person_labels([people[row.who] for row in rows], t)
    return screen(
        bold(t("🏁 Season {number} is over", number=number)),
        [
            f"{MEDALS[row.place]} {name} {bold(signed(row.standing.points))}"
            for row, name in zip(rows, names, strict=True)
        ],
        t(
            "{name} has started season {number}. Every season is in /ranking.",
            name=admin_name(admin, t),
            number=number + 1,
        ),
    )


def already_over(t: Words) -> Toast:
    return Toast(t("That season is already over."))


def not_begun(t: Words) -> Toast:
    return Toast(t("No round has counted in this season yet, so it goes on."), alert=True)


def recounting(t: Words) -> Toast:
    return Toast(t("A correction is still being counted. Try again in a minute."), alert=True)
