"""`napoleon-tg doctor`: checks the settings, the store and Telegram, and says what to fix."""

import argparse
from collections.abc import AsyncIterator

from ..background.search_process import can_search
from ..background.thinker import NO_SEARCH
from ..bot.api.checkup import check_telegram
from ..config import Settings, load_settings
from ..config.warnings import setting_warnings
from ..health import Finding, Severity, warning
from ..logs import setup_logging
from ..store.backup.checkup import check_backups
from ..store.checkup import check_store
from ..tasks import run_to_the_end


def main(args: argparse.Namespace) -> int:
    settings = load_settings()
    setup_logging(settings, quiet=True)
    return 1 if Severity.FAULT in run_to_the_end(_examine(settings)) else 0


async def _examine(settings: Settings) -> set[Severity]:
    severities = set()
    for check in (_check_setup, check_telegram, check_store, check_backups):
        async for severity, text in check(settings):
            print(f"{severity:8} {' '.join(text.split())}", flush=True)
            severities.add(severity)
    return severities


async def _check_setup(settings: Settings) -> AsyncIterator[Finding]:
    for text in setting_warnings(settings):
        yield warning(text)
    if not can_search():
        yield warning(NO_SEARCH)
