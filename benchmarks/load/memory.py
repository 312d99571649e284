"""The bot's memory with its local server: `RssAnon`, summed over its processes. A busy machine does not change it."""

import asyncio
import re
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from msgspec.structs import replace
from redis.asyncio import Redis

from napoleon_tg.sandbox import Sandbox
from napoleon_tg.service import Service
from napoleon_tg.store.local.folder import SOCKET
from napoleon_tg.store.local.server import local_server
from napoleon_tg.store.store import Store
from napoleon_tg.table import Length, Pace
from napoleon_tg.tasks import cancel

from ..direct_service import DirectService
from ..report import Figure, Report
from .process import Bot, Running, running
from .scenarios import Options
from .scripted.players import Players
from .seeding import PLAYING, seed_deal, seed_idle
from .trial import LIFTED, REDIS_SECONDS

READING_SECONDS = 0.02
STEP_SECONDS = 600
"""The longest that a step may take, with compiling, on a busy machine."""
PACE = Pace(computer=0.1, between_rounds=0)


@dataclass
class Meter:
    bot: Running
    peak: float = 0

    def read(self) -> float:
        """In MB."""
        now = sum(_anonymous_bytes(self.bot.process.pid)) / 1e6
        self.peak = max(self.peak, now)
        return now

    async def watch(self) -> None:
        while True:
            self.read()
            await asyncio.sleep(READING_SECONDS)


async def memory(options: Options) -> Report:
    trial = options.trial(tables=1, warm_up=0, seconds=600, think=0.05)
    with tempfile.TemporaryDirectory(prefix="nap-") as name:
        folder = Path(name)
        async with Sandbox() as telegram, _metered(telegram, folder) as meter, _store(telegram, folder) as store:
            figures = [Figure("after the start", meter.read(), "MB")]
            players = Players(telegram, "Card night", trial.think, PACE, computer=True)
            try:
                async for step in _evening(players, Service(store, PACE)):
                    figures.append(Figure(f"after {step}", meter.read(), "MB"))
            finally:
                players.stop()
            await asyncio.sleep(trial.seconds)
            figures += [
                Figure("the peak", meter.peak, "MB", ("≤", 190)),
                Figure(f"{trial.seconds:g} s after the last search", meter.read(), "MB", ("≤", 100)),
                Figure("numba's cache on the disk", _size(folder / "numba"), "MB"),
            ]
            meter.bot.check()
    return Report("Memory through one group's evening, from a cold cache", figures)


async def backup(options: Options) -> Report:
    """The bot starts twice on the same data: first it makes the day's backup, and then it finds that one."""
    trial = options.trial(tables=6160, warm_up=0, seconds=10)
    with tempfile.TemporaryDirectory(prefix="nap-") as name:
        folder, after, peaks = Path(name), [], []
        async with Sandbox() as telegram:
            async with local_server(folder / "data", own=True), _store(telegram, folder) as store:
                await store.redis.config_set("appendfsync", "no")
                await seed_idle(DirectService(store, Pace(), Random(trial.seed)), trial.tables, "bot")
                keys = await store.redis.dbsize()
            for _ in range(2):
                telegram.updates.polls = 0
                async with _metered(telegram, folder) as meter, asyncio.timeout(STEP_SECONDS):
                    while not any(folder.glob("data/backups/*.backup")):
                        meter.bot.check()
                        await asyncio.sleep(0.2)
                    await asyncio.sleep(trial.seconds)
                    after.append(meter.read())
                    peaks.append(meter.peak)
        figures = [
            Figure("with no backup made", after[1], "MB"),
            Figure("more, at the backup's peak", peaks[0] - after[1], "MB"),
            Figure("more, after the backup", after[0] - after[1], "MB", ("≤", 10)),
            Figure("the backup's file", _size(folder / "data" / "backups"), "MB"),
            Figure("the data folder without it", _size(folder / "data") - _size(folder / "data" / "backups"), "MB"),
        ]
    return Report(f"Memory and a backup of {keys:,} keys", figures)


async def _evening(players: Players, service: Service) -> AsyncIterator[str]:
    """Yields the name of each step when it is done."""
    person, group = players.people[0], players.group
    await person.chat.expect(timeout=STEP_SECONDS)
    await seed_deal(service, players, replace(PLAYING, length=Length(rounds=4)))
    players.start(0)
    await group.expect(button="Rematch", timeout=STEP_SECONDS)
    yield "a match with a hard computer"
    result = group.newest(button="Review")
    await group.expect(person.first_name, after=person.send("/stats", group), timeout=STEP_SECONDS)
    yield "/stats"
    await person.tap(result, "Review")
    await person.chat.expect("The coach", timeout=STEP_SECONDS)
    yield "a Review and its verdict"
    daily = await group.expect(button="Play", after=person.send("/daily", group), timeout=STEP_SECONDS)
    started = person.follow((await person.tap(daily, "Play")).url)
    await person.chat.expect("🏁", after=started, timeout=STEP_SECONDS)
    yield "a try at /daily"
    person.send("/export", group)
    await group.wait_for(lambda: any(message.document for message in group.bot_messages), STEP_SECONDS)
    yield "/export"


@asynccontextmanager
async def _metered(telegram: Sandbox, folder: Path) -> AsyncIterator[Meter]:
    settings: dict[str, object] = {
        "NAPOLEON_DATA_DIR": folder / "data",
        "NUMBA_CACHE_DIR": folder / "numba",
        "NAPOLEON_COMPUTER_SECONDS": PACE.computer,
        "NAPOLEON_ROUND_PAUSE_SECONDS": PACE.between_rounds,
    }
    async with AsyncExitStack() as stack:
        stack.callback(telegram.updates.end_poll)
        # With its Python named, the bot is stopped gently, and so stops its local server.
        bot = await stack.enter_async_context(running(Bot.OURS, telegram, folder, settings | LIFTED, [sys.executable]))
        meter = Meter(bot)
        stack.push_async_callback(cancel, asyncio.create_task(meter.watch()))
        yield meter


@asynccontextmanager
async def _store(telegram: Sandbox, folder: Path) -> AsyncIterator[Store]:
    address = f"unix://{folder / 'data' / SOCKET}"
    async with Redis.from_url(address, protocol=2, socket_timeout=REDIS_SECONDS) as redis:
        yield Store(redis, telegram.bot.id)


def _anonymous_bytes(pid: int, parents_command: bytes = b"") -> Iterator[int]:
    """Of a process and of each of its descendants."""
    process = Path(f"/proc/{pid}")
    with suppress(OSError):
        # A child that has not yet started its own program shows its parent's memory, of which it has no copy.
        if (command := (process / "cmdline").read_bytes()) == parents_command:
            return
        if found := re.search(r"RssAnon:\s+(\d+)", (process / "status").read_text()):
            yield 1024 * int(found[1])
        for children in process.glob("task/*/children"):
            with suppress(OSError):
                for child in children.read_text().split():
                    yield from _anonymous_bytes(int(child), command)


def _size(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
