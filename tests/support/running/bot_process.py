"""The real bot, in a process of its own, pointed at the sandbox."""

import os
import signal
import socket
import subprocess
import sys
import time

from redis.asyncio import Redis

from tests.support.waiting import until

from .forking import Fork

PROGRAM = (sys.executable, "-m", "napoleon_tg")
RUN = (*PROGRAM, "run")
FULL_SPEED = {
    "NAPOLEON_GROUP_CALLS_PER_MINUTE": 600_000,
    "NAPOLEON_PRIVATE_CALLS_PER_MINUTE": 600_000,
    "NAPOLEON_CALLS_PER_SECOND": 100_000,
    "NAPOLEON_TURN_SECONDS": 3600,
    "NAPOLEON_COMPUTER_SECONDS": 0,
    "NAPOLEON_ROUND_PAUSE_SECONDS": 0,
}


class BotProcess:
    """`settings` are environment variables; None unsets one, so that the bot's own default applies.

    With `may_fork` it skips the imports, unless its command or a PYTHON… setting needs an interpreter of its own.
    """

    def __init__(self, telegram, folder, *, command=RUN, may_fork=False, **settings):
        self.telegram = telegram
        self.folder = folder
        self.command = command
        self.may_fork = may_fork
        self.process = None
        self.settings = {
            "PATH": os.environ.get("PATH", ""),
            "HOME": folder,
            "TELEGRAM_BOT_TOKEN": telegram.token,
            "TELEGRAM_API_URL": telegram.url,
            "NAPOLEON_DATA_DIR": folder / "data",
            **FULL_SPEED,
            **settings,
        }
        folder.mkdir(parents=True, exist_ok=True)
        self._log = folder / "bot.log"
        self._log.touch()

    @property
    def log(self):
        """Everything that it has printed, over all its runs."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def now(self):
        return time.time()

    def redis(self):
        """A new client of its store."""
        return Redis.from_url(self.settings["REDIS_URL"])

    async def start(self, *, wait=True, **settings):
        """Returns once it polls or serves its webhook. A second worker does neither: start it with `wait=False`."""
        assert not self.running, "The bot is already running"
        self.settings |= settings
        assert self.settings["TELEGRAM_API_URL"], "Without TELEGRAM_API_URL the bot would call the real Telegram"
        environment = {name: str(value) for name, value in self.settings.items() if value is not None}
        polls = self.telegram.updates.polls
        self.process = self._spawn(environment)
        if wait:
            await until(lambda: not self.running or self.telegram.updates.polls > polls or self._serves_webhook())
            assert self.running, f"The bot exited with {self.process.returncode}:\n{self.log}"
        return self

    async def exited(self):
        """Wait for it to end, and return its exit code."""
        await until(lambda: not self.running)
        return self.process.returncode

    async def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return await self.exited()

    async def interrupt(self):
        return await self.stop(signal.SIGINT)

    async def kill(self):
        return await self.stop(signal.SIGKILL)

    async def restart(self, how=signal.SIGTERM, **settings):
        await self.stop(how)
        await self.start(**settings)

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    async def close(self):
        """Leave nothing running. Only the bot knows its local server, so one that has it is asked to stop."""
        if self.process is None:
            return
        try:
            if not self.settings.get("REDIS_URL"):
                if self.process.returncode == -signal.SIGKILL:
                    await self.start()  # A start clears up the orphan.
                self.thaw()
                await self.stop()
        finally:
            await self.kill()

    def _spawn(self, environment):
        program, words = tuple(self.command[: len(PROGRAM)]), self.command[len(PROGRAM) :]
        is_plain = program == PROGRAM and not any(name.startswith("PYTHON") for name in environment)
        environment = {"PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"} | environment
        if self.may_fork and is_plain:
            return Fork(words, self.folder, environment, self._log)
        with self._log.open("ab") as log:
            return subprocess.Popen(
                self.command, cwd=self.folder, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def _serves_webhook(self):
        if not (self.settings.get("WEBHOOK_URL") and self.telegram.webhook):
            return False
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", int(self.settings["PORT"]))) == 0
