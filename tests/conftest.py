"""Fixtures for end-to-end tests: the real bot in its own process, a real Redis, and the sandbox as Telegram.

async def test_a_match_scores_as_the_taps_say(telegram, bot):
    table = await open_table(telegram, 4, "/new 1", patience=None)
    tally = Tally(table)
    await table.play_to_end()
    assert await table.score() == tally.totals
"""

import contextlib
import os
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from redis.asyncio import Redis

from napoleon_tg.bot.inbound import jobs
from napoleon_tg.bot.outbound.budgets import Budgets
from napoleon_tg.config import load_settings
from napoleon_tg.sandbox import Sandbox
from tests.support.bot_process import BotProcess
from tests.support.desk import Desk
from tests.support.made_up_past import Season
from tests.support.redis_server import RedisServer

pytest.register_assert_rewrite("tests.support.club", "tests.support.secrecy")

from tests.support.club import Club  # noqa: E402


def pytest_configure(config):
    config.addinivalue_line("markers", "settings(**variables): the environment of this test's bots; None unsets one")
    config.addinivalue_line("markers", "allow(*faults): let the bot off for a 'traceback' or a 'malformed' call")


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Reads the settings in this process, from this `.env` and these variables. No others are in the environment."""
    monkeypatch.chdir(tmp_path)
    for name in os.environ.keys() - {"PATH", "HOME"}:
        monkeypatch.delenv(name)

    def load(file=None, **environment):
        if file is not None:
            Path(".env").write_bytes(file if isinstance(file, bytes) else file.encode())
        for name, value in environment.items():
            monkeypatch.setenv(name, str(value))
        return load_settings()

    return load


@pytest.fixture
async def telegram():
    async with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture
async def redis_server():
    async with RedisServer() as server:
        yield server


@pytest.fixture
async def new_bot(request, telegram, redis_server, tmp_path):
    """Makes bots that are not yet started, on one store. Afterwards it ends them, and checks how they behaved."""
    marked = {}
    for marker in reversed(list(request.node.iter_markers("settings"))):
        marked |= marker.kwargs
    allowed = {fault for marker in request.node.iter_markers("allow") for fault in marker.args}
    bots = []

    async with contextlib.AsyncExitStack() as stack:

        def make(**settings):
            settings = {"REDIS_URL": redis_server.url} | marked | settings
            bots.append(BotProcess(telegram, tmp_path / f"bot{len(bots)}", **settings))
            stack.push_async_callback(bots[-1].close)
            return bots[-1]

        yield make

    log = "\n".join(bot.log for bot in bots)
    print(log[-20_000:])  # pytest shows it if the test failed.
    assert telegram.token.partition(":")[2] not in log, "The token is in the bot's log"
    # The bot writes an exception on one line, after a bar.
    raised = re.search(r"Traceback \(most recent call last\)|^\S+ (ERROR|CRITICAL) .* \| ", log, re.MULTILINE)
    if "traceback" not in allowed and raised:
        pytest.fail(f"The bot logged an exception:\n{log[raised.start() :][:5000]}", pytrace=False)
    if "malformed" not in allowed and telegram.malformed:
        call = telegram.malformed[0]
        pytest.fail(f"The bot made a malformed call: {call.method}: {call.error}\n{call.params!s:.2000}", pytrace=False)


@pytest.fixture
async def bot(new_bot):
    """The bot, running."""
    return await new_bot().start()


@pytest.fixture
async def empty_club(telegram, bot):
    """The club's helpers and its referee, with no table next door."""
    async with contextlib.aclosing(Club(telegram, bot)) as club:
        yield club


@pytest.fixture
async def club(telegram, bot):
    """The bot, with a table in another group that must not notice anything that the test does."""
    async with contextlib.aclosing(Club(telegram, bot)) as club:
        neighbours = await club.table(title="Next door", settings=["A day"])
        await club.settled()
        chats = [neighbours.group, *(player.chat for player in neighbours.players)]
        before, mover = len(club.calls_to(*chats)), neighbours.on_turn

        yield club

        assert club.calls_to(*chats)[before:] == [], "Another table was disturbed"
        await neighbours.play_until(lambda: neighbours.on_turn not in (None, mover))


@pytest.fixture
async def desk(redis_server):
    """With raised budgets, so that no rate stands in the way."""
    async with Redis.from_url(redis_server.url) as redis:
        yield Desk(redis)


@pytest.fixture
def strict(desk, monkeypatch):
    """At the default budgets. Its rates go by its own `seconds`."""
    strict = Desk(desk.store.redis, Budgets())
    monkeypatch.setattr(jobs, "time", SimpleNamespace(monotonic=lambda: strict.seconds))
    return strict


@pytest.fixture
async def season(redis_server, telegram):
    async with Season.at(redis_server, telegram) as season:
        yield season


@pytest.fixture
def people(telegram):
    return [telegram.person(name) for name in ("Ann", "Bo", "Cy", "Di")]


@pytest.fixture
def group(telegram, people):
    return telegram.group("Card night", people)
