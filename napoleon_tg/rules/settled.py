"""Whether everyone can see that the rest of a round can no longer change its points."""

from .state import Phase, PublicView


def is_settled(public: PublicView) -> bool:
    """Whether the tricks taken already decide if the bid is made, wherever the Magic Card may be."""
    if public.phase is not Phase.TRICKS or public.contract is None:
        return False
    general, bid = public.contract.general, public.contract.bid.tricks
    # A Magic Card in the kitty has the same effect as one in the General's hand, so it needs no case.
    holders = range(public.players) if public.magic_player is None else [public.magic_player]
    taken = [sum(map(public.taken, {general, holder})) for holder in holders]
    return min(taken) >= bid or max(taken) + public.hand_size - len(public.tricks) < bid
