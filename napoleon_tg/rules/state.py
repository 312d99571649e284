"""A round, and the parts of it that everyone, or one seat, may know.

Seats are numbered from 0 in the order of play.
"""

from enum import StrEnum

from msgspec import Struct

from .actions import Bid
from .cards import Card, Cards, Suit
from .house import HouseRules

HAND_SIZES = {4: 12, 5: 10}
"""Cards in a hand, and so tricks in a round, by the number of players."""


class Phase(StrEnum):
    AUCTION = "auction"
    CALL = "call"
    EXCHANGE = "exchange"
    TRICKS = "tricks"
    FINISHED = "finished"
    PASSED_OUT = "passed_out"


class Role(StrEnum):
    GENERAL = "general"
    ALONE = "alone"
    SECRETARY = "secretary"
    DEFENDER = "defender"


class Word(Struct, frozen=True, array_like=True):
    """One turn of the auction. A `bid` of None is a pass."""

    seat: int
    bid: Bid | None


class Contract(Struct, frozen=True):
    general: int
    bid: Bid


class Trick(Struct, frozen=True, array_like=True):
    """Cards in the order played. The trick has a winner once everyone has played."""

    leader: int
    cards: Cards = ()
    winner: int | None = None


class PublicView(Struct, frozen=True):
    """All that a bystander knows about a round."""

    players: int
    house: HouseRules
    dealer: int
    phase: Phase
    turn: int | None
    """The seat that must act; none once the round is over."""
    auction: tuple[Word, ...] = ()
    contract: Contract | None = None
    magic: Card | None = None
    tricks: tuple[Trick, ...] = ()
    """The finished tricks."""
    trick: Trick | None = None
    """The trick on the table."""
    magic_player: int | None = None
    """Who played the Magic Card: the Secretary, or a General who is alone."""

    @property
    def hand_size(self) -> int:
        return HAND_SIZES[self.players]

    @property
    def kitty_size(self) -> int:
        return 52 - self.players * self.hand_size

    @property
    def opener(self) -> int:
        """The seat to the dealer's left, which speaks first in the auction."""
        return (self.dealer - 1) % self.players

    @property
    def highest(self) -> Word | None:
        return next((word for word in reversed(self.auction) if word.bid), None)

    @property
    def trump(self) -> Suit | None:
        return self.contract.bid.strain.trump if self.contract else None

    @property
    def moves(self) -> int:
        """How many moves have been made in this round, which is also the number of the next move."""
        exchanged = self.house.kitty_exchange and self.phase in (Phase.TRICKS, Phase.FINISHED)
        cards = self.players * len(self.tricks) + len(self.trick.cards if self.trick else ())
        return len(self.auction) + (self.magic is not None) + exchanged + cards

    def taken(self, seat: int) -> int:
        return [trick.winner for trick in self.tricks].count(seat)

    def card_of(self, trick: Trick, seat: int) -> Card | None:
        place = (seat - trick.leader) % self.players
        return trick.cards[place] if place < len(trick.cards) else None

    def played_by(self, seat: int) -> Cards:
        tricks = (*self.tricks, self.trick) if self.trick else self.tricks
        return tuple(card for trick in tricks if (card := self.card_of(trick, seat)) is not None)


class SeatView(Struct, frozen=True):
    """All that one player knows about a round."""

    public: PublicView
    seat: int
    hand: Cards
    kitty: Cards | None = None
    """The cards out of play, which only the General sees, after the call. It is empty during the exchange."""

    @property
    def role(self) -> Role | None:
        """This seat's role, or None until the Magic Card is called."""
        public = self.public
        if public.contract is None or public.magic is None:
            return None
        mine = public.magic in self.hand or public.magic_player == self.seat
        if self.seat == public.contract.general:
            return Role.ALONE if mine or public.magic in (self.kitty or ()) else Role.GENERAL
        return Role.SECRETARY if mine else Role.DEFENDER


class Deal(Struct, frozen=True):
    hands: tuple[Cards, ...]
    kitty: Cards


class Round(Struct, frozen=True):
    """A round with all its hidden cards. Screens and computer players never get one before it is over."""

    public: PublicView
    deal: Deal
    hands: tuple[Cards, ...]
    kitty: Cards

    def view(self, seat: int) -> SeatView:
        public = self.public
        has_looked = public.magic is not None and public.contract is not None and public.contract.general == seat
        return SeatView(public, seat, self.hands[seat], self.kitty if has_looked else None)
