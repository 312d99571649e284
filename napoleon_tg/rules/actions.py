"""What a player can do on their turn."""

from msgspec import Struct

from .cards import Card, Cards, Numbered, Suit


class Strain(Numbered):
    """What a bid names as trump, low to high."""

    SPADES = 0
    CLUBS = 1
    DIAMONDS = 2
    HEARTS = 3
    NO_TRUMP = 4

    @property
    def trump(self) -> Suit | None:
        return _TRUMPS[self]

    @property
    def letters(self) -> str:
        return "NT" if self is Strain.NO_TRUMP else self.name[0]


_TRUMPS = (*Suit, None)


class Pass(Struct, frozen=True, tag="pass"):
    def __str__(self) -> str:
        return "pass"


class Bid(Struct, frozen=True, order=True, tag="bid"):
    """Bids compare as they rank in the auction."""

    tricks: int
    strain: Strain

    def __str__(self) -> str:
        return f"{self.tricks}{self.strain.letters}"


class Call(Struct, frozen=True, tag="call"):
    """The General names the Magic Card."""

    card: Card


class Discard(Struct, frozen=True, tag="discard"):
    """With the kitty exchange, the cards that the General puts back."""

    cards: Cards


class Play(Struct, frozen=True, tag="play"):
    card: Card


Action = Pass | Bid | Call | Discard | Play


def parse_bid(text: str) -> Bid:
    for strain in Strain:
        number = text.upper().removesuffix(strain.letters)
        if len(number) < len(text) and number.isascii() and number.isdigit():
            return Bid(int(number), strain)
    raise ValueError(f"{text!r} is not a bid")
