"""Tells a person's tables apart. Each seat notes whether its player sits elsewhere too, and under the same title."""

from string import ascii_uppercase

from ..screens.common.names import title_key
from ..store.documents import TABLE, Account
from .work import Work


async def assign(work: Work, account: Account) -> None:
    user = account.person.id
    tables = [table for table in await work.tables(account.tables) if table.kind.has_panels and user in table.users]
    keys = {table.id: title_key(table.view()) for table in tables}
    for table in tables:
        alike = [id_ for id_, key in keys.items() if key == keys[table.id]]
        letter = ascii_uppercase[alike.index(table.id) % 26] if len(alike) > 1 else "" if len(tables) > 1 else None
        seat = table.seat_of(user)
        if seat is not None and table.seats[seat].letter != letter:
            work.put(TABLE, table.id, table.with_seat(seat, letter=letter))
            work.mark(table.id)
