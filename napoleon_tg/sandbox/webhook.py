"""Delivery of updates to a webhook, which must be on this machine."""

import asyncio
import ipaddress
from collections import deque

import aiohttp
from yarl import URL

from .clock import SandboxClock
from .errors import Json
from .updates import Update, UpdateQueue

MAX_BACKOFF = 60


def is_loopback(url: URL) -> bool:
    try:
        return url.host == "localhost" or ipaddress.ip_address(url.host or "").is_loopback
    except ValueError:
        return False


class WebhookCaller:
    """Calls a webhook on loopback. Any other address can be registered, but its updates stay pending."""

    def __init__(self, url: URL, secret: str, connections: int, updates: UpdateQueue, clock: SandboxClock) -> None:
        self.url = url
        self.secret = secret
        self.connections = connections
        self.last_error: Json = {}
        self._updates = updates
        self._clock = clock
        self._lanes: dict[tuple[str, int], deque[Update]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=connections),
            headers={"X-Telegram-Bot-Api-Secret-Token": secret} if secret else None,
            timeout=aiohttp.ClientTimeout(sock_read=60),
        )
        updates.courier = self._enqueue
        for update in updates.pending.values():
            self._enqueue(update)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._session.close()

    def _enqueue(self, update: Update) -> None:
        if not is_loopback(self.url):
            self._failed("The sandbox delivers only to loopback addresses")
            return
        if update.lane not in self._lanes:
            self._lanes[update.lane] = deque()
            task = asyncio.create_task(self._drain(update.lane))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._lanes[update.lane].append(update)

    async def _drain(self, lane: tuple[str, int]) -> None:
        waiting = self._lanes[lane]
        while waiting:
            update = waiting.popleft()
            await self._deliver(update)
            self._updates.pending.pop(update.id, None)
        del self._lanes[lane]

    async def _deliver(self, update: Update) -> None:
        backoff = 0
        while update.expires > self._clock.now():
            asked = ""
            try:
                async with self._session.post(self.url, json=update.to_json(), allow_redirects=False) as response:
                    await response.read()
                if 200 <= response.status < 300:
                    return
                self._failed(f"Wrong response from the webhook: {response.status} {response.reason}")
                asked = response.headers.get("Retry-After", "")
            except aiohttp.ClientConnectorError:
                self._failed("Connection refused")
            except TimeoutError:
                self._failed("Read timeout expired")
            except aiohttp.ClientError:
                self._failed("Connection reset by peer")
            await asyncio.sleep(min(int(asked) if asked.isdecimal() else backoff, MAX_BACKOFF))
            backoff = max(2, backoff * 2)

    def _failed(self, reason: str) -> None:
        self.last_error = {"last_error_date": int(self._clock.now()), "last_error_message": reason}
