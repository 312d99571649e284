"""The local server's data folder: whether it will last, its locks, and the way to its socket."""

import fcntl
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ...errors import Fatal

SOCKET = "server.sock"
# A socket's address has room for 108 bytes on Linux, and 104 on macOS.
_LONGEST_ADDRESS = 100
_OPEN_FILES = Path("/proc/self/fd")

# Each platform is known by a variable that it sets for every program it runs.
_NO_LASTING_DISK = {
    "DYNO": "Heroku or Dokku",
    "K_SERVICE": "Cloud Run",
    "CLOUD_RUN_JOB": "Cloud Run",
    "GAE_SERVICE": "App Engine",
    "AWS_LAMBDA_FUNCTION_NAME": "AWS Lambda",
}
_ONLY_VOLUMES_LAST = {
    "FLY_APP_NAME": "Fly.io",
    "RAILWAY_SERVICE_ID": "Railway",
    "RENDER_SERVICE_ID": "Render",
    "KOYEB_SERVICE_ID": "Koyeb",
}
_NOT_VOLUMES = {"/", "/tmp", "/run", "/dev", "/dev/shm"}


def prepare(folder: Path) -> None:
    """Makes the folder, which only this user may open. Raises Fatal if it is on a temporary disk."""
    _refuse_temporary_disk(folder)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.stat().st_mode & stat.S_ISVTX:
        raise Fatal(f"{folder} is shared by all users: set NAPOLEON_DATA_DIR to a folder of the bot's own.")
    # A mounted volume may belong to someone else. The server's own files are private either way.
    with suppress(PermissionError):
        folder.chmod(0o700)


def try_lock(path: Path) -> BinaryIO | None:
    """The locked file, or None if it is taken. A lock ends with the last process that has it open, however it dies."""
    file = path.open("ab")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        file.close()
        if isinstance(error, BlockingIOError):
            return None
        raise
    return file


@contextmanager
def socket_address(folder: Path) -> Iterator[str]:
    """An address for the folder's socket. A long path is reached by a short alias, so the socket stays private."""
    direct = str(folder / SOCKET)
    if direct.isascii() and len(direct) <= _LONGEST_ADDRESS:
        yield direct
    elif _OPEN_FILES.is_dir():
        # Unlike a link in /tmp, this is neither left behind by a crash nor swept away by a cleaner.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            yield str(_OPEN_FILES / str(descriptor) / SOCKET)
        finally:
            os.close(descriptor)
    else:
        with tempfile.TemporaryDirectory(prefix="napoleon-", dir="/tmp") as private:
            link = Path(private, "data")
            link.symlink_to(folder.absolute())
            yield str(link / SOCKET)


def _refuse_temporary_disk(folder: Path) -> None:
    for variable, platform in (_NO_LASTING_DISK | _ONLY_VOLUMES_LAST).items():
        takes_volumes = variable in _ONLY_VOLUMES_LAST
        # That NAPOLEON_DATA_DIR is set proves nothing: a container image sets it with or without a volume.
        if os.environ.get(variable) and not (takes_volumes and _on_volume(folder)):
            cure = ", or put NAPOLEON_DATA_DIR on a mounted volume" if takes_volumes else ""
            raise Fatal(
                f"The disk on {platform} ({variable} is set) is temporary, so the local server would lose every "
                f"game at a restart: set REDIS_URL to a hosted Redis or Valkey{cure}."
            )


def _on_volume(folder: Path) -> bool:
    real = folder.resolve()
    return any(os.path.ismount(place) and str(place) not in _NOT_VOLUMES for place in (real, *real.parents))
