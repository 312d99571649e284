"""A backup, and its file: a line of JSON for the heading, one for each key, and one for the checksum of those.

The keys are in no order. If one has several lines, the last counts.
"""

import hashlib
import sys
from collections.abc import Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, BinaryIO, TypeVar

import msgspec
from msgspec import Struct

from ...errors import Fatal
from .. import migrations
from ..documents import ACCOUNT, GROUP, TABLE
from ..kind import Kind, Unreadable

STANDARD_INPUT = Path("-")
LONGEST_LINE = 32 * 1024 * 1024
"""No document comes near this length. The limit keeps a file that is not a backup from filling the memory."""

_OPENING = b'{"napoleon-tg backup":'
_MALFORMED = (msgspec.DecodeError, ValueError, RecursionError)

T = TypeVar("T")


class Saved(Struct, frozen=True, omit_defaults=True):
    """One key of the store, without the bot's prefix."""

    name: str
    text: str = ""
    binary: bytes = b""
    """In place of `text`, for a damaged document that is not UTF-8."""
    expires: float | None = None
    timer: float | None = None
    queued: int | None = None
    """Its place in the painter's queue."""

    @property
    def body(self) -> bytes:
        return self.binary or self.text.encode()


class Copy(Mapping[str, Saved]):
    """The keys of a backup, by name."""

    def ids(self, kind: Kind[Any]) -> list[str]:
        return [name.partition(":")[2] for name in self if name.startswith(kind.name(""))]

    def document(self, kind: Kind[T], id_: str | int) -> T | None:
        """The decoded document, or None if it is missing or unreadable."""
        with suppress(KeyError, Unreadable):
            return kind.decode(id_, self[kind.name(id_)].body)
        return None

    def live_tables(self) -> list[str]:
        """The ids of the tables that do not expire.

        Only a finished table does, so this works even for one that cannot be read.
        """
        return [id_ for id_ in self.ids(TABLE) if self[TABLE.name(id_)].expires is None]

    def summary(self) -> str:
        counts = {"live tables": self.live_tables(), "groups": self.ids(GROUP), "people": self.ids(ACCOUNT)}
        return ", ".join(f"{what}: {len(ids)}" for what, ids in counts.items())


class Keys(dict[str, Saved], Copy):
    """A copy that is held in memory."""


@dataclass(frozen=True)
class Backup:
    bot: int
    made: float
    keys: Keys


class _Version(Struct):
    version: int = msgspec.field(name="napoleon-tg backup")


class _Heading(_Version):
    bot: int
    made: Annotated[float, msgspec.Meta(ge=0, le=1e10)]


def heading_line(bot: int, made: float) -> bytes:
    return msgspec.json.encode(_Heading(migrations.BACKUP_VERSION, bot, made)) + b"\n"


def closing_line(checksum: str) -> bytes:
    return msgspec.json.encode({"sha256": checksum}) + b"\n"


def read_backup(path: Path) -> Backup:
    """Reads a whole backup. Raises Fatal if any of it is damaged or missing."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as file:
            return _read(file, path)
    except OSError as error:
        raise Fatal(f"Cannot read {path} ({error.strerror}): check its name, and that this user may read it.") from None
    except _MALFORMED:
        raise Fatal(f"{path} is damaged or cut off, so nothing was restored: use another backup.") from None


def salvage(path: Path) -> Iterator[Saved]:
    """Whatever keys can be made out, even in a damaged backup."""
    with path.open("rb") as file:
        for line in _lines_of(file):
            if line.startswith(b'{"name":'):
                with suppress(*_MALFORMED):
                    yield msgspec.json.decode(line, type=Saved)


def _read(file: BinaryIO, path: Path) -> Backup:
    if file.read(len(_OPENING)) != _OPENING:
        raise Fatal(f"{path} is not a backup, or is damaged: give a file that 'napoleon-tg backup' wrote.")
    lines = _lines_of(file)
    first = _OPENING + next(lines, b"")
    if (version := msgspec.json.decode(first, type=_Version).version) > migrations.BACKUP_VERSION:
        raise Fatal(f"{path} is a backup of version {version}, which is newer than this bot: upgrade napoleon-tg.")
    heading = msgspec.json.decode(first, type=_Heading)
    steps = migrations.needed(migrations.BACKUP_LINES, version)
    checksum, keys = hashlib.sha256(first), Keys()
    for line in lines:
        if line == closing_line(checksum.hexdigest()) and not file.read(1):
            return Backup(heading.bot, heading.made, keys)
        checksum.update(line)
        key = msgspec.convert(migrations.migrate(msgspec.json.decode(line), steps), Saved)
        keys[key.name] = key
    raise ValueError("there is no checksum")


def _lines_of(file: BinaryIO) -> Iterator[bytes]:
    return iter(partial(file.readline, LONGEST_LINE), b"")
