"""What `doctor` reports."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "FAULT"


class Finding(NamedTuple):
    verdict: Verdict
    text: str
    """Unless all is well, it ends with the cure."""


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def warning(text: str) -> Finding:
    return Finding(Verdict.WARNING, text)


def fault(text: str) -> Finding:
    return Finding(Verdict.FAULT, text)
