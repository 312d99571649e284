"""The backups that the bot makes by itself, beside the local server's data."""

import asyncio
import gc
import logging
import re
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from ...errors import Fatal
from .. import migrations
from ..store import Store, StoreDown
from .draft import DRAFTS, Draft
from .losses import lost_groups
from .snapshot import copy_store, formats_stored

log = logging.getLogger(__name__)

DAY = 24 * 3600
KEPT_DAYS = 7
"""/forgetme promises that backups are gone after this many days.

A file is deleted half a day sooner, in case it was made in the middle of an erasure.
"""
LOOK_SECONDS = 600
SPARE_BYTES = 20_000_000
"""A daily backup leaves the games this much of the disk."""

_STAMP = "%Y-%m-%dT%H%M%SZ"
_BEFORE_LOSS = "-before-loss"


class Dated(NamedTuple):
    path: Path
    made: float

    @property
    def precedes_a_loss(self) -> bool:
        return self.path.stem.endswith(_BEFORE_LOSS)


class DatedBackups:
    def __init__(self, data_dir: Path, bot: int, clock: Callable[[], float] = time.time) -> None:
        self.folder, self._bot, self._clock = data_dir / "backups", bot, clock

    def listed(self) -> list[Dated]:
        """The bot's own backups, newest first. Files with any other name belong to the host, and are left alone."""
        found = []
        for path in self.folder.glob("*.backup"):
            if match := re.fullmatch(rf"{self._bot}-(.{{18}})(-before-format-\d+)?({_BEFORE_LOSS})?", path.stem):
                with suppress(ValueError):
                    found.append(Dated(path, datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC).timestamp()))
        return sorted(found, key=self.age)

    def age(self, dated: Dated) -> float:
        """The backup's age in seconds.

        A date in the future, from a wrong clock, counts as equally far in the past. Otherwise no backup would be made
        until that date.
        """
        return abs(self._clock() - dated.made)

    async def before_a_newer_format(self, store: Store) -> None:
        """Backs up the store if all its documents are in older formats.

        This must finish before the bot's first write.
        """
        older = False
        try:
            with store.calling():
                async for formats in formats_stored(store):
                    if migrations.FORMAT in formats:
                        return
                    older = older or any(number < migrations.FORMAT for number in formats)
            if older:
                label = f"-before-format-{migrations.FORMAT}"
                path = await self._make(store, label)
                # A start that keeps failing before its first write would otherwise fill the disk with these.
                for dated in self.listed():
                    if dated.path != path and dated.path.stem.endswith(label):
                        dated.path.unlink()
                log.info("This release writes a newer format. To go back to the earlier one, restore %s", path)
        except (OSError, StoreDown, Fatal) as error:
            raise Fatal(
                f"Cannot write a backup in {self.folder} ({_reason(error)}), which must come before this release's "
                "first write: make room on that disk, let this user write there, and start again."
            ) from None

    async def keep(self, store: Store) -> None:
        while True:
            try:
                await self.catch_up(store)
            except StoreDown:
                pass  # The outage is in the log already.
            except Exception as error:
                log.warning("Cannot write today's backup in %s: %s", self.folder, _reason(error))
            await asyncio.sleep(LOOK_SECONDS)

    async def catch_up(self, store: Store) -> None:
        """Makes today's backup if there is none, and only then deletes the old ones."""
        for draft in self.folder.glob(DRAFTS):  # These were left by a process that was killed.
            if abs(self._clock() - draft.stat().st_mtime) > LOOK_SECONDS:
                draft.unlink(missing_ok=True)
        listed = self.listed()
        due = self.age(listed[0]) >= DAY if listed else await _has_documents(store)
        if due:
            await self._make(store, spare_bytes=SPARE_BYTES)
            gc.collect()  # This empties Python's free lists, which would pin the memory that the keys' names took.
        for dated in self.listed():
            if self.age(dated) > (KEPT_DAYS - 0.5) * DAY and not dated.precedes_a_loss:
                dated.path.unlink(missing_ok=True)

    async def _make(self, store: Store, label: str = "", spare_bytes: int = 0) -> Path:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        path = self.folder / f"{self._bot}-{time.strftime(_STAMP, time.gmtime(self._clock()))}{label}.backup"
        with Draft(path, self._bot, time.time(), spare_bytes) as draft:
            with store.calling():
                await copy_store(store, draft)
            await asyncio.to_thread(self._add, draft)
        return path

    def _add(self, draft: Draft) -> None:
        listed = self.listed()
        # Under a clock that has gone back, the one nearest in time is not the last that was made.
        for last in {*listed[:1], *sorted(listed, key=attrgetter("made"))[-1:]}:
            if not last.precedes_a_loss and (lost := lost_groups(last.path, draft)):
                kept = last.path.replace(last.path.with_stem(last.path.stem + _BEFORE_LOSS))
                log.warning(
                    "The store has lost data (groups: %d). %s has it, and stays until you delete it.", len(lost), kept
                )
        draft.finish()


async def _has_documents(store: Store) -> bool:
    with store.calling():
        async for formats in formats_stored(store):
            if formats:
                return True
    return False


def _reason(error: BaseException) -> str:
    cause = error.__cause__ if isinstance(error, Fatal) and error.__cause__ else error
    return getattr(cause, "strerror", None) or str(cause)
