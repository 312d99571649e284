"""Rounds and matches by their results alone."""

from datetime import UTC, datetime

from msgspec.structs import replace

from napoleon_tg.rules import STAKES, Contract, Outcome, parse_bid
from napoleon_tg.scoreboard import Scoreboard
from napoleon_tg.scoreboard.counting import count
from napoleon_tg.scoreboard.ledger import Deal, Match, Scored
from napoleon_tg.scoreboard.match_result import judge
from napoleon_tg.table import Ending, Entry, Length, Person, Presence, Seat, Stage, Table, Terms, Venue

ANN, BO, CY, DI, ED = 11, 12, 13, 14, 15
FOUR = (ANN, BO, CY, DI)
NOW = datetime(2026, 3, 15, tzinfo=UTC).timestamp()


def round_(general, secretary, *, made=True, holders=FOUR):
    """`general` and `secretary` are seats, and a holder of None is a computer."""
    result = Outcome(Contract(general, parse_bid("8NT")), secretary, 8 if made else 7, ())
    points = tuple((1 if made else -1) * STAKES[len(holders)][result.role(seat)] for seat in range(len(holders)))
    return Entry(replace(result, points=points), holders)


def after(*sheet, board=None, users=None, left=(), length=None, ending=Ending.COMPLETE, now=NOW):
    """The scoreboard after a match with these rounds, in which `users` sat at the end."""
    board = board or Scoreboard()
    seats = tuple(
        Seat(user and Person(user, ""), presence=Presence.LEFT if user in left else Presence.HERE)
        for user in users or sheet[0].holders
    )
    terms = Terms(length=length or Length(len(sheet)))
    table = Table(id="t", venue=Venue("g", -1), terms=terms, turn_seconds=60, seats=seats, sheet=sheet)
    deals, result = tuple(map(Deal.of, sheet)), judge(replace(table, stage=Stage.OVER, ending=ending).view())
    for number, deal in enumerate(deals, 1):
        board = count(board, Scored(int(now), "t", number, deal))
    return count(board, Match(int(now), "t", 1, None, (), deals, result))
