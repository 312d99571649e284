"""Whole deals that fit all that one seat knows."""

from itertools import pairwise
from random import Random

import numpy as np

from ...rules import Phase, SeatView
from ..bits import ALL, count, pack, unpack
from ..position import barred, history
from .inference import words
from .kernel import Deals, Knowledge, imagine

_WALKS = 4
"""The number of random walks that draw the deals. There are several, since one can get stuck near its start."""


def likely_deals(view: SeatView, number: int, seed: int) -> Deals:
    """About `number` deals, in the kernel's form. The likelier a deal, the more often it comes up."""
    public, chance = view.public, Random(seed)
    positions = history(public)
    now, seats = positions[-1], range(public.players)
    sure = [*(pack(public.played_by(seat)) for seat in seats), pack(view.kitty or ())]
    sure[view.seat] |= pack(view.hand)
    hidden = ALL & ~sum(sure)
    room = [0 if seat == view.seat else public.hand_size - count(sure[seat]) for seat in seats]
    room.append(count(hidden) - sum(room))
    exchanged = public.house.kitty_exchange and public.phase is Phase.TRICKS and view.seat != now.general
    banned = [*(barred(now, seat) for seat in seats), now.magic if exchanged else 0]
    if now.magic and public.house.always_partner and not public.house.kitty_exchange:
        banned[now.general] |= now.magic

    known = Knowledge(view.seat, hidden, int(public.house.kitty_exchange), int(exchanged))
    cards = np.array([after.played ^ before.played for before, after in pairwise(positions)], np.int64)
    facts = (np.array(banned, np.int64), positions[0], cards, np.array(words(public), np.int64), known)
    walks = []
    for _ in range(_WALKS):
        first = np.array(sure, np.int64) | np.array(_any_deal(hidden, room, banned, chance), np.int64)
        walks.append(imagine(first, *facts, -(-number // _WALKS), chance.getrandbits(31)))
    # Interleave the walks, so that any slice has deals from each of them.
    return np.stack(walks, axis=1).reshape(-1, len(sure))


def _any_deal(hidden: int, room: list[int], banned: list[int], chance: Random) -> list[int]:
    """Shares out the hidden cards at random, with none in a place from which it is banned."""
    cards = [pack([card]) for card in unpack(hidden)]
    chance.shuffle(cards)
    places = [place for place, size in enumerate(room) for _ in range(size)]
    held = [0] * len(places)

    def settle(card: int, tried: set[int]) -> bool:
        # Bipartite matching: a card with no free place takes the place of one that can go elsewhere.
        allowed = [slot for slot, place in enumerate(places) if not card & banned[place]]
        for slot in sorted(allowed, key=lambda slot: held[slot] != 0):
            if slot not in tried:
                tried.add(slot)
                if not held[slot] or settle(held[slot], tried):
                    held[slot] = card
                    return True
        return False

    for card in cards:
        settle(card, set())
    hands = [0] * len(room)
    for place, card in zip(places, held, strict=True):
        hands[place] |= card
    return hands
