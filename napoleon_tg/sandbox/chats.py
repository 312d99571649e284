"""A chat as its readers see it, and as the bot may use it."""

import asyncio
import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from .clock import SandboxClock
from .errors import Json, bad_request, forbidden
from .messages import Message, User, present
from .updates import UpdateQueue

T = TypeVar("T")
Access = Literal["read", "text messages", "photos", "documents", "edit", "delete"]


@dataclass(frozen=True, slots=True)
class Change:
    kind: Literal["sent", "edited", "deleted"]
    message: Message


class ChatRegistry:
    """All the chats, and what they share. `World` adds the rest of what Telegram knows."""

    def __init__(self, bot: User, history: int | None) -> None:
        self.bot = bot
        self.history = history
        self.clock = SandboxClock()
        self.updates = UpdateQueue(self.clock)
        self.chats: dict[int, Chat] = {}
        self.met: dict[int, User] = {bot.id: bot}
        """The users whom the bot has seen in an update."""
        self.message_ids = itertools.count(1)
        """Private chats and basic groups number their messages from one sequence; a supergroup has its own."""


class Chat(ABC):
    def __init__(self, world: ChatRegistry, chat_id: int) -> None:
        self.id = chat_id
        self.by_id: dict[int, Message] = {}
        self._world = world
        self._ids: Iterator[int] = world.message_ids
        self._watchers: list[Callable[[Change], object]] = []
        world.chats[chat_id] = self

    @abstractmethod
    def to_json(self) -> Json: ...

    @abstractmethod
    def check(self, access: Access) -> None:
        """Raise Telegram's error unless the bot may do this here."""

    def check_topic(self, thread_id: int) -> int | None:
        """The topic that a send with this thread id lands in."""
        return None

    @property
    def messages(self) -> list[Message]:
        """What the chat shows now, oldest first."""
        return list(self.by_id.values())

    @property
    def bot_messages(self) -> list[Message]:
        return [message for message in self.by_id.values() if message.sender is self._world.bot]

    def newest(self, text: str = "", *, button: str | None = None, after: Message | None = None) -> Message | None:
        """The bot's newest message that contains the text, has the button, and came after that other message."""
        for message in reversed(self.by_id.values()):
            if after and after.chat_id == self.id and message.id <= after.id:
                break
            if message.sender is self._world.bot and text in message.text and (button is None or message.find(button)):
                return message
        return None

    async def expect(
        self, text: str = "", *, button: str | None = None, after: Message | None = None, timeout: float = 30
    ) -> Message:
        """Wait until `newest` finds such a message."""
        try:
            return await self.wait_for(lambda: self.newest(text, button=button, after=after), timeout)
        except TimeoutError as error:
            error.add_note(f"Expected a message with text {text!r} and button {button!r}.")
            raise

    async def wait_for(self, condition: Callable[[], T | None], timeout: float = 30) -> T:
        """The condition's first true value. It is tried now and after every change in this chat."""
        changed = asyncio.Event()
        unwatch = self.watch(lambda _: changed.set())
        try:
            async with asyncio.timeout(timeout):
                while not (value := condition()):
                    changed.clear()
                    await changed.wait()
                return value
        except TimeoutError:
            raise TimeoutError(f"Waited {timeout} s. The chat ends with:\n{self.transcript(5)}") from None
        finally:
            unwatch()

    def watch(self, watcher: Callable[[Change], object]) -> Callable[[], None]:
        """Call `watcher` on every change, until the returned function is called."""
        self._watchers.append(watcher)
        return lambda: self._watchers.remove(watcher)

    def transcript(self, last: int = 0) -> str:
        return "\n".join(f"--- {message.sender.name}\n{message}" for message in self.messages[-last:])

    def post(self, sender: User, **content: Any) -> Message:
        """Put a message in the chat, without telling the bot."""
        if reply_to := content.get("reply_to"):
            content["reply_to"] = replace(reply_to, reply_to=None)
        message = Message(self.id, next(self._ids), sender, self._world.clock.now(), **content)
        self.by_id[message.id] = message
        if self._world.history and len(self.by_id) > self._world.history:
            del self.by_id[next(iter(self.by_id))]
        self._tell(Change("sent", message))
        return message

    def rewrite(self, message: Message, **content: Any) -> Message:
        message = self.by_id[message.id] = replace(message, edit_date=self._world.clock.now(), **content)
        self._tell(Change("edited", message))
        return message

    def delete(self, message: Message) -> None:
        """Telegram tells a bot nothing of deletions."""
        if message.chat_id == self.id and (deleted := self.by_id.pop(message.id, None)):
            self._tell(Change("deleted", deleted))

    def clear(self) -> None:
        for message in self.messages:
            self.delete(message)

    def deliver(self, message: Message, kind: str = "message") -> None:
        self._world.met[message.sender.id] = message.sender
        self._world.updates.push(kind, message.to_json(self.to_json()), self.id)

    def _clear_topic(self, topic: int) -> None:
        for message in self.messages:
            if message.topic == topic:
                self.delete(message)

    def _tell(self, change: Change) -> None:
        for watcher in tuple(self._watchers):
            watcher(change)

    def _report_status(self, by: User, old: Json, new: Json) -> None:
        kind = "my_chat_member" if new["user"]["id"] == self._world.bot.id else "chat_member"
        self._world.met[by.id] = by
        body = {"chat": self.to_json(), "from": by.to_json(), "date": int(self._world.clock.now())}
        self._world.updates.push(kind, body | {"old_chat_member": old, "new_chat_member": new}, self.id)


class PrivateChat(Chat):
    def __init__(self, world: ChatRegistry, user: User) -> None:
        super().__init__(world, user.id)
        self.user = user
        self.started = False
        self.blocked = False
        self.deactivated = False
        self.topics: set[int] = set()
        """Those that the person has written in."""

    def to_json(self) -> Json:
        user = self.user
        return present(
            id=self.id, type="private", first_name=user.first_name, last_name=user.last_name, username=user.username
        )

    def check(self, access: Access) -> None:
        if self.id not in self._world.met:
            raise bad_request("chat not found")
        if access == "read":
            return
        if self.deactivated:
            raise forbidden("user is deactivated")
        if self.blocked:
            raise forbidden("bot was blocked by the user")
        if not self.started:
            raise forbidden("bot can't initiate conversation with a user")

    def check_topic(self, thread_id: int) -> int | None:
        if thread_id and thread_id not in self.topics:
            raise bad_request("message thread not found")
        return thread_id or None

    def delete_topic(self, topic: int) -> None:
        self.topics.remove(topic)
        self._clear_topic(topic)

    def set_blocked(self, blocked: bool) -> None:
        if blocked != self.blocked:
            self.blocked = blocked
            bot = self._world.bot.to_json()
            member, kicked = {"status": "member", "user": bot}, {"status": "kicked", "user": bot, "until_date": 0}
            self._report_status(self.user, *((member, kicked) if blocked else (kicked, member)))
