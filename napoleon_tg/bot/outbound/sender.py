"""Makes the one call to Telegram that a task needs, and records the outcome."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, assert_never

from ...background.thinker import Thinker
from ...chat_ids import is_group
from ...screens.fit import folded
from ...service import Service, receipts
from ...service.faults import set_aside
from ...store import app_address
from ...store.letter_sorts import (
    Deletion,
    ExportLetter,
    FinalPanel,
    MenuEdit,
    MessageLetter,
    PictureLetter,
    TextLetter,
    VerdictLetter,
    is_silent,
    target_message,
)
from ...store.store import StoreDown
from ..api.errors import Failed, Trouble
from ..api.gateway import Gateway
from ..api.reach import refused_app_url
from .backlog import Backlog
from .chat_queue import ChatQueue, Cleanup, Paint, Post, Task
from .deliveries import Deliveries
from .exporter import Exporter
from .failed_calls import FailedCalls
from .picture_thread import PictureThread
from .table_messages import Redraw, TableMessages
from .verdicts import Verdicts

log = logging.getLogger(__name__)

Sending = Coroutine[Any, Any, None]


class Sender:
    def __init__(self, service: Service, gateway: Gateway, backlog: Backlog, thinker: Thinker) -> None:
        self._service, self._gateway, self._backlog = service, gateway, backlog
        self._picture_thread = PictureThread()
        self._failed = FailedCalls(service, backlog)
        self._exporter = Exporter(service, gateway, backlog, self._failed)
        self._verdicts = Verdicts(backlog, thinker)
        self._deliveries = Deliveries(service, backlog)

    def prepare(self, queue: ChatQueue, task: Task) -> Sending | None:
        """Returns the call to Telegram that the task needs now, or None if it is done or will be queued again."""
        match task:
            case Post():
                return self._prepare_post(queue, task)
            case Cleanup(live):
                if live.needs_cleaning(queue.chat):
                    live.cleaning.add(queue.chat)
                    return self._carry_out(task, lambda: self._clean_up(queue.chat, task))
            case Paint(live):
                before = live.by_chat.get(queue.chat)
                try:
                    last = self._backlog.last_messages[queue.chat].message
                    bot, app = self._gateway.bot.username, self._gateway.app_url
                    redraw = live.redraw(queue.chat, bot, self._service.clock(), last, app)
                except Exception as error:
                    set_aside(f"a screen of table {live.table.id}", error)
                    redraw = None
                if redraw:
                    return self._carry_out(task, lambda: self._paint(queue, task, redraw))
                if (after := live.by_chat.get(queue.chat)) != before or (after and after.old):
                    self._backlog.messages_changed(live, queue.chat)
                self._deliveries.report(live, after.prompt if after else None)
        self._backlog.close_task(task.live)
        return None

    def _prepare_post(self, queue: ChatQueue, post: Post) -> Sending | None:
        match letter := post.letter:
            case TextLetter() | PictureLetter() | MenuEdit() | FinalPanel():
                return self._carry_out(post, partial(self._post, queue, post, letter))
            case ExportLetter():
                if self._exporter.ready(post, letter):
                    return self._carry_out(post, partial(self._exporter.send, queue, post, letter, self._send))
            case VerdictLetter():
                self._verdicts.begin(post, letter)
            case Deletion():
                if letter.message is not None:
                    return self._carry_out(post, partial(self._delete, queue, post, letter.message))
                self._backlog.posted(post)
            case _:
                assert_never(letter)
        return None

    async def draw(self, queue: ChatQueue, post: Post, letter: PictureLetter) -> None:
        """Draws the picture and queues the letter again, so that drawing does not upset the even pace of calls."""
        try:
            post.png = await self._picture_thread.draw(letter.picture)
        except Exception as error:
            set_aside("a picture", error)
            self._failed.give_up_picture(queue, post, letter)
        else:
            self._backlog.add(queue.chat, post, again=True)

    async def close(self, grace: float) -> None:
        await self._deliveries.close(grace)
        await self._exporter.close()
        await self._verdicts.close()
        self._picture_thread.close()

    async def _carry_out(self, task: Task, call: Callable[[], Sending]) -> None:
        """Makes the call. A task that hits a bug is dropped, and a cancelled one is left for the next painter."""
        try:
            await call()
        except Exception as error:
            set_aside("a message", error)
            if isinstance(task, Post):
                self._backlog.posted(task)
        if not isinstance(task, Post):
            self._backlog.close_task(task.live)

    async def _paint(self, queue: ChatQueue, paint: Paint, redraw: Redraw) -> None:
        live, chat, message = paint.live, queue.chat, redraw.shown.message
        try:
            if message is None:
                message = await self._send(
                    chat, self._gateway.send(chat, redraw.screen, redraw.topic, silent=redraw.silent)
                )
            else:
                await self._gateway.edit(chat, message, redraw.screen)
        except Failed as failed:
            if failed.trouble is Trouble.APP_ADDRESS:
                self._backlog.add(chat, paint, again=True)
                await self._go_without_the_app(failed)
            elif not await self._failed.paint_failed(queue, paint, redraw, failed):
                self._deliveries.report(live, redraw.shown.prompt)
            return
        queue.failures = 0
        live.painted(chat, redraw, message)
        if redraw.shown.prompt is not None:
            self._backlog.last_messages[chat].prompted(live.table.id)
        if redraw.shown.message is None:
            self._note_new_message(live, chat)
        self._deliveries.report(live, redraw.shown.prompt)

    async def _go_without_the_app(self, failed: Failed) -> None:
        if self._gateway.app_url:
            self._gateway.app_url = None
            log.error("%s", reason := refused_app_url(str(failed)))
            with suppress(StoreDown):
                await app_address.note_refusal(self._service.store, reason)

    async def _post(self, queue: ChatQueue, post: Post, letter: MessageLetter) -> None:
        chat, gateway, silent = queue.chat, self._gateway, is_silent(letter)
        live = self._backlog.tables.get(letter.table) if isinstance(letter, FinalPanel) else None
        edits = target_message(letter)
        if live and live.live_message(chat) == self._backlog.last_messages[chat].message:
            edits = live.live_message(chat)
        screen = folded(letter.screen, in_group=is_group(chat))
        try:
            if post.png:
                message = await self._send(
                    chat, gateway.send_picture(chat, post.png, screen, letter.topic, silent=silent)
                )
            elif edits is None:
                message = await self._send(chat, gateway.send(chat, screen, letter.topic, silent=silent))
            else:
                await gateway.edit(chat, message := edits, screen)
        except Failed as failed:
            await self._failed.post_failed(queue, post, failed, live, edited=edits is not None)
            return
        queue.failures = 0
        if live:
            (live.discard if edits is None else live.let_go)(chat)
            live.unsure.discard(chat)
            self._note_new_message(live, chat)
        offer = letter.offer if isinstance(letter, TextLetter | PictureLetter) else None
        if offer and letter.screen.keyboard and (offering := self._backlog.tables.get(offer.table)):
            offering.offered(chat, offer.key, message)
            self._backlog.messages_changed(offering, chat)
        if post.late:
            self._backlog.resend_prompts(chat, TableMessages.keeps_friends_waiting)
        if edits is None and not isinstance(letter, FinalPanel) and (receipt := letter.receipt):
            await self._service.run(lambda work: receipts.note(work, chat, receipt, message))
        self._backlog.posted(post)

    async def _delete(self, queue: ChatQueue, post: Post, message: int) -> None:
        try:
            await self._gateway.delete(queue.chat, [message])
        except Failed as failed:
            if failed.passing:
                await self._failed.post_failed(queue, post, failed, None, edited=True)
                return
        self._backlog.posted(post)

    async def _send(self, chat: int, call: Awaitable[int]) -> int:
        """Every new message is sent through here, so that the painter knows which message is last in the chat."""
        try:
            message = await call
        except Failed:
            self._backlog.last_messages[chat].message = None  # The message may have arrived all the same.
            raise
        self._backlog.last_messages[chat].saw(message)
        return message

    def _note_new_message(self, live: TableMessages, chat: int) -> None:
        self._backlog.messages_changed(live, chat)
        if not live.table.kind.is_in_group:
            # A practice message must not push away a prompt at a table where friends are waiting.
            self._backlog.resend_prompts(chat, TableMessages.keeps_friends_waiting)

    async def _retire_notice(self, chat: int, message: int) -> None:
        """A group's notice goes once it is no longer true, unless it is too old for Telegram to delete."""
        if is_group(chat):
            try:
                return await self._gateway.delete(chat, [message])
            except Failed as failed:
                if failed.passing:
                    raise
        return await self._gateway.remove_buttons(chat, message)

    async def _clean_up(self, chat: int, cleanup: Cleanup) -> None:
        live = cleanup.live
        old = live.shown(chat).old
        messages = old or tuple(live.spent_offers(chat)[:1])
        try:
            if old:
                await self._gateway.delete(chat, old)
            elif messages:
                await self._retire_notice(chat, messages[0])
        except Failed as failed:
            if failed.passing:
                self._failed.clean_up_later(chat, cleanup, failed)
                return
        live.cleaning.discard(chat)
        live.cleaned(chat, messages)
        self._backlog.messages_changed(live, chat)
