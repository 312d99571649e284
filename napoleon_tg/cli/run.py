"""`napoleon-tg run`: runs the bot until it is stopped."""

import argparse
import gc
import logging

from ..bot.allocator import give_back_large_blocks
from ..bot.worker import run_bot
from ..config import load_settings
from ..config.warnings import log_warnings
from ..logs import setup_logging
from ..tasks import run_until_signal

log = logging.getLogger(__name__)


def main(args: argparse.Namespace) -> int:
    settings = load_settings()
    setup_logging(settings)
    log_warnings(settings)
    settings.require_token()
    # A call makes hundreds of short-lived objects. By default the garbage collector would run once for each call.
    gc.freeze()
    gc.set_threshold(20_000)
    give_back_large_blocks()
    run_until_signal(run_bot(settings))
    log.info("Stopped. Every game goes on at the next start.")
    return 0
