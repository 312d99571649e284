"""Par for a daily deal: a hard computer plays the player's seat, against the very replies that a person would get."""

from .. import rules
from ..scoreboard.daily import Score
from ..service import Service, daily
from ..store.documents import Daily
from ..table import daily_deal
from .search_process import Priority
from .thinker import Thinker


async def play_next_deal(service: Service, thinker: Thinker, group: str) -> None:
    if day := await service.run(lambda work: daily.par_wanted(work, group)):
        score = await _play(thinker, day, len(day.results.par_by_deal) + 1)
        await service.run(lambda work: daily.note_par(work, group, day, score))


async def _play(thinker: Thinker, day: Daily, number: int) -> Score | None:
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
