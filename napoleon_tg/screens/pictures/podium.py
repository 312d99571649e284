"""The podium's steps, which stand at the top of a picture."""

from collections.abc import Sequence

from . import felt
from .canvas import Box, Canvas, Text
from .felt import number, signed
from .labels import labels
from .specs import Result

FLOOR = 500
STEPS = {1: (196, felt.GOLD), 2: (160, "#d5dbe0"), 3: (128, "#e2a46f")}
"""The height and the metal of the step for each place."""
MOST_STEPS = 5


def paint_steps(canvas: Canvas, results: Sequence[Result]) -> None:
    """Draws a step for everyone in the first three places. With ties, that can be five players."""
    order: list[int] = []
    for turn, index in enumerate(sorted(range(len(results)), key=lambda index: results[index].place)):
        if results[index].place in STEPS:
            order.insert(0 if turn % 2 else len(order), index)
    width = min(320, 960 / len(order))
    names = labels([result.who for result in results], width - 16, 42, 28)
    for column, index in enumerate(order):
        result = results[index]
        height, metal = STEPS[result.place]
        x, top = felt.WIDTH / 2 + (column - (len(order) - 1) / 2) * width, FLOOR - height
        canvas.box(Box(x - width / 2 + 4, top, x + width / 2 - 4, FLOOR + 20), metal, 16)
        middle = top + height / 2
        size = 76 if result.place == 1 else 56
        canvas.write(number(str(result.place), size), x, middle - 22, felt.INK, "centre")
        canvas.write(Text(signed(result.points), 34), x, middle + size / 2 + 2, felt.INK, "centre")
        names[index].write(canvas, x, top - 36, felt.CHALK, "centre")
        if result.place == 1:
            _crown(canvas, x, top - 76)


def _crown(canvas: Canvas, x: float, base: float) -> None:
    outline = ((-30, 0), (-38, -38), (-17, -20), (0, -48), (17, -20), (38, -38), (30, 0))
    canvas.polygon([(x + dx, base + dy) for dx, dy in outline], felt.GOLD)
    for dx, dy in outline[1::2]:
        canvas.disc(x + dx, base + dy, 6, felt.GOLD)
