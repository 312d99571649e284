"""The items of a group's ledger, which records in order all that has happened to its score. Items never change.

People are identified by the numbers that the group gives them. None is a computer, and NOBODY is someone who was
forgotten before the item was written. Items are kept for good, so to save space they are stored as arrays, and most
times are whole seconds.
"""

from collections import Counter
from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from ..rules import Bid, Contract, Outcome, Strain
from ..table import Entry
from .match_result import MatchResult, round_counts
from .records import Scoreboard

Numbering = Callable[[int], int]


class Deal(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One round of a score sheet, in a form that takes a quarter of the bytes of an `Entry`."""

    general: int
    tricks: int
    strain: Strain
    secretary: int | None
    taken: int
    points: tuple[int, ...]
    holders: tuple[int | None, ...]
    unranked: bool = False
    """It was played with real cards, and neither an admin nor a second person with Telegram vouches for it."""

    @classmethod
    def of(cls, entry: Entry, unranked: bool = False) -> "Deal":
        result, bid = entry.outcome, entry.outcome.contract.bid
        contract = result.contract.general, bid.tricks, bid.strain
        return cls(*contract, result.secretary, result.taken, result.points, entry.holders, unranked)

    @property
    def counts(self) -> bool:
        return round_counts(self.holders) and not self.unranked

    @property
    def entry(self) -> Entry:
        contract = Contract(self.general, Bid(self.tricks, self.strain))
        return Entry(Outcome(contract, self.secretary, self.taken, self.points), self.holders)

    def renumbered(self, number: Numbering) -> "Deal":
        return replace(self, holders=tuple(holder and number(holder) for holder in self.holders))


class Scored(Struct, frozen=True, array_like=True, omit_defaults=True, tag="r"):
    """A round that has been played and scored."""

    time: int
    table: str
    number: int
    deal: Deal
    guests: tuple[str, ...] = ()
    """In a match with real cards, the guest's name for each seat, or "" for a seat that has no guest."""
    serial: int = 0
    slow: bool = False
    """Whether the match is played at a day a move. Such a round is not part of any night."""

    @property
    def key(self) -> str:
        return round_key(self.table, self.serial)


class Match(Struct, frozen=True, array_like=True, omit_defaults=True, tag="m"):
    """The end of a match. It repeats the match's rounds, so that its whole sheet can be read from this one item."""

    time: float
    table: str
    number: int
    topic: int | None
    marshals: tuple[int | None, ...]
    """For each seat that a computer had at the end, the number of that computer's name; otherwise None."""
    deals: tuple[Deal, ...]
    verdict: MatchResult
    """Whether the match counts, and who placed where. It has nothing to do with the coach."""
    carried: int = 0
    """How many of its rounds are in the opening balance."""
    guests: tuple[str, ...] = ()
    """In a match with real cards, the guest's name for each seat, or "" for a seat that has no guest."""

    @property
    def sheet(self) -> tuple[Entry, ...]:
        return tuple(deal.entry for deal in self.deals)

    @property
    def people(self) -> set[int]:
        return {holder for deal in self.deals for holder in deal.holders if holder}

    @property
    def voidable(self) -> bool:
        return not self.carried and any(deal.counts for deal in self.deals)


class Voiding(Struct, frozen=True, array_like=True, tag="v"):
    time: int
    table: str
    """The id of a match's table or of an adjustment, or the key of a single round that Undo has taken back."""
    void: bool
    """True voids the match, and False makes it count again."""


class NewSeason(Struct, frozen=True, array_like=True, tag="s"):
    time: int
    forgotten: tuple[int, ...] = ()
    """The people who had been forgotten when the old season ended, and so are left off its podium."""


class NewZone(Struct, frozen=True, array_like=True, tag="z"):
    """From here on, months follow this time zone. Rounds that came before stay in their months."""

    time: int
    zone: str


class Opening(Struct, frozen=True, array_like=True, tag="o"):
    """The sums that a group had before it had a ledger."""

    board: Scoreboard


class Joining(Struct, frozen=True, array_like=True, tag="j"):
    """Two numbers are one person's. All that `entry` has scored, before or after this item, counts for `member`."""

    time: int
    entry: int
    member: int
    """0 takes an earlier joining of this entry back."""


class Adjustment(Struct, frozen=True, array_like=True, tag="a"):
    """Points that an admin has given or taken: old scores, or a penalty. They belong to no round."""

    time: int
    id: str
    """What a `Voiding` calls it."""
    number: int
    """Its number in /history, where it stands among the matches."""
    points: dict[int, int]
    this_season: bool = False
    """Whether the points count for the season in which they were added. They always count for all time."""


Item = Adjustment | Joining | Scored | Match | Voiding | NewSeason | NewZone | Opening


def round_key(table: str, serial: int) -> str:
    return f"{table}:{serial}"


def after_joins(joined: Mapping[int, int], number: int) -> int:
    """The number for which this one counts. `joined` leads from each joined entry to its member."""
    while number in joined:
        number = joined[number]
    return number


def renumbered(item: Item, number: Numbering) -> Item:
    """The same item, with its people under other numbers."""
    match item:
        case Scored():
            return replace(item, deal=item.deal.renumbered(number))
        case Match():
            return replace(item, deals=tuple(deal.renumbered(number) for deal in item.deals))
        case NewSeason():
            return replace(item, forgotten=tuple(map(number, item.forgotten)))
        case Joining():
            return replace(item, entry=number(item.entry), member=item.member and number(item.member))
        case Adjustment():
            points = Counter[int]()
            for who, gain in item.points.items():
                points[number(who)] += gain
            return replace(item, points=dict(points))
        case Opening(board):
            records = {
                number(who): replace(own, partners={number(other): tally for other, tally in own.partners.items()})
                for who, own in board.records.items()
            }
            return Opening(Scoreboard(records, board.month, {number(who): own for who, own in board.monthly.items()}))
    return item
