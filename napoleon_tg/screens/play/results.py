"""The end of a round. By now nothing is secret."""

from ...rules import Cards, Outcome, Role
from ...table import TableView
from ...table.shares import own_totals
from ..common import phrases
from ..common.buttons import Verb, button
from ..common.names import seat_labels, table_title
from ..common.phrases import GENERAL, MAGIC, SECRETARY, face, faces, signed
from ..screen import Screen, bold, dotted, screen
from ..words import Words

_BADGES = {Role.GENERAL: f" {GENERAL}", Role.ALONE: f" {GENERAL}", Role.SECRETARY: f" {SECRETARY}", Role.DEFENDER: ""}


def round_result(table: TableView, kitty: Cards, t: Words, *, reader: int | None = None) -> Screen:
    """A round's result, written for the player in the seat `reader`, or for the group if that is None."""
    public, result, names = table.public, table.sheet[-1].outcome, seat_labels(table.seats, t)
    assert public is not None
    head = [
        "" if reader is None else dotted(bold(own_result(result.points[reader], t)), table_title(table, t, reader)),
        # A player's copy has no ✅ or ❌, because a tick beside a defender's loss would read as a contradiction.
        dotted(
            bold(made_or_failed(result, t)) if reader is None else made(result, t),
            phrases.round_number(table, len(table.sheet), t),
        ),
    ]
    points = []
    for seat, (gain, total) in enumerate(zip(result.points, own_totals(table), strict=True)):
        # If the player had left before the deal, the points belong to the computer that stood in.
        name = (
            t("🤖 for {name}", name=names[seat])
            if table.seats[seat].person and table.holders[seat] is None
            else names[seat]
        )
        points.append(
            dotted(
                f"{name}{_BADGES[result.role(seat)]} {bold(signed(gain))}", t("total {points}", points=signed(total))
            )
        )
    # The last trick is played automatically, at once, so nobody has seen how the last two tricks ended.
    last_two = [t("The last two tricks:"), *(phrases.finished_trick(trick, names, t) for trick in public.tricks[-2:])]
    review = button(t("🔍 Review"), Verb.REVIEW, table, len(table.sheet))
    told = [*story(table, t), phrases.kitty(public, faces(kitty), t)]
    return screen(head, told, points, cut_short(table, t) or last_two, keyboard=[[review]])


def story(table: TableView, t: Words) -> list[str]:
    """Who bid what, with whom, and how many tricks they took."""
    public, result, names = table.public, table.sheet[-1].outcome, seat_labels(table.seats, t)
    assert public is not None and public.magic is not None
    magic = MAGIC + face(public.magic)
    if result.secretary is not None:
        partner = t("Secretary {name} had {card}", name=names[result.secretary], card=magic)
        taken = t.plural("Together they took {n} trick.", "Together they took {n} tricks.", result.taken)
    else:
        partner = (
            t("{card} was in the kitty", card=magic)
            if public.magic_player is None
            else t("{card} was the General's own", card=magic)
        )
        taken = t.plural("Alone, the General took {n} trick.", "Alone, the General took {n} tricks.", result.taken)
    bid = phrases.short_bid(result.contract.bid, t)
    return [t("General {name} bid {bid}", name=names[result.contract.general], bid=bid), partner, taken]


def cut_short(table: TableView, t: Words) -> list[str]:
    """Why computers played the round's last tricks, if they did."""
    if table.finished_by is not None:
        return [t("⏩ {name} finished it early.", name=seat_labels(table.seats, t)[table.finished_by])]
    return [t("⏩ The match was stopped."), played_out(table.played_out_from, t)] if table.played_out_from else []


def played_out(first_trick: int, t: Words) -> str:
    return t("Computers played everyone's cards from trick {number}.", number=first_trick)


def own_result(points: int, t: Words) -> str:
    if points > 0:
        return t.plural("🎉 You won {n} point", "🎉 You won {n} points", points)
    return t.plural("You lost {n} point", "You lost {n} points", -points)


def made_or_failed(result: Outcome, t: Words) -> str:
    return f"{'✅' if result.made else '❌'} {made(result, t)}"


def made(result: Outcome, t: Words) -> str:
    return t("Bid made") if result.made else t("Bid failed")
