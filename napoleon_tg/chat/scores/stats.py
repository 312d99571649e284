"""/stats: one player's record across matches."""

import unicodedata

from msgspec.structs import replace

from ...scoreboard import Record, daily
from ...scoreboard.records import combined
from ...screens.common.names import group_title
from ...screens.scores import stats as cards
from ...service.ledger_pages import Ledger, open_ledgers
from ...store.documents import DAILY
from ...table import Person
from ..visit import Visit
from .ranking import daily_records


async def stats(visit: Visit, text: str) -> None:
    work, t = visit.work, visit.t
    ledgers = await open_ledgers(work, visit.private_account().groups if visit.private else (visit.group.id,))
    if not (person := await _asked_about(visit, text, ledgers)):
        visit.reply(cards.whose_record(t, private=visit.private), "stats")
        return
    records = [record for ledger in ledgers if (record := _record(ledger, person.id))]
    await work.load(*(DAILY.name(ledger.group) for ledger in ledgers))
    days = daily.together(
        [(await daily_records(each)).get(each.number_of(person.id) or 0, daily.Days()) for each in ledgers]
    )
    if not records:
        visit.reply(cards.no_record(person, t, days), f"stats:{person.id}")
        return
    record = combined(records)
    partners = await work.people([] if record.best_partner is None else [record.best_partner])
    where = cards.in_groups(len(records), t) if visit.private else group_title(visit.group.title, t)
    card = cards.stats(person, record, next(iter(partners), None), where, t, days)
    visit.reply(card.caption, f"stats:{person.id}", card.picture, instead=card.text)


def _record(ledger: Ledger, user: int) -> Record | None:
    """A person's record in one group, with partners keyed by user id so that groups can be added together."""
    record = ledger.book.board.records.get(ledger.number_of(user) or 0)
    if record is None:
        return None
    partners = {ledger.roster[who]: tally for who, tally in record.partners.items() if who in ledger.roster}
    return replace(record, partners=partners)


async def _asked_about(visit: Visit, text: str, ledgers: list[Ledger]) -> Person | None:
    if replied_to := None if visit.private else visit.request.replied_to:
        return replied_to
    if not text:
        return visit.person
    people = [visit.person] if visit.private else await visit.work.people(ledgers[0].roster.values())
    wanted = _normalised(text)
    names = [(_normalised(person.name), _normalised(person.name + person.surname)) for person in people]
    exact = [person for person, own in zip(people, names, strict=True) if wanted in own]
    found = exact or [person for person, own in zip(people, names, strict=True) if own[-1].startswith(wanted)]
    return found[0] if wanted and len(found) == 1 else None


def _normalised(name: str) -> str:
    """A name without case, accents, spaces or punctuation, for comparing with what was typed."""
    parts = unicodedata.normalize("NFKD", name).casefold()
    return "".join(each for each in parts if unicodedata.category(each)[0] in "LNS")
