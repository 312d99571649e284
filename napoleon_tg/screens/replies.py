"""One-line replies to commands and buttons that concern no move."""

from ..table import MAX_ROUNDS, MAX_TARGET, Person, TableView
from .names import label, seat_labels, table_title
from .screen import Toast
from .words import Words


def group_only(t: Words) -> Toast:
    return Toast(t("That works in a group: add me to one, and send it there. To play here, send /practice."))


def private_only(bot: str, t: Words) -> Toast:
    return Toast(t("That works in my private chat: @{bot}", bot=bot))


def not_allowed(chat: int, t: Words) -> Toast:
    text = t("This group may not play here. Ask whoever hosts me to allow its id: <code>{id}</code>", id=chat)
    return Toast(text, alert=True)


def not_understood(t: Words) -> Toast:
    return Toast(
        t("I did not understand that. Play with the buttons; /hand sends your cards, and /help lists the rest.")
    )


def needs_a_person(t: Words) -> Toast:
    return Toast(t("I cannot tell who you are while you post as a group or a channel. Send that as yourself."))


def bad_length(t: Words) -> Toast:
    return Toast(
        t(
            "A match is 1 to {rounds} rounds, or up to {target} points. "
            "Try /new, <code>/new 6</code> or <code>/new to 10</code>.",
            rounds=MAX_ROUNDS,
            target=MAX_TARGET,
        )
    )


def bad_practice(t: Words) -> Toast:
    return Toast(
        t("Practice is for four or five. Try /practice, <code>/practice 5</code> or <code>/practice easy</code>.")
    )


def already_practising(t: Words) -> Toast:
    return Toast(t("You are already practising: here are your cards. /leave ends that match."))


def no_table(t: Words) -> Toast:
    return Toast(t("No table is open here. Send /new to open one."))


def no_match(t: Words, *, private: bool) -> Toast:
    if private:
        return Toast(t("You have no match yet. Send /practice here, or /new in a group."))
    return Toast(t("There is no score yet. Send /new to start a match."))


def not_playing(t: Words) -> Toast:
    return Toast(t("You are not in a match. Send /practice here, or /new in a group."))


def no_cards_yet(t: Words) -> Toast:
    return Toast(t("Your cards come in my private chat, with the next deal."))


def table_open(t: Words) -> Toast:
    return Toast(t("The table is at the foot of the chat."))


def joined(t: Words) -> Toast:
    return Toast(t("You have a seat. Your cards will come in my private chat."))


def press_start(url: str, t: Words) -> Toast:
    return Toast(t("First open my private chat and press Start, so that I can write to you."), url=url)


def still_joining(t: Words) -> Toast:
    return Toast(t("Someone is still joining. Wait for them, or tap Start without them."), alert=True)


def dealt(t: Words) -> Toast:
    return Toast(t("Your cards are in my private chat: tap My hand."))


def bad_link(t: Words) -> Toast:
    return Toast(t("That link leads to no open table. Go back to the group and tap Join there."))


def outsider(t: Words) -> Toast:
    return Toast(t("That table is for the members of its group. If you are one, use the buttons there."), alert=True)


def stood_up(person: Person, t: Words) -> Toast:
    return Toast(t("{name} has left the table.", name=label(person, t)))


def takes_over(table: TableView, seat: int, t: Words) -> Toast:
    name = seat_labels(table.seats, t)[seat]
    return Toast(t("At the next deal you take over from {name}, with that seat's score.", name=name), alert=True)


def welcome_back(t: Words) -> Toast:
    return Toast(t("Welcome back! The match goes on."))


def now_paused(table: TableView, t: Words) -> Toast:
    return Toast(t("⏸ {group} is paused. Tap Resume to go on.", group=table_title(table, t)))


def admins_only(t: Words) -> Toast:
    return Toast(t("Only an admin of this group can change that."))


def saved(t: Words) -> Toast:
    return Toast(t("Saved."))


def review_sent(t: Words, *, private: bool) -> Toast:
    return Toast(t("The review is on its way.") if private else t("The review is on its way to your private chat."))


def no_longer_stored(t: Words) -> Toast:
    return Toast(t("That is no longer stored."))


def forgotten(t: Words) -> Toast:
    return Toast(t("Done. Your name and your record are erased."))


def kept(t: Words) -> Toast:
    return Toast(t("Nothing was erased."))
