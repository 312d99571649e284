"""A request that the app will not serve, as a status and a sentence for the player."""

from collections.abc import Callable
from http import HTTPStatus

from ...screens import Words
from ...screens.app import notices


class Refused(Exception):
    def __init__(self, status: HTTPStatus, say: Callable[[Words], str]) -> None:
        self.status, self.say = status, say


def too_fast() -> Refused:
    return Refused(HTTPStatus.TOO_MANY_REQUESTS, notices.too_fast)


def unavailable() -> Refused:
    return Refused(HTTPStatus.SERVICE_UNAVAILABLE, notices.unavailable)


def not_your_table() -> Refused:
    """The same for a table that does not exist, so that nobody can find out which do."""
    return Refused(HTTPStatus.NOT_FOUND, notices.not_your_table)


def not_started() -> Refused:
    return Refused(HTTPStatus.FORBIDDEN, notices.start_first)
