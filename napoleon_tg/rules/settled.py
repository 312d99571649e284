"""Whether the rest of a round can no longer change its points, as far as everyone knows, or as far as one seat does."""

from collections.abc import Iterable

from .cards import Suit
from .state import Phase, PublicView, Role, SeatView


def is_settled(public: PublicView) -> bool:
    """Whether the tricks taken already decide if the bid is made, whoever holds the Magic Card."""
    return _is_decided(public, range(public.players) if public.magic_player is None else [public.magic_player])


def is_settled_for(view: SeatView) -> bool:
    """Whether the tricks taken already decide the bid, wherever the Magic Card may lie for all that this seat knows."""
    return _is_decided(view.public, _possible_partners(view))


def _is_decided(public: PublicView, partners: Iterable[int]) -> bool:
    """`partners` are the seats that may be on the General's side. The General's own seat stands for playing alone."""
    if public.phase is not Phase.TRICKS or public.contract is None:
        return False
    general, bid = public.contract.general, public.contract.bid.tricks
    taken = [sum(map(public.taken, {general, partner})) for partner in partners]
    return min(taken) >= bid or max(taken) + public.hand_size - len(public.tricks) < bid


def _possible_partners(view: SeatView) -> list[int]:
    public = view.public
    if public.contract is None or public.magic is None:
        return []
    if public.magic_player is not None:
        return [public.magic_player]
    if view.role in (Role.ALONE, Role.SECRETARY):
        return [view.seat]
    # The General is alone if the card lies in the kitty, where it cannot be after an exchange.
    alone = set() if public.house.kitty_exchange else {public.contract.general}
    return list(({*range(public.players)} - _out_of(public.magic.suit, public) | alone) - {view.seat})


def _out_of(suit: Suit, public: PublicView) -> set[int]:
    """The seats that had to play this suit to a finished trick, and could not."""
    seats = {
        (trick.leader + place) % public.players
        for trick in public.tricks
        if trick.cards[0].suit is suit
        for place, card in enumerate(trick.cards)
        if card.suit is not suit
    }
    if suit is public.trump and public.tricks and public.tricks[0].cards[0].suit is not suit:
        seats.add(public.tricks[0].leader)
    return seats
