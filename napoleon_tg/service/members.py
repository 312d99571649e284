"""Changes to a group's roster. Each also brings the names on the group's tables up to date."""

from ..scoreboard.roster import MOST_MEMBERS, Member
from ..table import Person
from ..table.people import FIRST_MADE_UP_ID
from .ledger_pages import Ledger
from .saving import relabel
from .scorekeeping import note_group


def has_room(ledger: Ledger, more: int = 1) -> bool:
    return len(ledger.entries) + more <= MOST_MEMBERS


async def add(ledger: Ledger, *names: str) -> list[Member]:
    """Adds members who have no Telegram. The caller checks `has_room`, and that the names are usable and new.

    Each gets an account, which is never reachable. So tables, backups and erasing treat them like anyone else.
    """
    ids = (FIRST_MADE_UP_ID + ledger.work.rng.getrandbits(59) for _ in names)
    return await admit(ledger, *map(Person, ids, names))


async def admit(ledger: Ledger, *people: Person) -> list[Member]:
    """Makes members of these people, if they are not yet."""
    numbers = ledger.enrol_all(people)
    await note_group(ledger.work, people, ledger.group)
    await relabel(ledger.work, ledger.group)
    return [ledger.entries[number] for number in numbers]
