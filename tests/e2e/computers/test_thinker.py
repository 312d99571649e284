"""The thinker keeps the event loop free while the search compiles, loads and runs."""

import asyncio
import os
import sys
import threading

import pytest

from napoleon_tg.background import thinker as module
from napoleon_tg.background.thinker import Thinker
from napoleon_tg.computer import Level, choose
from napoleon_tg.rules import HouseRules
from tests.support.waiting import until
from tests.unit.computer.games import turns

VIEWS = [view for _, view in turns(4, HouseRules(), rounds=2)]
VIEW = VIEWS[20]

# It plays a bot on a read-only disk: numba finds no folder for its cache, but for the one that it is told of.
READ_ONLY_BOT = """
import asyncio
from napoleon_tg.background.thinker import Thinker

async def main():
    thinker = Thinker()
    thinker.warm()
    while not thinker.ready:
        await asyncio.sleep(0.05)
    await thinker.close()
    from napoleon_tg.computer.search import kernel
    print([(len(f.stats.cache_hits), len(f.stats.cache_misses)) for f in (kernel.imagine, kernel.play_out)])

asyncio.run(main())
"""


@pytest.fixture
async def thinker():
    thinker = Thinker()
    yield thinker
    await thinker.close()


@pytest.fixture
def children(monkeypatch):
    """The child processes that get started."""
    started, start = [], asyncio.create_subprocess_exec

    async def spy(*args, **options):
        started.append(await start(*args, **options))
        return started[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", spy)
    return started


@pytest.fixture
async def ready(thinker, monkeypatch):
    """A ready thinker, without the wait for a child."""
    monkeypatch.setattr(module, "_COMPILE", "")
    monkeypatch.setattr(module, "_LONGEST_WAIT_SECONDS", 1000)
    thinker.warm()
    await until(lambda: thinker.ready, timeout=200)
    return thinker


async def test_until_it_is_ready_hard_moves_as_normal_and_a_stop_ends_the_one_child(thinker, children, monkeypatch):
    monkeypatch.setattr(module, "_COMPILE", "import time; time.sleep(200)")
    for view in VIEWS:
        assert await thinker.choose(view, Level.HARD, 1) == choose(view, Level.NORMAL, 1)
    await until(lambda: children)
    await thinker.close()
    (child,) = children
    assert child.returncode < 0


async def test_other_levels_start_nothing(thinker, children):
    tasks = asyncio.all_tasks()
    assert await thinker.choose(VIEW, Level.EASY, 1) == choose(VIEW, Level.EASY, 1)
    assert asyncio.all_tasks() <= tasks
    assert not children


async def test_once_ready_hard_searches(ready):
    moves = [await ready.choose(view, Level.HARD, 1) for view in VIEWS]
    assert moves == [choose(view, Level.HARD, 1) for view in VIEWS]
    assert moves != [choose(view, Level.NORMAL, 1) for view in VIEWS]


@pytest.mark.parametrize(("longest_wait", "least"), [(1000, 4 / 39), (-1, 0)])
async def test_a_queue_of_searches_lowers_the_effort_and_leaves_the_loop_free(ready, monkeypatch, longest_wait, least):
    efforts, loop_ran = [], threading.Event()

    def held_up(view, level, seed, effort):
        efforts.append(effort)
        assert loop_ran.wait(60)
        return choose(view, level, seed, 0)

    monkeypatch.setattr(module, "choose", held_up)
    monkeypatch.setattr(module, "_LONGEST_WAIT_SECONDS", longest_wait)
    searches = asyncio.gather(*(ready.choose(VIEW, Level.HARD, seed) for seed in range(40)))
    await until(lambda: efforts)
    loop_ran.set()
    await searches
    assert len(efforts) == 40
    assert efforts[1] == pytest.approx(least, abs=0.01)


async def test_a_search_in_full_waits_for_the_kernel_and_for_its_turn(thinker, monkeypatch):
    monkeypatch.setattr(module, "_LONGEST_WAIT_SECONDS", -1)
    moves = await asyncio.gather(*(thinker.in_full(view, 1) for view in VIEWS))
    assert moves == [choose(view, Level.HARD, 1) for view in VIEWS]


async def test_a_search_that_fails_still_gives_a_move(ready, monkeypatch, caplog):
    monkeypatch.setattr("napoleon_tg.computer.search.hard.best_move", lambda *args: 1 / 0)
    assert await ready.choose(VIEW, Level.HARD, 1) == choose(VIEW, Level.NORMAL, 1)
    assert "A search failed" in caplog.text


async def test_a_kernel_that_cannot_be_compiled_is_logged_and_hard_plays_on(thinker, monkeypatch, caplog):
    monkeypatch.setattr(module, "_COMPILE", "raise SystemExit('no compiler')")
    thinker.warm()
    await until(lambda: "did not load: no compiler" in caplog.text)
    assert await thinker.choose(VIEW, Level.HARD, 1) == choose(VIEW, Level.NORMAL, 1)


async def test_on_a_read_only_disk_the_child_still_does_all_the_compiling(tmp_path):
    settings = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator", "NUMBA_CACHE_DIR": "", "TMPDIR": tmp_path}
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", READ_ONLY_BOT, env=os.environ | settings, stdout=asyncio.subprocess.PIPE
    )
    try:
        out, _ = await asyncio.wait_for(bot.communicate(), 220)
    finally:
        if bot.returncode is None:
            bot.kill()
    assert out.decode().strip() == "[(1, 0), (1, 0)]"
    assert not list(tmp_path.iterdir())
