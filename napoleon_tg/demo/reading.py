"""Works out the state of play from the messages in the chats. The demo never looks into the store."""

import re

from ..sandbox import Button, Chat, Message, Person
from ..screens import LANGUAGES, words
from ..screens.common.buttons import Verb, read_press
from ..screens.common.names import label
from ..screens.common.phrases import GENERAL
from ..screens.screen import plain
from ..table import MAX_PLAYERS
from ..table import Person as Player


def button(message: Message, verb: Verb, argument: str | None = None) -> Button | None:
    """Finds a button by its verb, which is the same in every language."""
    for candidate in message.buttons:
        if (
            (press := read_press(candidate.callback_data or ""))
            and press.verb is verb
            and argument in (None, press.argument)
        ):
            return candidate
    return None


def newest(chat: Chat, *verbs: Verb) -> Message | None:
    return next((message for message in reversed(chat.messages) if any(button(message, verb) for verb in verbs)), None)


def table_of(message: Message) -> str | None:
    presses = (read_press(candidate.callback_data or "") for candidate in message.buttons)
    return next((press.table for press in presses if press and press.table), None)


def own_table(person: Person) -> str | None:
    """The id of the last table that dealt this person cards, read from their panel or their last result."""
    message = panel(person) or newest(person.chat, Verb.REVIEW)
    return table_of(message) if message else None


def has_board(group: Chat, table: str | None) -> bool:
    return any(button(message, Verb.PEEK) and table_of(message) == table for message in group.messages)


def score_pad(group: Chat, person: Person) -> Message | None:
    """The score pad of a match with real cards that this person plays in, or keeps the score of."""
    if keeps_score(group, person):
        return newest(group, Verb.ENTER)
    pads = (message for message in reversed(group.messages) if button(message, Verb.ENTER))
    return next((pad for pad in pads if f"{GENERAL} {_name(person)}" in (key.text for key in pad.buttons)), None)


def podium(group: Chat, person: Person) -> Message | None:
    """The newest podium that names this person."""
    podiums = (message for message in reversed(group.messages) if button(message, Verb.REMATCH))
    return next((one for one in podiums if _names(one, r"(?<!\w)NAME(?!\w)", person)), None)


def lobby(group: Chat) -> Message | None:
    return newest(group, Verb.LEAVE_LOBBY)


def empty_seat(group: Chat) -> Message | None:
    """A score pad that asks who takes a seat."""
    pad = newest(group, Verb.JOIN)
    return pad if pad and not button(pad, Verb.LEAVE_LOBBY) else None


def keeps_score(group: Chat, person: Person) -> bool:
    """Whether this person sent the latest /tally, and so needs no seat."""
    names = tuple(words(language)("/tally") for language in LANGUAGES)
    senders = [message.sender for message in group.messages if message.text.startswith(names)]
    return senders[-1:] == [person]


def has_real_cards(lobby: Message) -> bool:
    return button(lobby, Verb.ADD_COMPUTER) is None


def is_ready(lobby: Message) -> bool:
    start = button(lobby, Verb.START)
    return start is None or bool(start.style)


def is_full(lobby: Message) -> bool:
    """Only a lobby for real cards can be full. Any other has room for all nine people."""
    return has_real_cards(lobby) and f"\n{MAX_PLAYERS}. " in lobby.text


def seat_to_fill(lobby: Message) -> str | None:
    """The callback data of Add computer, or None once the match can start."""
    add = button(lobby, Verb.ADD_COMPUTER)
    return add.callback_data if add and not is_ready(lobby) else None


def is_seated(person: Person, lobby: Message) -> bool:
    return _names(lobby, r"^[0-9]\. NAME( \W.*)?$", person)


def is_joining(person: Person, lobby: Message) -> bool:
    return _names(lobby, r"^⏳.* NAME(,| |$)", person)


def _names(message: Message, line: str, person: Person) -> bool:
    return bool(re.search(line.replace("NAME", re.escape(_name(person))), message.text, re.MULTILINE))


def _name(person: Person) -> str:
    return plain(label(Player(person.id, person.name), words("en")))


def panel(person: Person) -> Message | None:
    """This person's panel. There is none between two rounds."""
    return newest(person.chat, Verb.SCORE)


def match_is_on(group: Chat) -> bool:
    """True if the group has a board, or if no podium has followed its latest round's result."""
    ends = (message for message in reversed(group.bot_messages) if _is_result(message) or button(message, Verb.REMATCH))
    last = next(ends, None)
    return bool(newest(group, Verb.PEEK) or (last and _is_result(last)))


def _is_result(message: Message) -> bool:
    """A sheet has Review buttons too, but it also has others."""
    return len(message.buttons) == 1 and button(message, Verb.REVIEW) is not None


def prompt(person: Person) -> Message | None:
    """This person's panel, if it asks them to move."""
    signs = [words(language)("Your turn") for language in LANGUAGES]
    for message in reversed(person.chat.messages):
        headline = message.text.partition("\n")[0]
        if any(sign in headline for sign in signs) and any(key.callback_data for key in message.buttons):
            return message
    return None
