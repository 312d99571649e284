"""Descriptions of the bot's pictures. Only `draw`, which turns one into a PNG, loads Pillow."""

from napoleon_tg.screens.pictures.specs import (
    Chart,
    Figure,
    Line,
    Named,
    Picture,
    Player,
    Review,
    StatsCard,
)

__all__ = ["Chart", "Figure", "Line", "Named", "Picture", "Player", "Review", "StatsCard"]
