"""Installed outside the checkout, the bot plays a match, with a server on PATH and without."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.tables import open_table
from tests.support.tally import Tally

ROOT = Path(__file__).parent.parent


def uv(*arguments):
    done = subprocess.run([sys.executable, "-m", "uv", *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
async def test_an_installed_bot_plays_a_match(telegram, new_bot, tmp_path, source):
    venv = tmp_path / "venv"
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, "--constraints", ROOT / "constraints.txt", source(tmp_path))

    for path in (os.environ["PATH"], str(tmp_path / "nothing")):
        bot = await new_bot(command=(venv / "bin" / "napoleon-tg", "run"), REDIS_URL=None, PATH=path).start()
        table = await open_table(telegram, 4, "/new 1", patience=None)
        tally = Tally(table)
        await table.play_to_end()
        assert await table.score() == tally.totals
        await table.wait_for(lambda table=table: any(message.photo for message in table.messages))
        assert await bot.stop() == 0
