"""Do the ratings put the computer's levels in order? Run as `python -m benchmarks.ratings`.

One easy, one normal and one hard player are rated as if they were people. The other seats are normal, and unrated.
"""

import argparse
from collections.abc import Sequence
from random import Random
from statistics import fmean

from napoleon_tg.computer import Level, choose
from napoleon_tg.rules import DECK, HouseRules, Phase, Round, apply, deal, outcome
from napoleon_tg.scoreboard.rating import rate
from napoleon_tg.scoreboard.records import Skill

RATED = (Level.EASY, Level.NORMAL, Level.HARD)


def play_round(levels: Sequence[Level], dealer: int, effort: float, chance: Random) -> Sequence[int]:
    """Each seat's points. A deal that is passed out is dealt again."""
    while True:
        round_ = deal(chance.sample(DECK, len(DECK)), len(levels), dealer, HouseRules())
        while (turn := round_.public.turn) is not None:
            after = apply(round_, turn, choose(round_.view(turn), levels[turn], chance.getrandbits(64), effort))
            assert isinstance(after, Round)
            round_ = after
        if round_.public.phase is Phase.FINISHED:
            return outcome(round_.public).points


def play_match(players: int, effort: float, chance: Random) -> dict[int, int]:
    """Plays one round per player, in random seats. Returns the rated players' places, by their index in RATED."""
    seating = chance.sample(range(players), players)
    levels = [RATED[who] if who < len(RATED) else Level.NORMAL for who in seating]
    sheet = [play_round(levels, dealer, effort, chance) for dealer in range(players)]
    totals = dict(zip(seating, map(sum, zip(*sheet, strict=True)), strict=True))
    return {who: 1 + sum(total > totals[who] for total in totals.values()) for who in range(len(RATED))}


def report(players: int, matches: int, effort: float, seed: int) -> None:
    chance = Random(f"{seed}/{players}")
    skills = {who: Skill() for who in range(len(RATED))}
    history, ties = [], 0
    for _ in range(matches):
        places = play_match(players, effort, chance)
        ties += len(set(places.values())) < len(places)
        skills = rate(skills, places)
        history.append([skill.rating for skill in skills.values()])
    settled = history[matches // 2 :]
    print(f"{players} players, {matches} matches, {ties / matches:.0%} with a tie among the rated")
    for level, ratings in zip(RATED, zip(*settled, strict=True), strict=True):
        spread = f"{min(ratings)} to {max(ratings)}, mean {fmean(ratings):.0f}"
        print(f"  {level:6} ends at {ratings[-1]}; second half: {spread}")
    print(f"  in order after {fmean(easy < normal < hard for easy, normal, hard in settled):.0%} of the second half")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=350, help="at each size of table")
    parser.add_argument("--effort", type=float, default=0.25, help="the share of its usual search that hard makes")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    if options.matches < 1:
        parser.error("--matches must be 1 or more")
    for players in (4, 5):
        report(players, options.matches, options.effort, options.seed)
