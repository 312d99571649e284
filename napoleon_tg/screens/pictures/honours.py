"""The close of an evening or a season: the podium, everyone's points on a sheet, and the awards on cards."""

from collections.abc import Sequence
from math import ceil

from . import felt
from .canvas import Box, Canvas, Text, fit
from .felt import number, signed
from .labels import Label, labels
from .podium import FLOOR, MOST_STEPS, STEPS, paint_steps
from .specs import Honours, Prize, Result

_HEIGHT = 1280
"""Telegram would shrink a higher picture."""
_ROW_HEIGHT, _CARD_HEIGHT, _FOOTNOTE_HEIGHT = 76, 204, 40
_PADDING, _GAP, _MARGIN = 28, 24, 46
_MOST_ROWS, _MOST_ROWS_ABOVE_CARDS = 12, 8
"""With more players than this, the sheet has several columns and no bars."""
_BARS_LEFT, _BARS_RIGHT = 520, 850
_AXIS = "#a39c88"


def paint_honours(honours: Honours) -> Canvas:
    results, prizes = honours.results, honours.prizes
    # Those who share a place get steps together or not at all.
    placed = [own for own in results if own.place in STEPS and _up_to(results, own.place) <= MOST_STEPS]
    top = FLOOR if placed else felt.HEADING + 16
    columns = ceil(len(results) / (_MOST_ROWS_ABOVE_CARDS if prizes else _MOST_ROWS))
    rows, foot = ceil(len(results) / columns), _FOOTNOTE_HEIGHT * bool(honours.footnote)
    below = (_GAP + _CARD_HEIGHT) * bool(prizes) + _MARGIN
    height = min(_ROW_HEIGHT, (_HEIGHT - top - _GAP - foot - below) // rows)
    sheet = Box(felt.LEFT, top, felt.RIGHT, top + rows * height + _GAP + foot)
    canvas = felt.table(int(sheet.bottom) + below, honours.title, honours.subtitle)
    if placed:
        paint_steps(canvas, placed)
    felt.sheet(canvas, sheet)
    width, size = (sheet.width - _PADDING) / columns - _PADDING, (40, 34, 28)[columns - 1]
    points = [number(signed(result.points), size) for result in results]
    room = _BARS_LEFT - sheet.left - _PADDING if columns == 1 else width - max(text.width for text in points)
    names = labels([result.who for result in results], room - 1.7 * size - 10, size, 26)
    for index, result in enumerate(results):
        left, y = sheet.left + _PADDING + index // rows * (width + _PADDING), top + _GAP / 2 + index % rows * height
        if index % rows:
            canvas.line([(left, y), (left + width, y)], felt.RULING, 2)
        elif index:
            canvas.line([(left - _PADDING / 2, y), (left - _PADDING / 2, y + rows * height)], _AXIS, 2)
        _row(canvas, result, names[index], points[index], Box(left, y, left + width, y + height))
    if columns == 1:
        _bars(canvas, [result.points for result in results], top + _GAP / 2, height)
    canvas.write(fit(honours.footnote, sheet.width, 28), sheet.centre, sheet.bottom - 30, felt.FAINT_INK, "centre")
    for index, prize in enumerate(prizes):
        width = (sheet.width + _GAP) / len(prizes) - _GAP
        left, y = sheet.left + index * (width + _GAP), sheet.bottom + _GAP
        _card(canvas, prize, Box(left, y, left + width, y + _CARD_HEIGHT))
    return canvas


def _up_to(results: Sequence[Result], place: int) -> int:
    return sum(result.place <= place for result in results)


def _colour(points: int) -> str:
    return felt.GREEN if points > 0 else felt.RED if points else felt.FAINT_INK


def _row(canvas: Canvas, result: Result, name: Label, points: Text, row: Box) -> None:
    size = points.size
    x, y = row.left + 0.62 * size, (row.top + row.bottom) / 2
    if result.place in STEPS:
        canvas.disc(x, y, 0.62 * size, STEPS[result.place][1])
    canvas.write(Text(str(result.place), max(26, size - 8), result.place in STEPS), x, y, felt.INK, "centre")
    name.write(canvas, row.left + 1.7 * size, y, felt.INK)
    canvas.write(points, row.right, y, _colour(result.points), "right")


def _bars(canvas: Canvas, totals: Sequence[int], top: float, height: float) -> None:
    """A bar for each total, to the right or the left of a line that stands for zero."""
    low, high = min(0, *totals), max(1, *totals)

    def x(points: int) -> float:
        return _BARS_LEFT + (_BARS_RIGHT - _BARS_LEFT) * (points - low) / (high - low)

    for index, points in enumerate(totals):
        y = top + (index + 0.5) * height
        if points:
            canvas.box(Box(min(x(0), x(points)), y - 15, max(x(0), x(points)), y + 15), _colour(points), 5)
    canvas.line([(x(0), top + 10), (x(0), top + len(totals) * height - 10)], _AXIS, 3)


def _card(canvas: Canvas, prize: Prize, card: Box) -> None:
    felt.sheet(canvas, card)
    band = card._replace(bottom=card.top + 56)
    canvas.box(band, felt.GOLD, 22)
    canvas.box(band._replace(top=band.top + 30), felt.GOLD)
    room = card.width - 36
    canvas.write(fit(f"★ {prize.title}", room, 32, 24, bold=True), card.centre, card.top + 29, felt.INK, "centre")
    for index, name in enumerate(labels(prize.who, room, 44 if len(prize.who) == 1 else 34, 28)):
        name.write(canvas, card.centre, band.bottom + 49 + 42 * (index - (len(prize.who) - 1) / 2), felt.INK, "centre")
    canvas.write(fit(prize.detail, room, 30, 24), card.centre, card.bottom - 30, felt.FAINT_INK, "centre")
