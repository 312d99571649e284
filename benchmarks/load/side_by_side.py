"""Runs several trials at the same time, so that whatever else the machine does affects them all alike."""

import asyncio
import json
from collections.abc import AsyncIterator, Coroutine, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import PIPE
from typing import Any, TypeVar

from napoleon_tg.errors import Fatal

from ..checkout import Checkout
from . import checkout_trial
from .checkout_trial import FIELDS, Totals
from .trial import Outcome, Trial, run

T = TypeVar("T")


async def together(jobs: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job) for job in jobs]
    return [task.result() for task in tasks]


async def beside(checkout: Checkout, trial: Trial, ours: Sequence[Trial]) -> tuple[list[Outcome], Totals]:
    """Runs our trials here, and `trial` on the checkout. They start together, once its process is ready."""
    async with _started(checkout) as child, asyncio.TaskGroup() as group:
        outcomes = group.create_task(together(map(run, ours)))
        theirs = group.create_task(_ask(child, checkout, trial))
    return outcomes.result(), theirs.result()


@asynccontextmanager
async def _started(checkout: Checkout) -> AsyncIterator[asyncio.subprocess.Process]:
    command = checkout.command(Path(checkout_trial.__file__))
    child = await asyncio.create_subprocess_exec(*command, env=checkout.environment, stdin=PIPE, stdout=PIPE)
    try:
        assert child.stdout
        if not await child.stdout.readline():
            raise Fatal(f"The benchmark of {checkout.root} did not start. Install its dev extras in its environment.")
        yield child
    finally:
        # On SIGTERM it stops its own bot and Redis.
        with suppress(ProcessLookupError):
            child.terminate()
        await child.wait()


async def _ask(child: asyncio.subprocess.Process, checkout: Checkout, trial: Trial) -> Totals:
    answer, _ = await child.communicate(json.dumps({name: getattr(trial, name) for name in FIELDS}).encode())
    if not answer:
        raise Fatal(f"The benchmark of {checkout.root} failed, with exit status {child.returncode}.")
    return Totals(**json.loads(answer))
