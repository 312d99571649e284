"""A table before its first deal."""

from ...table import MAX_PLAYERS, MIN_PLAYERS, Presence, TableView
from ...table.draw import table_sizes
from ...table.lobby import computers
from ..common import phrases
from ..common.buttons import Invite, Verb, button, start_link
from ..common.names import listed, seat_labels
from ..screen import Button, Keyboard, Screen, dotted, screen
from ..words import Words
from .real_lobby import real_lobby


def lobby(table: TableView, bot: str, t: Words) -> Screen:
    if not table.kind.is_dealt:
        return real_lobby(table, t)
    rows = [
        f"{number}. {name}" + (" 💤" if seat.presence is not Presence.HERE else "")
        for number, (seat, name) in enumerate(zip(table.seats, seat_labels(table.seats, t), strict=True), 1)
    ]
    joining = listed(table.joining, table, t)
    if joining:
        rows.append(t("⏳ Joining: {names}", names=joining))
    taken = len(table.seats)
    if table.asked_start:
        start = button(t("Start without them"), Verb.START_ANYWAY, table, style="danger")
        advice = t("{names} must still press Start in my private chat. Wait, or go without?", names=joining)
    else:
        start = button(t("Start match"), Verb.START, table, style="success" if taken >= MIN_PLAYERS else None)
        advice = _advice(table, t)
    add = button(t("Add computer"), Verb.ADD_COMPUTER, table)
    remove = button(t("Remove computer"), Verb.REMOVE_COMPUTER, table)
    first_time = Button(t("First time? Take a seat ↗"), url=start_link(bot, Invite.JOIN, table.id))
    # The rows stay the same as the lobby fills, so that no button moves just as someone taps it.
    keyboard: Keyboard = [
        [button(t("Join"), Verb.JOIN, table, style="primary"), button(t("Leave"), Verb.LEAVE_LOBBY, table)],
        [add, remove],
        [start],
        [first_time],
    ]
    return screen(lobby_heading(table, t), rows, advice, keyboard=keyboard)


def lobby_heading(table: TableView, t: Words) -> list[str]:
    length = phrases.match_length(table.terms.length, t)
    return [dotted(t("🎩 <b>Napoleon</b>"), length), *phrases.unusual_terms(table.terms, t)]


def _advice(table: TableView, t: Words) -> str:
    taken = len(table.seats)
    if not taken:
        return t("Tap Join to take a seat.\nFour or five play at a table.")
    if taken < MIN_PLAYERS:
        missing = t.plural(
            "It takes {n} more player to start.", "It takes {n} more players to start.", MIN_PLAYERS - taken
        )
        return "\n".join([missing, t("Computers can fill seats.")])
    if taken < MAX_PLAYERS:
        return t("Ready to start, with room for a fifth.")
    if computers(table):
        return t("Ready to start. Whoever joins replaces a computer.")
    if taken == MAX_PLAYERS:
        return t("Ready to start. A sixth would make two tables.")
    sizes = table_sizes(taken)
    plan = [
        "• " + (t("{people} people", people=size) if size >= MIN_PLAYERS else t("{people} and a computer", people=size))
        for size in sizes
    ]
    return "\n".join([t("Start draws {count} tables by lot:", count=len(sizes)), *plan])
