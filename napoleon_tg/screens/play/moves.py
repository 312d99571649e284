"""The buttons for each kind of move, and what to say over them."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from ...rules import (
    RANKS,
    STAKES,
    Bid,
    Call,
    Card,
    Discard,
    Pass,
    Phase,
    Play,
    PublicView,
    Role,
    SeatView,
    Strain,
    check_put_back,
    in_order,
    legal_bids,
    legal_cards,
)
from ...rules.legal import may_queue
from ...table import PlayerView
from ...table.ahead import Unqueue
from ...table.gestures import Back, Keep, PickBid, PickCard, PickSuit, PutBack, ShowBids
from ..common import phrases
from ..common.buttons import Verb, button, gap, gesture_button
from ..common.phrases import MAGIC, SUIT_ORDER, face, faces, symbol
from ..fit import fits_a_button
from ..screen import Button, Keyboard, bold
from ..words import Words

ROW_WIDTH = 5
"""The most cards in a row. With more, a small phone cuts off the label of a ticked ten.

A ten that is marked as the Magic Card is wider still, so its row holds one card fewer.
"""
HAND_ROWS = 4
"""The most rows that a hand takes. Each suit has its own, unless a long suit needs two."""
BID_ROWS = {4: 3, 5: 2}
"""How many numbers of tricks the grid offers at once, by the number of players. Five leave room for only two."""
MOST_GAPS = 2


class Step(Struct, frozen=True):
    instruction: str = ""
    keyboard: Keyboard = []
    tools: bool = True
    """Whether there is room for the panel's row of tools."""
    advice: str = ""
    """An explanation under the instruction, which a crowded panel leaves out."""
    brief: str = ""
    """What a crowded panel keeps of the advice."""
    holds_hand: bool = False
    """Whether the buttons show the player's cards, so that the text need not list them."""


def step_of(view: PlayerView, acting: bool, played: int, t: Words) -> Step:
    phase = view.own.public.phase
    if phase is Phase.TRICKS:
        instruction = play_instruction(view.own, t) if acting else queue_instruction(view, t)
        return Step(instruction, _hand_keyboard(view, played, acting), holds_hand=True)
    return {Phase.AUCTION: _auction, Phase.CALL: _call, Phase.EXCHANGE: _exchange}[phase](view, t) if acting else Step()


def hint_button(view: PlayerView, t: Words) -> Button | None:
    return button(t("💡 Hint"), Verb.HINT, view.table) if view.table.has_hints else None


def bids_shown(view: PlayerView, t: Words) -> range:
    """The numbers of tricks that the grid of bids offers now. The last of them may be more than a hand has."""
    public = view.own.public
    count = BID_ROWS[public.players] if _no_trump_fits(public, t) else min(BID_ROWS.values())
    # Creeping up from one trick would take over twenty turns, so the grid opens near the usual contract.
    usual = phrases.usual_bid(public.house, public.players)
    opens_at = max(public.hand_size // 2 + public.house.kitty_exchange, usual + 1 - count)
    first = max(min(legal_bids(public)).tricks, view.draft.bids_from or opens_at)
    return range(first, first + count)


def _no_trump_fits(public: PublicView, t: Words) -> bool:
    return fits_a_button(phrases.short_bid(Bid(public.hand_size, Strain.NO_TRUMP), t), len(Strain))


def _auction(view: PlayerView, t: Words) -> Step:
    table, public, chosen = view.table, view.own.public, view.draft.bid
    bids, shown = set(legal_bids(public)), bids_shown(view, t)
    lowest, top, first, count = min(bids).tricks, public.hand_size, shown.start, len(shown)

    def cell(bid: Bid) -> Button:
        if bid not in bids:
            return gap(table)
        return gesture_button(phrases.short_bid(bid, t), table, PickBid(bid), "primary" if bid == chosen else None)

    rows = [[cell(Bid(tricks, strain)) for strain in Strain] for tricks in shown if tricks <= top]
    # If the language's word for no trump is too long for a row of five, those bids have a row of their own.
    grid: Keyboard = [*rows] if _no_trump_fits(public, t) else [*(row[:-1] for row in rows), [row[-1] for row in rows]]
    if chosen:
        if trump := chosen.strain.trump:
            question = t.plural(
                "Bid {n} trick with {suit} as trump?",
                "Bid {n} tricks with {suit} as trump?",
                chosen.tricks,
                suit=symbol(trump),
            )
        else:
            question = t.plural("Bid {n} trick with no trump?", "Bid {n} tricks with no trump?", chosen.tricks)
        return Step(bold(question), [*grid, [_back(view, t), gap(table), _confirm(view, chosen, t)]])
    lower, higher = max(lowest, first - count), min(first + count, top + 1 - count)
    controls = [
        gesture_button(t("Lower"), table, ShowBids(lower)) if lower < first else gap(table),
        gesture_button(t("Pass"), table, Pass()),
        gesture_button(t("Higher"), table, ShowBids(higher)) if higher > first else gap(table),
    ]
    return Step(bold(t("Bid tricks and a trump, or pass.")), [*grid, controls], advice=usual_bid(public, t))


def usual_bid(public: PublicView, t: Words) -> str:
    usual = phrases.usual_bid(public.house, public.players)
    return t("Usual: {usual} of {total}. NT is no trump.", usual=usual, total=public.hand_size)


def _call(view: PlayerView, t: Words) -> Step:
    table, own, draft = view.table, view.own, view.draft
    if draft.suit is None:
        what_it_does = t("It takes any trick, and whoever holds it is your secret partner.")
        suits = [gesture_button(symbol(suit), table, PickSuit(suit)) for suit in SUIT_ORDER]
        return Step(bold(t("You won the auction. Call the Magic Card: first, its suit.")), [suits], advice=what_it_does)
    cards = [
        gesture_button(
            face(card) + (" ✋" if card in own.hand else ""),
            table,
            PickCard(card),
            "primary" if card == draft.card else None,
        )
        for card in in_order(card for card in Card if card.suit is draft.suit)
    ]
    grid: Keyboard = [cards[:4], cards[4:7], cards[7:10], cards[10:]]
    if draft.card is None:
        barred = own.public.house.always_partner
        instruction = bold(t("Pick a card, but not your own ✋.") if barred else t("Pick the card. ✋ marks your own."))
        return Step(instruction, [*grid, [_back(view, t), gap(table)]], tools=False)
    brief = ""
    if draft.card in own.hand:
        brief = t("⚠️ Yours, so you play alone.")
        warning = alone_warning(own.public, t)
    else:
        warning = what_a_call_does(t)
    question = bold(t("Call {card} as the Magic Card?", card=face(draft.card)))
    keyboard = [*grid, [_back(view, t), _confirm(view, Call(draft.card), t)]]
    return Step(question, keyboard, tools=False, advice=warning, brief=brief)


def alone_warning(public: PublicView, t: Words) -> str:
    return t(
        "⚠️ You hold it yourself, so you will play alone: +{stake} if you make your bid, -{stake} if not.",
        stake=STAKES[public.players][Role.ALONE],
    )


def what_a_call_does(t: Words) -> str:
    return t("It takes any trick. Whoever holds it is your Secretary; if it is in the kitty, you play alone.")


def _exchange(view: PlayerView, t: Words) -> Step:
    table, own, picked = view.table, view.own, view.draft.discards
    missing = own.public.kitty_size - len(picked)

    def cell(card: Card) -> Button:
        if card in picked:
            return gesture_button(f"✓{face(card)}", table, Keep(card), "success")
        allowed = missing and check_put_back(own, card) is None
        return gesture_button(_label(card, own), table, PutBack(card), "primary" if allowed else None)

    rows = _by_suit(own.hand, own.public.magic, {card: cell(card) for card in own.hand})
    if missing:
        instruction = t(
            "The kitty is in your hand. Pick {count} cards to put back, face down.", count=own.public.kitty_size
        )
        progress = gap(table, t("Picked {picked} of {count}", picked=len(picked), count=own.public.kitty_size))
        return Step(instruction, [*rows, [hint_button(view, t), progress]], tools=False, holds_hand=True)
    question = bold(t("Put back {cards}?", cards=faces(picked)))
    return Step(question, [*rows, [_back(view, t), _confirm(view, Discard(picked), t)]], tools=False, holds_hand=True)


def play_instruction(own: SeatView, t: Words) -> str:
    public = own.public
    assert public.trick is not None
    if public.trick.cards:
        led = public.trick.cards[0].suit
        if all(card.suit is not led for card in own.hand):
            return bold(t("No {suit}: play any card.", suit=symbol(led)))
        if any(card.suit is not led for card in legal_cards(own)):
            return bold(t("Follow {suit}, or play the Magic Card.", suit=symbol(led)))
        return bold(t("Follow {suit}.", suit=symbol(led)))
    if public.trump and legal_cards(own) != own.hand:
        return bold(t("Lead a trump: {suit}.", suit=symbol(public.trump)))
    return bold(t("Lead any card."))


def queue_instruction(view: PlayerView, t: Words) -> str:
    if isinstance(view.queued, Play):
        return t("⏳ {card} is queued.", card=face(view.queued.card))
    waiting = may_queue(view.own) and view.table.on_turn not in (None, view.own.seat)
    return t("Tap a card to queue it.") if waiting else ""


def _hand_keyboard(view: PlayerView, played: int, acting: bool) -> Keyboard:
    table, own = view.table, view.own
    playable = legal_cards(own) if acting else ()

    def cell(card: Card) -> Button:
        if view.queued == Play(card):
            return gesture_button(f"{face(card)}✓", table, Unqueue(card), "success")
        return gesture_button(_label(card, own), table, Play(card), "primary" if card in playable else None)

    gaps = own.public.played_by(own.seat)[played:][-MOST_GAPS:]
    cells = {card: cell(card) for card in own.hand} | dict.fromkeys(gaps, gap(table))
    return _by_suit(in_order(cells), own.public.magic, cells)


def _label(card: Card, own: SeatView) -> str:
    return face(card) + (MAGIC if card == own.public.magic else "")


def _back(view: PlayerView, t: Words) -> Button:
    return gesture_button(t("Back"), view.table, Back())


def _confirm(view: PlayerView, action: Bid | Call | Discard, t: Words) -> Button:
    return gesture_button(t("Confirm"), view.table, action, "success")


def _by_suit(cards: Sequence[Card], magic: Card | None, cells: dict[Card, Button]) -> Keyboard:
    def room(row: Sequence[Card]) -> int:
        return ROW_WIDTH - (magic is not None and magic in row and RANKS[magic.rank] == "10")

    def spread(held: Sequence[Card]) -> list[Sequence[Card]]:
        rows = []
        for left in range(ceil(len(held) / room(held)), 0, -1):
            size = ceil(len(held) / left)
            rows.append(held[:size])
            held = held[size:]
        return rows

    suits = [[card for card in cards if card.suit is suit] for suit in SUIT_ORDER]
    rows = [row for held in suits for row in spread(held)]
    if len(rows) > HAND_ROWS:
        rows = spread([card for held in suits for card in held])
    return [[cells[card] for card in row] for row in rows]
