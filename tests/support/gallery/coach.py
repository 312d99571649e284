"""The gallery's hints and verdicts."""

from itertools import product

from napoleon_tg.computer.advice.reasons import DrivesOut, Grounds, KeepsEqual, Outranked, Point, Reason, Worth
from napoleon_tg.computer.advice.verdict import Mistake, decisions
from napoleon_tg.rules import Bid, Card, Pass, Strain, read_round
from napoleon_tg.screens.learn import coach, hints, review

_OF_WORDS = (Reason.TOO_WEAK, Reason.LONGEST_SUIT, Reason.STRONG_ENOUGH)
_DETAILS = (*Point, Outranked(1), Outranked(10), KeepsEqual(Card.H10), DrivesOut(Card.H10, Card.H9))
_WORTHS = [Worth(Bid(10, strain), tricks) for strain in (Strain.HEARTS, Strain.NO_TRUMP) for tricks in (1, 10, 11)]


def coaching(past, moves, t):
    """tests/unit/computer/test_details.py measures each pair of a reason and a detail that play gives."""
    yield from (
        hints.hint(move, Grounds(reason), t) for move, reason in product(moves, Reason) if reason not in _OF_WORDS
    )
    yield from (hints.hint(moves[-1], Grounds(Reason.JUDGEMENT, detail), t) for detail in _DETAILS)
    for worth in _WORTHS:
        yield from (hints.hint(word, Grounds(Reason.JUDGEMENT, worth), t) for word in (Pass(), worth.bid))

    yield hints.not_ready(t)

    head, round_ = coach.heading(past, t), read_round(past.notation)
    yield from (coach.busy(head, t), coach.failed(head, t), review.not_your_round(t))
    yield coach.verdict(head, (), t, partial=True)
    views = [decision.view for seat in range(round_.public.players) for decision in decisions(round_, seat)]
    for view, move in product(views, moves):
        found = (
            Mistake(view, move, move, 2.25, (0.1, 0.9), (4, 5), worth=tuple(_WORTHS[2:4])),
            Mistake(view, move, move, 1, (0.5, 0.5), (4, 5), grounds=Grounds(Reason.TRUMPS_IN, Point.CHEAPEST_WINNER)),
            Mistake(view, move, move, 0.2, (0.5, 0.6), (4, 4.5)),
        )
        yield coach.verdict(head, found, t, partial=False)
