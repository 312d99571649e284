"""One person's record."""

from typing import NamedTuple

from ...rules import Role
from ...scoreboard import Record, Tally
from ...scoreboard.daily import Days
from ...table import Person
from ..common.names import label
from ..common.phrases import signed
from ..pictures.specs import Figure, Named, StatsCard
from ..play import daily
from ..screen import Screen, bold, dotted, plain, screen
from ..words import Words
from .ranking import rating, unsettled


class Card(NamedTuple):
    caption: Screen
    picture: StatsCard
    text: Screen
    """The record as text, which replaces the picture and its caption where a picture cannot be sent."""


def stats(
    person: Person, record: Record, partner: Person | None, where: str, t: Words, days: Days | None = None
) -> Card:
    standing = record.standing
    headline = (
        Figure(t("Points"), signed(standing.points)),
        Figure(t("Matches"), str(standing.matches)),
        Figure(t("Wins"), str(standing.wins)),
        Figure(t("Rating"), rating(record.skill)),
    )
    roles = {
        Role.GENERAL: t("Made as General"),
        Role.SECRETARY: t("Won as Secretary"),
        Role.DEFENDER: t("Won in defence"),
        Role.ALONE: t("Made alone"),
    }
    rows = [_figure(name, record.roles.get(role, Tally()), t) for role, name in roles.items()]
    lines = [f"{row.label}: {row.value}" for row in rows]
    if partner:
        together, name = _figure(t("Best partner"), record.partners[partner.id], t), label(partner, t)
        rows.append(Figure(together.label, together.value, who=Named(plain(name), t("Player"))))
        lines.append(f"{together.label}: {name}, {together.value}")
    rows.append(Figure(t("Best streak"), t.plural("{n} round won", "{n} rounds won", record.best_streak)))
    lines.append(f"{rows[-1].label}: {rows[-1].value}")
    name = label(person, t)
    heading, note = dotted(f"📇 {bold(name)}", where), unsettled(t) if record.skill.provisional else ""
    return Card(
        screen(heading, daily.record(days, t), note),
        StatsCard(Named(plain(name), t("Player")), plain(where), headline, tuple(rows)),
        screen(heading, [f"{figure.label}: {figure.value}" for figure in headline], lines, daily.record(days, t), note),
    )


def in_groups(count: int, t: Words) -> str:
    return t.plural("in {n} group", "in {n} groups", count)


def no_record(person: Person, t: Words, days: Days | None = None) -> Screen:
    if lines := daily.record(days, t):
        return screen(f"📇 {bold(label(person, t))}", lines, t("No round of a match has counted yet."))
    return Screen(
        t("{name} has no record yet. A round counts when two or more people play it in a group.", name=label(person, t))
    )


def only_your_own(t: Words) -> Screen:
    return Screen(t("Here, /stats is your own record. Ask for someone else's in your group."))


def _figure(name: str, tally: Tally, t: Words) -> Figure:
    share = tally.won / tally.played if tally.played else None
    return Figure(name, t("{won} of {played}", won=tally.won, played=tally.played), share)
