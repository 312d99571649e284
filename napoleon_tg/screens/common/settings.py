"""The settings menus. A button carries the value that it sets, so a doubled or late tap does no harm."""

from collections.abc import Iterable

from babel import Locale
from msgspec.structs import replace

from ...computer import Level
from ...rules.house import HOUSE_RULES
from ...table import Length, Speed, Terms
from ...zones import UTC
from ..fit import fitted
from ..screen import Button, Keyboard, Screen, Toast, bold, screen
from ..words import LANGUAGES, Words
from . import phrases, time_zone
from .buttons import Verb, button
from .house_rules import setting

MATCH, HOUSE, RIGHTS = "match", "house", "rights"
"""The pages of a group's menu."""
ANYONE = "anyone"
FOLLOW_TELEGRAM = "auto"
FILLED, OUTLINED, OFFERED = "filled", "outlined", "offered"
"""The arguments of the buttons that choose how suits look. OFFERED chooses outlined suits from outside the menu."""

_ICONS = "⏱🤖 "
_LENGTHS = {"each": Length(), "6": Length(6), "10": Length(10), "to10": Length(target=10), "to20": Length(target=20)}
_LEVELS = (Level.EASY, Level.NORMAL, Level.HARD)


def changed(terms: Terms, choice: str) -> Terms | None:
    """The terms after a button's choice, or None if the menu offers no such thing."""
    key, _, value = choice.partition("=")
    if key == "language" and value in LANGUAGES:
        return replace(terms, language=value)
    if key == "length" and value in _LENGTHS:
        return replace(terms, length=_LENGTHS[value])
    if key == "clock" and value in tuple(Speed):
        return replace(terms, speed=Speed(value))
    if key == "level" and value in _LEVELS:
        return replace(terms, level=Level(value))
    if key == "hints" and value in ("0", "1"):
        return replace(terms, hints=value == "1")
    if key == OUTLINED and value in ("0", "1"):
        return replace(terms, outlined=value == "1")
    for rule in HOUSE_RULES:
        if key == rule.key and value in map(str, rule.choices or (0, 1)):
            return replace(terms, house=rule.set(terms.house, int(value)))
    return None


def page_of(key: str) -> str:
    """The page of the menu that has the setting with this key."""
    return RIGHTS if key == ANYONE else HOUSE if any(key == rule.key for rule in HOUSE_RULES) else MATCH


def group_settings(page: str, terms: Terms, anyone: bool, t: Words, zone: str = UTC) -> Screen:
    """One page of a group's settings, which fits a small phone.

    The tabs are always the last row, so that a double tap on a tab cannot land on a setting.
    """
    pages = {
        MATCH: (t("Match"), _match_page(terms, zone, t)),
        HOUSE: (t("Rules"), _house_page(terms, t)),
        RIGHTS: (t("Rights"), _rights_page(anyone, t)),
    }
    page = page if page in pages else MATCH
    tabs = [
        button(f"• {name}" if key == page else f"{name} ›", Verb.SETTINGS_PAGE, "", key)
        for key, (name, _) in pages.items()
    ]
    _, (lines, keyboard) = pages[page]
    lines = [bold(t("⚙️ Settings")), *lines, "" if anyone else t("Only admins can change these.")]
    # A crowded page leaves out what its ticks show too.
    return fitted(lines, [*keyboard, tabs], ((line, "") for line in lines[3:0:-1]), in_group=True)


def _match_page(terms: Terms, zone: str, t: Words) -> tuple[list[str], Keyboard]:
    languages = _radio(terms, ((_language_name(language), f"language={language}") for language in LANGUAGES))
    lengths = _radio(terms, ((_length_label(length, t), f"length={key}") for key, length in _LENGTHS.items()))
    lines = [
        t("Length: {length}", length=phrases.match_length(terms.length, t)),
        t("⏱ Clock: {speed}", speed=phrases.speed_name(terms.speed, t)),
        t("🤖 Computers: {level}", level=phrases.level_name(terms.level, t)),
        time_zone.setting(zone, t),
        t("Changes apply to new matches."),
    ]
    return lines, [
        [*languages, *_switch("♤♧", OUTLINED, terms.outlined)],
        lengths[:3],
        lengths[3:],
        _radio(terms, ((_speed_label(speed, t), f"clock={speed}") for speed in Speed)),
        _radio(terms, ((f"🤖 {phrases.level_name(level, t)}", f"level={level}") for level in _LEVELS)),
        _switch(t("Allow hints"), "hints", terms.hints),
    ]


def _house_page(terms: Terms, t: Words) -> tuple[list[str], Keyboard]:
    lines = [t("/rules explains the house rules.")]
    keyboard: Keyboard = []
    for rule in HOUSE_RULES:
        if rule.choices:
            options = _radio(terms, ((t("Bid {tricks}+", tricks=n), f"{rule.key}={n}") for n in rule.choices))
            lines.append(setting(rule, terms.house, t))
            keyboard += [options[:3], options[3:]]
        else:
            keyboard.append(_switch(setting(rule, terms.house, t), rule.key, rule.is_on(terms.house)))
    return lines, keyboard


def _rights_page(anyone: bool, t: Words) -> tuple[list[str], Keyboard]:
    return [t("Who may change the settings?")], [_switch(t("Anyone may change these"), ANYONE, anyone)]


def own_settings(chosen: str | None, outlined: bool, t: Words, *, talks: bool = True) -> Screen:
    keyboard = [
        [_option(_language_name(language), Verb.LANGUAGE, language, language == chosen) for language in LANGUAGES],
        [_option(t("Same as Telegram"), Verb.LANGUAGE, FOLLOW_TELEGRAM, chosen is None)],
        [
            _option(t("Suits {suits}", suits="♠️♣️"), Verb.SUITS, FILLED, not outlined),
            _option(t("Suits {suits}", suits="♤♧"), Verb.SUITS, OUTLINED, outlined),
        ],
        [
            _option(t("Talk on"), Verb.TALK_SETTING, "1", talks),
            _option(t("Talk off"), Verb.TALK_SETTING, "0", not talks),
        ],
    ]
    return screen(
        bold(t("⚙️ Your language, suits and Talk")),
        t("For your cards and all else in this chat. A group has its own /settings."),
        t("In a dark theme, ♤♧ are easier to see."),
        t("With Talk on, a short line that you type here shows on your table's panels, and you see theirs."),
        keyboard=keyboard,
    )


def suits_offer(t: Words) -> Button:
    return button(t("Dark theme? Use ♤♧"), Verb.SUITS, "", OFFERED)


def suits_outlined(t: Words) -> Toast:
    return Toast(t("Your black suits are now ♤♧. /settings changes them back."))


def _radio(terms: Terms, options: Iterable[tuple[str, str]]) -> list[Button]:
    return [_option(label, Verb.SETTING, choice, changed(terms, choice) == terms) for label, choice in options]


def _switch(label: str, key: str, on: bool) -> list[Button]:
    return [button(f"{'✅' if on else '⬜'} {label}", Verb.SETTING, "", f"{key}={int(not on)}")]


def _option(label: str, verb: Verb, choice: str, on: bool) -> Button:
    # Three buttons a row leave no room for both an icon and the tick.
    return button(f"✓ {label.lstrip(_ICONS)}" if on else label, verb, "", choice, "primary" if on else None)


def _language_name(language: str) -> str:
    return (Locale.parse(language).display_name or language).capitalize()


def _speed_label(speed: Speed, t: Words) -> str:
    name = t("A day") if speed is Speed.DAILY else phrases.speed_name(speed, t)
    return name if speed is Speed.NORMAL else f"⏱ {name}"


def _length_label(length: Length, t: Words) -> str:
    if length.target:
        return t("First to {target}", target=length.target)
    return phrases.rounds(length.rounds, t) if length.rounds else t("One each")


def saved(t: Words) -> Toast:
    return Toast(t("Saved."))
