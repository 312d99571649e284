"""The operator's side: commands that end by themselves, HTTP, and a look into the store."""

import asyncio
import contextlib
from typing import NamedTuple

import aiohttp
import pytest
from redis.asyncio import Redis

from napoleon_tg.demo.ports import free_port
from tests.support.running.bot_process import RUN
from tests.support.running.redis_server import RedisServer


class Ended(NamedTuple):
    status: int
    output: str

    def refusal(self):
        """The one line of a command that has failed."""
        assert self.status == 1, self.output
        (line,) = self.output.splitlines()
        assert line.startswith("napoleon-tg: ")
        return line


@pytest.fixture
def cli(new_bot):
    """Runs `napoleon-tg` with these words, in the bots' environment, and waits for its end."""

    async def run(*words, **settings):
        process = new_bot(command=(*RUN[:-1], *map(str, words)), **settings)
        await process.start(wait=False)
        return Ended(await process.exited(), process.log)

    return run


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True)) as session:

        async def ask(method, url, **options):
            async with session.request(method, url, **options) as response:
                return Ended(response.status, await response.text())

        yield ask


@pytest.fixture
def hook():
    """The settings of a webhook."""
    port = free_port()
    return {"PORT": port, "WEBHOOK_URL": f"http://127.0.0.1:{port}/telegram/hook"}


@pytest.fixture
async def redis(redis_server):
    async with Redis.from_url(redis_server.url) as client:
        yield client


@pytest.fixture
async def spare():
    """A client of a second, empty store, whose address is its `url`."""
    async with RedisServer() as server, Redis.from_url(server.url) as client:
        client.url = server.url
        yield client


@pytest.fixture
async def in_background():
    """Starts tasks, which are cancelled when the test ends."""
    tasks = []
    yield lambda work: tasks.append(asyncio.create_task(work)) or tasks[-1]
    for task in tasks:
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task
