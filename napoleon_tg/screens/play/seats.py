"""Short confirmations for someone who takes a seat, leaves one or comes back."""

from ...table import Person, TableView
from ..common.group_labels import labels
from ..common.names import label, seat_labels, table_title
from ..screen import Screen, Toast
from ..words import Words


def table_open(t: Words) -> Toast:
    return Toast(t("The table is at the foot of the chat."))


def joined(table: TableView, t: Words) -> Toast:
    return Toast(t("You have a seat. Cards come in private.") if table.kind.has_panels else t("You have a seat."))


def press_start(url: str, t: Words) -> Toast:
    return Toast(t("First open my private chat and press Start, so that I can write to you."), url=url)


def still_joining(table: TableView, t: Words) -> Toast:
    text = t("Someone is still joining. Wait for them, or tap {start}.", start=labels(table, t).start_anyway)
    return Toast(text, alert=True)


def dealt(table: TableView, t: Words) -> Toast:
    if not table.kind.is_dealt:
        return Toast(t("Shuffle and deal!"))
    return Toast(t("Your cards are in my private chat: tap {hand}.", hand=labels(table, t).my_hand))


def stood_up(person: Person, t: Words) -> Toast:
    return Toast(t("{name} has left the table.", name=label(person, t)))


def stepped_out(table: TableView, t: Words) -> Screen:
    return Screen(t("You have left the rematch in {group}.", group=table_title(table, t)))


def under_way(t: Words) -> Toast:
    return Toast(t("It is under way, and you are in it."))


def now_paused(table: TableView, t: Words) -> Toast:
    return Toast(t("⏸ {group} is paused. Tap Resume to go on.", group=table_title(table, t)))


def takes_over(table: TableView, seat: int, t: Words) -> Toast:
    name = seat_labels(table.seats, t)[seat]
    return Toast(
        t("At the next deal you take over from {name}. Each of you keeps your own points.", name=name), alert=True
    )


def back_at_the_deal(t: Words) -> Toast:
    return Toast(t("This round was dealt without you, so you are back at the next deal."), alert=True)


def welcome_back(table: TableView, t: Words) -> Toast:
    return Toast(t("Welcome back! The break lasts until someone taps Resume.") if table.paused else t("Welcome back!"))


def goes_on(t: Words) -> Toast:
    return Toast(t("▶️ The match goes on."))


def vote_counted(table: TableView, t: Words) -> Toast:
    return Toast(t("Counted. The vote is on show in {group}.", group=table_title(table, t)))
