"""`run` with bad input, and how it stops."""

import signal
import socket

import pytest

from napoleon_tg.sandbox import Fault
from tests.support.waiting import until

WRONG_TOKEN = "7000000001:not-the-right-token"
LOCAL = {"REDIS_URL": None}

pytestmark = pytest.mark.cold_starts


@pytest.mark.parametrize(
    ("settings", "cure"),
    [
        ({"TELEGRAM_BOT_TOKEN": None}, "get a token from @BotFather"),
        ({"TELEGRAM_BOT_TOKEN": "not-the-right-token"}, "TELEGRAM_BOT_TOKEN must be the whole token"),
        ({"TELEGRAM_BOT_TOKEN": WRONG_TOKEN, **LOCAL}, "copy the whole token from @BotFather"),
        ({"NAPOLEON_TURN_SECONDS": "soon"}, "NAPOLEON_TURN_SECONDS must be a number"),
        ({"DYNO": "web.1", **LOCAL}, "is temporary, so the local server would lose every game"),
    ],
)
async def test_a_bad_setting_gets_one_line(cli, settings, cure):
    line = (await cli("run", **settings)).refusal()
    assert cure in line and "not-the-right-token" not in line


async def test_an_unreachable_redis_gets_one_line(cli):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        ended = await cli("run", REDIS_URL=f"redis://:hush@127.0.0.1:{deaf.getsockname()[1]}")
    assert "start it, or mend REDIS_URL" in ended.refusal() and "hush" not in ended.output


async def test_a_port_in_use_gets_one_line(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ended = await cli("run", PORT=port, **LOCAL)
    assert f"Cannot listen on PORT {port} (Address already in use): choose another." in ended.refusal()


async def test_a_data_folder_in_use_gets_one_line(telegram, new_bot, cli):
    first = await new_bot(**LOCAL).start()
    ended = await cli("run", NAPOLEON_DATA_DIR=first.settings["NAPOLEON_DATA_DIR"], **LOCAL)
    assert "is in use by another napoleon-tg: stop that one" in ended.refusal()
    ann = telegram.person("Ann")
    await ann.chat.expect(after=ann.send("/help"))


@pytest.mark.allow("malformed")
async def test_a_webhook_that_telegram_refuses_ends_with_the_cure(cli, hook):
    ended = await cli("run", **hook | {"WEBHOOK_URL": "https://bot.invalid:444/"})
    assert ended.status == 1
    assert ended.output.splitlines()[-1].endswith("it must be public https, on port 443, 80, 88 or 8443.")


@pytest.mark.parametrize(
    ("how", "moment"),
    [
        (signal.SIGINT, "running"),
        (signal.SIGTERM, "running"),
        (signal.SIGINT, "waiting for Telegram"),
        (signal.SIGTERM, "starting the local server"),
    ],
)
async def test_a_signal_stops_it_cleanly(telegram, new_bot, how, moment):
    outage = telegram.inject(Fault("error", "getMe", chance=moment != "running"))
    bot = await new_bot(**LOCAL).start(wait=moment == "running")
    folder = bot.settings["NAPOLEON_DATA_DIR"]
    await until((folder / "server.log").exists)
    await until(lambda: outage.hits or moment != "waiting for Telegram")
    assert await bot.stop(how) == 0
    assert bot.log.endswith("Stopped. Every game goes on at the next start.\n") and "ERROR" not in bot.log
    assert not (folder / "server.pid").exists(), "The local server was left running"
