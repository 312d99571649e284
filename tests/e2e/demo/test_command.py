"""Starting and stopping the demo, and whom its server answers."""

import asyncio
import os
import signal
import socket

import aiohttp
import pytest

from napoleon_tg.demo import demo_settings
from napoleon_tg.errors import Fatal
from tests.support.waiting import TIMEOUT

ARRIVE = {"do": "arrive", "person": 0, "language": "en"}


async def group_shows(session, text):
    async with asyncio.timeout(TIMEOUT), session.ws_connect("/watch/0") as page:
        while True:
            messages = (await page.receive_json())["group"]["messages"]
            if any(text in message["text"] for message in messages):
                return messages


def own_page(demo):
    return aiohttp.ClientSession(demo.url, headers={"Origin": demo.url})


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP], ids=lambda number: number.name)
async def test_it_touches_nothing_of_the_real_bot_and_leaves_nothing_behind(new_demo, tmp_path, number):
    calls = []
    async with await asyncio.start_server(lambda _, writer: calls.append(writer), "127.0.0.1", 0) as real:
        place = f"127.0.0.1:{real.sockets[0].getsockname()[1]}"
        (tmp_path / ".env").write_text(f"REDIS_URL=redis://{place}\nnot a setting\n")
        demo = await new_demo(
            TELEGRAM_BOT_TOKEN="not a token",
            TELEGRAM_API_URL=f"http://{place}",
            REDIS_URL=f"redis://{place}",
            WEBHOOK_URL="nonsense",
            NAPOLEON_DATA_DIR=str(tmp_path / "data"),
            NAPOLEON_ALLOWED_CHATS="-1",
            XDG_DATA_HOME=str(tmp_path / "data"),
            http_proxy=f"http://{place}",
            no_proxy="",
        )
        await demo.ready()
        async with own_page(demo) as session:
            await session.post("/act", json=ARRIVE)
            await group_shows(session, "Napoleon")
            [pid_file] = demo.temporary.glob("*/server.pid")
            store = int(pid_file.read_text())
            async with session.ws_connect("/watch/0"):
                assert await demo.stop(number) == (0, "")
    assert calls == []
    assert sorted(path.name for path in tmp_path.rglob("*")) == [".env", "tmp"]
    with pytest.raises(ProcessLookupError):
        os.kill(store, 0)


async def test_a_port_in_use_gets_one_line(new_demo):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        demo = await new_demo(PORT=str(port))
        line = f"napoleon-tg: Cannot listen on port {port} (address already in use): set PORT to another, or unset it."
        assert await demo.ended() == (1, f"{line}\n")
    assert list(demo.temporary.iterdir()) == []


def test_the_port_and_the_pace_come_from_the_environment():
    pace = {"NAPOLEON_TURN_SECONDS": "5", "NAPOLEON_COMPUTER_SECONDS": "0", "NAPOLEON_ROUND_PAUSE_SECONDS": "2.5"}
    given = demo_settings(pace | {"PORT": "8123"})
    assert (given.port, given.turn_seconds, given.computer_seconds, given.round_pause_seconds) == (8123, 5, 0, 2.5)
    assert demo_settings({"PORT": " "}).port == 0


@pytest.mark.parametrize(("name", "value"), [("PORT", "http"), ("PORT", "70000"), ("NAPOLEON_TURN_SECONDS", "0")])
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(Fatal, match=f"^{name} must be a "):
        demo_settings({name: value})


async def test_the_server_answers_only_sound_requests_from_its_own_page(demo):
    say = {"do": "send", "person": 0, "chat": "group", "text": "refused"}
    strangers = [
        {},
        {"Origin": "null"},
        {"Origin": "https://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://example.org", "Host": "example.org"},
    ]
    async with aiohttp.ClientSession(demo.url) as session:
        for headers in strangers:
            assert (await session.post("/act", json=say, headers=headers)).status == 403
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await session.ws_connect("/watch/0", headers=headers)
        assert (await session.get("/", headers={"Host": "example.org"})).status == 403
        policy = (await session.get("/")).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy

    async with own_page(demo) as session:
        for change in ({"do": "dance"}, {"person": 9}, {"person": -1}, {"text": " "}, {"text": "x" * 4097}):
            assert (await session.post("/act", json=say | change)).status == 400
        for body in (b"", b"{", b"[]", b'{"do": "open", "person": 0, "url": "\xff"}'):
            assert (await session.post("/act", data=body)).status == 400
        for path in ("/server.py", "/watch/9", "/photos/1/1", "/documents/1/1"):
            assert (await session.get(path)).status == 404
        link = await session.post("/act", json={"do": "open", "person": 0, "url": "https://example.org"})
        assert await link.json() == {"trouble": "outside"}
        await session.post("/act", json=say | {"text": "allowed"})
        assert [message["text"] for message in await group_shows(session, "allowed")] == ["allowed"]
