"""A finished round: the hands as dealt, the kitty, and the tricks with a row for each player."""

from collections.abc import Sequence

import regex

from napoleon_tg.rules import RANKS, Card, PublicView, Round, Suit, read_round

from . import felt
from .canvas import Box, Canvas, Text, fit
from .felt import number, signed
from .labels import Label, labels
from .specs import Review

_HEIGHT = 1280
_CARDS_LEFT = 304
_NAME_ROOM = _CARDS_LEFT - felt.LEFT - 14
_TRICKS_HEADING = 58
_LEGEND_Y = _HEIGHT - 50
_GAP = 5
_SUIT_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
"""Black and red suits alternate, because small spades and clubs are hard to tell apart side by side."""
_LEAD = "#1d8fe8"
_MAGIC = "#8a2be2"
_LEGEND_COLOURS = {"◣": "#5cb6ff", "■": felt.GOLD, "★": "#d3a6ff"}
"""The marks as the legend writes them, in tints that show on the cloth."""


class _Grid:
    """Places for cards: a row for each hand, one for the kitty, and one for each player's part in the tricks."""

    def __init__(self, public: PublicView) -> None:
        self.pitch = (felt.RIGHT - _CARDS_LEFT + _GAP) / public.hand_size
        self.row = (_LEGEND_Y - 30 - felt.HEADING - _TRICKS_HEADING - 8) / (2 * public.players + 1)
        self.kitty_top = felt.HEADING + public.players * self.row + 8
        self.tricks_top = self.kitty_top + self.row + _TRICKS_HEADING

    def place(self, column: int, top: float) -> Box:
        left = _CARDS_LEFT + column * self.pitch
        return Box(left, top, left + self.pitch - _GAP, top + self.row * 0.92)

    def middle(self, top: float) -> float:
        return top + self.row * 0.46


def paint_review(review: Review) -> Canvas:
    round_ = read_round(review.notation)
    grid = _Grid(round_.public)
    canvas = felt.table(_HEIGHT, review.title, review.subtitle)
    names = labels([player.who for player in review.players], _NAME_ROOM, 32, 28)
    _hands(canvas, grid, review, round_, names)
    _kitty(canvas, grid, review, round_)
    _tricks(canvas, grid, review, round_.public, names)
    _legend(canvas, review.legend)
    return canvas


def _hands(canvas: Canvas, grid: _Grid, review: Review, round_: Round, names: Sequence[Label]) -> None:
    for seat, (player, hand) in enumerate(zip(review.players, round_.deal.hands, strict=True)):
        top = felt.HEADING + seat * grid.row
        y = grid.middle(top)
        points = number(signed(player.points), 28)
        names[seat].write(canvas, felt.LEFT, y - 19, felt.CHALK)
        canvas.write(points, felt.LEFT, y + 20, felt.GOLD if player.points > 0 else felt.FAINT_CHALK)
        canvas.write(fit(player.role, _NAME_ROOM - 54, 28, 24), felt.LEFT + 54, y + 20, felt.FAINT_CHALK)
        _cards(canvas, grid, hand, 0, top, round_.public.magic)


def _kitty(canvas: Canvas, grid: _Grid, review: Review, round_: Round) -> None:
    public, top = round_.public, grid.kitty_top
    canvas.write(fit(review.kitty_label, _NAME_ROOM, 32, 26, bold=True), felt.LEFT, grid.middle(top), felt.GOLD)
    _cards(canvas, grid, round_.deal.kitty, 0, top, public.magic)
    if public.house.kitty_exchange:
        first = public.hand_size - public.kitty_size
        caption = fit(review.discards_label, (first - public.kitty_size) * grid.pitch - 36, 32, 26, bold=True)
        canvas.write(caption, grid.place(first, top).left - 14, grid.middle(top), felt.GOLD, "right")
        _cards(canvas, grid, round_.kitty, first, top, public.magic)


def _tricks(canvas: Canvas, grid: _Grid, review: Review, public: PublicView, names: Sequence[Label]) -> None:
    y = grid.tricks_top - 27
    canvas.box(Box(felt.LEFT - 12, y - 22, felt.RIGHT + 12, y + 21), felt.SHADE, 12)
    canvas.write(fit(review.tricks_label, _NAME_ROOM, 30, 26, bold=True), felt.LEFT, y, felt.GOLD)
    for column, trick in enumerate(public.tricks):
        canvas.write(Text(str(column + 1), 28), grid.place(column, y).centre, y, felt.FAINT_CHALK, "centre")
        for turn, card in enumerate(trick.cards):
            seat = (trick.leader + turn) % public.players
            place = grid.place(column, grid.tricks_top + seat * grid.row)
            _card(canvas, place, card, magic=card == public.magic, led=turn == 0, won=seat == trick.winner)
    for seat, name in enumerate(names):
        y = grid.middle(grid.tricks_top + seat * grid.row)
        name.write(canvas, felt.LEFT, y - 19, felt.CHALK)
        canvas.box(Box(felt.LEFT + 2, y + 8, felt.LEFT + 20, y + 32), felt.GOLD, 4)
        canvas.write(number(str(public.taken(seat)), 28), felt.LEFT + 30, y + 20, felt.GOLD)


def _cards(canvas: Canvas, grid: _Grid, cards: Sequence[Card], first: int, top: float, magic: Card | None) -> None:
    fanned = sorted(cards, key=lambda card: (_SUIT_ORDER.index(card.suit), -card.rank))
    for column, card in enumerate(fanned, first):
        _card(canvas, grid.place(column, top), card, magic=card == magic)


def _card(canvas: Canvas, box: Box, card: Card, *, magic: bool, led: bool = False, won: bool = False) -> None:
    symbol, colour = felt.SUIT_MARKS[card.suit]
    height = box.bottom - box.top
    canvas.box(box, felt.GOLD if won else felt.PAPER, 8, _MAGIC if magic else None, 4)
    if led:
        canvas.polygon([(box.left, box.bottom - 28), (box.left + 28, box.bottom), (box.left, box.bottom)], _LEAD)
    canvas.write(number(RANKS[card.rank], 34), box.centre, box.top + height * 0.26, colour, "centre")
    canvas.write(Text(symbol, round(height / 2)), box.centre, box.top + height * 0.72, colour, "centre")
    if magic:
        _star(canvas, box.right - 9, box.bottom - 9)


def _star(canvas: Canvas, x: float, y: float) -> None:
    canvas.disc(x, y, 14, _MAGIC)
    right = ((0, -12), (3, -4), (11.5, -3.7), (4.8, 1.6), (7, 9.7), (0, 5))
    canvas.polygon([(x + side * dx, y + dy) for side in (1, -1) for dx, dy in right[::side]], felt.CHALK)


def _legend(canvas: Canvas, legend: str) -> None:
    line = fit(legend, felt.RIGHT - felt.LEFT, 32, 24)
    x = (felt.WIDTH - line.width) / 2
    for words in regex.split(f"([{''.join(_LEGEND_COLOURS)}])", line.words):
        piece = line._replace(words=words)
        canvas.write(piece, x, _LEGEND_Y, _LEGEND_COLOURS.get(words, felt.FAINT_CHALK))
        x += piece.width
