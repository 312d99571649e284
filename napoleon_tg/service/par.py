"""Ordering and recording the par of a daily deal, a group's or a person's own. background/par.py plays the deals."""

from typing import TypeVar

from msgspec.structs import replace

from ..scoreboard.daily import Score
from ..store.documents import DaysDeals
from ..store.kind import Kind
from .work import Work

D = TypeVar("D", bound=DaysDeals)


def order(work: Work, kind: Kind[D], id_: str | int, day: D) -> None:
    if day.results.par is None:
        work.set_timer(kind.name(id_), work.now)


async def wanted(work: Work, kind: Kind[D], id_: str) -> D | None:
    day = await work.get(kind, id_)
    if day and day.results.par is None:
        return day
    work.set_timer(kind.name(id_), None)
    return None


async def note(work: Work, kind: Kind[D], id_: str, asked: D, score: Score | None) -> bool:
    """Records par for the next deal of `asked`, and says whether that completes the day's par.

    If there is no score, par waits until somebody asks for the day again.
    """
    day = await work.get(kind, id_)
    if score is None or day is None:
        work.set_timer(kind.name(id_), None)
        return False
    if (day.secret, day.results.par_by_deal) != (asked.secret, asked.results.par_by_deal):
        return False
    results = replace(day.results, par_by_deal=(*day.results.par_by_deal, score))
    work.put(kind, id_, replace(day, results=results))
    return results.par is not None
