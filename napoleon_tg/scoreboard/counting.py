"""What each item of the ledger adds to the sums."""

from collections.abc import Container, Mapping
from functools import partial

from msgspec.structs import replace

from ..rules import Role
from ..table.shares import shares
from ..table.terms import DAY
from .ledger import Adjustment, Item, Match, NewSeason, NewZone, Numbering, Opening, Scored, after_joins, renumbered
from .match_result import Status
from .rating import rate
from .records import Night, Record, Scoreboard, Season, Standing, Tally, added, combined, month_of

NIGHT_GAP_SECONDS = 6 * 3600

_NO_RECORD = Record()


def count(
    board: Scoreboard, item: Item, void: Container[str] = (), joined: Mapping[int, int] | None = None
) -> Scoreboard:
    """The sums after one more item. Whatever is named in `void` adds nothing."""
    number = partial(after_joins, joined or {})
    # A match's places go by its own numbers, two of which can turn out to be one person.
    # Nor is a member left off a season's podium because a second entry of theirs was.
    if joined and not isinstance(item, Match | NewSeason):
        item = renumbered(item, number)
    match item:
        case Scored() if counts(item, void):
            return _round(board, item)
        case Match() if item.table not in void:
            return _match(board, item, number)
        case Adjustment() if item.id not in void:
            return _adjustment(board, item)
        case NewSeason(time):
            return replace(board, season=Season(board.season.number + 1, time))
        case NewZone(zone=zone):
            return replace(board, zone=zone)
        case Opening(opening):
            return _opening(board, opening)
    return board


def counts(scored: Scored, void: Container[str]) -> bool:
    return scored.table not in void and scored.key not in void and scored.deal.counts


def begins_a_night(scored: Scored, last_round: int, tables: Container[str]) -> bool:
    """A long gap starts a new night, also one that a wrong clock has made. Within a match, it takes over a day."""
    return abs(scored.time - last_round) > (DAY if scored.table in tables else NIGHT_GAP_SECONDS)


def closed_season(board: Scoreboard, end: NewSeason) -> Season:
    standings = {who: own for who, own in board.season.standings.items() if who not in end.forgotten}
    skills = {who: board.records[who].skill for who in standings}
    return replace(board.season, standings=standings, ended=end.time, skills=skills)


def _round(board: Scoreboard, scored: Scored) -> Scoreboard:
    outcome, holders = scored.deal.entry.outcome, scored.deal.holders
    records, gains = {}, {}
    for seat, who in enumerate(holders):
        if not who:
            continue
        points, role = outcome.points[seat], outcome.role(seat)
        won = Tally(int(points > 0), 1)
        partner_seat = {Role.GENERAL: outcome.secretary, Role.SECRETARY: outcome.contract.general}.get(role)
        partner = None if partner_seat is None else holders[partner_seat]
        record = board.records.get(who, _NO_RECORD)
        streak = record.streak + 1 if points > 0 else 0
        gains[who] = Standing(points, rounds=1)
        records[who] = replace(
            record,
            standing=record.standing + gains[who],
            roles=added(record.roles, {role: won}),
            partners=added(record.partners, {partner: won}) if partner else record.partners,
            streak=streak,
            best_streak=max(record.best_streak, streak),
        )
    night = board.night if scored.slow else _night(board.night, scored, gains)
    return _credit(replace(board, night=night), records, gains, month_of(scored.time, board.zone), gains)


def _night(night: Night, scored: Scored, gains: dict[int, Standing]) -> Night:
    if begins_a_night(scored, night.last_round, night.tables):
        night = Night(scored.time)
    tables = tuple(dict.fromkeys((*night.tables, scored.table)))
    return replace(night, last_round=scored.time, tables=tables, standings=added(night.standings, gains))


def _match(board: Scoreboard, match: Match, number: Numbering) -> Scoreboard:
    records, gains, night = {}, {}, board.night
    if match.verdict.status is Status.COUNTED:
        placed = zip(shares(match.sheet), match.verdict.places, strict=True)
        best_last = sorted(placed, key=lambda pair: -pair[1])
        places = {number(share.user): place for share, place in best_last if share.user and place}
        before = {who: board.records.get(who, _NO_RECORD) for who in places}
        skills = rate({who: record.skill for who, record in before.items()}, places)
        for who, place in places.items():
            gains[who] = Standing(matches=1, wins=int(place == 1))
            records[who] = replace(before[who], standing=before[who].standing + gains[who], skill=skills[who])
    if match.table in night.tables:
        tables = tuple(table for table in night.tables if table != match.table)
        board = replace(board, night=replace(night, tables=tables, standings=added(night.standings, gains)))
    return _credit(board, records, gains, month_of(match.time, board.zone), gains) if gains else board


def _adjustment(board: Scoreboard, adjustment: Adjustment) -> Scoreboard:
    """The points are in no month, night or average."""
    gains = {who: Standing(points, carried=points) for who, points in adjustment.points.items()}
    before = {who: board.records.get(who, _NO_RECORD) for who in gains}
    records = {who: replace(record, standing=record.standing + gains[who]) for who, record in before.items()}
    season = replace(board.season, standings=added(board.season.standings, gains if adjustment.this_season else {}))
    return replace(board, records=board.records | records, season=season)


def _opening(board: Scoreboard, opening: Scoreboard) -> Scoreboard:
    """Adds an opening balance. The board has records already only if two groups' ledgers have been merged."""
    records = {
        who: combined([board.records[who], record]) if who in board.records else record
        for who, record in opening.records.items()
    }
    gains = {who: record.standing for who, record in opening.records.items()}
    return _credit(board, records, gains, opening.month, opening.monthly)


def _credit(
    board: Scoreboard, records: dict[int, Record], gains: dict[int, Standing], month: str, monthly: dict[int, Standing]
) -> Scoreboard:
    season = replace(board.season, standings=added(board.season.standings, gains))
    return replace(board.adding_to_month(month, monthly), records=board.records | records, season=season)
