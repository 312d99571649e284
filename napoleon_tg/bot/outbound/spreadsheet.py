"""Writes a ledger as an .xlsx file. It runs in its own process, since a thread would slow the games down.

The exporter leaves it the ledger's pages in a file, a line each.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import Struct

from ...scoreboard.book import PAGE_ITEMS
from ...scoreboard.ledger import Item
from ...screens import words
from ...screens.scores.export import Row, Rows, headings
from ...store.documents import LEDGER
from ...table import Person
from ...zones import UTC

MOST_ROWS = 1_048_576
"""The most rows that one sheet can hold. Further rows go on another sheet."""
PAGES_FILE = "pages"


class Order(Struct, frozen=True):
    group: str
    language: str
    length: int
    """The ledger's length when the export began. Items that were added later are left out."""
    void: tuple[str, ...]
    people: dict[int, Person]
    joined: dict[int, int] = {}
    retired: tuple[int, ...] = ()
    zone: str = UTC


def write_from_pages(order: Order, folder: Path) -> bytes:
    with (folder / PAGES_FILE).open("rb") as lines:
        return write(order, _items(order, lines), folder)


def write(order: Order, items: Iterable[Item], folder: Path) -> bytes:
    from xlsxwriter import Workbook  # Imported late, since the bot imports this module only for `Order`.

    t, path = words(order.language), folder / "ledger.xlsx"
    with Workbook(path, {"constant_memory": True, "tmpdir": folder}) as book:
        sheets = {tab: _Sheet(book, name, heads) for tab, (name, heads) in headings(t, order.zone).items()}
        for tab, row in Rows(order.people, order.void, t, order.joined, order.retired, order.zone).of(items):
            sheets[tab].add(row)
    return path.read_bytes()


class _Sheet:
    def __init__(self, book: Any, name: str, heads: list[str]) -> None:
        self._book, self._name, self._heads = book, name, heads
        self._bold, self._date = book.add_format({"bold": True}), book.add_format({"num_format": "yyyy-mm-dd hh:mm"})
        self._parts = 0
        self._begin()

    def add(self, row: Row) -> None:
        """Each cell is written by its type, so text is never taken for a formula, a link or a number."""
        if self._row == MOST_ROWS:
            self._begin()
        sheet, at = self._sheet, self._row
        for column, cell in enumerate(row):
            if isinstance(cell, str):
                if cell.startswith("<r>") and cell.endswith("</r>"):
                    # XlsxWriter would take this for XML of its own making, and not escape it.
                    sheet.write_rich_string(at, column, cell[0], cell[1], cell[2:])
                else:
                    sheet.write_string(at, column, cell)
            elif isinstance(cell, bool):
                sheet.write_boolean(at, column, cell)
            elif isinstance(cell, datetime):
                sheet.write_datetime(at, column, cell, self._date)
            elif cell is not None:
                sheet.write_number(at, column, cell)
        self._row += 1

    def _begin(self) -> None:
        self._parts += 1
        self._sheet = self._book.add_worksheet(self._name if self._parts == 1 else f"{self._name} {self._parts}")
        self._sheet.freeze_panes(1, 0)
        for column, head in enumerate(self._heads):
            self._sheet.set_column(column, column, len(head) + 7)
            self._sheet.write_string(0, column, head, self._bold)
        self._row = 1


def _items(order: Order, lines: Iterable[bytes]) -> Iterator[Item]:
    for first, line in zip(range(0, order.length, PAGE_ITEMS), lines, strict=True):
        if line.strip():
            yield from islice(LEDGER.decode(f"{order.group}:{first // PAGE_ITEMS}", line), order.length - first)
