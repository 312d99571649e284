"""The coach's verdict on a player's round. It follows the Review, and names nobody."""

from babel.numbers import format_decimal

from ...computer.advice.verdict import Mistake, Verdict
from ...rules import Action, Bid, Call, Discard, Pass, Phase, Play
from ..common import phrases
from ..common.phrases import face, faces
from ..fit import BLANK, fitted
from ..screen import Screen, bold, dotted, screen
from ..words import Words
from .reasons import facts
from .review import PastRound, replay_button, round_name


def heading(past: PastRound, t: Words) -> Screen:
    return screen(dotted(bold(t("🎓 The coach")), round_name(past, t)), keyboard=[[replay_button(past, t)]])


def verdict(head: Screen, found: Verdict, t: Words, *, partial: bool) -> Screen:
    """The coach's message. `partial` means that some of the player's moves were made for them, and not judged."""
    averages = t("These are averages, judging by what you could see.")
    lines = [
        head.text,
        *(line for mistake in found for line in (BLANK, *_mistake(mistake, t))),
        BLANK,
        averages if found else t("I found no clear mistake, judging by what you could see."),
        t("I skipped the moves that were queued, or made by a computer.") if partial else "",
    ]
    spare = [averages, *(part(mistake, t) for part in (_chances, _what_came_before) for mistake in reversed(found))]
    return fitted(lines, head.keyboard, [(line, "") for line in (*spare, BLANK)])


def busy(head: Screen, t: Words) -> Screen:
    return screen(head.text, t("I have too many rounds to judge. Tap Review again in a few minutes."))


def failed(head: Screen, t: Words) -> Screen:
    return screen(head.text, t("I could not judge this round. Tap Review to try again."))


def _mistake(mistake: Mistake, t: Words) -> list[str]:
    cost = t("cost {points} points", points=_decimal(mistake.cost, t))
    return [
        dotted(bold(_moment(mistake, t)), cost),
        _what_came_before(mistake, t),
        dotted(_own_move(mistake.move, t), t("better: {move}", move=bold(_move(mistake.better, t)))),
        facts(mistake.grounds, t),
        _chances(mistake, t),
    ]


def _chances(mistake: Mistake, t: Words) -> str:
    before, after = (round(100 * share) for share in mistake.chances)
    if after > before:
        return t("Chance to win: {before}% → {after}%", before=before, after=after)
    return t("You would win no more often, but the stakes are better.")


def _decimal(number: float, t: Words) -> str:
    return format_decimal(number, "0.0", locale=t.language)


def _moment(mistake: Mistake, t: Words) -> str:
    public = mistake.view.public
    steps = {Phase.AUCTION: t("Auction"), Phase.CALL: t("The call"), Phase.EXCHANGE: t("Kitty")}
    return steps.get(public.phase) or t("Trick {number}", number=len(public.tricks) + 1)


def _what_came_before(mistake: Mistake, t: Words) -> str:
    public = mistake.view.public
    if public.trick:
        return t("After {moves}", moves=faces(public.trick.cards)) if public.trick.cards else ""
    highest = public.highest.bid if public.highest and public.phase is Phase.AUCTION else None
    return t("After {moves}", moves=phrases.short_bid(highest, t)) if highest else ""


def _own_move(move: Action, t: Words) -> str:
    said = _move(move, t)
    match move:
        case Pass():
            return t("You passed")
        case Bid():
            return t("You bid {bid}", bid=said)
        case Call():
            return t("You called {card}", card=said)
        case Discard():
            return t("You put back {cards}", cards=said)
        case Play():
            return t("You played {card}", card=said)


def _move(move: Action, t: Words) -> str:
    match move:
        case Pass():
            return t("pass")
        case Bid():
            return phrases.short_bid(move, t)
        case Discard(cards):
            return faces(cards)
        case Call(card) | Play(card):
            return face(card)
