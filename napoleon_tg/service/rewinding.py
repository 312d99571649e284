"""After a step back of the wall clock, wakes whatever would otherwise wait for the length of that step.

A scheduled document is left alone. It is due at a time of the calendar, which the step has not moved. The
exception is a weekly night, whose weeks a fast clock has used up.
"""

from contextlib import suppress
from functools import partial
from math import inf

from ..nights import NOTICE_SECONDS, WEEK_SECONDS
from ..store.documents import NIGHTS, TABLE, kind_with_timer
from ..store.kind import Unreadable
from ..table import Change, clock
from . import nights
from .core import Service
from .faults import set_aside
from .saving import save
from .work import Work

PAGE = 64

Timers = list[tuple[str, float]]


async def rewind_if_needed(service: Service) -> None:
    """Looks, at a start, for signs that the clock has stepped back while no worker ran.

    That happens on a machine that keeps no time when it is off.
    """
    timers = await _all_timers(service)
    if await _stranded(service, _ahead(timers, service.clock(), PAGE)):
        await _rewind_tables(service, timers)
    await _rewind_nights(service, timers)


async def rewind(service: Service) -> None:
    timers = await _all_timers(service)
    await _rewind_tables(service, timers)
    await _rewind_nights(service, timers)


async def _all_timers(service: Service) -> Timers:
    return await service.run(lambda _: service.store.timers(inf, -1)) or []


async def _rewind_tables(service: Service, timers: Timers) -> None:
    """Also wakes unfinished work."""
    ahead = _ahead(timers, service.clock())
    for start in range(0, len(ahead), PAGE):
        for name in await _stranded(service, ahead[start : start + PAGE]):
            try:
                await service.run(partial(_wake, service, name))
            except Exception as error:
                set_aside(f"the timer of table {name}", error)


async def _rewind_nights(service: Service, timers: Timers) -> None:
    """Only a night that is due later than next week's message can have skipped a week."""
    usual = service.clock() + WEEK_SECONDS - NOTICE_SECONDS
    for name in [name for name, when in timers if when > usual and kind_with_timer(name) is NIGHTS]:
        try:
            await service.run(partial(nights.rewind, group_id=name.partition(":")[2]))
        except Exception as error:
            set_aside(name, error)


def _ahead(timers: Timers, now: float, limit: int | None = None) -> list[str]:
    """The timers that are not due, among the first `limit` that are not scheduled. The earliest comes first."""
    unscheduled = [(name, when) for name, when in timers if not ((kind := kind_with_timer(name)) and kind.is_scheduled)]
    return [name for name, when in unscheduled[:limit] if when > now]


async def _stranded(service: Service, names: list[str]) -> list[str]:
    """The timers among these that a step back has left too far ahead.

    The tables are read outside a transaction, since checking so many would conflict with every tap.
    """
    stranded = [name for name in names if kind_with_timer(name)]
    bodies = await service.run(lambda _: service.store.read(list(map(TABLE.name, names)))) if names else None
    for name, body in zip(names, bodies or (), strict=True):
        with suppress(Unreadable):
            if body and clock.rewound(table := TABLE.decode(name, body), service.clock()) is not table:
                stranded.append(name)
    return stranded


async def _wake(service: Service, name: str, work: Work) -> None:
    if kind_with_timer(name):
        work.set_timer(name, work.now)
    elif table := await work.get(TABLE, name):
        # The time is taken after the read. Otherwise a move made during a slow read would seem to lie ahead.
        await save(work, Change(clock.rewound(table, service.clock())), repaint=False)
