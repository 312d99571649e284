"""What is said when a typed name fits several members, or none."""

from collections.abc import Callable, Sequence

from ...scoreboard.roster import Member
from ..common.names import label, typed_name
from ..screen import Button, Screen, Toast, in_rows, plain, screen
from ..words import Words

MOST_CHOICES = 8


def which_member(members: Sequence[Member], button: Callable[[str, Member], Button], t: Words) -> Screen:
    keys = [button(plain(label(member.person, t)), member) for member in members[:MOST_CHOICES]]
    more = t("If they are not here, write more of their name.") if len(members) > MOST_CHOICES else ""
    return screen([t("Who do you mean?"), more], keyboard=in_rows(keys, 1))


def nobody_fits(typed: str, t: Words) -> Toast:
    return Toast(t("I know nobody here called {name}. /players lists everyone.", name=typed_name(typed, t)))
