"""Why a move, or a request to a table, is refused. A refusal teaches the rule behind it."""

from typing import assert_never

from ...rules import refusals as no
from ...table import MAX_PLAYERS, MIN_PLAYERS, Declined, TableView, Why
from ...table.refusals import Refused
from ...table.terms import MAX_IN_A_LOBBY
from ..common import phrases
from ..common.group_labels import labels
from ..common.names import seat_labels
from ..common.phrases import face, symbol
from ..screen import Toast
from ..words import Words


def refused(refusal: Refused, table: TableView, t: Words) -> Toast:
    match refusal:
        case Declined(why):
            text = _declined(why, table, t)
        case no.NotYourTurn(turn):
            text = t("Not yet: the table is waiting for {name}.", name=seat_labels(table.seats, t)[turn])
        case no.NothingToFollow():
            text = t("Not yet: wait for the next lead.")
        case no.BidOutOfRange(lowest, highest):
            text = t("Bids run from {lowest} to {highest} tricks.", lowest=lowest, highest=highest)
        case no.BidTooLow(highest):
            text = t("Beat {bid}: bid more tricks, or as many in a higher suit.", bid=phrases.short_bid(highest, t))
        case no.MustCallPartner(card):
            text = t("At this table you must call a card that you do not hold, and {card} is yours.", card=face(card))
        case no.NotInHand(card):
            text = t("You do not hold {card}.", card=face(card))
        case no.MustFollowSuit(suit):
            text = t("You must follow suit: {suit} was led.", suit=symbol(suit))
        case no.MustLeadTrump(trump):
            text = t("The General's first lead must be a trump: {suit}.", suit=symbol(trump))
        case no.WrongDiscardCount(count):
            text = t("Put back exactly {count} cards. Tap a picked one to keep it.", count=count)
        case no.MustKeepMagicCard(card):
            text = t("{card} is the Magic Card, which never goes back in the kitty.", card=face(card))
        case no.WrongPhase():
            return stale(t)
        case _:
            assert_never(refusal)
    return Toast(text)


def stale(t: Words) -> Toast:
    return Toast(t("That button is out of date. Use the newest one."))


def _declined(why: Why, table: TableView, t: Words) -> str:
    missing = max(1, MIN_PLAYERS - len(table.seats))
    match why:
        case Why.OVER:
            return (
                t("That table is closed. Send /new in the group to open another.")
                if table.kind.is_in_group
                else t("That match is over. Send /practice for another.")
            )
        case Why.STARTED:
            return t("That match has already begun. If a seat is free, the board offers it.")
        case Why.NOT_STARTED:
            return t("The match has not begun yet.")
        case Why.FULL:
            return t("The table is full: {most} players at most.", most=MAX_PLAYERS)
        case Why.ALREADY_SEATED:
            return t("You already have a seat.")
        case Why.NOT_SEATED if table.deals:
            return t("You have no seat at this table.")
        case Why.NOT_SEATED:
            return t("Tap {join} first: you have no seat yet.", join=labels(table, t).join)
        case Why.TOO_FEW if not table.kind.has_computers:
            return t(
                "It takes four. Wait for the others to tap {join}, or name guests: <code>/tally Nonna, Zio</code>",
                join=labels(table, t).join,
            )
        case Why.TOO_FEW:
            add = labels(table, t).add_computer
            return t.plural(
                "It takes four to play. Wait for {n} more player, or tap {add}.",
                "It takes four to play. Wait for {n} more players, or tap {add}.",
                missing,
                add=add,
            )
        case Why.NO_COMPUTER:
            return t("There is no computer at this table.")
        case Why.STALE | Why.BOTH_ROLES:  # Nothing gives the second, but its name is public.
            return stale(t).text
        case Why.NO_OPEN_SEAT:
            return t("No seat is free. You can take over from a computer, or from someone who has gone.")
        case Why.OWN_SEAT_TAKEN:
            return t("You have played in this match, so you can only take your own seat back. It is not free.")
        case Why.SEATS_PROMISED:
            return t("Someone else was first, and takes the free seat at the next deal.")
        case Why.LAST_ROUND:
            return t("This is the last round. Join the next match!")
        case Why.ALREADY_WAITING:
            return t("You take your seat at the next deal.")
        case Why.ALREADY_PAUSED:
            return t("The table is paused. Tap Resume to go on.")
        case Why.PAUSED_THIS_TURN:
            return t("There has been a break in this turn. Make your move first, or let another player pause.")
        case Why.ALREADY_HERE:
            return t("You are at the table, and the match is running.")
        case Why.ALREADY_LEFT:
            return t("You have already left this match.")
        case Why.MAY_NOT_END:
            return t("Only an admin, or the players at the table, can end it.")
        case Why.TRICK_OVER:
            return t("That trick is over. Nothing was played.")
        case Why.AUCTION_OVER:
            return t("That auction is over.")
        case Why.BARRED:
            return t("An admin has freed your seat at this table. You can join the next match.")
        case Why.NO_VOTE:
            return t("You have not asked to end it.")
        case Why.LOBBY_FULL:
            return t("The lobby is full: {most} people at most.", most=MAX_IN_A_LOBBY)
        case Why.NO_CLOCK if table.kind.is_dealt:
            return t("There is no clock here. Take your time.")
        case Why.NO_CLOCK:
            return t("With real cards there is no clock to stop.")
        case Why.ENTERED_MEANWHILE:
            return t("The sheet has just changed. Look before you go on.")
        case Why.CONFIRM_FIRST:
            return t("First tap {confirm}, or {back}.", confirm=labels(table, t).confirm, back=labels(table, t).back)
        case Why.NOTHING_TO_UNDO:
            return t("No round has been entered yet.")
        case Why.NO_GENERAL:
            return t("First tap the General 🎩.")
        case Why.NO_SECRETARY:
            return t("First tap the Secretary 🤝, or {alone}.", alone=labels(table, t).alone)
        case _:
            assert_never(why)
