"""What a row of documents.py can say about a kind of document, and how a document is encoded and decoded."""

from collections import OrderedDict
from collections.abc import Callable
from enum import Enum, auto
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct

from . import migrations

T = TypeVar("T")

Renumber = Callable[[int], int]
"""When two groups merge, this turns a person's number in the newer group into their number in the merged one."""


class Owner(Enum):
    """Whose a document is. This also says what its id is."""

    GROUP = auto()
    """The id is the group's. A backup reads the document at the same moment as the group."""
    LEDGER = auto()
    """The id is the group's and a number, as in `-5:0`. The group's book says which numbers exist."""
    PERSON = auto()
    """The id is the user id. /forgetme deletes the document."""
    TABLE = auto()
    """The id is the table's. A backup reads the document at the same moment as the table."""
    OTHER = auto()


class Timer(Enum):
    NONE = auto()
    AT_ONCE = auto()
    """The timer stands for unfinished work, so it is due whenever it is set. The service sets it."""


class Merge(Enum):
    """How a group's document merges, if no pure function can do it."""

    WITH_THE_GROUP = auto()
    WITH_THE_LEDGER = auto()
    """service/merging.py has a function for each of these two, since they span several documents."""
    LEFT_TO_EXPIRE = auto()


class Unreadable(Exception):
    """A document is damaged, or comes from a newer release. It is left as it is."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(f"cannot read {name}: {reason}")
        self.name = name


class _Envelope(Struct):
    format: Annotated[int, msgspec.Meta(ge=1)]
    data: Raw


_ENVELOPE = msgspec.json.Decoder(_Envelope)


class Kind(Generic[T]):
    """One kind of document: the prefix of its keys, its type, and how the rest of the bot must treat it.

    `for_good` says that the bot never deletes this document of a group, and cannot work it out again. A store that
    lacks one has lost data, so the last backup that holds it is kept.

    `timer` is a `Timer`, or a function that reads from the document when it is next due, if ever. With a function,
    every write sets the timer to match, and it may lie any time ahead. A timer has the name of its document, and
    background/chores.py says what is done when it is due.

    `merge` is required of a group's document. It is a `Merge`, or a function that makes one document of the older
    group's, which may be missing, and the newer group's. It is not called if the newer group has none.

    `cached` is how many of the documents that were encoded last are kept, so that they need no decoding. The type
    must then be immutable.
    """

    def __init__(
        self,
        prefix: str,
        type_: Any,
        owner: Owner,
        *,
        for_good: bool = False,
        timer: Timer | Callable[[T], float | None] = Timer.NONE,
        merge: Merge | Callable[[T | None, T, Renumber], T] | None = None,
        cached: int = 0,
    ) -> None:
        of_a_group = owner in (Owner.GROUP, Owner.LEDGER)
        if of_a_group and merge is None:
            raise ValueError(f"{prefix} belongs to a group, so it must say how two of them merge")
        if for_good and not of_a_group:
            raise ValueError(f"{prefix} does not belong to a group, so it cannot be checked for loss")
        self.prefix, self.type, self.owner = prefix, type_, owner
        self.for_good, self.timer, self.merge = for_good, timer, merge
        self._decoder = msgspec.json.Decoder(type_)
        self._recent: OrderedDict[bytes, T] = OrderedDict()
        self._cached = cached

    @property
    def is_scheduled(self) -> bool:
        """Whether each document says when its timer is due."""
        return callable(self.timer)

    def due(self, document: T | None) -> float | None:
        """When the timer of a scheduled document is due. None means that it has no timer now."""
        assert callable(self.timer)
        return None if document is None else self.timer(document)

    def name(self, id_: str | int) -> str:
        return f"{self.prefix}:{id_}"

    def encode(self, document: T) -> bytes:
        body = b'{"format":%d,"data":%b}' % (migrations.FORMAT, msgspec.json.encode(document))
        if self._cached:
            self._recent[body] = document
            if len(self._recent) > self._cached:
                self._recent.popitem(last=False)
        return body

    def decode(self, id_: str | int, body: bytes) -> T:
        if body in self._recent:
            return self._recent[body]
        try:
            envelope = _ENVELOPE.decode(body)
            if envelope.format > migrations.FORMAT:
                raise Unreadable(self.name(id_), f"it has format {envelope.format}; upgrade this bot")
            data: Raw | bytes = envelope.data
            if steps := migrations.needed(migrations.DOCUMENTS.get(self.prefix, {}), envelope.format):
                data = msgspec.json.encode(migrations.migrate(msgspec.json.decode(data), steps))
            document: T = self._decoder.decode(data)
        except (msgspec.DecodeError, ValueError, RecursionError):
            # The decoder's own message can quote a card.
            raise Unreadable(self.name(id_), "it is damaged") from None
        return document
