"""The gallery's hints and verdicts."""

from itertools import product

from napoleon_tg.computer.advice import reasons
from napoleon_tg.computer.advice.reasons import Count, Grounds, Point, Reason
from napoleon_tg.computer.advice.verdict import Mistake, decisions
from napoleon_tg.rules import Bid, Card, Strain, Suit, read_round
from napoleon_tg.screens.learn import coach, hints, review

_COUNTS = (Count(Strain.HEARTS, 10.5), Count(Strain.NO_TRUMP, 11))
_DETAILS = (
    *Point,
    *_COUNTS,
    *(kind(Bid(10, Strain.NO_TRUMP)) for kind in (reasons.TooFew, reasons.NeedsMore)),
    *(kind(Card.H10) for kind in (reasons.MayBeCalled, reasons.Promotes, reasons.PromotesNothing, reasons.KeepsEqual)),
    *(
        kind(Suit.HEARTS)
        for kind in (reasons.Contested, reasons.Unguarded, reasons.StrongPartner, reasons.CoversLosers)
    ),
    *map(reasons.Outranked, (1, 10)),
    reasons.FewTrumps(Suit.HEARTS, 4),
    reasons.DrivesOut(Card.H10, Card.H9),
)


def coaching(past, moves, t):
    """tests/unit/computer/test_details.py measures each combination of a reason and details that play gives."""
    yield from (hints.hint(move, Grounds(reason), t) for move, reason in product(moves, Reason))
    yield from (hints.hint(moves[-1], Grounds(Reason.JUDGEMENT, (detail,)), t) for detail in _DETAILS)
    yield from (hints.hint(Bid(tricks, Strain.SPADES), Grounds(Reason.JUDGEMENT), t, range(6, 9)) for tricks in (5, 9))
    yield hints.not_ready(t)

    head, round_ = coach.heading(past, t), read_round(past.notation)
    yield from (coach.busy(head, t), coach.failed(head, t), review.not_your_round(t))
    yield coach.verdict(head, (), t, partial=True)
    views = [decision.view for seat in range(round_.public.players) for decision in decisions(round_, seat)]
    for view, move in product(views, moves):
        found = (
            Mistake(view, move, move, 2.25, (0.1, 0.9), Grounds(Reason.JUDGEMENT, (*_COUNTS, Point.HARD_TO_OUTBID))),
            Mistake(view, move, move, 1, (0.5, 0.5), Grounds(Reason.TRUMPS_IN, (Point.CHEAPEST_WINNER,))),
            Mistake(view, move, move, 0.2, (0.5, 0.6), Grounds(Reason.SAVES_MAGIC)),
        )
        yield coach.verdict(head, found, t, partial=False)
