"""Turns an update into a job: the step to run, and what it has to wait for."""

import re
import time
import zlib
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, TypeVar

from telegram import (
    CallbackQuery,
    Chat,
    ChatMember,
    ChatMemberRestricted,
    ChatMemberUpdated,
    Message,
    MessageEntity,
    Update,
    User,
)
from telegram.constants import ChatID, ChatMemberStatus, ChatType
from telegram.ext import CommandHandler, filters

from ...chat import membership
from ...chat.limits.allowed_chats import AllowedChats
from ...chat.limits.rates import ALL_COMMANDS, REFUSED_TAPS, UNDOING, WARNINGS, Limit, Rate
from ...chat.routes import ANSWER, ANY_OTHER_TEXT, BUTTONS, BY_ANY_NAME, LET_IN, NOTED, TOO_FAST, Reply, Route
from ...chat.serving import serve, unreadable_tap
from ...chat.visit import Membership, Request
from ...screens import language_of
from ...screens.common.buttons import Verb, read_invite, read_press
from ...service import Work, groups, people
from ...store.store import Seen
from ...table import Person
from ..api.errors import Failed
from ..api.gateway import Gateway
from .throttle import Throttle

T = TypeVar("T")

UPDATE_KINDS = ("message", "callback_query", "my_chat_member", "chat_member")
"""Telegram sends `chat_member` updates only from chats where the bot is an admin."""
TAP_SEEN_SECONDS = 600
"""How long a handled update is remembered. Telegram can repeat a tap for 150 s, and any other update for a day."""
SEEN_SECONDS = 25 * 3600
ADMINS_SECONDS = 2

_FOR_A_BOT = re.compile(r"/\w+@\w")


@dataclass(frozen=True)
class Job:
    step: Callable[[Work], Awaitable[Reply]]
    seen: Seen
    order: tuple[Hashable, ...]
    """The chats, people and table that the job concerns. Jobs that share one run in the order in which they came."""
    request: Request | None = None


async def _unused(*_: object) -> None:
    """A callback that never runs. The library's handler is only asked whether an update is a command for this bot."""


class JobMaker:
    def __init__(
        self, gateway: Gateway, throttle: Throttle, allowed_chats: AllowedChats | None, backup_days: int = 0
    ) -> None:
        self._gateway = gateway
        self._throttle = throttle
        self._allowed_chats = allowed_chats
        self._backup_days = backup_days
        self._commands: CommandHandler[Any, None] = CommandHandler(BY_ANY_NAME, _unused, filters.UpdateType.MESSAGE)

    def is_flood(self, raw: dict[str, Any]) -> bool:
        message = raw.get("message") or {}
        sender = message.get("sender_chat") or message.get("from")
        if not sender or not message.get("text", "").startswith("/"):
            return False
        return not self._may(sender["id"], message["chat"]["id"], ALL_COMMANDS)

    def job(self, update: Update) -> Job | None:
        """Returns None for an update that is irrelevant or over a limit."""
        if update.callback_query:
            return self._tap(update.update_id, update.callback_query)
        if update.message and update.message.chat.type != ChatType.CHANNEL:
            return self._message(update, update.message)
        if update.my_chat_member and update.my_chat_member.chat.type != ChatType.CHANNEL:
            return self._own_status(update.update_id, update.my_chat_member)
        if (change := update.chat_member) and _is_out(change.new_chat_member):
            chat, user = change.chat.id, change.new_chat_member.user.id
            seen = Seen(_seen_key(update.update_id, chat, change.date), SEEN_SECONDS)
            return _left_group(chat, user, change.from_user, seen)
        return None

    def from_the_app(self, user: int) -> Request:
        """A tap at the drawn table. Its sender has no name: the caller takes that from their account."""
        return self._request(Chat(user, ChatType.PRIVATE), User(user, "", False), is_tap=True, in_app=True)

    def _tap(self, update_id: int, tap: CallbackQuery) -> Job | None:
        user, message, press = tap.from_user, tap.message, read_press(tap.data or "")
        seen = Seen(_seen_key(update_id, tap.id), TAP_SEEN_SECONDS)
        if press is None or message is None or message.chat.type == ChatType.CHANNEL:
            step = partial(unreadable_tap, user=user.id, language=language_of(user.language_code))
            return Job(step, seen, (user.id,)) if self._may(user.id, user.id, REFUSED_TAPS) else None
        chat = message.chat
        topic = _topic(message) if isinstance(message, Message) else None
        is_file = isinstance(message, Message) and (message.photo or message.document)
        request = self._request(chat, user, topic=topic, is_tap=True, message=None if is_file else message.message_id)
        if press.verb is Verb.TALK and isinstance(message, Message):
            request = replace(request, quotation="".join(message.parse_entities([MessageEntity.BLOCKQUOTE]).values()))
        if not self._throttle.may_tap(user.id, chat.id, press, time.monotonic()):
            return self._visit(request, TOO_FAST, None, seen) if self._may(user.id, chat.id, REFUSED_TAPS) else None
        return self._visit(request, BUTTONS[press.verb], press, seen, press.table)

    def _message(self, update: Update, message: Message) -> Job | None:
        chat, seen = message.chat, Seen(_seen_key(update.update_id, message.chat.id, message.date), SEEN_SECONDS)
        if message.migrate_to_chat_id or message.migrate_from_chat_id:
            old, new = message.migrate_from_chat_id or chat.id, message.migrate_to_chat_id or chat.id
            allowed = self._allowed_chats.groups if self._allowed_chats else None
            return Job(lambda work: membership.upgraded(work, old, new, allowed), seen, (old, new))
        me = self._gateway.bot.id
        if leaver := message.left_chat_member:
            if leaver.id == me:
                return Job(lambda work: membership.put_out(work, chat.id), seen, (chat.id,))
            return _left_group(chat.id, leaver.id, message.from_user, seen)
        request = self._request(
            chat,
            None if message.sender_chat else message.from_user,
            topic=_topic(message),
            anonymous_admin=message.sender_chat is not None and message.sender_chat.id == chat.id,
            replied_to=_replied_to(message),
            mentions=_picked_mentions(message),
            is_news=not message.text,
            written=message.message_id,
            topic_name=_topic_name(message),
        )
        if message.group_chat_created or any(user.id == me for user in message.new_chat_members):
            return self._news(request, LET_IN, seen)
        if message.new_chat_title or message.forum_topic_reopened:
            return self._news(request, NOTED, seen)
        # Any other message in a private chat pushes the panel up, so the painter must hear of it.
        job = self._command(update, message, request, seen) or self._answer(message, request, seen)
        return job or (self._news(request, NOTED, seen) if request.private else None)

    def _command(self, update: Update, message: Message, request: Request, seen: Seen) -> Job | None:
        # A forwarded command was written by somebody else, so it is not obeyed.
        if not message.text or message.forward_origin:
            return None
        if isinstance(self._commands.check_update(update), tuple):
            length = message.entities[0].length
            name, text = message.text[1:length].partition("@")[0].lower(), message.text[length:].strip()
            command = BY_ANY_NAME[name]
        elif request.private and not _FOR_A_BOT.match(message.text):
            text, command = _storable(message.text).strip(), ANY_OTHER_TEXT
        else:
            return None
        sender = message.sender_chat or message.from_user
        if sender is None:
            return None
        now, about = time.monotonic(), request.replied_to.id if request.replied_to else None
        if not self._throttle.may_send(sender.id, request.chat, command, text, now, about):
            return self._visit(request, TOO_FAST, None, seen) if self._may(sender.id, request.chat, WARNINGS) else None
        invite = read_invite(text) if command.name == "start" else None
        return self._visit(request, command, text, seen, invite[1] if invite else "")

    def _answer(self, message: Message, request: Request, seen: Seen) -> Job | None:
        """A reply to a message in which the bot asks for text. Such a message is known by its one button."""
        asked, sender = message.reply_to_message, message.sender_chat or message.from_user
        if not (asked and asked.reply_markup and asked.from_user and asked.from_user.id == self._gateway.bot.id):
            return None
        press = read_press(str(asked.reply_markup.inline_keyboard[0][0].callback_data))
        is_answer = message.text and not message.text.startswith("/") and not message.forward_origin
        if not (press and press.verb is Verb.PROMPT and sender and is_answer):
            return None
        if not self._may(sender.id, request.chat, ANSWER.limit):
            return self._visit(request, TOO_FAST, None, seen) if self._may(sender.id, request.chat, WARNINGS) else None
        return self._visit(replace(request, prompt=asked.message_id), ANSWER, (press, _storable(message.text)), seen)

    def _own_status(self, update_id: int, change: ChatMemberUpdated) -> Job | None:
        chat, member = change.chat, change.new_chat_member
        seen = Seen(_seen_key(update_id, chat.id, change.date), SEEN_SECONDS)
        restricted, out = member if isinstance(member, ChatMemberRestricted) else None, _is_out(member)
        if out and chat.type == ChatType.PRIVATE:
            # If the limit drops this update, the bot learns of the block when Telegram refuses its next message.
            heeded = self._may(chat.id, chat.id, UNDOING)
            return Job(lambda work: people.unreachable(work, chat.id), seen, (chat.id,)) if heeded else None
        if out:
            return Job(lambda work: membership.put_out(work, chat.id), seen, (chat.id,))
        if restricted and not restricted.can_send_messages:
            return Job(lambda work: groups.shut_out(work, chat.id), seen, (chat.id,))
        if chat.type != ChatType.PRIVATE:
            # An upgrade is reported like this too, perhaps before the news of the new id. A group that has really
            # added the bot is greeted at the service message, which an upgrade does not have.
            heeded = self._may(change.from_user.id, chat.id, LET_IN.limit)
            return Job(lambda work: membership.may_speak(work, chat.id), seen, (chat.id,)) if heeded else None
        return self._news(self._request(chat, change.from_user), NOTED, seen)

    def _news(self, request: Request, route: Route[object], seen: Seen) -> Job | None:
        user = request.sender.id if request.sender else request.chat
        return self._visit(request, route, None, seen) if self._may(user, request.chat, route.limit) else None

    def _may(self, user: int, chat: int, limit: Limit | Rate) -> bool:
        return self._throttle.may(user, chat, limit, time.monotonic())

    def _visit(self, request: Request, route: Route[T], argument: T, seen: Seen, table: str = "") -> Job:
        order = tuple(filter(None, {request.chat, request.sender and request.sender.id, table}))
        return Job(lambda work: serve(work, request, route, argument, self._allowed_chats), seen, order, request)

    def _request(self, chat: Chat, user: User | None, **details: Any) -> Request:
        known: dict[tuple[int, int], Membership] = {}

        async def look_up(chat: int, user: int) -> Membership:
            """Asks Telegram only once, however often the step is retried."""
            if (chat, user) not in known:
                known[chat, user] = await self._membership(chat, user)
            return known[chat, user]

        title, person = _storable(chat.title), _person(user)
        may = cache(lambda rate: self._may(person.id if person else chat.id, chat.id, rate))
        bot, forum = self._gateway.bot.username, bool(chat.is_forum)
        details |= {"may": may, "backup_days": self._backup_days}
        return Request(bot, chat.id, person, look_up, title, chat.username, forum, **details)

    async def _membership(self, chat: int, user: int) -> Membership:
        """Telegram may refuse to look a member up for a bot that is no admin, but it still lists the admins."""
        found = await self._gateway.membership(chat, user)
        if found is Membership.UNKNOWN:
            with suppress(Failed):
                admins = await self._gateway.call("getChatAdministrators", seconds=ADMINS_SECONDS, chat_id=chat)
                if any(admin["user"]["id"] == user for admin in admins):
                    return Membership.ADMIN
        return found


def _left_group(chat: int, user: int, by: User | None, seen: Seen) -> Job:
    """Removal by another bot counts as leaving, since a loser could ask a moderation bot to remove them."""
    removed = by is not None and by.id != user and (not by.is_bot or by.id == ChatID.ANONYMOUS_ADMIN)
    return Job(partial(people.left_group, chat=chat, user=user, removed=removed, by=_person(by)), seen, (chat, user))


def _seen_key(update_id: int, *content: object) -> str:
    """The key by which a duplicate is recognised. It includes some content, since update ids can start again."""
    return f"{update_id}:{zlib.crc32(' '.join(map(str, content)).encode()):x}"


def _topic(message: Message) -> int | None:
    """The message's forum topic. The thread id alone is not enough, since a reply outside a topic has one too."""
    return message.message_thread_id if message.is_topic_message else None


def _topic_name(message: Message) -> str:
    """The name of the message's topic. Telegram leaves it out if the message replies to another in the topic."""
    created = message.reply_to_message and message.reply_to_message.forum_topic_created
    return _storable(created.name) if created else ""


def _is_out(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return not member.is_member
    return member.status in (ChatMemberStatus.LEFT, ChatMemberStatus.BANNED)


def _replied_to(message: Message) -> Person | None:
    """The person replied to. Telegram marks other messages in a topic as replies to its creation, which is ignored."""
    earlier = message.reply_to_message
    if earlier is None or earlier.forum_topic_created or earlier.sender_chat:
        return None
    return _person(earlier.from_user)


def _picked_mentions(message: Message) -> tuple[tuple[str, Person], ...]:
    links = message.parse_entities([MessageEntity.TEXT_MENTION])
    return tuple((text, person) for link, text in links.items() if (person := _person(link.user)))


def _person(user: User | None) -> Person | None:
    if user is None or user.is_bot:
        return None
    language = language_of(user.language_code) if user.language_code else ""
    return Person(
        user.id, _storable(user.first_name), _storable(user.last_name), language, username=user.username or ""
    )


def _storable(text: str | None) -> str:
    """Drops any half of a surrogate pair, which JSON can carry but UTF-8 cannot."""
    return (text or "").encode(errors="ignore").decode()
