"""Cards, bids, scores and a match's terms in words, as every screen writes them."""

from collections.abc import Iterable

from babel.numbers import format_decimal

from ...computer import Level
from ...rules import HAND_SIZES, RANKS, Bid, Card, HouseRules, PublicView, Role, Suit, Trick
from ...table import Length, Speed, TableView, Terms, daily_deal
from ..screen import bold
from ..words import Words
from .house_rules import in_force

SUIT_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
"""Black and red suits alternate, as when people hold their cards."""
GENERAL, SECRETARY, MAGIC = "🎩", "🤝", "✨"
USUAL_BIDS = {4: 8, 5: 6}

_SYMBOLS = {Suit.SPADES: "♠️", Suit.CLUBS: "♣️", Suit.DIAMONDS: "♦️", Suit.HEARTS: "♥️"}


def symbol(suit: Suit) -> str:
    return _SYMBOLS[suit]


def face(card: Card) -> str:
    return RANKS[card.rank] + _SYMBOLS[card.suit]


def faces(cards: Iterable[Card]) -> str:
    return " ".join(map(face, cards))


def hand_lines(hand: tuple[Card, ...], magic: Card | None = None) -> list[str]:
    suits = ([RANKS[card.rank] + MAGIC * (card == magic) for card in hand if card.suit is suit] for suit in SUIT_ORDER)
    # With single spaces, "10 5 4" reads as one number.
    return [f"{symbol(suit)} {'  '.join(ranks)}" for suit, ranks in zip(SUIT_ORDER, suits, strict=True) if ranks]


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"


def average(points: float, t: Words) -> str:
    return format_decimal(points, "+0.00;-0.00", locale=t.language)


def short_bid(bid: Bid, t: Words) -> str:
    trump = bid.strain.trump
    return f"{bid.tricks}{symbol(trump)}" if trump else t("{tricks} NT", tricks=bid.tricks)


def long_bid(bid: Bid, t: Words) -> str:
    if trump := bid.strain.trump:
        return t.plural("{n} trick, trump {suit}", "{n} tricks, trump {suit}", bid.tricks, suit=symbol(trump))
    return t.plural("{n} trick, no trump", "{n} tricks, no trump", bid.tricks)


def rounds(count: int, t: Words) -> str:
    return t.plural("{n} round", "{n} rounds", count)


def round_number(table: TableView, on_sheet: int, t: Words) -> str:
    number = daily_deal.round_number(table.passed, on_sheet)
    if table.rounds:
        return t("Round {number} of {total}", number=number, total=table.rounds)
    return t("Round {number} (first to {target})", number=number, target=table.terms.length.target)


def gist(t: Words) -> str:
    """The game in three steps, for someone who will not open the rules."""
    return t(
        "1. Bid highest to be General.\n"
        "2. Call a card: whoever holds it is your secret partner.\n"
        "3. Together, take the tricks you bid. The rest try to stop you."
    )


def finished_trick(trick: Trick, names: list[str], t: Words) -> str:
    """A trick's cards in the order in which they were played, and who took it."""
    assert trick.winner is not None
    best = trick.cards[(trick.winner - trick.leader) % len(trick.cards)]
    cards = " ".join(bold(face(card)) if card == best else face(card) for card in trick.cards)
    return t("{cards} to {name}", cards=cards, name=names[trick.winner])


def kitty(public: PublicView, cards: str, t: Words) -> str:
    """The line that names the cards out of play: the kitty, or the cards that the General put back."""
    return t("Put back: {cards}", cards=cards) if public.house.kitty_exchange else t("Kitty: {cards}", cards=cards)


def usual_bid(house: HouseRules, players: int) -> int:
    return max(USUAL_BIDS[players] + house.kitty_exchange, min(house.minimum_bid, HAND_SIZES[players]))


def time_left(seconds: float, t: Words) -> str:
    if seconds >= 2 * 3600:
        return t.plural("⏰ {n} hour left", "⏰ {n} hours left", int(seconds // 3600))
    if seconds >= 120 or seconds == 60:
        return t.plural("⏰ {n} minute left", "⏰ {n} minutes left", int(seconds // 60))
    return t.plural("⏰ {n} second left", "⏰ {n} seconds left", max(1, int(seconds)))


def match_length(length: Length, t: Words) -> str:
    if length.target:
        return t.plural("first to {n} point", "first to {n} points", length.target)
    return rounds(length.rounds, t) if length.rounds else t("one round per player")


def speed_name(speed: Speed, t: Words) -> str:
    return {Speed.QUICK: t("Quick"), Speed.NORMAL: t("Standard"), Speed.DAILY: t("A day a move")}[speed]


def level_name(level: Level, t: Words) -> str:
    return {Level.EASY: t("Easy"), Level.NORMAL: t("Normal")}.get(level) or t("Hard")


def role_name(role: Role, t: Words) -> str:
    names = {Role.GENERAL: t("General"), Role.ALONE: t("Alone"), Role.SECRETARY: t("Secretary")}
    return names.get(role) or t("Defence")


def house_lines(house: HouseRules, t: Words) -> list[str]:
    return [f"🏠 {rule}" for rule in in_force(house, t)]


def unusual_terms(terms: Terms, t: Words) -> list[str]:
    """The settings that differ from the default, a line each. The length is left to the heading."""
    lines = house_lines(terms.house, t)
    if terms.speed is not Terms().speed:
        lines.append(t("⏱ Clock: {speed}", speed=speed_name(terms.speed, t)))
    if terms.level is not Terms().level:
        lines.append(t("🤖 Computers: {level}", level=level_name(terms.level, t)))
    if terms.hints:
        lines.append(t("💡 Hints are allowed"))
    return lines
