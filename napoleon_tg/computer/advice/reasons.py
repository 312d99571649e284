"""What can be said for a move. Each member's comment is the sentence that it stands for, spoken to the player."""

from enum import StrEnum, auto

from msgspec import Struct

from ...rules import Bid, Card, Strain, Suit


class Reason(StrEnum):
    # A pass
    TOO_WEAK = auto()  # Your hand's count is too low for any bid that is open in a long suit, or in no trump.

    # A bid
    LONGEST_SUIT = auto()  # It is your longest suit, or as long as any.
    STRONG_ENOUGH = auto()  # Your hand's count is enough for this bid.

    # A call
    TOP_MISSING_TRUMP = auto()  # It is the highest trump that you lack.
    TOP_MISSING_CARD = auto()  # It is the highest card that you lack in its suit.
    GO_ALONE = auto()  # You hold this card yourself, so you play alone, for higher stakes.

    # The discards of the kitty exchange
    EMPTIES_SUIT = auto()  # This empties a suit, so that you can trump it.
    KEEPS_BEST = auto()  # This gives up no trump and no ace.

    # A card
    ONLY_CARD = auto()  # It is the only card that you may play.
    MAGIC_WINS = auto()  # The Magic Card is sure to take the trick.
    DRAWS_TRUMPS = auto()  # Leading a trump draws out the trumps that others may hold.
    TOP_OF_SUIT = auto()  # Nobody else holds a higher card of this suit.
    TAKES_TRICK = auto()  # You play last, and this card takes the trick.
    TRUMPS_IN = auto()  # You cannot follow suit, and this trump beats every card in the trick so far.
    BEATS_TABLE = auto()  # It beats every card in the trick so far.
    PARTNER_WINNING = auto()  # Your side is winning the trick so far, so you need not beat it.
    CANNOT_WIN = auto()  # No card that you may play can take this trick.
    SAVES_MAGIC = auto()  # It saves the Magic Card for a later trick.
    LOW_CARD = auto()  # It is your lowest card of this suit, and keeps the higher ones for later.

    # Any move
    JUDGEMENT = auto()  # No simple rule decides here: this is the computer's best guess.


class Point(StrEnum):
    """What singles a move out, where the reason would fit others too."""

    # A bid that the count allows
    ENOUGH = auto()  # The count is enough for it.
    HIGHER_COUNT = auto()  # The count is higher in its strain than in the other.
    HARD_TO_OUTBID = auto()  # To outbid no trump, the others must name one more trick.
    JUMP = auto()  # A lower bid would seldom win the auction.
    RISKS_LITTLE = auto()  # The count includes a partner's tricks, and so low a bid is usually outbid.
    NO_HIGHER = auto()  # A higher bid would score no more.

    # For a bid, beyond its count
    LONG_TRUMPS = auto()  # Long trumps take more tricks than they count.
    LONG_SUIT = auto()  # You have a long suit with a high card, which the count leaves out.
    SPARE_HONOURS = auto()  # You have queens or jacks that the count leaves out.
    POOR_DEFENCE = auto()  # You have few of the last bidder's trumps, so you would defend badly.
    LAST_WORD = auto()  # If you pass too, the cards are dealt again.

    # Against a bid, in spite of its count
    GOOD_DEFENCE = auto()  # You have many of the last bidder's trumps, so you would defend well.

    # A call
    TOP_TRUMPS_HELD = auto()  # You hold the ace and king of trumps already.
    THIRD_TRUMP = auto()  # With it, your side has the three highest trumps.
    LOW_CALL = auto()  # A low call gains a trick, since an ace wins one anyway.
    ANY_LOW = auto()  # Another low card of its suit that you lack would do as well.
    OWN_LONG_SUIT = auto()  # It is in your longest suit, or one as long as any.
    NEEDS_NO_PARTNER = auto()  # Your count is above the bid, and the Magic Card is a sure trick.
    NEEDS_PARTNER = auto()  # Your count includes a partner's tricks, which you would not have alone.

    # A card
    LOWEST_TO_FOLLOW = auto()  # You must follow suit, and this is your lowest card of it.
    LOWEST_BUT_MAGIC = auto()  # It is your lowest of the suit, apart from the Magic Card.
    LAST_OF_SUIT = auto()  # It is your last of its suit, which you can then trump.
    LOWEST = auto()  # It is your lowest card.
    LOWEST_BUT_TRUMPS = auto()  # It is your lowest card that is no trump.
    KEEPS_WINNERS = auto()  # Each card that you keep is a trump, or the best left in its suit.
    CHEAPEST_WINNER = auto()  # It is the lowest of your cards that do.
    ONLY_WINNER = auto()  # No other card that you may play would.
    UNBEATEN = auto()  # No higher card of its suit is still out.
    SEEKS_SECRETARY = auto()  # It is the Magic Card's suit, so your Secretary can take the trick.
    LONGEST = auto()  # It is from a long suit: none of yours is longer.


class Count(Struct, frozen=True, tag="count"):
    """The lessons' count of the hand, in this strain."""

    strain: Strain
    tricks: float


class TooFew(Struct, frozen=True, tag="short"):
    """The count is too low for this bid."""

    bid: Bid


class NeedsMore(Struct, frozen=True, tag="more"):
    """This other bid would need more tricks."""

    bid: Bid


class MayBeCalled(Struct, frozen=True, tag="called"):
    """The last bidder may well call this card of the hand, which would make its holder the Secretary."""

    card: Card


class Contested(Struct, frozen=True, tag="contested"):
    """Another player has bid this suit, and may hold many of it."""

    suit: Suit


class FewTrumps(Struct, frozen=True, tag="few"):
    """The hand has only `held` cards of this suit, which is few for a trump."""

    suit: Suit
    held: int


class Unguarded(Struct, frozen=True, tag="unguarded"):
    """The hand has no ace or king in this suit, which is a danger with no trump."""

    suit: Suit


class StrongPartner(Struct, frozen=True, tag="partner"):
    """Another player has bid the suit of the call, so the card may well be in a strong hand."""

    suit: Suit


class Promotes(Struct, frozen=True, tag="promotes"):
    """Once the called card is played, nobody else holds a higher card of the suit than this one."""

    card: Card


class PromotesNothing(Struct, frozen=True, tag="nothing"):
    """Calling this card instead would not set up the card just below it, since the hand lacks that."""

    card: Card


class CoversLosers(Struct, frozen=True, tag="covers"):
    """The call is in a suit in which the hand has cards, but no ace or king."""

    suit: Suit


class Outranked(Struct, frozen=True, tag="outranked"):
    """There are `by` unseen cards of the same suit that rank higher."""

    by: int


class KeepsEqual(Struct, frozen=True, tag="equal"):
    """The hand still holds this card, which is just as strong as the one played."""

    card: Card


class DrivesOut(Struct, frozen=True, tag="drives"):
    """In this suit only `high` beats the hand's `own`, and this lead may force `high` to be played."""

    high: Card
    own: Card


OfAuction = Count | TooFew | NeedsMore | MayBeCalled | Contested | FewTrumps | Unguarded
OfCall = StrongPartner | Promotes | PromotesNothing | CoversLosers
Detail = Point | OfAuction | OfCall | Outranked | KeepsEqual | DrivesOut


def kind_of(detail: Detail) -> object:
    """What two details share if they are the same sentence, whatever cards or numbers it names."""
    return detail if isinstance(detail, Point) else type(detail)


class Grounds(Struct, frozen=True):
    reason: Reason
    details: tuple[Detail, ...] = ()
