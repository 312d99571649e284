"""What /addpoints shows before anything changes: what it understood, who is new, and which lines it left out."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum

from ...scoreboard.points_list import MOST_LINES, MOST_POINTS, Flaw, Gain, LeftOut, PointsList
from ...scoreboard.roster import LONGEST_NAME, MOST_MEMBERS
from ...table import Person
from ..common.buttons import Verb, button
from ..common.names import label, typed_name
from ..common.phrases import signed
from ..screen import Button, Screen, Toast, bold, dotted, in_rows, screen
from ..words import Words
from .added_points import PAGE_SIZE, page_buttons, where_they_count

MOST_FITS = 3
"""How many of the members who fit an unclear name are named."""
MOST_LEFT_OUT = 10
"""How many of the lines that are left out are on one page."""
PROMPT = "points"
"""What the button carries of the message that asks for the lines."""
_SKIPPED = (Flaw.HEADING, Flaw.TOTAL)


class Action(StrEnum):
    PAGE = "p"
    SEASON_TOO = "s"
    ALL_TIME_ONLY = "a"
    CONFIRM = "y"
    CANCEL = "n"


def read_button(argument: str) -> tuple[Action, int] | None:
    """The action, and the page that is shown after it."""
    found = re.fullmatch(f"([{''.join(Action)}])([0-9]{{1,3}})", argument)
    return (Action(found[1]), int(found[2])) if found else None


def preview(listed: PointsList, people: Mapping[int, Person], page: int, t: Words) -> Screen:
    def key(text: str, action: Action, to: int, style: str | None = None) -> Button:
        return button(text, Verb.POINTS_LIST, listed.id, f"{action}{to}", style)

    flawed, skipped = _flawed(listed), [line for line in listed.left_out if line.flaw in _SKIPPED]
    if not listed.gains:
        heading = bold(t("⚠️ I can add none of these lines"))
        return screen(heading, _left_out((flawed + skipped)[:MOST_LEFT_OUT], people, t), how_to(t).text)
    gains, left_out = in_rows(listed.gains, PAGE_SIZE), in_rows(flawed + skipped, MOST_LEFT_OUT)
    pages = max(len(gains), len(left_out))
    page = min(page, pages - 1)
    new = sum(not isinstance(gain.who, int) for gain in listed.gains)
    summary = [
        dotted(t.plural("{n} person", "{n} people", len(listed.gains)), t("sum {points}", points=_sum(listed))),
        where_they_count(listed.this_season, t),
        t.plural("🆕 {n} becomes a member.", "🆕 {n} become members.", new) if new else "",
        _how_many_left_out(flawed, t),
        t("⚠️ The same points were added as no. {number} in /history.", number=listed.repeats) if listed.repeats else "",
        t("⚠️ Telegram cuts a long message. Check that the last line is here.") if listed.maybe_cut else "",
    ]
    season = (
        key(t("☑️ This season too"), Action.ALL_TIME_ONLY, page)
        if listed.this_season
        else key(t("⬜ This season too"), Action.SEASON_TOO, page)
    )
    return screen(
        dotted(bold(t("➕ Add these points?")), f"{page + 1}/{pages}" if pages > 1 else ""),
        [_gain(gain, people, t) for part in gains[page : page + 1] for gain in part],
        *(_left_out(part, people, t) for part in left_out[page : page + 1]),
        summary,
        keyboard=[
            page_buttons(page, pages, lambda text, to: key(text, Action.PAGE, to), t),
            [season],
            [key(t("Cancel"), Action.CANCEL, 0), key(t("Confirm"), Action.CONFIRM, 0, "success")],
        ],
    )


def confirmed(listed: PointsList, number: int, people: Mapping[int, Person], t: Words) -> Screen:
    """It replaces the preview, so it keeps the lines that are still to be mended."""
    flawed, any_new = _flawed(listed), any(isinstance(gain.who, str) for gain in listed.gains)
    return screen(
        t("Confirmed. The points are no. {number} in /history.", number=number),
        t("Anyone new who has Telegram can claim their entry in /players.") if any_new else "",
        [_how_many_left_out(flawed, t), *_left_out(flawed[:MOST_LEFT_OUT], people, t)],
    )


def ask_for_lines(t: Words) -> Screen:
    """A tap on the command in Telegram's menu sends it at once, so the lines can also come as a reply."""
    cancel = button(t("Cancel"), Verb.PROMPT, "", PROMPT)
    return screen(how_to(t).text, t("Or reply to this message with the lines."), keyboard=[[cancel]])


def how_to(t: Words) -> Screen:
    text = t(
        "To bring in old scores or give a penalty, send a line for each person, with the name and then the points:\n"
        "<code>{command}\nAda 42\nBruno -7</code>\n"
        "You can paste the lines from a spreadsheet. I show what I understood before anything changes.",
        command=t("/addpoints"),
    )
    return Screen(text)


def too_many_lines(t: Words) -> Toast:
    return Toast(t("One list can have {most} lines. Send it in parts, each with /addpoints.", most=MOST_LINES))


def too_many_members(t: Words) -> Toast:
    text = t("The new names would take this group past {most} members, so nothing was added.", most=MOST_MEMBERS)
    return Toast(text, alert=True)


def roster_changed(t: Words) -> Toast:
    return Toast(t("The members have changed since I read this list. Send it again with /addpoints."), alert=True)


def already_added(t: Words) -> Toast:
    return Toast(t("Those points have been added already."))


def gone(t: Words) -> Toast:
    return Toast(t("That list is out of date. Send it again with /addpoints."), alert=True)


def _flawed(listed: PointsList) -> list[LeftOut]:
    return [line for line in listed.left_out if line.flaw not in _SKIPPED]


def _how_many_left_out(flawed: list[LeftOut], t: Words) -> str:
    return t.plural("⚠️ {n} line is left out.", "⚠️ {n} lines are left out.", len(flawed)) if flawed else ""


def _sum(listed: PointsList) -> str:
    return signed(sum(gain.points for gain in listed.gains))


def _gain(gain: Gain, people: Mapping[int, Person], t: Words) -> str:
    if isinstance(gain.who, int):
        return f"{label(people[gain.who], t)} {signed(gain.points)}"
    name = typed_name(gain.who, t) if isinstance(gain.who, str) else label(gain.who, t)
    return dotted(f"{name} {signed(gain.points)}", t("🆕 new"))


def _left_out(lines: Sequence[LeftOut], people: Mapping[int, Person], t: Words) -> list[str]:
    """The lines under their reasons, so that a whole table with one mistake has it explained once."""
    quotes: dict[str, list[str]] = {}
    for line in lines:
        quotes.setdefault(_reason(line, people, t), []).append(f"<i>{typed_name(line.text, t)}</i>")
    return [text for reason, quoted in quotes.items() for text in (reason, *quoted)]


def _reason(line: LeftOut, people: Mapping[int, Person], t: Words) -> str:
    names = ", ".join(sorted(label(people[who], t) for who in line.fits))
    return {
        Flaw.HEADING: t("Skipped as a heading:"),
        Flaw.TOTAL: t("Skipped as a total:"),
        Flaw.YEAR: t("⚠️ A year, or points? Write points with a plus, as in +2025:"),
        Flaw.NO_NAME: t("⚠️ No name:"),
        Flaw.NO_POINTS: t("⚠️ I cannot read this. End the line with the points:"),
        Flaw.TWO_NUMBERS: t("⚠️ Two numbers or more. Keep only the points:"),
        Flaw.FRACTION: t("⚠️ Not a whole number. Write it with no fraction, dot or comma:"),
        Flaw.UNCLEAR_SIGN: t("⚠️ Plus or minus? Write +5 or -5, after a space:"),
        Flaw.TOO_LARGE: t("⚠️ More than {most} points:", most=MOST_POINTS),
        Flaw.LONG_NAME: t("⚠️ A name can have {most} characters:", most=LONGEST_NAME),
        Flaw.UNCLEAR_NAME: t(
            "⚠️ Unclear name: {names}? Write it as /players has it, or add them there first:", names=names
        ),
        Flaw.UNKNOWN_USERNAME: t("⚠️ I know nobody here with this username. Write their name:"),
        Flaw.TWICE: t("⚠️ One person is on several lines. Give each one line:"),
    }[line.flaw]
