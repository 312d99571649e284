"""What a finished round is worth."""

from msgspec import Struct
from msgspec.structs import replace

from .actions import Bid, Strain
from .state import Contract, Phase, PublicView, Role

STAKES = {
    4: {Role.GENERAL: 3, Role.SECRETARY: 1, Role.ALONE: 6, Role.DEFENDER: -2},
    5: {Role.GENERAL: 2, Role.SECRETARY: 1, Role.ALONE: 4, Role.DEFENDER: -1},
}
"""Points for each role when the bid is made, by the number of players. If it fails, every sign flips."""

_UNKNOWN_BID = Bid(0, Strain.NO_TRUMP)


class Outcome(Struct, frozen=True):
    contract: Contract
    secretary: int | None
    """None if the General was alone."""
    taken: int
    """Tricks of the General and the Secretary together."""
    points: tuple[int, ...]

    @property
    def made(self) -> bool:
        return self.taken >= self.contract.bid.tricks

    def role(self, seat: int) -> Role:
        if seat == self.contract.general:
            return Role.ALONE if self.secretary is None else Role.GENERAL
        return Role.SECRETARY if seat == self.secretary else Role.DEFENDER


def outcome(public: PublicView) -> Outcome:
    """The result of a finished round. By then, a Magic Card that nobody played was in the kitty."""
    if public.phase is not Phase.FINISHED or public.contract is None:
        raise ValueError("only a finished round has an outcome")
    general = public.contract.general
    secretary = None if public.magic_player == general else public.magic_player
    taken = sum(trick.winner in (general, secretary) for trick in public.tricks)
    return _scored(Outcome(public.contract, secretary, taken, ()), public.players)


def declared(players: int, general: int, secretary: int | None, made: bool) -> Outcome:
    """The result of a round with real cards, for which the bid and the number of tricks are not entered."""
    return _scored(Outcome(Contract(general, _UNKNOWN_BID), secretary, 0 if made else -1, ()), players)


def bid_of(result: Outcome) -> Bid | None:
    """The winning bid, or None for a round with real cards, whose `taken` says only whether the bid was made."""
    return None if result.contract.bid == _UNKNOWN_BID else result.contract.bid


def _scored(result: Outcome, players: int) -> Outcome:
    sign = 1 if result.made else -1
    return replace(result, points=tuple(sign * STAKES[players][result.role(seat)] for seat in range(players)))
