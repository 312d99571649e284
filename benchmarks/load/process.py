"""The bot under test, in a process of its own."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from napoleon_tg.demo.ports import free_port
from napoleon_tg.errors import Fatal
from napoleon_tg.sandbox import Sandbox

START_SECONDS = 60
STOP_SECONDS = 15
ROOT = Path(__file__).resolve().parents[2]


class Bot(StrEnum):
    OURS = "ours"
    BASELINE = "baseline"


_MODULES = {Bot.OURS: ("-m", "napoleon_tg", "run"), Bot.BASELINE: ("-m", "benchmarks.load.baseline")}


@dataclass(frozen=True)
class Profiler:
    tool: str
    folder: Path

    def python(self, name: str) -> Sequence[str]:
        if self.tool == "cprofile":
            return sys.executable, "-m", "cProfile", "-o", str(self.folder / f"{name}.prof")
        return "py-spy", "record", "--nonblocking", "-o", str(self.folder / f"{name}.svg"), "--", sys.executable


@dataclass(frozen=True)
class Running:
    process: subprocess.Popen[bytes]
    log_file: Path
    port: int

    @property
    def log(self) -> str:
        return self.log_file.read_text("utf-8", "replace")

    def check(self) -> None:
        if self.process.poll() is not None:
            raise Fatal(f"The bot exited with {self.process.returncode}:\n{self.log[-2000:]}")

    async def metrics(self, token: str = "") -> dict[str, float]:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(STOP_SECONDS), raise_for_status=True) as session,
            session.get(
                f"http://127.0.0.1:{self.port}/metrics", headers={"Authorization": f"Bearer {token}"}
            ) as response,
        ):
            families = text_string_to_metric_families(await response.text())
        return {sample.name: sample.value for family in families for sample in family.samples if not sample.labels}


@asynccontextmanager
async def running(
    bot: Bot, telegram: Sandbox, folder: Path, settings: dict[str, object], python: Sequence[str] | None
) -> AsyncIterator[Running]:
    """Starts the bot, and waits for its first poll. It inherits only PATH, so no real token or store can reach it."""
    port, log = free_port(), folder / "bot.log"
    environment = {
        "PATH": os.environ.get("PATH", ""),
        "HOME": folder,
        "PYTHONPATH": ROOT,
        "PYTHONUTF8": 1,
        "TELEGRAM_BOT_TOKEN": telegram.token,
        "TELEGRAM_API_URL": telegram.url,
        "PORT": port,
    } | settings
    with log.open("wb") as output:
        process = subprocess.Popen(
            [*(python or [sys.executable]), *_MODULES[bot]],
            cwd=folder,
            env={name: str(value) for name, value in environment.items()},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            process_group=0,
        )
    started = Running(process, log, port)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not telegram.updates.polls:
            started.check()
            if time.monotonic() > deadline:
                raise Fatal(f"The bot did not poll within {START_SECONDS} s")
            await asyncio.sleep(0.02)
        yield started
    finally:
        await _stop(process, gently=python is not None)


async def _stop(process: subprocess.Popen[bytes], *, gently: bool) -> None:
    """Kills the bot, unless it has a profile to write. A clean stop is slow, and the store is thrown away anyway."""
    with suppress(ProcessLookupError, subprocess.TimeoutExpired):
        if gently:
            os.killpg(process.pid, signal.SIGINT)
            await asyncio.to_thread(process.wait, STOP_SECONDS)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    await asyncio.to_thread(process.wait)
