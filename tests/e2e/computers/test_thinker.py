"""The search in its real child process: it starts, leaves, crashes, and copes with the state of numba's cache."""

import asyncio
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from napoleon_tg.background import runner, search_process
from napoleon_tg.background.thinker import Thinker
from napoleon_tg.computer import Level, choose
from napoleon_tg.computer.advice.hint import advise
from napoleon_tg.rules import HouseRules
from tests.support.running.children import children_of, is_alive
from tests.support.waiting import until
from tests.unit.computer.games import turns

VIEWS = [view for _, view in turns(4, HouseRules(), rounds=2)]
VIEW = VIEWS[20]
LONG = 1000


@pytest.fixture
async def thinker(monkeypatch):
    monkeypatch.setattr(runner, "AGAIN_SECONDS", 0)
    monkeypatch.setattr(search_process, "_NICENESS", 0)
    thinker = Thinker()
    yield thinker
    await thinker.close()


def child_of(thinker):
    return thinker._process._runner.pid


async def test_other_levels_start_nothing(thinker):
    tasks = asyncio.all_tasks()
    assert await thinker.choose(VIEW, Level.EASY, 1, LONG) == choose(VIEW, Level.EASY, 1)
    assert asyncio.all_tasks() <= tasks
    assert not child_of(thinker)


async def test_one_child_searches_and_comes_back_after_a_crash_and_after_leaving(thinker):
    moves = await asyncio.gather(*(thinker.in_full(view, 1) for view in VIEWS))
    assert moves == [choose(view, Level.HARD, 1) for view in VIEWS]
    view, move = next(pair for pair in zip(VIEWS, moves, strict=True) if pair[1] != choose(pair[0], Level.NORMAL, 1))
    first = child_of(thinker)
    assert await thinker.choose(view, Level.HARD, 1, LONG) == move
    assert await thinker.hint(view) == advise(view)
    assert child_of(thinker) == first

    os.kill(first, signal.SIGSTOP)
    assert await thinker.choose(view, Level.HARD, 1, 0) == choose(view, Level.NORMAL, 1)
    daily = asyncio.create_task(thinker.in_full(view, 1))
    os.kill(first, signal.SIGKILL)
    assert await daily == move

    second, thinker._process._runner._idle_seconds = child_of(thinker), 0
    thinker.warm()
    await until(lambda: not is_alive(second))
    thinker._process._runner._idle_seconds = LONG
    assert await thinker.choose(view, Level.HARD, 1, LONG) == move
    third = child_of(thinker)
    await thinker.close()
    assert len({first, second, third}) == 3 and not is_alive(third)


async def test_empty_cache_files_are_made_again(thinker, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    # This writes only the cache's index files.
    empty = "from napoleon_tg.computer.search import kernel; kernel.empty_cache()"
    await asyncio.to_thread(subprocess.run, [sys.executable, "-c", empty], check=True)
    files = list(tmp_path.rglob("*.nbi"))
    for file in files:
        file.write_bytes(b"")
    assert await thinker.in_full(VIEW, 1) == choose(VIEW, Level.HARD, 1)
    assert files and all(file.stat().st_size for file in files)
    assert len(list(tmp_path.rglob("*.nbc"))) == len(files)


async def test_on_a_read_only_disk_it_compiles_into_a_temporary_folder(thinker, tmp_path, monkeypatch):
    # numba then finds no folder for its cache, but for one that it is told of.
    monkeypatch.setenv("NUMBA_CACHE_LOCATOR_CLASSES", "UserProvidedCacheLocator")
    monkeypatch.setenv("NUMBA_CACHE_DIR", "")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert await thinker.in_full(VIEW, 1) == choose(VIEW, Level.HARD, 1)
    assert list(tmp_path.rglob("*.nbc"))
    assert not await thinker._process._runner.run(_has_compiled, LONG), "the compiler's memory was not given back"
    await thinker.close()
    assert not list(tmp_path.iterdir())


def _has_compiled():
    from napoleon_tg.computer.search import kernel

    return kernel.has_compiled()


async def test_a_kill_during_the_first_compile_leaves_no_compiler(telegram, new_bot, tmp_path):
    bot = await new_bot(NUMBA_CACHE_DIR=tmp_path / "cache").start()
    telegram.person("Ann").send("/practice")
    (compiler,) = await until(lambda: children_of(bot.process.pid))
    await until(lambda: (tmp_path / "cache").exists())
    assert "llvmlite" not in Path(f"/proc/{bot.process.pid}/maps").read_text()
    await bot.kill()
    await until(lambda: not is_alive(compiler))
    assert len(list(tmp_path.rglob("*.nbc"))) < 3, "it lived until it had finished"
