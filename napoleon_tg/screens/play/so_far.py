"""The panel's page of what has been said and played in this round. All of it was public."""

from ...rules import PublicView
from ...table import TableView
from ..common import phrases
from ..common.names import seat_labels
from ..screen import bold, dotted
from ..words import Words
from .round_text import heading, in_turn_from, stakes


def so_far(table: TableView, first_line: str, t: Words) -> list[list[str]]:
    public, names = table.public, seat_labels(table.seats, t)
    assert public is not None
    tricks = [f"{number}. {phrases.finished_trick(trick, names, t)}" for number, trick in enumerate(public.tricks, 1)]
    if tricks:
        tricks.insert(0, bold(t("Tricks")) + " " + t("(each winner leads the next)"))
    return [
        [first_line, heading(table, "", t)],
        auction(public, names, t),
        tricks,
        [dotted(*stakes(public, names, t)) if public.contract else ""],
    ]


def auction(public: PublicView, names: list[str], t: Words, most: int | None = None) -> list[str]:
    """A line for each player, in speaking order. If `most` is given, only that many of their last bids are shown."""
    lines = [bold(t("Auction"))]
    for seat in in_turn_from(public.opener, public):
        bids = [word.bid for word in public.auction if word.seat == seat]
        said = [phrases.short_bid(bid, t) if bid else t("pass") for bid in bids]
        shown = ["…", *said[-most:]] if most and len(said) > most else said
        lines.append(f"{names[seat]}: {', '.join(shown) or '…'}")
    return lines
