"""A button's argument, which says what page of a scoreboard it opens. Only in a private chat does it name the group."""

import re
from typing import NamedTuple

from ...scoreboard.order import Period, Sort

_GROUP = r"(?:(-?\w{1,20})/)?"
_NUMBER = "([0-9]{1,8})"


def _group_prefix(group: str) -> str:
    return f"{group}/" if group else ""


class RankingMark(NamedTuple):
    group: str = ""
    period: Period = Period.ALL_TIME
    season: int = 0
    """The season's number, or 0 for the current season."""
    sort: Sort = Sort.POINTS
    page: int = 0

    def __str__(self) -> str:
        season = f"{self.season}." if self.season else ""
        return f"{_group_prefix(self.group)}{self.period}{season}{self.sort}{self.page}"

    @classmethod
    def read(cls, text: str) -> "RankingMark | None":
        found = re.fullmatch(rf"{_GROUP}([{''.join(Period)}])(?:{_NUMBER}\.)?([{''.join(Sort)}]?){_NUMBER}", text)
        if found is None:
            return None
        return cls(found[1] or "", Period(found[2]), int(found[3] or 0), Sort(found[4]), int(found[5]))


class MatchMark(NamedTuple):
    group: str = ""
    match: int = 0
    """The match's number in the group, or 0 if that is not known."""
    top: int | None = None
    """The first match on the page of /history that led here. It is 0 for the newest page, and None if none led here."""

    def __str__(self) -> str:
        page = "" if self.top is None else f"h{self.top or ''}"
        return f"{_group_prefix(self.group)}{self.match or ''}{page}"

    @classmethod
    def read(cls, text: str) -> "MatchMark | None":
        found = re.fullmatch(f"{_GROUP}{_NUMBER}?(h{_NUMBER}?)?", text)
        if found is None:
            return None
        return cls(found[1] or "", int(found[2] or 0), int(found[4] or 0) if found[3] else None)


class EveningMark(NamedTuple):
    group: str = ""
    position: int | None = None
    """The place in the ledger of one of the evening's rounds, or None for the latest evening."""

    def __str__(self) -> str:
        return f"{_group_prefix(self.group)}{'' if self.position is None else self.position}"

    @classmethod
    def read(cls, text: str) -> "EveningMark | None":
        found = re.fullmatch(f"{_GROUP}{_NUMBER}?", text)
        return cls(found[1] or "", int(found[2]) if found[2] else None) if found else None
