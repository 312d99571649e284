"""Which members of a group a typed name can mean."""

import unicodedata
from collections.abc import Iterable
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
    by_name, index = not typed.startswith("@"), _index(tuple(roster.values()))
    best_first: list[tuple[bool, Iterable[int]]] = [
        (True, () if by_name else index.usernames.get(username, ())),
        (True, index.labels.get(typed.casefold(), ())),
        (by_name, index.names.get(key, ())),
        (False, index.usernames.get(username, ())),
        (False, (number for name, numbers in index.names.items() if name.startswith(key) for number in numbers)),
        (False, index.words.get(key, ())),
    ]
    for exact, numbers in best_first:
        if members := tuple(dict.fromkeys(filter(None, (member_behind(roster, number) for number in numbers)))):
            return Found(members, exact)
    return Found()


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """A name without its case, accents, emoji, spaces and punctuation. A name that is all emoji keeps them."""
    name = unicodedata.normalize("NFKC", name)
    # Only Latin letters are respelt, as Ł is. In other scripts, that would spell different names alike.
    letters = (anyascii(each) if unicodedata.name(each, "").startswith("LATIN") else each for each in name.casefold())
    parts = unicodedata.normalize("NFKD", "".join(letters)).casefold()
    return _only(parts, "LN") or _only(parts, "S")


def _only(text: str, categories: str) -> str:
    return "".join(each for each in text if unicodedata.category(each)[0] in categories)


class _Index(NamedTuple):
    """The numbers of the entries that each text stands for."""

    usernames: dict[str, list[int]]
    labels: dict[str, list[int]]
    names: dict[str, list[int]]
    words: dict[str, list[int]]


@lru_cache(maxsize=8)
def _index(entries: tuple[Member, ...]) -> _Index:
    """One message can hold hundreds of names. Going through a full roster for each would hold up every table."""
    index = _Index({}, {}, {}, {})
    for entry in entries:
        name, label = entry.name or "", entry.person.full_label
        for numbers, texts in (
            (index.usernames, [entry.username.casefold()]),
            (index.labels, [] if entry.joined_to else [label.casefold()]),
            (index.names, map(name_key, (name, f"{name} {entry.surname}", entry.nickname, label))),
            (index.words, map(name_key, f"{entry.nickname} {name} {entry.surname}".split())),
        ):
            for text in dict.fromkeys(texts):
                numbers.setdefault(text, []).append(entry.number)
    return index
