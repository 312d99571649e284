"""The score of one match: /score, and its sheet."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...scoreboard.counting import NIGHT_GAP_SECONDS
from ...scoreboard.ledger import Match
from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Press, Verb
from ...screens.play import refusals
from ...screens.scores import standings
from ...screens.scores.bookmarks import MatchMark
from ...screens.scores.sheet import round_by_round
from ...screens.scores.standings import Sheet
from ...service.saving import recording_id
from ...service.scores.ledger_pages import open_ledger
from ...store.documents import PAST, RECORDING, Group
from ...table import NOBODY, Declined, Stage, Table, Why
from ...table.presence import waiting_for
from ...table.state import has_held_a_seat, scorekeepers
from ..limits.rates import MOST_TABLES
from ..play.playing import touch
from ..typed_words import table_number
from ..visit import EarlyAnswer, Visit
from . import which_group

RECENT_MATCHES = 10
"""How many recent matches are searched for one whose number is not known."""


async def score(visit: Visit, text: str) -> Toast | None:
    if number := table_number(text):
        tables = await (visit.own_tables() if visit.private else visit.tables_here())
        if not (sheets := [Sheet.of(table.view()) for table in tables if table.number == number]):
            return obstacles.no_such_table(number, visit.t)
    else:
        sheets = await (_own_sheets(visit) if visit.private else _group_sheets(visit))
    for sheet in sheets:
        visit.reply(standings.standings(sheet, visit.t, private=visit.private), f"score:{sheet.table}")
    if not sheets and not visit.private and (lobbies := await visit.tables_here()):
        return refusals.refused(Declined(Why.NOT_STARTED), lobbies[0].view(), visit.t)
    return None if sheets else obstacles.no_match(visit.t, private=visit.private)


async def score_button(visit: Visit, press: Press) -> Toast:
    """On the board this does what /score does. On a panel it shows an alert, so the panel stays the last message."""
    if visit.private and (table := await visit.find(press.table)) and table.stage is Stage.PLAYING:
        await touch(visit, table)
    sheet = await _find_sheet(visit, press.table)
    if sheet is None:
        return obstacles.no_longer_stored(visit.t)
    if not visit.private:
        visit.reply(standings.standings(sheet, visit.chat_words, private=False), f"score:{sheet.table}")
    return standings.standings_toast(sheet, visit.t, alert=visit.private)


async def sheet_button(visit: Visit, press: Press) -> Toast | None:
    if (mark := MatchMark.read(press.argument)) is None:
        return refusals.stale(visit.t)
    sheet = await _numbered_sheet(visit, press.table, mark) or await _find_sheet(visit, press.table, mark.top)
    if sheet is None:
        return obstacles.no_longer_stored(visit.t)
    if press.verb is Verb.STANDINGS:
        visit.show(standings.standings(sheet, visit.chat_words, private=visit.private), "score")
    else:
        await show_sheet(visit, sheet)
    return None


async def show_sheet(visit: Visit, sheet: Sheet) -> None:
    numbers = range(1, len(sheet.entries) + 1)
    recordings = await visit.work.glance(RECORDING, (recording_id(sheet.table, number) for number in numbers))
    reviews = [number for number, recording in zip(numbers, recordings, strict=True) if recording]
    visit.show(round_by_round(sheet, visit.chat_words, private=visit.private, reviews=reviews), "sheet")


async def kept_sheets(visit: Visit, group: Group, matches: Sequence[Match], top: int | None = None) -> list[Sheet]:
    ledger = await open_ledger(visit.work, group.id)
    people = await ledger.people(who for match in matches for who in match.people)
    mark = MatchMark(which_group.in_buttons(visit, group), top=top)
    sheets = (Sheet.kept(match, people, group.title, mark, void=match.table in ledger.book.void) for match in matches)
    return [replace(sheet, zone=group.calendar.zone) for sheet in sheets]


async def _groups(visit: Visit) -> list[Group]:
    return await which_group.own_groups(visit) if visit.private else [visit.group]


async def _recent(visit: Visit) -> list[tuple[Group, Match]]:
    """This group's recent matches, or in private the sender's own. This topic's come first, then newest first."""
    found = []
    for group in await _groups(visit):
        ledger = await open_ledger(visit.work, group.id)
        for match in await ledger.latest(RECENT_MATCHES):
            if not visit.private or ledger.numbers_of(visit.person.id) & match.people:
                found.append((group, match))
    return sorted(found, key=lambda pair: (not visit.private and pair[1].topic != visit.request.topic, -pair[1].time))


async def _last_match(visit: Visit) -> list[Sheet]:
    recent = await _recent(visit)
    return await kept_sheets(visit, recent[0][0], [recent[0][1]]) if recent else []


async def _group_sheets(visit: Visit) -> list[Sheet]:
    """What /score shows in a group: the match that the sender is playing, or else their last one here.

    Failing those, it shows every match under way, or else the group's last match.
    """
    live = [table for table in await visit.tables_here() if table.stage is Stage.PLAYING]
    user = visit.user or NOBODY
    if user and (own := [table for table in live if _takes_part(table, user)]):
        return [Sheet.of(table.view()) for table in own]
    ledger = await open_ledger(visit.work, visit.group.id)
    numbers = ledger.numbers_of(visit.person.id) if visit.account else set()
    # While a match is under way, ignore the sender's matches from earlier nights.
    since = visit.work.now - NIGHT_GAP_SECONDS if live else 0
    for group, match in await _recent(visit):
        if numbers & match.people and match.topic == visit.request.topic and match.time > since:
            return await kept_sheets(visit, group, [match])
    return [Sheet.of(table.view()) for table in live] or await _last_match(visit)


def _takes_part(table: Table, user: int) -> bool:
    return has_held_a_seat(table, user) or table.has_place_for(user) or user in scorekeepers(table)


async def _own_sheets(visit: Visit) -> list[Sheet]:
    """The matches that this person is playing, or else their last, which may have been practice."""
    user = visit.person.id
    live = [
        table
        for table in await visit.own_tables()
        if table.stage is Stage.PLAYING and (has_held_a_seat(table, user) or waiting_for(table, user) is not None)
    ]
    if live:
        return [Sheet.of(table.view()) for table in live[-MOST_TABLES:]]
    for id_ in reversed(await visit.work.get(PAST, user) or {}):
        if (sheet := await _find_sheet(visit, id_)) and sheet.entries:
            return [sheet]
    return await _last_match(visit)


async def _numbered_sheet(visit: Visit, table: str, mark: MatchMark) -> Sheet | None:
    groups = [group for group in await _groups(visit) if group.id == mark.group or not visit.private]
    if not groups or not mark.match:
        return None
    ledger = await open_ledger(visit.work, groups[0].id)
    matches = [match for match in await ledger.matches([mark.match]) if match.table == table]
    if not matches:
        return None
    did_not_play = visit.private and not ledger.numbers_of(visit.person.id) & matches[0].people
    if did_not_play and (refusal := await which_group.not_for_outsiders(visit, groups[0])):
        raise EarlyAnswer(refusal)
    return (await kept_sheets(visit, groups[0], matches, mark.top))[0]


async def _find_sheet(visit: Visit, id_: str, top: int | None = None) -> Sheet | None:
    table = await visit.find(id_)
    if table and table.stage is Stage.PLAYING:
        return Sheet.of(table.view())
    if table and table.venue:
        last = await visit.work.get(RECORDING, recording_id(id_, len(table.sheet)))
        if last and (sheet := await _numbered_sheet(visit, id_, MatchMark(table.venue.group, last.match, top))):
            return sheet
    for group, match in await _recent(visit) if table is None or table.venue else ():
        if match.table == id_:
            return (await kept_sheets(visit, group, [match], top))[0]
    if table is None or not table.deals:
        return None
    people = await visit.work.people(person.id for person in table.people)
    if table.venue:
        people = list(map((await open_ledger(visit.work, table.venue.group)).labelled, people))
    return Sheet.of(table.view(), people)
