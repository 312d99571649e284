"""Which members of a group a typed name can mean."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

from .roster import Member, Roster, member_behind


class Found(NamedTuple):
    members: tuple[Member, ...] = ()
    """Everyone who fits equally well."""
    exact: bool = False
    """Whether the words are a whole name, label or username. Otherwise they only resemble one, as its start does."""

    @property
    def certain(self) -> Member | None:
        """The one member who is meant, if no guess is needed."""
        return self.members[0] if self.exact and len(self.members) == 1 else None


def find(typed: str, roster: Roster) -> Found:
    """The members who fit best. The name of an entry that has been joined to a member finds that member."""
    typed = " ".join(typed.split())
    key, username = name_key(typed), typed.removeprefix("@").casefold()
    if not key:
        return Found()
    # A username can pass to someone else, and may not be known yet, so a name is no proof of one.
    by_name = not typed.startswith("@")
    tests: list[tuple[bool, Callable[[Member], bool]]] = [
        (True, lambda member: not by_name and member.username.casefold() == username),
        (True, lambda member: not member.joined_to and member.person.full_label.casefold() == typed.casefold()),
        (by_name, lambda member: key in _keys(member)),
        (False, lambda member: member.username.casefold() == username),
        (False, lambda member: any(own.startswith(key) for own in _keys(member))),
        (False, lambda member: key in map(name_key, f"{member.nickname} {member.name or ''} {member.surname}".split())),
    ]
    for exact, fits in tests:
        if members := _members(filter(fits, roster.values()), roster):
            return Found(members, exact)
    return Found()


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """A name without its case, accents, emoji, spaces and punctuation. A name that is all emoji keeps them."""
    name = unicodedata.normalize("NFKC", name)
    # Only the Latin script loses its marks. In others, different names would be spelt alike.
    letters = (anyascii(each) if unicodedata.name(each, "").startswith("LATIN") else each for each in name.casefold())
    parts = unicodedata.normalize("NFKD", "".join(letters)).casefold()
    return _only(parts, "LN") or _only(parts, "S")


def _only(text: str, categories: str) -> str:
    return "".join(each for each in text if unicodedata.category(each)[0] in categories)


def _keys(member: Member) -> Iterable[str]:
    name, person = member.name or "", member.person
    return map(name_key, (name, f"{name} {member.surname}", member.nickname, person.full_label))


def _members(entries: Iterable[Member], roster: Roster) -> tuple[Member, ...]:
    return tuple(dict.fromkeys(filter(None, (member_behind(roster, entry.number) for entry in entries))))
