"""From a picture's description to its PNG. Pure, and safe to call from several threads at once."""

from .canvas import Canvas
from .chart import paint_chart
from .honours import paint_honours
from .review import paint_review
from .specs import Chart, Honours, Picture, Review, StatsCard
from .stats import paint_stats


def draw(picture: Picture) -> bytes:
    return paint(picture).png()


def paint(picture: Picture) -> Canvas:
    match picture:
        case Chart():
            return paint_chart(picture)
        case Honours():
            return paint_honours(picture)
        case StatsCard():
            return paint_stats(picture)
        case Review():
            return paint_review(picture)
