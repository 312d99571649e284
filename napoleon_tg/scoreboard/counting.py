"""What counts toward the scoreboard, and for whom."""

from collections import Counter

from msgspec.structs import replace
from openskill.models import PlackettLuce

from ..rules import Role
from ..table import NOBODY, Ending, Entry, TableView
from .finish import finishing_places
from .records import Record, Scoreboard, Skill, Standing, Tally, added, month_of


def count_round(board: Scoreboard, entry: Entry, now: float) -> Scoreboard:
    """A round counts for whoever held each seat at the deal, if that was two people or more."""
    outcome = entry.outcome
    for seat, user in _counted(entry).items():
        points, role = outcome.points[seat], outcome.role(seat)
        won = Tally(int(points > 0), 1)
        partner_seat = {Role.GENERAL: outcome.secretary, Role.SECRETARY: outcome.contract.general}.get(role)
        partner = None if partner_seat is None else entry.holders[partner_seat]
        record = board.records.get(user, Record())
        streak = record.streak + 1 if points > 0 else 0
        record = replace(
            record,
            roles=added(record.roles, {role: won}),
            partners=added(record.partners, {partner: won} if partner else {}),
            streak=streak,
            best_streak=max(record.best_streak, streak),
        )
        board = _credit(board, user, record, Standing(points=points), now)
    return board


def count_match(board: Scoreboard, table: TableView, now: float) -> Scoreboard:
    """A match, a win and a rating need more than half of the rounds played, by the match and by the person."""
    planned = len(table.sheet) if table.ending is Ending.COMPLETE else table.rounds
    if planned is None:
        return board  # Played to a score and cut short: there is no half to measure against.
    played = Counter(user for entry in table.sheet for user in _counted(entry).values())
    if 2 * sum(bool(_counted(entry)) for entry in table.sheet) <= planned:
        return board
    last = len(table.seats) + 1
    places = finishing_places(table.seats, table.totals)
    stayed = {seat.holder.id: place for seat, place in zip(table.seats, places, strict=True) if seat.holder}
    order = {user: stayed.get(user, last) for user, rounds in played.items() if 2 * rounds > planned}
    skills = _rate({user: board.records.get(user, Record()).skill for user in order}, order)
    for user, place in order.items():
        record = replace(board.records.get(user, Record()), skill=skills[user])
        board = _credit(board, user, record, Standing(matches=1, wins=int(place == 1)), now)
    return board


def forget(board: Scoreboard, user: int) -> Scoreboard:
    records = {
        other: replace(
            record, partners={partner: tally for partner, tally in record.partners.items() if partner != user}
        )
        for other, record in board.records.items()
        if other != user
    }
    return replace(
        board, records=records, monthly={other: own for other, own in board.monthly.items() if other != user}
    )


def _counted(entry: Entry) -> dict[int, int]:
    people = {seat: user for seat, user in enumerate(entry.holders) if user is not None}
    return {seat: user for seat, user in people.items() if user != NOBODY} if len(people) > 1 else {}


def _credit(board: Scoreboard, user: int, record: Record, gain: Standing, now: float) -> Scoreboard:
    monthly = board.this_month(now)
    return Scoreboard(
        board.records | {user: replace(record, standing=record.standing + gain)},
        month_of(now),
        monthly | {user: monthly.get(user, Standing()) + gain},
    )


def _rate(skills: dict[int, Skill], order: dict[int, int]) -> dict[int, Skill]:
    if len(skills) < 2:
        return skills
    model = PlackettLuce()
    teams = [[model.rating(skill.mu, skill.sigma)] for skill in skills.values()]
    rated = model.rate(teams, ranks=[order[user] for user in skills])
    return {
        user: Skill(team[0].mu, team[0].sigma, skill.matches + 1)
        for (user, skill), team in zip(skills.items(), rated, strict=True)
    }
