"""What a finished round is worth."""

from msgspec import Struct

from .state import Contract, Phase, PublicView, Role

STAKES = {
    4: {Role.GENERAL: 3, Role.SECRETARY: 1, Role.ALONE: 6, Role.DEFENDER: -2},
    5: {Role.GENERAL: 2, Role.SECRETARY: 1, Role.ALONE: 4, Role.DEFENDER: -1},
}
"""Points for each role when the bid is made, by the number of players. If it fails, every sign flips."""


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
    unscored = Outcome(public.contract, secretary, taken, ())
    sign = 1 if unscored.made else -1
    points = tuple(sign * STAKES[public.players][unscored.role(seat)] for seat in range(public.players))
    return Outcome(public.contract, secretary, taken, points)
