"""What can be said for a move. Each member's comment is the sentence that it stands for, spoken to the player."""

from enum import StrEnum, auto

from msgspec import Struct

from ...rules import Bid, Card


class Reason(StrEnum):
    # A pass
    TOO_WEAK = auto()  # Your hand looks too weak for any bid that is still open.

    # A bid
    LONGEST_SUIT = auto()  # It is your longest suit, or as long as any.
    STRONG_ENOUGH = auto()  # With a Secretary's help, your hand looks good for this bid.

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
    """What singles a card out, where the reason would fit others too."""

    LOWEST_TO_FOLLOW = auto()  # You must follow suit, and this is your lowest card of it.
    LAST_OF_SUIT = auto()  # It is your last of its suit, which you can then trump.
    LOWEST = auto()  # It is your lowest card.
    LOWEST_BUT_TRUMPS = auto()  # It is your lowest card that is no trump.
    KEEPS_WINNERS = auto()  # Each card that you keep is a trump, or the best left in its suit.
    CHEAPEST_WINNER = auto()  # It is the lowest of your cards that do.
    ONLY_WINNER = auto()  # No other card that you may play would.
    UNBEATEN = auto()  # No higher card of its suit is still out.
    SEEKS_SECRETARY = auto()  # It is the Magic Card's suit, so your Secretary can take the trick.
    LONGEST = auto()  # None of your suits is longer.
    ANY_RANK = auto()  # As the Magic Card, it takes a trick whatever its rank.


class Worth(Struct, frozen=True, tag="worth"):
    """About how many tricks the hand takes with a Secretary, in the strain of this bid."""

    bid: Bid
    tricks: int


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


Detail = Point | Worth | Outranked | KeepsEqual | DrivesOut


class Grounds(Struct, frozen=True):
    reason: Reason
    detail: Detail | None = None
