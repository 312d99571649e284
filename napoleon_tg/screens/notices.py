"""What a table tells people between the results. None of it depends on anyone's cards or role."""

from collections.abc import Sequence

from ..table import Ending, Pause, Person, Presence, TableView
from .board import back_button, resume_button
from .buttons import Verb, button
from .names import label, mention, seat_labels, table_title
from .phrases import gist
from .screen import Screen, dotted, plain, screen
from .words import Words


def welcome(table: TableView, t: Words) -> Screen:
    return screen(
        t("🎩 You have a seat in <b>{group}</b>.", group=table_title(table, t)),
        t("Now go back to the group. Your cards arrive here once someone there taps Start match."),
        gist(t),
        keyboard=[[button(t("How to play"), Verb.RULES)]],
    )


def passed_out(table: TableView, t: Words) -> Screen:
    return Screen(t("🔄 Everyone passed in {group}. The cards are dealt again.", group=table_title(table, t)))


def nudge(table: TableView, seat: int, t: Words) -> Screen:
    person = table.seats[seat].person
    assert person is not None
    name = mention(person, seat_labels(table.seats, t)[seat])
    return Screen(t("⏰ {name}, the table is waiting for you. Soon a computer stands in.", name=name))


def stood_in(table: TableView, seat: int, t: Words) -> Screen:
    name = seat_labels(table.seats, t)[seat]
    text = {
        Presence.BLOCKED: t("💤 I cannot write to {name}, so a computer stands in until they unblock me.", name=name),
        Presence.LEFT: t("👋 {name} has left the match, and a computer stands in.", name=name),
    }.get(table.seats[seat].presence) or t("💤 {name} is away, so a computer stands in until they are back.", name=name)
    return Screen(text)


def you_left(table: TableView, t: Words) -> Screen:
    text = t(
        "👋 You have left the match in {group}, and a computer plays for you. "
        "A round that you were dealt still counts.",
        group=table_title(table, t),
    )
    return screen(text, keyboard=[[back_button(table, t)]])


def paused(table: TableView, t: Words) -> Screen:
    if table.paused is Pause.BREAK:
        text = t("⏸ The table is paused for a break. Any player can resume it.")
    else:
        text = t("⏸ Most players are away, so the table is paused. It keeps for a week, and any player can resume it.")
    return screen(text, keyboard=[[resume_button(table, t)]])


def resumed(t: Words) -> Screen:
    return Screen(t("▶️ The match goes on."))


def took_over(table: TableView, seat: int, t: Words) -> Screen:
    return Screen(t("🔁 {name} takes over a seat, with its score.", name=seat_labels(table.seats, t)[seat]))


def seat_lost(table: TableView, t: Words) -> Screen:
    return Screen(t("🔁 Someone has taken over your seat in {group}.", group=table_title(table, t)))


def bumped(table: TableView, t: Words) -> Screen:
    return Screen(
        t("The player whose seat you wanted in {group} is back, so it is no longer free.", group=table_title(table, t))
    )


def lobby_closed(table: TableView, t: Words) -> Screen:
    if table.ending is Ending.EXPIRED:
        return Screen(t("⌛ Nobody started within an hour, so the lobby has expired. Send /new for another."))
    return Screen(t("The lobby is closed. Send /new for another."))


def end_vote(table: TableView, voter: Person, t: Words) -> Screen:
    seat = table.seat_of(voter.id)
    name = label(voter, t) if seat is None else seat_labels(table.seats, t)[seat]
    missing = table.votes_to_end
    if not table.deals:
        return Screen(
            t.plural(
                "{name} wants to close the lobby. It takes /end from {n} more player, or from an admin.",
                "{name} wants to close the lobby. It takes /end from {n} more players, or from an admin.",
                missing,
                name=name,
            )
        )
    return Screen(
        t.plural(
            "{name} wants to end the match. It takes /end from {n} more player in this round, or from an admin.",
            "{name} wants to end the match. It takes /end from {n} more players in this round, or from an admin.",
            missing,
            name=name,
        )
    )


def which_table(tables: Sequence[TableView], verb: Verb, t: Words) -> Screen:
    question = t("Which table do you want to leave?") if verb is Verb.QUIT else t("Which table do you want to pause?")
    titles = [table_title(table, t) for table in tables]
    # Two topics of one group share its title, and so may two groups.
    labels = [
        dotted(title, ", ".join(seat_labels(table.seats, t)) if titles.count(title) > 1 else "")
        for table, title in zip(tables, titles, strict=True)
    ]
    return screen(
        question, keyboard=[[button(plain(text), verb, table)] for table, text in zip(tables, labels, strict=True)]
    )
