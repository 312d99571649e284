"""Seeded faults between the bot and Telegram."""

import random
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal


@dataclass(eq=False)
class Fault:
    """A way for calls to go wrong. Without `methods` and `chat_id`, it can hit any call.

    `flood` is a 429 that asks for a wait of `seconds`; `error` is a 502; `drop` closes the connection; `hang` says
    nothing for `seconds` and then closes it; `slow` adds `seconds` to a call that otherwise works.
    """

    kind: Literal["flood", "error", "drop", "hang", "slow"]
    methods: Collection[str] = ()
    chat_id: int | None = None
    chance: float = 1.0
    times: int | None = None
    after: bool = False
    """Whether the call takes effect before the fault strikes."""
    seconds: float = 1.0
    hits: int = 0

    def __post_init__(self) -> None:
        if isinstance(self.methods, str):
            self.methods = (self.methods,)

    def applies(self, method: str, chat_id: int | None) -> bool:
        return (
            (not self.methods or method in self.methods)
            and self.chat_id in (None, chat_id)
            and (self.times is None or self.hits < self.times)
        )


def draw(faults: list[Fault], method: str, chat_id: int | None, dice: random.Random) -> Fault | None:
    for fault in faults:
        if fault.applies(method, chat_id) and dice.random() < fault.chance:
            fault.hits += 1
            return fault
    return None
