"""Backups that are held in memory, where a test can make them up or look into them."""

import time

from napoleon_tg.store.backup.draft import Draft
from napoleon_tg.store.backup.file import Backup, Keys
from napoleon_tg.store.backup.snapshot import copy_store


async def take_snapshot(store, bot):
    backup = Backup(bot, time.time(), Keys())
    await copy_store(store, backup.keys)
    return backup


def write_backup(backup, path):
    with Draft(path, backup.bot, backup.made) as draft:
        draft.update(backup.keys)
        draft.finish()
