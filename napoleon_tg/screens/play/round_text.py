"""The round in words that everyone may read. The board and every panel share them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...rules import Phase, PublicView, winning_card
from ...rules.settled import is_settled
from ...table import Pause, TableView
from ...table.shares import own_totals
from ..common import phrases
from ..common.names import ROBOT, listed, seat_labels
from ..common.phrases import GENERAL, MAGIC, SECRETARY, face, signed
from ..fit import BLANK, BOX, END_BOX, Saving, fits_a_line
from ..screen import bold, dotted
from ..words import Words


class RoundText(NamedTuple):
    heading: str
    note: str
    """The last trick, or other news that a move can do without."""
    rows: list[str]
    stakes: list[str]
    """The bid, the trump and the Magic Card. They come last, so that on a panel they are next to the buttons."""
    boxed: bool = False
    """Whether the rows are a trick, which is set apart from the other lines."""

    @property
    def table_lines(self) -> list[str]:
        return [BOX, *self.rows, END_BOX] if self.boxed else self.rows


def round_text(table: TableView, names: list[str], t: Words, *, acting: bool = False) -> RoundText:
    """Describes the round. `acting` means that the reader is on turn, so the line about what they do is left out."""
    public = table.public
    assert public is not None
    if not table.in_round:
        return _between_rounds(table, public, names, t)
    if public.phase is Phase.AUCTION:
        note = t("🔄 Everyone passed: a new deal.") if table.redealt and not public.highest else ""
        return RoundText(heading(table, t("auction"), t), note, _auction_rows(table, public, names, t), [])
    if public.trick is None:
        return _before_the_tricks(table, public, names, acting, t)
    step = t("trick {number} of {total}", number=len(public.tricks) + 1, total=public.hand_size)
    lines = _tricks(public, table.on_turn, tuple(names), tuple(_row_names(table, names)), t)
    return RoundText(heading(table, step, t), *lines, boxed=True)


def names_in_play(table: TableView, t: Words) -> list[str]:
    """The seats' labels during a round. A computer keeps its 🤖 only if somebody has the same name."""
    labels = seat_labels(table.seats, t)
    return [label if (name := label.removeprefix(f"{ROBOT} ")) in labels else name for label in labels]


def round_savings(table: TableView, text: RoundText, names: list[str], t: Words) -> Iterator[Saving]:
    """What a crowded message gives up first. The panel's So far page has all of it."""
    public = table.public
    assert public is not None
    yield BLANK, ""
    yield text.note, ""
    if public.phase is Phase.AUCTION and table.in_round:
        for most in (8, 6, 4, 3, 2, 1):
            yield from zip(text.rows, _auction_rows(table, public, names, t, most), strict=True)


def heading(table: TableView, step: str, t: Words) -> str:
    return dotted(phrases.round_number(table, len(table.sheet) + 1, t), step)


def outlook(public: PublicView, t: Words) -> str:
    """How the bid stands. A side's tricks are added up only once all know the sides."""
    assert public.contract is not None
    general, bid = public.contract.general, public.contract.bid.tricks
    missing = bid - sum(map(public.taken, {general, general if public.magic_player is None else public.magic_player}))
    if is_settled(public):
        return t("failed") if missing > 0 else t("made")
    return "" if public.magic_player is None else t.plural("{n} to go", "{n} to go", missing)


def stakes(public: PublicView, names: list[str], t: Words) -> list[str]:
    """The bid, the trump and the Magic Card."""
    assert public.contract is not None
    general, bid = public.contract.general, public.contract.bid.tricks
    contract = dotted(t("{name} bid {tricks}", name=names[general], tricks=bid), outlook(public, t))
    trump = t("trump {suit}", suit=phrases.symbol(public.trump)) if public.trump else t("no trump")
    in_play = public.magic_player is None or (public.trick is not None and public.magic in public.trick.cards)
    cards = dotted(trump, f"{MAGIC}{face(public.magic)}" if public.magic and in_play else "")
    return [both] if fits_a_line(both := dotted(contract, cards)) else [contract, cards]


def absences(table: TableView, names: list[str], t: Words) -> list[str]:
    """Who is away, and who is about to come in. Only the board has these lines: a panel has the 💤 in its rows."""
    away = [name for name, seat in zip(names, table.seats, strict=True) if seat.person and seat.automatic]
    coming = [seat.successor for seat in table.seats if seat.successor]
    return [
        t.plural("💤 {names} is away", "💤 {names} are away", len(away), names=t.all_of(away)) if away else "",
        t("🔁 In at the next deal: {names}", names=listed(coming, table, t)) if coming else "",
    ]


def pause(table: TableView, t: Words) -> str:
    if not table.paused:
        return ""
    return bold(t("⏸ Paused for a break") if table.paused is Pause.BREAK else t("⏸ Paused"))


def in_turn_from(first: int, public: PublicView) -> list[int]:
    return [(first + step) % public.players for step in range(public.players)]


def said_by(seat: int, public: PublicView, t: Words) -> list[str]:
    return [phrases.short_bid(word.bid, t) if word.bid else t("pass") for word in public.auction if word.seat == seat]


def last_of(said: list[str], most: int | None) -> str:
    return ", ".join(["…", *said[-most:]] if most and len(said) > most else said)


def _row_names(table: TableView, names: list[str]) -> list[str]:
    on_turn = table.on_turn
    return [
        (bold(names[index]) if index == on_turn else names[index]) + (" 💤" if seat.person and seat.automatic else "")
        for index, seat in enumerate(table.seats)
    ]


def _auction_rows(
    table: TableView, public: PublicView, names: list[str], t: Words, most: int | None = None
) -> list[str]:
    """A row for each player, with all that they have said, or only the last `most` of it."""
    highest, on_turn, row_names, rows = public.highest, table.on_turn, _row_names(table, names), []
    for seat in in_turn_from(public.opener, public):
        said = said_by(seat, public, t)
        leads = highest is not None and highest.seat == seat
        if leads:
            said[-1] = bold(said[-1])
        who = ("▶ " if seat == on_turn else "") + row_names[seat]
        rows.append(dotted(who, last_of(said, most), t("highest") if leads and most != 1 else ""))
    return rows


def _before_the_tricks(table: TableView, public: PublicView, names: list[str], acting: bool, t: Words) -> RoundText:
    assert public.contract is not None
    name = names[public.contract.general]
    if public.magic is None:
        step, doing = t("the call"), t("🎩 {name} is the General, and is calling the Magic Card.", name=name)
    else:
        step, doing = t("the kitty"), t("🎩 {name} is exchanging with the kitty.", name=name)
    return RoundText(heading(table, step, t), "", [] if acting else [doing], stakes(public, names, t))


@lru_cache(maxsize=512)
def _tricks(
    public: PublicView, on_turn: int | None, names: tuple[str, ...], row_names: tuple[str, ...], t: Words
) -> tuple[str, list[str], list[str]]:
    """The note, the rows and the stakes. They are worked out once a move, for the board and all the panels."""
    trick = public.trick
    assert public.contract is not None and trick is not None
    best = winning_card(trick.cards, public.trump, public.magic) if trick.cards else None
    badges = {public.magic_player: SECRETARY, public.contract.general: GENERAL}
    if public.magic_player == public.contract.general:
        badges[public.magic_player] += " " + t("alone")
    rows = []
    for seat in in_turn_from(trick.leader, public):
        card, taken = public.card_of(trick, seat), public.taken(seat)
        # The cards come first, so that they form a column.
        mark = bold(face(card)) if card else "▶" if seat == on_turn else "▫️"
        who = f"{mark} {row_names[seat]} {badges.get(seat, '')}".rstrip()
        rows.append(dotted(who, str(taken or ""), t("winning") if card and card == best else ""))
    if public.tricks:
        note = t("Last: {trick}", trick=phrases.finished_trick(public.tricks[-1], list(names), t))
    else:
        note = t("✨ is the Magic Card: it wins.")
    return note, rows, stakes(public, list(names), t)


def _between_rounds(table: TableView, public: PublicView, names: list[str], t: Words) -> RoundText:
    # Someone who takes a seat over appears only at the next deal, so these totals still belong to these names.
    rows = [f"{name} {signed(total)}" for name, total in zip(names, own_totals(table), strict=True)]
    passed = t("🔄 Everyone passed: a new deal.") if public.phase is Phase.PASSED_OUT else ""
    return RoundText(heading(table, t("shuffling"), t), passed, rows, [])
