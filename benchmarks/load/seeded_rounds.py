"""Whole rounds to seed tables from."""

from functools import cache
from random import Random
from typing import NamedTuple

from napoleon_tg import rules
from napoleon_tg.computer import Level, choose
from napoleon_tg.rules import DECK, Action, Pass, Phase, Refusal, Round

COURSES = 128
PLAYERS = 4


class Course(NamedTuple):
    """The position before each move, and the move that ends the round."""

    positions: list[Round]
    last: Action


@cache
def courses() -> list[Course]:
    """The rounds are played once and shared, since ten thousand tables would otherwise take over a million moves."""
    rng = Random(0)
    return [course for _ in range(COURSES) if (course := _play(rng))]


def shuffled(rng: Random) -> Round:
    return rules.deal(rng.sample(DECK, len(DECK)), PLAYERS)


def _play(rng: Random) -> Course | None:
    """A round between normal computers. None if it is passed out."""
    positions, round_ = [], shuffled(rng)
    action: Action = Pass()
    while (seat := round_.public.turn) is not None:
        positions.append(round_)
        action = choose(round_.view(seat), Level.NORMAL, 0)
        after = rules.apply(round_, seat, action)
        assert not isinstance(after, Refusal), after
        round_ = after
    return Course(positions, action) if round_.public.phase is Phase.FINISHED else None
