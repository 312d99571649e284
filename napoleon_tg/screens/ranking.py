"""The scoreboard across matches: a group's ranking, and one person's record."""

from collections.abc import Sequence

from msgspec import Struct

from ..rules import Role
from ..scoreboard import Record, Standing, Tally
from ..scoreboard.records import PROVISIONAL_MATCHES, Skill
from ..table import Person
from .buttons import Verb, button
from .names import label, person_labels
from .phrases import signed
from .pictures.specs import Figure, Named, StatsCard
from .screen import Keyboard, Screen, bold, dotted, plain, screen
from .words import Words

PAGE_SIZE = 10
ALL_TIME, MONTH = "a", "m"


class Ranked(Struct, frozen=True):
    place: int
    person: Person
    standing: Standing
    skill: Skill


def ranking(rows: Sequence[Ranked], t: Words, *, monthly: bool, page: int, pages: int) -> Screen:
    period = MONTH if monthly else ALL_TIME
    heading = dotted(
        bold(t("🏆 Ranking")), t("this month") if monthly else t("all time"), f"{page + 1}/{pages}" if pages > 1 else ""
    )
    lines = [
        dotted(
            f"{row.place}. {name} {bold(signed(row.standing.points))}",
            f"🃏{row.standing.matches} 🏆{row.standing.wins} ⭐{_rating(row.skill)}",
        )
        for row, name in zip(rows, person_labels([row.person for row in rows], t), strict=True)
    ]
    key = [t("Points · 🃏 matches 🏆 wins ⭐ rating")]
    if any(row.skill.provisional for row in rows):
        key.append(t("? is provisional: under {count} matches", count=PROVISIONAL_MATCHES))
    keyboard: Keyboard = [
        [
            button(t("All time"), Verb.RANKING, "", f"{ALL_TIME}0", None if monthly else "primary"),
            button(t("This month"), Verb.RANKING, "", f"{MONTH}0", "primary" if monthly else None),
        ],
        [
            button(t("‹ Previous"), Verb.RANKING, "", f"{period}{page - 1}") if page else None,
            button(t("Next ›"), Verb.RANKING, "", f"{period}{page + 1}") if page + 1 < pages else None,
        ],
    ]
    if not rows:
        return screen(
            heading, t("No round has counted yet. A round counts when two or more people play it."), keyboard=keyboard
        )
    return screen(heading, lines, key, keyboard=keyboard)


def stats(person: Person, record: Record, partner: Person | None, where: str, t: Words) -> tuple[Screen, StatsCard]:
    """A caption that stands alone, and the card that goes with it."""
    standing = record.standing
    headline = (
        Figure(t("Points"), signed(standing.points)),
        Figure(t("Matches"), str(standing.matches)),
        Figure(t("Wins"), str(standing.wins)),
        Figure(t("Rating"), _rating(record.skill)),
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
    note = t("A rating has a ? until {count} matches.", count=PROVISIONAL_MATCHES) if record.skill.provisional else ""
    caption = screen(
        dotted(f"📇 {bold(name)}", where), [f"{figure.label}: {figure.value}" for figure in headline], lines, note
    )
    return caption, StatsCard(Named(plain(name), t("Player")), plain(where), headline, tuple(rows))


def in_groups(count: int, t: Words) -> str:
    return t.plural("in {n} group", "in {n} groups", count)


def no_record(person: Person, t: Words) -> Screen:
    return Screen(
        t("{name} has no record yet. A round counts when two or more people play it in a group.", name=label(person, t))
    )


def _figure(name: str, tally: Tally, t: Words) -> Figure:
    share = tally.won / tally.played if tally.played else None
    return Figure(name, t("{won} of {played}", won=tally.won, played=tally.played), share)


def _rating(skill: Skill) -> str:
    return f"{skill.rating}?" if skill.provisional else str(skill.rating)
