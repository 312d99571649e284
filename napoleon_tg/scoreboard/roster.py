"""A group's members. The ledger knows them only by their numbers, and the roster says who they are."""

from collections.abc import Mapping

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
