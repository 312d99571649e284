"""One attempt at a step: a transaction that knows the time, and the game's documents."""

import logging
from collections.abc import Iterable
from random import Random

from ..screens import Screen, Words, words
from ..screens.pictures.specs import Picture
from ..screens.play.board import numbered
from ..screens.screen import outlined
from ..store.documents import ACCOUNT, ALIAS, GROUP, TABLE, Account, Group, Unreadable, spare_alias
from ..store.letter_sorts import FinalPanel, TextLetter, with_picture
from ..store.outbox import Offer
from ..store.store import Seen, Store
from ..store.transaction import Cache, Transaction
from ..table import NOBODY, Pace, Person, Seat, Stage, Table, TableView

log = logging.getLogger(__name__)

_ID_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789"


class Work(Transaction):
    def __init__(self, store: Store, cache: Cache, seen: Seen | None, *, pace: Pace, now: float, rng: Random) -> None:
        super().__init__(store, cache, seen)
        self.pace, self.now, self.rng = pace, now, rng
        self.moves = 0
        self.can_search = True
        self.bot = ""
        """The bot's username, for links."""
        self.needs_search = False
        """Whether a table that this step has saved has a hard computer, or offers hints."""
        self.journal: list[str] = []
        """Lines to log once the commit has gone through."""
        self._unreadable_accounts: set[int] = set()

    def take_back(self) -> None:
        super().take_back()
        self.moves, self.journal = 0, []

    def new_table_id(self) -> str:
        return "".join(self.rng.choices(_ID_LETTERS, k=10))

    async def account(self, user: int) -> Account | None:
        """A person's account, if they have one.

        An unreadable account must stop no table, so it reads as absent and is never written.
        """
        try:
            return await self.get(ACCOUNT, user)
        except Unreadable as error:
            log.error("%s", error)
            self._unreadable_accounts.add(user)
            return None

    def put_account(self, account: Account) -> None:
        if account.person.id not in self._unreadable_accounts:
            self.put(ACCOUNT, account.person.id, account)

    async def people(self, users: Iterable[int]) -> list[Person]:
        """The people with these user ids, with their latest names."""
        users = list(users)
        await self.load(*map(ACCOUNT.name, users))
        accounts = [None if user == NOBODY else await self.account(user) for user in users]
        return [account.person if account else Person(user, "") for user, account in zip(users, accounts, strict=True)]

    async def seats(self, users: tuple[int | None, ...], marshals: tuple[int, ...]) -> tuple[Seat, ...]:
        """Seats for showing a match or a round whose table may be gone."""
        people = iter(await self.people(user for user in users if user is not None))
        return tuple(
            Seat(None if user is None else next(people), name) for user, name in zip(users, marshals, strict=True)
        )

    async def tables(self, ids: Iterable[str]) -> list[Table]:
        """The tables with these ids. Any that are missing or unreadable are left out, so that they stop no other."""
        ids = list(ids)
        await self.load(*map(TABLE.name, ids))
        tables = []
        for id_ in ids:
            try:
                tables.append(await self.get(TABLE, id_))
            except Unreadable as error:
                log.error("%s", error)
        return [table for table in tables if table]

    async def group_at(self, chat: int) -> Group | None:
        return await self.get(GROUP, await self.group_id_at(chat))

    async def group_id_at(self, chat: int) -> str:
        """The id of this chat's group. That is the group's first chat id, which stays when the chat's id changes."""
        alias = await self.get(ALIAS, chat)
        if alias is None:
            await self.load(ALIAS.name(spare_alias(chat)), GROUP.name(chat))
            alias = await self.get(ALIAS, spare_alias(chat))
        return alias.group if alias else str(chat)

    async def groups_of(self, account: Account) -> set[str]:
        """The ids of the groups in which a person has played, is at a table, or waits for one."""
        tables = await self.tables(account.tables)
        places = (table.venue or table.contest for table in tables)
        return {*account.groups, *account.awaits, *(place.group for place in places if place and place.group)}

    def tell(self, person: Person, screen: Screen, *, retires: str | None = None, silent: bool = False) -> None:
        """Writes to a person in private. With `retires`, the message takes the place of their panel at that table."""
        if retires:
            self.post(FinalPanel(person.id, screen, retires, silent=silent))
        else:
            self.post(TextLetter(person.id, screen, silent=silent))

    def announce(
        self,
        table: TableView,
        screen: Screen,
        merge: str | None = None,
        *,
        picture: Picture | None = None,
        offer: Offer | None = None,
        calls: bool = False,
    ) -> None:
        """Posts in the table's own group and topic, if it has one that takes messages."""
        if table.venue and not table.venue.silent:
            screen = numbered(screen, table, words(table.terms.language))
            screen = outlined(screen) if table.terms.outlined else screen
            text = TextLetter(table.venue.chat, screen, table.venue.topic, offer=offer, news=True, calls=calls)
            self.post(with_picture(text, picture), merge and f"{table.id}:{merge}")


def words_of(person: Person) -> Words:
    return words(person.language)


async def under_way(work: Work, group: Group) -> list[Table]:
    return [table for table in await work.tables(group.all_tables) if table.stage is Stage.PLAYING]
