"""A dict for the names of all the keys in the store, which gives its memory back when it is dropped.

A plain one would not: its names are many small objects, and any newer object among them keeps their memory in use.
"""

from array import array
from collections.abc import Iterator, MutableMapping
from struct import Struct

_CHAINS = 2**16
_ENTRY = Struct("qqi")
"""A number, the place of the previous entry of the chain, and the length of the name that follows."""
_NUMBER = Struct("q")
_NONE = -1


class PackedNames(MutableMapping[str, int]):
    """A hash table in one block of memory. Its numbers cannot be negative."""

    def __init__(self) -> None:
        self._entries = bytearray()
        self._newest = array("q", [_NONE]) * _CHAINS

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __iter__(self) -> Iterator[str]:
        place = 0
        while place < len(self._entries):
            number, _, length = _ENTRY.unpack_from(self._entries, place)
            place += _ENTRY.size + length
            if number != _NONE:
                yield self._entries[place - length : place].decode()

    def __getitem__(self, name: str) -> int:
        if (number := self._find(name)[1]) == _NONE:
            raise KeyError(name)
        return number

    def __setitem__(self, name: str, number: int) -> None:
        if (place := self._find(name)[0]) != _NONE:
            _NUMBER.pack_into(self._entries, place, number)
            return
        chain, encoded = hash(name) % _CHAINS, name.encode()
        previous, self._newest[chain] = self._newest[chain], len(self._entries)
        self._entries += _ENTRY.pack(number, previous, len(encoded)) + encoded

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self[name] = _NONE

    def _find(self, name: str) -> tuple[int, int]:
        """The place of the name's entry, and its number. A deleted name keeps its entry."""
        place, encoded = self._newest[hash(name) % _CHAINS], name.encode()
        while place != _NONE:
            number, previous, length = _ENTRY.unpack_from(self._entries, place)
            if length == len(encoded) and self._entries.startswith(encoded, place + _ENTRY.size):
                return place, number
            place = previous
        return _NONE, _NONE
