"""Each house rule in words."""

from typing import NamedTuple

from ...rules.house import HOUSE_RULES, HouseRule, HouseRules
from ..words import Words


class Wording(NamedTuple):
    name: str
    effect: str


def wording(rule: HouseRule, t: Words) -> Wording:
    return {
        "kitty_exchange": Wording(
            t("Kitty exchange"),
            t(
                "After the call, the General takes the kitty and puts back as many cards, unseen, "
                "but never the Magic Card."
            ),
        ),
        "pass_is_final": Wording(t("A pass is final"), t("Whoever has passed is out of this auction.")),
        "magic_any_time": Wording(t("Magic Card at any time"), t("Its holder may play it without following suit.")),
        "always_partner": Wording(
            t("Always call a partner"),
            t("The General may not call a card from their own hand. One in the kitty still leaves them alone."),
        ),
        "minimum_bid": Wording(t("Minimum bid"), t("The fewest tricks that may be bid.")),
    }[rule.field]


def setting(rule: HouseRule, house: HouseRules, t: Words) -> str:
    name = wording(rule, t).name
    return f"{name}: {rule.value(house)}" if rule.choices else name


def in_force(house: HouseRules, t: Words) -> list[str]:
    return [setting(rule, house, t) for rule in HOUSE_RULES if rule.is_on(house)]
