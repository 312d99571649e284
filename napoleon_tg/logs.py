"""Logging: one line an event on stderr, with every secret masked."""

import logging
import re
import sys
import threading
import time
import traceback
from collections.abc import Iterable
from pathlib import PurePath
from types import TracebackType
from urllib.parse import quote

from .config import Settings

_MASK = "***"
_INNERMOST_FRAMES = 12
# Line breaks and terminal controls, with which a player's name could forge a line of the log.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")

_log = logging.getLogger(__package__)


def setup_logging(settings: Settings, *, quiet: bool = False) -> None:
    """Sends the log to stderr, along with warnings and uncaught exceptions, which Python would print unmasked."""
    handler = _Handler(sys.stderr)
    handler.setFormatter(_OneLine(settings.secrets()))
    # Libraries stay at WARNING: below it, HTTP clients log every address, and each has the token in it.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    _log.setLevel(logging.WARNING if quiet else logging.INFO)
    logging.captureWarnings(True)
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda hook: _log_uncaught(hook.exc_type, hook.exc_value, hook.exc_traceback)
    sys.unraisablehook = lambda hook: _log_uncaught(hook.exc_type, hook.exc_value, hook.exc_traceback)


class _Handler(logging.StreamHandler):  # type: ignore[type-arg]
    def handleError(self, record: logging.LogRecord) -> None:
        """Stays silent when stderr is gone. The default would print the record's arguments unmasked."""


class _OneLine(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__()
        forms = {form for secret in secrets for form in (secret, quote(secret, safe=""), repr(secret)[1:-1])}
        # Longest first, so that one secret inside another leaves nothing of the longer showing.
        self._secrets = sorted(forms, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        try:
            text = record.getMessage().rstrip()
        except Exception:
            text = f"{record.msg} (its arguments do not fit)"
        if record.exc_info and record.exc_info[1] is not None:
            text += f" | {_describe(record.exc_info[1], set())}"
        for secret in self._secrets:
            text = text.replace(secret, _MASK)
        text = _CONTROLS.sub(lambda control: repr(control[0])[1:-1], text)
        when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        return f"{when} {record.levelname} {record.name}: {text}"


def _describe(error: BaseException, seen: set[int]) -> str:
    """An error's type, message and places in the code, innermost first, followed by the same for its causes."""
    seen.add(id(error))
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    places = [
        f"{'/'.join(PurePath(frame.f_code.co_filename).parts[-2:])}:{line} {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if places:
        text += f" at {' < '.join(reversed(places[-_INNERMOST_FRAMES:]))}"
    causes = [error.__cause__ if error.__suppress_context__ else error.__context__]
    if isinstance(error, BaseExceptionGroup):
        causes += error.exceptions
    for cause in causes:
        if cause is not None and id(cause) not in seen:
            text += f" | from {_describe(cause, seen)}"
    return text


def _log_uncaught(kind: type[BaseException], error: BaseException | None, _: TracebackType | None) -> None:
    if not issubclass(kind, KeyboardInterrupt | SystemExit):
        _log.critical("Uncaught error", exc_info=error)
