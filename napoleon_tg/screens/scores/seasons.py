"""The end of one season, and the start of the next."""

from enum import StrEnum

from ...scoreboard.order import Period
from ..common.buttons import Verb, button
from ..screen import Button, Screen, Toast, screen
from ..words import Words
from .bookmarks import RankingMark


class Answer(StrEnum):
    """What follows the season's number in a button."""

    YES = "!"
    IN_MID_MATCH = "m"
    WAIT = "w"
    GO_ON = "g"


def question(number: int, t: Words, matches: int = 0) -> Screen:
    """`matches` is how many are under way."""
    text = t(
        "End season {number}, and start the next from zero? It closes with its podium, and stays there to look up. "
        "All-time points and ratings go on. This cannot be undone.",
        number=number,
    )
    if not matches:
        return screen(text, keyboard=[[_answer(t("End the season"), number, Answer.YES, "danger")], [_back(t)]])
    warning = t.plural(
        "⚠️ {n} match is under way. If the season ends now, its medals go by half-played points.",
        "⚠️ {n} matches are under way. If the season ends now, its medals go by half-played points.",
        matches,
    )
    wait = _answer(t("Wait for the end of play"), number, Answer.WAIT, "primary")
    now = _answer(t("End it now"), number, Answer.IN_MID_MATCH, "danger")
    return screen(text, warning, keyboard=[[wait], [now], [_back(t)]])


def waiting(number: int, t: Words) -> Screen:
    text = t("⏳ Season {number} ends by itself once the matches under way are over.", number=number)
    go_on = _answer(t("Do not end it"), number, Answer.GO_ON)
    return screen(text, keyboard=[[_back(t), go_on]])


def _answer(label: str, number: int, answer: Answer, style: str | None = None) -> Button:
    return button(label, Verb.SEASON, "", f"{number}{answer}", style)


def _back(t: Words) -> Button:
    return button(t("Back"), Verb.RANKING, "", RankingMark(period=Period.SEASON))


def already_over(t: Words) -> Toast:
    return Toast(t("That season is already over."))


def not_begun(t: Words) -> Toast:
    return Toast(t("No round has counted in this season yet, so it goes on."), alert=True)


def recounting(t: Words) -> Toast:
    return Toast(t("A correction is still being counted. Try again in a minute."), alert=True)
