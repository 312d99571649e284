"""The part of private /stats that is about playing alone."""

from ...computer import Level
from ...rules import Role
from ...scoreboard.daily import Days
from ...scoreboard.practice import PracticeRecord, Sums, added
from ..common import phrases
from ..screen import Screen, bold, screen
from ..words import Words


def record(practice: PracticeRecord, days: Days, t: Words) -> Screen | None:
    """None if there is nothing to show yet. `days` is the record of the person's own daily deals."""
    if not (practice.by_level or days.best_streak):
        return None
    levels = [_level(level, practice.by_level[level], t) for level in Level if level in practice.by_level]
    streak = t("🔥 Days in a row: {streak} (best {best})", streak=days.streak, best=days.best_streak)
    par = t("📅 Par beaten: {won} of {played}", won=days.won, played=days.played) if days.played else ""
    return screen(
        [bold(t("🤖 Your practice")), t("Rounds, and points a round.") if levels else ""],
        [line for lines in levels for line in lines],
        [streak if days.best_streak else "", par, _left_out(t)],
    )


def no_record(t: Words) -> Screen:
    return screen(t("You have no record yet. /practice starts one, and so does /daily."), _left_out(t))


def _left_out(t: Words) -> str:
    return t("Replays, and rounds with a hint, are left out.")


def _level(level: Level, roles: dict[Role, Sums], t: Words) -> list[str]:
    return [
        bold(_line(phrases.level_name(level, t), added(roles.values()), t)),
        *(f"• {_line(phrases.role_name(role, t), roles[role], t)}" for role in Role if role in roles),
    ]


def _line(name: str, sums: Sums, t: Words) -> str:
    return f"{name}: {phrases.rounds(sums.rounds, t)}, {phrases.average(sums.average, t)}"
