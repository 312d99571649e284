"""The compiled part of hard's search: it imagines deals, and plays them out.

The rules of thumb are plain Python on integers, so normal runs them as they are and numba compiles the very same
functions here. A deal is a row of whole hands, played cards included, with the kitty after the last seat's.
"""

import hashlib
import inspect
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import intrinsic, overload, register_jitable
from numpy.typing import NDArray

from ...rules import STAKES
from .. import bidding, bits, position, strength, tactics
from ..bidding import Auction, after_word, sound_word
from ..bits import SUITS, TRUMPS, bottom, count
from ..position import NO_SEAT, Position, advance, side_tricks, stake, with_call
from ..strength import likely_call, reach, sound_discards
from ..tactics import sound_card
from . import inference
from .inference import Said, auction_fit, general_fit, play_fit

Deals = NDArray[np.int64]
_Function = TypeVar("_Function", bound=Callable[..., Any])

_SHARED = (bits, position, strength, bidding, tactics, inference)
_WARM_UP_SWAPS = 400
_SWAPS_PER_DEAL = 8
_SWAPS_BEFORE_PLAY = 32
"""Before any card is played a swap is cheap, so more swaps are made, and the deals are less alike."""


class Knowledge(NamedTuple):
    """What the searching seat knows, besides the play."""

    seat: int
    hidden: int
    """The cards whose place it does not know."""
    exchange: int
    """Whether the table plays with the kitty exchange."""
    exchanged: int
    """Whether another seat, as General, has already exchanged cards with the kitty."""


def _helper(function: _Function) -> _Function:
    """Marks a function that only compiled code calls. Without a wrapper for C, compiling takes less memory."""
    return register_jitable(no_cfunc_wrapper=True)(function)


def _count_bits(context: Any, cards: Any) -> Any:
    return numba.int64(numba.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


def _teach_numba() -> None:
    """Lets compiled code call the shared modules. Two of their functions become single instructions."""
    count_bits: Any = intrinsic(_count_bits)
    zeros: Any = leading_zeros
    overload(bits.count)(lambda cards: lambda cards: count_bits(cards))
    overload(bits.place)(lambda cards: lambda cards: 63 - zeros(cards))
    for module in _SHARED:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function not in (bits.count, bits.place):
                _helper(function)


_teach_numba()


def _compiled(function: _Function) -> _Function:
    # numba notices changes to this file only. With the others' digest in the name, it never loads stale code.
    sources = "".join(inspect.getsource(module) for module in _SHARED) + repr(STAKES)
    function.__qualname__ += hashlib.sha256(sources.encode()).hexdigest()[:12]
    try:
        return cast(_Function, numba.njit(nogil=True, cache=True)(function))
    except RuntimeError:  # no folder at all can hold the cache
        return cast(_Function, numba.njit(nogil=True)(function))


@_helper
def _pick(cards: int) -> int:
    for _ in range(int(np.random.random() * count(cards))):
        cards &= cards - 1
    return bottom(cards)


@_helper
def _fit(deal: Deals, seat: int, positions: list[Position], said: Deals, known: Knowledge) -> float:
    now = positions[-1]
    if seat == known.seat or seat == now.players:
        return 1.0
    general = seat == now.general
    exchanged = general and known.exchanged != 0
    hand, kitty = deal[seat], deal[now.players] if general else 0
    fit = auction_fit(hand, Said(said[seat, 0], said[seat, 1]), now.players, known.exchange != 0, exchanged)
    if general:
        fit *= general_fit(now, hand, kitty, exchanged)
    return fit * play_fit(positions, seat, hand, kitty)


@_compiled
def imagine(
    first: Deals, banned: Deals, start: Position, cards: Deals, said: Deals, known: Knowledge, number: int, seed: int
) -> Deals:
    """Deals drawn by how well they fit, by a Metropolis walk from `first` that swaps two hidden cards at a step."""
    np.random.seed(seed)
    positions = [start]
    for card in cards:
        positions.append(advance(positions[-1], card))
    deal, kitty = first.copy(), start.players
    fits = np.empty(kitty + 1)
    for seat in range(kitty + 1):
        fits[seat] = _fit(deal, seat, positions, said, known)
    trial = fits.copy()
    deals = np.empty((number, kitty + 1), np.int64)
    swaps = _SWAPS_PER_DEAL if len(cards) else _SWAPS_BEFORE_PLAY
    for row in range(-1, number):
        for _ in range(_WARM_UP_SWAPS if row < 0 else swaps):
            card, one = _pick(known.hidden), 0
            while not deal[one] & card:
                one += 1
            swap, other = _pick(known.hidden & ~banned[one]), 0
            while not deal[other] & swap:
                other += 1
            if one == other or card & banned[other]:
                continue
            deal[one] ^= card | swap
            deal[other] ^= card | swap
            odds = 1.0
            for seat in range(kitty):
                trial[seat] = fits[seat]
                # The General has seen the kitty, and plays by it.
                if seat in (one, other) or (seat == start.general and kitty in (one, other)):
                    trial[seat] = _fit(deal, seat, positions, said, known)
                    odds *= trial[seat] / fits[seat]
            if np.random.random() < odds:
                fits, trial = trial, fits
            else:
                deal[one] ^= card | swap
                deal[other] ^= card | swap
        for seat in range(kitty + 1):
            deals[max(row, 0), seat] = deal[seat]
    return deals


@_compiled
def bid_out(deals: Deals, start: Auction, words: Deals) -> Deals:
    """The General and the winning bid, for each word and deal, when all bid on as normal does. NO_SEAT if all pass."""
    ends = np.empty((2, len(words), len(deals)), np.int64)
    limits = np.empty((start.players, len(TRUMPS)))
    for row in range(len(deals)):
        for seat in range(start.players):
            for strain in range(len(TRUMPS)):
                limits[seat, strain] = reach(deals[row, seat], TRUMPS[strain], start.players, start.exchange != 0)
        for number in range(len(words)):
            at = after_word(start, words[number])
            while at.turn != NO_SEAT:
                at = after_word(at, sound_word(at, limits[at.turn]))
            ends[0, number, row], ends[1, number, row] = at.bidder, at.lowest - 1
    return ends


@_compiled
def play_out(deals: Deals, start: Position, seat: int, exchange: bool) -> NDArray[np.float64]:
    """For each deal, the tricks of the General's side, and the seat's points if the bid is made.

    All play on as normal does, each knowing only their own cards. The General first calls, if there is no Magic Card.
    """
    ends = np.empty((2, len(deals)))
    for row in range(len(deals)):
        own, kitty = deals[row, start.general], deals[row, start.players]
        at = with_call(start, start.magic or likely_call(own, start.trumps, SUITS[row % 4]))
        if exchange:
            own |= kitty
            kitty = sound_discards(own, at.trumps, at.magic, count(kitty))
            own ^= kitty
        while at.played | kitty != bits.ALL:
            general = at.turn == at.general
            hand = own if general else deals[row, at.turn]
            at = advance(at, sound_card(at, hand & ~at.played, kitty if general else 0))
        ends[0, row], ends[1, row] = side_tricks(at), stake(at, seat)
    return ends


_KERNELS: tuple[Any, ...] = (imagine, bid_out, play_out)


def has_cache() -> bool:
    """Whether compiled code is kept for other processes."""
    return all(kernel.stats.cache_path is not None for kernel in _KERNELS)


def has_compiled() -> bool:
    """Whether this process has compiled any code, and not only read it from the cache."""
    return any(kernel.stats.cache_misses for kernel in _KERNELS)


def empty_cache() -> None:
    """Call it before the first search. With nothing compiled yet, `recompile` only empties the cache."""
    for kernel in _KERNELS:
        kernel.recompile()
