"""Reading the close of an evening or a season, and summing up what it should say."""

import re
from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

_LINE = re.compile(r"^(?:🥇|🥈|🥉|\d+\.) (.+) ([+-]\d+|0)$", re.MULTILINE)


def rome(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Rome"))


def points_in(message):
    return {name: int(points) for name, points in _LINE.findall(message.text)}


def summed(*totals):
    points = Counter()
    for each in totals:
        points.update(each)
    return dict(points)


def leaders(points):
    return {name for name, total in points.items() if total == max(points.values())}


def crowned(message, names):
    """Which of these names stand on the line that has the cup or the crown."""
    (line,) = re.findall("^[🏆👑].*", message.text, re.MULTILINE)
    return {name for name in names if name in line}
