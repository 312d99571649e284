"""The monkey's people and groups, and what their phones show."""

import itertools
import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from napoleon_tg.sandbox import Button, Message
from napoleon_tg.screens.common.buttons import Verb, read_press
from tests.support.players import ENGLISH, ITALIAN, headline

NAMES = ("Ann", "Bo", "Cleo", "Dario", "Elena", "Fabio", "Gus", "Hana <b>&", "Ivo 🎩")
ITALIANS = ("Dario", "Elena", "Fabio")
SCROLLBACK = 10
LINK = "link"


class Sight(NamedTuple):
    """A button, on a message as it once was."""

    message: Message
    button: Button
    readers: list

    @property
    def press(self):
        return read_press(self.button.callback_data)


@cache
def kind_of(button):
    """Its verb, and the first word of its argument, so that each tab of a menu counts for itself."""
    if button.url:
        return LINK, button.url.partition("?start=")[2][:1]
    press = read_press(button.callback_data)
    return press.verb, re.sub("[-0-9]", "", press.argument).partition(" ")[0]


class Town:
    def __init__(self, telegram):
        self.telegram = telegram
        self.people = people = [
            telegram.person(name, username=name[:2].lower() + "_x", language_code="it" if name in ITALIANS else "en")
            for name in NAMES
        ]
        self.seen = defaultdict(list)
        """Every button that was ever shown, by kind."""
        self.deleted = defaultdict(list)
        """The messages that people have deleted, by chat, the last one first."""
        telegram.on_call = self.note
        self.regulars = {
            telegram.group("Card night", people[:7]): people[:7],
            telegram.group("Famiglia", people[3:8], kind="group"): people[3:8],
            telegram.group("Club <i>", people[::-1][:6] + people[:1], kind="forum"): people[::-1][:6] + people[:1],
        }
        self.groups = _, self.basic, self.forum = list(self.regulars)
        for name in ("Cards", "Chat & more"):
            self.forum.create_topic(name)
        for group, regulars in self.regulars.items():
            group.promote(regulars[1])

    def note(self, call):
        if call.message:
            readers = self.readers(call.message)
            for button in call.message.buttons:
                self.seen[kind_of(button)].append(Sight(call.message, button, readers))

    def delete(self, message):
        self.deleted[message.chat_id].insert(0, message)
        self.telegram.chats[message.chat_id].delete(message)

    def person(self, user):
        return next(person for person in self.people if person.id == user)

    def group_at(self, chat):
        """Also by the id that it had before its upgrade."""
        owner = getattr(self.telegram.chats[chat], "owner", None)
        return next((group for group in self.groups if group.owner is owner), None)

    def members(self, group):
        return [person for person in self.people if group.member(person).is_present]

    def writers(self, group):
        return [person for person in self.members(group) if group.member(person).status != "restricted"]

    def readers(self, message):
        group = self.group_at(message.chat_id)
        return self.members(group) if group else [self.person(message.chat_id)]

    def messages(self, chats=None, depth=SCROLLBACK):
        """The last messages with buttons in each chat, as they stand, the newest first."""
        for chat in chats or (*self.groups, *(person.chat for person in self.people)):
            yield from itertools.islice((each for each in reversed(chat.by_id.values()) if each.keyboard), depth)

    def in_sight(self, chats=None, depth=SCROLLBACK):
        """Their buttons, by kind."""
        sights = defaultdict(list)
        for message in self.messages(chats, depth):
            readers = self.readers(message)
            for button in message.buttons:
                sights[kind_of(button)].append(Sight(message, button, readers))
        return sights

    def ever_seen(self, verb):
        return [sights for (other, _), sights in self.seen.items() if other == verb]


def offers(message, verb, start=""):
    """Its buttons with that verb, and an argument that starts so."""
    return [button for button in message.buttons if kind_of(button)[0] is verb and kind_of(button)[1].startswith(start)]


def prompt_words(message):
    """The language of a panel that says "Your turn". None for any other message."""
    called = (words for words in (ENGLISH, ITALIAN) if words.your_turn in headline(message))
    return next(called, None) if offers(message, Verb.GESTURE) else None


def version(message):
    return message.chat_id, message.id, message.edit_date
