"""What the lessons teach: one count of a hand, and the bid and the call that follow from it.

Hints and the coach show this count. Hard starts from these moves, and leaves them only for a reason in `advice/`.
"""

from ..rules import RANKS, Bid, Call, Card, Cards, Pass, PublicView, SeatView, Strain, Suit
from .bidding import auctions, highest_jump, is_last_word, lowest_bids, reaches, speak
from .bits import ACES, KINGS, SUITS, card_of, pack, top

JACK, QUEEN, KING, ACE = map(RANKS.index, "JQKA")
START = {4: 4.0, 5: 2.5}
"""The tricks that a count starts from, by the number of players. They stand for the partner and the Magic Card."""
EXCHANGE = {4: 1.0, 5: 0.5}
"""What the kitty exchange adds to every count."""
ENOUGH_TRUMPS = 4
"""The fewest cards of a suit that is worth bidding, unless the hand has no suit so long."""


def of_suit(hand: Cards, suit: Suit | None) -> list[Card]:
    return [card for card in hand if card.suit is suit]


def count_hand(view: SeatView, strain: Strain) -> float:
    """About how many tricks the hand takes as General, with a Secretary.

    With a trump, half a trick for each trump, each ace, each king and each other suit of one card or none. With no
    trump, one for each ace or king, and half for each queen.
    """
    public, ranks = view.public, [card.rank for card in view.hand]
    high = ranks.count(ACE) + ranks.count(KING)
    if strain.trump is None:
        halves = 2 * high + ranks.count(QUEEN)
    else:
        short = sum(len(of_suit(view.hand, suit)) <= 1 for suit in Suit if suit is not strain.trump)
        halves = len(of_suit(view.hand, strain.trump)) + high + short
    start = START[public.players] + EXCHANGE[public.players] * public.house.kitty_exchange
    return min(start + halves / 2, public.hand_size)


def jump_height(public: PublicView) -> int:
    """The number of tricks below which a bid seldom wins the auction."""
    return highest_jump(public.players, public.house.kitty_exchange)


def natural_bids(view: SeatView) -> list[Bid]:
    """A bid in no trump and in each long suit, whether or not the count allows it.

    Each is as low as it can be, except that it jumps, within the count, to the height at which auctions usually end.
    """
    public = view.public
    long = min(ENOUGH_TRUMPS, max(len(of_suit(view.hand, suit)) for suit in Suit))
    return [
        Bid(max(lowest.tricks, min(int(count_hand(view, lowest.strain)), jump_height(public))), lowest.strain)
        for lowest in lowest_bids(public)
        if lowest.strain.trump is None or len(of_suit(view.hand, lowest.strain.trump)) >= long
    ]


def to_spare(view: SeatView, bid: Bid) -> float:
    """The count less the bid. It is below 0 if the count does not allow the bid."""
    return count_hand(view, bid.strain) - bid.tricks


def taught_word(view: SeatView) -> Bid | Pass:
    """Of the bids that the count allows, the one with the highest count. A suit wins a tie with no trump."""
    allowed = [bid for bid in natural_bids(view) if to_spare(view, bid) >= 0]
    if not allowed:
        # Under a high minimum bid somebody must take a chance, or the table would deal for ever.
        return speak(view, reaches(view)) if is_last_word(auctions(view.public)[-1]) else Pass()
    return max(allowed, key=lambda bid: (count_hand(view, bid.strain), bid.strain.trump is not None, -bid.tricks))


def taught_call(view: SeatView) -> Call:
    """The ace or king of trumps, if the hand lacks one. Otherwise the highest card that it lacks.

    Of two such cards, it is the one that has the hand's own card just below it, or else the one in the longer suit.
    """
    hand, trump = pack(view.hand), view.public.trump
    if trump is not None and (missing := top(SUITS[trump] & ~hand)) & (ACES | KINGS):
        return Call(card_of(missing))
    lacking = [card_of(top(suit & ~hand)) for suit in SUITS]

    def appeal(card: Card) -> tuple[bool, int, bool, int]:
        length = len(of_suit(view.hand, card.suit))
        return length > 0, card.rank, next_below(view.hand, card) is not None, length

    return Call(max(lacking, key=appeal))


def next_below(hand: Cards, card: Card) -> Card | None:
    """The hand's card that is one rank below this one, in its suit."""
    return next((held for held in of_suit(hand, card.suit) if held.rank == card.rank - 1), None)
