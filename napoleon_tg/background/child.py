"""The program of a child process: it runs the jobs that a `Runner` sends, each in a thread of its own.

Jobs and their outcomes are pickled. The child imports little, so that it takes only the memory that its jobs need.
"""

import os
import pickle
import shutil
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import BinaryIO, NamedTuple

_SWITCH_SECONDS = 0.0005
"""The longest that one job keeps the interpreter from another. A search asks for it again hundreds of times."""


class Job(NamedTuple):
    number: int
    pickled_call: bytes
    """Unpickled in the job's own thread, since that imports modules, which can fail or take long."""


class Outcome(NamedTuple):
    number: int
    result: object = None
    error: str | None = None


def main(niceness: int, folder: str) -> None:
    """Serves jobs until the input ends, as it does when the parent dies in any way. `folder` is then deleted."""
    if sys.platform != "win32":
        os.nice(niceness)
    sys.setswitchinterval(_SWITCH_SECONDS)
    outcomes = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Whatever a library prints must not mix with the outcomes.
    try:
        while True:
            Thread(target=_run, args=(pickle.load(sys.stdin.buffer), outcomes), daemon=True).start()
    finally:
        if folder:
            shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)


def _run(job: Job, outcomes: BinaryIO) -> None:
    try:
        call: Callable[[], object] = pickle.loads(job.pickled_call)
        outcome = pickle.dumps(Outcome(job.number, call()))
    except Exception as error:
        outcome = pickle.dumps(Outcome(job.number, error=_describe(error)))
    outcomes.write(outcome)
    outcomes.flush()


def _describe(error: Exception) -> str:
    """The message is given only if it is about the machine. Any other could quote a card or a name."""
    if isinstance(error, ImportError | OSError):
        return f"{type(error).__name__}: {error}"
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
