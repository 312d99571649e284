"""How the people of one lobby are shared out among tables."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil
from random import Random

from msgspec.structs import replace

from .state import Table
from .terms import MAX_PLAYERS


def table_sizes(people: int) -> tuple[int, ...]:
    """How many people sit at each table, largest first. It uses the fewest tables, and fills them evenly."""
    tables = max(1, ceil(people / MAX_PLAYERS))
    return tuple((people + tables - 1 - index) // tables for index in range(tables))


def draw(lobby: Table, new_ids: Iterator[str], rng: Random) -> list[Table]:
    """Splits a lobby by lot into one lobby for each table. The first keeps the id, and so keeps the message."""
    sizes = table_sizes(len(lobby.seats))
    if len(sizes) == 1:
        return [lobby]
    seats = rng.sample(lobby.seats, len(lobby.seats))
    ids = [lobby.id, *(next(new_ids) for _ in sizes[1:])]
    return [replace(lobby, id=id_, seats=tuple(seats[index :: len(sizes)])) for index, id_ in enumerate(ids)]


def numbered(tables: Sequence[Table]) -> list[Table]:
    """Numbers the matches of one group or topic, if there are several. Each new one gets the lowest free number."""
    taken = {table.number for table in tables}
    free = (number for number in count(1) if number not in taken)
    return [table if table.number or len(tables) == 1 else replace(table, number=next(free)) for table in tables]
