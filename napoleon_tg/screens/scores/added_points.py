"""Points that an admin has added: the group's notice, the entry in /history, and its voiding."""

from collections import Counter
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple

from ...scoreboard.ledger import Adjustment
from ...table import Person
from ...zones import UTC
from ..common.buttons import Verb, button, turning_row
from ..common.dates import moment
from ..common.names import person_labels
from ..common.phrases import signed
from ..screen import Button, Screen, Toast, bold, dotted, in_rows, screen
from ..words import Words
from .bookmarks import MatchMark

PAGE_SIZE = 20
IN_SHORT = 3
"""How many people an entry names in the list of /history."""


class Entry(NamedTuple):
    adjustment: Adjustment
    people: Mapping[int, Person]
    void: bool = False
    mark: MatchMark = MatchMark()
    zone: str = UTC

    @property
    def number(self) -> int:
        return self.adjustment.number

    def lines(self, t: Words) -> list[str]:
        """A line for each person, the most points first. Entries that have been joined since are added up."""
        totals = Counter[Person]()
        for who, points in self.adjustment.points.items():
            totals[self.people[who]] += points
        names = dict(zip(totals, person_labels(list(totals), t), strict=True))
        return [f"{names[person]} {signed(points)}" for person, points in totals.most_common()]

    def button(self, text: str, page: int = 0) -> Button:
        """A button that opens this entry."""
        return button(text, Verb.ADDED_POINTS, self.adjustment.id, f"{page} {self.mark}")


class Correction(StrEnum):
    ASK_TO_VOID = "v?"
    VOID = "v"
    ASK_TO_COUNT = "c?"
    COUNT = "c"


def page_buttons(page: int, pages: int, key: Callable[[str, int], Button], t: Words) -> list[Button]:
    back = key(t("‹ Previous"), page - 1) if page else None
    return turning_row(back, key(t("Next ›"), page + 1) if page + 1 < pages else None)


def where_they_count(this_season: bool, t: Words) -> str:
    if this_season:
        return t("They count for all time and for the season, and move no rating.")
    return t("They count for all time only, and move no rating.")


def told(entry: Entry, admin: str, t: Words) -> Screen:
    text = t("➕ {name} has added points, as no. {number} in /history.", name=admin, number=entry.number)
    return screen(text, _first(entry, PAGE_SIZE, t), where_they_count(entry.adjustment.this_season, t))


def in_history(entry: Entry, t: Words) -> list[str]:
    return [_heading(entry, t), ", ".join(_first(entry, IN_SHORT, t)), t("points voided") if entry.void else ""]


def entry_page(entry: Entry, page: int, t: Words, *, private: bool) -> Screen:
    pages = in_rows(entry.lines(t), PAGE_SIZE)
    page = min(page, len(pages) - 1)
    correct = (
        _correction(t("✅ Count them again"), entry, Correction.ASK_TO_COUNT)
        if entry.void
        else _correction(t("🚫 Void these points"), entry, Correction.ASK_TO_VOID)
    )
    return screen(
        _heading(entry, t),
        pages[page],
        t("They are voided, and count for nothing.")
        if entry.void
        else where_they_count(entry.adjustment.this_season, t),
        keyboard=[
            page_buttons(page, len(pages), entry.button, t),
            [None if private else correct],
            [button(t("Back"), Verb.HISTORY, "", entry.mark._replace(match=0))],
        ],
    )


def question(entry: Entry, t: Words) -> Screen:
    text = t("Count these points again?") if entry.void else t("Void these points? You can count them again later.")
    yes = _correction(t("Confirm"), entry, Correction.COUNT if entry.void else Correction.VOID)
    return screen(in_history(entry, t), text, keyboard=[[entry.button(t("Back")), yes]])


def corrected(entry: Entry, admin: str, t: Words) -> Screen:
    if entry.void:
        text = t("🚫 {name} has voided the added points, no. {number} in /history.", name=admin, number=entry.number)
    else:
        text = t("✅ {name} has restored the added points, no. {number} in /history.", name=admin, number=entry.number)
    return screen(text, _first(entry, PAGE_SIZE, t))


def unchanged(t: Words, *, void: bool) -> Toast:
    return Toast(t("Those points are already void.") if void else t("Those points are not void."))


def _heading(entry: Entry, t: Words) -> str:
    title = t("➕ Points added, no. {number}", number=entry.number)
    return dotted(bold(title), moment(entry.adjustment.time, t, entry.zone))


def _first(entry: Entry, count: int, t: Words) -> list[str]:
    lines = entry.lines(t)
    return lines[:count] + ([t("and {count} more", count=len(lines) - count)] if len(lines) > count else [])


def _correction(text: str, entry: Entry, action: Correction) -> Button:
    return button(text, Verb.CORRECT_POINTS, entry.adjustment.id, f"{action} {entry.mark}")
