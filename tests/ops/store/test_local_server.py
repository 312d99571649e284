"""The local server, through `connect`, on real processes."""

import asyncio
import os
import shutil
import signal
import stat
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from redis.exceptions import RedisError

from napoleon_tg.config import Settings
from napoleon_tg.errors import Fatal
from napoleon_tg.store.connect import connect
from tests.support.waiting import TIMEOUT, until

OWNER = """
import asyncio, signal, sys
from napoleon_tg.config import Settings
from napoleon_tg.store.connect import connect

async def main():
    async with connect(Settings(data_dir=sys.argv[1])) as client:
        try:
            await client.incr("starts")
            print((await client.info())["process_id"], flush=True)
            await asyncio.sleep(200)
        finally:
            await client.set("last word", "said")

# A shell starts a background job with SIGINT ignored, and its children inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
asyncio.run(main())
"""


@pytest.fixture
def settings(tmp_path):
    return Settings(data_dir=tmp_path / "data")


@pytest.fixture
def path_holds(tmp_path, monkeypatch):
    """Leaves on PATH only the given shell scripts."""

    def install(scripts):
        folder = tmp_path / "bin"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for name, script in scripts.items():
            (folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / name).chmod(0o755)
        monkeypatch.setenv("PATH", str(folder))

    return install


async def start_owner(settings):
    """Another process that owns the folder, and the id of its server."""
    pipe = asyncio.subprocess.PIPE
    owner = await asyncio.create_subprocess_exec(
        sys.executable, "-c", OWNER, settings.data_dir, stdout=pipe, stderr=pipe, start_new_session=True
    )
    return owner, int(await owner.stdout.readline())


async def server_id(client):
    return (await client.info())["process_id"]


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    # An orphan that has ended stays a zombie where nothing reaps it, as in a bare container.
    with suppress(OSError):
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    return True


async def when_back(client, key):
    async with asyncio.timeout(TIMEOUT):
        while True:
            with suppress(RedisError):
                return await client.get(key)
            await asyncio.sleep(0.05)


async def refusal(settings, **options):
    with pytest.raises(Fatal) as caught:
        async with connect(settings, **options):
            pass
    assert "\n" not in str(caught.value)
    return str(caught.value)


async def write(settings, *keys):
    async with connect(settings) as client:
        for key in keys:
            await client.set(key, "kept")


async def stored(settings):
    async with connect(settings) as client:
        return {key.decode() for key in await client.keys()}


def append_only_file(settings):
    (file,) = (path for path in settings.data_dir.rglob("appendonly*.aof") if ".base." not in path.name)
    return file


async def test_server_is_private_durable_and_gone_after_a_clean_stop(settings):
    settings.data_dir.mkdir(mode=0o755)
    async with connect(settings) as client:
        await client.set("game", "kept")
        config, pid = await client.config_get("*"), await server_id(client)
        assert (config["port"], config["appendonly"], config["appendfsync"]) == ("0", "yes", "always")
        assert os.getpgid(pid) == pid
    assert not is_running(pid)
    assert stat.S_IMODE(settings.data_dir.stat().st_mode) == 0o700
    assert stat.S_IMODE(append_only_file(settings).stat().st_mode) == 0o600
    assert await stored(settings) == {"game"}


async def test_an_error_in_the_block_passes_through_and_stops_the_server(settings):
    with pytest.raises(FileNotFoundError):
        async with connect(settings) as client:
            pid = await server_id(client)
            raise FileNotFoundError
    assert not is_running(pid)


async def test_ctrl_c_reaches_the_bot_first_and_leaves_no_orphan(settings):
    owner, pid = await start_owner(settings)
    os.killpg(owner.pid, signal.SIGINT)
    await owner.communicate()
    assert not is_running(pid)
    assert await stored(settings) == {"starts", "last word"}


@pytest.mark.parametrize("own", [True, False])
async def test_a_start_after_kill_9_replaces_the_orphan(settings, own):
    owner, orphan = await start_owner(settings)
    owner.kill()
    await owner.communicate()
    assert is_running(orphan)
    async with connect(settings, own=own) as client:
        assert await server_id(client) != orphan
        assert await client.get("starts") == b"1"
    await until(lambda: not is_running(orphan))


async def test_no_second_server_starts_beside_an_orphan_that_does_not_answer(settings, monkeypatch):
    owner, orphan = await start_owner(settings)
    owner.kill()
    await owner.communicate()
    os.kill(orphan, signal.SIGSTOP)
    monkeypatch.setattr("napoleon_tg.store.local.server._TIMEOUT_SECONDS", 0.1)
    try:
        assert "end the process whose id is in" in await refusal(settings)
        assert int((settings.data_dir / "server.pid").read_text()) == orphan
    finally:
        os.kill(orphan, signal.SIGKILL)


async def test_a_server_that_dies_is_started_again_each_time(settings):
    async with connect(settings) as client:
        for count, death in enumerate((signal.SIGKILL, signal.SIGTERM), 1):
            await client.incr("moves")
            pid = await server_id(client)
            os.kill(pid, death)
            await until(lambda pid=pid: not is_running(pid))
            assert await when_back(client, "moves") == b"%d" % count
        pid = await server_id(client)
    assert not is_running(pid)


async def test_a_restart_that_fails_is_tried_again(settings, monkeypatch, caplog):
    monkeypatch.setattr("napoleon_tg.store.local.server._RETRY_SECONDS", 0.05)
    async with connect(settings) as client:
        await client.set("game", "kept")
        record = settings.data_dir / "server.txt"
        good = record.read_text()
        record.write_text("?")
        os.kill(await server_id(client), signal.SIGKILL)
        await until(lambda: "server.txt is damaged" in caplog.text)
        record.write_text(good)
        assert await when_back(client, "game") == b"kept"


async def test_a_folder_in_use_refuses_an_owner_and_serves_a_guest(settings, monkeypatch):
    monkeypatch.setattr("napoleon_tg.store.local.server._HANDOVER_SECONDS", 0.1)
    async with connect(settings) as client:
        assert "is in use by another napoleon-tg" in await refusal(settings)
        async with connect(settings, own=False) as guest:
            pid = await server_id(guest)
        assert await server_id(client) == pid


async def test_a_guest_with_no_bot_runs_the_server_for_the_duration(settings):
    await write(settings, "game")
    async with connect(settings, own=False) as client:
        assert await client.get("game") == b"kept"
        pid = await server_id(client)
    assert not is_running(pid)


@pytest.mark.parametrize("bundled", [False, True])
async def test_a_cut_off_file_loads_up_to_its_last_whole_commit(settings, path_holds, bundled):
    if bundled:
        path_holds({})
    async with connect(settings) as client:
        await client.set("whole", "kept")
        await client.eval("redis.call('SET', 'first half', 1) redis.call('SET', 'second half', 2)", 0)
    file = append_only_file(settings)
    file.write_bytes(file.read_bytes()[:-20])
    await write(settings, "later")
    assert await stored(settings) == {"whole", "later"}


async def test_damaged_data_is_reported_and_left_as_it_is(settings):
    await write(settings, "one", "two")
    file = append_only_file(settings)
    damaged = file.read_bytes().replace(b"*3", b"!3", 1)
    file.write_bytes(damaged)
    message = await refusal(settings)
    assert "Bad file format" in message and "restore a backup" in message
    assert file.read_bytes() == damaged


@pytest.mark.parametrize("name", ["long" * 50 + "/" + "er" * 100, "--a b \"c\" 'd' #?%41 $e\\\n", "caffè ♠"])
async def test_long_and_odd_folders_work(tmp_path, name):
    settings = Settings(data_dir=tmp_path / name)
    async with connect(settings) as client, connect(settings, own=False) as guest:
        await client.set("game", "kept")
        assert await guest.get("game") == b"kept"
    assert b"kept" in append_only_file(settings).read_bytes()


async def test_a_long_folder_works_without_proc(tmp_path, monkeypatch):
    monkeypatch.setattr("napoleon_tg.store.local.folder._OPEN_FILES", tmp_path / "absent")
    async with connect(Settings(data_dir=tmp_path / ("long" * 50))) as client:
        alias = Path(client.connection_pool.connection_kwargs["path"])
        assert alias.is_socket()
    assert not alias.parent.parent.exists()


async def test_a_locale_that_is_not_installed_does_no_harm(settings, path_holds, monkeypatch):
    path_holds({})
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    assert await stored(settings) == set()


async def test_a_path_that_cannot_be_the_bots_folder_is_refused(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared").chmod(0o1777)
    for name in ("file", "file/below", "shared", "x" * 300):
        assert "set NAPOLEON_DATA_DIR" in await refusal(Settings(data_dir=tmp_path / name))
    assert stat.S_IMODE((tmp_path / "shared").stat().st_mode) == 0o1777


async def test_a_folder_keeps_to_the_bundled_valkey_when_redis_arrives(settings, path_holds):
    path_holds({})
    await write(settings, "game")
    path_holds({"redis-server": "echo Redis server v=99.0.0"})
    assert await stored(settings) == {"game"}


@pytest.mark.parametrize("script", ["echo Redis server v=5.0.7", "exit 1"])
async def test_an_ancient_or_broken_server_on_path_is_passed_over(settings, path_holds, script):
    path_holds({"redis-server": script})
    async with connect(settings) as client:
        assert (await client.info())["server_name"] == "valkey"


async def test_a_server_on_path_comes_first_but_a_failed_start_binds_nothing(settings, path_holds):
    path_holds({"redis-server": "echo Redis server v=7.4.0"})
    assert "did not start" in await refusal(settings)
    path_holds({})
    assert await stored(settings) == set()


@pytest.mark.parametrize(
    ("writer", "banner", "said"),
    [
        ("Redis 7.4", "Valkey server v=9.0.0", "no redis-server is on PATH: install Redis 7.4 or later"),
        ("Redis 7.4", "Redis server v=7.2.11", "only the older Redis 7.2 is installed: install Redis 7.4 or later"),
        ("Valkey 99.0", "Server v=7.2.5", "only the older Valkey 7.2 is installed: install Valkey 99.0 or later"),
    ],
)
async def test_data_is_never_opened_by_another_kind_or_an_older_server(settings, path_holds, writer, banner, said):
    (settings.data_dir / "appendonlydir").mkdir(parents=True)
    (settings.data_dir / "server.txt").write_text(writer)
    path_holds({"redis-server": f"echo {banner}"})
    assert said in await refusal(settings)


async def test_an_upgrade_is_recorded(settings, path_holds):
    path_holds({})
    await write(settings, "game")
    record = settings.data_dir / "server.txt"
    current = record.read_text()
    record.write_text("Valkey 7.2")
    assert await stored(settings) == {"game"}
    assert record.read_text() == current


@pytest.mark.parametrize(("variable", "platform"), [("DYNO", "Heroku"), ("K_SERVICE", "Cloud Run")])
async def test_a_temporary_disk_is_refused_even_with_a_mount(settings, monkeypatch, variable, platform):
    monkeypatch.setenv(variable, "web.1")
    monkeypatch.setattr(os.path, "ismount", lambda path: True)
    message = await refusal(settings)
    assert platform in message and "temporary" in message and "set REDIS_URL" in message
    assert not settings.data_dir.exists()


async def test_a_platform_with_volumes_needs_the_folder_on_one(settings, tmp_path, monkeypatch):
    monkeypatch.setenv("FLY_APP_NAME", "napoleon")
    mounts = {Path("/")}
    monkeypatch.setattr(os.path, "ismount", mounts.__contains__)
    assert "on a mounted volume" in await refusal(settings)
    mounts.add(tmp_path.resolve())
    assert await stored(settings) == set()
