"""Whether the bot's own backups are being made, and have room."""

import shutil
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from ...config import Settings
from ...health import Finding, ok, warning
from .dated import DAY, LOOK_SECONDS, SPARE_BYTES, DatedBackups

_LITTLE_ROOM = 5 * SPARE_BYTES
_CURE = "start the bot if it is stopped, and otherwise see in its log why it makes none"


async def check_backups(settings: Settings) -> AsyncIterator[Finding]:
    if settings.redis_url:
        yield ok("With REDIS_URL the bot makes no backups by itself: run 'napoleon-tg backup' every night.")
        return
    with suppress(OSError):
        if (free := shutil.disk_usage(settings.data_dir).free) < _LITTLE_ROOM:
            yield warning(f"The disk of {settings.data_dir} has {free / 1e6:.0f} MB free: make room on it.")
    if not settings.token:
        return
    backups = DatedBackups(settings.data_dir, settings.bot_id)
    listed = backups.listed()
    if listed:
        age = backups.age(listed[0])
        text = f"The newest backup is {_span(age)} old ({listed[0].path})"
        yield ok(f"{text}.") if age < 2 * DAY else warning(f"{text}: {_CURE}.")
    elif _folder_age(settings) < DAY:
        yield ok(f"There is no backup yet. The bot makes one within {_span(LOOK_SECONDS)} of its first data.")
    else:
        yield warning(f"There is no backup in {backups.folder}: if the bot has been used, {_CURE}.")
    for dated in listed:
        if dated.precedes_a_loss:
            yield warning(
                f"The store has lost data that {dated.path} holds: restore it into a new NAPOLEON_DATA_DIR, "
                "or else delete it, since it keeps the names of people who have asked to be forgotten."
            )


def _folder_age(settings: Settings) -> float:
    with suppress(OSError):
        return time.time() - (settings.data_dir / "owner.lock").stat().st_mtime
    return 0


def _span(seconds: float) -> str:
    unit, size = ("day", DAY) if seconds >= 2 * DAY else ("hour", 3600) if seconds >= 3600 else ("minute", 60)
    count = int(seconds // size)
    return f"{count} {unit}{'' if count == 1 else 's'}"
