"""`napoleon-tg demo` in a process of its own, with a home and a temporary folder that the test can inspect."""

import asyncio
import os
import re
import signal
import sys

from tests.support.waiting import TIMEOUT

FULL_SPEED = {"NAPOLEON_COMPUTER_SECONDS": "0", "NAPOLEON_ROUND_PAUSE_SECONDS": "0"}


def _as_from_a_terminal():
    """A child inherits ignored signals: SIGHUP under nohup, and SIGINT in a shell's background job."""
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)


class DemoProcess:
    def __init__(self, folder):
        self.folder = folder
        self.temporary = folder / "tmp"
        self.temporary.mkdir(exist_ok=True)
        self.url = None
        self._ending = None

    async def spawn(self, environment):
        inherited = {name: value for name, value in os.environ.items() if not re.match("PORT$|NAPOLEON_", name)}
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "napoleon_tg", "demo"),
            preexec_fn=_as_from_a_terminal,
            stdin=asyncio.subprocess.DEVNULL,
            cwd=self.folder,
            env=inherited | FULL_SPEED | {"TMPDIR": str(self.temporary)} | environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )

    async def ready(self):
        line = (await asyncio.wait_for(self.process.stdout.readline(), TIMEOUT)).decode()
        address = re.search(r"http://127\.0\.0\.1:[0-9]+", line)
        assert address, (line, await self.stop())
        self.url = address[0]
        return self

    async def ended(self):
        """Its exit status, and what it wrote to stderr."""
        if self._ending is None:
            _, errors = await asyncio.wait_for(self.process.communicate(), TIMEOUT)
            self._ending = self.process.returncode, errors.decode()
        return self._ending

    async def stop(self, number=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(number)
        return await self.ended()

    async def close(self):
        try:
            await self.stop()
        finally:
            if self.process.returncode is None:
                self.process.kill()
