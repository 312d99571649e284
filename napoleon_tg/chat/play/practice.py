"""/practice: a match against computers, in private."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...computer import Level
from ...rules import Round, read_round, write_round
from ...screens import LANGUAGES, Toast, words
from ...screens.common import obstacles, phrases
from ...screens.common.buttons import Press
from ...screens.common.keywords import Keyword
from ...service.saving import save
from ...table import MAX_PLAYERS, MIN_PLAYERS, Ending, Table, Terms, lobby, match
from ...table.kinds import MatchKind
from ..typed_words import meanings
from ..visit import Visit
from . import playing

_LEVELS = {
    phrases.level_name(level, words(language)).lower(): level
    for level in (Level.EASY, Level.NORMAL, Level.HARD)
    for language in LANGUAGES
}


async def practice(visit: Visit, text: str) -> Toast | None:
    players, level = None, None
    for word in meanings(text):
        if isinstance(word, int) and word in (MIN_PLAYERS, MAX_PLAYERS) and players in (None, word):
            players = word
        elif isinstance(word, str) and word in _LEVELS and level in (None, _LEVELS[word]):
            level = _LEVELS[word]
        elif word not in (Keyword.PLAYERS, Keyword.MATCH):
            return obstacles.bad_practice(visit.t)
    return await open_practice(visit, players or MIN_PLAYERS, level or Terms().level)


async def practice_button(visit: Visit, press: Press) -> Toast | None:
    return await practice(visit, press.argument)


async def again(visit: Visit, old: Table) -> Toast | None:
    """Starts another match like the old one: a replay gets the same deal, and other practice gets new deals."""
    if not old.replay:
        return await open_practice(visit, len(old.seats), old.terms.level)
    await replay(visit, read_round(old.prepared[0]), old.users, old.marshals, old.terms.level)
    return None


async def open_practice(visit: Visit, players: int, level: Level) -> Toast | None:
    work, person = visit.work, visit.private_account().person
    for table in await visit.own_tables():
        if table.kind is MatchKind.PRACTICE and not table.replay and table.is_seated(person.id):
            await save(work, playing.send_again(visit, table))
            return obstacles.already_in_practice(visit.t)
    table = private_table(visit, level)
    await save(work, lobby.practice(table, person, players, work.now, work.rng, visit.request.topic))
    return None


async def replay(
    visit: Visit, dealt: Round, users: Sequence[int | None], marshals: Sequence[int], level: Level
) -> None:
    """Starts a replay of a deal that these `users` played. The computers among them keep their names.

    It ends any earlier replay, and leaves other practice matches as they are.
    """
    work, person, rounds = visit.work, visit.private_account().person, (write_round(dealt),)
    seat = users.index(person.id)
    for table in await visit.own_tables():
        if table.replay and table.prepared == rounds and _has_yet_to_speak(table, seat, person.id):
            await save(work, playing.send_again(visit, table))
            return
        if table.replay:
            await save(work, match.end(table, Ending.STOPPED, work.now))
    table = replace(private_table(visit, level), replay=True)
    names = [name if user is None else None for user, name in zip(users, marshals, strict=True)]
    await save(work, lobby.prepared(table, person, seat, rounds, work.now, visit.request.topic, names))


def _has_yet_to_speak(table: Table, seat: int, user: int) -> bool:
    public = table.public
    return public is not None and table.seat_of(user) == seat and all(word.seat != seat for word in public.auction)


def private_table(visit: Visit, level: Level) -> Table:
    """A new private table for the sender, with no seats yet."""
    work, person = visit.work, visit.person
    terms = Terms(person.language, level=level)
    return lobby.open_table(work.new_table_id(), None, terms, work.pace, person.id, work.now)
