"""The runner of work in another process, and the temporary folders of its children."""

import asyncio
import os
import sys
import tempfile
import time
from functools import partial

import pytest

from napoleon_tg.background.runner import JobFailed, Runner
from napoleon_tg.background.scratch import scratch_folder, sweep
from tests.support.running.children import is_alive
from tests.support.waiting import TIMEOUT, until

PARENT = """
import asyncio, functools, os, time
from napoleon_tg.background.runner import Runner
from napoleon_tg.background.scratch import scratch_folder

async def main():
    runner = Runner(0, 1000)
    with scratch_folder() as runner.folder:
        (runner.folder / "names").write_text("Ann")
        hung = runner.run(functools.partial(time.sleep, 1000), 1000)
        print(await runner.run(os.getpid, 1000), flush=True)
        await hung

asyncio.run(main())
"""


@pytest.fixture
async def runner():
    runner = Runner(0, TIMEOUT)
    yield runner
    await runner.stop()


async def test_a_job_that_fails_or_prints_harms_no_other_and_its_error_quotes_nothing(runner):
    pid = await runner.run(os.getpid, TIMEOUT)
    with pytest.raises(JobFailed, match="ValueError") as failed:
        await runner.run(partial(int, "QH"), TIMEOUT)
    assert "QH" not in str(failed.value)
    await runner.run(partial(print, "noise", flush=True), TIMEOUT)
    assert await runner.run(partial(bytes, 2**20), TIMEOUT) == bytes(2**20)
    assert await runner.run(os.getpid, TIMEOUT) == pid


@pytest.mark.parametrize(
    ("job", "seconds", "why"), [(partial(time.sleep, 1000), 0.1, "no answer"), (partial(os._exit, 7), TIMEOUT, "7")]
)
async def test_after_a_hang_or_a_crash_a_new_child_takes_the_next_job(runner, job, seconds, why):
    pid = await runner.run(os.getpid, TIMEOUT)
    with pytest.raises(ChildProcessError, match=why):
        await runner.run(job, seconds)
    assert not is_alive(pid)
    assert await runner.run(os.getpid, TIMEOUT) != pid


async def test_a_child_that_works_is_not_idle():
    runner = Runner(0, idle_seconds=0)
    slow = runner.run(partial(time.sleep, 0.3), TIMEOUT)
    pid = await runner.run(os.getpid, TIMEOUT)
    await slow
    await until(lambda: not is_alive(pid))


async def test_a_hung_child_ends_with_its_killed_parent_and_takes_its_folder_along(tmp_path):
    parent = await asyncio.create_subprocess_exec(
        sys.executable, "-c", PARENT, env=os.environ | {"TMPDIR": tmp_path}, stdout=asyncio.subprocess.PIPE
    )
    try:
        child = int(await parent.stdout.readline())
        assert list(tmp_path.rglob("names"))
    finally:
        parent.kill()
        await parent.wait()
    await until(lambda: not is_alive(child))
    assert not list(tmp_path.iterdir())


async def test_a_start_sweeps_what_a_killed_bot_left_and_nothing_else(new_bot, tmp_path, monkeypatch):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    with scratch_folder() as in_use:
        left, other = in_use.with_name(in_use.name + "x"), temporary / "other"
        for folder in (in_use, left, other):
            folder.mkdir(exist_ok=True)
            (folder / "names").write_text("Ann")
        in_use.with_name(in_use.name + "link").symlink_to(other)
        with monkeypatch.context() as starting:
            # A first bot starts the server of forks, whose socket must not lie in this folder.
            starting.setattr(tempfile, "tempdir", None)
            await new_bot(TMPDIR=temporary).start()
        await until(lambda: not left.exists())
        sweep()
        assert (in_use / "names").exists() and (other / "names").exists()
