"""The house rules, a row each. The notation, the settings menu and the arena's flags all follow this table."""

from msgspec import Struct
from msgspec.structs import replace


class HouseRules(Struct, frozen=True):
    kitty_exchange: bool = False
    pass_is_final: bool = False
    minimum_bid: int = 1
    magic_any_time: bool = False
    always_partner: bool = False


class HouseRule(Struct, frozen=True):
    field: str
    word: str
    """The rule's name in a round's notation."""
    key: str
    """The rule's name in a button's data."""
    flag: str
    """The command-line flag that sets the rule in the arena."""
    choices: tuple[int, ...] = ()
    """The numbers of tricks that the menu offers for this rule. It is empty for a rule that is on or off."""

    def value(self, house: HouseRules) -> int:
        return int(getattr(house, self.field))

    def is_on(self, house: HouseRules) -> bool:
        return self.value(house) > self.value(HouseRules())

    def set(self, house: HouseRules, value: int) -> HouseRules:
        return replace(house, **{self.field: value if self.choices else bool(value)})


HOUSE_RULES = (
    HouseRule("kitty_exchange", "exchange", "exchange", "--kitty-exchange"),
    HouseRule("pass_is_final", "final-pass", "final", "--pass-is-final"),
    HouseRule("magic_any_time", "magic-any-time", "magic", "--magic-any-time"),
    HouseRule("always_partner", "always-partner", "partner", "--always-partner"),
    HouseRule("minimum_bid", "minimum", "minimum", "--minimum-bid", choices=(1, 5, 6, 7, 8)),
)
