"""The end of a match: the podium, and below it everyone's running total."""

import math
from collections.abc import Sequence
from itertools import count

from . import felt
from .canvas import Box, Canvas, Point, Text, fit
from .felt import number, signed
from .labels import labels
from .podium import FLOOR, STEPS, paint_steps
from .specs import Chart, Line, Result

_SHEET_HEIGHT = 734
_PLOT_RIGHT = 650
_LABEL_LEFT = _PLOT_RIGHT + 84
_LABEL_HEIGHT = 98
# Okabe and Ito's colours, which stay apart under colour blindness. Each line also has a shape of its own.
_COLOURS = ("#0072b2", "#d55e00", "#22282a", "#009e73", "#cc79a7")
_MARKERS = ((24, 0, 0.9), (4, 45, 1.1), (3, 0, 1.25), (4, 0, 1.15), (3, 180, 1.25))
"""Each marker as a regular polygon: its corners, its turn in degrees, and a size that evens out their weight."""


def paint_chart(chart: Chart) -> Canvas:
    """Draws the chart, with a podium above it unless nobody has a place."""
    placed = any(line.place in STEPS for line in chart.lines)
    top = FLOOR if placed else felt.HEADING + 16
    sheet = Box(felt.LEFT, top, felt.RIGHT, top + _SHEET_HEIGHT)
    canvas = felt.table(top + _SHEET_HEIGHT + 46, chart.title, chart.subtitle)
    if placed:
        paint_steps(canvas, [Result(line.who, line.totals[-1], line.place) for line in chart.lines])
    felt.sheet(canvas, sheet)
    histories = [(0, *line.totals) for line in chart.lines]
    scale = _Scale(histories, Box(156, sheet.top + 56, _PLOT_RIGHT, sheet.bottom - 134))
    _axes(canvas, scale, chart.round_label)
    ends = _curves(canvas, scale, histories, chart.lines)
    _end_labels(canvas, chart.lines, ends, sheet)
    return canvas


class _Scale:
    """Converts rounds and points to positions in the plot."""

    def __init__(self, histories: Sequence[Sequence[int]], plot: Box) -> None:
        self.plot = plot
        self.rounds = max(map(len, histories)) - 1
        self.low = min(-1, *map(min, histories))
        self.high = max(1, *map(max, histories))

    def x(self, round_: int) -> float:
        return self.plot.left + self.plot.width * round_ / self.rounds

    def y(self, points: int) -> float:
        return self.plot.top + (self.plot.bottom - self.plot.top) * (self.high - points) / (self.high - self.low)


def _ticks(low: int, high: int, most: int) -> range:
    """The values to mark on an axis: round figures from `low` to `high`, with at most `most` gaps between them."""
    step = next(step for power in count() for unit in (1, 2, 5) if (step := unit * 10**power) * most >= high - low)
    return range(math.ceil(low / step) * step, high + 1, step)


def _axes(canvas: Canvas, scale: _Scale, round_label: str) -> None:
    plot = scale.plot
    for points in _ticks(scale.low, scale.high, 8):
        y = scale.y(points)
        canvas.line([(plot.left, y), (plot.right, y)], felt.RULING if points else "#a39c88", 2 if points else 3)
        canvas.write(Text(signed(points), 30), plot.left - 16, y, felt.FAINT_INK, "right")
    for round_ in _ticks(1, scale.rounds, 7):
        canvas.write(Text(str(round_), 30), scale.x(round_), plot.bottom + 50, felt.FAINT_INK, "centre")
    canvas.write(fit(round_label, plot.width, 30), plot.centre, plot.bottom + 96, felt.FAINT_INK, "centre")


def _curves(canvas: Canvas, scale: _Scale, histories: Sequence[Sequence[int]], lines: Sequence[Line]) -> list[Point]:
    """Draws the highest total last, on top, and returns where each line ends."""
    width = 7 if scale.rounds <= 15 else 5
    curves: list[list[Point]] = [[] for _ in histories]
    for index, history in enumerate(histories):
        for round_, total in enumerate(history):
            # Defenders score alike, so equal totals are common. Their lines run side by side, so none hides another.
            level = [other for other, totals in enumerate(histories) if total in totals[round_ : round_ + 1]]
            aside = (level.index(index) - (len(level) - 1) / 2) * (width + 2)
            curves[index].append((scale.x(round_), scale.y(total) + aside))
    for index in sorted(range(len(lines)), key=lambda index: lines[index].totals[-1]):
        canvas.line(curves[index], _COLOURS[index], width)
    return [curve[-1] for curve in curves]


def _end_labels(canvas: Canvas, lines: Sequence[Line], ends: Sequence[Point], sheet: Box) -> None:
    names = labels([line.who for line in lines], sheet.right - 18 - _LABEL_LEFT, 34, 28)
    order = sorted(range(len(lines)), key=lambda index: ends[index][1])
    heights = _spread([ends[index][1] for index in order], sheet.top + 48, sheet.bottom - 90)
    for index, y in zip(order, heights, strict=True):
        x = _LABEL_LEFT - 28
        canvas.line([ends[index], (x - 20, y), (x, y)], _COLOURS[index], 2)
        canvas.disc(*ends[index], 6, _COLOURS[index])
        _marker(canvas, index, x, y)
        names[index].write(canvas, _LABEL_LEFT, y, felt.INK)
        canvas.write(number(signed(lines[index].totals[-1]), 32), _LABEL_LEFT, y + 41, _COLOURS[index])


def _spread(wanted: Sequence[float], top: float, bottom: float) -> list[float]:
    """Heights near the wanted ones, in the same order, and at least a label's height apart."""
    down = list(wanted)
    up = list(wanted)
    for index in range(1, len(wanted)):
        down[index] = max(down[index], down[index - 1] + _LABEL_HEIGHT)
        up[-index - 1] = min(up[-index - 1], up[-index] - _LABEL_HEIGHT)
    return [
        min(max((low + high) / 2, top + above * _LABEL_HEIGHT), bottom - (len(wanted) - 1 - above) * _LABEL_HEIGHT)
        for above, (low, high) in enumerate(zip(down, up, strict=True))
    ]


def _marker(canvas: Canvas, index: int, x: float, y: float) -> None:
    corners, turn, weight = _MARKERS[index]
    angles = [math.radians(turn + 360 * corner / corners) for corner in range(corners)]
    radius = 15 * weight
    canvas.polygon([(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles], _COLOURS[index])
