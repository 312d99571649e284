"""`napoleon-tg demo`: plays in a browser, with no token and no Telegram."""

import argparse
import logging
import os
import signal
import sys

from ..demo import demo_settings, run_demo
from ..errors import Fatal
from ..logs import setup_logging
from ..tasks import run_until_signal


def main(args: argparse.Namespace) -> int:
    if sys.platform == "win32":
        raise Fatal("The demo's throwaway store needs Linux or macOS: on Windows, run it in WSL.")
    settings = demo_settings(os.environ)
    setup_logging(settings)
    logging.disable(logging.INFO)
    # Closing the terminal must clean up as Ctrl-C does, unless nohup asked for it to be ignored.
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    run_until_signal(run_demo(settings, _announce))
    return 0


def _announce(address: str) -> None:
    print(f"Play Napoleon in your browser at {address}\nCtrl-C stops the demo. Nothing is kept.", flush=True)
