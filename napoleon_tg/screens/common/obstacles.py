"""Why a command or a button cannot be served here or now, with what to do instead."""

from collections.abc import Sequence

from ...table import MAX_ROUNDS, MAX_TARGET
from ...table.real.real_cards import MOST_GUESTS
from ..screen import Toast, bold
from ..words import Words
from .names import group_title


def group_only(t: Words) -> Toast:
    return Toast(t("That works in a group: add me to one, and send it there. To play here, send /practice."))


def send_it_there(titles: Sequence[str], t: Words) -> Toast:
    groups = t.one_of([bold(group_title(title, t)) for title in titles])
    return Toast(t("That works in a group: send it in {groups}. To play here, send /practice.", groups=groups))


def superseded(private: bool, t: Words) -> Toast:
    if private:
        return Toast(t("That match is over, and its group has a new table. If you sit at it, /hand sends your cards."))
    return Toast(t("That table is closed, and a new one is open. /table shows it."))


def too_many_tables(running: int, needed: int, most: int, t: Words) -> Toast:
    text = t(
        "At most {most} such tables can play here at once. Playing now: {running}. This lobby needs: {needed}. "
        "It stays open, so start it when a match has ended.",
        most=most,
        running=running,
        needed=needed,
    )
    return Toast(text, alert=True)


def at_most_tables(most: int, t: Words) -> Toast:
    text = t(
        "One person can be at {most} tables at once. First finish a match, /leave one, or send /end where you have "
        "opened a lobby.",
        most=most,
    )
    return Toast(text, alert=True)


def at_most_groups(most: int, t: Words) -> Toast:
    text = t("One person can play in {most} groups. Play in one of yours, or start afresh with /forgetme.", most=most)
    return Toast(text, alert=True)


def group_is_full(most: int, t: Words) -> Toast:
    return Toast(t("A group can have {most} tables at once. Try again when one has ended.", most=most), alert=True)


def enough_new_tables(t: Words) -> Toast:
    return Toast(t("You have opened very many tables today. Try again in a quarter of an hour."), alert=True)


def enough_new_groups(t: Words) -> Toast:
    return Toast(t("You have brought me to very many groups today. Someone else here can send /new."), alert=True)


def too_many_guests(t: Words) -> Toast:
    return Toast(
        t("Four or five play, and at least one of them is a member: so {most} guests at most.", most=MOST_GUESTS)
    )


def too_many_names(t: Words) -> Toast:
    return Toast(t("Four or five play at a table, so name five at most."))


def nameless_guest(t: Words) -> Toast:
    return Toast(t("A guest has no name. Put commas between names: <code>/tally 6 Nonna, Zio Gino</code>"))


def doubled_guest(t: Words) -> Toast:
    return Toast(t("Two guests have the same name. Tell them apart."))


def long_guest(most: int, t: Words) -> Toast:
    return Toast(t("A guest's name can have {most} characters at most.", most=most))


def not_seated_here(t: Words) -> Toast:
    return Toast(t("That person has no seat at this table."))


def nobody_seated(t: Words) -> Toast:
    return Toast(t("Nobody has a seat at this table."))


def private_only(bot: str, t: Words) -> Toast:
    return Toast(t("That works in my private chat: @{bot}", bot=bot))


def not_allowed(chat: int, t: Words) -> Toast:
    text = t("This group may not play here. Ask whoever hosts me to allow its id: <code>{id}</code>", id=chat)
    return Toast(text, alert=True)


def members_only(t: Words) -> Toast:
    text = t("I play only with the members of certain groups. If you are one, take a seat at a table there.")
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


def bad_tally(t: Words) -> Toast:
    text = t(
        "A match is 1 to {rounds} rounds, or up to {target} points. "
        "Try /tally, <code>/tally to 10</code> or <code>/tally 6 Nonna, Zio Gino</code>.",
        rounds=MAX_ROUNDS,
        target=MAX_TARGET,
    )
    return Toast(text)


def bad_practice(t: Words) -> Toast:
    return Toast(
        t("Practice is for four or five. Try /practice, <code>/practice 5</code> or <code>/practice easy</code>.")
    )


def already_in_practice(t: Words) -> Toast:
    return Toast(t("You are already practising: here are your cards. /leave ends that match."))


def no_table(t: Words) -> Toast:
    return Toast(t("No table is open here. Send /new to open one."))


def no_such_table(number: int, t: Words) -> Toast:
    return Toast(t("There is no Table {number} here. /table shows the tables that are open.", number=number))


def no_such_match(number: int, t: Words) -> Toast:
    return Toast(t("The history has no such number. Its newest is <code>/history {number}</code>", number=number))


def no_such_season(number: int, t: Words) -> Toast:
    return Toast(t("There is no such season. The newest is <code>/ranking season {number}</code>", number=number))


def no_match(t: Words, *, private: bool) -> Toast:
    if private:
        return Toast(t("You have no match yet. Send /practice here, or /new in a group."))
    return Toast(t("There is no score yet. Send /new to start a match."))


def not_playing(t: Words) -> Toast:
    return Toast(t("You are not in a match. Send /practice here, or /new in a group."))


def no_cards_yet(t: Words) -> Toast:
    return Toast(t("Your cards come in my private chat, with the next deal."))


def cards_are_real(t: Words) -> Toast:
    return Toast(t("You play with real cards, so I hold none for you. The score is in the group."))


def bad_link(t: Words) -> Toast:
    return Toast(t("That link leads to no open table. Go back to the group and take a seat there."))


def outsider(t: Words) -> Toast:
    return Toast(t("That table is for the members of its group. If you are one, use the buttons there."), alert=True)


def admins_only(t: Words) -> Toast:
    return Toast(t("Only an admin of this group can do that."))


def no_longer_stored(t: Words) -> Toast:
    return Toast(t("That is no longer stored."))


def unreadable(t: Words) -> Toast:
    return Toast(
        t("I cannot read what is stored for this, and have left it as it is. Tell whoever hosts me."), alert=True
    )


def failed(t: Words) -> Toast:
    return Toast(t("Something went wrong, and nothing has changed. Please try again."))


def too_fast(t: Words) -> Toast:
    return Toast(t("Easy! Wait a moment, then try again."))
