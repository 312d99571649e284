"""Saying a line to a table. It changes only the table, so it needs no chat message."""

from msgspec.structs import replace

from ..screens.common.names import characters, one_line
from ..table import Change, Stage, Table
from ..table.talk import LONGEST_LINE, Line, Unsaid
from .saving import save
from .work import Work


async def say(work: Work, table: Table, user: int, text: str) -> Unsaid | None:
    """Shows the text on the table's panels in place of any earlier line, or returns why not."""
    if why := obstacle(table, user) or fault(text):
        return why
    talk = table.talk.saying(Line(user, one_line(text), table.talkers), work.now)
    if isinstance(talk, Unsaid):
        return talk
    await save(work, Change(replace(table, talk=talk)))
    return None


def obstacle(table: Table, user: int) -> Unsaid | None:
    """Why this user can say nothing at this table."""
    readers = [person.id for person in table.readers]
    if table.stage is not Stage.PLAYING or user not in readers or len(readers) < 2:
        return Unsaid.NOBODY_HEARS
    return None if user in table.talkers else Unsaid.TURNED_OFF


def fault(text: str) -> Unsaid | None:
    """Why this text cannot be said anywhere."""
    length = characters(one_line(text))
    return Unsaid.TOO_LONG if length > LONGEST_LINE else None if length else Unsaid.EMPTY
