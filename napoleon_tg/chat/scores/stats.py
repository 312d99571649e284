"""/stats: one player's record across matches."""

from msgspec.structs import replace

from ...scoreboard import Record, daily
from ...scoreboard.finding import find
from ...scoreboard.practice import PracticeRecord
from ...scoreboard.records import combined
from ...scoreboard.roster import Member
from ...screens import Screen, Toast
from ...screens.common.buttons import Press
from ...screens.common.keywords import Keyword
from ...screens.common.names import group_title
from ...screens.scores import practice
from ...screens.scores import stats as cards
from ...screens.scores.player_buttons import Action, Tapped, player_button, read_tapped
from ...screens.scores.player_changes import entry_has_changed
from ...service import own_daily
from ...service.scores.ledger_pages import Ledger, open_ledger, open_ledgers
from ...store.documents import DAILY, OWN_DAILY, PRACTICE
from ...table import Person
from ..typed_words import meanings
from ..visit import Visit
from .finding import choose_member
from .ranking import daily_records


async def stats(visit: Visit, text: str) -> None:
    ledgers = await open_ledgers(visit.work, visit.private_account().groups if visit.private else (visit.group.id,))
    if not visit.private and (text or visit.request.replied_to):
        member = choose_member(visit, ledgers[0], text, lambda label, each: player_button(label, Action.STATS, each))
        await _show(visit, member.person, ledgers)
    elif text and not _is_own_name(text, visit.person, ledgers):
        visit.reply(cards.only_your_own(visit.t), "stats")
    else:
        await _show(visit, ledgers[0].labelled(visit.person) if len(ledgers) == 1 else visit.person, ledgers)


async def stats_button(visit: Visit, press: Press) -> Toast | None:
    ledger = await open_ledger(visit.work, visit.group.id)
    match read_tapped(press.argument, ledger.entries):
        case Tapped(Action.STATS, _, (entry,)):
            await _show(visit, ledger.labelled(entry.person), [ledger])
            return None
    return entry_has_changed(visit.t)


async def _show(visit: Visit, person: Person, ledgers: list[Ledger]) -> None:
    t = visit.chat_words
    records = [record for ledger in ledgers if (record := _record(ledger, person.id))]
    await visit.work.load(*(DAILY.name(ledger.group) for ledger in ledgers))
    days = daily.together(
        [(await daily_records(each)).get(each.number_of(person.id) or 0, daily.Days()) for each in ledgers]
    )
    alone = await _playing_alone(visit) if visit.private else None
    if records:
        _show_record(visit, person, ledgers, records, days)
    elif days.best_streak or not visit.private:
        visit.reply(cards.no_record(person, t, days), f"stats:{person.id}")
    elif not alone:
        visit.reply(practice.no_record(t), f"stats:{person.id}")
    if alone:
        visit.reply(alone, "stats:alone")


async def _playing_alone(visit: Visit) -> Screen | None:
    work, account = visit.work, visit.private_account()
    await work.load(PRACTICE.name(account.person.id), OWN_DAILY.name(account.person.id))
    record = await work.get(PRACTICE, account.person.id) or PracticeRecord()
    return practice.record(record, await own_daily.record(work, account), visit.t)


def _show_record(visit: Visit, person: Person, ledgers: list[Ledger], records: list[Record], days: daily.Days) -> None:
    t = visit.chat_words
    record = combined(records)
    partner = next(filter(None, (ledger.member_of(record.best_partner or 0) for ledger in ledgers)), None)
    where = cards.in_groups(len(records), t) if visit.private else group_title(visit.group.title, t)
    # While a join is being counted, the partner's entry and their member are not yet one in the record.
    named = partner.person if partner and partner.user == record.best_partner else None
    card = cards.stats(person, record, named, where, t, days)
    visit.reply(card.caption, f"stats:{person.id}", card.picture, instead=card.text)


def _record(ledger: Ledger, user: int) -> Record | None:
    """A person's record in one group, with partners keyed by user id so that groups can be added together."""
    record, entries = ledger.book.board.records.get(ledger.number_of(user) or 0), ledger.entries
    if record is None:
        return None
    return replace(record, partners={entries[who].user: own for who, own in record.partners.items() if who in entries})


def _is_own_name(text: str, person: Person, ledgers: list[Ledger]) -> bool:
    own = [Member(0, person.id).named_as(person), *filter(None, (each.member_of(person.id) for each in ledgers))]
    return meanings(text) == [Keyword.ME] or any(find(text, {member.number: member}).members for member in own)
