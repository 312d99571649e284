"""What the bot asks when a command could mean several tables or seats."""

from collections.abc import Sequence

from ...table import Person, Stage, TableView
from ...table.kinds import Room
from ..common.buttons import Verb, button
from ..common.names import label, name_at, seat_labels, table_number, table_title
from ..common.tags import for_a_button
from ..screen import Keyboard, Screen, Toast, bold, dotted, in_rows, plain, screen
from ..words import Words

MOST_SEATS = 40
"""Telegram limits the size of a keyboard. To free a seat that is not listed, an admin replies to its player."""


def which_table(tables: Sequence[TableView], verb: Verb, asker: int, t: Words, *, private: bool) -> Screen:
    """Asks which table a command is meant for. Only the person who sent it, or an admin, may answer."""
    question = {
        Verb.LEAVE_TABLE: t("Which table do you want to leave?"),
        Verb.PAUSE: t("Which table do you want to pause?"),
        Verb.SHOW: t("Which table do you want to see?"),
    }.get(verb) or t("Which match do you want to end? In a group, its players vote on that.")
    titles = [_title(table, asker, t, private) for table in tables]
    # A phone cuts a button's label short, so the text above the buttons says who plays at each table.
    rows = [
        dotted(bold(title), ", ".join(seat_labels(table.seats, t)[:5]))
        for table, title in zip(tables, titles, strict=True)
    ]
    keyboard: Keyboard = [
        [button(plain(title), verb, table, asker)] for table, title in zip(tables, titles, strict=True)
    ]
    one_try = verb in (Verb.LEAVE_TABLE, Verb.END) and any(table.kind.has_one_try for table in tables)
    warning = t("📅 The daily deal is your one try: given up, it is not ranked.") if one_try else ""
    return screen(question, rows, warning, keyboard=[*keyboard, [button(t("Cancel"), Verb.CANCEL, "", asker)]])


def which_seat(seats: Sequence[tuple[TableView, Person]], t: Words) -> Screen:
    keys = [
        button(
            dotted(str(table.number or ""), for_a_button(plain(name_at(table, person, t)))), Verb.FREE, table, person.id
        )
        for table, person in seats[:MOST_SEATS]
    ]
    question = t("Whose seat do you want to free? They cannot take it back.")
    return screen(question, keyboard=in_rows([*keys, button(t("Cancel"), Verb.CANCEL, "", 0)], 2))


def free_seat(table: TableView, person: Person, t: Words) -> Screen:
    question = dotted(bold(t("Free {name}'s seat?", name=name_at(table, person, t))), table_number(table.number, t))
    keys = [button(t("Cancel"), Verb.CANCEL, "", 0), button(t("Confirm"), Verb.FREE, table, person.id, "danger")]
    return screen([question, t("They cannot take it back.")], keyboard=[keys])


def another_table(room: Room, arguments: str, t: Words) -> Screen:
    text = {
        Room.LIVE: t("A match is under way here. Others can play at a table of their own."),
        Room.SLOW: t("A slow match is under way here. Others can play at a table of their own."),
        Room.REAL_CARDS: t("A match with real cards is under way here. Others can keep a score of their own."),
    }[room]
    return screen(text, keyboard=[[button(t("Open another table"), Verb.ANOTHER, "", arguments, "primary")]])


def opened(person: Person, t: Words) -> Screen:
    return Screen(t("✓ {name} has opened another table.", name=label(person, t)))


def not_your_question(t: Words) -> Toast:
    return Toast(t("That question is for someone else."))


def chosen(table: TableView, private: bool, t: Words) -> Screen:
    """The text that replaces a question once it is answered."""
    return Screen(f"✓ {_title(table, 0, t, private)}")


def seat_chosen(table: TableView, person: Person, t: Words) -> Screen:
    return Screen(f"✓ {name_at(table, person, t)}")


def cancelled(t: Words) -> Screen:
    return Screen(t("Cancelled. Nothing has changed."))


def _title(table: TableView, reader: int, t: Words, private: bool) -> str:
    room = {Room.LIVE: "", Room.SLOW: t("slow"), Room.REAL_CARDS: t("🃏 real cards")}[table.room]
    lobby = t("Lobby") if table.stage is Stage.LOBBY else ""
    if private:
        return dotted(table_title(table, t, table.seat_of(reader)), lobby, room)
    return dotted(lobby or table_number(table.number, t) or t("The match"), room)
