"""What keeps the bot small. The figures for the whole bot come from `benchmarks.load memory` and `backup`."""

import asyncio
import platform
import subprocess
import sys
import tracemalloc
from random import Random

import pytest

from napoleon_tg.store.backup import packed_names, snapshot
from napoleon_tg.store.backup.dated import DatedBackups
from napoleon_tg.store.backup.file import read_backup
from napoleon_tg.store.store import Store
from napoleon_tg.tasks import cancel

BOT = 7000000001
KEYS, BODY = 2000, b'{"format":1,"data":"' + b"x" * 5000 + b'"}'
TWO_LARGE_BLOCKS = """
import re, pathlib
from napoleon_tg.bot.allocator import give_back_large_blocks

def kilobytes():
    return int(re.search(r"RssAnon:\\s+(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])

give_back_large_blocks()
before = kilobytes()
for size in (20_000_000, 15_000_000):
    b"x" * size
print(kilobytes() - before)
"""


@pytest.fixture
async def store(redis, monkeypatch):
    monkeypatch.setattr(snapshot, "KEYS_AT_ONCE", 50)
    store = Store(redis, BOT)
    await redis.mset({f"{store.prefix}round:t:{number}": BODY for number in range(KEYS)})
    return store


async def test_a_backup_never_holds_the_whole_store_in_memory(store, tmp_path):
    backups = DatedBackups(tmp_path, BOT)
    tracemalloc.start()
    try:
        await backups.catch_up(store)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < KEYS * len(BODY) / 3
    (made,) = backups.folder.iterdir()
    assert [key.body for key in read_backup(made).keys.values()] == [BODY] * KEYS


async def test_a_backup_that_is_stopped_half_way_leaves_no_file(store, tmp_path):
    backups = DatedBackups(tmp_path, BOT)
    making = asyncio.create_task(backups.catch_up(store))
    while not any(path.stat().st_size > len(BODY) for path in backups.folder.glob("*")):
        await asyncio.sleep(0)
    await cancel(making)
    assert not list(backups.folder.iterdir())


def test_packed_names_behave_as_a_dict_does(monkeypatch):
    monkeypatch.setattr(packed_names, "_CHAINS", 4)
    rng, packed, plain = Random(1), packed_names.PackedNames(), {}
    for _ in range(500):
        name = "".join(rng.choices("aè\0", k=rng.randrange(4)))
        if rng.random() < 0.6:
            packed[name] = plain[name] = rng.choice((0, 7, 2**40))
        else:
            assert packed.pop(name, None) == plain.pop(name, None)
        assert packed == plain and len(packed) == len(plain)


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is told what to do")
def test_large_blocks_go_back_to_the_system():
    assert int(subprocess.check_output([sys.executable, "-c", TWO_LARGE_BLOCKS])) < 5000
