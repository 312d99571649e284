"""A tap on a button, and the bot's answer to it."""

import asyncio
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any

from .updates import Update


@dataclass(frozen=True, slots=True)
class Answer:
    """A toast, an alert or a link to open. With none of them, it only stops the button's spinner."""

    text: str
    alert: bool
    url: str | None
    """What the app opens. No app opens a link that comes with text, so this is None then."""
    time: float


@dataclass(eq=False)
class Tap:
    """A tap, which is sent as soon as it is made. Awaiting it gives the answer, or TimeoutError if none comes."""

    update: Update
    time: float
    window: float
    answer: Answer | None = None
    _answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    def resolve(self, answer: Answer) -> None:
        self.answer = answer
        self._answered.set()

    async def answered(self, timeout: float | None = None) -> Answer | None:
        """The answer, or None if there is none in time."""
        try:
            async with asyncio.timeout(self.window if timeout is None else timeout):
                await self._answered.wait()
        except TimeoutError:
            return None
        return self.answer

    def __await__(self) -> Generator[Any, None, Answer]:
        answer = yield from self.answered().__await__()
        if answer is None:
            raise TimeoutError(f"The bot did not answer the tap within {self.window} s")
        return answer
