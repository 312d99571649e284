"""Decides what to do after a failed call: wait out a 429 or an outage, send a new message, or give up on the chat."""

import asyncio
import logging
import time

from msgspec.structs import replace

from ...chat_ids import is_basic_group, is_private
from ...service import Service, groups, merging, people
from ...service.faults import set_aside
from ...store.letter_sorts import PictureLetter, without_picture, without_target
from ..api.errors import Failed, Trouble
from .backlog import Backlog
from .chat_queue import ChatQueue, Cleanup, Paint, Post, Task
from .table_messages import Redraw, TableMessages

log = logging.getLogger(__name__)

LONGEST_BACKOFF_SECONDS = 4
PICTURE_TRIES = 3


class FailedCalls:
    def __init__(self, service: Service, backlog: Backlog) -> None:
        self._service, self._backlog = service, backlog

    async def paint_failed(self, queue: ChatQueue, paint: Paint, redraw: Redraw, failed: Failed) -> bool:
        """Returns True if the board or panel will be tried again."""
        live, chat = paint.live, queue.chat
        live.drawn.pop(chat, None)
        if failed.trouble is Trouble.UNKNOWN:
            # An edit that timed out may land later, over a newer prompt. So a panel is replaced, not edited again.
            live.unsure.add(chat)
        if failed.passing:
            self._retry(queue, paint, failed)
        elif redraw.shown.message is not None and _worth_a_send(chat, failed):
            (live.let_go if failed.trouble is Trouble.GONE else live.discard)(chat)
            self._backlog.add(chat, Paint(live, live.rank(chat), paint.since), again=True)
        elif _lost_private_topic(chat, redraw.topic, failed):
            live.lost_topics.add((chat, redraw.topic))
            self._backlog.add(chat, paint, again=True)
        else:
            await self._refused(queue, redraw.topic, failed)
            return False
        return True

    async def post_failed(
        self, queue: ChatQueue, post: Post, failed: Failed, live: TableMessages | None, *, edited: bool
    ) -> None:
        post.failures += failed.trouble is Trouble.UNKNOWN
        if failed.trouble is Trouble.MOVED:
            await self._refused(queue, None, failed)
            for moved in (post, *queue.posts.values()):
                moved.letter = replace(without_target(moved.letter), chat=failed.moved_to)
                self._backlog.add(failed.moved_to, moved)
            queue.posts.clear()
        elif _lost_private_topic(queue.chat, post.letter.topic, failed):
            post.letter = replace(post.letter, topic=None)
            self._backlog.add(queue.chat, post, again=True)
        elif isinstance(post.letter, PictureLetter) and (not failed.passing or post.failures >= PICTURE_TRIES):
            # A group may forbid photos and still take text.
            self.give_up_picture(queue, post, post.letter)
        elif failed.passing:
            self._retry(queue, post, failed)
        elif edited and _worth_a_send(queue.chat, failed):
            if live:
                live.let_go(queue.chat)
            post.letter = without_target(post.letter)
            self._backlog.add(queue.chat, post, again=True)
        else:
            await self._refused(queue, post.letter.topic, failed)
            self._backlog.posted(post)

    def give_up_picture(self, queue: ChatQueue, post: Post, letter: PictureLetter) -> None:
        if text := without_picture(letter):
            post.letter, post.png = text, None
            self._backlog.add(queue.chat, post, again=True)
        else:
            self._backlog.posted(post)

    def clean_up_later(self, chat: int, cleanup: Cleanup, failed: Failed) -> None:
        """Retries the clean-up after a pause, which does not hold up the chat's other calls."""
        live = cleanup.live
        cleanup.failures += 1
        live.open_tasks += 1

        def again() -> None:
            live.cleaning.discard(chat)
            self._backlog.add(chat, cleanup, again=True)
            self._backlog.close_task(live)

        asyncio.get_running_loop().call_later(failed.pause(cleanup.failures, LONGEST_BACKOFF_SECONDS), again)

    def _retry(self, queue: ChatQueue, task: Task, failed: Failed) -> None:
        queue.failures += 1
        wait = failed.pause(queue.failures, LONGEST_BACKOFF_SECONDS)
        queue.held_until = time.monotonic() + wait
        self._backlog.add(queue.chat, task, again=True)

    async def _refused(self, queue: ChatQueue, topic: int | None, failed: Failed) -> None:
        """Tells the service what a refusal reveals about a chat, and drops what can no longer be sent there."""
        chat, run = queue.chat, self._service.run
        if failed.trouble not in (Trouble.MOVED, Trouble.SHUT, Trouble.TOPIC_SHUT):
            log.error("Telegram rejected a message to chat %s: %s", chat, failed)
            return
        log.info("Chat %s: %s", chat, failed)
        # A closed General topic gives the same error as a group that has removed the bot, so in a group only this
        # topic is given up.
        only = None if is_private(chat) else topic or 0
        if failed.trouble is not Trouble.MOVED:
            for post in [post for post in queue.posts.values() if only in (None, post.letter.topic or 0)]:
                self._backlog.posted(queue.posts.pop(post.name))
        try:
            if failed.trouble is Trouble.MOVED:
                await run(lambda work: merging.upgrade(work, chat, failed.moved_to))
            elif is_private(chat):
                await run(lambda work: people.unreachable(work, chat))
            else:
                await run(lambda work: groups.shut_out(work, chat, only))
        except Exception as error:
            set_aside(f"news of chat {chat}", error)


def _worth_a_send(chat: int, failed: Failed) -> bool:
    """Whether to send a new message after a refused edit.

    In a basic group, only a new message shows whether the group has been upgraded or has shut the bot out.
    """
    return failed.trouble in (Trouble.GONE, Trouble.REJECTED) or (
        failed.trouble is Trouble.SHUT and is_basic_group(chat)
    )


def _lost_private_topic(chat: int, topic: int | None, failed: Failed) -> bool:
    return failed.trouble is Trouble.TOPIC_SHUT and is_private(chat) and topic is not None
