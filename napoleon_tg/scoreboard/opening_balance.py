"""The first items in the ledger of a group that has played under format 1. They still name people by user id."""

from msgspec.structs import replace

from ..table import Presence, Seat, totals
from ..table.shares import shares
from .finish import finishing_places
from .format1_history import History, Summary
from .ledger import Deal, Item, Match, Opening
from .match_result import MatchResult, Status, round_counts
from .records import Scoreboard


def opening_items(board: Scoreboard, history: History) -> list[Item]:
    rounds = {who: sum(tally.played for tally in record.roles.values()) for who, record in board.records.items()}
    records = {
        who: replace(record, standing=replace(record.standing, rounds=rounds[who]))
        for who, record in board.records.items()
    }
    monthly = {who: replace(own, carried=own.points) for who, own in board.monthly.items()}
    matches = [_carried(number, summary) for number, summary in enumerate(reversed(history.matches), 1)]
    return [Opening(Scoreboard(records, board.month, monthly)), *matches]


def _carried(number: int, match: Summary) -> Match:
    """A match of format 1 as a ledger item. It keeps the places that were announced, which went by seat."""
    seats = [Seat(presence=Presence.LEFT if seat in match.left else Presence.HERE) for seat in range(len(match.users))]
    by_seat, players = finishing_places(seats, totals(match.sheet, len(seats))), shares(match.sheet)
    stayed = [share.user == match.users[share.seat] and share.seat not in match.left for share in players]
    shared = any(round_counts(entry.holders) for entry in match.sheet)
    result = MatchResult(
        Status.CARRIED if shared else Status.ALONE,
        tuple(by_seat[share.seat] if shared and stayed[index] else 0 for index, share in enumerate(players)),
        tuple(index for index, share in enumerate(players) if share.user is not None and not stayed[index]),
    )
    marshals = tuple(name if user is None else None for user, name in zip(match.users, match.marshals, strict=True))
    deals = tuple(map(Deal.of, match.sheet))
    return Match(round(match.ended, 3), match.table, number, match.topic, marshals, deals, result, len(deals))
