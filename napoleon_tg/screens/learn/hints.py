"""A computer's advice, with its reason."""

from ...computer.advice.reasons import Detail, DrivesOut, Grounds, KeepsEqual, Outranked, Point, Reason, Worth
from ...rules import Action, Bid, Call, Discard, Pass, Play, Strain
from ..common import phrases
from ..common.phrases import face, faces
from ..screen import Toast
from ..words import Words

_FITS_OTHER_CARDS = (Reason.CANNOT_WIN, Reason.PARTNER_WINNING, Reason.SAVES_MAGIC)


def hint(action: Action, grounds: Grounds, t: Words) -> Toast:
    match action:
        case Pass():
            move = t("I would pass.")
        case Bid():
            move = t("I would bid {bid}.", bid=phrases.short_bid(action, t))
        case Call(card):
            move = t("I would call {card}.", card=face(card))
        case Discard(cards):
            move = t("I would put back {cards}.", cards=faces(cards))
        case Play(card):
            move = t("I would play {card}.", card=face(card))
    if isinstance(grounds.detail, Worth):
        why = _auction_reason(action, grounds.detail, t)
    elif grounds.detail is None and grounds.reason in _FITS_OTHER_CARDS:
        why = f"{facts(grounds, t)} {_reason(Reason.JUDGEMENT, t)}"
    else:
        why = facts(grounds, t) or _reason(Reason.JUDGEMENT, t)
    return Toast(f"💡 {move}\n{why}", alert=True)


def not_ready(t: Words) -> Toast:
    return Toast(t("⏳ I need a little longer to think. Tap Hint again in a few seconds."), alert=True)


def facts(grounds: Grounds, t: Words) -> str:
    """The reasons for a move, in words. It is empty if the only reason is that the search preferred the move."""
    reason = "" if grounds.reason is Reason.JUDGEMENT else _reason(grounds.reason, t)
    return " ".join(filter(None, [reason, _detail(grounds.detail, t) if grounds.detail else ""]))


def worth(strain: Strain, tricks: int, t: Words) -> str:
    if strain.trump:
        return t.plural(
            "With a Secretary and trump {suit}, your hand is worth about {n} trick.",
            "With a Secretary and trump {suit}, your hand is worth about {n} tricks.",
            tricks,
            suit=phrases.symbol(strain.trump),
        )
    return t.plural(
        "With a Secretary and no trump, your hand is worth about {n} trick.",
        "With a Secretary and no trump, your hand is worth about {n} tricks.",
        tricks,
    )


def _auction_reason(action: Action, hand: Worth, t: Words) -> str:
    bid, spare = phrases.short_bid(hand.bid, t), hand.tricks - hand.bid.tricks
    if isinstance(action, Pass):
        so = t("That is too few for {bid}.", bid=bid) if spare < 0 else t("Even so, a pass looks better here.")
    elif spare < 0:
        so = t("It is a stretch, but a pass looks worse.")
    else:
        so = t("A higher bid would score no more.") if spare else ""
    return f"{_detail(hand, t)} {so}".rstrip()


def _detail(detail: Detail, t: Words) -> str:
    match detail:
        case Worth(bid, tricks):
            return worth(bid.strain, tricks, t)
        case Outranked(by):
            return t.plural(
                "You can spare this one: {n} higher card of its suit is unseen.",
                "You can spare this one: {n} higher cards of its suit are unseen.",
                by,
            )
        case KeepsEqual(card):
            return t("You keep {card}, which is just as good.", card=face(card))
        case DrivesOut(high, own):
            return t(
                "It may drive out {high}, the one card of its suit that beats your {own}.",
                high=face(high),
                own=face(own),
            )
    return {
        Point.LOWEST_TO_FOLLOW: t("You must follow suit, so give your lowest."),
        Point.LAST_OF_SUIT: t("This is your last of its suit, which you can then trump."),
        Point.LOWEST: t("This is your lowest card."),
        Point.LOWEST_BUT_TRUMPS: t("This is your lowest card that is no trump."),
        Point.KEEPS_WINNERS: t("You keep only trumps, or the best cards left in their suits."),
        Point.CHEAPEST_WINNER: t("It is your cheapest card that does."),
        Point.ONLY_WINNER: t("No other card that you may play would."),
        Point.UNBEATEN: t("No higher card of its suit is still out."),
        Point.SEEKS_SECRETARY: t("It is the Magic Card's suit, so your Secretary can take the trick."),
        Point.LONGEST: t("Lead from a long suit: none of yours is longer than this one."),
        Point.ANY_RANK: t("As the Magic Card, it takes a trick whatever its rank."),
    }[detail]


def _reason(reason: Reason, t: Words) -> str:
    """A reason in words. Bids and passes have none here, since they are explained by what the hand is worth."""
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
        Reason.JUDGEMENT: t("No simple rule decides here: this is the computer's best guess."),
    }[reason]
