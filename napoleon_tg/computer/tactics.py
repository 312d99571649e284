"""How the normal level plays its cards: rules of thumb that use one hand and what the table has shown.

`unseen` is the cards that an opponent may still hold. A master is a card that none of them beats in its suit.
"""

from typing import NamedTuple

from .bits import ALL, SUITS, above, bottom, count, rank, suit_of, top
from .position import NO_SEAT, Position, beating, playable, void_seats


class Leads(NamedTuple):
    """How much a role likes each kind of lead, tuned by self-play. A low card of a side suit is 0."""

    master: int
    """A master of a side suit. The General keeps these to win the lead back, and gives up the losers early."""
    second_best: int
    """A lead in a suit in which just one unseen card beats the hand's best, to drive that card out."""
    per_unseen: int
    singleton: int = 0
    """A lead of the hand's only card of a suit, so that it can trump that suit later."""
    master_trump: int = 0
    low_trump: int = 0
    last_trumps: int = 0
    """Added to both kinds of trump lead when only one or two trumps are out, since a partner may hold them."""
    idle_trump: int = 0
    """A trump lead when no known opponent can have a trump."""


_LEADS = (
    Leads(-28, 10, -1, 10, 16, -10, -40, -20),  # the General
    Leads(23, 6, 1, 28, 0, -10, 0, -20),  # the Secretary
    Leads(4, 4, -2, 20, 26, -30, 0, -20),  # a defender
    Leads(4, 10, -5),  # and the same three with no trump
    Leads(-4, 6, -3),
    Leads(4, 4, 0),
)
_LAST_RESORT = -500
"""The score of a trump lead that could draw only a partner's trumps."""


def sound_card(at: Position, hand: int, kitty: int) -> int:
    """The card for the seat on turn. The kitty is 0 for all but the General."""
    cards = playable(at, hand)
    if cards == bottom(cards):
        return cards
    unseen = ALL & ~(at.played | hand | kitty)
    friends = partners(at, hand, kitty)
    if at.led:
        return _follow(at, cards, unseen, friends)
    return _lead(at, cards, unseen, friends)


def partners(at: Position, hand: int, kitty: int) -> int:
    """The seats that the one on turn knows to be on its side."""
    me, general = 1 << at.turn, 1 << at.general
    if at.magic_player != NO_SEAT:
        side = general | 1 << at.magic_player
    elif (hand | kitty) & at.magic:
        side = general | me
    else:
        return 0 if me == general else _not_secretary(at) & ~me
    return (side if side & me else ((1 << at.players) - 1) & ~side) & ~me


def _not_secretary(at: Position) -> int:
    """The seats that cannot be the Secretary, because they have shown that they lack the Magic Card's suit."""
    return void_seats(at, suit_of(at.magic)) & ~(1 << at.general)


def _hostile(at: Position, unseen: int) -> int:
    """The unseen cards that could work against this seat. For the General, the Magic Card is never one."""
    return unseen & ~at.magic if at.turn == at.general else unseen


def _masters(at: Position, cards: int, unseen: int, suit: int) -> int:
    return 0 if unseen & at.magic & suit else above(cards & suit, top(unseen & suit))


def wasteful_leads(at: Position, hand: int, kitty: int) -> int:
    """The masters that the General should not lead, since the Secretary might have to play the Magic Card on them."""
    unseen = ALL & ~(at.played | hand | kitty)
    if at.led or at.turn != at.general or not unseen & at.magic:
        return 0
    held = hand & suit_of(at.magic)
    return _masters(at, held, _hostile(at, unseen), suit_of(at.magic)) & ~bottom(held)


def _lead(at: Position, cards: int, unseen: int, friends: int) -> int:
    foes = at.waiting & ~friends & ~(1 << at.turn)
    hostile = _hostile(at, unseen)
    called = unseen & ~hostile
    only_allies = unseen & at.trumps != 0 and not (hostile & at.trumps and foes & ~void_seats(at, at.trumps))
    if unseen & at.magic:
        foes &= _not_secretary(at) | 1 << at.general
    unseen = hostile
    drawing = unseen & at.trumps and foes & ~void_seats(at, at.trumps)
    if drawing and cards & at.magic & at.trumps:
        return at.magic
    role = 0 if at.turn == at.general else 1 if friends >> at.general & 1 else 2
    likes = _LEADS[role if at.trumps else role + 3]
    cards &= ~at.magic
    best, most = 0, -1000
    for suit in SUITS:
        held, out = cards & suit, unseen & suit
        if not held:
            continue
        masters = _masters(at, held, unseen, suit)
        if suit != at.trumps:
            liking = likes.per_unseen * count(out)
            if masters:
                liking += likes.master
            else:
                liking += likes.second_best * (count(above(out, top(held))) == 1)
                liking += likes.singleton * (count(held) == 1 and cards & at.trumps != 0)
        elif drawing:
            liking = (likes.master_trump if masters else likes.low_trump) + likes.last_trumps * (count(out) <= 2)
        else:
            liking = _LAST_RESORT if only_allies else likes.idle_trump
        if liking > most:
            # The Secretary's Magic Card is sure of the trick, and might have to fall on a master.
            best, most = top(masters) if masters and not called & suit else bottom(held), liking
    return best


def _follow(at: Position, cards: int, unseen: int, friends: int) -> int:
    unseen = _hostile(at, unseen)
    plain = cards & ~at.magic
    winners = beating(at, plain)
    safe = _safe(at, winners | at.best, unseen, at.waiting & ~friends & ~(1 << at.turn))
    ours = friends >> at.winner & 1
    # Play low if a partner's card is safe, or only one unseen card can beat it.
    if ours and (safe & at.best or count(above(unseen & suit_of(at.best), at.best)) <= 1):
        return _throw(at, plain, unseen)
    if safe & winners:
        return bottom(safe & winners)
    # Play the Magic Card now: the trick is in danger, and no other card is sure to win it.
    if cards & at.magic:
        return at.magic
    if ours and winners & at.led:
        return top(winners & at.led)
    return bottom(winners) or _throw(at, plain, unseen)


def _safe(at: Position, cards: int, unseen: int, threats: int) -> int:
    """Those of the cards that are unlikely to be beaten by `threats`, the opponents who are still to play."""
    if not threats:
        return cards
    lacking = threats & void_seats(at, at.led) if unseen & at.led else threats
    if lacking & ~void_seats(at, at.trumps) and unseen & at.trumps:
        return _masters(at, cards, unseen, at.trumps)
    if lacking == threats:
        return cards
    return _masters(at, cards, unseen, at.led) | (cards & at.trumps & ~at.led)


def _throw(at: Position, cards: int, unseen: int) -> int:
    """The card that will be missed least: low, from a short suit, and no trump, master or guard of a high card."""
    worst, least = 0, 1000
    for suit in SUITS:
        held, out = cards & suit, unseen & suit
        if held:
            card, guards = bottom(held), count(held) - 1
            value = 2 * rank(card) + (2 * guards if at.trumps else 0) + 200 * (suit == at.trumps)
            value += 25 * (above(out, card) == 0) + 20 * (0 < guards == count(above(out, top(held))))
            if value < least:
                worst, least = card, value
    return worst
