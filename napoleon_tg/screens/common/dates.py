"""Days and times, in UTC, since Telegram does not say where a group is."""

from datetime import UTC, datetime

from babel.dates import format_skeleton

from ..words import Words


def day(time: float, t: Words) -> str:
    return format_skeleton("yMMMd", datetime.fromtimestamp(time, UTC), locale=t.language)


def moment(time: float, t: Words) -> str:
    return f"{day(time, t)} {datetime.fromtimestamp(time, UTC):%H:%M}"
