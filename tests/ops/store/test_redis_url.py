"""Connecting to the server at REDIS_URL."""

import asyncio
import socket
import sys
from contextlib import asynccontextmanager

import pytest
from redis import exceptions

from napoleon_tg.config import Settings
from napoleon_tg.errors import Fatal
from napoleon_tg.store.connect import connect


@pytest.fixture
async def server(tmp_path_factory):
    """A client of a real server, and that server's socket."""
    async with connect(Settings(data_dir=tmp_path_factory.mktemp("r"))) as client:
        yield client, client.connection_pool.connection_kwargs["path"]


@asynccontextmanager
async def scripted(answer):
    """The URL of a server that replies with `answer(command name)`, and hangs up if that is None."""

    async def serve(reader, writer):
        while header := await reader.readline():
            lines = [await reader.readline() for _ in range(2 * int(header[1:]))]
            if (reply := answer(lines[1].strip())) is None:
                break
            writer.write(reply + b"\r\n")
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as listener:
        yield f"redis://:hunter2@127.0.0.1:{listener.sockets[0].getsockname()[1]}"


async def refusal(url):
    with pytest.raises(Fatal) as caught:
        async with connect(Settings(redis_url=url)):
            pass
    message = str(caught.value)
    assert "REDIS_URL" in message and "hunter2" not in message and "\n" not in message
    return message


async def test_replies_are_bytes_and_no_local_server_starts(server, tmp_path, monkeypatch):
    admin, path = server
    await admin.config_set("requirepass", "p@ss/word")
    monkeypatch.setenv("DYNO", "web.1")
    url = f"unix://:p%40ss%2Fword@{path}?decode_responses=true&protocol=3"
    async with connect(Settings(redis_url=url, data_dir=tmp_path / "unused")) as client:
        await client.hset("table", "turn", 1)
        assert await client.hgetall("table") == {b"turn": b"1"}
    assert not (tmp_path / "unused").exists()


async def test_more_callers_than_connections_wait_their_turn(server):
    client, _ = server
    assert await asyncio.gather(*(client.echo(number) for number in range(200))) == [b"%d" % n for n in range(200)]


async def test_a_pool_full_of_closed_connections_costs_one_retry_at_most(server):
    admin, path = server
    async with connect(Settings(redis_url=f"unix://{path}")) as client:
        await asyncio.gather(*(client.blpop(["nothing"], 0.05) for _ in range(8)))
        assert await admin.client_kill_filter(_type="normal", skipme=True) > 1
        try:
            count = await client.incr("count")
        except exceptions.ConnectionError:
            count = await client.incr("count")
        assert count == 1


async def test_a_command_whose_outcome_is_unknown_is_not_sent_again():
    heard = []

    def answer(command):
        heard.append(command)
        return {b"INCRBY": None, b"PING": b"+PONG"}.get(command, b"+OK")

    async with scripted(answer) as url, connect(Settings(redis_url=url)) as client:
        with pytest.raises(exceptions.ConnectionError):
            await client.incr("count")
    assert heard.count(b"INCRBY") == 1


async def test_it_waits_while_the_server_loads():
    pings = [b"-LOADING the dataset is being read", b"-LOADING the dataset is being read", b"+PONG"]
    async with (
        scripted(lambda command: pings.pop(0) if command == b"PING" else b"+OK") as url,
        connect(Settings(redis_url=url)),
    ):
        assert pings == []


async def test_a_wrong_or_missing_password_is_refused(server):
    admin, path = server
    await admin.config_set("requirepass", "right")
    assert "refused the login" in await refusal(f"unix://:hunter2@{path}")
    assert "refused the login" in await refusal(f"unix://{path}")


async def test_a_database_that_does_not_exist_is_refused(server):
    assert "out of range" in await refusal(f"unix://{server[1]}?db=99")


async def test_an_unreachable_server_is_named(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}"
        for scheme in ("redis", "rediss"):
            assert f"Cannot reach Redis at {place}" in await refusal(f"{scheme}://:hunter2@{place}/0")
    assert "Cannot reach Redis" in await refusal(f"unix://{tmp_path}/none?password=hunter2")


@pytest.mark.parametrize("reply", [b"HTTP/1.1 400 Bad Request", b"-ERR unknown command, with args: 'hunter2'", None])
async def test_a_server_that_is_not_redis_is_refused(reply):
    async with scripted(lambda command: reply) as url:
        assert "127.0.0.1" in await refusal(url)


@pytest.mark.parametrize("option", ["colour=red", "socket_timeout=soon"])
async def test_a_bad_option_is_refused(tmp_path, option):
    assert "option" in await refusal(f"unix://{tmp_path}/none?{option}")


async def test_windows_is_asked_for_a_url(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert "Windows" in await refusal(None)
