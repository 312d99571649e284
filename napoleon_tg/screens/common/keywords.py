"""The words that people may type after a command. Those of every language are understood in every chat."""

from enum import Enum, auto

from ..words import Words


class Keyword(Enum):
    COURTESY = auto()
    """Words that change nothing, as in "/score please"."""
    NOW = auto()
    MATCH = auto()
    TABLE = auto()
    UP_TO = auto()
    ROUNDS = auto()
    POINTS = auto()
    SLOW = auto()
    PLAYERS = auto()
    ADD = auto()
    RENAME = auto()
    AS = auto()
    RETIRE = auto()
    ERASE = auto()
    LESSON = auto()
    ALL_TIME = auto()
    MONTH = auto()
    NIGHT = auto()
    SEASON = auto()
    CHAMPIONS = auto()
    EVENINGS = auto()
    YEARLY = auto()
    AVERAGE = auto()
    RATING = auto()
    AUCTION = auto()
    MAGIC_CARD = auto()
    TRICKS = auto()
    HOUSE_RULES = auto()
    TOTAL = auto()
    AND = auto()
    WITH = auto()
    ME = auto()
    ORDER = auto()
    """Words that ask for something to be done, and so are no guest's name."""


def keywords(t: Words) -> dict[Keyword, list[str]]:
    """The ways to say each thing in this language, in lower case."""
    lists = {
        Keyword.COURTESY: t("please, pls, thanks"),
        Keyword.NOW: t("now"),
        Keyword.MATCH: t("match, the match, game, the game"),
        Keyword.TABLE: t("table, the table"),
        Keyword.UP_TO: t("to, up to, first to"),
        Keyword.ROUNDS: t("round, rounds, hand, hands, deal, deals"),
        Keyword.POINTS: t("point, points, pt, pts, by points, score, scoring"),
        Keyword.SLOW: t("slow, slowly"),
        Keyword.PLAYERS: t("players, people"),
        Keyword.ADD: t("add"),
        Keyword.RENAME: t("name, rename"),
        Keyword.AS: t("as"),
        Keyword.RETIRE: t("retire"),
        Keyword.ERASE: t("erase, delete, remove"),
        Keyword.LESSON: t("lesson, lessons"),
        Keyword.ALL_TIME: t("all, all time, all-time, overall"),
        Keyword.MONTH: t("month, this month, monthly"),
        Keyword.NIGHT: t("night, tonight"),
        Keyword.SEASON: t("season, this season"),
        Keyword.CHAMPIONS: t("champion, champions, seasons"),
        Keyword.EVENINGS: t("evening, evenings, nights"),
        Keyword.YEARLY: t("yearly, each year, every year"),
        Keyword.AVERAGE: t("average, by average"),
        Keyword.RATING: t("rating, ratings, by rating"),
        Keyword.AUCTION: t("auction, bid, bids, bidding"),
        Keyword.MAGIC_CARD: t("magic card, call, secretary"),
        Keyword.TRICKS: t("trick, tricks"),
        Keyword.HOUSE_RULES: t("house, house rules"),
        Keyword.TOTAL: t("total, totals, grand total, sum"),
        Keyword.AND: t("and, plus"),
        Keyword.WITH: t("with, guest, guests"),
        Keyword.ME: t("me, myself"),
        Keyword.ORDER: t("undo, cancel, end, stop, help, start, new, reset"),
    }
    return {keyword: ways.split(", ") for keyword, ways in lists.items()}
