"""What a button carries: `format:verb:table:turn:argument`.

Buttons stay in chats for ever, so a code that has been released keeps its meaning. Who tapped comes from Telegram,
never from here, and anyone can make data up.
"""

import re
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from ...chat_ids import is_basic_group, number_in_links
from ...rules import Bid, Call, Discard, Pass, Play, Suit, parse_bid, parse_card, parse_cards
from ...table import TableView, Venue
from ...table.ahead import Finish, KeepPassing, Unqueue
from ...table.gestures import Back, Gesture, Keep, PickBid, PickCard, PickSuit, PutBack, ShowBids, SoFar
from ..screen import Button
from ..words import Words

BUTTON_FORMAT = "1"
GAP = "·"


class Verb(StrEnum):
    JOIN = "join"
    LEAVE_LOBBY = "leave"
    ADD_COMPUTER = "add"
    REMOVE_COMPUTER = "remove"
    START = "start"
    START_ANYWAY = "anyway"
    PEEK = "peek"
    SCORE = "score"
    TAKE_SEAT = "seat"
    RESUME = "resume"
    """The first release used this verb for the "I'm back" button too."""
    GESTURE = "g"
    GAP = "gap"
    HINT = "hint"
    LEAVE_TABLE = "quit"
    PAUSE = "break"
    REVIEW = "review"
    NOTATION = "notation"
    REPLAY = "replay"
    REMATCH = "rematch"
    SHEET = "sheet"
    STANDINGS = "totals"
    NEW = "new"
    PRACTICE = "practice"
    LEARN = "learn"
    LESSON = "lesson"
    RULES = "rules"
    RULES_PAGE = "page"
    RANKING = "ranking"
    HISTORY = "history"
    SETTING = "set"
    SETTINGS_PAGE = "settings"
    ZONE = "zone"
    NIGHT = "night"
    NIGHT_ANSWER = "coming"
    NIGHT_CHANGE = "plan"
    NIGHT_SEAT = "tonight"
    LANGUAGE = "language"
    FORGET = "forget"
    SEASON = "season"
    SEASON_TURNS = "yearly"
    CHAMPIONS = "champions"
    EVENING = "evening"
    CORRECT = "correct"
    POINTS_LIST = "list"
    ADDED_POINTS = "added"
    CORRECT_POINTS = "void"
    EXPORT = "export"
    BACK = "back"
    ANOTHER = "another"
    SHOW = "show"
    NEXT_GAME = "next"
    ENTER = "enter"
    UNDO = "undo"
    SEAT_MENU = "seats"
    ARRANGE = "arrange"
    DISPUTE = "dispute"
    HAND = "hand"
    END = "end"
    VOTE = "vote"
    FREE = "free"
    CANCEL = "cancel"
    SUITS = "suits"
    TALK = "talk"
    TALK_SETTING = "talks"
    DAILY = "daily"
    DAYS = "days"
    PLAYERS = "players"
    MEMBER = "member"
    CLAIM = "claim"
    STATS = "stats"
    PROMPT = "prompt"
    """Cancels a question that is answered by a reply. Its argument says what was asked."""


class Press(Struct, frozen=True):
    verb: Verb
    table: str = ""
    turn: int = 0
    argument: str = ""


class Invite(StrEnum):
    """The first letter of a start link's payload. The table's id follows, and for a review `-` and the round."""

    JOIN = "j"
    TAKE_SEAT = "s"
    HAND = "h"
    LEARN = "l"
    """The payload has a lesson's number in place of a table's id."""
    REVIEW = "r"
    NEXT_GAME = "n"
    NIGHT = "e"
    DAILY = "d"
    """The payload has the group's id, without its minus, in place of a table's id, and the day in place of a round."""


_GOING_STALE = frozenset({Verb.GESTURE, Verb.HINT, Verb.ENTER, Verb.UNDO})
TABLE_ID = "[a-z0-9]{1,16}"
_DATA = re.compile(rf"{BUTTON_FORMAT}:([a-z]+):({TABLE_ID})?:([0-9]{{1,9}})?:([ -~]*)")


def button(
    label: str, verb: Verb, table: TableView | str = "", argument: object = "", style: str | None = None
) -> Button:
    """Makes a button. Only gestures, hints and entries with real cards carry the turn number, and so go stale."""
    id_, turn = (table, "") if isinstance(table, str) else (table.id, table.turn if verb in _GOING_STALE else "")
    return Button(label, f"{BUTTON_FORMAT}:{verb}:{id_}:{turn}:{argument}", style=style)


def gesture_button(label: str, table: TableView, gesture: Gesture, style: str | None = None) -> Button:
    return button(label, Verb.GESTURE, table, write_gesture(gesture), style)


def gap(table: TableView | str = "", label: str = GAP) -> Button:
    return button(label, Verb.GAP, table)


def turning_row(back: Button | None, on: Button | None) -> list[Button]:
    """The buttons that turn a page. Each keeps its half of the row, so that a second tap cannot turn the page back."""
    return [back or gap(), on or gap()] if back or on else []


def resume_button(table: TableView, t: Words) -> Button:
    return button(t("▶️ Resume"), Verb.RESUME, table, style="success")


def back_button(table: TableView, t: Words) -> Button:
    return button(t("I'm back"), Verb.BACK, table, style="success")


def read_press(data: str) -> Press | None:
    match = _DATA.fullmatch(data)
    try:
        return Press(Verb(match[1]), match[2] or "", int(match[3] or 0), match[4]) if match else None
    except ValueError:
        return None


def read_gesture(text: str) -> Gesture | None:
    if text in _PLAIN_GESTURES:
        return _PLAIN_GESTURES[text]
    kind, _, value = text.partition(" ")
    try:
        match kind, value:
            case "bid", _:
                return parse_bid(value)
            case "bid?", _:
                return PickBid(parse_bid(value))
            case "bids", _:
                return ShowBids(int(value))
            case "suit", _:
                return PickSuit(Suit(int(value)))
            case "discard", _:
                return Discard(parse_cards(value))
        return _CARD_GESTURES[kind](parse_card(value))
    except (ValueError, KeyError):
        return None


_PLAIN_GESTURES: dict[str, Gesture] = {
    "pass": Pass(),
    "back": Back(),
    "so far": SoFar(True),
    "table": SoFar(False),
    "passes": KeepPassing(True),
    "no passes": KeepPassing(False),
    "finish": Finish(),
}
_CARD_GESTURES: dict[str, type[Play | Call | PickCard | PutBack | Keep | Unqueue]] = {
    "play": Play,
    "call": Call,
    "call?": PickCard,
    "out": PutBack,
    "keep": Keep,
    "unqueue": Unqueue,
}
_CARD_WORDS = {kind: word for word, kind in _CARD_GESTURES.items()}


@lru_cache(maxsize=1024)
def write_gesture(gesture: Gesture) -> str:
    match gesture:
        case Pass() | Back() | SoFar() | KeepPassing() | Finish():
            return next(word for word, plain in _PLAIN_GESTURES.items() if plain == gesture)
        case Bid():
            return f"bid {gesture}"
        case PickBid(bid):
            return f"bid? {bid}"
        case ShowBids(lowest):
            return f"bids {lowest}"
        case PickSuit(suit):
            return f"suit {suit.value}"
        case Discard(cards):
            return f"discard {' '.join(map(str, cards))}"
    return f"{_CARD_WORDS[type(gesture)]} {gesture.card}"


def chat_link(bot: str) -> str:
    return f"https://t.me/{bot}"


def start_link(bot: str, invite: Invite, table: str, argument: str = "") -> str:
    return f"{chat_link(bot)}?start={invite}{table}" + (f"-{argument}" if argument else "")


def read_invite(payload: str) -> tuple[Invite, str, str] | None:
    match = re.fullmatch(f"([{''.join(Invite)}])({TABLE_ID})(?:-([0-9]+))?", payload)
    return (Invite(match[1]), match[2], match[3] or "") if match else None


def message_link(venue: Venue, message: int) -> str | None:
    """The link to a message in a group, or None in a basic group, whose messages have no links."""
    if is_basic_group(venue.chat):
        return None
    topic = f"/{venue.topic}" if venue.topic else ""
    return f"https://t.me/{venue.username or f'c/{number_in_links(venue.chat)}'}{topic}/{message}"
