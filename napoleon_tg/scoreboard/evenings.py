"""Evenings, which are read from the ledger and never stored. So a correction or a join reaches all of them at once."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, TypeVar

from ..rules import HAND_SIZES, Bid
from ..rules.score import bid_of
from .counting import begins_a_night, counts
from .ledger import Deal, Item, Scored, after_joins
from .order import Placed, in_order
from .records import Skill, Standing, added

T = TypeVar("T")

MOST_AWARDS = 2
MOST_SHARING = 2
"""An award that more people than this would share is not given."""


class Feat(Enum):
    BOLDEST_BID = auto()
    BEST_PAIR = auto()
    MOST_CONTRACTS = auto()
    MOST_ROUNDS = auto()


class Award(NamedTuple):
    feat: Feat
    who: tuple[int, ...]
    figure: Bid | int


class Round(NamedTuple):
    position: int
    """Its place among the ledger's items."""
    time: int
    table: str
    deal: Deal


class Evening(NamedTuple):
    """The rounds that /ranking shows, or once showed, under Tonight."""

    rounds: list[Round]

    @property
    def began(self) -> int:
        return self.rounds[0].time

    @property
    def ended(self) -> int:
        return self.rounds[-1].time

    @property
    def matches(self) -> int:
        return len({each.table for each in self.rounds})

    def order(self) -> list[Placed]:
        standings: dict[int, Standing] = {}
        for deal in (each.deal for each in self.rounds):
            scores = zip(deal.holders, deal.points, strict=True)
            standings = added(standings, {who: Standing(points, rounds=1) for who, points in scores if who})
        return in_order(standings, dict.fromkeys(standings, Skill()))

    def awards(self) -> list[Award]:
        return list(_awards([each.deal for each in self.rounds]))[:MOST_AWARDS]


def evenings(items: Iterable[Item], start: int, void: Container[str], joined: Mapping[int, int]) -> list[Evening]:
    """The evenings in a stretch of the ledger whose first item is at position `start`."""
    found, tables = list[Evening](), set[str]()
    for position, item in enumerate(items, start):
        if isinstance(item, Scored) and counts(item, void) and not item.slow:
            if not found or begins_a_night(item, found[-1].ended, tables):
                found.append(Evening([]))
                tables.clear()
            tables.add(item.table)
            deal = item.deal.renumbered(partial(after_joins, joined))
            found[-1].rounds.append(Round(position, item.time, item.table, deal))
    return found


def _awards(deals: list[Deal]) -> Iterator[Award]:
    """Every award that has been earned, the most telling first. Rounds with real cards have no bid."""
    made = [(who, deal) for deal in deals if (who := deal.holders[deal.general]) and deal.entry.outcome.made]
    # Bids at tables of four and of five compare by their share of the tricks.
    bids = sorted(
        (bid.tricks / HAND_SIZES[len(deal.holders)], bid, who)
        for who, deal in made
        if (bid := bid_of(deal.entry.outcome))
    )
    if 0 < len(boldest := {who for *bid, who in bids if tuple(bid) == bids[-1][:2]}) <= MOST_SHARING:
        yield Award(Feat.BOLDEST_BID, tuple(sorted(boldest)), bids[-1][1])
    pairs, most = _most_common(
        (min(who, partner), max(who, partner))
        for who, deal in made
        if deal.secretary is not None and (partner := deal.holders[deal.secretary])
    )
    if len(pairs) == 1 and most > 1:
        yield Award(Feat.BEST_PAIR, pairs[0], most)
    winners = (
        who for deal in deals for who, points in zip(deal.holders, deal.points, strict=True) if who and points > 0
    )
    for feat, people in ((Feat.MOST_CONTRACTS, (who for who, _ in made)), (Feat.MOST_ROUNDS, winners)):
        best, most = _most_common(people)
        if 0 < len(best) <= MOST_SHARING:
            yield Award(feat, tuple(sorted(best)), most)


def _most_common(things: Iterable[T]) -> tuple[list[T], int]:
    counted = Counter(things)
    most = max(counted.values(), default=0)
    return [thing for thing, times in counted.items() if times == most], most
