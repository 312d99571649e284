"""Corrects each person's lists of tables and groups in a backup.

People span groups, so their documents were copied at another moment than the groups were.
"""

from collections import defaultdict

from msgspec.structs import replace

from ...scoreboard import History, Scoreboard
from ...table import NOBODY, Person
from ..documents import ACCOUNT, ERASURE, HISTORY, KEEP_FINISHED_SECONDS, PAST, ROSTER, SCOREBOARD, TABLE, Account
from .file import Keys, Saved


def reindex(keys: Keys) -> None:
    """Corrects the keys in place. A document that is right already, or cannot be read, keeps its bytes."""
    index = _Index(keys)
    with_accounts = {int(id_) for id_ in keys.ids(ACCOUNT) if id_.isdecimal()}
    for user in (with_accounts | index.people.keys()) - {NOBODY}:
        index.mend_account(user)
        index.mend_past(user)


class _Index:
    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self.people: dict[int, Person] = {}
        self._live: defaultdict[int, list[str]] = defaultdict(list)
        self._past: defaultdict[int, dict[str, float]] = defaultdict(dict)
        self._groups: defaultdict[int, list[str]] = defaultdict(list)
        self._unreadable: set[str] = set()
        self._erasing = {(user, table) for user in keys.ids(ERASURE) for table in keys.document(ERASURE, user) or ()}
        for id_ in keys.ids(TABLE):
            self._note_table(id_)
        for id_ in sorted({*keys.ids(ROSTER), *keys.ids(SCOREBOARD), *keys.ids(HISTORY)}):
            self._note_group(id_)

    def mend_account(self, user: int) -> None:
        name, before = ACCOUNT.name(user), self._keys.document(ACCOUNT, user)
        if before is None and name in self._keys:
            return
        # With no account, nothing would lead /forgetme to the name.
        account = before or Account(self.people[user].unlabelled)
        still = [id_ for id_ in account.tables if id_ in self._live[user] or id_ in self._unreadable]
        tables = tuple(dict.fromkeys([*still, *self._live[user]]))
        account = replace(account, tables=tables, groups=tuple(dict.fromkeys([*account.groups, *self._groups[user]])))
        if account != before:
            self._keys[name] = Saved(name, ACCOUNT.encode(account).decode())

    def mend_past(self, user: int) -> None:
        name, before = PAST.name(user), self._keys.document(PAST, user)
        if before is None and name in self._keys:
            return
        # An entry whose table is missing does no harm, and one whose table is live is wrong.
        past = self._past[user] | {id_: when for id_, when in (before or {}).items() if id_ not in self._live[user]}
        if past != (before or {}):
            text = PAST.encode(dict(sorted(past.items(), key=lambda item: item[1]))).decode()
            self._keys[name] = Saved(name, text, expires=max(past.values(), default=0) + KEEP_FINISHED_SECONDS)

    def _note_group(self, id_: str) -> None:
        users: set[int | None] = {*(self._keys.document(SCOREBOARD, id_) or Scoreboard()).records}
        for member in (self._keys.document(ROSTER, id_) or {}).values():
            users.add(member.user)
            self.people.setdefault(member.user, member.person)
        for match in (self._keys.document(HISTORY, id_) or History()).matches:
            users.update(match.users, *(entry.holders for entry in match.sheet))
        for user in filter(None, users):
            self.people.setdefault(user, Person(user, ""))
            self._groups[user].append(id_)

    def _note_table(self, id_: str) -> None:
        table, expires = self._keys.document(TABLE, id_), self._keys[TABLE.name(id_)].expires
        if table is None:
            self._unreadable.add(id_)
            return
        for user, person in table.known.items():
            if (str(user), id_) in self._erasing:
                continue
            if person.name or user not in self.people:
                self.people[user] = person
            if expires is None:
                self._live[user].append(id_)
            else:
                self._past[user][id_] = expires - KEEP_FINISHED_SECONDS
