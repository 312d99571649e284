"""The calls that the bot makes to Telegram."""

import asyncio
import warnings
from collections.abc import Sequence
from itertools import count
from typing import Any

import msgspec
from telegram import Bot, ChatMemberRestricted, InputFile, error
from telegram.constants import ChatMemberStatus

from ...chat.visit import Membership
from ...chat_ids import is_group
from ...config.proxy import Proxy
from ...metrics import API_ERRORS
from ...screens import Screen, Toast
from ...screens.screen import Button, needs_alert
from .errors import Failed, Trouble, diagnose
from .reach import Reach

LOOK_UP_SECONDS = 4
UPLOAD_SECONDS = 120
QUICK_RETRY_SECONDS = 0.25
"""The longest pause between tries while someone waits for the answer."""

_NO_PREVIEW = '{"is_disabled":true}'


class Gateway:
    """Calls go through `do_api_request`: the typed methods spend most of their time parsing replies that go unused."""

    def __init__(self, bot: Bot, proxy: Proxy | None = None) -> None:
        self.bot = bot
        self.reach = Reach(proxy)
        self.app_url: str | None = None
        """The address that panels offer. It is None if the app is off, or Telegram has refused its address."""
        warnings.filterwarnings("ignore", "Please use 'Bot.*' instead of 'Bot.do_api_request")
        warnings.filterwarnings("ignore", ".*retry_after.*")

    async def call(self, method: str, *, seconds: float | None = None, **fields: object) -> Any:
        try:
            result = await self.bot.do_api_request(method, fields, read_timeout=seconds)
        except error.TelegramError as cause:
            failed = diagnose(cause)
            if failed.trouble is not Trouble.UNCHANGED:
                API_ERRORS.labels(failed.trouble).inc()
            self.reach.note(method, fields.get("chat_id"), failed)
            raise failed from cause
        self.reach.note(method, fields.get("chat_id"), None)
        return result

    async def send(self, chat: int, screen: Screen, topic: int | None = None, *, silent: bool = False) -> int:
        sent = await self.call(
            "sendMessage", chat_id=chat, message_thread_id=topic, disable_notification=silent or None, **_text(screen)
        )
        return int(sent["message_id"])

    async def send_picture(self, chat: int, png: bytes, caption: Screen, topic: int | None, *, silent: bool) -> int:
        sent = await self.call(
            "sendPhoto",
            chat_id=chat,
            message_thread_id=topic,
            disable_notification=silent or None,
            photo=InputFile(png, "napoleon.png"),
            caption=caption.text,
            parse_mode="HTML",
            reply_markup=_markup(caption),
        )
        return int(sent["message_id"])

    async def send_file(self, chat: int, name: str, content: bytes, caption: Screen, topic: int | None) -> int:
        sent = await self.call(
            "sendDocument",
            seconds=UPLOAD_SECONDS,
            chat_id=chat,
            message_thread_id=topic,
            disable_notification=is_group(chat) or None,
            document=InputFile(content, name),
            caption=caption.text,
            parse_mode="HTML",
        )
        return int(sent["message_id"])

    async def edit(self, chat: int, message: int, screen: Screen) -> None:
        try:
            await self.call("editMessageText", chat_id=chat, message_id=message, **_text(screen))
        except Failed as failed:
            if failed.trouble is not Trouble.UNCHANGED:
                raise

    async def remove_buttons(self, chat: int, message: int) -> None:
        await self.call("editMessageReplyMarkup", chat_id=chat, message_id=message)

    async def delete(self, chat: int, messages: Sequence[int]) -> None:
        await self.call("deleteMessages", chat_id=chat, message_ids=list(messages))

    async def answer(self, tap: str, toast: Toast) -> None:
        """Answers a tap, and ignores a failure: an answer changes nothing, and the tap may be too old for one."""
        for attempt in range(1, 4):
            # No app opens a link that comes with text, so the text is sent only if Telegram refuses the link.
            text = None if toast.url else toast.plain or None
            try:
                await self.call(
                    "answerCallbackQuery",
                    callback_query_id=tap,
                    text=text,
                    show_alert=(text and needs_alert(toast)) or None,
                    url=toast.url,
                )
            except Failed as failed:
                if toast.url and "url_invalid" in str(failed).lower():
                    toast = Toast(toast.text, alert=True)
                    continue
                if failed.passing and failed.wait < 5:
                    await asyncio.sleep(failed.pause(attempt, QUICK_RETRY_SECONDS))
                    continue
            return

    async def membership(self, chat: int, user: int) -> Membership:
        """Looks up a user's standing in a chat. It retries quickly and briefly, since someone is waiting."""
        try:
            async with asyncio.timeout(LOOK_UP_SECONDS):
                for attempt in count(1):
                    try:
                        return await self._membership(chat, user)
                    except error.TelegramError as cause:
                        failed = diagnose(cause)
                        API_ERRORS.labels(failed.trouble).inc()
                        if not failed.passing:
                            return Membership.UNKNOWN
                        await asyncio.sleep(failed.pause(attempt, QUICK_RETRY_SECONDS))
        except TimeoutError:
            pass
        return Membership.UNKNOWN

    async def _membership(self, chat: int, user: int) -> Membership:
        member = await self.bot.get_chat_member(chat, user, read_timeout=LOOK_UP_SECONDS / 2)
        if member.status in (ChatMemberStatus.OWNER, ChatMemberStatus.ADMINISTRATOR):
            return Membership.ADMIN
        inside = (
            member.is_member if isinstance(member, ChatMemberRestricted) else member.status == ChatMemberStatus.MEMBER
        )
        return Membership.MEMBER if inside else Membership.OUTSIDER


def _text(screen: Screen) -> dict[str, Any]:
    return {
        "text": screen.text,
        "parse_mode": "HTML",
        "link_preview_options": _NO_PREVIEW,
        "reply_markup": _markup(screen),
    }


class _Key(msgspec.Struct, omit_defaults=True):
    text: str
    callback_data: str | None = None
    url: str | None = None
    style: str | None = None
    web_app: dict[str, str] | None = None


def _key(key: Button) -> _Key:
    return _Key(key.label, key.data, key.url, key.style, {"url": key.web_app} if key.web_app else None)


def _markup(screen: Screen) -> str | None:
    rows = [[_key(key) for key in row] for row in screen.keyboard]
    return msgspec.json.encode({"inline_keyboard": rows}).decode() if rows else None
