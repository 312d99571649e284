"""The round in words that everyone may read. The board and every panel share them."""

from typing import NamedTuple

from ...rules import Phase, PublicView, Trick, winning_card
from ...rules.settled import is_settled
from ...table import Pause, TableView
from ...table.shares import own_totals
from ..common import phrases
from ..common.names import listed, seat_labels
from ..common.phrases import GENERAL, MAGIC, SECRETARY, face, signed
from ..screen import bold, dotted
from ..words import Words

BIDS_IN_A_ROW = 4


class RoundText(NamedTuple):
    heading: list[str]
    rows: list[str]
    stakes: list[str]
    """The bid, the trump and the Magic Card. They come last, so that on a panel they are next to the buttons."""


def round_text(table: TableView, t: Words, *, acting: bool = False) -> RoundText:
    """Describes the round. `acting` means that the reader is on turn, so the line about what they do is left out."""
    public, names = table.public, seat_labels(table.seats, t)
    assert public is not None
    if not table.in_round:
        text = _between_rounds(table, public, names, t)
    elif public.phase is Phase.AUCTION:
        text = _auction(table, public, names, t)
    elif public.trick is None:
        text = _before_the_tricks(table, public, names, acting, t)
    else:
        text = _tricks(table, public, public.trick, names, t)
    return text._replace(rows=[*text.rows, _absences(table, names, t)])


def heading(table: TableView, step: str, t: Words) -> str:
    return dotted(bold(phrases.round_number(table, len(table.sheet) + 1, t)), step)


def stakes(public: PublicView, names: list[str], t: Words) -> list[str]:
    """The bid, the trump and the Magic Card. A side's tricks are added up only once all know the sides."""
    assert public.contract is not None
    general, bid = public.contract.general, public.contract.bid.tricks
    missing = bid - sum(map(public.taken, {general, general if public.magic_player is None else public.magic_player}))
    side = GENERAL if public.magic_player in (None, general) else GENERAL + SECRETARY
    if is_settled(public):
        needs = f"{side} " + (t("{tricks} failed", tricks=bid) if missing > 0 else t("{tricks} made", tricks=bid))
    elif public.magic_player is None:
        needs = t("{name} needs {tricks}", name=names[general], tricks=bid)
    else:
        needs = f"{side} " + t("{tricks} to go", tricks=missing)
    trump = t("trump {suit}", suit=phrases.symbol(public.trump)) if public.trump else t("no trump")
    return [needs, dotted(trump, f"{MAGIC}{face(public.magic)}" if public.magic else "")]


def in_turn_from(first: int, public: PublicView) -> list[int]:
    return [(first + step) % public.players for step in range(public.players)]


def _auction(table: TableView, public: PublicView, names: list[str], t: Words) -> RoundText:
    highest = public.highest
    if highest and highest.bid:
        state = t("Highest: {bid} by {name}", bid=bold(phrases.short_bid(highest.bid, t)), name=names[highest.seat])
    else:
        state = t("No bid yet.")
    # A new bid lets those who had passed bid again, so only the passes since the highest bid are shown.
    since = public.auction.index(highest) if highest and not public.house.pass_is_final else 0
    rows = []
    for seat in in_turn_from(public.opener, public):
        bids = [phrases.short_bid(word.bid, t) for word in public.auction if word.seat == seat and word.bid]
        said = ["…", *bids[-BIDS_IN_A_ROW:]] if len(bids) > BIDS_IN_A_ROW else bids
        if any(word.seat == seat and word.bid is None for word in public.auction[since:]):
            said.append(t("pass"))
        rows.append(dotted(f"▶ {bold(names[seat])}" if seat == table.on_turn else names[seat], ", ".join(said)))
    redealt = t("🔄 Everyone passed: a new deal.") if table.redealt and not highest else ""
    return RoundText([heading(table, t("auction"), t), redealt], rows, [state])


def _before_the_tricks(table: TableView, public: PublicView, names: list[str], acting: bool, t: Words) -> RoundText:
    assert public.contract is not None
    name = names[public.contract.general]
    if public.magic is None:
        step, doing = t("the call"), t("🎩 {name} is the General, and is calling the Magic Card.", name=name)
    else:
        step, doing = t("the kitty"), t("🎩 {name} is exchanging with the kitty.", name=name)
    return RoundText([heading(table, step, t)], [] if acting else [doing], stakes(public, names, t))


def _tricks(table: TableView, public: PublicView, trick: Trick, names: list[str], t: Words) -> RoundText:
    assert public.contract is not None
    best = winning_card(trick.cards, public.trump, public.magic) if trick.cards else None
    badges = {public.magic_player: SECRETARY, public.contract.general: GENERAL}
    if public.magic_player == public.contract.general:
        badges[public.magic_player] += " " + t("alone")
    rows = []
    for seat in in_turn_from(trick.leader, public):
        card, on_turn = public.card_of(trick, seat), seat == table.on_turn
        # The cards come first, so that they form a column.
        mark = bold(face(card)) if card else "▶" if on_turn else "▫️"
        who = f"{mark} {bold(names[seat]) if on_turn else names[seat]} {badges.get(seat, '')}".rstrip()
        rows.append(dotted(who, str(public.taken(seat)), t("winning") if card and card == best else ""))
    step = t("trick {number} of {total}", number=len(public.tricks) + 1, total=public.hand_size)
    if public.tricks:
        note = t("Last: {trick}", trick=phrases.finished_trick(public.tricks[-1], names, t))
    else:
        note = t("✨ is the Magic Card: it wins.")
    return RoundText([heading(table, step, t), note], rows, stakes(public, names, t))


def _between_rounds(table: TableView, public: PublicView, names: list[str], t: Words) -> RoundText:
    # Someone who takes a seat over appears only at the next deal, so these totals still belong to these names.
    rows = [f"{name} {signed(total)}" for name, total in zip(names, own_totals(table), strict=True)]
    passed = t("🔄 Everyone passed: a new deal.") if public.phase is Phase.PASSED_OUT else ""
    return RoundText([heading(table, t("shuffling"), t), passed], rows, [])


def _absences(table: TableView, names: list[str], t: Words) -> str:
    away = [name for seat, name in zip(table.seats, names, strict=True) if seat.person and seat.automatic]
    coming = [seat.successor for seat in table.seats if seat.successor]
    return dotted(
        bold(t("⏸ Paused for a break") if table.paused is Pause.BREAK else t("⏸ Paused")) if table.paused else "",
        t.plural("💤 {names} is away", "💤 {names} are away", len(away), names=", ".join(away)) if away else "",
        t("🔁 In at the next deal: {names}", names=listed(coming, table, t)) if coming else "",
    )
