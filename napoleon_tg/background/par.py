"""Par for a daily deal: a hard computer plays the player's seat, against the very replies that a person would get."""

from collections.abc import Awaitable, Callable
from typing import Any

from .. import rules
from ..scoreboard.daily import Score
from ..service import Service, Work, daily, own_daily, par
from ..store.documents import DAILY, OWN_DAILY, DaysDeals
from ..store.kind import Kind
from ..table import daily_deal
from .search_process import Priority
from .thinker import Thinker

SHOWN_BY: dict[Kind[Any], Callable[[Work, str], Awaitable[None]]] = {
    DAILY: daily.show_par,
    OWN_DAILY: own_daily.show_par,
}
"""The kinds of document that have a par, each with the step that tells of it once it is known."""


async def play_next_deal(service: Service, thinker: Thinker, kind: Kind[Any], id_: str) -> None:
    if not (day := await service.run(lambda work: par.wanted(work, kind, id_))):
        return
    score = await _play(thinker, day, len(day.results.par_by_deal) + 1)

    async def note(work: Work) -> None:
        if await par.note(work, kind, id_, day, score):
            await SHOWN_BY[kind](work, id_)

    await service.run(note)


async def _play(thinker: Thinker, day: DaysDeals, number: int) -> Score | None:
    """Plays one deal, and gives its score.

    It searches a move at a time, so that real tables get their searches in between.
    """
    round_ = rules.read_round(day.deals[number - 1])
    while (seat := round_.public.turn) is not None:
        seed = daily_deal.seed(day.secret, number, round_.public)
        action = await thinker.in_full(round_.view(seat), seed, Priority.PAR)
        if action is None:
            return None
        after = rules.apply(round_, seat, action)
        assert isinstance(after, rules.Round)
        round_ = after
    if round_.public.phase is rules.Phase.PASSED_OUT:
        return Score()
    return Score.of(rules.outcome(round_.public), round_.public.hand_size)
