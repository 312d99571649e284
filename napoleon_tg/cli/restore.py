"""`napoleon-tg restore FILE`: puts a backup into the store."""

import argparse
import time
from pathlib import Path

from ..config import Settings, load_settings
from ..config.warnings import log_warnings
from ..errors import Fatal
from ..logs import setup_logging
from ..store.backup.file import Backup, Keys, read_backup
from ..store.backup.restoring import restore
from ..store.connect import connect_or_fail
from ..store.store import Store
from ..tasks import run_to_the_end


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="a file that 'napoleon-tg backup' wrote, or - for stdin"
    )


def main(args: argparse.Namespace) -> int:
    settings = load_settings()
    setup_logging(settings, quiet=True)
    log_warnings(settings)
    backup = read_backup(args.file)
    # Messages, buttons and private chats belong to one bot, so another bot could not take over its games.
    if settings.token and settings.bot_id != backup.bot:
        raise Fatal(
            f"{args.file} is a backup of bot {backup.bot}, not of bot {settings.bot_id}: set TELEGRAM_BOT_TOKEN "
            f"to the token that starts with {backup.bot}, which @BotFather shows under /mybots."
        )
    keys = run_to_the_end(_restore(settings, backup))
    made = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(backup.made))
    print(f"Restored the backup of {made} ({keys.summary()}). Start the bot, and every game goes on.")
    return 0


async def _restore(settings: Settings, backup: Backup) -> Keys:
    async with connect_or_fail(settings, own=True) as redis:
        return await restore(Store(redis, backup.bot), backup.keys)
