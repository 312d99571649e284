"""Talk: the line on a panel, the question before someone's first line, and why a line is not passed on."""

from collections.abc import Sequence
from typing import assert_never

from ...table import PlayerView, TableView
from ...table.talk import LONGEST_LINE, Unsaid
from ..common import obstacles
from ..common.buttons import Verb, button, gap
from ..common.names import quoted, shortened, table_title
from ..screen import Keyboard, Screen, Toast, bold, plain, screen
from ..words import Words

YES, NO, AFTER_ALL = "yes", "no", "again"


def heard(view: PlayerView, names: list[str], t: Words, columns: int | None = None) -> str:
    """The latest line, if this reader is to see it. A crowded panel has it cut to so many `columns`."""
    if view.heard is None or (seat := view.table.seat_of(view.heard.speaker)) is None:
        return ""
    text = shortened(view.heard.text, columns, t) if columns else quoted(view.heard.text, t)
    return f"💬 {names[seat]}: <i>{text}</i>"


def question(tables: Sequence[TableView], user: int, text: str, t: Words) -> Screen:
    """The text waits in this message's quotation, from where the tap brings it back. So nothing stores it."""
    titles = [table_title(table, t, table.seat_of(user)) for table in tables]
    no = button(t("No"), Verb.TALK, "", NO)
    if len(tables) == 1:
        asked = t("💬 Show this to the others at {table}?", table=bold(titles[0]))
        then = t("If so, all that you type here in this match shows on their panels.")
        keyboard: Keyboard = [[button(t("Confirm"), Verb.TALK, tables[0], YES, "success"), no]]
    else:
        asked, then = t("💬 Show this to the others at which table?"), ""
        choices = ([button(plain(title), Verb.TALK, table, YES)] for table, title in zip(tables, titles, strict=True))
        keyboard = [*choices, [gap(tables[0]), no]]
    return screen([asked, f"<blockquote>{quoted(text, t)}</blockquote>", then], keyboard=keyboard)


def passed_on(table: TableView, user: int, t: Words) -> Screen:
    title = table_title(table, t, table.seat_of(user))
    return Screen(t("💬 Passed on to {table}. /settings turns Talk off.", table=bold(title)))


def declined(table: TableView, t: Words) -> Screen:
    # The gap lies where No was, for the second tap of a double tap.
    keyboard = [[button(t("Talk after all"), Verb.TALK, "", AFTER_ALL), gap(table)]]
    return screen(t("I will pass on nothing that you type in this match."), keyboard=keyboard)


def type_it_again(t: Words) -> Screen:
    return Screen(t("💬 Type what you want to say."))


def unsaid(why: Unsaid, t: Words) -> Toast:
    match why:
        case Unsaid.NOBODY_HEARS:
            return Toast(t("Nobody is left at that table to hear it."))
        case Unsaid.TURNED_OFF:
            return Toast(t("Talk is off, so I did not pass that on. /settings turns it on."))
        case Unsaid.EMPTY:
            return obstacles.not_understood(t)
        case Unsaid.TOO_LONG:
            return Toast(t("That is too long to pass on. A line has up to {most} characters.", most=LONGEST_LINE))
        case Unsaid.TOO_FAST:
            return Toast(t("That was not passed on. Wait a few seconds between lines."))
        case _:
            assert_never(why)


def too_late(t: Words) -> Toast:
    return Toast(t("The match is over, so I did not pass that on. Say it in the group."))


def kept_back(t: Words) -> Screen:
    return Screen(t("That was not passed on."))
