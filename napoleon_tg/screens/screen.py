"""A message and the answer to a tap, as plain data."""

import html
import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

Item = TypeVar("Item")

TOAST_LIMIT = 200
TOAST_LINE = 50
"""A phone shows a toast on one line, and cuts it at about this length."""


class Button(Struct, frozen=True, omit_defaults=True):
    label: str
    data: str | None = None
    url: str | None = None
    style: str | None = None
    web_app: str | None = None
    """The address of the Mini App that it opens."""


Row = tuple[Button, ...]
Keyboard = list[Sequence[Button | None]]
"""Rows as they are put together, with None for a button that is left out."""


class Screen(Struct, frozen=True, omit_defaults=True):
    text: str
    keyboard: tuple[Row, ...] = ()
    scrolls: bool = False
    """Whether it is sent as it is, even if it is higher than a small phone. The rules and a sheet are."""


class Toast(Struct, frozen=True):
    """The brief answer to a tap. Its text is HTML, so that it can also be sent as the reply to a command."""

    text: str = ""
    alert: bool = False
    url: str | None = None

    @property
    def plain(self) -> str:
        text = plain(self.text)
        units = text.encode("utf-16-le")
        return (
            text if len(units) <= 2 * TOAST_LIMIT else units[: 2 * TOAST_LIMIT - 2].decode("utf-16-le", "ignore") + "…"
        )


Said = TypeVar("Said", Screen, Toast)


def needs_alert(toast: Toast) -> bool:
    return toast.alert or len(toast.plain) > TOAST_LINE or "\n" in toast.plain


def screen(*paragraphs: str | Iterable[str], keyboard: Iterable[Iterable[Button | None]] = ()) -> Screen:
    """Builds a screen from paragraphs of lines. Empty lines, paragraphs, buttons and rows are left out."""
    blocks = (part if isinstance(part, str) else "\n".join(filter(None, part)) for part in paragraphs)
    rows = (tuple(filter(None, row)) for row in keyboard)
    return Screen("\n\n".join(filter(None, blocks)), tuple(filter(None, rows)))


def scrolling(said: Screen) -> Screen:
    return replace(said, scrolls=True)


def in_rows(items: Sequence[Item], width: int) -> list[Sequence[Item]]:
    return [items[start : start + width] for start in range(0, len(items), width)]


def bold(text: str) -> str:
    return f"<b>{text}</b>"


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def plain(text: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", text))


def outlined(said: Said) -> Said:
    """Redraws the black suits for a dark theme. ♠️ and ♣️ are always black, but ♤ and ♧ take the text's colour."""

    def redrawn(text: str) -> str:
        return text.replace("♠️", "♤").replace("♣️", "♧")

    if isinstance(said, Toast):
        return replace(said, text=redrawn(said.text))
    keyboard = tuple(tuple(replace(key, label=redrawn(key.label)) for key in row) for row in said.keyboard)
    return replace(said, text=redrawn(said.text), keyboard=keyboard)
