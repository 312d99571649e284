"""Which message stands last in each chat, as far as this painter knows."""

from collections import OrderedDict
from dataclasses import dataclass

MOST_CHATS = 10_000
MOST_TABLES = 8


@dataclass
class Foot:
    message: int | None = None
    """None if it is not known, as after a start. No panel is then taken to be at the foot."""
    tables: tuple[str, ...] = ()
    """Those that have prompted here of late."""

    def saw(self, message: int) -> None:
        self.message = max(message, self.message or 0)

    def prompted(self, table: str) -> None:
        if table not in self.tables:
            self.tables = (*self.tables, table)[-MOST_TABLES:]


class LastMessages:
    def __init__(self) -> None:
        self._last_messages: OrderedDict[int, Foot] = OrderedDict()

    def __getitem__(self, chat: int) -> Foot:
        foot = self._last_messages.setdefault(chat, Foot())
        self._last_messages.move_to_end(chat)
        if len(self._last_messages) > MOST_CHATS:
            self._last_messages.popitem(last=False)
        return foot
