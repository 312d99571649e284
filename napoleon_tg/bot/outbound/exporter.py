"""Builds and sends the spreadsheet that a letter describes.

The letter stays in the outbox until it is sent, so if the bot is killed, the work only starts again. The chat's other
messages are sent in the meantime.
"""

import asyncio
import logging
import sys
from asyncio.subprocess import PIPE
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from weakref import WeakKeyDictionary

import msgspec

from ...chat_ids import is_group
from ...scoreboard.book import Book
from ...service import Service, Work, exports
from ...service.core import RETRY_SECONDS
from ...service.faults import set_aside
from ...service.ledger_pages import open_ledger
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
AGAIN_SECONDS = 5
UPLOAD_TRIES = 3
MOST_BYTES = 50 * 2**20
"""The largest file that Telegram lets a bot send."""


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
                try:
                    self._files[post] = await self._build(letter.export)
                except ChildProcessError:
                    # The signal that stops the bot can reach the writer first. Pausing lets the bot stop with the
                    # letter still in the outbox, for its next start.
                    await asyncio.sleep(AGAIN_SECONDS)
                    self._files[post] = await self._build(letter.export)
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
        writer = await asyncio.create_subprocess_exec(
            sys.executable, "-m", spreadsheet.__name__, stdin=PIPE, stdout=PIPE, stderr=PIPE
        )
        try:
            assert writer.stdin is not None
            # A broken pipe means that the writer has failed, and its error output says why.
            with suppress(ConnectionError, RuntimeError):
                await self._feed(writer.stdin, order)
            content, complaint = await writer.communicate()
        finally:
            if writer.returncode is None:
                with suppress(ProcessLookupError):
                    writer.terminate()
        if writer.returncode:
            reason = complaint.decode(errors="replace").strip().rpartition("\n")[2]
            raise ChildProcessError(f"its writer exited with {writer.returncode}: {reason}")
        if len(content) > MOST_BYTES:
            raise RuntimeError("it is larger than Telegram allows")
        return content

    async def _feed(self, pipe: asyncio.StreamWriter, order: spreadsheet.Order) -> None:
        """Passes the ledger's pages to the writer without decoding them, and no faster than it reads them."""
        pipe.write(msgspec.json.encode(order) + b"\n")
        pages = Book(order.length).pages
        for start in range(0, len(pages), PAGES_AT_ONCE):
            names = [LEDGER.name(f"{order.group}:{page}") for page in pages[start : start + PAGES_AT_ONCE]]
            pipe.write(b"".join(body.replace(b"\n", b" ") + b"\n" for body in await self._read(names)))
            await pipe.drain()

    async def _read(self, names: list[str]) -> list[bytes]:
        while True:
            try:
                return await self._service.store.read(names)
            except StoreDown:
                await asyncio.sleep(RETRY_SECONDS)


async def _order(work: Work, export: Export) -> spreadsheet.Order:
    ledger = await open_ledger(work, export.group)
    people = await ledger.people(ledger.roster)
    return spreadsheet.Order(export.group, export.language, ledger.book.length, ledger.book.void, people)
