"""How often one person may ask for things, so that nobody can use up a chat's budget. Every route has a limit."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Rate:
    """Allows `burst` requests at once, and then `per_minute`. Both grow in proportion to the chat's budget."""

    burst: int
    per_minute: float
    each_request: bool = False
    """Whether each distinct request has a count of its own. Otherwise all routes with this rate share one."""
    everywhere: bool = False
    """Whether a person has one count for all chats. Otherwise they have one in each chat."""


@dataclass(frozen=True)
class Limit:
    in_group: tuple[Rate, ...]
    in_private: tuple[Rate, ...]


IN_ALL_GROUPS = 2
"""In all their groups together, a person may ask for this many times as much as in one group."""

MOST_TABLES, MOST_GROUPS = 20, 100
"""The most live tables that one person may sit at or have opened, and the most groups that may know them."""
MOST_TABLES_IN_A_GROUP = 60
"""The most live tables in one group, counting all its topics and all kinds of table."""
_DAY = 24 * 60
NEW_TABLES, NEW_GROUPS = Rate(100, 100 / _DAY, everywhere=True), Rate(20, 20 / _DAY, everywhere=True)
"""How many new tables and groups one person can make the bot store."""

TAPS = Rate(30, 300)
"""Every tap counts here, whatever its route."""
POLLS = Rate(60, 600)
"""How often a person's app may ask what is new. Every move at their tables makes it ask once or twice."""
MOST_POLLS, MOST_ACTS = 3, 8
"""How many polls one person may have open in the app, and how many of their taps there may wait to be stored."""
MOST_STRANGERS = 200
"""How many people with no table may have the app open at one worker."""
ALL_COMMANDS = Rate(100, 100, everywhere=True)
"""Commands beyond this rate are not even parsed, since that would hold up the updates behind them."""
WARNINGS = Rate(1, 1)
"""How often someone whose commands are over their limit is told so."""
REFUSED_TAPS = Rate(60, 60)
"""Refusing a tap costs a call to Telegram, so refused taps beyond this rate get no answer."""
RINGING = Rate(2, 0.1)
"""How often a change to a night makes a sound. The second is for putting a mistake right. More are told silently."""

_GROUP_REPEATS, _PRIVATE_REPEATS = Rate(3, 2, each_request=True), Rate(5, 10, each_request=True)
_GROUP_ASKING, _UNDOING, _SETTING = Rate(12, 4), Rate(8, 2), Rate(20, 4)

FREE = Limit((), ())
"""No limit, for moves, alerts, and buttons such as Join. Join works once until it is undone, and that is limited."""
ASKING = Limit((_GROUP_REPEATS, _GROUP_ASKING), (_PRIVATE_REPEATS, Rate(20, 20)))
"""For requests that make the bot post a message. The burst lets a newcomer try every command."""
BROWSING = Limit((Rate(40, 10),), (Rate(40, 20),))
"""For turning a menu's page. It can be generous, since these edits merge, and the board is sent before them."""
NEWS = Limit((_GROUP_ASKING,), (Rate(60, 20),))
"""For adding the bot, renaming a group, or writing in private. If one is dropped, the next request makes up for it."""
_HINTS = Rate(30, 30, everywhere=True)
SEARCHING = Limit((_HINTS,), (_HINTS,))
ASKING_IN_A_GROUP = Limit(ASKING.in_group, ())
SENT_IN_PRIVATE = Limit(ASKING.in_private, ASKING.in_private)
"""For requests that are answered in the private chat, wherever they were made."""
UNDOING = Limit((_UNDOING,), (_UNDOING,))
"""For leaving, pausing, ending, erasing and blocking the bot. Even in private, these cause messages in a group."""
UNDOING_BY_COMMAND = Limit((_GROUP_REPEATS, _UNDOING), (_PRIVATE_REPEATS, _UNDOING))
SETTING = Limit((_SETTING,), (_SETTING,))
_EXPORTING = Rate(4, 0.2)
EXPORTING = Limit((_EXPORTING,), (_EXPORTING,))
"""For /export. Each group also has a stored limit of its own: see chat/scores/exporting.py."""
