"""The reasons for a move, in words. Lessons, hints and the coach all take their sentences from here."""

from typing import assert_never

from ...computer.advice import reasons
from ...computer.advice.reasons import Detail, Grounds, Point, Reason
from ..common.phrases import face, short_bid, symbol
from ..words import Words


def facts(grounds: Grounds, t: Words) -> str:
    """The reason and its details. It is empty if the only reason is that the search preferred the move."""
    return " ".join(filter(None, [_reason(grounds.reason, t), *(sentence(detail, t) for detail in grounds.details)]))


def with_halves(tricks: float) -> str:
    return f"{int(tricks) or ''}{'½' if tricks % 1 else ''}"


def sentence(detail: Detail, t: Words) -> str:
    """A detail in words. One that begins with "But" always follows a count that points the other way."""
    match detail:
        case Point():
            return _point(detail, t)
        case reasons.Count(strain, tricks):
            count = with_halves(tricks)
            if strain.trump is None:
                return t("With no trump your hand counts {count} tricks.", count=count)
            return t("With trump {suit} your hand counts {count} tricks.", suit=symbol(strain.trump), count=count)
        case reasons.TooFew(bid):
            return t("That is too few for {bid}.", bid=short_bid(bid, t))
        case reasons.NeedsMore(bid):
            return t("But {bid} would need more tricks.", bid=short_bid(bid, t))
        case reasons.MayBeCalled(card):
            return t("But your {card} may well be called, which would make you the Secretary.", card=face(card))
        case reasons.Contested(suit):
            return t("But another player bid {suit}, and may hold many of them.", suit=symbol(suit))
        case reasons.FewTrumps(suit, held):
            return t("But {suit} would give you few trumps: only {held}.", held=held, suit=symbol(suit))
        case reasons.Unguarded(suit):
            return t("But no trump is risky with no ace or king of {suit}.", suit=symbol(suit))
        case reasons.StrongPartner(suit):
            return t("Another player bid {suit}, so a strong hand may hold it.", suit=symbol(suit))
        case reasons.Promotes(card):
            return t("Once it is played, your {card} is the top of the suit.", card=face(card))
        case reasons.PromotesNothing(card):
            return t("You lack the card just below {card}.", card=face(card))
        case reasons.CoversLosers(suit):
            return t("It covers {suit}, where you have no ace or king.", suit=symbol(suit))
        case reasons.Outranked(by):
            return t.plural(
                "You can spare this one: {n} higher card of its suit is unseen.",
                "You can spare this one: {n} higher cards of its suit are unseen.",
                by,
            )
        case reasons.KeepsEqual(card):
            return t("You keep {card}, which is just as good.", card=face(card))
        case reasons.DrivesOut(high, own):
            return t(
                "It may drive out {high}, the one card of its suit that beats your {own}.",
                high=face(high),
                own=face(own),
            )
        case _:
            assert_never(detail)


def _point(point: Point, t: Words) -> str:
    return {
        Point.ENOUGH: t("That is enough for this bid."),
        Point.HIGHER_COUNT: t("Go by the higher count."),
        Point.HARD_TO_OUTBID: t("But to outbid no trump, the others must go a trick higher."),
        Point.JUMP: t("A lower bid would seldom win the auction."),
        Point.RISKS_LITTLE: t("That includes a partner's tricks. So low a bid risks little: it is usually outbid."),
        Point.NO_HIGHER: t("A higher bid would score no more."),
        Point.LONG_TRUMPS: t("But such long trumps often take more than they count."),
        Point.LONG_SUIT: t("But the count leaves out your long suit, which can take more."),
        Point.SPARE_HONOURS: t("But you have queens or jacks that the count leaves out."),
        Point.POOR_DEFENCE: t("But with few of the last bidder's trumps, you would defend badly."),
        Point.LAST_WORD: t("But if you pass too, nobody plays these cards."),
        Point.GOOD_DEFENCE: t("But with so many of the last bidder's trumps, you would defend well."),
        Point.TOP_TRUMPS_HELD: t("You hold the ace and king of trumps already."),
        Point.THIRD_TRUMP: t("With it, your side has the three highest trumps."),
        Point.LOW_CALL: t("A low call gains a trick, since an ace wins one anyway."),
        Point.ANY_LOW: t("Any low card of this suit that you lack would do."),
        Point.OWN_LONG_SUIT: t("None of your suits is longer."),
        Point.NEEDS_NO_PARTNER: t("Your count is above your bid, and this card is then a sure trick."),
        Point.NEEDS_PARTNER: t("Your count includes a partner's tricks, and alone you have no partner."),
        Point.LOWEST_TO_FOLLOW: t("You must follow suit, so give your lowest."),
        Point.LOWEST_BUT_MAGIC: t("It is your lowest of the suit, apart from the Magic Card."),
        Point.LAST_OF_SUIT: t("This is your last of its suit, which you can then trump."),
        Point.LOWEST: t("This is your lowest card."),
        Point.LOWEST_BUT_TRUMPS: t("This is your lowest card that is no trump."),
        Point.KEEPS_WINNERS: t("You keep only trumps, or the best cards left in their suits."),
        Point.CHEAPEST_WINNER: t("It is your cheapest card that does."),
        Point.ONLY_WINNER: t("No other card that you may play would."),
        Point.UNBEATEN: t("No higher card of its suit is still out."),
        Point.SEEKS_SECRETARY: t("It is the Magic Card's suit, so your Secretary can take the trick."),
        Point.LONGEST: t("Lead from a long suit: none of yours is longer than this one."),
    }[point]


def _reason(reason: Reason, t: Words) -> str:
    """A reason in words. Bids and passes have none here, since their details give the count."""
    return {
        Reason.TOP_MISSING_TRUMP: t("It is the highest trump that you lack."),
        Reason.TOP_MISSING_CARD: t("It is the highest card that you lack in its suit."),
        Reason.GO_ALONE: t("You hold this card yourself, so you play alone, for higher stakes."),
        Reason.EMPTIES_SUIT: t("This empties a suit, so that you can trump it."),
        Reason.KEEPS_BEST: t("This gives up no trump and no ace."),
        Reason.ONLY_CARD: t("It is the only card that you may play."),
        Reason.MAGIC_WINS: t("The Magic Card is sure to take the trick."),
        Reason.DRAWS_TRUMPS: t("Leading a trump draws out the trumps that others may hold."),
        Reason.TOP_OF_SUIT: t("Nobody else holds a higher card of this suit."),
        Reason.TAKES_TRICK: t("You play last, and this card takes the trick."),
        Reason.TRUMPS_IN: t("You cannot follow suit, and this trump beats every card in the trick so far."),
        Reason.BEATS_TABLE: t("It beats every card in the trick so far."),
        Reason.PARTNER_WINNING: t("Your side is winning the trick so far, so you need not beat it."),
        Reason.CANNOT_WIN: t("No card that you may play can take this trick."),
        Reason.SAVES_MAGIC: t("It saves the Magic Card for a later trick."),
        Reason.LOW_CARD: t("It is your lowest card of this suit, and keeps the higher ones for later."),
    }.get(reason, "")
