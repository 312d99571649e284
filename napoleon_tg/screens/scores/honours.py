"""What the close of an evening and that of a season share: the winners, and everyone's points as text or picture."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...scoreboard.order import Placed
from ...table import Person
from ..common.names import person_labels
from ..common.phrases import signed
from ..pictures.specs import Honours, Named, Prize, Result
from ..screen import Screen, bold, plain
from ..words import Words
from .standings import MEDALS

MOST_SHOWN = 24
MOST_WINNERS = 5


class Closing(NamedTuple):
    caption: Screen
    picture: Honours
    text: Screen
    """What a group that refuses pictures gets."""


class Field:
    """Those who took part, in order, with their names."""

    def __init__(self, rows: Sequence[Placed], people: Mapping[int, Person], t: Words) -> None:
        self.rows, self._t = rows, t
        self._names = dict(zip(people, person_labels(list(people.values()), t), strict=True))

    @property
    def winners(self) -> list[int]:
        return [row.who for row in self.rows if row.place == 1]

    def listed(self, numbers: Sequence[int]) -> str:
        names = [self._names[who] for who in numbers[:MOST_WINNERS]]
        return self._t.all_of([*names, *filter(None, [self._more(len(numbers) - MOST_WINNERS)])])

    def named(self, who: int) -> Named:
        return Named(plain(self._names[who]), self._t("Player {number}", number=who))

    def lines(self) -> list[str]:
        lines = [
            f"{MEDALS.get(row.place, f'{row.place}.')} {self._names[row.who]} {bold(signed(row.standing.points))}"
            for row in self.rows[:MOST_SHOWN]
        ]
        return [*lines, self._more(len(self.rows) - MOST_SHOWN)]

    def picture(self, title: str, subtitle: str, prizes: Sequence[Prize] = ()) -> Honours:
        results = tuple(Result(self.named(row.who), row.standing.points, row.place) for row in self.rows[:MOST_SHOWN])
        return Honours(plain(title), plain(subtitle), results, tuple(prizes), self._more(len(self.rows) - MOST_SHOWN))

    def _more(self, count: int) -> str:
        return self._t.plural("{n} other", "{n} others", count) if count > 0 else ""
