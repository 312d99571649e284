"""Temporary folders for child processes. One may hold people's names, so none may stay after a kill or a power cut."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_PREFIX = "napoleon-tg-work-"
_WINDOWS_IN_USE_SECONDS = 3600


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as name, ExitStack() as stack:
        with suppress(OSError):  # A disk that has no locks is never swept.
            stack.enter_context(_locked(Path(name)))
        yield Path(name)


def sweep() -> None:
    """Deletes the folders that killed bots have left. Those of bots that are running stay."""
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
            with suppress(OSError), _locked(folder):
                shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Raises OSError if the folder is in use. A lock ends with its process, however that dies."""
    if sys.platform == "win32":
        # Windows cannot lock a folder, so there its age decides.
        if time.time() - folder.stat().st_mtime < _WINDOWS_IN_USE_SECONDS:
            raise BlockingIOError
        yield
    else:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield
        finally:
            os.close(descriptor)
