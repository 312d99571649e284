"""A group's ledger as the rows of a spreadsheet, and what is said about sending it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from enum import Enum, auto

from ...rules import Role
from ...rules.score import bid_of
from ...scoreboard import Scoreboard, Standing
from ...scoreboard.counting import count
from ...scoreboard.ledger import Adjustment, Item, Match, Opening, Scored, after_joins
from ...scoreboard.match_result import Status
from ...scoreboard.order import Period, in_order, standings_in
from ...scoreboard.records import added
from ...table import Person
from ...table.shares import shares
from ...zones import UTC, local
from ..common import phrases
from ..common.dates import zone_name
from ..common.names import group_title, label
from ..screen import Screen, Toast
from ..words import Words
from .history import standing_of
from .standings import computer_name

Cell = str | int | float | bool | datetime | None
Row = Sequence[Cell]


class Tab(Enum):
    STANDINGS = auto()
    MATCHES = auto()
    ROUNDS = auto()
    ADDED_POINTS = auto()


def headings(t: Words, zone: str = UTC) -> dict[Tab, tuple[str, list[str]]]:
    """The name and the first row of each sheet. A player's number stays when their name changes."""
    who, when = [t("Player no."), t("Player")], [t("Date ({zone})", zone=zone_name(zone, t)), t("Season")]
    standings = [t("Surname"), t("Points"), t("Opening balance"), t("Rounds"), t("Average"), t("Matches"), t("Wins")]
    rounds = [
        t("Role"),
        t("Bid"),
        t("Trump"),
        t("Tricks of the General's side"),
        t("Points"),
        t("Counted"),
        t("Real cards"),
    ]
    return {
        Tab.STANDINGS: (t("Standings"), [t("Place"), *who, *standings, t("Rating"), t("Added points")]),
        Tab.MATCHES: (
            t("Matches"),
            [t("Match"), *when, *who, t("Rounds"), t("Points"), t("Place"), t("Result"), t("Real cards")],
        ),
        Tab.ROUNDS: (t("Rounds"), [t("Match"), t("Round"), *when, *who, *rounds]),
        Tab.ADDED_POINTS: (
            t("Added points"),
            [t("No. in history"), *when, *who, t("Points"), t("Counted"), t("For the season")],
        ),
    }


class Rows:
    """Turns a ledger into rows.

    It adds up the standings itself, so they match the other sheets during a recount too.
    """

    def __init__(
        self,
        people: Mapping[int, Person],
        void: Iterable[str],
        t: Words,
        joined: Mapping[int, int] | None = None,
        retired: Iterable[int] = (),
        zone: str = UTC,
    ) -> None:
        self._joined, self._retired = joined or {}, frozenset(retired)
        self._people, self._void, self._t = people, frozenset(void), t
        self._board, self._zone = Scoreboard(), zone
        self._opening: dict[int, Standing] = {}
        self._added = Counter[int]()
        self._waiting: defaultdict[str, list[tuple[Scored, int]]] = defaultdict(list)
        """The rounds of each table, with their seasons. They wait here until the match's end gives it a number."""
        self._roles = {role: phrases.role_name(role, t) for role in Role}
        self._no_trump = t("NT")

    def of(self, items: Iterable[Item]) -> Iterator[tuple[Tab, Row]]:
        for item in items:
            self._board = count(self._board, item, self._void, self._joined)
            match item:
                case Opening(board):
                    self._opening = added(self._opening, {who: own.standing for who, own in board.records.items()})
                case Scored() if item.key not in self._void:
                    self._waiting[item.table].append((item, self._board.season.number))
                case Adjustment():
                    yield from ((Tab.ADDED_POINTS, row) for row in self._adjustment(item))
                case Match():
                    yield from ((Tab.MATCHES, row) for row in self._match(item))
                    yield from ((Tab.ROUNDS, row) for row in self._rounds(item.table, item))
        for table in list(self._waiting):
            yield from ((Tab.ROUNDS, row) for row in self._rounds(table, None))
        yield from ((Tab.STANDINGS, row) for row in self._standings())

    def _match(self, match: Match) -> Iterator[Row]:
        void, status = match.table in self._void, match.verdict.status
        result = standing_of(status, self._t, void=void)
        when = self._date(match.time), self._board.season.number
        for share, place in zip(shares(match.sheet), match.verdict.places, strict=True):
            who = self._who(share.user, match.marshals[share.seat], match.guests[share.seat : share.seat + 1])
            placed = place and not void and status in (Status.COUNTED, Status.CARRIED)
            yield (
                match.number,
                *when,
                *who,
                share.rounds,
                share.total,
                place if placed else None,
                result,
                bool(match.guests),
            )

    def _rounds(self, table: str, match: Match | None) -> Iterator[Row]:
        for scored, season in self._waiting.pop(table, ()):
            deal, result = scored.deal, scored.deal.entry.outcome
            start = match.number if match else None, scored.number, self._date(scored.time), season
            trump = self._no_trump if deal.strain.trump is None else phrases.symbol(deal.strain.trump)[0]
            counted = table not in self._void and deal.counts
            bid = (deal.tricks, trump, deal.taken) if bid_of(result) else (None, None, None)
            for seat, holder in enumerate(deal.holders):
                who = self._who(holder, match.marshals[seat] if match else None, scored.guests[seat : seat + 1])
                points = deal.points[seat], counted and holder is not None
                yield *start, *who, self._roles[result.role(seat)], *bid, *points, bool(scored.guests)

    def _adjustment(self, adjustment: Adjustment) -> Iterator[Row]:
        counted = adjustment.id not in self._void
        start = adjustment.number, self._date(adjustment.time), self._board.season.number
        for who, points in adjustment.points.items():
            self._added[after_joins(self._joined, who)] += points if counted else 0
            yield *start, *self._who(who, None), points, counted, adjustment.this_season

    def _date(self, time: float) -> datetime:
        return local(int(time), self._zone).replace(tzinfo=None)

    def _standings(self) -> Iterator[Row]:
        skills = {who: record.skill for who, record in self._board.records.items()}
        ranked = in_order(standings_in(self._board, Period.ALL_TIME, 0, self._people.keys() - self._retired), skills)
        retired = in_order(standings_in(self._board, Period.ALL_TIME, 0, self._retired), skills)
        for place, who, own, skill in (*ranked, *(row._replace(place=0) for row in retired)):
            points = own.points, self._opening.get(who, Standing()).points
            figures = own.rounds, round(own.average, 2), own.matches, own.wins, skill.rating, self._added[who]
            yield place or None, *self._who(who, None), self._people[who].surname or None, *points, *figures

    def _who(self, number: int | None, marshal: int | None, guest: Sequence[str] = ()) -> tuple[int | None, str]:
        """A player's number and name.

        With real cards, `guest` holds one name, which is empty if the player had left.
        """
        if number is None:
            return None, (guest[0] or self._t("Player")) if guest else computer_name(marshal, self._t)
        number = after_joins(self._joined, number)
        person = self._people.get(number)
        return number or None, (person and person.full_label) or self._t("Player")


def caption(title: str, t: Words) -> Screen:
    return Screen(t("📒 {group}: the standings, and every match and round.", group=group_title(title, t)))


def takes_a_while(t: Words) -> Toast:
    return Toast(t("There is a lot to write, so the file will take a minute or two."), alert=True)


def nothing_yet(t: Words) -> Toast:
    return Toast(t("There is nothing to export yet: no round has been scored."))


def too_many(minutes: int, t: Words) -> Toast:
    text = t.plural(
        "This scoreboard has just been exported several times. Ask again in {n} minute.",
        "This scoreboard has just been exported several times. Ask again in {n} minutes.",
        minutes,
    )
    return Toast(text, alert=True)


def no_files_here(reader: Person | None, bot: str, t: Words) -> Screen:
    if reader:
        return Screen(t("I may not post files here, so {name} gets it in private.", name=label(reader, t)))
    return Screen(t("I may not post files here. Start my private chat, @{bot}, and then send /export again.", bot=bot))


def failed(t: Words) -> Screen:
    return Screen(t("I could not send the file. Nothing is lost: try /export again later."))
