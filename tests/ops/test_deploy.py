"""The files in deploy/, as far as they can be tried with no Docker engine and no running systemd."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from napoleon_tg.config import Settings
from napoleon_tg.config.warnings import setting_warnings
from napoleon_tg.demo.ports import free_port

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
NAMES = {field.alias for field in Settings.model_fields.values()}


async def test_the_procfile_runs_a_bot_that_passes_the_images_health_check(telegram, new_bot, redis_server):
    port, scripts = free_port(), Path(sys.executable).parent
    honcho = (sys.executable, "-m", "honcho", "-f", str(ROOT / "Procfile"), "start")
    bot = await new_bot(command=honcho, PORT=port, DYNO="web.1", PATH=f"{scripts}:/usr/bin:/bin").start()
    try:
        ann = telegram.person("Ann")
        await ann.chat.expect(after=ann.send("/help"))

        _, *arguments = json.loads(re.search(r"HEALTHCHECK .*\n +CMD (.*)", DOCKERFILE)[1])
        check = new_bot(command=(sys.executable, *arguments), PORT=port)
        assert await (await check.start(wait=False)).exited() == 0
        await redis_server.stop()
        assert await (await check.start(wait=False)).exited() == 1
    finally:
        await bot.stop()  # A kill would end honcho, and leave the bot running.
    assert "Stopped. Every game goes on" in bot.log


def test_the_example_settings_load_and_state_the_defaults(load):
    example = (DEPLOY / "example.env").read_text()
    assert set(re.findall(r"^#?(\w+)=", example, re.MULTILINE)) == NAMES

    example = re.sub(r"(?m)^#(?=\w)", "", example)
    settings = load(example)
    assert settings.webhook_url and setting_warnings(settings) == []
    assert load(example[example.index("# These are the defaults") :]).model_dump() == Settings().model_dump()


def test_a_platforms_builder_gets_every_file_that_the_install_and_the_start_need():
    let_in = set(re.findall(r"(?m)^!(.*)", (ROOT / ".dockerignore").read_text()))
    copied = {name for line in re.findall(r"(?m)^COPY ([^-].*) \S+$", DOCKERFILE) for name in line.split()}
    assert let_in == copied | {"requirements.txt", "Procfile"}
    # Without this text, Railway's builder runs pip before it has the package.
    assert "file://" in (ROOT / "requirements.txt").read_text()


def test_the_manual_lists_every_setting():
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE)) == NAMES


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "napoleon-tg.service"
    unit.write_text((DEPLOY / unit.name).read_text().replace("/opt/napoleon-tg/bin", str(Path(sys.executable).parent)))
    verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert verified.returncode == 0 and unit.name not in verified.stderr, verified.stderr


def test_the_manuals_way_to_write_a_dollar_keeps_it(load):
    (line,) = re.findall(r"`(NAPOLEON_METRICS_TOKEN='.*')`", (ROOT / "docs/hosting.md").read_text())
    assert load(line).metrics_token.get_secret_value() == "pa$word"
