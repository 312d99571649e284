"""The words that people may type after /night. Babel has the names of days and months."""

from enum import Enum, auto

from ..words import Words


class NightWord(Enum):
    CALL_OFF = auto()
    REAL_CARDS = auto()
    WEEKLY = auto()
    YESTERDAY = auto()
    TODAY = auto()
    TONIGHT = auto()
    TOMORROW = auto()
    IN_TWO_DAYS = auto()
    NEXT = auto()
    EVENING = auto()
    AFTERNOON = auto()
    MORNING = auto()
    MIDNIGHT = auto()
    HALF_PAST = auto()
    HOURS = auto()
    """The names of the hours, in order."""
    AT = auto()
    FILLER = auto()


def night_keywords(t: Words) -> dict[NightWord, list[str]]:
    lists = {
        NightWord.CALL_OFF: t("off, call off, cancel, stop"),
        NightWord.REAL_CARDS: t("real cards, real, in person"),
        NightWord.WEEKLY: t("weekly, every week, every, each"),
        NightWord.YESTERDAY: t("yesterday, last night"),
        NightWord.TODAY: t("today, this day"),
        NightWord.TONIGHT: t("tonight, this evening"),
        NightWord.TOMORROW: t("tomorrow, tmrw"),
        NightWord.IN_TWO_DAYS: t("day after tomorrow, in two days"),
        NightWord.NEXT: t("next, coming"),
        NightWord.EVENING: t("evening, night"),
        NightWord.AFTERNOON: t("afternoon, in the afternoon"),
        NightWord.MORNING: t("morning, in the morning"),
        NightWord.MIDNIGHT: t("midnight, at midnight"),
        NightWord.HALF_PAST: t("thirty, and a half"),
        NightWord.HOURS: t("one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve"),
        NightWord.AT: t("at, from"),
        NightWord.FILLER: t("on, the, this, in, with, for, o'clock"),
    }
    return {word: ways.split(", ") for word, ways in lists.items()}
