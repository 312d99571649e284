"""A new kind of document needs its row, and a step if it has a timer. Everything else follows from those."""

import asyncio
import time
from contextlib import asynccontextmanager
from math import inf
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from msgspec import Struct
from msgspec.structs import replace

from napoleon_tg.background import chores, par
from napoleon_tg.background.ticker import Ticker
from napoleon_tg.scoreboard.daily import Score
from napoleon_tg.service import Service, daily, forgetting, groups, merging, rewinding
from napoleon_tg.service.scores.ledger_pages import open_ledger
from napoleon_tg.store.backup.file import read_backup
from napoleon_tg.store.backup.losses import lost_groups
from napoleon_tg.store.backup.restoring import restore
from napoleon_tg.store.documents import DAILY, KINDS, RECOUNT, Account
from napoleon_tg.store.kind import Kind, Owner, Timer
from napoleon_tg.store.store import Store
from napoleon_tg.table import Pace, Person, Terms
from tests.support.backups import take_snapshot, write_backup
from tests.support.waiting import TIMEOUT

BOT = 42
WEEK = 7 * 24 * 3600
ANN, BO = 11, 12


class Picnic(Struct, frozen=True):
    """A made-up document of a group. Those who are coming go by the group's own numbers."""

    at: float | None
    coming: tuple[int, ...] = ()


def merged_picnic(older, newer, renumber):
    return Picnic(newer.at, (*(older.coming if older else ()), *map(renumber, newer.coming)))


PICNIC = Kind("picnic", Picnic, Owner.GROUP, for_good=True, timer=lambda picnic: picnic.at, merge=merged_picnic)


@pytest.fixture
async def service(redis_server, monkeypatch):
    """A service that knows of picnics. Its clock is `ahead` by so many seconds, and `held` lists the steps taken."""

    async def hold(work, group):
        service.held.append(group)
        work.put(PICNIC, group, Picnic((await work.get(PICNIC, group)).at + WEEK))

    monkeypatch.setitem(KINDS, PICNIC.prefix, PICNIC)
    monkeypatch.setitem(chores.STEPS, PICNIC, hold)
    async with redis_server.client() as redis:
        service = Service(Store(redis, BOT), Pace(), clock=lambda: time.time() + service.ahead)
        service.ahead, service.held = 0, []
        yield service


async def plan(service, chat, user, seconds=WEEK):
    """Founds a group with a picnic, and gives the picnic's time."""

    async def step(work):
        ledger = await open_ledger(work, groups.found(work, chat, "Card night", None).id)
        work.put(PICNIC, chat, Picnic(work.now + seconds, (ledger.enrol(user),)))
        ledger.keep(ledger.book)
        return work.now + seconds

    return await service.run(step)


async def change(service, step):
    async def run(work):
        await work.load(PICNIC.name(-5))
        step(work)

    await service.run(run)


async def timers(service):
    return dict(await service.store.timers(inf, -1))


async def back_up(service, file):
    write_backup(await take_snapshot(service.store, BOT), file)


async def lost(service, file):
    return lost_groups(file, (await take_snapshot(service.store, BOT)).keys)


@asynccontextmanager
async def ticking(service):
    source = SimpleNamespace(cut_off=False, catch_up=lambda: asyncio.sleep(0))
    ticker = Ticker(service, None, source, lambda: True)
    service.on_commit = lambda work: ticker.look()
    running = asyncio.create_task(ticker.run())
    try:
        yield
    finally:
        running.cancel()
        await asyncio.wait([running])


async def timers_become(service, expected):
    async with asyncio.timeout(TIMEOUT):
        while await timers(service) != expected:
            await asyncio.sleep(0.01)


async def test_a_made_up_document_is_backed_up_and_not_due_after_a_restore(service, tmp_path):
    at = await plan(service, -5, ANN)
    await plan(service, -6, BO)
    await service.run(lambda work: call_off(work, -6))
    await back_up(service, tmp_path / "backup")
    await service.store.redis.flushall()

    keys = await restore(service.store, read_backup(tmp_path / "backup").keys)
    assert [keys.document(PICNIC, chat) for chat in (-5, -6)] == [Picnic(at, (1,)), Picnic(None)]
    assert await service.store.read(["picnic:-5"]) == [PICNIC.encode(Picnic(at, (1,)))]
    assert await timers(service) == {"picnic:-5": at}
    assert await service.store.sizes() == (0, 0), "Its timer does not count as a live table"


async def call_off(work, group):
    await work.get(PICNIC, group)
    work.put(PICNIC, group, Picnic(None))


async def test_a_backup_reads_it_at_the_same_moment_as_its_group(service, monkeypatch):
    await plan(service, -5, ANN)
    reads, pipeline = [], service.store.redis.pipeline

    def watched(**options):
        atomic = pipeline(**options)
        mget = atomic.mget
        atomic.mget = lambda keys: reads.append({key.removeprefix(service.store.prefix) for key in keys}) or mget(keys)
        return atomic

    monkeypatch.setattr(service.store.redis, "pipeline", watched)
    await take_snapshot(service.store, BOT)
    assert {"group:-5" in names for names in reads if "picnic:-5" in names} == {True}


@pytest.mark.parametrize("kind", [PICNIC, DAILY], ids=lambda kind: kind.prefix)
async def test_a_document_that_is_kept_for_good_is_checked_for_loss(service, tmp_path, kind):
    async def next_day(work):
        await daily.post(work, await work.group_at(-5), Terms(), None)
        await call_off(work, -5)

    await plan(service, -5, ANN)
    await service.run(next_day)
    await back_up(service, tmp_path / "backup")
    service.ahead = 24 * 3600
    await service.run(next_day)
    assert await lost(service, tmp_path / "backup") == set(), "A document may change"

    await service.store.redis.set(service.store.prefix + kind.name(-5), "damaged")
    assert await lost(service, tmp_path / "backup") == {"-5"}
    await service.store.redis.delete(service.store.prefix + kind.name(-5))
    assert await lost(service, tmp_path / "backup") == {"-5"}


async def test_a_lost_daily_deal_is_noticed_though_a_new_one_has_been_posted(service, tmp_path):
    async def post(work):
        await daily.post(work, await work.group_at(-5), Terms(), None)

    async def finish_a_try(work):
        day = await work.get(DAILY, -5)
        work.put(DAILY, -5, replace(day, results=day.results.with_score(1, Score(3, 20))))

    await plan(service, -5, ANN)
    await service.run(post)
    await service.run(finish_a_try)
    await back_up(service, tmp_path / "backup")
    service.ahead = 24 * 3600
    await service.run(post)
    assert await lost(service, tmp_path / "backup") == set()

    await service.store.redis.delete(service.store.prefix + DAILY.name(-5))
    await service.run(post)
    assert await lost(service, tmp_path / "backup") == {"-5"}


async def test_it_is_merged_at_an_upgrade_with_its_timer(service, tmp_path):
    await plan(service, -5, ANN)
    at = await plan(service, -1005, BO, WEEK + 60)
    await back_up(service, tmp_path / "backup")
    await service.run(lambda work: merging.upgrade(work, -5, -1005))

    picnic = await service.run(lambda work: work.get(PICNIC, -5))
    roster = (await service.run(lambda work: open_ledger(work, "-5"))).roster
    assert [roster[number] for number in picnic.coming] == [ANN, BO]
    assert await service.store.read(["picnic:-1005"]) == [b""]
    assert await timers(service) == {"picnic:-5": at}
    assert await lost(service, tmp_path / "backup") == set()


@pytest.mark.parametrize("step_back", [0, 3600], ids=["a restart", "a step of the clock"])
async def test_its_timer_stays_a_week_ahead_while_unfinished_work_is_woken(service, monkeypatch, step_back):
    monkeypatch.setattr(rewinding, "PAGE", 1)
    at = await plan(service, -5, ANN)
    # This one lies behind the picnic, and a start must still find it.
    await change(service, lambda work: work.set_timer(RECOUNT.name(-5), at + 1))
    service.ahead = -step_back
    async with ticking(service):
        await timers_become(service, {"picnic:-5": at})
    await rewinding.rewind(service)
    assert (await timers(service), service.held) == ({"picnic:-5": at}, [])


@pytest.mark.parametrize("look", [rewinding.rewind_if_needed, rewinding.rewind])
async def test_a_start_or_a_step_of_the_clock_reads_the_timers_once(service, monkeypatch, look):
    at = await plan(service, -5, ANN)
    await change(service, lambda work: work.set_timer(RECOUNT.name(-5), at))
    monkeypatch.setattr(service.store, "timers", read := AsyncMock(wraps=service.store.timers))
    await look(service)
    assert read.await_count == 1 and (await timers(service))["recount:-5"] < at


async def test_its_step_runs_once_when_the_week_has_passed_and_never_before(service):
    at = await plan(service, -5, ANN)
    await change(service, lambda work: work.set_timer(PICNIC.name(-5), 0))
    async with ticking(service):
        await timers_become(service, {"picnic:-5": at})
    assert service.held == []

    service.ahead = WEEK
    async with ticking(service):
        await timers_become(service, {"picnic:-5": at + WEEK})
    assert service.held == ["-5"]

    await change(service, lambda work: work.delete(PICNIC, -5))
    assert await timers(service) == {}


async def test_a_made_up_document_of_a_person_is_forgotten_with_its_timer(service, monkeypatch):
    reminder = Kind("reminder", float, Owner.PERSON, timer=lambda at: at)
    monkeypatch.setitem(KINDS, reminder.prefix, reminder)
    await change(service, lambda work: [work.put(reminder, user, 2e9) for user in (ANN, BO)])
    await service.run(lambda work: forgetting.forget(work, Account(Person(ANN, "Ann"))))
    assert await service.store.read([reminder.name(ANN), reminder.name(BO)]) == [b"", reminder.encode(2e9)]
    assert await timers(service) == {reminder.name(BO): 2e9}


def test_every_kind_with_a_timer_has_a_chore():
    assert {kind for kind in KINDS.values() if kind.timer is not Timer.NONE} == {*chores.STEPS, *par.SHOWN_BY}


def test_a_row_that_the_bot_could_not_follow_is_refused():
    with pytest.raises(ValueError, match="how two of them merge"):
        Kind("picnic", Picnic, Owner.GROUP)
    with pytest.raises(ValueError, match="cannot be checked for loss"):
        Kind("reminder", float, Owner.PERSON, for_good=True)
