"""What one person can cost everyone else: a flood of commands, and /forgetme after many matches."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from dataclasses import replace
from functools import partial
from random import Random

from msgspec import structs

from napoleon_tg.rules import Refusal, write_round
from napoleon_tg.service import Work
from napoleon_tg.service.saving import recording_id
from napoleon_tg.store.documents import ERASURE, KEEP_FINISHED_SECONDS, PAST, RECORDING, TABLE, Recording
from napoleon_tg.table import Person, Stage, Terms, Venue, lobby, match

from ..direct_service import DirectService
from ..ledger.long_ledger import SEATS, fill_ledger
from ..report import Figure, Report
from .scenarios import BUDGETED, Options
from .scripted.timeline import Waits, Window
from .seeded_rounds import courses
from .seeding import seed_playing
from .trial import Trial, find_mishaps, open_stage, start_bot

GROUPS = 200
COMMANDS = ("/help", "/rules", "/new", "/score", "/ranking", "/history", "/stats", "/settings", "/table", "/start")
PASTS = (300, 5000)
REDIS_AWAY_SECONDS = 0.01
OLD_GROUP = -(10**12)
TIMEOUT_SECONDS = 600


async def stranger(options: Options) -> Report:
    trial = replace(options.trial(tables=0, warm_up=5, seconds=10), tables=0)
    async with AsyncExitStack() as stack:
        stage = await open_stage(stack, trial)
        telegram = stage.telegram
        flooder, ann = telegram.person("Stranger"), telegram.person("Ann")
        groups = [telegram.group(f"Group {number}", [flooder]) for number in range(GROUPS)]
        club = telegram.group("Card night", [ann])
        telegram.updates.pending.clear()
        bot = await start_bot(stack, trial, stage)
        await asyncio.sleep(trial.warm_up)
        for command in COMMANDS:
            for group in groups:
                flooder.send(command, group)
        began = time.monotonic()
        await club.expect(button="Join", after=ann.send("/new", club), timeout=TIMEOUT_SECONDS)
        waited = time.monotonic() - began
        await asyncio.sleep(trial.seconds)
        figures = [
            Figure("another group's /new, sent after them all", waited, "s", ("≤", 2)),
            Figure("messages sent, edited or deleted", sum(telegram.counts[method, 200] for method in BUDGETED)),
        ]
        title = f"One stranger sends {GROUPS * len(COMMANDS):,} commands in {GROUPS} groups, all at once"
        return Report(title, figures, mishaps=find_mishaps(stage, bot))


async def forgetme(options: Options) -> Report:
    trial = options.trial(tables=10, warm_up=10, seconds=10)
    reports = [await _forget(trial, matches) for matches in PASTS]
    return Report(
        f"/forgetme at a live table, beside {trial.tables} that play, with Redis {1000 * REDIS_AWAY_SECONDS:g} ms away",
        [figure for report in reports for figure in report.figures],
        mishaps=[mishap for report in reports for mishap in report.mishaps],
    )


async def _forget(trial: Trial, matches: int) -> Report:
    async with AsyncExitStack() as stack:
        stage = await open_stage(stack, replace(trial, tables=trial.tables + 1))
        (own, *others), now, rng = stage.tables, stage.telegram.clock.now, Random(trial.seed)
        person, service = own.people[0], DirectService(stage.store, trial.pace, rng)
        people = [Person(each.id, each.first_name) for each in own.people]
        await seed_playing(service, stage.telegram, stage.tables, rng)
        await fill_ledger(service, OLD_GROUP, "Old friends", people, SEATS * matches)
        await _seed_past(service, people, matches)
        port = await stack.enter_async_context(_far_away(stage.url.removeprefix("unix://")))
        bot = await start_bot(stack, trial, replace(stage, url=f"redis://127.0.0.1:{port}"))
        for index, players in enumerate(others):
            players.start(index / len(others) * trial.think)
        await asyncio.sleep(trial.warm_up)

        question = await person.chat.expect(button="Erase", after=person.send("/forgetme"))
        began = now()
        await person.tap(question, "Erase")
        answered = now()
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while await stage.redis.exists(stage.store.prefix + ERASURE.name(person.id)):
                await asyncio.sleep(0.05)
        erased = now()
        await asyncio.sleep(max(1, began + trial.seconds - erased))
        window = Window(began, max(erased, began + trial.seconds - 1))
        taps = Waits.of((wait for players in others for wait in players.answers() if window.counts(wait)), now())
        slowest, past = taps.percentile(100), f"{matches:,} matches"
        figures = [
            Figure(f"{past}: answered in", 1000 * (answered - began), "ms"),
            Figure(f"{past}: all erased in", erased - began, "s"),
            Figure(f"{past}: slowest of {len(taps.ranked)} other taps", slowest and 1000 * slowest, "ms"),
        ]
        return Report("", figures, mishaps=find_mishaps(stage, bot))


async def _seed_past(service: DirectService, people: Sequence[Person], matches: int) -> None:
    """Copies of one finished match, with the recordings of its rounds."""
    rng, now = Random(0), time.time()
    table = lobby.open_table("", Venue(str(OLD_GROUP), OLD_GROUP), Terms(), service.pace, people[0].id, now)
    change = lobby.start(lobby.seat_again(table, people, 0).table, people[0].id, now, rng)
    recordings = []
    for course in courses()[:SEATS]:
        assert not isinstance(change, Refusal), change
        table = structs.replace(change.table, round=course.positions[-1])
        assert table.on_turn is not None
        change = match.move(table, table.on_turn, course.last, now)
        assert not isinstance(change, Refusal) and change.table.round is not None, change
        table = change.table
        recordings.append(Recording(write_round(change.table.round), str(OLD_GROUP), table.users, table.marshals))
        change = change if table.stage is Stage.OVER else match.deal_next(table, now, rng)
    ids = [f"past{number}" for number in range(matches)]

    async def plant(some: Sequence[str], work: Work) -> None:
        for id_ in some:
            work.put(TABLE, id_, structs.replace(table, id=id_), expires_in=KEEP_FINISHED_SECONDS)
            for number, recording in enumerate(recordings, 1):
                work.put(RECORDING, recording_id(id_, number), recording, expires_in=KEEP_FINISHED_SECONDS)

    async def index(work: Work) -> None:
        work.put(PAST, people[0].id, dict.fromkeys(ids, now), expires_in=KEEP_FINISHED_SECONDS)

    for start in range(0, matches, 100):
        await service.run(partial(plant, ids[start : start + 100]))
    await service.run(index)


@asynccontextmanager
async def _far_away(socket: str) -> AsyncIterator[int]:
    """A port on loopback that leads to this Redis, and delays every request."""
    loop = asyncio.get_running_loop()

    async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, delay: float) -> None:
        with suppress(OSError), closing(writer):
            while data := await reader.read(2**20):
                loop.call_later(delay, lambda data: writer.is_closing() or writer.write(data), data)

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, onward = await asyncio.open_unix_connection(socket)
        await asyncio.gather(carry(reader, onward, REDIS_AWAY_SECONDS), carry(answers, writer, 0))

    with closing(await asyncio.start_server(serve, "127.0.0.1", 0)) as server:
        yield server.sockets[0].getsockname()[1]
