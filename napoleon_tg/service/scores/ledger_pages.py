"""A group's ledger within one step: adding to its end, and looking a few matches up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ...scoreboard import History, Scoreboard
from ...scoreboard.book import INDEX_MATCHES, PAGE_ITEMS, Book, Recount
from ...scoreboard.counting import closed_season
from ...scoreboard.ledger import Adjustment, Item, Joining, Match, NewSeason, Voiding, renumbered
from ...scoreboard.opening_balance import opening_items
from ...scoreboard.records import Season
from ...scoreboard.roster import Member, Roster, entries_of, member_behind
from ...screens.common.names import tags_of
from ...store.documents import BOOK, HISTORY, LEDGER, MATCHES, RECOUNT, ROSTER, SCOREBOARD, SEASON
from ...table import NOBODY, Person
from ..work import Work

SEARCH_PAGES = 100


@dataclass
class Ledger:
    """A group's ledger, opened within one step.

    It holds nothing itself: every change is put in the `Work` at once, so all who have opened it see the same.
    """

    work: Work
    group: str

    @property
    def book(self) -> Book:
        return self.work.peek(BOOK, self.group) or Book()

    @property
    def entries(self) -> Roster:
        return self.work.peek(ROSTER, self.group) or {}

    @property
    def members(self) -> dict[int, Member]:
        """One entry for each person, by number. Those that have been joined to another are left out."""
        return {number: member for number, member in self.entries.items() if not member.joined_to}

    @property
    def ranked(self) -> set[int]:
        """The numbers of the members who are shown in rankings."""
        return {number for number, member in self.members.items() if not member.retired}

    @property
    def roster(self) -> dict[int, int]:
        """The user id behind each number."""
        return {number: member.user for number, member in self.entries.items()}

    def number_of(self, user: int) -> int | None:
        return next((number for number, member in self.entries.items() if member.user == user), None)

    def numbers_of(self, user: int) -> set[int]:
        """The person's number, and those of the entries that have been joined to it."""
        number = self.number_of(user)
        return {entry.number for entry in entries_of(self.entries, number)} if number else set()

    def member_of(self, user: int) -> Member | None:
        return member_behind(self.entries, self.number_of(user) or 0)

    def labelled(self, person: Person) -> Person:
        """The person with their label in this group, if they are a member. A joined entry gives its member."""
        member = self.member_of(person.id)
        if member is None:
            return person
        return member.labelled(person) if member.user == person.id else member.person

    def enrol(self, who: int | Person) -> int:
        """Returns this person's number in the group, and gives them one if they have none."""
        return self.enrol_all([who])[0]

    def enrol_all(self, people: Iterable[int | Person]) -> list[int]:
        numbers, highest = {user: number for number, user in self.roster.items()}, self._highest_number
        given, new = [], list[Member]()
        for who in people:
            user = who.id if isinstance(who, Person) else who
            if user not in numbers:
                numbers[user] = highest + len(new) + 1
                member = Member(numbers[user], user)
                new.append(member.named_as(who) if isinstance(who, Person) else member)
            given.append(numbers[user])
        if new:
            self.keep(replace(self.book, people=highest + len(new)))
            self.put(*new)
        return given

    def unused_number(self) -> int:
        self.keep(replace(self.book, people=self._highest_number + 1))
        return self.book.people

    @property
    def _highest_number(self) -> int:
        return max((self.book.people, *self.entries))

    def put(self, *members: Member) -> None:
        """Saves new or changed entries."""
        self._keep_roster({**self.entries, **{member.number: member for member in members}})

    def forget(self, user: int) -> bool:
        """Removes a person's entry, and returns whether that has changed the label of a namesake."""
        before = self.entries
        if self.number_of(user):
            self._keep_roster({number: member for number, member in before.items() if member.user != user})
        return self.tags_changed_since(before)

    def tags_changed_since(self, before: Roster) -> bool:
        return any(number in before and before[number].tag != own.tag for number, own in self.entries.items())

    def _keep_roster(self, roster: dict[int, Member]) -> None:
        """This is the one place in which labels are worked out."""
        members = [member for member in roster.values() if not member.joined_to]
        tags = dict(zip((member.number for member in members), tags_of([m.person for m in members]), strict=True))
        tagged = {number: replace(member, tag=tags.get(number, "")) for number, member in roster.items()}
        self.work.put(ROSTER, self.group, tagged)

    async def people(self, numbers: Iterable[int]) -> dict[int, Person]:
        """The people behind these numbers, with their labels.

        Someone who was erased has no name, and an id that belongs to no user.
        """
        members = {number: member_behind(self.entries, number) for number in numbers}
        return {number: own.person if own else Person(NOBODY - number, "") for number, own in members.items()}

    async def copy_names(self) -> None:
        """Fills in the entries that have only a user id, as all do that an earlier release stored."""
        if unnamed := [member for member in self.entries.values() if member.name is None]:
            people = await self.work.people(member.user for member in unnamed)
            self.put(*map(Member.named_as, unnamed, people))

    async def append(self, item: Item) -> None:
        work, page = self.work, self.book.length // PAGE_ITEMS
        if isinstance(item, Match | Adjustment):
            item = replace(item, number=self.book.matches + 1)
            index = self.id(item.number // INDEX_MATCHES)
            await work.load(MATCHES.name(index), LEDGER.name(self.id(page)))
            work.put(MATCHES, index, (await work.get(MATCHES, index) or {}) | {item.number: page})
        elif isinstance(item, NewSeason):
            await self.keep_season(closed_season(self.book.board, item))
        work.put(LEDGER, self.id(page), (*(await work.get(LEDGER, self.id(page)) or ()), item))
        before, book = self.book.board, self.book.after(item)
        # The clock has come back to a month whose sums were dropped while it ran ahead.
        month_lost = book.board.month < before.month and book.board.month not in before.months
        self.keep(replace(book, recounting=True) if month_lost else book)
        if isinstance(item, Voiding | Joining) or month_lost:
            await self._order_recount()

    def keep(self, book: Book) -> None:
        self.work.put(BOOK, self.group, book)

    async def keep_season(self, season: Season) -> None:
        await self.work.load(SEASON.name(self.id(season.number)))
        self.work.put(SEASON, self.id(season.number), season)

    async def items(self, pages: Iterable[int]) -> list[Item]:
        return [item for page in await self.work.glance(LEDGER, map(self.id, pages)) for item in page or ()]

    async def matches(self, numbers: Sequence[int]) -> list[Match]:
        return [item for item in await self.history(numbers) if isinstance(item, Match)]

    async def history(self, numbers: Sequence[int]) -> list[Match | Adjustment]:
        """The entries of /history with these numbers, in the order asked for. Any that do not exist are left out."""
        parts = await self.work.glance(MATCHES, {self.id(number // INDEX_MATCHES) for number in numbers})
        pages = {part[number] for part in parts for number in numbers if part and number in part}
        found = {item.number: item for item in await self.items(pages) if isinstance(item, Match | Adjustment)}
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
        book, highest, page = Book(), max(self.entries, default=0), 0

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
    await work.get(ROSTER, group)
    ledger = Ledger(work, group)
    if book is None:
        await ledger.begin()
    elif book.recounting:
        work.set_timer(RECOUNT.name(group), work.now)  # It is set already, unless the timers were lost.
    await ledger.copy_names()
    return ledger


async def open_ledgers(work: Work, groups: Sequence[str]) -> list[Ledger]:
    await work.load(*map(BOOK.name, groups), *map(ROSTER.name, groups))
    return [await open_ledger(work, group) for group in groups]
