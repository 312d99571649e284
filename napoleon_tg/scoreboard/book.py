"""The sums kept beside a ledger, so that no tap has to read all of it. They can be rebuilt from its items."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from .counting import count
from .ledger import Adjustment, Item, Joining, Match, Scored, Voiding
from .records import Scoreboard

PAGE_ITEMS = 32
INDEX_MATCHES = 100


class Book(Struct, frozen=True):
    length: int = 0
    matches: int = 0
    """The number of the newest entry in /history. Adjustments are numbered along with the matches."""
    people: int = 0
    """The highest number that the group has given to a person. No number is given twice."""
    void: tuple[str, ...] = ()
    """The tables whose matches are void, and the keys of rounds that were taken back."""
    entered: dict[str, int] = {}
    """For each match under way, by table id, how many of its rounds are in the ledger."""
    board: Scoreboard = Scoreboard()
    recounting: bool = False
    """Whether the sums in `board` are being rebuilt, and so do not yet reflect the latest correction."""
    joined: dict[int, int] = {}
    """For each entry of the roster that has been joined to another, that one's number."""

    @property
    def pages(self) -> range:
        return range(ceil(self.length / PAGE_ITEMS))

    @property
    def index_pages(self) -> range:
        return range(self.matches // INDEX_MATCHES + 1 if self.matches else 0)

    def after(self, item: Item) -> "Book":
        return replace(self.noting(item), board=count(self.board, item, self.void, self.joined))

    def noting(self, item: Item) -> "Book":
        """The book after this item, but with the sums in `board` unchanged."""
        book = replace(self, length=self.length + 1)
        match item:
            case Scored(table=table):
                return replace(book, entered=book.entered | {table: book.entered.get(table, 0) + 1})
            case Match(table=table):
                entered = {other: rounds for other, rounds in book.entered.items() if other != table}
                return replace(book, matches=item.number, entered=entered)
            case Adjustment(number=number):
                return replace(book, matches=number)
            case Voiding(table=table):
                others = tuple(other for other in book.void if other != table)
                return replace(book, void=(*others, table) if item.void else others, recounting=True)
            case Joining(entry=entry, member=member):
                joined = {other: to for other, to in (book.joined | {entry: member}).items() if to}
                return replace(book, joined=joined, recounting=True)
        return book


class Recount(Struct, frozen=True):
    """The progress of rebuilding the sums: the next page of the ledger to read, and the sums so far."""

    page: int = 0
    board: Scoreboard = Scoreboard()
