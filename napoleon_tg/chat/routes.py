"""Every command and button, a row each: its handler, its limit, where it works, and its line in the menu."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Flag, auto
from functools import partial
from typing import Generic, TypeVar

from ..screens import Toast, Words
from ..screens.common.buttons import Press, Verb
from . import forgetting, help, membership, settings
from .learn import lessons, review
from .limits.rates import (
    ASKING,
    ASKING_IN_A_GROUP,
    BROWSING,
    EXPORTING,
    FREE,
    NEWS,
    SEARCHING,
    SENT_IN_PRIVATE,
    SETTING,
    UNDOING,
    UNDOING_BY_COMMAND,
    Limit,
)
from .play import daily, free_seat, new_lobby, own_table, playing, practice, real_cards, seating
from .play.playing import HintWanted
from .scores import exporting, history, match_score, ranking, seasons, stats
from .start import start
from .visit import Visit

T = TypeVar("T")
Reply = Toast | HintWanted | None
Handler = Callable[[Visit, T], Awaitable[Reply]]


class Where(Flag):
    GROUP = auto()
    PRIVATE = auto()
    BOTH = GROUP | PRIVATE


GROUP, PRIVATE, BOTH = Where.GROUP, Where.PRIVATE, Where.BOTH


@dataclass(frozen=True)
class Route(Generic[T]):
    handler: Handler[T]
    limit: Limit
    where: Where

    def works(self, *, private: bool) -> bool:
        return (PRIVATE if private else GROUP) in self.where


@dataclass(frozen=True)
class Command(Route[str]):
    menu: Callable[[Words, bool], str]
    """Its line in the menu and in /help, given whether the chat is private. An empty one leaves it out."""
    reads_words: bool = False
    """Whether the words after the command matter. If so, the same command with other words is not a repeat."""
    rare: bool = False
    """Whether it is listed only in /help, which keeps Telegram's menu short enough to read."""


def menu(t: Words, *, private: bool, rare: bool = False) -> dict[str, str]:
    offered = (each for each in COMMANDS.items() if each[1].works(private=private) and (rare or not each[1].rare))
    return {name: line for name, command in offered if (line := command.menu(t, private))}


async def _help(visit: Visit, text: str) -> None:
    help.show_help(visit, menu(visit.t, private=visit.private, rare=True))


def _tally_line(name: str, t: Words, private: bool) -> str:
    """/segna is Italian for /tally. Both work in every language, but each language's menu lists only one."""
    return t("Score real cards") if (name == "segna") == (t.language == "it") else ""


COMMANDS = {
    "start": Command(start, ASKING, BOTH, lambda t, _: "", reads_words=True),
    "new": Command(new_lobby.new, ASKING, GROUP, lambda t, _: t("Open a table"), reads_words=True),
    "tally": Command(new_lobby.tally, ASKING, GROUP, partial(_tally_line, "tally"), reads_words=True),
    "segna": Command(new_lobby.tally, ASKING, GROUP, partial(_tally_line, "segna"), reads_words=True),
    "table": Command(own_table.show, ASKING, BOTH, lambda t, private: "" if private else t("Show the table")),
    "hand": Command(playing.hand, ASKING, PRIVATE, lambda t, _: t("Send my cards again")),
    "practice": Command(practice.practice, ASKING, PRIVATE, lambda t, _: t("Play against computers"), reads_words=True),
    "daily": Command(daily.post, ASKING, GROUP, lambda t, _: t("Today's deal, for all")),
    "score": Command(match_score.score, ASKING, BOTH, lambda t, _: t("The standings")),
    "ranking": Command(ranking.show_ranking, ASKING, BOTH, lambda t, _: t("The ranking")),
    "history": Command(history.show_history, ASKING, BOTH, lambda t, _: t("Past matches"), reads_words=True),
    "stats": Command(stats.stats, ASKING, BOTH, lambda t, _: t("A player's record"), reads_words=True),
    "export": Command(exporting.export_command, EXPORTING, BOTH, lambda t, _: t("A spreadsheet"), rare=True),
    "pause": Command(own_table.pause, UNDOING_BY_COMMAND, BOTH, lambda t, _: t("Take a break")),
    "leave": Command(own_table.leave, UNDOING_BY_COMMAND, BOTH, lambda t, _: t("Give up my seat")),
    "end": Command(own_table.end, UNDOING_BY_COMMAND, BOTH, lambda t, private: "" if private else t("End the match")),
    "kick": Command(free_seat.kick, UNDOING, GROUP, lambda t, _: t("Free a seat (admins)"), rare=True),
    "settings": Command(
        settings.show_settings,
        ASKING,
        BOTH,
        lambda t, private: t("My language and suits") if private else t("Settings and house rules"),
    ),
    "learn": Command(lessons.learn, ASKING, BOTH, lambda t, _: t("Five short lessons"), reads_words=True),
    "rules": Command(help.rules, ASKING, BOTH, lambda t, _: t("How to play")),
    "help": Command(_help, ASKING, BOTH, lambda t, _: t("What I can do")),
    "forgetme": Command(forgetting.forget_me, ASKING, PRIVATE, lambda t, _: t("Erase my name and record")),
}
"""The commands, in the order in which the menu lists them."""

ANY_OTHER_TEXT = Command(help.not_understood, ASKING, PRIVATE, lambda t, _: "")
LET_IN, NOTED = Route(membership.let_in, NEWS, BOTH), Route(membership.noted, NEWS, BOTH)
"""The routes for Telegram's service messages, and for anything else in a private chat that needs no answer."""
TOO_FAST = Route(help.too_fast, FREE, BOTH)

BUTTONS: dict[Verb, Route[Press]] = {
    Verb.NEW: Route(new_lobby.new_button, ASKING, GROUP),
    Verb.ANOTHER: Route(new_lobby.another, ASKING, GROUP),
    Verb.SHOW: Route(own_table.table_chosen, ASKING, GROUP),
    Verb.NEXT_GAME: Route(new_lobby.next_game_button, ASKING, GROUP),
    Verb.ENTER: Route(real_cards.enter, FREE, GROUP),
    Verb.UNDO: Route(real_cards.enter, UNDOING, GROUP),
    Verb.REMATCH: Route(new_lobby.rematch, ASKING, BOTH),
    Verb.PRACTICE: Route(practice.practice_button, ASKING, PRIVATE),
    Verb.JOIN: Route(seating.join, FREE, GROUP),
    Verb.LEAVE_LOBBY: Route(seating.stand_up, UNDOING, GROUP),
    Verb.ADD_COMPUTER: Route(seating.computer, FREE, GROUP),
    Verb.REMOVE_COMPUTER: Route(seating.computer, UNDOING, GROUP),
    Verb.START: Route(seating.start_match, FREE, GROUP),
    Verb.START_ANYWAY: Route(seating.start_match, FREE, GROUP),
    Verb.TAKE_SEAT: Route(seating.take_seat, FREE, GROUP),
    Verb.RESUME: Route(seating.come_back, FREE, BOTH),
    Verb.BACK: Route(seating.come_back, FREE, BOTH),
    Verb.HAND: Route(playing.to_my_hand, FREE, GROUP),
    Verb.LEAVE_TABLE: Route(own_table.table_chosen, UNDOING, BOTH),
    Verb.PAUSE: Route(own_table.table_chosen, UNDOING, BOTH),
    Verb.END: Route(own_table.table_chosen, UNDOING, BOTH),
    Verb.VOTE: Route(own_table.vote, UNDOING, GROUP),
    Verb.FREE: Route(free_seat.kick_button, UNDOING, GROUP),
    Verb.CANCEL: Route(own_table.cancel, BROWSING, BOTH),
    Verb.GESTURE: Route(playing.gesture, FREE, PRIVATE),
    Verb.GAP: Route(playing.gap, FREE, BOTH),
    Verb.PEEK: Route(playing.peek, FREE, BOTH),
    Verb.HINT: Route(playing.hint, SEARCHING, BOTH),
    Verb.SCORE: Route(match_score.score_button, ASKING_IN_A_GROUP, BOTH),
    Verb.SHEET: Route(match_score.sheet_button, BROWSING, BOTH),
    Verb.STANDINGS: Route(match_score.sheet_button, BROWSING, BOTH),
    Verb.HISTORY: Route(history.history_button, BROWSING, BOTH),
    Verb.CORRECT: Route(history.correct_button, SETTING, GROUP),
    Verb.SEASON: Route(seasons.season_button, SETTING, GROUP),
    Verb.EXPORT: Route(exporting.export_button, EXPORTING, PRIVATE),
    Verb.RANKING: Route(ranking.ranking_button, BROWSING, BOTH),
    Verb.DAYS: Route(ranking.days_button, BROWSING, BOTH),
    Verb.DAILY: Route(daily.play_button, SENT_IN_PRIVATE, GROUP),
    Verb.REVIEW: Route(review.review_button, SENT_IN_PRIVATE, BOTH),
    Verb.LEARN: Route(lessons.learn_button, ASKING, PRIVATE),
    Verb.LESSON: Route(lessons.lesson_button, BROWSING, PRIVATE),
    Verb.NOTATION: Route(review.notation_button, ASKING, PRIVATE),
    Verb.REPLAY: Route(review.replay_button, ASKING, PRIVATE),
    Verb.RULES: Route(help.rules_button, ASKING, BOTH),
    Verb.RULES_PAGE: Route(help.rules_button, BROWSING, BOTH),
    Verb.SETTING: Route(settings.change_setting, SETTING, GROUP),
    Verb.SETTINGS_PAGE: Route(settings.turn_page, BROWSING, GROUP),
    Verb.LANGUAGE: Route(settings.change_language, SETTING, PRIVATE),
    Verb.SUITS: Route(settings.change_suits, SETTING, PRIVATE),
    Verb.FORGET: Route(forgetting.forget_button, UNDOING, PRIVATE),
}
