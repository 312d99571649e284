"""The baseline: the same game, store and screens, sent the usual way. Run as `python -m benchmarks.load.baseline`.

The handler of a tap sends every message that the tap changed, and python-telegram-bot's AIORateLimiter spaces the
calls out. It borrows the bot's HTTP transport, which takes less CPU than the library's own, so that the two differ
only in what they send and when. It serves only what the benchmark's players do: taps on a panel.
"""

import asyncio
import logging
import time
from collections import defaultdict
from contextlib import suppress
from random import SystemRandom

from msgspec.structs import replace
from redis.asyncio import Redis
from telegram import CallbackQuery, InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions, Update
from telegram.constants import ParseMode
from telegram.error import BadRequest
from telegram.ext import AIORateLimiter, Application, CallbackQueryHandler, ContextTypes, Defaults, ExtBot

from napoleon_tg.bot.api.transport import Transport
from napoleon_tg.bot.outbound.table_messages import TableMessages
from napoleon_tg.chat.routes import BUTTONS, Reply
from napoleon_tg.chat.serving import serve
from napoleon_tg.chat.visit import Membership, Request
from napoleon_tg.config import load_settings
from napoleon_tg.screens import Screen, Toast, language_of
from napoleon_tg.screens.common.buttons import read_press
from napoleon_tg.service import timers
from napoleon_tg.store.documents import LIVE_MESSAGES, TABLE
from napoleon_tg.store.letter_sorts import FinalPanel, MessageLetter, is_silent
from napoleon_tg.store.store import Store
from napoleon_tg.table import Pace, Person, Stage, clock

from ..direct_service import DirectService, Unqueued

AT_ONCE = 1024
"""The handlers that may run at once. There are enough that no tap has to wait."""
RETRIES = 100
BURST, CALLS_PER_SECOND = 1.5, 28.1
"""The bot's own pace. By default the limiter lets 30 calls through at once, and the 429s that follow would stall it."""


class Baseline:
    def __init__(self, bot: ExtBot[int], service: DirectService) -> None:
        self._bot, self._service = bot, service
        self._scenes: dict[str, TableMessages] = {}
        # An edit needs the id that the send before it returns, so a chat has one of them in flight at a time.
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._last_messages: dict[int, int] = {}
        """The last message of each chat. A prompt may be an edit only there."""

    async def on_tap(self, update: Update, context: ContextTypes.DEFAULT_TYPE) -> None:
        tap = update.callback_query
        assert tap and tap.message and tap.data
        user, message, press = tap.from_user, tap.message, read_press(tap.data)
        assert press is not None
        sender = Person(user.id, user.first_name, user.last_name or "", language_of(user.language_code))
        request = Request(self._bot.username, message.chat.id, sender, _member, is_tap=True, message=message.message_id)
        reply, work = await self._service.run(lambda work: serve(work, request, BUTTONS[press.verb], press, None))
        await asyncio.gather(_answer(tap, reply), self._show(work))

    async def _show(self, work: Unqueued) -> None:
        for id_ in work.changed:
            table = await work.get(TABLE, id_)
            assert table is not None
            if id_ not in self._scenes:
                self._scenes[id_] = TableMessages(table, await work.get(LIVE_MESSAGES, id_) or {})
            live = self._scenes[id_]
            live.table = table
            await asyncio.gather(self._send_all(live, work.letters), self._deal_after_pause(live))

    async def _deal_after_pause(self, live: TableMessages) -> None:
        table = live.table
        if table.stage is Stage.PLAYING and not table.in_round and (due := clock.due(table, self._service.pace)):
            await asyncio.sleep(due - time.time() + 0.001)
            _, work = await self._service.run(lambda work: timers.tick(work, table.id, 0))
            await self._show(work)

    async def _send_all(self, live: TableMessages, letters: list[MessageLetter]) -> None:
        """The prompt first, then the letters, then the board and the other panels, and deletes last."""
        if prompted := live.table.prompted:
            await self._paint(live, prompted.id)
        await asyncio.gather(*(self._post(live, letter) for letter in letters))
        await asyncio.gather(*(self._paint(live, chat) for chat in sorted(live.chats(), key=live.rank)))
        await asyncio.gather(*(self._sweep(live, chat) for chat in live.chats()))

    async def _paint(self, live: TableMessages, chat: int) -> None:
        async with self._turns[chat]:
            if redraw := live.redraw(chat, self._bot.username, time.time(), self._last_messages.get(chat)):
                message = await self._put(chat, redraw.shown.message, redraw.screen, silent=redraw.silent)
                live.painted(chat, redraw, message)

    async def _post(self, live: TableMessages, letter: MessageLetter) -> None:
        async with self._turns[letter.chat]:
            panel = live.live_message(letter.chat) if isinstance(letter, FinalPanel) else None
            await self._put(letter.chat, panel, letter.screen, silent=is_silent(letter))
            if isinstance(letter, FinalPanel):
                live.let_go(letter.chat)

    async def _sweep(self, live: TableMessages, chat: int) -> None:
        if (shown := live.by_chat.get(chat)) and shown.old:
            live.by_chat[chat] = replace(shown, old=())
            await self._bot.delete_messages(chat, shown.old)

    async def _put(self, chat: int, message: int | None, screen: Screen, *, silent: bool) -> int:
        rows = [
            [InlineKeyboardButton(key.label, key.url, key.data, style=key.style) for key in row]
            for row in screen.keyboard
        ]
        markup = InlineKeyboardMarkup(rows) if rows else None
        if message is None:
            sent = await self._bot.send_message(chat, screen.text, reply_markup=markup, disable_notification=silent)
            self._last_messages[chat] = sent.message_id
            return sent.message_id
        await self._bot.edit_message_text(screen.text, chat, message, reply_markup=markup)
        return message


async def _answer(tap: CallbackQuery, reply: Reply) -> None:
    with suppress(BadRequest):  # Under overload, the tap may be too old for an answer.
        await tap.answer(reply.plain if isinstance(reply, Toast) else None)


async def _member(chat: int, user: int) -> Membership:
    return Membership.MEMBER


def main() -> None:
    logging.basicConfig(level=logging.WARNING)
    settings = load_settings()
    assert settings.redis_url is not None
    application = (
        Application.builder()
        .token(settings.require_token())
        .base_url(f"{settings.api_url}/bot")
        .defaults(Defaults(parse_mode=ParseMode.HTML, link_preview_options=LinkPreviewOptions(is_disabled=True)))
        .rate_limiter(AIORateLimiter(BURST, BURST / CALLS_PER_SECOND, max_retries=RETRIES))
        .concurrent_updates(AT_ONCE)
        .request(Transport(settings.api_url))
        .get_updates_request(Transport(settings.api_url))
        .job_queue(None)
        .build()
    )
    store = Store(Redis.from_url(settings.redis_url.get_secret_value(), protocol=2), settings.bot_id)
    pace = Pace(settings.turn_seconds, settings.computer_seconds, settings.round_pause_seconds)
    baseline = Baseline(application.bot, DirectService(store, pace, SystemRandom()))
    application.add_handler(CallbackQueryHandler(baseline.on_tap))
    application.run_polling()


if __name__ == "__main__":
    main()
