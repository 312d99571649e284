"""The questions by which a card night is called, moved and called off, and why one cannot be."""

import re
from collections.abc import Sequence
from enum import StrEnum

from msgspec.structs import astuple, replace

from ...nights import LocalTime, Night, Nights, Wish
from ...table import Person
from ..common import dates
from ..common.buttons import Verb, button
from ..common.names import label
from ..screen import Button, Screen, Toast, bold, dotted, in_rows, screen
from ..words import Words
from .call import heading, weekly, when

USUAL_TIMES = tuple(range(18 * 60, 22 * 60 + 1, 30))
CANCEL = "cancel"


class Action(StrEnum):
    """What can be done to a planned night. Those that end in "!" have been confirmed."""

    MENU = "menu"
    REAL_CARDS = "real"
    WITH_THE_BOT = "bot"
    CALL_OFF = "off"
    CALL_OFF_NOW = "off!"
    STOP = "stop"
    STOP_NOW = "stop!"


def read_wish(text: str) -> Wish | None:
    if not (found := re.fullmatch(r"([0-9]{0,6}),([0-9]{0,4}),([01]),([01]),([0-9]{1,10})", text)):
        return None
    day, minute = (int(part) if part else None for part in found.groups()[:2])
    return Wish(day, minute, found[3] == "1", found[4] == "1", int(found[5]))


def which_day(wish: Wish, nights: Nights, today: int, t: Words) -> Screen:
    days = [
        _wish(t("Today") if day == today else dates.short_day(day, t), replace(wish, day=day))
        for day in range(today, today + 8)
    ]
    others = [] if wish.moves else list(nights)
    return screen(
        [bold(t("🌙 On which day?")), t("Or type it: <code>/night Thursday 21:00</code>")],
        [dotted(t("Planned: {when}", when=when(night, nights.zone, t)), weekly(night, t)) for night in others],
        keyboard=[*in_rows(days, 4), *([_change(night, nights.zone, t)] for night in others), [_cancel(t)]],
    )


def which_time(wish: Wish, minutes: Sequence[int], zone: str, t: Words) -> Screen:
    assert wish.day is not None
    times = [_wish(dates.clock(minute), replace(wish, minute=minute)) for minute in minutes]
    return screen(
        [bold(t("🌙 At what time?")), dotted(dates.short_day(wish.day, t), dates.zone_name(zone, t))],
        t("Or type it: <code>/night Thursday 21:00</code>"),
        keyboard=[*in_rows(times, 3), [_wish(t("‹ Another day"), replace(wish, day=None)), _cancel(t)]],
    )


def planned(nights: Sequence[Night], zone: str, t: Words) -> Screen:
    """Nights that have no message yet, or among which the asker must choose."""
    later = any(night.posted_in is None for night in nights)
    return screen(
        *(heading(night, zone, t) for night in nights),
        t("I ask who is coming two days ahead.") if later else "",
        keyboard=[[_change(night, zone, t)] for night in nights],
    )


def menu(night: Night, zone: str, t: Words) -> Screen:
    moving = Wish(real_cards=night.real_cards, moves=night.id)
    each_week = replace(moving, weekly=True)
    cards = (
        (t("📱 Play with the bot"), Action.WITH_THE_BOT)
        if night.real_cards
        else (t("🃏 Play with real cards"), Action.REAL_CARDS)
    )
    if night.usual:
        rows = [
            [_wish(t("Move this one"), moving), _action(t("Skip this one"), Action.CALL_OFF, night)],
            [_wish(t("Move them all"), each_week), _action(t("Stop them all"), Action.STOP, night)],
        ]
    else:
        rows = [
            [_wish(t("Move it"), moving), _action(t("Call it off"), Action.CALL_OFF, night)],
            [_wish(t("🔁 Make it weekly"), replace(each_week, day=night.when.day, minute=night.when.minute))],
        ]
    return screen(heading(night, zone, t), keyboard=[*rows, [_action(*cards, night)], [_cancel(t)]])


def move_instead(night: Night, wish: Wish, to: LocalTime, zone: str, t: Words) -> Screen:
    values = {"old": when(night, zone, t), "new": dates.weekday_and_time(to.moment(zone), t, zone)}
    if wish.weekly:
        question = t("A group has one weekly night. Move it from {old} to {new}, for every week?", **values)
    else:
        question = t("A night is planned already. Move it from {old} to {new}?", **values)
    return screen(question, keyboard=[[_wish(t("Confirm"), replace(wish, moves=night.id)), _cancel(t)]])


def really_off(night: Night, zone: str, t: Words, *, for_good: bool) -> Screen:
    question = (
        t("Stop the weekly night for good?")
        if for_good
        else t("Call off the night of {when}?", when=when(night, zone, t))
    )
    yes = _action(t("Confirm"), Action.STOP_NOW if for_good else Action.CALL_OFF_NOW, night)
    return screen(bold(question), t("I will tell everyone who is in."), keyboard=[[yes, _cancel(t)]])


def is_off(night: Night, following: Night | None, by: Person | None, zone: str, t: Words) -> Screen:
    name = label(by, t) if by else t("An admin")
    if night.usual and not following:
        return Screen(t("🌙 {name} has stopped the weekly night.", name=name))
    return screen(
        t("🌙 {name} has called off the night of {when}.", name=name, when=when(night, zone, t)),
        t("The next is on {when}.", when=when(following, zone, t)) if following else "",
    )


def zone_first(t: Words) -> str:
    return t("First an admin must tell me where you are, so that the night begins at your own hour.")


def already_planned(night: Night, zone: str, t: Words) -> Toast:
    return Toast(t("A night is planned for {when} already.", when=when(night, zone, t)) + " " + not_yours(t).text)


def not_yours(t: Words) -> Toast:
    return Toast(t("Only whoever called it, or an admin, can change it."))


def weekly_needs_an_admin(t: Words) -> Toast:
    return Toast(t("Only an admin can make a night weekly. Anyone can call one: <code>/night Thursday 21:00</code>"))


def one_weekly_night(t: Words) -> Toast:
    return Toast(t("This group has a weekly night already. /night can move or stop it."))


def in_the_past(now: float, zone: str, t: Words) -> Toast:
    text = t("That time has passed: it is now {now}.", now=dates.weekday_and_time(now, t, zone))
    return Toast(text + " " + t("Try <code>/night tomorrow 21:00</code>"))


def too_far(days: int, t: Words) -> Toast:
    return Toast(
        t("I can plan up to {days} days ahead.", days=days) + " " + t("Try <code>/night tomorrow 21:00</code>")
    )


def none_planned(t: Words) -> Toast:
    return Toast(t("No night is planned.") + " " + t("Try <code>/night tomorrow 21:00</code>"))


def _wish(text: str, wish: Wish) -> Button:
    return button(text, Verb.NIGHT, "", ",".join("" if part is None else str(int(part)) for part in astuple(wish)))


def _action(text: str, action: Action, night: Night) -> Button:
    return button(text, Verb.NIGHT_CHANGE, "", f"{night.id} {action}")


def _change(night: Night, zone: str, t: Words) -> Button:
    return _action(f"⚙️ {when(night, zone, t)}", Action.MENU, night)


def _cancel(t: Words) -> Button:
    return button(t("Cancel"), Verb.NIGHT, "", CANCEL)
