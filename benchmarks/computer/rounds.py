"""Whole rounds on fresh deals, for the benchmarks of the computers."""

from collections.abc import Callable
from random import Random

from napoleon_tg.computer import Level, choose
from napoleon_tg.rules import DECK, Action, Phase, Round, SeatView, apply, deal

Player = Callable[[SeatView, int], Action]
"""Gives the move for a view and a seed."""


def finished_round(players: int, chance: Random, player: Player) -> Round:
    """A round in which `player` moves for every seat. If everyone passes, the cards are dealt again."""
    while True:
        round_ = deal(chance.sample(DECK, len(DECK)), players, chance.randrange(players))
        while (turn := round_.public.turn) is not None:
            after = apply(round_, turn, player(round_.view(turn), chance.getrandbits(64)))
            assert isinstance(after, Round)
            round_ = after
        if round_.public.phase is Phase.FINISHED:
            return round_


def among_normal(player: Player, number: int, seed: int) -> tuple[Round, int]:
    """A finished round with `player` in one seat, and that seat. Tables of four and five alternate."""
    chance, players = Random(f"{seed}/{number}"), 4 + number % 2
    seat = chance.randrange(players)

    def move(view: SeatView, seed: int) -> Action:
        return player(view, seed) if view.seat == seat else choose(view, Level.NORMAL, seed)

    return finished_round(players, chance, move), seat
