"""The card table that all the pictures lie on: its colours, its cloth and its heading.

A picture is three times as wide as it looks in a phone's chat, so size 30 here reads as 10 there.
"""

from PIL import Image, ImageOps

from .canvas import Box, Canvas, Text, fit

WIDTH = 1080
LEFT, RIGHT = 40, WIDTH - 40
HEADING = 164
"""Where the heading ends."""
TITLE_LEFT, TITLE_Y = 176, 66
TITLE_ROOM = RIGHT - TITLE_LEFT

SHADE = "#0a3324"
CHALK = "#ffffff"
FAINT_CHALK = "#c4e2d2"
GOLD = "#ffcf4d"
PAPER = "#fdf9ee"
RULING = "#e4dcc6"
INK = "#1c2321"
FAINT_INK = "#59615c"
RED = "#c0161f"
GREEN = "#176b49"

SUIT_MARKS = (("♠", INK), ("♣", INK), ("♦", RED), ("♥", RED))
"""Symbol and colour, in the order of `rules.Suit`."""


def table(height: int, title: str, subtitle: str) -> Canvas:
    cloth = ImageOps.colorize(Image.radial_gradient("L"), "#1b7350", "#0c412d")
    canvas = Canvas(cloth, WIDTH, height)
    canvas.box(Box(12, 12, WIDTH - 12, height - 12), None, 26, "#9c9447", 2)
    _hat(canvas, LEFT + 58, 88)
    heading = fit(title, TITLE_ROOM, 54, 40, bold=True)
    canvas.write(heading, TITLE_LEFT, TITLE_Y, CHALK)
    canvas.write(fit(subtitle, TITLE_ROOM, 34, 28), TITLE_LEFT, 124, FAINT_CHALK)
    return canvas


def sheet(canvas: Canvas, box: Box, radius: float = 22, colour: str = PAPER) -> None:
    """Paper that lies on the cloth, with its shadow."""
    canvas.box(Box(box.left, box.top + 6, box.right, box.bottom + 6), SHADE, radius)
    canvas.box(box, colour, radius)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def number(words: str, size: int) -> Text:
    """A bold number. It is not fitted, because the drawing code makes it and knows that there is room."""
    return Text(words, size, True)


def _hat(canvas: Canvas, x: float, y: float) -> None:
    """The General's top hat, on a gold chip."""
    canvas.disc(x, y, 54, GOLD)
    canvas.polygon([(x - 25, y - 31), (x + 25, y - 31), (x + 21, y + 20), (x - 21, y + 20)], INK)
    canvas.box(Box(x - 22, y + 5, x + 22, y + 16), RED)
    canvas.box(Box(x - 37, y + 17, x + 37, y + 27), INK, 5)
