"""The advice that ends the lessons. It states the rules of computer/taught.py, and when to depart from them."""

from ...computer.advice.reasons import Point
from ...computer.bidding import highest_jump
from ...computer.taught import ENOUGH_TRUMPS, EXCHANGE, START
from ..words import Words
from .reasons import sentence, with_halves


def calling(t: Words) -> list[str]:
    return [
        t("As General, call the ace or king of trumps. If you hold both, call the highest card that you lack."),
        t("If you lack the card just below that one too, a low card can be better.")
        + " "
        + sentence(Point.LOW_CALL, t),
    ]


def counting(t: Words) -> list[str]:
    return [
        t(
            "Count {four} tricks for having a partner, or {five} at a table of five. "
            "The kitty exchange adds {more_four}, or {more_five}.",
            four=with_halves(START[4]),
            five=with_halves(START[5]),
            more_four=with_halves(EXCHANGE[4]),
            more_five=with_halves(EXCHANGE[5]),
        ),
        t("<b>With a trump,</b> add ½ for each trump, each ace or king, and each other suit of under two cards."),
        t("<b>With no trump,</b> add 1 for each ace or king, and ½ for each queen."),
        t(
            "Bid your best count, in no trump or a suit of {cards} cards or more. Start at {four} if it allows, "
            "or {five} at a table of five. Then raise as little as you can.",
            cards=ENOUGH_TRUMPS,
            four=highest_jump(4, False),
            five=highest_jump(5, False),
        ),
        t("Where a hand is better or worse than its count, Hint says why."),
    ]
