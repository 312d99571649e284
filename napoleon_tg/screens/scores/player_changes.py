"""What is asked before a change to the roster, what is announced after it, and why one is refused.

An announcement has no button, so it stays in the chat as the record of who did what.
"""

from collections.abc import Sequence

from ...scoreboard.roster import LONGEST_NAME, MOST_MEMBERS, Member, NoJoin
from ...table import Person
from ..common.buttons import Verb
from ..common.names import label, mention, typed_name
from ..screen import Screen, Toast, bold, screen
from ..words import Words
from .history import admin_name
from .player_buttons import Action, player_button
from .players import back_to_list

MOST_NAMED = 12
"""How many people an announcement names."""


def ask_for_names(t: Words) -> Screen:
    text = t("Who plays here without Telegram? Reply to this message with their names, such as: Nonna, Zio Gino")
    return screen(text, keyboard=[[player_button(t("Cancel"), Action.ADD, verb=Verb.PROMPT)]])


def ask_for_name(member: Member, t: Words) -> Screen:
    text = t("What is {name} called in this group? Reply to this message with the name.", name=_name(member, t))
    return screen(text, keyboard=[[player_button(t("Cancel"), Action.NAME, member, verb=Verb.PROMPT)]])


def added(new: Sequence[Member], known: Sequence[Member], t: Words) -> Screen:
    welcome = [
        t("✅ Added: {names}", names=_names(new, t)),
        t("Seat them with /tally, and they are ranked like anyone."),
    ]
    there = [
        t("Already here: {names}", names=_names(known, t)),
        t("For someone else of the same name, add an initial."),
    ]
    return screen(welcome if new else "", there if known else "")


def renamed(before: Member, after: Member, by: Person | None, t: Words) -> Screen:
    names = {"admin": admin_name(by, t), "old": label(before.person, t), "new": _name(after, t)}
    return Screen(t("✏️ {admin} has renamed {old} to {new}.", **names))


def retired(member: Member, by: Person | None, t: Words) -> Screen:
    names = {"admin": admin_name(by, t), "name": _name(member, t)}
    if member.retired:
        return Screen(t("💤 {admin} has retired {name} from the ranking. Their record is kept.", **names))
    return Screen(t("✅ {admin} has brought {name} back into the ranking.", **names))


def erase_question(member: Member, t: Words) -> Screen:
    text = t(
        "Erase {name}, with their record and rating? They leave any match that they are in. This cannot be undone.",
        name=_name(member, t),
    )
    return _question(text, Action.ERASE, t, member)


def erased(by: Person | None, t: Words) -> Screen:
    return Screen(t("🗑 {admin} has erased that name and its record.", admin=admin_name(by, t)))


def join_question(entry: Member, member: Member, t: Words) -> Screen:
    text = t(
        "Are {entry} and {name} one person? Their points, matches and ratings become one record. "
        "You can separate them again.",
        entry=_name(entry, t),
        name=_name(member, t),
    )
    return _question(text, Action.JOIN, t, entry, member)


def claim(entry: Member, member: Member, t: Words) -> Screen:
    text = t(
        "🙋 {name} says: I am {entry}. If an admin confirms it, their records become one.",
        name=mention(member.person, label(member.person, t)),
        entry=_name(entry, t),
    )
    yes = player_button(t("Confirm"), Action.JOIN, entry, member, style="success")
    return screen(text, keyboard=[[yes, player_button(t("Decline"), Action.DECLINE, entry, member)]])


def claim_sent(t: Words) -> Toast:
    return Toast(t("Now an admin must confirm it."))


def declined(entry: Member, member: Member, t: Words) -> Screen:
    return Screen(t("{name} and {entry} stay apart.", name=label(member.person, t), entry=label(entry.person, t)))


def joined(entry: Member, before: Member, after: Member, by: Person | None, t: Words) -> Screen:
    text = t(
        "🔗 {admin} has joined {entry} and {old}. They have one record, as {new}.",
        admin=admin_name(by, t),
        entry=label(entry.person, t),
        old=label(before.person, t),
        new=_name(after, t),
    )
    return Screen(text)


def separate_question(entry: Member, member: Member, t: Words) -> Screen:
    text = t(
        "Separate {entry} from {name}? Each keeps what was scored under their own entry.",
        entry=_name(entry, t),
        name=_name(member, t),
    )
    return _question(text, Action.SEPARATE, t, entry)


def separated(entry: Member, member: Member, by: Person | None, t: Words) -> Screen:
    names = {"admin": admin_name(by, t), "entry": _name(entry, t), "name": _name(member, t)}
    return Screen(t("✂️ {admin} has separated {entry} from {name}.", **names))


def no_join(why: NoJoin, entry: Member, member: Member, t: Words) -> Toast:
    names = {"entry": label(entry.person, t), "name": label(member.person, t)}
    text = {
        NoJoin.BOTH_ON_TELEGRAM: t("{entry} and {name} are both on Telegram, so they cannot be joined.", **names),
        NoJoin.SAT_TOGETHER: t("{entry} and {name} have sat in one round, so they are two people.", **names),
        NoJoin.AT_A_TABLE: t("{entry} has a seat at a table. Try again when that match is over.", **names),
    }[why]
    return Toast(text, alert=True)


def entry_has_changed(t: Words) -> Toast:
    return Toast(t("That entry has changed. Send /players again."))


def not_a_member(member: Member, t: Words) -> Toast:
    return Toast(t("{name} is no member yet. They become one when they take a seat.", name=label(member.person, t)))


def on_telegram(typed: str, t: Words) -> Toast:
    text = t(
        "{name} is on Telegram, and becomes a member by taking a seat. I have added nobody.", name=typed_name(typed, t)
    )
    return Toast(text)


def erases_themselves(member: Member, t: Words) -> Toast:
    text = t(
        "{name} is on Telegram, so only they can erase their record, with /forgetme. You can retire them.",
        name=label(member.person, t),
    )
    return Toast(text)


def bad_name(typed: str, t: Words) -> Toast:
    text = t(
        "I cannot use {name} as a name, so nothing has changed. A name has a letter or an emoji, no @ or / in front, "
        "and at most {longest} characters.",
        name=bold(typed_name(typed, t)),
        longest=LONGEST_NAME,
    )
    return Toast(text)


def name_is_taken(member: Member, t: Words) -> Toast:
    return Toast(t("{name} is already a member. Choose another name.", name=label(member.person, t)))


def roster_is_full(t: Words) -> Toast:
    return Toast(t("A group can have up to {most} members, so I have added nobody.", most=MOST_MEMBERS), alert=True)


def _question(text: str, action: Action, t: Words, *entries: Member) -> Screen:
    yes = player_button(t("Confirm"), action, *entries, style="danger" if action is Action.ERASE else "success")
    return screen(text, keyboard=[[yes, back_to_list(t)]])


def _name(member: Member, t: Words) -> str:
    return bold(label(member.person, t))


def _names(members: Sequence[Member], t: Words) -> str:
    names = [label(member.person, t) for member in members[:MOST_NAMED]]
    return ", ".join([*names, "…"] if len(members) > MOST_NAMED else names)
