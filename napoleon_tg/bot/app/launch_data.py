"""Checks the data with which Telegram opens the app. It is the only proof of who sends a request."""

import hmac
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl

import msgspec

LIFETIME_SECONDS = 48 * 3600
"""Telegram sets no limit, and an app may open with data from the day before."""


class Launch(NamedTuple):
    user: int
    language_code: str
    time: int


class _User(msgspec.Struct):
    id: int
    language_code: str = ""


class LaunchChecker:
    def __init__(self, token: str) -> None:
        self._key = hmac.digest(b"WebAppData", token.encode(), "sha256")
        self._checked = lru_cache(maxsize=8192)(self._read)

    def check(self, data: str) -> Launch | None:
        """None unless Telegram has signed exactly this for our bot. The caller judges its age."""
        try:
            return self._checked(data)
        except (KeyError, ValueError):
            return None

    def _read(self, data: str) -> Launch:
        """Raises for bad data, which therefore never enters the cache."""
        pairs = parse_qsl(data, keep_blank_values=True, errors="strict", max_num_fields=30)
        fields = dict(pairs)
        signed = "\n".join(f"{name}={value}" for name, value in sorted(pairs) if name != "hash")
        expected = hmac.digest(self._key, signed.encode(), "sha256").hex()
        if not hmac.compare_digest(fields["hash"].encode(), expected.encode()):
            raise ValueError("the hash is not Telegram's")
        user = msgspec.json.decode(fields["user"], type=_User)
        return Launch(user.id, user.language_code, int(fields["auth_date"]))
