"""One match's score: the totals, the sheet behind them, and the list of past matches."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from string import ascii_uppercase

from babel.dates import format_skeleton
from msgspec import Struct

from ..scoreboard import finishing_places
from ..table import Entry, Presence, Seat, Stage, TableView, places, totals
from . import phrases
from .buttons import Verb, button
from .names import group_title, seat_labels
from .phrases import signed
from .screen import Screen, Toast, bold, dotted, plain, screen
from .words import Words

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
FROM_HISTORY = "h"


class Sheet(Struct, frozen=True):
    """A match's score, from its table or from a group's history."""

    table: str
    group_title: str | None
    seats: tuple[Seat, ...]
    entries: tuple[Entry, ...]
    over: bool
    rounds: int | None = None
    target: int | None = None
    ended: float = 0

    @classmethod
    def of(cls, table: TableView) -> "Sheet":
        title = table.venue.title if table.venue else None
        over = table.stage is Stage.OVER
        return cls(table.id, title, table.seats, table.sheet, over, table.rounds, table.terms.length.target)

    @property
    def totals(self) -> tuple[int, ...]:
        return totals(self.entries, len(self.seats))

    @property
    def places(self) -> tuple[int, ...]:
        """Until the end, whoever left may still come back."""
        return finishing_places(self.seats, self.totals) if self.over else places(self.totals)

    def winners(self, t: Words) -> list[str]:
        return [name for name, place in zip(seat_labels(self.seats, t), self.places, strict=True) if place == 1]


def standings(sheet: Sheet, t: Words, *, private: bool) -> Screen:
    more = button(t("Round by round"), Verb.SHEET, sheet.table) if sheet.entries else None
    return screen(
        _heading(sheet, t, private), total_lines(sheet, t, medals=sheet.over and bool(more)), keyboard=[[more]]
    )


def standings_toast(sheet: Sheet, t: Words, *, alert: bool) -> Toast:
    lines = total_lines(sheet, t, medals=False)
    toast = Toast("\n".join([_progress(sheet, t), "", *lines]) if alert else dotted(*lines), alert)
    return toast if toast.plain == plain(toast.text) else Toast("\n".join(lines), alert)


def total_lines(sheet: Sheet, t: Words, *, medals: bool) -> list[str]:
    rows = zip(sheet.places, sheet.seats, seat_labels(sheet.seats, t), sheet.totals, strict=True)
    lines = []
    for place, seat, name, total in sorted(rows, key=lambda row: row[0]):
        medal = f"{_MEDALS.get(place, '▫️')} " if medals else ""
        gone = t("left") if medals and seat.presence is Presence.LEFT else ""
        lines.append(dotted(f"{medal}{name} {bold(signed(total))}", gone))
    return lines


def round_by_round(sheet: Sheet, t: Words, *, private: bool, from_history: bool) -> Screen:
    """Columns go by letter, since five names do not fit side by side on a phone."""
    letters = ascii_uppercase[: len(sheet.seats)]

    rows: list[tuple[str, Sequence[str]]] = [("", letters)]
    for number, entry in enumerate(sheet.entries, 1):
        result = entry.outcome
        bid = phrases.short_bid(result.contract.bid, t).replace("\ufe0f", "").replace(" ", "")
        start = f"{number:>2} {'✓' if result.made else '✗'}{bid}"
        rows.append((start, [signed(points) for points in result.points]))
    rows.append((" =", [signed(total) for total in sheet.totals]))
    key = [f"{bold(letter)} {name}" for letter, name in zip(letters, seat_labels(sheet.seats, t), strict=True)]
    back = button(t("Back"), Verb.HISTORY) if from_history else button(t("Back"), Verb.STANDINGS, sheet.table)
    return screen(_heading(sheet, t, private), key, f"<pre>{_grid(rows)}</pre>", keyboard=[[back]])


def history(sheets: Sequence[Sheet], t: Words) -> Screen:
    if not sheets:
        return Screen(t("No match has been finished here yet. Send /new to play the first."))
    lines, buttons = [], []
    for number, sheet in enumerate(sheets, 1):
        day = format_skeleton("MMMd", datetime.fromtimestamp(sheet.ended, UTC), locale=t.language)
        lines.append(dotted(f"{number}. {day}", phrases.rounds(len(sheet.entries), t)))
        if winners := sheet.winners(t):
            lines.append(f"    🏆 {', '.join(winners)} {signed(sheet.totals[sheet.places.index(1)])}")
        buttons.append(button(str(number), Verb.SHEET, sheet.table, FROM_HISTORY))
    return screen(
        bold(t("📜 Last matches")), lines, t("Tap a number for its sheet."), keyboard=[buttons[:5], buttons[5:]]
    )


def _grid(rows: Sequence[tuple[str, Sequence[str]]]) -> str:
    margin = max(len(start) for start, _ in rows)
    column = max(4, *(len(cell) + 1 for _, cells in rows for cell in cells))
    grid = "\n".join(start.ljust(margin) + "".join(cell.rjust(column) for cell in cells) for start, cells in rows)
    # This selector keeps a suit from turning into an emoji, which is wider than a character.
    return re.sub("([♠♣♦♥])", "\\1\ufe0e", grid)


def _heading(sheet: Sheet, t: Words, private: bool) -> list[str]:
    title = t("Practice") if sheet.group_title is None else group_title(sheet.group_title, t)
    name = t("📊 Final score") if sheet.over else t("📊 Score")
    return [dotted(bold(name), title if private else ""), _progress(sheet, t)]


def _progress(sheet: Sheet, t: Words) -> str:
    played = len(sheet.entries)
    if not played:
        return t("No round is finished yet")
    if sheet.rounds and not sheet.over:
        return t("After round {number} of {total}", number=played, total=sheet.rounds)
    after = t.plural("After {n} round", "After {n} rounds", played)
    return after if sheet.over else dotted(after, t("first to {target}", target=sheet.target))
