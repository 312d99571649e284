"""Tables as plain values, for tests that need no process."""

import random

from napoleon_tg.rules import Refusal
from napoleon_tg.table import Length, Pace, Person, Terms, Venue, lobby, match

from .rounds import random_action

PEOPLE = ANN, BO, CY, DI, ED, FLO = [
    Person(n, name) for n, name in enumerate(("Ann", "Bo", "Cy", "Di", "Ed", "Flo"), 1)
]
PACE = Pace(turn=60, computer=1.5, between_rounds=8)


def done(result):
    assert not isinstance(result, Refusal), result
    return result.table


def new_lobby(people=4, computers=0, length=None):
    table = lobby.open_table("t", Venue("g", -1), Terms(length=length or Length()), PACE, ANN.id, now=0)
    for person in PEOPLE[:people]:
        table = done(lobby.join(table, person))
    for _ in range(computers):
        table = done(lobby.add_computer(table, ANN.id))
    return table


def new_match(people=4, computers=0, length=None, seed=0):
    return done(lobby.start(new_lobby(people, computers, length), ANN.id, 0, random.Random(seed)))


def one_move(table, rng, now=0):
    return match.move(table, table.on_turn, random_action(table.round.view(table.on_turn), rng), now)


def finish_round(table, seed=0, now=0):
    """Plays on until one more round is on the sheet."""
    rng, rounds = random.Random(seed), len(table.sheet)
    while len(table.sheet) == rounds:
        table = done(one_move(table, rng, now) if table.in_round else match.deal_next(table, now, rng))
    return table
