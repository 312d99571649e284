"""`napoleon-tg backup FILE`: saves everything that the bot has stored to a file."""

import argparse
import time
from pathlib import Path

from ..config import Settings, load_settings
from ..config.warnings import log_warnings
from ..errors import Fatal
from ..logs import setup_logging
from ..store.backup.draft import Draft
from ..store.backup.file import Copy
from ..store.backup.losses import lost_groups
from ..store.backup.snapshot import copy_store
from ..store.connect import connect_or_fail
from ..store.store import Store
from ..tasks import run_to_the_end


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="where to write it; it will hold everyone's hands")
    parser.add_argument("--force", action="store_true", help="replace FILE even if it holds what the store has lost")


def main(args: argparse.Namespace) -> int:
    settings = load_settings()
    setup_logging(settings, quiet=True)
    log_warnings(settings)
    settings.require_token()
    summary = run_to_the_end(_back_up(settings, args.file, force=args.force))
    print(f"Backed up ({summary}).")
    return 0


async def _back_up(settings: Settings, path: Path, *, force: bool) -> str:
    with Draft(path, settings.bot_id, time.time()) as draft:
        async with connect_or_fail(settings, own=False) as redis:
            await copy_store(Store(redis, settings.bot_id), draft)
        if not force:
            _spare_the_last_good_one(path, draft)
        summary = draft.summary()
        draft.finish()
    return summary


def _spare_the_last_good_one(path: Path, keys: Copy) -> None:
    """Refuses to replace a backup that holds data which the store has lost, as a nightly job otherwise would."""
    anyway = "To replace it all the same, add --force."
    try:
        if not (path.is_file() and path.stat().st_size):
            return
        if not keys:
            raise Fatal(
                f"The store holds nothing for this bot, so {path} stays as it is: "
                f"check TELEGRAM_BOT_TOKEN, and REDIS_URL or NAPOLEON_DATA_DIR. {anyway}"
            )
        lost = lost_groups(path, keys)
    except OSError as error:
        raise Fatal(
            f"Cannot read {path} ({error.strerror}) to see what would be lost: choose another name. {anyway}"
        ) from None
    if lost:
        raise Fatal(
            f"{path} holds groups or scores that the store lacks (groups: {len(lost)}), so it stays as it is: "
            f"restore it into an empty store, or back up under another name. {anyway}"
        )
