"""How much one person may ask for, so that hammering uses up nobody else's budget. Every route has a limit."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Rate:
    """So many at once, and then so many a minute. Both grow in proportion when the chat's budget is raised."""

    burst: int
    per_minute: float
    each_request: bool = False
    """It counts one and the same request. Otherwise, all the routes that have this rate share it."""
    everywhere: bool = False
    """It counts all chats as one."""


@dataclass(frozen=True)
class Limit:
    in_group: tuple[Rate, ...]
    in_private: tuple[Rate, ...]


IN_ALL_GROUPS = 2
"""In all their groups together, a person has this many times what they have in one."""

MOST_TABLES, MOST_GROUPS = 20, 100
"""For a person: the live tables at which they have a place, or whose lobby they opened; the groups that know them."""
MOST_TABLES_IN_A_GROUP = 60
"""Over all its topics and rooms."""
_DAY = 24 * 60
NEW_TABLES, NEW_GROUPS = Rate(100, 100 / _DAY, everywhere=True), Rate(20, 20 / _DAY, everywhere=True)
"""What one person can make the bot store."""

TAPS = Rate(30, 300)
"""Every tap counts here, whatever its route."""
ALL_COMMANDS = Rate(100, 100, everywhere=True)
"""Past this a command is not even parsed, which would hold up the updates behind it."""
WARNINGS = Rate(1, 1)
"""How often someone whose commands are over their limit is told so."""
REFUSED_TAPS = Rate(60, 60)
"""Even a refusal is a call to Telegram. Past this, a tap gets no answer."""

_GROUP_REPEATS, _PRIVATE_REPEATS = Rate(3, 2, each_request=True), Rate(5, 10, each_request=True)
_GROUP_ASKING, _UNDOING, _SETTING = Rate(12, 4), Rate(8, 2), Rate(20, 4)

FREE = Limit((), ())
"""For a move, an alert, and what brings a table together. That works once until it is undone, which is rationed."""
ASKING = Limit((_GROUP_REPEATS, _GROUP_ASKING), (_PRIVATE_REPEATS, Rate(20, 20)))
"""For what makes the bot post. The burst lets a newcomer try every command."""
BROWSING = Limit((Rate(40, 10),), (Rate(40, 20),))
"""For turning a menu's page. Its edits merge, and give way to the board, so it can be generous."""
NEWS = Limit((_GROUP_ASKING,), (Rate(60, 20),))
"""Adding the bot, renaming a group, writing in private. Past it nothing is lost: the next request tells the same."""
_HINTS = Rate(30, 30, everywhere=True)
SEARCHING = Limit((_HINTS,), (_HINTS,))
ASKING_IN_A_GROUP = Limit(ASKING.in_group, ())
SENT_IN_PRIVATE = Limit(ASKING.in_private, ASKING.in_private)
"""For what is answered in the private chat, wherever it was asked for."""
UNDOING = Limit((_UNDOING,), (_UNDOING,))
"""Leaving, pausing, ending, erasing, blocking the bot. Even in private, these are paid for from a group's budget."""
UNDOING_BY_COMMAND = Limit((_GROUP_REPEATS, _UNDOING), (_PRIVATE_REPEATS, _UNDOING))
SETTING = Limit((_SETTING,), (_SETTING,))
_EXPORTING = Rate(4, 0.2)
EXPORTING = Limit((_EXPORTING,), (_EXPORTING,))
"""A group has a ration of its own as well, which is stored."""
