"""A finished round to look back at."""

import html

from msgspec import Struct
from msgspec.structs import replace

from ...rules import outcome, read_round
from ...table import Seat
from ...zones import UTC
from ..common import dates, phrases
from ..common.buttons import Verb, button
from ..common.names import group_title, picture_names, seat_labels
from ..pictures.specs import Player, Review
from ..play.results import made_or_failed, played_out
from ..play.so_far import auction
from ..scores.standings import computer_name
from ..screen import Button, Screen, Toast, bold, dotted, plain, screen
from ..words import Words

MOST_WORDS = 10
"""The most bids and passes that are shown for one player. A caption must be short, and the notation has them all."""


class PastRound(Struct, frozen=True):
    table: str
    number: int
    notation: str
    seats: tuple[Seat, ...]
    title: str | None
    """The title of the group, or None for practice."""
    time: float | None = None
    stand_ins: tuple[int, ...] = ()
    deal: int = 0
    """In a daily deal, the round's number as its players saw it, which counts the deals that everyone passed."""
    played_out_from: int = 0
    zone: str = UTC


def review(past: PastRound, t: Words, *, played: bool = False) -> tuple[Screen, Review]:
    """The Review's caption and picture. `played` means that the reader played in this round, and so may replay it."""
    public = read_round(past.notation).public
    result, names = outcome(public), _names(past, t)
    players = tuple(
        Player(replace(who, name=plain(names[seat])), phrases.role_name(result.role(seat), t), result.points[seat])
        for seat, who in enumerate(picture_names(past.seats, t))
    )
    title = round_name(past, t)
    subtitle = dotted(phrases.long_bid(result.contract.bid, t), t("{taken} taken", taken=result.taken))
    legend = t("◣ led the trick · ■ took it · ★ Magic Card")
    picture = Review(title, subtitle, players, past.notation, t("Kitty"), t("Put back"), t("Tricks"), legend)
    again = replay_button(past, t) if played else None
    caption = screen(
        [dotted(bold(title), made_or_failed(result, t)), _place_and_day(past, t)],
        auction(public, names, t, MOST_WORDS),
        played_out(past.played_out_from, t) if past.played_out_from else "",
        keyboard=[[button(t("📝 Notation"), Verb.NOTATION, past.table, past.number), again]],
    )
    return caption, picture


def replay_button(past: PastRound, t: Words) -> Button:
    return button(t("🔁 Play it again"), Verb.REPLAY, past.table, past.number)


def without_picture(caption: Screen, past: PastRound) -> Screen:
    """The Review as text, for when its picture cannot be sent. The notation is added, to show the cards."""
    return replace(caption, text=screen(caption.text, _folded_notation(past)).text)


def notation(past: PastRound, t: Words) -> Screen:
    order = t("Hands in order: {names}", names=", ".join(_names(past, t)))
    return screen([bold(round_name(past, t)), _place_and_day(past, t), order], _folded_notation(past))


def review_sent(t: Words, *, private: bool) -> Toast:
    return Toast(t("The review is on its way.") if private else t("The review is in your private chat."))


def not_your_round(t: Words) -> Toast:
    return Toast(t("You did not play in that round."))


def round_name(past: PastRound, t: Words) -> str:
    return t("Round {number}", number=past.deal or past.number)


def _names(past: PastRound, t: Words) -> list[str]:
    labels = seat_labels(past.seats, t)
    return [computer_name(None, t) if seat in past.stand_ins else name for seat, name in enumerate(labels)]


def _place_and_day(past: PastRound, t: Words) -> str:
    place = t("Practice") if past.title is None else group_title(past.title, t)
    return dotted(place, "" if past.time is None else dates.day(past.time, t, past.zone))


def _folded_notation(past: PastRound) -> str:
    """The notation in a folded quote. Unfolded, its twenty lines would push the picture out of sight."""
    return f"<blockquote expandable>{html.escape(past.notation)}</blockquote>"
