"""A group's members. The ledger knows them only by their numbers, and the roster says who they are."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from ..table import Person
from ..table.people import has_telegram

MOST_MEMBERS = 1000
"""A group with this many members can add no more by name. Whoever takes a seat is always let in."""
LONGEST_NAME = 64
"""The most characters in a name that is given in a group. Telegram allows the same for a first name."""


class Member(Struct, frozen=True, omit_defaults=True):
    """One entry of a roster. Erasing a member removes the entry, and their number is never used again."""

    number: int
    user: int
    """The id of their account. For a member without Telegram it is made up."""
    name: str | None = None
    """Their account's name. It is None until it has been copied from there, when the ledger is next opened."""
    surname: str = ""
    username: str = ""
    nickname: str = ""
    """The name that they were given in this group, which is shown in place of their account's."""
    tag: str = ""
    """What tells them from their namesakes in the whole roster, such as "B."."""
    retired: bool = False
    """Whether they are left out of the rankings. Their record stays."""
    joined_to: int = 0
    """The number of the member of whom this is a second entry, if it has been joined to one."""
    met: tuple[int, ...] = ()
    """For a member without Telegram, the numbers of all who have sat in a round with them."""

    @property
    def has_telegram(self) -> bool:
        return has_telegram(self.user)

    @property
    def person(self) -> Person:
        """The member as this group's screens show them. Only their account knows their language."""
        return self.labelled(Person(self.user, self.name or "", self.surname, username=self.username))

    def labelled(self, person: Person) -> Person:
        return replace(person, nickname=self.nickname, tag=self.tag)

    def named_as(self, person: Person) -> "Member":
        return replace(self, name=person.name, surname=person.surname, username=person.username)


Roster = Mapping[int, Member]
"""Every entry by its number, including those that have been joined to another."""


def member_behind(roster: Roster, number: int) -> Member | None:
    """The member whom a number stands for, following any joins. None if they were erased."""
    member = roster.get(number)
    return member_behind(roster, member.joined_to) if member and member.joined_to else member


def entries_of(roster: Roster, number: int) -> list[Member]:
    """An entry, followed by all that have been joined to it."""
    joined = [entry for entry in roster.values() if entry.joined_to == number]
    return [roster[number], *(each for entry in joined for each in entries_of(roster, entry.number))]


def having_met(roster: Roster, holders: Iterable[int | None]) -> list[Member]:
    """The entries that change when these numbers sit in one round."""
    seated = [roster[number] for number in holders if number and number in roster]
    numbers = {member.number for member in seated}
    return [
        replace(member, met=tuple(sorted({*member.met, *numbers} - {member.number})))
        for member in seated
        if not member.has_telegram and not numbers <= {member.number, *member.met}
    ]


class NoJoin(Enum):
    """Why two entries cannot be joined."""

    BOTH_ON_TELEGRAM = auto()
    SAT_TOGETHER = auto()
    AT_A_TABLE = auto()


def check_join(roster: Roster, first: Member, second: Member) -> NoJoin | None:
    if first.has_telegram and second.has_telegram:
        return NoJoin.BOTH_ON_TELEGRAM
    pairs = product(entries_of(roster, first.number), entries_of(roster, second.number))
    return (
        NoJoin.SAT_TOGETHER if any(one.number in other.met or other.number in one.met for one, other in pairs) else None
    )
