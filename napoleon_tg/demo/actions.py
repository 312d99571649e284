"""The actions that the page can send, and the replies that tell it what to show."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

NAMES = ("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Giulia", "Hugo", "Irene")
"""Nine people are enough to fill two tables without computers."""

Side = Literal["group", "private"]
Language = Literal["en", "it"]
Who = Annotated[int, Meta(ge=0, lt=len(NAMES))]


class _Action(Struct, frozen=True, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    person: Who


class Arrive(_Action, frozen=True):
    """The page has opened, in a browser with this language."""

    language: Language


class Send(_Action, frozen=True):
    chat: Side
    text: Annotated[str, Meta(max_length=4096, pattern=r"[^\s\x00-\x1f]")]


class TapButton(_Action, frozen=True, tag="tap"):
    chat: Side
    message: Annotated[int, Meta(gt=0, lt=2**31)]
    data: Annotated[str, Meta(min_length=1, max_length=64)]


class Open(_Action, frozen=True):
    url: Annotated[str, Meta(max_length=2048)]


class Launch(_Action, frozen=True):
    """Taps the button that opens the drawn table, on this message of the private chat."""

    message: Annotated[int, Meta(gt=0, lt=2**31)]
    dark: bool


class Start(_Action, frozen=True):
    """Telegram's Start button, at the foot of the private chat."""


class Fill(_Action, frozen=True):
    """Taps Add computer until the match can start."""


class Profile(_Action, frozen=True):
    name: Annotated[str, Meta(max_length=64, pattern=r"\S")]
    language: Language


PageAction = Arrive | Send | TapButton | Open | Launch | Start | Fill | Profile


class Reaction(Struct, frozen=True, omit_defaults=True):
    text: str = ""
    alert: bool = False
    show: Side | None = None
    message: int | None = None
    """The message to scroll to, in the chat to show."""
    app: str | None = None
    """The address of a Mini App to open over the private chat."""
    trouble: Literal["unanswered", "outside"] | None = None
