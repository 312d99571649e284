"""The ledger equals the sheets, and the book equals a recount. Each check yields what is wrong."""

from collections import Counter

from msgspec.structs import replace

from napoleon_tg.scoreboard.book import INDEX_MATCHES, PAGE_ITEMS, Book
from napoleon_tg.scoreboard.counting import closed_season, count
from napoleon_tg.scoreboard.ledger import Adjustment, Match, NewSeason, Scored
from napoleon_tg.scoreboard.roster import member_behind
from napoleon_tg.store.documents import BOOK, ERASURE, GROUP, LEDGER, MATCHES, ROSTER, SEASON, TABLE
from napoleon_tg.table import NOBODY, Stage, identity


def faults(stored):
    for id_ in stored[GROUP]:
        accounts = _Accounts(stored, id_)
        for check in (accounts.sheets, accounts.recount, accounts.points):
            yield from (f"group {id_}: {fault}" for fault in check())


class _Accounts:
    def __init__(self, stored, group):
        self._stored, self._group = stored, group
        self._book = stored[BOOK].get(group, Book())
        self._roster = {number: member.user for number, member in stored[ROSTER].get(group, {}).items()}
        self._items = [item for page in self._book.pages for item in stored[LEDGER].get(f"{group}:{page}", ())]
        chats = stored[GROUP][group].chats
        self._tables = {id_: table for id_, table in stored[TABLE].items() if table.venue and table.venue.chat in chats}
        for user, ids in stored[ERASURE].items():
            self._tables |= {id_: identity.forget(self._tables[id_], int(user)) for id_ in ids if id_ in self._tables}

    def sheets(self):
        rounds, ends = {}, {}
        for item in self._items:
            if isinstance(item, Scored) and item.key not in self._book.void:
                rounds.setdefault(item.table, []).append(self._entry(item.deal))
            elif isinstance(item, Match):
                ends.setdefault(item.table, []).append([*map(self._entry, item.deals)])
        for id_ in (rounds.keys() | ends.keys()) - self._tables.keys():
            yield f"the ledger has table {id_}, which the group never had"
        for id_, table in self._tables.items():
            sheet = list(table.sheet)
            if rounds.get(id_, []) != sheet:
                yield f"table {id_} has the sheet {sheet}, and the ledger has the rounds {rounds.get(id_)}"
            if ends.get(id_, []) != ([sheet] if sheet and table.stage is Stage.OVER else []):
                yield f"table {id_} is {table.stage} with {sheet}, and the ledger has the ends {ends.get(id_)}"

    def recount(self):
        book, again = self._book, Book()
        for place, item in enumerate(self._items):
            if isinstance(item, NewSeason) and not book.recounting:
                season = closed_season(again.board, item)
                if season != self._stored[SEASON].get(f"{self._group}:{season.number}"):
                    yield f"season {season.number} differs from a recount"
            if isinstance(item, Match | Adjustment):
                index = self._stored[MATCHES].get(f"{self._group}:{item.number // INDEX_MATCHES}", {})
                if (item.number, index.get(item.number)) != (again.matches + 1, place // PAGE_ITEMS):
                    yield f"match {item.number} is out of order, or not where the index has it"
            again = replace(again.noting(item), board=count(again.board, item, book.void, book.joined))
        for field in ("length", "matches", "void", "entered", "joined", *["board"] * (not book.recounting)):
            if getattr(book, field) != getattr(again, field):
                yield f"the book's {field} is {getattr(book, field)}, and a recount gives {getattr(again, field)}"

    def points(self):
        """Straight from the sheets, with none of the scoreboard's own counting."""
        totals = Counter()
        for entry in (
            entry for id_, table in self._tables.items() if id_ not in self._book.void for entry in table.sheet
        ):
            if sum(entry.outcome.points):
                yield f"the points of {entry} do not add up to 0"
            if sum(user is not None for user in entry.holders) > 1:
                for user, points in zip(entry.holders, entry.outcome.points, strict=True):
                    totals[user] += points
        for item in self._items:
            if isinstance(item, Adjustment) and item.id not in self._book.void:
                for number, points in item.points.items():
                    totals[self._roster.get(number)] += points
        entries = self._stored[ROSTER].get(self._group, {})
        for entry in (entry for entry in entries.values() if entry.joined_to):
            totals[member_behind(entries, entry.number).user] += totals.pop(entry.user, 0)
        for number, user in () if self._book.recounting else self._roster.items():
            record = self._book.board.records.get(number)
            if (points := record.standing.points if record else 0) != totals[user]:
                yield f"{user} has {points} points in the book, and {totals[user]} on the sheets"

    def _entry(self, deal):
        return deal.renumbered(lambda number: self._roster.get(number, NOBODY)).entry
