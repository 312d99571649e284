"""What a player can do at the drawn table now. The page offers just this, and so decides no rule."""

from ...rules import Card, Pass, Phase, Play, check, check_put_back, legal_bids
from ...rules.legal import check_ahead, may_queue
from ...table import PlayerView
from ...table.ahead import Finish, KeepPassing, Unqueue, can_finish
from ..common import phrases
from ..common.buttons import write_gesture
from ..play import moves, panel, refusals
from ..screen import plain
from ..words import Words
from .deeds import Deed
from .view import Bidding, Button, Calling, Held


def hand(view: PlayerView, acting: bool, t: Words) -> list[Held]:
    table, own = view.table, view.own
    queues = may_queue(own) and table.on_turn not in (None, own.seat)

    def held(card: Card) -> Held:
        if view.queued == Play(card):
            return Held(str(card), write_gesture(Unqueue(card)), queued=True)
        if acting and own.public.phase is Phase.EXCHANGE:
            do, refusal = None, check_put_back(own, card)
        elif own.public.phase is Phase.TRICKS and (acting or queues):
            do, refusal = write_gesture(Play(card)), check(own, Play(card)) if acting else check_ahead(own, card)
        else:
            return Held(str(card), None)
        return (
            Held(str(card), None, plain(refusals.refused(refusal, table, t).text)) if refusal else Held(str(card), do)
        )

    return [held(card) for suit in phrases.SUIT_ORDER for card in own.hand if card.suit is suit]


def bidding(view: PlayerView) -> Bidding:
    public = view.own.public
    return Bidding([str(bid) for bid in legal_bids(public)], phrases.usual_bid(public.house, public.players))


def calling(view: PlayerView, t: Words) -> Calling:
    public = view.own.public
    barred = public.house.always_partner
    own = t("At this table you must call a card that you do not hold.") if barred else moves.alone_warning(public, t)
    return Calling(barred, own, moves.what_a_call_does(t))


def instruction(view: PlayerView, acting: bool, t: Words) -> tuple[str, str]:
    """What to do now, and a longer line that the page may leave out."""
    public = view.own.public
    if public.phase is Phase.TRICKS:
        return plain(moves.play_instruction(view.own, t) if acting else moves.queue_instruction(view, t)), ""
    if not acting:
        return "", ""
    if public.phase is Phase.AUCTION:
        return t("Bid tricks and a trump, or pass."), moves.usual_bid(public, t)
    if public.phase is Phase.CALL:
        return t("Call the Magic Card."), t("It takes any trick, and whoever holds it is your secret partner.")
    return t("The kitty is in your hand. Pick {count} cards to put back, face down.", count=public.kitty_size), ""


def buttons(view: PlayerView, acting: bool, t: Words) -> list[Button]:
    table, passes = view.table, view.queued == Pass()
    if table.paused:
        return [Button(Deed.RESUME, t("▶️ Resume"))]
    if table.seats[view.own.seat].automatic:
        return [Button(Deed.BACK, t("I'm back"))]
    offered = {
        Button(write_gesture(Finish()), t("Finish round")): table.in_round and can_finish(table, view.own),
        Button(write_gesture(KeepPassing(not passes)), t("Pass from now on"), passes): panel.may_keep_passing(
            view, acting
        ),
        Button(Deed.HINT, t("💡 Hint")): acting and table.has_hints,
        Button(Deed.BREAK, t("⏸ Take a break")): table.kind.has_clock,
    }
    return [button for button, applies in offered.items() if applies]
