"""A group's past matches, and the corrections to them."""

from collections.abc import Iterator, Sequence
from itertools import chain

from ...scoreboard.match_result import Status
from ...table import Person
from ..common import phrases
from ..common.buttons import Verb, button, turning_row
from ..common.dates import moment, zone_name
from ..common.names import group_title, label
from ..common.phrases import signed
from ..fit import BLANK, Saving, fitted
from ..screen import Button, Keyboard, Screen, Toast, bold, dotted, screen
from ..words import Words
from .added_points import Entry, in_history
from .bookmarks import EveningMark, MatchMark
from .standings import MOST_LINES, Sheet, total_lines

PAGE_SIZE = 5
VOID_CONFIRMED = "y"


def history(sheets: Sequence[Sheet | Entry], t: Words, *, title: str, group: str, top: int, matches: int) -> Screen:
    """The page of /history that begins with match `top`. `matches` is the total. Only a private chat gives `group`."""
    if not matches:
        if group:
            return Screen(t("{group} has not finished a match yet.", group=group_title(title, t)))
        return Screen(t("No match has been finished here yet. Send /new to play the first."))
    newer, older = min(matches, top + PAGE_SIZE), top - PAGE_SIZE
    turns = turning_row(
        button(t("‹ Newer"), Verb.HISTORY, "", MatchMark(group, top=newer)) if top < matches else None,
        button(t("Older ›"), Verb.HISTORY, "", MatchMark(group, top=older)) if older > 0 else None,
    )
    items = [in_history(sheet, t) if isinstance(sheet, Entry) else _match(sheet, t) for sheet in sheets]
    zone = zone_name(sheets[0].zone, t) if sheets else ""
    foot = t("Tap a number for its sheet. Times: {zone}.", zone=zone)
    lines = [dotted(bold(t("📜 Last matches")), group_title(title, t) if group else "")]
    lines += [*chain(*([BLANK, *item] for item in items)), BLANK, foot]

    def savings() -> Iterator[Saving]:
        """The oldest match gives up its scores first."""
        past = [(sheet, item) for sheet, item in zip(sheets, items, strict=True) if isinstance(sheet, Sheet)][::-1]
        yield from ((item[2], "") for sheet, item in past if sheet.status is Status.COUNTED and not sheet.void)
        yield from ((BLANK, ""), (foot, zone))
        yield from ((item[1], _scores(sheet, 1, t)) for sheet, item in past)

    evenings = button(t("🌙 Evenings"), Verb.EVENING, "", EveningMark(group))
    keyboard: Keyboard = [[evenings], turns, list(map(_number_button, sheets))]
    return fitted(lines, keyboard, savings(), in_group=not group)


def standing_of(status: Status | None, t: Words, *, void: bool) -> str:
    """What a match counted for, in a word or two."""
    if void:
        return t("voided")
    words = {Status.COUNTED: t("counted"), Status.ALONE: t("not counted"), Status.CARRIED: t("carried over")}
    return (status and words.get(status)) or t("points only")


def void_question(sheet: Sheet, t: Words) -> Screen:
    """Its buttons are in one row, which is not where a second tap on Void match would land."""
    back = button(t("Back"), Verb.SHEET, sheet.table, sheet.mark)
    confirm = button(t("Confirm"), Verb.CORRECT, sheet.table, f"{VOID_CONFIRMED}{sheet.mark}", "danger")
    return screen(
        bold(t("Void match {number}?", number=sheet.mark.match)),
        total_lines(sheet, t, medals=True),
        t("It then counts for nothing. The group is told, and an admin can count it again."),
        keyboard=[[back, confirm]],
    )


def corrected(sheet: Sheet, admin: Person | None, t: Words) -> Screen:
    when = f"{moment(sheet.ended, t, sheet.zone)} {zone_name(sheet.zone, t)}"
    values = {"name": admin_name(admin, t), "number": sheet.mark.match, "when": when}
    if sheet.void:
        text = t("🚫 {name} has voided match {number}, of {when}.", **values)
        effect = t("Points, records and ratings are now as if it had not been played.")
    else:
        text = t("✅ {name} has restored match {number}, of {when}.", **values)
        effect = t("Its points, records and ratings count again.")
    return screen(text, total_lines(sheet, t, medals=True), effect)


def admin_name(admin: Person | None, t: Words) -> str:
    return label(admin, t) if admin else t("An admin")


def unchanged(t: Words, *, void: bool) -> Toast:
    return Toast(t("That match is already void.") if void else t("That match is not void."))


def _number_button(sheet: Sheet | Entry) -> Button:
    number = str(sheet.mark.match)
    return sheet.button(number) if isinstance(sheet, Entry) else button(number, Verb.SHEET, sheet.table, sheet.mark)


def _scores(sheet: Sheet, most: int, t: Words) -> str:
    rows = sheet.in_order(t)
    scores = [f"{'🏆 ' * (scorer.place == 1)}{name} {signed(scorer.share.total)}" for scorer, name in rows]
    most = min(MOST_LINES, max(most, len(sheet.winners(t))))
    return ", ".join(scores[:most] + ["…"] * (len(scores) > most))


def _match(sheet: Sheet, t: Words) -> list[str]:
    return [
        dotted(bold(t("Match {number}", number=sheet.mark.match)), moment(sheet.ended, t, sheet.zone)),
        _scores(sheet, MOST_LINES, t),
        dotted(
            phrases.rounds(len(sheet.entries), t),
            standing_of(sheet.status, t, void=sheet.void),
            t("🃏 real cards") if sheet.real_cards else "",
        ),
    ]
