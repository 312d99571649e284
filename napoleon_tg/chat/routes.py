"""Every command and button, a row each: its handler, its limit, where it works, and which menu lists it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property
from typing import Generic, TypeVar

from ..screens import LANGUAGES, Toast, Words, words
from ..screens.app.deeds import Deed
from ..screens.common.buttons import Press, Verb
from ..screens.common.commands import Usage, unread_words, usages
from . import forgetting, help, membership, settings, time_zone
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
from .nights import planned, planning
from .play import (
    daily,
    ending,
    free_seat,
    in_app,
    new_lobby,
    own_table,
    playing,
    practice,
    real_cards,
    seat_menus,
    seating,
    talk,
)
from .play.playing import HintWanted
from .scores import (
    add_points,
    added_points,
    champions,
    evenings,
    exporting,
    history,
    match_score,
    players,
    ranking,
    seasons,
    stats,
)
from .start import join_button, start
from .typed_words import UnreadWords, adds_nothing, without_padding
from .visit import EarlyAnswer, Visit

T = TypeVar("T")
Reply = Toast | HintWanted | None
Handler = Callable[[Visit, T], Awaitable[Reply]]


class Where(Flag):
    GROUP = auto()
    PRIVATE = auto()
    BOTH = GROUP | PRIVATE


GROUP, PRIVATE, BOTH, NOWHERE = Where.GROUP, Where.PRIVATE, Where.BOTH, Where(0)


@dataclass(frozen=True)
class Route(Generic[T]):
    handler: Handler[T]
    limit: Limit
    where: Where

    def works(self, *, private: bool) -> bool:
        return (PRIVATE if private else GROUP) in self.where

    async def handle(self, visit: Visit, argument: T) -> Reply:
        return await self.handler(visit, argument)


@dataclass(frozen=True)
class Command(Route[str]):
    """A command. Its names, its line in /help and its examples are in screens/common/commands.py."""

    name: str
    menu: Where = NOWHERE
    """The chats in which Telegram's menu lists it. /help lists it wherever it works."""

    @cached_property
    def reads_words(self) -> bool:
        """Whether words may follow the command. If so, the same command with other words is not a repeat."""
        return not self.name or bool(usages(words("en"))[self.name].examples)

    async def handle(self, visit: Visit, argument: str) -> Reply:
        """Only a command that has examples is given words, so none can drop them by forgetting to look."""
        text = without_padding(argument, visit.request.bot) if self.name else argument
        if self.reads_words or adds_nothing(text):
            with suppress(UnreadWords):
                return await self.handler(visit, text if self.reads_words else "")
        return unread_words(usages(visit.t, private=visit.private)[self.name], visit.t)


@dataclass(frozen=True)
class Touch(Route[Press]):
    """Something done in the app. Even if it is refused, it shows that its player is there."""

    where: Where = PRIVATE

    async def handle(self, visit: Visit, argument: Press) -> Reply:
        try:
            reply = await self.handler(visit, argument)
        except EarlyAnswer as answer:
            reply = answer.toast
        await in_app.touched(visit, argument)
        return reply


def menu(t: Words, *, private: bool) -> list[Usage]:
    """The commands in Telegram's own menu."""
    here = PRIVATE if private else GROUP
    return [usages(t, private=private)[name] for name, command in COMMANDS.items() if here in command.menu]


def listed_in_help(t: Words, *, private: bool) -> list[Usage]:
    offered = (usages(t, private=private)[name] for name, each in COMMANDS.items() if each.works(private=private))
    return [usage for usage in offered if usage.line]


async def _help(visit: Visit, text: str) -> None:
    """Lists the commands, or explains the one that is named."""
    if named := BY_ANY_NAME.get(text.lower().removeprefix("/")):
        help.show_usage(visit, usages(visit.t)[named.name])
    elif text.lower() == "me" or adds_nothing(text):
        help.show_help(visit, listed_in_help(visit.t, private=visit.private))
    else:
        raise UnreadWords


_COMMANDS = (
    Command(start, ASKING, BOTH, "start"),
    Command(new_lobby.new, ASKING, GROUP, "new", menu=GROUP),
    Command(new_lobby.tally, ASKING, GROUP, "tally", menu=GROUP),
    Command(own_table.show, ASKING, BOTH, "table", menu=GROUP),
    Command(playing.hand, ASKING, PRIVATE, "hand", menu=PRIVATE),
    Command(practice.practice, ASKING, PRIVATE, "practice", menu=PRIVATE),
    Command(daily.show, ASKING, BOTH, "daily", menu=BOTH),
    Command(planning.night_command, ASKING, GROUP, "night"),
    Command(match_score.score, ASKING, BOTH, "score", menu=BOTH),
    Command(ranking.show_ranking, ASKING, BOTH, "ranking", menu=BOTH),
    Command(seasons.season_command, ASKING, GROUP, "season"),
    Command(history.show_history, ASKING, BOTH, "history", menu=PRIVATE),
    Command(stats.stats, ASKING, BOTH, "stats", menu=PRIVATE),
    Command(players.show_players, ASKING, GROUP, "players"),
    Command(exporting.export_command, EXPORTING, BOTH, "export"),
    Command(add_points.add_points, ASKING, GROUP, "addpoints"),
    Command(own_table.pause, UNDOING_BY_COMMAND, BOTH, "pause", menu=PRIVATE),
    Command(own_table.leave, UNDOING_BY_COMMAND, BOTH, "leave", menu=PRIVATE),
    Command(own_table.end, UNDOING_BY_COMMAND, BOTH, "end"),
    Command(free_seat.kick, UNDOING, GROUP, "freeseat"),
    Command(settings.show_settings, ASKING, BOTH, "settings", menu=PRIVATE),
    Command(time_zone.time_zone_command, ASKING, BOTH, "timezone"),
    Command(lessons.learn, ASKING, BOTH, "learn", menu=PRIVATE),
    Command(help.rules, ASKING, BOTH, "rules", menu=BOTH),
    Command(_help, ASKING, BOTH, "help", menu=BOTH),
    Command(forgetting.forget_me, ASKING, PRIVATE, "forgetme", menu=PRIVATE),
)
COMMANDS = {command.name: command for command in _COMMANDS}
"""The commands by their English names, in the order in which the menu and /help list them."""
BY_ANY_NAME = {
    usage.name.removeprefix("/"): COMMANDS[name]
    for language in LANGUAGES
    for name, usage in usages(words(language)).items()
} | {"kick": COMMANDS["freeseat"]}
"""Every name works in every chat. /kick is never taught, since a moderation bot would remove the person named."""

ANY_OTHER_TEXT = Command(talk.typed, ASKING, PRIVATE, "")
LET_IN, NOTED = Route(membership.let_in, NEWS, BOTH), Route(membership.noted, NEWS, BOTH)
"""The routes for Telegram's service messages, and for anything else in a private chat that needs no answer."""
ANSWER = Route(players.answer_prompt, SETTING, GROUP)
"""The route for a reply to a message in which the bot asks for names."""
TOO_FAST = Route(help.too_fast, FREE, BOTH)

BUTTONS: dict[Verb, Route[Press]] = {
    Verb.NEW: Route(new_lobby.new_button, ASKING, GROUP),
    Verb.ANOTHER: Route(new_lobby.another, ASKING, GROUP),
    Verb.SHOW: Route(own_table.table_chosen, ASKING, GROUP),
    Verb.NEXT_GAME: Route(new_lobby.next_game_button, ASKING, GROUP),
    Verb.ENTER: Route(real_cards.enter, FREE, GROUP),
    Verb.UNDO: Route(real_cards.enter, UNDOING, GROUP),
    Verb.SEAT_MENU: Route(seat_menus.open_menu, ASKING, GROUP),
    Verb.ARRANGE: Route(seat_menus.arrange, BROWSING, GROUP),
    Verb.DISPUTE: Route(real_cards.dispute, ASKING, GROUP),
    Verb.REMATCH: Route(new_lobby.rematch, ASKING, BOTH),
    Verb.PRACTICE: Route(practice.practice_button, ASKING, PRIVATE),
    Verb.JOIN: Route(seating.join, FREE, GROUP),
    Verb.LEAVE_LOBBY: Route(seating.stand_up, UNDOING, BOTH),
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
    Verb.VOTE: Route(ending.vote, UNDOING, GROUP),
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
    Verb.POINTS_LIST: Route(add_points.list_button, BROWSING, GROUP),
    Verb.ADDED_POINTS: Route(added_points.entry_button, BROWSING, BOTH),
    Verb.CORRECT_POINTS: Route(added_points.correct_button, SETTING, GROUP),
    Verb.SEASON: Route(seasons.season_button, SETTING, GROUP),
    Verb.SEASON_TURNS: Route(seasons.turns_button, SETTING, GROUP),
    Verb.CHAMPIONS: Route(champions.champions_button, BROWSING, BOTH),
    Verb.EVENING: Route(evenings.evening_button, BROWSING, BOTH),
    Verb.PLAYERS: Route(players.players_button, BROWSING, GROUP),
    Verb.MEMBER: Route(players.players_button, SETTING, GROUP),
    Verb.CLAIM: Route(players.players_button, ASKING, GROUP),
    Verb.PROMPT: Route(players.cancel_prompt, BROWSING, GROUP),
    Verb.STATS: Route(stats.stats_button, ASKING, GROUP),
    Verb.EXPORT: Route(exporting.export_button, EXPORTING, PRIVATE),
    Verb.RANKING: Route(ranking.ranking_button, BROWSING, BOTH),
    Verb.DAYS: Route(ranking.days_button, BROWSING, BOTH),
    Verb.DAILY: Route(daily.play_button, SENT_IN_PRIVATE, BOTH),
    Verb.REVIEW: Route(review.review_button, SENT_IN_PRIVATE, BOTH),
    Verb.LEARN: Route(lessons.learn_button, ASKING, PRIVATE),
    Verb.LESSON: Route(lessons.lesson_button, BROWSING, PRIVATE),
    Verb.NOTATION: Route(review.notation_button, ASKING, PRIVATE),
    Verb.REPLAY: Route(review.replay_button, ASKING, PRIVATE),
    Verb.RULES: Route(help.rules_button, ASKING, BOTH),
    Verb.RULES_PAGE: Route(help.rules_button, BROWSING, BOTH),
    Verb.SETTING: Route(settings.change_setting, SETTING, GROUP),
    Verb.SETTINGS_PAGE: Route(settings.turn_page, BROWSING, GROUP),
    Verb.NIGHT: Route(planning.wish_button, SETTING, GROUP),
    Verb.NIGHT_ANSWER: Route(planned.answer_button, BROWSING, GROUP),
    Verb.NIGHT_CHANGE: Route(planned.change_button, SETTING, GROUP),
    Verb.NIGHT_SEAT: Route(join_button, FREE, PRIVATE),
    Verb.ZONE: Route(time_zone.zone_button, SETTING, BOTH),
    Verb.LANGUAGE: Route(settings.change_language, SETTING, PRIVATE),
    Verb.TALK: Route(talk.answer, ASKING, PRIVATE),
    Verb.TALK_SETTING: Route(settings.change_talk, SETTING, PRIVATE),
    Verb.SUITS: Route(settings.change_suits, SETTING, PRIVATE),
    Verb.FORGET: Route(forgetting.forget_button, UNDOING, PRIVATE),
}

MOVE_IN_THE_APP = Touch(in_app.move, FREE)
DEEDS: dict[str, Route[Press]] = {
    Deed.TOUCH: Touch(in_app.only_touch, FREE),
    Deed.LEAVE: Route(in_app.leave, FREE, PRIVATE),
    Deed.HINT: Touch(playing.hint, SEARCHING),
    Deed.SAY: Touch(in_app.say, FREE),
    Deed.BREAK: Touch(in_app.take_a_break, UNDOING),
    Deed.RESUME: Touch(seating.come_back, FREE),
    Deed.BACK: Touch(seating.come_back, FREE),
    Deed.PRACTICE: Touch(in_app.open_practice, ASKING),
    Deed.AGAIN: Touch(in_app.again, ASKING),
    Deed.FOUR_COLOURS: Touch(in_app.choose_colours, SETTING),
    Deed.TWO_COLOURS: Touch(in_app.choose_colours, SETTING),
}
"""What the app can ask for besides a move. Talk has a stored limit of its own."""
