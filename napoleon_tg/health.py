"""The bot's health: the causes that stop games, which the log, /healthz and `doctor` share, and `doctor`'s findings."""

import logging
from collections import deque
from collections.abc import Mapping, Sequence
from enum import StrEnum
from math import inf
from typing import NamedTuple

log = logging.getLogger(__name__)

REPEAT_SECONDS = 60
NEWS_AT_ONCE = 5
NEWS_SECONDS = 600
"""At most NEWS_AT_ONCE new causes in this time are logged without delay, so a flapping one cannot fill the log."""


class Cause(NamedTuple):
    what: str
    """What is wrong. /healthz shows only this, and anyone may ask it, so it names no path or address."""
    cure: str
    detail: str = ""

    def __str__(self) -> str:
        detail = f" ({self.detail})" if self.detail else ""
        return f"{self.what[0].upper()}{self.what[1:]}{detail}: {self.cure}."


class HealthLog:
    """Logs one line when games stop, one a minute while they stay stopped, and one when they go on."""

    def __init__(self) -> None:
        self._told: set[str] = set()
        self._told_at = -inf
        self._news = deque([-inf] * NEWS_AT_ONCE, NEWS_AT_ONCE)

    def tell(self, causes: Sequence[Cause], now: float) -> None:
        whats = {cause.what for cause in causes}
        if not whats:
            if self._told:
                log.info("Games go on again")
            self._told = set()
            return
        if whats - self._told and now >= self._news[0] + NEWS_SECONDS:
            self._news.append(now)
        elif now < self._told_at + REPEAT_SECONDS:
            return
        log.error("Games cannot go on. %s", " ".join(map(str, causes)))
        self._told, self._told_at = self._told | whats, now


class Stalls:
    """Finds the loops that have stopped going round.

    It counts checks and not seconds, so a process that was frozen as a whole does not blame its loops.
    """

    def __init__(self, checks: int) -> None:
        self._checks = checks
        self._still: dict[tuple[str, int], int] = {}

    def check(self, laps: Mapping[str, int]) -> list[str]:
        """`laps` says how often each loop has gone round. One that is left out starts afresh."""
        self._still = {lap: self._still.get(lap, -1) + 1 for lap in laps.items()}
        return [loop for (loop, _), checks in self._still.items() if checks >= self._checks]


class Severity(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "FAULT"


class Finding(NamedTuple):
    """One line of what `doctor` reports."""

    severity: Severity
    text: str
    """The text of a warning or a fault ends by saying how to mend it."""


def ok(text: str) -> Finding:
    return Finding(Severity.OK, text)


def warning(text: str) -> Finding:
    return Finding(Severity.WARNING, text)


def fault(text: str) -> Finding:
    return Finding(Severity.FAULT, text)
