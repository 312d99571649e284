"""The words after /night, as people write them."""

from datetime import datetime

import pytest

from napoleon_tg.chat.nights.typed_time import read
from napoleon_tg.chat.typed_words import UnreadWords
from napoleon_tg.zones import date_of

NOW = datetime(2026, 12, 29, 18, 0)  # A Tuesday.


def said(text, day_first=False):
    wish, unsure, off = read(text, NOW, day_first=day_first)
    day = "" if wish.day is None else f"{date_of(wish.day):%m-%d}"
    time = "" if wish.minute is None else f"{wish.minute // 60}:{wish.minute % 60:02}" + "?" * unsure
    return " ".join(filter(None, [day, time, "weekly" * wish.weekly, "real" * wish.real_cards, "off" * off]))


MEANT = {
    "12-31 21:00": (
        "Thursday 21:00", "thu 21", "THURSDAY, 9 PM!", "giovedì alle 21", "giovedi ore 21.00", "giovedi' alle 21",
        "21:00 on Thursday", "thursday at 9 p.m.", "giovedì sera alle 9", "Thursday night at 9", "gio 21h",
        "dopodomani alle 21", "31 dicembre alle 21", "Dec 31st 9pm", "Thursday 31 December 21:00", "31/12 21:00",
        "12/31 9pm", "2026-12-31 21:00", "this Thursday 21:00 🃏 please", "31 dic 21", "thurs 2100",
        "giovedì 31 alle 21", "Thursday the 31st at 9pm", "Thursday at nine pm", "giovedì sera alle nove",
        "in two days at 21",
    ),
    "12-30 21:00": ("tomorrow 9pm", "domani sera alle 9", "tomorrow night at 9", "Wednesday 21,00"),
    "12-29 21:30": ("21.30", "tonight 9:30", "stasera alle 21 e 30", "today at 21h30", "9.30pm", "Tuesday 21:30"),
    "12-29 20:30": ("stasera alle 8 e mezza", "tonight at eight thirty", "alle 20 e mezzo"),
    "12-29 21:00": ("mar 21", "martedì 21"),
    "12-29 24:00": ("tonight at 12", "24:00", "a mezzanotte"),
    "12-29 25:00": ("tonight at 1", "tonight 1am", "Tuesday night at 1"),
    "12-31 15:00": ("giovedì pomeriggio alle 3", "Thursday afternoon at 3"),
    "01-05 17:00": ("Tuesday 17:00", "5 gennaio alle 17"),
    "01-05 21:00": ("next Tuesday 21:00", "martedì prossimo alle 21"),
    "12-31 9:00?": ("Thursday at 9", "Thursday 9:00", "Thursday at nine"),
    "12-31 9:00": ("Thursday 09:00", "Thursday 9am", "giovedì mattina alle 9"),
    "12-31 12:00": ("Thursday 12pm", "Thursday 12:00", "Thursday afternoon at 12"),
    "12-31": ("Thursday",),
    "12-31 21:00 weekly": ("every Thursday 21:00", "Thursdays at 9pm", "ogni giovedì alle 21", "tutti i giovedì 21"),
    "12-31 21:00 weekly real": ("weekly Thursday 21:00 with real cards", "ogni giovedì alle 21 con carte vere"),
    "off": ("off", "cancel", "annulla"),
    "": ("",),
}  # fmt: skip


def test_every_way_to_write_a_time_gives_the_same():
    assert {text: said(text) for meant, texts in MEANT.items() for text in texts if said(text) != meant} == {}


@pytest.mark.parametrize(
    "text",
    [
        "25:00",
        "21:75",
        "30 February 21:00",
        "Thursday Friday 21:00",
        "tomorrow Thursday 21:00",
        "20:00 21:00",
        "7/1 21:00",
        "13am",
        "Thursday 30 at 21",
        "林",
        "at Ann's 21:00",
    ],
)
def test_what_is_unclear_is_refused(text):
    with pytest.raises(UnreadWords):
        said(text)


def test_an_italian_date_has_its_day_first():
    assert said("7/1 alle 21", day_first=True) == "01-07 21:00"
    assert said("mar 5 alle 21", day_first=True) == "01-05 21:00"
    assert said("5 mar alle 21", day_first=True) == said("Mar 5 at 21") == "03-05 21:00"
