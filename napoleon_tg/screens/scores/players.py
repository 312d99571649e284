"""/players: the list of a group's members, the menus that pick one, and each member's card."""

from collections.abc import Iterable, Sequence
from math import ceil

from msgspec.structs import replace

from ...scoreboard.finding import name_key
from ...scoreboard.roster import Member
from ...table import Person
from ..common.names import label
from ..common.tags import BUTTON_COLUMNS, for_a_button
from ..screen import Button, Screen, bold, dotted, in_rows, plain, screen
from ..words import Words
from .player_buttons import Action, player_button

PAGE_SIZE = 12
NO_TELEGRAM, RETIRED = "📵", "💤"
MOST_JOINED = 2
"""How many joined entries a card shows. The next appears when one has been separated."""


def member_list(members: Iterable[Member], page: int, t: Words) -> Screen:
    members = list(members)
    add = player_button(t("Add someone"), Action.ADD)
    if not members:
        text = t("Nobody has played here yet. Whoever takes a seat is a member, and so is anyone who is added.")
        return screen(text, keyboard=[[add]])
    shown, arrows = _paged(members, page, Action.LIST)
    lines = [_with_marks(label(member.person, t), member) for member in shown]
    marks = dotted(
        f"{NO_TELEGRAM} " + t("no Telegram") if any(not member.has_telegram for member in shown) else "",
        f"{RETIRED} " + t("retired") if any(member.retired for member in shown) else "",
    )
    claim = any(not member.has_telegram for member in members)
    return screen(
        [dotted(bold(t("👥 Players")), str(len(members))), *lines],
        marks,
        keyboard=[
            arrows,
            [add, player_button(t("Manage"), Action.PICK, page=page)],
            [player_button(t("I am one of the 📵"), Action.PICK_OWN) if claim else None],
        ],
    )


def pick_to_manage(members: Iterable[Member], page: int, t: Words) -> Screen:
    return _menu(t("Whose entry?"), members, page, Action.PICK, Action.CARD, t)


def pick_own(members: Iterable[Member], page: int, t: Words) -> Screen:
    text = t("Are you listed as having no Telegram? Tap your name, and an admin will be asked to confirm.")
    return _menu(text, (each for each in members if not each.has_telegram), page, Action.PICK_OWN, Action.CLAIM, t)


def pick_same(member: Member, members: Iterable[Member], page: int, t: Words) -> Screen:
    others = (each for each in members if each != member and not (each.has_telegram and member.has_telegram))
    text = t("Which other entry is {name}?", name=bold(label(member.person, t)))
    return _menu(text, others, page, Action.PICK_SAME, Action.ASK_TO_JOIN, t, member)


def card(member: Member, joined: Sequence[Member], t: Words) -> Screen:
    """One member, with what can be done to their entry. `joined` are the entries that were joined to it."""
    joined, own_name = joined[:MOST_JOINED], label(member.person.unlabelled, t)
    lines = [
        f"👤 {bold(label(member.person, t))}",
        "" if member.has_telegram else f"{NO_TELEGRAM} " + t("Plays without Telegram."),
        t("On Telegram: {name}", name=own_name) if member.nickname else "",
        f"{RETIRED} " + t("Retired from the ranking.") if member.retired else "",
        *(t("Includes the record of {name}.", name=label(entry.person, t)) for entry in joined),
    ]
    retire = (t("Bring back"), Action.BRING_BACK) if member.retired else (t("Retire"), Action.RETIRE)
    separate = (
        player_button(t("Separate {name}", name=button_label(entry.person, t)), Action.ASK_TO_SEPARATE, entry)
        for entry in joined
    )
    claim = player_button(t("That's me"), Action.CLAIM, member)
    erase = player_button(t("Erase"), Action.ASK_TO_ERASE, member)
    return screen(
        lines,
        keyboard=[
            [player_button(t("Rename"), Action.NAME, member), player_button(*retire, member)],
            [player_button(t("Use the Telegram name"), Action.UNNAME, member) if member.nickname else None],
            [player_button(t("Same person as…"), Action.PICK_SAME, member)],
            *([key] for key in separate),
            [] if member.has_telegram else [claim, erase],
            [back_to_list(t)],
        ],
    )


def button_label(person: Person, t: Words) -> str:
    return for_a_button(plain(label(person, t)))


def back_to_list(t: Words) -> Button:
    return player_button(t("Back"), Action.LIST)


def _menu(
    text: str, members: Iterable[Member], page: int, menu: Action, then: Action, t: Words, *first: Member
) -> Screen:
    shown, arrows = _paged(members, page, menu, *first)
    keys = [player_button(for_a_button(plain(label(member.person, t))), then, *first, member) for member in shown]
    rows = in_rows(keys, 2 if len(keys) > 6 or all(len(key.label) <= BUTTON_COLUMNS for key in keys) else 1)
    return screen(text, "" if keys else t("There is nobody to choose."), keyboard=[*rows, arrows, [back_to_list(t)]])


def _paged(members: Iterable[Member], page: int, menu: Action, *first: Member) -> tuple[list[Member], list[Button]]:
    """One page of the members, by name with the retired last, and the buttons that turn it. The pages go round."""
    in_order = sorted(
        members, key=lambda each: (each.retired, name_key(replace(each, tag="").person.full_label), each.tag)
    )
    pages = max(1, ceil(len(in_order) / PAGE_SIZE))
    page = min(page, pages - 1)
    turns = ((f"‹ {(page - 1) % pages + 1}/{pages}", page - 1), (f"{(page + 1) % pages + 1}/{pages} ›", page + 1))
    arrows = [player_button(text, menu, *first, page=to % pages) for text, to in turns if pages > 1]
    return in_order[page * PAGE_SIZE :][:PAGE_SIZE], arrows


def _with_marks(name: str, member: Member) -> str:
    return " ".join(filter(None, [name, "" if member.has_telegram else NO_TELEGRAM, RETIRED * member.retired]))
