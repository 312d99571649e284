"""Short answers to a tap or a command. A refusal teaches the rule behind it."""

from ..computer.reasons import Reason
from ..rules import Action, Bid, Call, Discard, Pass, Play, Refusal, SeatView
from ..rules import refusals as no
from ..table import MAX_PLAYERS, MIN_PLAYERS, Declined, TableView, Why
from . import phrases
from .names import seat_labels
from .panel import secret_lines
from .phrases import face, faces, symbol
from .screen import Toast
from .words import Words


def refused(refusal: Refusal, table: TableView, t: Words) -> Toast:
    match refusal:
        case Declined(why):
            text = _declined(why, table, t)
        case no.NotYourTurn(turn):
            text = t("Not yet: the table is waiting for {name}.", name=seat_labels(table.seats, t)[turn])
        case no.BidOutOfRange(lowest, highest):
            text = t("Bids run from {lowest} to {highest} tricks.", lowest=lowest, highest=highest)
        case no.BidTooLow(highest):
            text = t("Beat {bid}: bid more tricks, or as many in a higher suit.", bid=phrases.short_bid(highest, t))
        case no.NotInHand(card):
            text = t("You do not hold {card}.", card=face(card))
        case no.MustFollowSuit(suit):
            text = t("You must follow suit: {suit} was led, and you have one.", suit=symbol(suit))
        case no.MustLeadTrump(trump):
            text = t("The General's first lead must be a trump: {suit}.", suit=symbol(trump))
        case no.WrongDiscardCount(count):
            text = t("Put back exactly {count} cards. Tap a picked one to keep it.", count=count)
        case no.MustKeepMagicCard(card):
            text = t("{card} is the Magic Card, which never goes back in the kitty.", card=face(card))
        case _:
            return stale(t)
    return Toast(text)


def stale(t: Words) -> Toast:
    return Toast(t("That button is out of date. Use the newest message."))


def unreadable(t: Words) -> Toast:
    return Toast(
        t("I cannot read what is stored for this, and have left it as it is. Tell whoever hosts me."), alert=True
    )


def failed(t: Words) -> Toast:
    return Toast(t("Something went wrong, and nothing has changed. Please try again."))


def too_fast(t: Words) -> Toast:
    return Toast(t("Easy! Wait a moment, then tap again."))


def peek(own: SeatView, t: Words) -> Toast:
    return Toast("\n".join([*phrases.hand_lines(own.hand), "", *secret_lines(own, t)]).strip(), alert=True)


def hint(action: Action, reason: Reason, t: Words) -> Toast:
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
    return Toast(f"💡 {move}\n{_reason(reason, t)}", alert=True)


def _declined(why: Why, table: TableView, t: Words) -> str:
    missing = max(1, MIN_PLAYERS - len(table.seats))
    return {
        Why.OVER: t("That table is closed. Send /new in the group to open another.")
        if table.venue
        else t("That match is over. Send /practice for another."),
        Why.STARTED: t("That match has already begun. If a seat is free, the board offers Take over a seat."),
        Why.NOT_STARTED: t("The match has not begun yet."),
        Why.FULL: t("The table is full: {most} players at most.", most=MAX_PLAYERS),
        Why.ALREADY_SEATED: t("You already have a seat."),
        Why.NOT_SEATED: t("You have no seat at this table.")
        if table.deals
        else t("Tap Join first: you have no seat yet."),
        Why.TOO_FEW: t.plural(
            "It takes four to play. Wait for {n} more player, or tap Add computer.",
            "It takes four to play. Wait for {n} more players, or tap Add computer.",
            missing,
        ),
        Why.NO_COMPUTER: t("There is no computer at this table."),
        Why.STALE: stale(t).text,
        Why.NO_OPEN_SEAT: t("No seat is free. You can take over from a computer, or from someone who has gone."),
        Why.LAST_ROUND: t("This is the last round. Join the next match!"),
        Why.ALREADY_WAITING: t("You take your seat at the next deal."),
        Why.ALREADY_PAUSED: t("The table is paused. Tap Resume to go on."),
        Why.PAUSED_THIS_TURN: t(
            "There has been a break in this turn. Make your move first, or let another player pause."
        ),
        Why.ALREADY_HERE: t("You are at the table, and the match is running."),
        Why.ALREADY_LEFT: t("You have already left this match."),
        Why.MAY_NOT_END: t("Only an admin, or the players at the table, can end it."),
    }[why]


def _reason(reason: Reason, t: Words) -> str:
    return {
        Reason.TOO_WEAK: t("Your hand looks too weak for any bid that is still open."),
        Reason.LONGEST_SUIT: t("You have no longer suit than this one."),
        Reason.STRONG_ENOUGH: t("With a Secretary's help, your hand looks good for this bid."),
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
