"""Finds a process's children, on Linux."""

from contextlib import suppress
from pathlib import Path


def children_of(pid):
    found = []
    for path in Path("/proc").glob("[0-9]*"):
        if (status := _status(path.name)) and status[0] != "Z" and int(status[1]) == pid:
            found.append(int(path.name))
    return found


def is_alive(pid):
    """A process that has ended and waits to be reaped does not count."""
    return bool(status := _status(pid)) and status[0] != "Z"


def _status(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return None
