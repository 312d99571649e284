"""The end of a match."""

from itertools import accumulate

from ...computer import Level
from ...table import Ending, TableView
from ..common import phrases
from ..common.buttons import Verb, button
from ..common.guide import add_to_a_group
from ..common.names import table_title
from ..pictures.specs import Chart, Line, Named
from ..scores.standings import Sheet, counts, total_lines
from ..screen import Button, Screen, bold, dotted, plain, screen
from ..words import Words
from .next_game import next_game_button
from .real_lobby import dispute_button


def podium(table: TableView, t: Words, *, private: bool, bot: str = "") -> Screen:
    heading = dotted(bold(t("🏁 Match over")), table_title(table, t) if private else "")
    why = why_it_ended(table, t)
    label = t("🔁 Play it again") if table.replay else t("Rematch")
    again = (
        button(label, Verb.REMATCH, table, style="primary")
        if not private or table.kind.offers_private_rematch
        else None
    )
    keyboard = [[dispute_button(table, t)], [again, None if private else next_game_button(t)]]
    if table.kind.offers_private_rematch and not table.replay:
        keyboard = [[again, _harder(table, t)], [add_to_a_group(bot, t) if bot else None]]
    real = "" if table.kind.is_dealt else t("🃏 Played with real cards")
    if not table.sheet:
        return screen([heading, why, t("No round was finished.")], keyboard=keyboard)
    sheet = Sheet.of(table)
    # There is only one blank line, so that a small phone can show the whole text under the picture.
    return screen(
        [heading, real, why, cheer(sheet, t)],
        [*total_lines(sheet, t, medals=True), *counts(sheet, t), "" if again else t("For a rematch, go to the group.")],
        keyboard=keyboard,
    )


def why_it_ended(table: TableView, t: Words) -> str:
    early = t("It was ended early.")
    return {
        Ending.STOPPED: early,
        Ending.EXPIRED: t("It was paused for a week, and has expired.")
        if table.kind.is_dealt
        else t("Nothing was entered for a day."),
        Ending.DESERTED: t("Everyone has left.") if table.kind.is_in_group else early,
    }.get(table.ending or Ending.COMPLETE, "")


def cheer(sheet: Sheet, t: Words) -> str:
    winners = sheet.winners(t)
    names = bold(t.all_of(winners))
    said = t.plural("🏆 {names} wins!", "🏆 {names} share the win!", len(winners), names=names)
    return said if winners else ""


def _harder(table: TableView, t: Words) -> Button | None:
    level = {Level.EASY: Level.NORMAL, Level.NORMAL: Level.HARD}.get(table.terms.level)
    return button(t("Harder level"), Verb.PRACTICE, "", f"{len(table.seats)} {level}") if level else None


def chart(table: TableView, t: Words) -> tuple[Screen, Chart]:
    """The chart of running totals, with its caption.

    Each seat has one line. It shows the player who earned a place in that seat, or else the person who held it longest.
    """
    rows, lines = Sheet.of(table).in_order(t), []
    for seat in range(len(table.seats)):
        scorer, name = max(
            (row for row in rows if row[0].share.seat == seat),
            key=lambda row: (bool(row[0].place) and not row[0].left, bool(row[0].person), row[0].share.rounds),
        )
        totals = tuple(accumulate(points or 0 for points in scorer.share.points))
        who = Named(plain(name), t("Player {number}", number=seat + 1))
        lines.append(Line(who, totals, 0 if scorer.left else scorer.place))
    subtitle = dotted(phrases.rounds(len(table.sheet), t), plain(table_title(table, t)))
    return Screen(t("📈 The running totals")), Chart(t("Final score"), subtitle, t("Round"), tuple(lines))
