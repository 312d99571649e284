"""The end-to-end harness starts, kills and restarts a store, and a stand-in for the bot."""

import signal
import sys

import pytest

from tests.support.running.redis_server import RedisServer

POLLER = """
import os, urllib.request
print("clock", os.environ.get("NAPOLEON_TURN_SECONDS"))
while True:
    urllib.request.urlopen("{TELEGRAM_API_URL}/bot{TELEGRAM_BOT_TOKEN}/getUpdates?timeout=50".format(**os.environ))
"""


@pytest.mark.parametrize("on_path", [True, False])
async def test_the_store_keeps_its_data_through_a_kill(monkeypatch, on_path):
    if not on_path:
        monkeypatch.setenv("PATH", "")
    async with RedisServer() as server:
        async with server.client() as redis:
            await redis.set("score", 3)
        await server.kill()
        await server.start()
        async with server.client() as redis:
            assert await redis.get("score") == b"3"


@pytest.mark.settings(NAPOLEON_TURN_SECONDS=5)
async def test_a_bot_is_started_killed_and_restarted(telegram, new_bot):
    bot = await new_bot(command=[sys.executable, "-c", POLLER]).start()
    await bot.restart(signal.SIGKILL, NAPOLEON_TURN_SECONDS=None)
    assert telegram.updates.polls == 2
    assert await bot.stop() == -signal.SIGTERM
    assert bot.log == "clock 5\nclock None\n"


async def test_a_bot_that_does_not_start_shows_its_log(new_bot):
    with pytest.raises(AssertionError, match="exited with 1:\nNo token"):
        await new_bot(command=[sys.executable, "-c", "raise SystemExit('No token')"]).start()
