"""A move by rules of thumb, with no search: how every level but hard plays."""

from random import Random

from ..rules import Action, Call, Discard, Phase, Play, SeatView, in_order, legal_cards
from .beginner import simple_card
from .bidding import reaches, speak
from .bits import card_of, pack, unpack
from .levels import Level
from .position import history, opening
from .strength import sound_call, sound_discards
from .tactics import sound_card

_MISJUDGEMENT = 0.5
"""The easy level misjudges its hand by up to this many tricks, either way."""


def by_rule(view: SeatView, level: Level, seed: int) -> Action:
    public, hand = view.public, pack(view.hand)
    if public.phase is Phase.AUCTION:
        # Seeded by the hand, so that easy keeps its opinion through the auction.
        error = Random(hand).uniform(-_MISJUDGEMENT, _MISJUDGEMENT) if level is Level.EASY else 0.0
        return speak(view, [limit + error for limit in reaches(view)])
    if public.phase is Phase.CALL:
        return Call(card_of(sound_call(hand, opening(public).trumps)))
    if public.phase is Phase.EXCHANGE:
        at = opening(public)
        return Discard(in_order(unpack(sound_discards(hand, at.trumps, at.magic, public.kitty_size))))
    if level is Level.RANDOM:
        return Play(Random(seed).choice(legal_cards(view)))
    at = history(public)[-1]
    if level is Level.EASY:
        return Play(card_of(simple_card(at, hand, Random(seed))))
    return Play(card_of(sound_card(at, hand, pack(view.kitty or ()))))
