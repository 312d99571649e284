"""The rules, as one table plays them."""

from ...rules import HAND_SIZES, STAKES, HouseRules, Role
from ...rules.house import HOUSE_RULES
from ...table import Terms
from ..common import phrases
from ..common.buttons import Verb, button
from ..common.house_rules import wording
from ..common.phrases import signed
from ..screen import Keyboard, Screen, bold, screen, scrolling
from ..words import Words


def rules(page: str, terms: Terms, t: Words) -> Screen:
    """The rules on one screen, or one of the pages behind it."""
    pages = {
        "auction": (t("Auction"), _auction(terms.house, t)),
        "call": (t("Magic Card"), _call(terms.house, t)),
        "tricks": (t("Tricks"), _tricks(terms.house, t)),
        "score": (t("Points"), _score(t)),
        "house": (t("House rules"), _house(t)),
    }
    buttons = [
        button(name, Verb.RULES_PAGE, "", key, "primary" if key == page else None) for key, (name, _) in pages.items()
    ]
    keyboard: Keyboard = [
        buttons[:2],
        buttons[2:4],
        [*buttons[4:], button(t("In short"), Verb.RULES_PAGE, "", "short", None if page in pages else "primary")],
    ]
    unusual = phrases.unusual_terms(terms, t)
    if terms.length != Terms().length:
        unusual.append(t("Length: {length}", length=phrases.match_length(terms.length, t)))
    here = [bold(t("At this table")), *unusual] if unusual else []
    if page in pages:
        name, text = pages[page]
        return scrolling(screen(f"📖 {bold(name)}", *text, here, keyboard=keyboard))
    basics = t(
        "A <b>trick</b> is one card from each player, and the best card takes it. "
        "The <b>trump</b> is a suit that beats the other three. /learn shows you."
    )
    title = bold(t("📖 Napoleon in short"))
    return scrolling(screen([title, basics], _in_short(terms.house, t), here, keyboard=keyboard))


def _in_short(house: HouseRules, t: Words) -> list[str]:
    return [
        t(
            "<b>1. Bid.</b> Say how many tricks you will take with a partner, and name the trump. "
            "The highest bidder is the General."
        ),
        t(
            "<b>2. Call.</b> The General names the Magic Card. Whoever holds it is the Secretary, "
            "the General's secret partner."
        ),
        t(
            "<b>3. Play.</b> Follow suit if you can. The Magic Card takes its trick; else the highest trump does; "
            "else the highest card of the suit led."
        )
        + (" " + _any_time(t) if house.magic_any_time else ""),
        t(
            "<b>4. Score.</b> If the two take the tricks that were bid, they win points from the others. "
            "If not, they pay."
        ),
    ]


def _auction(house: HouseRules, t: Words) -> list[str]:
    again = (
        t("Whoever has passed is out of this auction.") if house.pass_is_final else t("You may bid again after a pass.")
    )
    four, five = (phrases.usual_bid(house, players) for players in HAND_SIZES)
    lowest = t("Here the lowest bid is {tricks}.", tricks=house.minimum_bid) + " " if house.minimum_bid > 1 else ""
    return [
        t("Four players get 12 cards each, and five get 10. The rest lie face down: the kitty."),
        t(
            "A bid is a number of tricks and a trump. Each bid must beat the last: more tricks, or as many in a higher "
            "suit. Low to high: ♠️ ♣️ ♦️ ♥️, then no trump (NT)."
        ),
        f"{again} "
        + t("When all the others pass, the bidder is the General. If nobody bids, the cards are dealt again."),
        lowest + t("A usual bid is {four} with four players, and {five} with five.", four=four, five=five),
    ]


def _call(house: HouseRules, t: Words) -> list[str]:
    call = t(
        "The General calls one card, the Magic Card, and everyone hears which. Its holder is the Secretary, "
        "and says nothing. Even the General finds out only when it is played."
    )
    if house.kitty_exchange:
        kitty = t(
            "After the call, the General takes the kitty and puts back as many cards, unseen, but never the Magic Card."
        )
    else:
        kitty = t("Then the General looks at the kitty, and exchanges nothing.")
    if house.always_partner:
        alone = t("The General may not call a card from their own hand. One in the kitty still leaves them alone.")
    else:
        alone = t(
            "If the Magic Card is in the kitty or in the General's own hand, the General plays alone, "
            "and nobody else knows."
        )
    return [call, kitty, alone]


def _tricks(house: HouseRules, t: Words) -> list[str]:
    following = (
        _any_time(t) if house.magic_any_time else t("For following suit, the Magic Card belongs to its printed suit.")
    )
    return [
        t(
            "Each plays one card: that is a trick. The General leads first, "
            "and must lead a trump if they have one. Follow the suit led if you can; "
            "if not, play any card. The ace is high."
        ),
        t(
            "The Magic Card takes its trick. Without it, the highest trump does; without either, the highest card "
            "of the suit led."
        )
        + f" {following}",
        t("Whoever takes a trick leads the next. The last trick plays itself."),
        t("Once a trick is led, you can tap a card early to queue it."),
    ]


def _any_time(t: Words) -> str:
    return t("Here the Magic Card may be played without following suit.")


def _score(t: Words) -> list[str]:
    stakes = [
        t(
            "<b>{players} players</b>\nGeneral {general}, Secretary {secretary}\n"
            "General alone {alone}\nEach of the others {defender}",
            players=players,
            **{role.value: signed(points[role]) for role in Role},
        )
        for players, points in STAKES.items()
    ]
    made = t("The bid is made if the General and the Secretary together take at least that many tricks. Then:")
    failed = t("If it fails, every sign flips. The highest total wins the match, and equal totals share the win.")
    return [made, *stakes, failed]


def _house(t: Words) -> list[str]:
    each = (f"• {bold(name + '.')} {effect}" for name, effect in (wording(rule, t) for rule in HOUSE_RULES))
    return [t("Each holds only where a group turns it on in /settings."), "\n".join(each)]
