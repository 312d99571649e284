"""The public state of the tricks and the rules of play, on sets of bits, which are quick enough to search."""

from typing import NamedTuple

from ..rules import STAKES, Bid, Contract, PublicView, Role, Strain
from .bits import TRUMPS, TWOS, bottom, pack, place, suit_of

NO_SEAT = -1
_STAKES = tuple(
    tuple(STAKES[players][role] for role in (Role.GENERAL, Role.SECRETARY, Role.ALONE, Role.DEFENDER))
    for players in (4, 5)
)


class Position(NamedTuple):
    players: int
    general: int
    bid: int
    """The tricks that the General's side needs."""
    trumps: int
    magic: int
    magic_any_time: int
    magic_player: int
    played: int
    voids: int
    """In the 16 bits of each suit, the seats that have shown that they have none."""
    taken: int
    """Each seat's tricks, in four bits."""
    turn: int
    waiting: int
    """The seats that have not yet played to this trick."""
    led: int
    """The suit led; 0 before the lead."""
    best: int
    """The card that is taking the trick so far."""
    winner: int


def opening(public: PublicView) -> Position:
    """The position before the first lead. Before the call it has no Magic Card, and in the auction no General."""
    contract = public.contract or Contract(NO_SEAT, Bid(0, Strain.NO_TRUMP))
    general, bid = contract.general, contract.bid
    return Position(
        players=public.players,
        general=general,
        bid=bid.tricks,
        trumps=TRUMPS[bid.strain],
        magic=pack([public.magic] if public.magic else []),
        magic_any_time=int(public.house.magic_any_time),
        magic_player=NO_SEAT,
        played=0,
        voids=0,
        taken=0,
        turn=general,
        waiting=(1 << public.players) - 1,
        led=0,
        best=0,
        winner=NO_SEAT,
    )


def with_call(at: Position, magic: int) -> Position:
    """The opening position with this Magic Card. Compiled code has no `_replace`."""
    return Position(
        at.players, at.general, at.bid, at.trumps, magic, at.magic_any_time,
        at.magic_player, at.played, at.voids, at.taken, at.turn, at.waiting, at.led, at.best, at.winner,
    )  # fmt: skip


def history(public: PublicView) -> list[Position]:
    """The position before each card played so far, followed by the current position."""
    positions = [opening(public)]
    for trick in (*public.tricks, public.trick):
        for card in trick.cards if trick else ():
            positions.append(advance(positions[-1], pack([card])))
    return positions


def playable(at: Position, hand: int) -> int:
    if not at.played:
        return hand & at.trumps or hand
    if not hand & at.led:
        return hand
    return hand & (at.led | at.magic) if at.magic_any_time else hand & at.led


def beating(at: Position, cards: int) -> int:
    """Those of the cards that would beat the best card so far. The trick must have been led."""
    if at.best == at.magic:
        return 0
    winners = suit_of(at.best) & -at.best | at.magic
    return cards & (winners if at.best & at.trumps else winners | at.trumps)


def void_seats(at: Position, suit: int) -> int:
    return at.voids >> place(bottom(suit)) & 31 if suit else 0


def barred(at: Position, seat: int) -> int:
    """The suits that a seat has shown that it lacks."""
    twos = at.voids >> seat & TWOS
    return (twos << 13) - twos


def advance(at: Position, card: int) -> Position:
    """The position after the seat on turn plays this card."""
    seat, led, best, winner, voids, taken = at.turn, at.led, at.best, at.winner, at.voids, at.taken
    owed = led if at.played else at.trumps
    if not card & owed and not (led and at.magic_any_time and card == at.magic):
        voids |= bottom(owed) << seat
    if not led or beating(at, card):
        led, best, winner = led or suit_of(card), card, seat
    turn = seat + 1 if seat + 1 < at.players else 0
    waiting = at.waiting & ~(1 << seat)
    if not waiting:
        taken += 1 << 4 * winner
        turn, waiting, led, best = winner, (1 << at.players) - 1, 0, 0
    magic_player = seat if card == at.magic else at.magic_player
    return Position(
        at.players, at.general, at.bid, at.trumps, at.magic, at.magic_any_time,
        magic_player, at.played | card, voids, taken, turn, waiting, led, best, winner,
    )  # fmt: skip


def side_tricks(end: Position) -> int:
    """The tricks that the General's side took."""
    tricks = end.taken >> 4 * end.general & 15
    if end.magic_player != NO_SEAT and end.magic_player != end.general:
        tricks += end.taken >> 4 * end.magic_player & 15
    return tricks


def stake(end: Position, seat: int) -> int:
    """The seat's points if the bid is made."""
    general, secretary, alone, defender = _STAKES[end.players - 4]
    if seat == end.general:
        return alone if end.magic_player in (NO_SEAT, seat) else general
    return secretary if seat == end.magic_player else defender
