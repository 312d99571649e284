"""Starts `napoleon-tg` as a fork of a process that has done its imports, which take a second of CPU at each start."""

import multiprocessing
import os
import signal
import sys
import tempfile
from contextlib import suppress

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    ["uvloop", *(f"napoleon_tg.cli.{name}" for name in ("run", "doctor", "backup", "restore"))]
)


class Fork:
    """The part of `subprocess.Popen` that the tests use."""

    def __init__(self, words, folder, environment, log):
        self._process = _FORKS.Process(target=_run, args=(list(words), folder, environment, log))
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(words, folder, environment, log):
    from napoleon_tg.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir, sys.dont_write_bytecode = None, False
    with log.open("ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
            stream.reconfigure(encoding="utf-8", line_buffering=True)
    try:
        sys.exit(main(words))
    except Exception:
        sys.excepthook(*sys.exc_info())  # The bot's own, which masks secrets. multiprocessing would pass it by.
        sys.exit(1)
