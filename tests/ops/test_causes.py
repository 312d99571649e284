"""Whatever stops the games is in the log once a minute, in /healthz, and in `doctor` with its cure."""

import asyncio
import logging
import resource
import socket
import sys
from contextlib import suppress
from types import SimpleNamespace

import pytest
from telegram.error import Conflict

from napoleon_tg.bot import watch
from napoleon_tg.bot.api import reach
from napoleon_tg.bot.api.checkup import check_telegram
from napoleon_tg.bot.api.errors import Failed, Trouble
from napoleon_tg.bot.api.transport import make_bot
from napoleon_tg.config import Settings
from napoleon_tg.demo.ports import free_port
from napoleon_tg.health import Cause, HealthLog
from napoleon_tg.sandbox import Fault
from napoleon_tg.store.checkup import check_store
from napoleon_tg.store.connect import connect
from napoleon_tg.store.local.trouble import local_trouble
from napoleon_tg.store.store import Lease, Store, StoreDown
from tests.support.backups import take_snapshot
from tests.support.waiting import TIMEOUT, until


class Patient:
    """A bot, seen in the three ways."""

    def __init__(self, bot, http):
        self.bot, self._http = bot, http

    async def healthz(self, text):
        async with asyncio.timeout(TIMEOUT):
            while True:
                with suppress(OSError):
                    status, body = await self._http("GET", f"http://127.0.0.1:{self.bot.settings['PORT']}/healthz")
                    if text in body:
                        return status
                await asyncio.sleep(0.1)

    async def doctor(self):
        names = ("TELEGRAM_BOT_TOKEN", "TELEGRAM_API_URL", "REDIS_URL", "NAPOLEON_DATA_DIR")
        settings = Settings(**{name: self.bot.settings[name] for name in names})
        found = [finding for check in (check_telegram, check_store) async for finding in check(settings)]
        return "\n".join(text for severity, text in found if severity == "FAULT")

    def lines(self, text):
        return [line for line in self.bot.log.splitlines() if text.lower() in line.lower()]

    async def suffers_from(self, cause, cure):
        assert await self.healthz(cause) == 503
        assert cure in (await until(lambda: self.lines(cause)))[0]
        async with asyncio.timeout(TIMEOUT):
            while not (cause.lower() in (faults := await self.doctor()).lower() and cure in faults):
                await asyncio.sleep(0.2)

    async def recovers(self):
        assert await self.healthz("ok\n") == 200
        await until(lambda: "Games go on again" in self.lines("napoleon_tg.health")[-1])


@pytest.fixture
def patient(new_bot, http):
    return lambda **settings: Patient(new_bot(PORT=free_port(), **settings), http)


async def test_telegram_is_out_of_reach_and_then_other_programs_take_the_updates(telegram, patient, in_background):
    telegram.inject(Fault("error", "getMe"))
    sick = patient()
    await sick.bot.start(wait=False)
    await sick.suffers_from("Telegram cannot be reached", "check the network")
    telegram.faults.clear()
    await sick.recovers()
    await until(lambda: telegram.updates.polls)

    async with make_bot(telegram.token, telegram.url) as other:
        await other.set_webhook(f"http://127.0.0.1:{free_port()}/another")
        await sick.suffers_from("another program has set a webhook", "/revoke")
        await other.delete_webhook()
        await sick.recovers()

        async def poll():
            while True:
                with suppress(Conflict):
                    await other.get_updates(timeout=10)

        rival = in_background(poll())
        await sick.suffers_from("another program polls", "/revoke")
        await until(lambda: sum(call.status == 409 for call in telegram.calls) >= 10)
        rival.cancel()
    assert len(sick.lines(" ERROR ")) <= 4 and not sick.lines(" WARNING ")


async def test_a_start_warns_of_a_store_with_no_persistence(new_bot, redis):
    bot = await new_bot().start()
    assert "WARNING" not in bot.log
    await redis.config_set("appendonly", "no")
    await bot.restart()
    assert "WARNING napoleon_tg.bot.worker: Persistence is off, so a restart of the store loses every game" in bot.log


async def test_a_store_that_takes_no_moves_loses_none(telegram, patient, redis):
    await redis.config_set("maxmemory-policy", "volatile-lru")
    sick = patient()
    await sick.bot.start()
    assert "maxmemory-policy noeviction" in sick.lines("WARNING napoleon_tg.bot.worker: The eviction policy")[0]
    await redis.config_set("maxmemory-policy", "noeviction")

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for harm, mending, cause, cure in (
            ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0", "out of memory", "maxmemory"),
            (f"REPLICAOF 127.0.0.1 {deaf.getsockname()[1]}", "REPLICAOF NO ONE", "read-only", "primary"),
            ("ACL SETUSER default -@scripting", "ACL SETUSER default +@all", "Lua scripts", "+@scripting"),
        ):
            await redis.execute_command(*harm.split())
            ann = telegram.person("Ann")
            asked = ann.send("/help")
            await sick.suffers_from(cause, cure)
            assert telegram.updates.pending
            await redis.execute_command(*mending.split())
            await ann.chat.expect(after=asked)
            await sick.recovers()


@pytest.mark.skipif(sys.platform != "linux", reason="It limits a process that is already running")
async def test_the_local_server_s_disk_fills(telegram, patient):
    sick = patient(REDIS_URL=None)
    bot = await sick.bot.start()
    async with connect(Settings(data_dir=bot.settings["NAPOLEON_DATA_DIR"]), own=False) as redis:
        await redis.set("ballast", "x" * 200_000)
        server = (await redis.info())["process_id"]
    _, hard = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    for process in (bot.process.pid, server):
        resource.prlimit(process, resource.RLIMIT_FSIZE, (200_000, hard))
    ann = telegram.person("Ann")
    asked = ann.send("/help")

    await sick.suffers_from("disk is full", "free some space")
    assert not sick.lines("starting it again") and not ann.chat.bot_messages
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (hard, hard))
    await ann.chat.expect(after=asked)
    await sick.recovers()
    assert await sick.doctor() == "" and not sick.lines("REDIS_URL")


def test_a_disk_with_no_room_for_a_note_is_found_out(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    assert local_trouble(tmp_path) is local_trouble(tmp_path / "missing") is None
    monkeypatch.setattr("os.fsync", full)
    assert local_trouble(tmp_path).what == "the data folder's disk is full"
    assert list(tmp_path.iterdir()) == []


@pytest.mark.allow("traceback")
async def test_a_loop_that_keeps_crashing(patient):
    broken = (
        "from napoleon_tg import cli; from napoleon_tg.background import ticker;"
        "ticker.Ticker._look = None; cli.main(['run'])"
    )
    sick = patient(command=(sys.executable, "-c", broken))
    await sick.bot.start(wait=False)
    await sick.suffers_from("a loop has stalled or crashed", "restart the bot")
    assert len(sick.lines("A loop has crashed, and")) == 1


async def test_a_standby_tells_the_leader_s_cause_while_that_one_leads(redis, redis_server, in_background, monkeypatch):
    monkeypatch.setattr(watch, "LOOK_SECONDS", 0.01)
    settings, store, own = Settings(redis_url=redis_server.url), Store(redis, 1), []
    standby = watch.Watch(settings, Store(redis, 1), list, lambda: None)
    await store.lease("first", Lease.TAKE, 100)

    async def becomes(wanted, asked=standby):
        async with asyncio.timeout(TIMEOUT):
            while [cause.what for cause in await asked.causes()] != wanted:
                await asyncio.sleep(0.01)

    await redis.config_resetstat()
    leader = watch.Watch(settings, store, lambda: own, lambda: "first")
    running = in_background(leader.run())
    await asyncio.sleep(10 * watch.LOOK_SECONDS)
    assert len(await redis.info("commandstats")) == 1, "While all is well, it asks nothing"

    for causes in ([reach.RIVAL], [], [reach.RIVAL]):
        own[:] = causes
        await becomes([cause.what for cause in causes])
    assert (await take_snapshot(store, 1)).keys == {}
    await store.lease("first", Lease.RELEASE)
    assert await standby.causes() == []

    async def read_on():
        while True:
            with suppress(StoreDown):
                await store.timers(0, 1)

    own.clear()
    await redis.execute_command("ACL", "SETUSER", "default", "-zrangebyscore")
    reading = in_background(read_on())
    await becomes(["the store will not run the bot's Lua scripts or commands"], leader)
    reading.cancel()
    running.cancel()
    redis_server.freeze()
    await becomes(["the store does not answer"])


def test_the_log_has_one_line_a_minute_even_for_a_cause_that_comes_and_goes(caplog):
    caplog.set_level(logging.INFO)
    cause = Cause("it rains", "go inside", "hard")

    def lines(causes_at):
        caplog.clear()
        log = HealthLog()
        for second in range(600):
            log.tell(causes_at(second), second)
        return caplog.messages

    assert lines(lambda second: []) == []
    assert lines(lambda second: [cause] * (second < 290)) == [
        *["Games cannot go on. It rains (hard): go inside."] * 5,
        "Games go on again",
    ]
    assert 10 <= sum("cannot" in line for line in lines(lambda second: [cause] * (second % 2))) <= 15


def test_a_stray_failure_of_telegram_is_no_cause_and_a_lasting_one_is(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(reach, "time", clock)
    down, flood = Failed(Trouble.UNKNOWN, "Bad Gateway"), Failed(Trouble.FLOOD, "Flood", wait=600)
    displaced = Failed(Trouble.CONFLICT, "terminated by other getUpdates request")

    def after(*calls, then=0):
        """Six seconds apart."""
        seen = reach.Reach(None)
        for call in calls:
            clock.now += 6
            seen.note(*call)
        clock.now += then
        return [cause.what for cause in seen.causes()]

    poll, fine = ("getUpdates", None, down), ("getUpdates", None, None)
    assert after(poll) == after(poll, fine, poll) == after(poll, poll, fine) == []
    assert after(poll, poll) == ["Telegram cannot be reached"]
    assert after(*[("getUpdates", None, Failed(Trouble.UNAUTHORISED, ""))] * 2) == [reach.REFUSED_TOKEN.what]
    rival = ("getUpdates", None, displaced)
    assert after(rival, fine) == after(rival, fine, rival, then=20) == []
    assert after(rival, fine, rival, fine) == [reach.RIVAL.what]
    send = ("sendMessage", 1, down)
    assert after(send, fine, send) == ["Telegram takes no messages"]
    assert after(send, ("editMessageText", 2, None), send) == after(send, fine, send, then=60) == []
    assert after(("sendMessage", 1, flood), then=100) == []
    assert "too many calls" in after(("sendMessage", 1, flood), ("sendMessage", 2, flood), then=100)[0]
