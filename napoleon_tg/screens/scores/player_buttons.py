"""What the buttons of /players carry: an action, a page, and up to two entries of the roster."""

import re
from enum import StrEnum
from typing import NamedTuple

from ...scoreboard.roster import Member, Roster
from ..common.buttons import Verb, button
from ..screen import Button


class Action(StrEnum):
    LIST = "list"
    PICK = "pick"
    """The menu from which to open a member's card."""
    PICK_OWN = "own"
    """The menu from which to claim an entry."""
    PICK_SAME = "same"
    """The menu from which to choose the second of two entries for one person."""
    CARD = "card"
    ADD = "add"
    NAME = "name"
    UNNAME = "unname"
    RETIRE = "retire"
    BRING_BACK = "return"
    ASK_TO_ERASE = "erase?"
    ERASE = "erase"
    ASK_TO_JOIN = "join?"
    JOIN = "join"
    ASK_TO_SEPARATE = "separate?"
    SEPARATE = "separate"
    CLAIM = "claim"
    DECLINE = "decline"
    STATS = "stats"

    @property
    def verb(self) -> Verb:
        return _VERBS.get(self, Verb.MEMBER)


_BROWSING = (Action.LIST, Action.PICK, Action.PICK_OWN, Action.PICK_SAME, Action.CARD)
_VERBS = dict.fromkeys(_BROWSING, Verb.PLAYERS) | {Action.CLAIM: Verb.CLAIM, Action.STATS: Verb.STATS}
_ARGUMENT = re.compile(r"([a-z?]+) ([0-9]{1,4})((?: [0-9]{1,8}\.[0-9]{1,3}){0,2})")


class Tapped(NamedTuple):
    action: Action
    page: int
    entries: tuple[Member, ...]


def player_button(
    label: str, action: Action, *entries: Member, page: int = 0, style: str | None = None, verb: Verb | None = None
) -> Button:
    argument = " ".join([action, str(page), *map(_reference, entries)])
    return button(label, verb or action.verb, "", argument, style)


def read_tapped(argument: str, roster: Roster) -> Tapped | None:
    """None if the argument is malformed, or names an entry that is gone."""
    found = _ARGUMENT.fullmatch(argument)
    if found is None or found[1] not in tuple(Action):
        return None
    named = found[3].split()
    entries = tuple(filter(None, (roster.get(int(each.partition(".")[0])) for each in named)))
    return Tapped(Action(found[1]), int(found[2]), entries) if list(map(_reference, entries)) == named else None


def _reference(entry: Member) -> str:
    """Numbers change when two groups merge, so a few digits of the id check that a number is still this person's."""
    return f"{entry.number}.{entry.user % 997}"
