"""What the coach is asked about, and what it finds. coach.py does the judging, for which it needs numba."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from ...rules import Action, Call, Discard, Pass, Phase, Play, Round, SeatView, apply, legal_cards
from ...rules.play import as_dealt
from ...rules.settled import is_settled
from .reasons import Grounds

MOST_MISTAKES = 3
MOST_WORDS = 6
"""Only this many of a seat's last bids and passes are judged, so that a long auction takes no longer."""


class Decision(NamedTuple):
    view: SeatView
    move: Action


class Mistake(Struct, frozen=True):
    view: SeatView
    move: Action
    better: Action
    cost: float
    """The points that the move lost, on average over the deals that fit the view."""
    chances: tuple[float, float]
    """The share of those deals in which the seat wins the round: after its move, and after the better one."""
    grounds: Grounds
    """What is true of the better move, and not of the one that was made."""


Verdict = tuple[Mistake, ...]
"""A player's mistakes in one round, the costliest first."""


def costliest(judged: Iterable[Mistake | None]) -> Verdict:
    """The verdict, from what the coach found in each decision."""
    found = sorted(filter(None, judged), key=lambda mistake: -mistake.cost)
    # A missed bid is missed again at each turn, so report only the costliest mistake of the auction.
    repeats = [mistake for mistake in found if mistake.view.public.phase is Phase.AUCTION][1:]
    return tuple(mistake for mistake in found if mistake not in repeats)[:MOST_MISTAKES]


def decisions(round_: Round, seat: int, made_for: Collection[int] = ()) -> list[Decision]:
    """A seat's moves that could change its points, each with the view that the seat had then.

    `made_for` has the numbers of the moves that were made on the player's behalf, which are left out.
    """
    at, own = as_dealt(round_), []
    for move in _moves(round_):
        assert at.public.turn is not None
        if at.public.turn == seat and len(legal_cards(view := at.view(seat))) != 1 and not is_settled(at.public):
            own.append(Decision(view, move))
        after = apply(at, at.public.turn, move)
        assert isinstance(after, Round)
        at = after
    words = sum(decision.view.public.phase is Phase.AUCTION for decision in own)
    return [decision for decision in own[max(0, words - MOST_WORDS) :] if decision.view.public.moves not in made_for]


def _moves(round_: Round) -> Iterator[Action]:
    public = round_.public
    yield from (word.bid or Pass() for word in public.auction)
    if public.magic:
        yield Call(public.magic)
        if public.house.kitty_exchange:
            yield Discard(round_.kitty)
    # The last trick plays itself.
    yield from (Play(card) for trick in public.tricks[:-1] for card in trick.cards)
