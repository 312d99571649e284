"""A group's ledger within one step: adding to its end, and looking a few matches up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ..scoreboard import History, Scoreboard
from ..scoreboard.book import INDEX_MATCHES, PAGE_ITEMS, Book, Recount
from ..scoreboard.counting import closed_season
from ..scoreboard.ledger import Item, Match, NewSeason, Voiding, renumbered
from ..scoreboard.opening_balance import opening_items
from ..scoreboard.records import Season
from ..store.documents import BOOK, HISTORY, LEDGER, MATCHES, RECOUNT, ROSTER, SCOREBOARD, SEASON
from ..table import NOBODY, Person
from .work import Work

SEARCH_PAGES = 100


@dataclass
class Ledger:
    """A group's ledger, opened within one step.

    Every change is put in the `Work` at once, so a ledger that is opened later in the same step sees it too.
    """

    work: Work
    group: str
    book: Book
    roster: dict[int, int]

    def number_of(self, user: int) -> int | None:
        return next((number for number, known in self.roster.items() if known == user), None)

    def enrol(self, user: int) -> int:
        """Returns this person's number in the group, and gives them one if they have none."""
        if (number := self.number_of(user)) is None:
            number = self.unused_number()
            self.roster = self.roster | {number: user}
            self.work.put(ROSTER, self.group, self.roster)
        return number

    def unused_number(self) -> int:
        self.book = replace(self.book, people=max((self.book.people, *self.roster)) + 1)
        return self.book.people

    def forget(self, user: int) -> None:
        if self.number_of(user):
            self.roster = {number: known for number, known in self.roster.items() if known != user}
            self.work.put(ROSTER, self.group, self.roster)

    async def people(self, numbers: Iterable[int]) -> dict[int, Person]:
        """The people behind these numbers, with their latest names.

        Someone who was forgotten has no name, and an id that belongs to no user.
        """
        numbers = list(dict.fromkeys(numbers))
        known = [number for number in numbers if number in self.roster]
        named = dict(zip(known, await self.work.people(self.roster[number] for number in known), strict=True))
        return {number: named.get(number) or Person(NOBODY - number, "") for number in numbers}

    async def append(self, item: Item) -> None:
        work, page = self.work, self.book.length // PAGE_ITEMS
        if isinstance(item, Match):
            item = replace(item, number=self.book.matches + 1)
            index = self.id(item.number // INDEX_MATCHES)
            await work.load(MATCHES.name(index), LEDGER.name(self.id(page)))
            work.put(MATCHES, index, (await work.get(MATCHES, index) or {}) | {item.number: page})
        elif isinstance(item, NewSeason):
            await self.keep_season(closed_season(self.book.board, item))
        work.put(LEDGER, self.id(page), (*(await work.get(LEDGER, self.id(page)) or ()), item))
        self.keep(self.book.after(item))
        if isinstance(item, Voiding):
            await self._order_recount()

    def keep(self, book: Book) -> None:
        self.book = book
        self.work.put(BOOK, self.group, book)

    async def keep_season(self, season: Season) -> None:
        await self.work.load(SEASON.name(self.id(season.number)))
        self.work.put(SEASON, self.id(season.number), season)

    async def items(self, pages: Iterable[int]) -> list[Item]:
        return [item for page in await self.work.glance(LEDGER, map(self.id, pages)) for item in page or ()]

    async def matches(self, numbers: Sequence[int]) -> list[Match]:
        """The matches with these numbers, in the order asked for. Any that do not exist are left out."""
        parts = await self.work.glance(MATCHES, {self.id(number // INDEX_MATCHES) for number in numbers})
        pages = {part[number] for part in parts for number in numbers if part and number in part}
        found = {item.number: item for item in await self.items(pages) if isinstance(item, Match)}
        return [found[number] for number in numbers if number in found]

    async def latest(self, count: int) -> list[Match]:
        """The latest matches, newest first."""
        return await self.matches(range(self.book.matches, 0, -1)[:count])

    def id(self, part: int) -> str:
        return f"{self.group}:{part}"

    async def _order_recount(self) -> None:
        await self.work.load(RECOUNT.name(self.group))
        self.work.put(RECOUNT, self.group, Recount())
        self.work.set_timer(RECOUNT.name(self.group), self.work.now)

    async def begin(self) -> None:
        """Opens the ledger of a group that has no book.

        The group is new, or comes from format 1, or has lost its book.
        """
        work, group = self.work, self.group
        await work.load(SCOREBOARD.name(group), HISTORY.name(group), LEDGER.name(self.id(0)))
        if await work.get(LEDGER, self.id(0)):
            await self._recover()
        board, history = await work.get(SCOREBOARD, group), await work.get(HISTORY, group)
        if board or history:
            for item in opening_items(board or Scoreboard(), history or History()):
                await self.append(renumbered(item, self.enrol))
            work.delete(SCOREBOARD, group)
            work.delete(HISTORY, group)

    async def _recover(self) -> None:
        """Rebuilds a lost book by finding the ledger's end. Without that, new items would overwrite the first pages."""
        book, highest, page = Book(), max(self.roster, default=0), 0

        def note(number: int) -> int:
            nonlocal highest
            highest = max(highest, number)
            return number

        while items := await self.items(range(page, page + SEARCH_PAGES)):
            for item in items:
                book = book.noting(item)
                renumbered(item, note)
            page += SEARCH_PAGES
        self.keep(replace(book, people=highest, recounting=True))
        self.work.journal.append(f"the sums of group {self.group} were lost, and are worked out again")
        await self._order_recount()


async def open_ledger(work: Work, group: str) -> Ledger:
    await work.load(BOOK.name(group), ROSTER.name(group))
    book = await work.get(BOOK, group)
    ledger = Ledger(work, group, book or Book(), await work.get(ROSTER, group) or {})
    if book is None:
        await ledger.begin()
    elif book.recounting:
        work.set_timer(RECOUNT.name(group), work.now)  # It is set already, unless the timers were lost.
    return ledger


async def open_ledgers(work: Work, groups: Sequence[str]) -> list[Ledger]:
    await work.load(*map(BOOK.name, groups), *map(ROSTER.name, groups))
    return [await open_ledger(work, group) for group in groups]
