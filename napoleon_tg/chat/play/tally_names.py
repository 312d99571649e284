"""Who is meant by each name after /tally: a member, one of several members, or a guest."""

from dataclasses import dataclass
from functools import cache

from ...scoreboard.finding import Found, find, name_key
from ...scoreboard.roster import Member
from ...screens import Toast
from ...screens.play import real_lobby
from ...screens.scores.finding import nobody_fits
from ...service.scores.ledger_pages import open_ledger
from ...table import Length, Person
from ..scores.finding import as_member, members_meant
from ..visit import EarlyAnswer, Visit
from .tally_words import read_tally


@dataclass(frozen=True)
class Unclear:
    typed: str
    members: tuple[Person, ...]


Named = Person | Unclear | str
"""A member, a name that has to be asked about, or the name of a guest."""


async def read_players(visit: Visit, text: str) -> tuple[Length | None, list[Named]]:
    """The length and the players after /tally. Only a whole name is a member's, so "Gin" is a guest beside Gino."""
    if not text:
        return None, []
    ledger, sender = await open_ledger(visit.work, visit.group.id), visit.request.sender
    # The sender may be about to take their first seat.
    own = sender and as_member(ledger, sender)
    roster = {**ledger.entries, own.number: own} if own else ledger.entries

    @cache
    def meant(name: str) -> Found:
        found = find(name, roster)
        if visit.request.picked(name) or not found.exact:
            found = members_meant(visit, ledger, name)
        # "Marco" is asked about if there is a "Marco B." and a "Marco R.", also where those are their whole names.
        sharing = [each for each in found.members if name_key(name) in map(name_key, each.person.full_label.split())]
        return Found(tuple(sharing), exact=True) if len(sharing) > 1 and not found.exact else found

    def is_member(name: str) -> bool:
        return meant(name).exact or (name.startswith("@") and " " not in name)

    def person_of(member: Member) -> Person:
        return ledger.labelled(visit.person) if member == own else member.person

    def named(name: str) -> Named:
        found = meant(name)
        if not is_member(name):
            return name
        if not found.members:
            raise EarlyAnswer(nobody_fits(name, visit.t))
        return person_of(found.certain) if found.certain else Unclear(name, tuple(map(person_of, found.members)))

    words = read_tally(text, is_member, visit.t)
    if isinstance(words, Toast):
        raise EarlyAnswer(words)
    players = list(map(named, words.names))
    if twice := [each for each in players if isinstance(each, Person) and players.count(each) > 1]:
        raise EarlyAnswer(real_lobby.named_twice(twice[0], visit.t))
    return words.length, players
