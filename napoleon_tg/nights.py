"""The card nights that a group has planned: when each begins, and who is coming.

People are identified by the numbers that the group gives them, as in the ledger.
"""

from collections.abc import Callable, Collection, Iterator

from msgspec import Struct
from msgspec.structs import replace

from .zones import moment_of

HOUR = 3600
WEEK_SECONDS = 7 * 24 * HOUR
NOTICE_SECONDS = 48 * HOUR
"""A weekly night's message is posted this long before it begins."""
LATEST_SECONDS = HOUR
"""After downtime, a night opens up to this late. Any later, and it is skipped."""
EVENING_SECONDS = 6 * HOUR
"""How long after an unanswered night has begun the bot looks whether anybody has played."""
MOST_UNATTENDED = 3


class LocalTime(Struct, frozen=True, array_like=True):
    """A date and a time on the group's own clocks, so that 21:00 stays 21:00 in summer time."""

    day: int
    """The number of days since 1 January 1970."""
    minute: int

    def moment(self, zone: str) -> float:
        return moment_of(self.day, self.minute, zone)

    def weekly_after(self, time: float, zone: str) -> "LocalTime":
        """The first time after that one at which it is this weekday and hour."""
        found = replace(self, day=self.day + 7 * int((time - self.moment(zone)) // WEEK_SECONDS))
        while found.moment(zone) <= time:
            found = replace(found, day=found.day + 7)
        return found


class Unanswered(Struct, frozen=True):
    """A weekly night that opened although nobody had answered."""

    began: float
    table: str


class Night(Struct, frozen=True):
    id: int
    """Its buttons carry this. Each week of a weekly night has a new one."""
    when: LocalTime
    caller: int
    """0 for an anonymous admin."""
    topic: int | None = None
    topic_name: str = ""
    usual: LocalTime | None = None
    """For a weekly night, its weekday and time in this week. `when` differs if this week's has been moved."""
    real_cards: bool = False
    answers: dict[int, bool] = {}
    """Whether each person who has answered is coming, in the order of their answers."""
    posted_in: int | None = None
    """The chat in which its message has been posted, if it has been."""
    message: int | None = None
    unattended: int = 0
    """At how many weekly nights in a row nobody has answered or played."""
    last_week: Unanswered | None = None
    missed_at: float = 0
    """When the bot last found a week missed. If the clock later shows an earlier time, it was fast then."""

    @property
    def coming(self) -> list[int]:
        return [who for who, is_coming in self.answers.items() if is_coming]

    def due(self, zone: str) -> float:
        begins = self.when.moment(zone)
        next_step = begins - NOTICE_SECONDS if self.posted_in is None else begins
        return min(next_step, self.last_week.began + EVENING_SECONDS) if self.last_week else next_step

    def following(self, id_: int, zone: str, now: float) -> "Night | None":
        """The next of a weekly night that has not been missed already. A single night has none."""
        if self.usual is None:
            return None
        # This week's may have been moved as far as next week's hour, which must not then open twice.
        after = max(self.usual.moment(zone), self.when.moment(zone), now - LATEST_SECONDS)
        return self._in_the_week_of(self.usual.weekly_after(after, zone), id_)

    def rewound(self, id_: int, zone: str, now: float) -> "Night | None":
        """The coming week's night, if a fast clock has made this weekly night skip it."""
        if self.usual is None or now >= self.missed_at:
            return None
        usual = self.usual.weekly_after(now, zone)
        if usual.day >= self.usual.day:
            return None
        return replace(self._in_the_week_of(usual, id_), unattended=0, last_week=None, missed_at=0)

    def _in_the_week_of(self, usual: LocalTime, id_: int) -> "Night":
        return replace(self, id=id_, when=usual, usual=usual, answers={}, posted_in=None, message=None)

    def without(self, gone: Collection[int]) -> "Night":
        return replace(self, answers={who: answer for who, answer in self.answers.items() if who not in gone})

    def renumbered(self, number: Callable[[int], int]) -> "Night":
        answers = {number(who): answer for who, answer in self.answers.items()}
        return replace(self, caller=self.caller and number(self.caller), answers=answers)


class Asked(Struct, frozen=True):
    """A /night that waits for the group to choose its time zone."""

    words: str
    caller: int
    time: float


class Nights(Struct, frozen=True):
    zone: str
    """A copy of the group's, so that the document alone says when it is due."""
    single: Night | None = None
    weekly: Night | None = None
    asked: Asked | None = None

    def __iter__(self) -> Iterator[Night]:
        """The planned nights, the earliest first."""
        return iter(sorted(filter(None, (self.single, self.weekly)), key=lambda night: night.when.moment(self.zone)))

    def due(self) -> float | None:
        return min((night.due(self.zone) for night in self), default=None)

    def find(self, id_: int) -> Night | None:
        return next((night for night in self if night.id == id_), None)

    def with_night(self, night: Night) -> "Nights":
        return replace(self, weekly=night) if night.usual else replace(self, single=night)

    def without(self, night: Night) -> "Nights":
        return replace(self, weekly=None) if night.usual else replace(self, single=None)


def merged(older: Nights | None, newer: Nights, number: Callable[[int], int]) -> Nights:
    """Where both groups have planned a night of one sort, the newer group's is the later word."""
    nights = older or Nights(newer.zone)
    for night in newer:
        nights = nights.with_night(night.renumbered(number))
    return nights


class Wish(Struct, frozen=True):
    """A night as far as it has been asked for. Buttons carry it from one question to the next."""

    day: int | None = None
    minute: int | None = None
    weekly: bool = False
    real_cards: bool = False
    moves: int = 0
    """The id of the night that it takes the place of, once the asker has said that it should."""
