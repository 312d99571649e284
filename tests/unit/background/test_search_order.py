"""Which search goes first, and what each sort of question gets while the search is loading, busy or broken."""

import asyncio

import pytest

from napoleon_tg.background import runner, search_process
from napoleon_tg.background import thinker as module
from napoleon_tg.background.runner import JobFailed
from napoleon_tg.background.search_process import NoSearch, Priority
from napoleon_tg.background.thinker import Thinker
from napoleon_tg.computer import Level, choose
from napoleon_tg.computer.advice.hint import advise
from napoleon_tg.rules import HouseRules
from napoleon_tg.store.outbox import Hand
from tests.unit.computer.games import turns

VIEW = [view for _, view in turns(4, HouseRules(), rounds=1)][20]
NORMALS = choose(VIEW, Level.NORMAL, 1)
HAND = Hand("", 0, ())
LONG = 1000


class HeldRunner:
    """Runs nothing: the test ends each job."""

    def __init__(self):
        self.pid, self.environment, self.jobs = 1, {}, []

    def run(self, call, seconds):
        self.jobs.append((call, asyncio.get_running_loop().create_future()))
        return self.jobs[-1][1]

    def stay(self):
        pass

    async def stop(self):
        pass

    async def running(self):
        for _ in range(20):
            await asyncio.sleep(0)
        self.jobs = [(call, future) for call, future in self.jobs if not future.done()]
        return [call.func.__name__ for call, _ in self.jobs]

    async def end(self, name, outcome=None):
        at = (await self.running()).index(name)
        call, future = self.jobs[at]
        (future.set_exception if isinstance(outcome, Exception) else future.set_result)(outcome)
        await self.running()
        return call


@pytest.fixture
def child(monkeypatch):
    child = HeldRunner()
    monkeypatch.setattr(search_process, "Runner", lambda *_: child)
    monkeypatch.setattr(runner, "AGAIN_SECONDS", 0)
    return child


@pytest.fixture
async def cold(child):
    thinker = Thinker()
    yield thinker
    await thinker.close()


@pytest.fixture
async def thinker(cold, child):
    cold.warm()
    await child.end("load")
    return cold


async def test_a_move_starts_beside_a_verdict_and_then_come_hints_par_and_the_rest_of_the_verdict(thinker, child):
    verdict = asyncio.create_task(thinker.verdict(HAND))
    await child.end("list_decisions", ["first", "second"])
    par = asyncio.create_task(thinker.in_full(VIEW, 1, Priority.PAR))
    hint = asyncio.create_task(thinker.hint(VIEW))
    moves = asyncio.gather(thinker.choose(VIEW, Level.HARD, 1, LONG), thinker.in_full(VIEW, 1))
    assert await child.running() == ["judge", "choose"]
    await child.end("judge")
    for name, result in [
        ("choose", "move"),
        ("choose", "daily"),
        ("advise", "hint"),
        ("choose", "par"),
        ("judge", None),
    ]:
        assert await child.running() == [name]
        await child.end(name, result)
    assert [await each for each in (moves, hint, par, verdict)] == [["move", "daily"], "hint", "par", ()]


async def test_while_it_loads_a_move_waits_no_longer_than_its_pause_and_a_daily_deals_waits_on(cold, child):
    daily = asyncio.create_task(cold.in_full(VIEW, 1))
    await child.running()
    for pause in (-1, 0, 0.01):
        assert await cold.choose(VIEW, Level.HARD, 1, pause) == NORMALS
    in_time = asyncio.create_task(cold.choose(VIEW, Level.HARD, 1, LONG))
    assert await child.running() == ["load"]
    await child.end("load")
    await child.end("choose", "daily")
    await child.end("choose", "searched")
    assert (await daily, await in_time) == ("daily", "searched")


async def test_while_it_loads_or_is_busy_a_hint_waits_and_is_never_normals(cold, child, monkeypatch):
    monkeypatch.setattr(module, "HINT_SECONDS", 0.01)
    assert await cold.hint(VIEW) is None
    await child.end("load")
    move = asyncio.create_task(cold.in_full(VIEW, 1))
    await child.running()
    assert await cold.hint(VIEW) is None
    monkeypatch.setattr(module, "HINT_SECONDS", LONG)
    hint = asyncio.create_task(cold.hint(VIEW))
    await child.end("choose")
    await child.end("advise", "hard's")
    assert await hint == "hard's" and move.done()


async def test_a_queue_of_moves_lowers_the_effort(thinker, child):
    moves = asyncio.gather(*(thinker.choose(VIEW, Level.HARD, seed, LONG) for seed in range(8)))
    efforts = [(await child.end("choose")).args[-1] for _ in range(8)]
    await moves
    assert efforts == [1, 1, 1, 1, 4 / 5, 4 / 6, 4 / 7, 4 / 8]


@pytest.mark.parametrize("error", [JobFailed("KeyError"), ChildProcessError("gone")])
async def test_a_search_that_fails_still_gives_a_move(thinker, child, error, caplog):
    move = asyncio.create_task(thinker.choose(VIEW, Level.HARD, 1, LONG))
    await child.end("choose", error)
    assert await move == NORMALS and "A search failed" in caplog.text


async def test_after_a_crash_a_verdict_is_tried_once_more(thinker, child):
    verdict = asyncio.create_task(thinker.verdict(HAND))
    for _ in range(2):
        await child.end("list_decisions", ChildProcessError("gone"))
    with pytest.raises(ChildProcessError):
        await verdict


async def test_a_search_that_cannot_load_is_logged_and_the_games_go_on(cold, child, caplog):
    daily = asyncio.create_task(cold.in_full(VIEW, 1))
    for _ in range(3):
        await child.end("load", JobFailed("no compiler"))
    assert await daily is None and not cold.able and "Until the next start" in caplog.text
    assert await cold.choose(VIEW, Level.HARD, 1, LONG) == NORMALS
    assert await cold.hint(VIEW) == advise(VIEW, effort=0)
    with pytest.raises(NoSearch):
        await cold.verdict(HAND)
    assert not await child.running()


async def test_a_search_that_has_worked_before_is_tried_again_later(thinker, child, monkeypatch):
    monkeypatch.setattr(search_process, "REST_SECONDS", 0)
    child.pid = None
    thinker.warm()
    for _ in range(3):
        await child.end("load", OSError("out of memory"))
    assert thinker.able
