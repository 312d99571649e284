"""The panel's page of what has been said and played in this round. All of it was public."""

from collections.abc import Iterator

from ...rules import PublicView
from ...table import TableView
from ..common import phrases
from ..fit import BLANK, Saving, fitted
from ..screen import Keyboard, Screen, bold
from ..words import Words
from .round_text import heading, in_turn_from, last_of, names_in_play, said_by, stakes


def so_far(table: TableView, first_lines: list[str], keyboard: Keyboard, t: Words) -> Screen:
    public, names = table.public, names_in_play(table, t)
    assert public is not None
    said = auction(public, names, t)
    tricks = [f"{number}. {phrases.finished_trick(trick, names, t)}" for number, trick in enumerate(public.tricks, 1)]
    title = bold(t("Tricks")) + " " + t("(each winner leads the next)")
    foot = stakes(public, names, t) if public.contract else []
    lines = [*first_lines, heading(table, "", t), BLANK, *said]
    lines += [*([BLANK, title, *tricks] if tricks else ()), *([BLANK, *foot] if foot else ())]

    def savings() -> Iterator[Saving]:
        yield from ((BLANK, ""), (title, bold(t("Tricks"))), *((line, "") for line in foot))
        for most in (6, 3, 1):
            yield from zip(said, auction(public, names, t, most), strict=True)
        yield from ((line, "") for line in (*said, *tricks))

    return fitted(lines, keyboard, savings())


def auction(public: PublicView, names: list[str], t: Words, most: int | None = None) -> list[str]:
    """A line for each player, in speaking order. If `most` is given, only that many of their last bids are shown."""
    seats = in_turn_from(public.opener, public)
    return [bold(t("Auction")), *(f"{names[seat]}: {last_of(said_by(seat, public, t), most) or '…'}" for seat in seats)]
