"""A smooth drawing surface, on which text is always fitted to the room that it is given."""

from bisect import bisect_right
from collections.abc import Sequence
from io import BytesIO
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from .lettering import drawable, font, graphemes

# Pillow does not anti-alias shapes, so everything is drawn this many times larger and then reduced.
_SCALE = 2

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
SHIFT: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}
"""The part of a text's width that lies to the left of its position."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2


class Text(NamedTuple):
    """Text that the font can draw, with the size chosen for it."""

    words: str
    size: int
    bold: bool = False

    @property
    def width(self) -> float:
        return font(self.size * _SCALE, self.bold).getlength(self.words) / _SCALE


def fit(words: str, room: float, size: int, smallest: int | None = None, *, bold: bool = False, tail: str = "") -> Text:
    """Shrinks the words down to `smallest`, then cuts them with an ellipsis. The tail is never cut."""
    words = drawable(words)
    smallest = smallest or size
    if Text(words + tail, smallest, bold).width <= room:
        sizes = (Text(words + tail, tried, bold) for tried in (*range(size, smallest, -2), smallest))
        return next(text for text in sizes if text.width <= room)
    letters = graphemes(words)

    def cut(length: int) -> Text:
        return Text("".join(letters[:length]).rstrip(" ·") + "…" + tail, smallest, bold)

    return cut(bisect_right(range(1, len(letters)), room, key=lambda length: cut(length).width))


class Canvas:
    def __init__(self, background: Image.Image, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.written: list[tuple[Text, Box]] = []
        """Every text written so far, with the box that it covers, so that tests can check a layout."""
        self._image = background.resize((width * _SCALE, height * _SCALE), Image.Resampling.NEAREST)
        self._pen = ImageDraw.Draw(self._image)

    def write(self, text: Text, x: float, y: float, colour: str, align: Align = "left") -> None:
        """Writes a text. `y` is the height of the middle of a capital letter."""
        if not text.words:
            return
        face = font(text.size * _SCALE, text.bold)
        start = (round((x - text.width * SHIFT[align]) * _SCALE), round((y + text.size * 0.365) * _SCALE))
        self._pen.text(start, text.words, colour, face, anchor="ls")
        ink = self._pen.textbbox(start, text.words, face, anchor="ls")
        self.written.append((text, Box(*(edge / _SCALE for edge in ink))))

    def box(self, box: Box, fill: str | None, radius: float = 0, outline: str | None = None, width: int = 0) -> None:
        edges = [round(edge * _SCALE) for edge in box]
        self._pen.rounded_rectangle(edges, round(radius * _SCALE), fill, outline, width * _SCALE)

    def disc(self, x: float, y: float, radius: float, fill: str) -> None:
        self._pen.circle((x * _SCALE, y * _SCALE), radius * _SCALE, fill)

    def polygon(self, points: Sequence[Point], fill: str) -> None:
        self._pen.polygon([(x * _SCALE, y * _SCALE) for x, y in points], fill)

    def line(self, points: Sequence[Point], colour: str, width: int) -> None:
        self._pen.line([(x * _SCALE, y * _SCALE) for x, y in points], colour, width * _SCALE)
        for x, y in points:
            self.disc(x, y, width / 2 - 0.5, colour)

    def png(self) -> bytes:
        file = BytesIO()
        self._image.reduce(_SCALE).save(file, "PNG", compress_level=3)
        return file.getvalue()
