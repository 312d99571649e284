"""The local server: a real Redis or Valkey, run as a child, for whoever has set no REDIS_URL.

Two locks guard its folder. The owner holds `owner.lock`. The server inherits `server.lock`, so that lock is taken
exactly while a server lives, even an orphan that is not listening yet: no two ever write the same files.
"""

import asyncio
import errno
import logging
import os
import signal
import subprocess
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from math import inf
from pathlib import Path
from typing import BinaryIO

from ...errors import Fatal
from ...health import Cause
from .folder import SOCKET, prepare, socket_address, try_lock
from .program import choose_program
from .trouble import DISK_ERRORS, disk_cause, disk_trouble, leave_note, local_trouble

_log = logging.getLogger(__name__)

_LOG_FILE = "server.log"
_PID_FILE = "server.pid"
_FIRST_SOCKET = "start.sock"
"""Where the server listens until it is fit for clients. The socket is then renamed."""
# Paths are relative to the folder, in which the server runs, so no length or odd character can upset them.
_OPTIONS = {
    "port": "0",
    "unixsocket": _FIRST_SOCKET,
    "unixsocketperm": "600",
    "pidfile": _PID_FILE,
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "yes",
    "save": "",
    "loglevel": "warning",
}

_POLL_SECONDS = 0.02
_WATCH_SECONDS = 0.2
_RETRY_SECONDS = 2
_STEADY_SECONDS = 5
"""A server that has run this long has got over its trouble."""
_EARLY_ENDS = 3
_HANDOVER_SECONDS = 2
"""How long a lock may still be held after its owner was killed."""
_TIMEOUT_SECONDS = 20
"""How long a server may take to stop, or to give its first answer."""


@asynccontextmanager
async def local_server(folder: Path, *, own: bool) -> AsyncIterator[str]:
    """The address of a server on this folder's data. Unless `own` is set, it may be another process's server."""
    async with AsyncExitStack() as stack:
        with _folder_errors(folder):
            prepare(folder)
            address = stack.enter_context(socket_address(folder))
            lock = await _claim(folder, address, own)
        if lock is not None:
            stack.enter_context(lock)
            leave_note(folder, None)
            server = stack.enter_context(closing(_Server(folder, address)))
            await server.start()
            stack.callback(asyncio.create_task(server.keep_alive()).cancel)
        yield address


async def _claim(folder: Path, address: str, own: bool) -> BinaryIO | None:
    """The owner's lock, or None if the owner's server answers and may be shared."""
    deadline = time.monotonic() + (_HANDOVER_SECONDS if own else _TIMEOUT_SECONDS)
    while (lock := try_lock(folder / "owner.lock")) is None:
        if not own and await _ask(address, b"PING"):
            break
        if not own and (cause := local_trouble(folder)):
            raise Fatal(str(cause))
        if time.monotonic() > deadline:
            raise Fatal(
                f"The data folder {folder} is in use by another napoleon-tg: stop that one, "
                "or set NAPOLEON_DATA_DIR to another folder."
            )
        await asyncio.sleep(_POLL_SECONDS)
    return lock


class _Server:
    def __init__(self, folder: Path, address: str) -> None:
        self._folder = folder
        self._address = address
        self._first_address = str(Path(address).with_name(_FIRST_SOCKET))
        self._process: subprocess.Popen[bytes] | None = None

    async def start(self, *, quiet: bool = False) -> None:
        """Returns once the server has loaded its data, and clients can reach it."""
        try:
            with _folder_errors(self._folder):
                program = await self._load()
                # Redis 7.0 trims a cut-off file to its last whole command, which can leave a transaction open, and
                # whatever is written next would be lost in it. Another load trims that too.
                while b"aof-load-truncated" in (self._folder / _LOG_FILE).read_bytes():
                    if not quiet:
                        _log.warning("The local server's file was cut off; its unfinished last write is dropped")
                    self.close()
                    await self._load()
                (self._folder / _FIRST_SOCKET).replace(self._folder / SOCKET)
        except Fatal:
            self.close()
            raise
        # Not at INFO: a start that fails after this, as with a refused token, must end in a single line.
        _log.debug("The local server %s keeps its data in %s", program, self._folder)

    async def keep_alive(self) -> None:
        """Starts the server again whenever it ends.

        If it does not stay up, the cause is written to a note, which the log, /healthz and `doctor` read.
        """
        early_ends, troubled = 0, False
        while True:
            status = await self._wait(_STEADY_SECONDS)
            if status is None:
                early_ends, troubled = 0, False
                leave_note(self._folder, None)
                status = await self._wait(inf)
            self._process, early_ends = None, early_ends + 1
            if cause := self._diagnose(status, early_ends):
                leave_note(self._folder, cause)
                troubled = True
            if troubled:
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                _log.warning("The local server ended with status %s; starting it again", status)
            await self._start_again(quiet=troubled)

    async def _wait(self, seconds: float) -> int | None:
        """Its exit status, or None if it still runs."""
        assert self._process is not None
        deadline = time.monotonic() + seconds
        while (status := self._process.poll()) is None and time.monotonic() < deadline:
            await asyncio.sleep(_WATCH_SECONDS)
        return status

    def _diagnose(self, status: int | None, early_ends: int) -> Cause | None:
        """Why the server has ended.

        The disk is the likely cause, since a server that flushes every write ends at the first one that fails.
        """
        said = self._log_text()
        numbers = (number for number in DISK_ERRORS if os.strerror(number) in said[-1000:])
        number = errno.EFBIG if status == -signal.SIGXFSZ else next(numbers, None)
        if cause := disk_cause(self._folder, number) or disk_trouble(self._folder):
            return cause
        if early_ends <= _EARLY_ENDS:
            return None
        cure = f"read {self._folder / _LOG_FILE}, and see that this machine has memory to spare"
        return Cause("the local server keeps ending", cure, f"status {status}")

    async def _start_again(self, *, quiet: bool) -> None:
        """Keeps trying to start the server.

        It waits while the disk is full, since the server would only load all its data and end again.
        """
        while True:
            try:
                if not await asyncio.to_thread(disk_trouble, self._folder):
                    return await self.start(quiet=quiet)
            except Fatal as error:
                if not quiet:
                    _log.error("%s", error)
                leave_note(self._folder, Cause("the local server does not start again", str(error).rstrip(".")))
            quiet = True
            await asyncio.sleep(_RETRY_SECONDS)

    def close(self) -> None:
        """Stops the server.

        This blocks, usually for a tenth of a second, so that no cancellation can cut it short and leave an orphan.
        """
        process, self._process = self._process, None
        if process is None:
            return
        try:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_TIMEOUT_SECONDS)
        finally:
            # This loses nothing: every write was on the disk before it was acknowledged.
            process.kill()
            process.wait()

    async def _load(self) -> Path:
        with await self._evict_orphan() as lock:
            program = choose_program(self._folder)
            process = self._process = self._spawn(program, lock)
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while (reply := await _ask(self._first_address, b"PING")) != b"+PONG":
            if reply.startswith(b"-LOADING"):
                deadline = time.monotonic() + _TIMEOUT_SECONDS
            if process.poll() is not None or time.monotonic() > deadline:
                if cause := disk_trouble(self._folder):
                    raise Fatal(str(cause))
                raise Fatal(
                    f"The local server did not start ({self._last_log_line()}): see {self._folder / _LOG_FILE}. "
                    "If its data is damaged, restore a backup into a new NAPOLEON_DATA_DIR."
                )
            await asyncio.sleep(_POLL_SECONDS)
        return program

    async def _evict_orphan(self) -> BinaryIO:
        """Stops any server that an earlier run left behind, and returns the server's lock.

        That server is asked through its socket, since a stored process id may belong to another process by now.
        """
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        asked = False
        while (lock := try_lock(self._folder / "server.lock")) is None:
            if not asked:
                _log.info("Stopping the local server that an earlier run left behind")
                asked = True
            if time.monotonic() > deadline:
                raise Fatal(
                    f"An earlier local server still holds {self._folder} and does not stop: "
                    f"end the process whose id is in {self._folder / _PID_FILE}, and try again."
                )
            for address in (self._address, self._first_address):
                await _ask(address, b"SHUTDOWN")
            await asyncio.sleep(_POLL_SECONDS)
        return lock

    def _spawn(self, program: Path, lock: BinaryIO) -> subprocess.Popen[bytes]:
        environment = {name: value for name, value in os.environ.items() if not name.endswith("_TOKEN")}
        with (self._folder / _LOG_FILE).open("wb") as log:
            return subprocess.Popen(
                [program, *(word for name, value in _OPTIONS.items() for word in (f"--{name}", value))],
                cwd=self._folder,
                # The server refuses to start under a locale that is not installed, as ssh often brings along.
                env=environment | {"LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[lock.fileno()],
                umask=0o077,
                # Otherwise Ctrl-C would end the server before the bot has finished with it.
                start_new_session=True,
            )

    def _last_log_line(self) -> str:
        return self._log_text().rpartition("\n")[2].split(" # ", 1)[-1] or "it gave no reason"

    def _log_text(self) -> str:
        with suppress(OSError):
            return (self._folder / _LOG_FILE).read_text(errors="replace").strip()
        return ""


async def _ask(address: str, command: bytes) -> bytes:
    """The first line of the reply, or nothing if no server gives one."""
    try:
        async with asyncio.timeout(1):
            reader, writer = await asyncio.open_unix_connection(address)
            with closing(writer):
                writer.write(command + b"\r\n")
                return (await reader.readline()).strip()
    except OSError:
        return b""


@contextmanager
def _folder_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno != errno.EROFS and (cause := disk_cause(folder, error.errno)):
            raise Fatal(str(cause)) from None
        raise Fatal(
            f"Cannot use the data folder {folder} ({error.strerror}): "
            "set NAPOLEON_DATA_DIR to a folder that this user can write to."
        ) from None
