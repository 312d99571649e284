"""Players' names as labels: drawable, cut to fit, different from each other, and with a robot for a computer."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import regex

from ..common.tags import split_tag
from .canvas import SHIFT, Align, Box, Canvas, Text, fit
from .lettering import drawable, looks
from .specs import Named

_COMPUTER = "🤖 "
_ROBOT_WIDTH = 1.3
"""The robot and the gap after it, in font sizes."""


class Label(NamedTuple):
    text: Text
    robot: bool

    @property
    def width(self) -> float:
        return self.text.width + self.robot * _ROBOT_WIDTH * self.text.size

    def write(self, canvas: Canvas, x: float, y: float, colour: str, align: Align = "left") -> None:
        left = x - self.width * SHIFT[align]
        if self.robot:
            _robot(canvas, left, y, self.text.size, colour)
        canvas.write(self.text, left + self.width, y, colour, "right")


def label(who: Named, room: float, size: int, smallest: int, tail: str = "") -> Label:
    robot = who.name.startswith(_COMPUTER)
    name, tag = split_tag(who.name)
    name, tail = drawable(name), (f" {drawable(tag)}" if drawable(tag) else "") + tail
    if not regex.search(r"[\p{L}\p{N}\p{So}]", name):
        name = who.fallback
    return Label(fit(name, room - robot * _ROBOT_WIDTH * size, size, smallest, bold=True, tail=tail), robot)


def labels(players: Sequence[Named], room: float, size: int, smallest: int) -> list[Label]:
    """A label for each player. Labels that would look the same get the player's number in the list added."""
    tails = [""] * len(players)
    while True:
        fitted = [label(who, room, size, smallest, tail) for who, tail in zip(players, tails, strict=True)]
        shapes = [(each.robot, looks(each.text.words)) for each in fitted]
        count = Counter(shapes)
        if len(count) == len(players):
            return fitted
        # A numbered label can in turn match somebody's real name, but never another numbered one.
        tails = [f" #{index + 1}" if count[shape] > 1 else tails[index] for index, shape in enumerate(shapes)]


def _robot(canvas: Canvas, left: float, middle: float, size: float, colour: str) -> None:
    def part(x0: float, y0: float, x1: float, y1: float) -> Box:
        return Box(left + x0 * size, middle + y0 * size, left + x1 * size, middle + y1 * size)

    stroke = max(2, round(size / 11))
    canvas.box(part(0.1, -0.3, 0.96, 0.42), None, size * 0.16, colour, stroke)
    for solid in (
        part(0, -0.08, 0.12, 0.2),
        part(0.94, -0.08, 1.06, 0.2),
        part(0.5, -0.46, 0.56, -0.28),
        part(0.38, 0.18, 0.68, 0.23),
    ):
        canvas.box(solid, colour)
    for x, y in ((0.37, -0.02), (0.69, -0.02), (0.53, -0.49)):
        canvas.disc(left + x * size, middle + y * size, size * 0.085, colour)
