"""Puts matches in mid-play straight into the store: opening them by hand, at 30 calls a second, would take minutes."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from napoleon_tg.bot.outbound.table_messages import Redraw, TableMessages
from napoleon_tg.computer import Level
from napoleon_tg.rules import Refusal
from napoleon_tg.sandbox import Button, Sandbox
from napoleon_tg.screens.screen import plain
from napoleon_tg.service import Service, Work, groups
from napoleon_tg.service.saving import save
from napoleon_tg.store.documents import ACCOUNT, GROUP, LIVE_MESSAGES, TABLE, Account
from napoleon_tg.table import MAX_ROUNDS, Change, Length, Person, Result, Speed, Table, Terms, clock, lobby, match

from ..direct_service import DirectService
from .scripted.players import NAMES, Players
from .seeded_rounds import Course, courses, shuffled

ROUNDS_PLAYED = 2
PLAYING = Terms(length=Length(rounds=MAX_ROUNDS), level=Level.HARD)
"""The matches are so long that none ends during a run."""
IDLE = Terms(speed=Speed.DAILY)
"""An idle table is live: its clock is running, with a day to go."""
IDLE_IDS = 9_000_000_000
"""Above any id that the sandbox gives out."""


async def seed_playing(service: DirectService, telegram: Sandbox, tables: Sequence[Players], rng: Random) -> None:
    """The tables are spread evenly over the moves of a round, and their chats show their board and panels."""
    for index, players in enumerate(rng.sample(tables, len(tables))):
        seed = _seed_of(players, (index + 0.5) / len(tables))
        await service.run(partial(_plant, seed, partial(_show, telegram), str(telegram.bot.username)))


async def seed_endings(
    service: DirectService, telegram: Sandbox, tables: Sequence[Players], moves_left: Sequence[int]
) -> None:
    """Seeds each table the given number of moves before the end of its round."""
    for players, left in zip(tables, moves_left, strict=True):
        seed = _seed_of(players, 0)._replace(moves_left=left)
        await service.run(partial(_plant, seed, partial(_show, telegram), str(telegram.bot.username)))


async def seed_deal(service: Service, players: Players, terms: Terms = PLAYING) -> None:
    """A table at the start of a later round, which the running bot paints as it would after any deal."""

    async def plant(work: Work) -> None:
        table = await _open(_seed_of(players, 0)._replace(terms=terms), work)
        await save(work, Change(replace(table, round=shuffled(work.rng), deals=table.deals + 1)))

    await service.run(plant)


async def seed_idle(service: DirectService, count: int, bot: str) -> None:
    """Seeds idle tables. Each has its own group and four people, who need not exist in the sandbox."""
    for index in range(count):
        first = IDLE_IDS + index * len(NAMES)
        people = [Person(id_, name) for id_, name in enumerate(NAMES, first)]
        seed = _Seed(-(10**12) - first, f"Idle table {index}", people, IDLE, (index + 0.5) / count)
        await service.run(partial(_plant, seed, lambda chat, redraw: 1_000_000, bot))


class _Seed(NamedTuple):
    chat: int
    title: str
    people: list[Person]
    terms: Terms
    progress: float
    """How much of the current round has been played, from 0 to 1."""
    number: int = 0
    """The table's number, in a group that has several."""
    moves_left: int = 0
    """If set, it takes the place of `progress`."""


def _show(telegram: Sandbox, chat: int, redraw: Redraw) -> int:
    keys = tuple(
        tuple(Button(key.label, key.data, key.url, key.style) for key in row) for row in redraw.screen.keyboard
    )
    return telegram.chats[chat].post(telegram.bot, text=plain(redraw.screen.text), keyboard=keys).id


def _seed_of(players: Players, progress: float) -> _Seed:
    people = [Person(person.id, person.first_name) for person in players.people]
    return _Seed(players.group.id, players.group.title, people, PLAYING, progress, players.number)


async def _open(seed: _Seed, work: Work) -> Table:
    id_, now, rng = work.new_table_id(), work.now, work.rng
    await work.load(TABLE.name(id_), GROUP.name(seed.chat), *(ACCOUNT.name(person.id) for person in seed.people))
    for person in seed.people:
        work.put_account(Account(person, reachable=True))
    group = await work.get(GROUP, seed.chat) or groups.found(work, seed.chat, seed.title, None)
    work.put(GROUP, group.id, replace(group.with_tables(None, id_), language_settled=True, greeted=True))
    table = lobby.open_table(id_, groups.venue_of(group, None), seed.terms, work.pace, seed.people[0].id, now)
    table = replace(table, number=seed.number)
    return _accepted(
        lobby.start(
            lobby.seat_again(table, seed.people, len(NAMES) - len(seed.people)).table, seed.people[0].id, now, rng
        )
    ).table


async def _plant(seed: _Seed, show: Callable[[int, Redraw], int], bot: str, work: Work) -> None:
    table, now, rng = await _open(seed, work), work.now, work.rng
    for _ in range(ROUNDS_PLAYED):
        course = rng.choice(courses())
        table = _skip_to(table, course, len(course.positions) - 1)
        assert table.on_turn is not None
        change = _accepted(match.move(table, table.on_turn, course.last, now))
        await save(work, change)
        table = match.deal_next(change.table, now, rng).table
    course = rng.choice(courses())
    moves = len(course.positions)
    table = _skip_to(table, course, moves - seed.moves_left if seed.moves_left else int(seed.progress * moves))
    table = clock.delivered(table, table.clock.prompt, now)
    await save(work, Change(table))
    live = TableMessages(table, {})
    for chat in sorted(live.chats()):
        if redraw := live.redraw(chat, bot, now):
            live.painted(chat, redraw, show(chat, redraw))
    work.put(LIVE_MESSAGES, table.id, live.by_chat)


def _skip_to(table: Table, course: Course, moves: int) -> Table:
    return replace(table, round=course.positions[moves], turn=table.turn + moves)


def _accepted(result: Result) -> Change:
    assert not isinstance(result, Refusal), result
    return result
