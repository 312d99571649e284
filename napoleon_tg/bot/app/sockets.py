"""Lets the process hold a connection for every open app."""

import sys
from contextlib import suppress

WANTED = 65536


def allow_many_sockets() -> None:
    """Many systems start a process with room for 1,024 open files, which 250 tables in the app would use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = WANTED if hard == resource.RLIM_INFINITY else min(hard, WANTED)
        if soft != resource.RLIM_INFINITY and soft < most:
            with suppress(ValueError, OSError):  # macOS may have a lower limit than it reports.
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
