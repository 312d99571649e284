"""A computer's advice, with its reason."""

from ...computer.advice.reasons import Grounds, Reason
from ...rules import Action, Bid, Call, Discard, Pass, Play
from ..common import phrases
from ..common.phrases import face, faces
from ..screen import Toast
from ..words import Words
from .reasons import facts

_FITS_OTHER_CARDS = (Reason.CANNOT_WIN, Reason.PARTNER_WINNING, Reason.SAVES_MAGIC)


def hint(action: Action, grounds: Grounds, t: Words, shown: range | None = None) -> Toast:
    """`shown` has the numbers of tricks that the panel's buttons offer, if it does not offer them all."""
    match action:
        case Pass():
            move = t("I would pass.")
        case Bid(tricks) if shown and tricks not in shown:
            page = t("Lower") if tricks < shown.start else t("Higher")
            move = t("I would bid {bid} (tap {button}).", bid=phrases.short_bid(action, t), button=page)
        case Bid():
            move = t("I would bid {bid}.", bid=phrases.short_bid(action, t))
        case Call(card):
            move = t("I would call {card}.", card=face(card))
        case Discard(cards):
            move = t("I would put back {cards}.", cards=faces(cards))
        case Play(card):
            move = t("I would play {card}.", card=face(card))
    why = facts(grounds, t)
    if not why or (not grounds.details and grounds.reason in _FITS_OTHER_CARDS):
        why = f"{why} " + t("No simple rule decides here: this is the computer's best guess.")
    return Toast(f"💡 {move}\n{why.strip()}", alert=True)


def not_ready(t: Words) -> Toast:
    return Toast(t("⏳ I need a little longer to think. Tap Hint again in a few seconds."), alert=True)
