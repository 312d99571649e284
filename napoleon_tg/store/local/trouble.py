"""Why the local server does not stay up. It is read off the data folder, so any process can find it out."""

import errno
import os
import tempfile
from contextlib import suppress
from pathlib import Path

import msgspec

from ...health import Cause

_NOTE = "trouble.json"
_TRIAL_BYTES = 64 * 1024
_FULL = ("the data folder's disk is full", "free some space on it, or raise the limit")
_BROKEN = ("the data folder's disk takes no writes", "check the disk, and mount it for writing")
DISK_ERRORS = {errno.ENOSPC: _FULL, errno.EDQUOT: _FULL, errno.EFBIG: _FULL, errno.EROFS: _BROKEN, errno.EIO: _BROKEN}


def local_trouble(folder: Path) -> Cause | None:
    """Why the local server cannot run, if that is known.

    The disk is tested before the note is read, since a full disk has no room for a note.
    """
    with suppress(OSError, msgspec.DecodeError):
        return disk_trouble(folder) or msgspec.json.decode((folder / _NOTE).read_bytes(), type=Cause)
    return None


def leave_note(folder: Path, cause: Cause | None) -> None:
    """Writes down why the server keeps ending, or clears that.

    Only the process that owns the folder sees how the server ends.
    """
    with suppress(OSError):
        if cause is None:
            (folder / _NOTE).unlink()
        else:
            draft = folder / f"{_NOTE}.new"
            draft.write_bytes(msgspec.json.encode(cause))
            draft.replace(folder / _NOTE)


def disk_trouble(folder: Path) -> Cause | None:
    """Tests the disk with a real write, since the free space does not show a quota."""
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(os.urandom(_TRIAL_BYTES))
            trial.flush()
            os.fsync(trial.fileno())
    except OSError as error:
        return disk_cause(folder, error.errno)
    return None


def disk_cause(folder: Path, number: int | None) -> Cause | None:
    return Cause(*DISK_ERRORS[number], f"{folder}: {os.strerror(number)}") if number in DISK_ERRORS else None
