"""Which message stands last in each chat, as far as this painter knows."""

from collections import OrderedDict
from dataclasses import dataclass

MOST_CHATS = 10_000
MOST_TABLES = 8


@dataclass
class LastMessage:
    message: int | None = None
    """None if it is not known, as after a start. The painter then assumes that no panel is the last message."""
    tables: tuple[str, ...] = ()
    """The tables that have recently sent a prompt to this chat."""

    def saw(self, message: int) -> None:
        self.message = max(message, self.message or 0)

    def prompted(self, table: str) -> None:
        if table not in self.tables:
            self.tables = (*self.tables, table)[-MOST_TABLES:]


class LastMessages:
    def __init__(self) -> None:
        self._last_messages: OrderedDict[int, LastMessage] = OrderedDict()

    def __getitem__(self, chat: int) -> LastMessage:
        last = self._last_messages.setdefault(chat, LastMessage())
        self._last_messages.move_to_end(chat)
        if len(self._last_messages) > MOST_CHATS:
            self._last_messages.popitem(last=False)
        return last
