"""What a table tells people between the results. None of it depends on anyone's cards or role.

A notice says who did what, and offers the next step as a button. Once `is_open` is false for the notice's key, the
painter deletes it from a group, and takes its button off in private.
"""

from ...table import Ending, Pause, Person, Presence, Stage, TableView
from ...table.kinds import Room
from ..common.buttons import Verb, back_button, button, resume_button
from ..common.group_labels import labels
from ..common.names import mention, name_at, seat_labels, table_title
from ..common.phrases import gist, time_left
from ..common.settings import suits_offer
from ..learn.lessons import learn_button
from ..screen import Screen, dotted, screen
from ..words import Words

PAUSED, VOTE, NUDGE, BROUGHT = "paused", "vote", "nudge", "brought"


def away_key(seat: int) -> str:
    return f"away{seat}"


def is_open(key: str, table: TableView) -> bool:
    """Whether the step that this notice offers is still to be taken."""
    away = {away_key(index): seat.automatic and not seat.successor for index, seat in enumerate(table.seats)}
    steps = {PAUSED: table.paused, VOTE: table.end_votes, NUDGE: table.clock.nudged and table.prompted, **away}
    steps[BROUGHT] = table.stage is Stage.LOBBY
    return table.stage is not Stage.OVER and bool(steps.get(key))


def welcome(table: TableView, t: Words) -> Screen:
    return screen(
        t("🎩 You have a seat in <b>{group}</b>.", group=table_title(table, t)),
        t(
            "Now go back to the group. Your cards arrive here once someone there taps {start}.",
            start=labels(table, t).start,
        ),
        gist(t),
        keyboard=[[learn_button(t), button(t("How to play"), Verb.RULES)], [suits_offer(t)]],
    )


def passed_out(table: TableView, t: Words) -> Screen:
    said = t("🔄 Everyone passed: no points.") if table.passed else t("🔄 Everyone passed: a new deal.")
    return Screen(dotted(said, table_title(table, t)))


def nudge(table: TableView, seat: int, t: Words) -> Screen:
    person = table.seats[seat].person
    assert person is not None
    name = mention(person, seat_labels(table.seats, t)[seat])
    waiting = t("{name}, the table is waiting for you.", name=name)
    then = t("{time}, and then a computer stands in.", time=time_left(table.turn_seconds, t))
    return screen([waiting, then], keyboard=[[button(t("My hand ↗"), Verb.HAND, table)]])


def stood_in(table: TableView, seat: int, t: Words) -> Screen:
    name = seat_labels(table.seats, t)[seat]
    if not table.kind.has_computers:
        left = t("👋 {name} has left the match.", name=name)
        return screen(left, keyboard=[[back_button(table, t)]])
    text = {
        Presence.BLOCKED: t("💤 I cannot write to {name}, so a computer stands in until they unblock me.", name=name),
        Presence.LEFT: t("👋 {name} has left the match, and a computer stands in.", name=name),
    }.get(table.seats[seat].presence) or t("💤 {name} is away, so a computer stands in until they are back.", name=name)
    return screen(text, keyboard=[[back_button(table, t)]])


def you_left(table: TableView, t: Words) -> Screen:
    text = t(
        "👋 You have left the match in {group}, and a computer plays for you. "
        "A round that you were dealt still counts.",
        group=table_title(table, t),
    )
    return screen(text, keyboard=[[back_button(table, t)]])


def paused(table: TableView, by: Person | None, t: Words) -> Screen:
    if by and table.paused is Pause.BREAK:
        text = t("⏸ {name} has paused the table for a break. Any player can resume it.", name=name_at(table, by, t))
    else:
        text = t("⏸ With its players away, the table is paused. It keeps for a week, and any player can resume it.")
    return screen(text, keyboard=[[resume_button(table, t)]])


def resumed(table: TableView, by: Person | None, t: Words) -> Screen:
    if by is None:
        return Screen(t("▶️ The match goes on."))
    return Screen(t("▶️ {name} has ended the pause. The match goes on.", name=name_at(table, by, t)))


def took_over(table: TableView, seat: int, t: Words) -> Screen:
    return Screen(t("🔁 {name} plays from this deal on.", name=seat_labels(table.seats, t)[seat]))


def seat_lost(table: TableView, t: Words) -> Screen:
    return Screen(t("🔁 Someone has taken over your seat in {group}.", group=table_title(table, t)))


def bumped(table: TableView, instead: int | None, t: Words) -> Screen:
    lost = t(
        "The player whose seat you wanted in {group} is back, so it is no longer free.", group=table_title(table, t)
    )
    if instead is None:
        return Screen(lost)
    name = seat_labels(table.seats, t)[instead]
    moved = t("At the next deal you take over from {name} instead. If you would rather not, send /leave.", name=name)
    return screen(lost, moved)


def brought(table: TableView, person: Person, t: Words) -> Screen:
    text = t(
        "🔁 {name} wants a rematch in <b>{group}</b>, so you have a seat. Your cards arrive here when it starts.",
        name=name_at(table, person, t),
        group=table_title(table, t),
    )
    return screen(text, keyboard=[[button(t("Leave the rematch"), Verb.LEAVE_LOBBY, table)]])


def no_next_deal(table: TableView, t: Words) -> Screen:
    return Screen(
        t("The match in {group} has ended before your deal came. Join the next one there!", group=table_title(table, t))
    )


def freed(table: TableView, person: Person, by: Person | None, t: Words) -> Screen:
    admin = name_at(table, by, t) if by else t("An admin")
    return Screen(t("🚪 {admin} has freed the seat of {name}.", admin=admin, name=name_at(table, person, t)))


def your_seat_freed(table: TableView, t: Words) -> Screen:
    return Screen(t("🚪 An admin has freed your seat in {group}.", group=table_title(table, t)))


def lobby_closed(table: TableView, t: Words) -> Screen:
    if table.ending is not Ending.EXPIRED:
        text = t("The lobby is closed.")
    elif table.room is Room.SLOW:
        text = t("⌛ Nobody started within a week, so the lobby has expired.")
    else:
        text = t("⌛ Nobody started within an hour, so the lobby has expired.")
    return screen(text, keyboard=[[button(t("Open a table"), Verb.NEW)]])
