"""Builds and sends the spreadsheet that a letter describes.

The letter stays in the outbox until it is sent, so if the bot is killed, the work only starts again. The chat's other
messages are sent in the meantime.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from ...background.runner import Runner, again_after_a_crash
from ...background.scratch import scratch_folder
from ...chat_ids import is_group
from ...scoreboard.book import Book
from ...service import Service, Work
from ...service.core import RETRY_SECONDS
from ...service.faults import set_aside
from ...service.scores import exports
from ...service.scores.ledger_pages import open_ledger
from ...store.documents import LEDGER
from ...store.letter_sorts import ExportLetter
from ...store.outbox import Export
from ...store.store import StoreDown
from ...tasks import Background
from ..api.errors import Failed, Trouble
from ..api.gateway import Gateway
from . import spreadsheet
from .backlog import Backlog
from .chat_queue import ChatQueue, Post
from .failed_calls import FailedCalls

log = logging.getLogger(__name__)

PAGES_AT_ONCE = 16
WRITING_SECONDS, WRITING_SECONDS_PER_ITEM = 60, 0.01
"""A writer that takes longer than these two together has hung."""
UPLOAD_TRIES = 3
MOST_BYTES = 50 * 2**20
"""The largest file that Telegram lets a bot send."""
_NICENESS = 10


class Exporter:
    def __init__(self, service: Service, gateway: Gateway, backlog: Backlog, failed: FailedCalls) -> None:
        self._service, self._gateway, self._backlog, self._failed = service, gateway, backlog, failed
        self._files: WeakKeyDictionary[Post, bytes] = WeakKeyDictionary()
        self._tasks = Background()
        self._one_at_a_time = asyncio.Lock()

    def ready(self, post: Post, letter: ExportLetter) -> bool:
        """Whether the file is built. If not, this starts to build it, and the post is queued again afterwards."""
        if post not in self._files:
            self._tasks.start(self._prepare(post, letter))
        return post in self._files

    async def send(
        self,
        queue: ChatQueue,
        post: Post,
        letter: ExportLetter,
        track: Callable[[int, Awaitable[int]], Awaitable[int]],
    ) -> None:
        """Uploads the file. The call goes through `track`, which records the chat's newest message."""
        content = self._files[post]
        name = f"napoleon-{datetime.fromtimestamp(self._service.clock(), UTC):%Y-%m-%d}.xlsx"
        try:
            await track(queue.chat, self._gateway.send_file(queue.chat, name, content, letter.screen, letter.topic))
        except Failed as failed:
            if failed.trouble is Trouble.SHUT and is_group(queue.chat):
                # A group may forbid files and still take text, so this refusal must not silence its tables.
                bot = self._gateway.bot.username
                await self._instead(post, lambda work: exports.send_in_private(work, letter, bot))
            elif failed.trouble is Trouble.REJECTED or post.failures >= UPLOAD_TRIES - 1:
                log.warning("A spreadsheet for chat %s was given up: %s", queue.chat, failed)
                await self._instead(post, lambda work: exports.apologise(work, letter))
            else:
                await self._failed.post_failed(queue, post, failed, None, edited=False)
        else:
            queue.failures = 0
            self._backlog.posted(post)

    async def close(self) -> None:
        await self._tasks.close()

    async def _prepare(self, post: Post, letter: ExportLetter) -> None:
        try:
            async with self._one_at_a_time:
                self._files[post] = await again_after_a_crash(partial(self._build, letter.export))
        except Exception as error:
            set_aside("a spreadsheet", error)
            await self._instead(post, lambda work: exports.apologise(work, letter))
        else:
            self._backlog.add(letter.chat, post, again=True)

    async def _instead(self, post: Post, step: Callable[[Work], Awaitable[None]]) -> None:
        await self._service.run(step)
        self._backlog.posted(post)

    async def _build(self, export: Export) -> bytes:
        order = await self._service.run(lambda work: _order(work, export))
        assert order is not None
        writer = Runner(_NICENESS, idle_seconds=0)
        with scratch_folder() as writer.folder:
            await self._copy_pages(order, writer.folder / spreadsheet.PAGES_FILE)
            seconds = WRITING_SECONDS + order.length * WRITING_SECONDS_PER_ITEM
            try:
                content = await writer.run(partial(spreadsheet.write_from_pages, order, writer.folder), seconds)
            finally:
                await writer.stop()
        if len(content) > MOST_BYTES:
            raise RuntimeError("it is larger than Telegram allows")
        return content

    async def _copy_pages(self, order: spreadsheet.Order, path: Path) -> None:
        """Copies the ledger's pages to a file, without decoding them."""
        pages = Book(order.length).pages
        with path.open("wb") as file:
            for start in range(0, len(pages), PAGES_AT_ONCE):
                names = [LEDGER.name(f"{order.group}:{page}") for page in pages[start : start + PAGES_AT_ONCE]]
                file.writelines(body.replace(b"\n", b" ") + b"\n" for body in await self._read(names))

    async def _read(self, names: list[str]) -> list[bytes]:
        while True:
            try:
                return await self._service.store.read(names)
            except StoreDown:
                await asyncio.sleep(RETRY_SECONDS)


async def _order(work: Work, export: Export) -> spreadsheet.Order:
    ledger = await open_ledger(work, export.group)
    book, people, retired = ledger.book, await ledger.people(ledger.members), ledger.members.keys() - ledger.ranked
    details = book.joined, tuple(retired), book.board.zone
    return spreadsheet.Order(export.group, export.language, book.length, book.void, people, *details)
