"""Writes a backup's file while the store is being read, so that the documents are never all in memory."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import msgspec

from ...errors import Fatal
from .file import STANDARD_INPUT, Copy, Saved, closing_line, heading_line
from .packed_names import PackedNames

DRAFTS = ".napoleon-tg-*.part"


class Draft(Copy):
    """A backup that grows beside `path`, in a file that only this user can read. Use it in a `with` block.

    An older file at `path` stays as it is until `finish`. Memory holds only the place of each key's line.
    """

    def __init__(self, path: Path, bot: int, made: float, spare_bytes: int = 0) -> None:
        """The draft fails sooner than leave less than `spare_bytes` of the disk free."""
        self.path, self._spare_bytes = path, spare_bytes
        self._places = PackedNames()
        with self._writing():
            # Renaming onto a link or a device would replace that, and not write to it.
            if path == STANDARD_INPUT or (path.exists() and not path.is_file()):
                raise Fatal(f"{path} is not an ordinary file: give a file's name, such as napoleon.backup.")
            self._target = Path(os.path.realpath(path))
            prefix, suffix = DRAFTS.split("*")
            descriptor, name = tempfile.mkstemp(suffix, prefix, self._target.parent)
        self._draft, self._file = Path(name), os.fdopen(descriptor, "w+b")
        heading = heading_line(bot, made)
        self._checksum, self._size = hashlib.sha256(heading), self._file.write(heading)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):  # A full disk refuses the rest of a draft that is being thrown away.
            self._file.close()
        self._draft.unlink(missing_ok=True)

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __getitem__(self, name: str) -> Saved:
        place = self._places[name]
        with self._writing():
            self._file.seek(place)
            return msgspec.json.decode(self._file.readline(), type=Saved)

    def update(self, keys: Mapping[str, Saved]) -> None:
        """Adds a line for each key, even if it has one already."""
        with self._writing():
            if self._spare_bytes and shutil.disk_usage(self._draft.parent).free < self._spare_bytes:
                raise Fatal("the disk is nearly full")
            self._file.seek(self._size)
            for name, key in keys.items():
                line = msgspec.json.encode(key) + b"\n"
                self._checksum.update(line)
                self._places[name] = self._size
                self._size += self._file.write(line)

    def finish(self) -> None:
        """Gives the file its name, once it is complete and on the disk. Its keys cannot be read after this."""
        with self._writing():
            self._file.seek(self._size)
            self._file.write(closing_line(self._checksum.hexdigest()))
            self._file.flush()
            os.fsync(self._file.fileno())
            self._file.close()
            self._draft.replace(self._target)
        _flush_folder(self._target.parent)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Fatal(f"Cannot write {self.path} ({error.strerror}): choose another place for the backup.") from error


def _flush_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut, on the systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
