"""All that the page is sent. No type here can hold a user id, or the time of another player's tap.

A card is text such as `10S`, a bid `8H` or `9NT`, and a seat an index into `Table.seats`. Other text is plain and
translated. A `do` is what the page posts to have something done.
"""

from msgspec import Struct

from ...rules import Role


class Button(Struct, frozen=True):
    do: str
    label: str
    on: bool = False


class Tab(Struct, frozen=True):
    id: str
    title: str
    your_turn: bool


class Seat(Struct, frozen=True):
    name: str
    computer: bool
    away: bool
    said: str | None
    """Their last word in the auction: a bid, or `pass`."""
    role: Role | None
    """Their role, once everybody knows it."""


class Clock(Struct, frozen=True):
    """A ring of so many seconds that is empty at `ends`: the time of the player on turn, or that to the next deal."""

    ends: float
    seconds: float
    last: bool = False
    """The player has been nudged, and a computer stands in when this one runs out."""


class Word(Struct, frozen=True):
    seat: int
    bid: str


class Trick(Struct, frozen=True):
    leader: int
    cards: list[str]
    winner: int | None
    """Who took it or, while it is played, who is winning."""


class Held(Struct, frozen=True):
    card: str
    do: str | None
    why: str = ""
    """Why this card may not be played, queued or put back now."""
    queued: bool = False


class Bidding(Struct, frozen=True):
    bids: list[str]
    usual: int


class Calling(Struct, frozen=True):
    barred: bool
    """Whether the General may not call a card of their own."""
    own: str
    other: str
    """What to say when one of their own cards is picked, and when another is."""


class Line(Struct, frozen=True):
    seat: int
    text: str


class Talk(Struct, frozen=True):
    longest: int
    line: Line | None


class Result(Struct, frozen=True):
    headline: str
    verdict: str
    made: bool
    story: list[str]
    points: list[int]


class Standing(Struct, frozen=True):
    seat: int
    name: str
    total: int
    place: int
    mine: bool
    dealt: bool
    """Whether the seat's latest hand was dealt to this player, so that its role and its points are theirs."""


class Table(Struct, frozen=True, kw_only=True):
    id: str
    turn: int
    deal: int
    title: str
    heading: str
    phase: str
    """A round's `Phase`, or `over` once the match is."""
    me: int
    on_turn: int | None
    acting: bool
    paused: bool
    wants_touch: bool
    """Whether news of a touch would change anything: quieten the chat, or start the player's clock."""
    seats: list[Seat]
    clock: Clock | None
    status: str
    role: str
    instruction: str
    advice: str
    to_go: str
    """How the bid stands, once everybody can tell."""
    auction: list[Word]
    highest: Word | None
    magic: str | None
    hand_size: int
    trick: Trick | None
    tricks: list[Trick]
    hand: list[Held]
    kitty: list[str]
    """The cards out of play, if this player knows them. In the exchange, those that have joined their hand."""
    kitty_label: str
    bidding: Bidding | None
    calling: Calling | None
    exchange: int
    """How many cards the player must put back now."""
    buttons: list[Button]
    talk: Talk | None
    result: Result | None
    standings: list[Standing]
    ending: list[str]


class View(Struct, frozen=True):
    language: str
    four_colours: bool
    tabs: list[Tab]
    table: Table | None
    notice: str
    offers: list[Button]
