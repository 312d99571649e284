"""Rounds for the computer's tests."""

from random import Random

import pytest

from napoleon_tg.computer import Level, choose
from napoleon_tg.rules import DECK, Phase, Round, apply, deal, legal_bids, parse_cards, read_round
from tests.support.rounds import HOUSE_RULE_CASES, random_action

DEAL = """
dealer 2
hand AS QS JS 9S 8S 7S AH 5H 4H 6D 3C 2C
hand 6S 2S KH QH 2H AD 9D 3D KC 9C 8C 4C
hand KS 3S JH 9H 3H KD 8D 2D QC 10C 7C 5C
hand 10S 5S 4S 10H 8H 7H 6H QD JD 10D 7D 5D
kitty 4D AC JC 6C
"""
"""Seat 1 speaks first, and has the spades."""


def view_of(hand, record, dealer):
    """Seat 1 has the hand, and is on turn after the record."""
    rest = [str(card) for card in reversed(DECK) if card not in parse_cards(hand)]
    others = "".join(f"hand {' '.join(rest[start : start + 12])}\n" for start in (0, 12, 24))
    return read_round(f"dealer {dealer}\nhand {hand}\n{others}kitty {' '.join(rest[36:])}\n{record}").view(0)


def every_table(test):
    """Runs a test for four and for five `players`, under each `house`."""
    return pytest.mark.parametrize("house", HOUSE_RULE_CASES)(pytest.mark.parametrize("players", [4, 5])(test))


def mixed_rounds(rng, players, house):
    """Every state of a round in which sound moves mix with wild ones, as when a computer stands in for a person."""
    round_ = deal(rng.sample(DECK, len(DECK)), players, rng.randrange(players), house)
    yield round_
    while (seat := round_.public.turn) is not None:
        view, whim = round_.view(seat), rng.random()
        if whim < 0.1 and not round_.public.contract:
            action = rng.choice(legal_bids(round_.public))
        else:
            action = random_action(view, rng) if whim < 0.5 else choose(view, Level.NORMAL, 0)
        round_ = apply(round_, seat, action)
        assert isinstance(round_, Round), round_
        yield round_


def turns(players, house, rounds):
    """Each state of some mixed rounds in which a seat must move, with that seat's view."""
    rng = Random(f"{players}{house}")
    for _ in range(rounds):
        for round_ in mixed_rounds(rng, players, house):
            if round_.public.turn is not None:
                yield round_, round_.view(round_.public.turn)


def before_the_tricks(players, house, rounds):
    """The view at each bid, pass and call of some rounds among normal players."""
    rng = Random(f"{players}{house}")
    for _ in range(rounds):
        round_ = deal(rng.sample(DECK, len(DECK)), players, 0, house)
        while round_.public.phase in (Phase.AUCTION, Phase.CALL):
            yield (view := round_.view(round_.public.turn))
            round_ = apply(round_, view.seat, choose(view, Level.NORMAL, 0))


def play_on(round_, level=Level.NORMAL, until=lambda public: False, effort=1.0):
    while (seat := round_.public.turn) is not None and not until(round_.public):
        round_ = apply(round_, seat, choose(round_.view(seat), level, 0, effort))
    return round_
