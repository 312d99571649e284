"""The group's one live message: the lobby, and then the board."""

from itertools import chain

from ...table import Ending, Stage, TableView
from ..common.buttons import Verb, back_button, button, chat_link, resume_button
from ..common.names import table_number
from ..fit import fitted
from ..screen import Button, Keyboard, Screen, bold, dotted, screen
from ..words import Words
from .lobby import lobby
from .next_game import next_game_button
from .real_cards import score_pad
from .round_text import absences, names_in_play, pause, round_savings, round_text


def board(table: TableView, bot: str, t: Words) -> Screen:
    if table.stage is Stage.LOBBY:
        return lobby(table, bot, t)
    score = button(t("Score"), Verb.SCORE, table)
    if table.stage is Stage.OVER:
        return numbered(screen(_closed(table, t), keyboard=[[score]] if table.sheet else []), table, t)
    if not table.kind.is_dealt:
        return numbered(score_pad(table, t), table, t)
    absent = any(seat.person and seat.automatic for seat in table.seats)
    # The rows that never change come last, since a message grows upward.
    keyboard: Keyboard = [
        [button(t("Take over a seat"), Verb.TAKE_SEAT, table) if table.open_seats and table.has_next_round else None],
        [resume_button(table, t) if table.paused else back_button(table, t) if absent else None],
        [next_game_button(t)],
        [Button(t("My hand ↗"), url=chat_link(bot)), button(t("Peek"), Verb.PEEK, table), score],
    ]
    names = names_in_play(table, t)
    text, absent_lines = round_text(table, names, t), absences(table, names, t)
    lines = [
        bold(table_number(table.number, t)) if table.number else "",
        bold(text.heading),
        text.note,
        *text.table_lines,
        *text.stakes,
        pause(table, t),
        *absent_lines,
    ]
    savings = chain(round_savings(table, text, names, t), ((line, "") for line in reversed(absent_lines)))
    return fitted(lines, keyboard, savings, in_group=True)


def numbered(said: Screen, table: TableView, t: Words) -> Screen:
    """Puts the table's number above a message, since a group may be watching several tables."""
    return Screen(f"{bold(table_number(table.number, t))}\n{said.text}", said.keyboard) if table.number else said


def _closed(table: TableView, t: Words) -> str:
    if table.deals:
        return dotted(t("🎩 <b>Napoleon</b>"), t("this table is closed"))
    return t("🎩 This lobby has expired.") if table.ending is Ending.EXPIRED else t("🎩 This lobby was closed.")
