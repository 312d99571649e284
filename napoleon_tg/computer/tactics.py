"""Normal's card play: rules of thumb that use one hand and what the table has shown."""

from .bits import ALL, SUITS, above, bottom, count, rank, suit_of, top
from .position import NOBODY, Position, beating, playable, void_seats


def sound_card(at: Position, hand: int, kitty: int) -> int:
    """The card for the seat on turn. The kitty is 0 for all but the General."""
    cards = playable(at, hand)
    if cards == bottom(cards):
        return cards
    unseen = ALL & ~(at.played | hand | kitty)
    friends = partners(at, hand, kitty)
    if at.turn == at.general:
        unseen &= ~at.magic
    if at.led:
        return _follow(at, cards, unseen, friends)
    return _lead(at, cards, unseen, friends)


def partners(at: Position, hand: int, kitty: int) -> int:
    """The seats that the one on turn knows to be on its side."""
    me, general = 1 << at.turn, 1 << at.general
    if at.magic_player != NOBODY:
        side = general | 1 << at.magic_player
    elif (hand | kitty) & at.magic:
        side = general | me
    else:
        return 0 if me == general else void_seats(at, suit_of(at.magic)) & ~general & ~me
    return (side if side & me else (1 << at.players) - 1 & ~side) & ~me


def _masters(cards: int, unseen: int, magic: int, suit: int) -> int:
    return 0 if unseen & magic & suit else above(cards & suit, top(unseen & suit))


def _lead(at: Position, cards: int, unseen: int, friends: int) -> int:
    foes = at.waiting & ~friends & ~(1 << at.turn)
    armed = foes & ~void_seats(at, at.trumps) if unseen & at.trumps else 0
    attacking = at.turn == at.general or friends >> at.general & 1
    cards &= ~at.magic
    trumps = cards & at.trumps
    if attacking and armed and trumps:
        return bottom(_masters(trumps, unseen, at.magic, at.trumps) or trumps)
    for suit in SUITS:
        masters = _masters(cards & ~at.trumps, unseen, at.magic, suit)
        if masters and not armed & void_seats(at, suit):
            return top(masters)
    return _throw(at, cards, unseen)


def _follow(at: Position, cards: int, unseen: int, friends: int) -> int:
    threats = at.waiting & ~friends & ~(1 << at.turn)
    plain = cards & ~at.magic
    winners = beating(at, plain)
    safe = _safe(at, winners | at.best, unseen, threats)
    ours = friends >> at.winner & 1
    if (ours and safe & at.best) or at.best == at.magic:
        return _throw(at, plain, unseen)
    if safe & winners:
        return bottom(safe & winners)
    if cards & at.magic:
        return at.magic
    if winners and not ours:
        return bottom(winners)
    return _throw(at, plain, unseen)


def _safe(at: Position, cards: int, unseen: int, threats: int) -> int:
    if not threats:
        return cards
    lacking = threats & void_seats(at, at.led) if unseen & at.led else threats
    if lacking & ~void_seats(at, at.trumps) and unseen & at.trumps:
        return _masters(cards, unseen, at.magic, at.trumps)
    if lacking == threats:
        return cards
    return _masters(cards, unseen, at.magic, at.led) | cards & at.trumps & ~at.led


def _throw(at: Position, cards: int, unseen: int) -> int:
    worst, least = 0, 1000
    for suit in SUITS:
        card = bottom(cards & suit)
        if card:
            value = rank(card) + count(cards & suit) + 200 * (suit == at.trumps)
            value += 100 * (above(unseen & suit, card) == 0)
            if value < least:
                worst, least = card, value
    return worst
