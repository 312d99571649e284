"""The lobby of a match with real cards, the menus that arrange its seats, and what is said about them."""

from collections.abc import Sequence
from enum import StrEnum

from ...table import MAX_PLAYERS, MIN_PLAYERS, Person, Stage, TableView
from ...table.real import real_cards
from ...table.real.real_seats import key_of, removable
from ..common import phrases
from ..common.buttons import Verb, button, gap
from ..common.group_labels import labels
from ..common.names import label, mention, name_at, seat_labels, typed_name
from ..common.tags import for_a_button
from ..fit import BLANK, fitted
from ..scores.bookmarks import MatchMark
from ..scores.standings import not_ranked
from ..screen import Button, Keyboard, Screen, Toast, dotted, in_rows, plain, screen
from ..words import Words

PAGE_SIZE = 10


class Menu(StrEnum):
    """What a button of `Verb.SEAT_MENU` opens, as a message under the lobby."""

    MEMBERS = "members"
    ORDER = "order"
    GUESTS = "guests"


class Act(StrEnum):
    """What a button of `Verb.ARRANGE` does. Its argument goes on with whom it is about, and a number."""

    PAGE = "page"
    PICK = "pick"
    """Seats a member from the list. The number is the list's page."""
    MEANT = "meant"
    """Seats the member whom a typed name meant. The number is the place, and -1 is the last."""
    TAKE_OFF = "off"
    MOVE = "move"
    ENROL = "enrol"
    DONE = "done"


def real_lobby(table: TableView, t: Words) -> Screen:
    names = seat_labels(table.seats, t)
    rows = [f"{index + 1}. {_mentioned(table, index, name)}" for index, name in enumerate(names)]
    keys = [
        _act(f"✖ {_key_name(names[index])}", table, Act.TAKE_OFF, key_of(table.seats[index]))
        for index in removable(table)
    ]
    for place in table.keeping.gaps:
        keys.insert(place, gap(table))
    if any(table.guests):
        keys.append(button(t("⭐ Make member"), Verb.SEAT_MENU, table, Menu.GUESTS))
    elif table.keeping.gaps:
        keys.append(gap(table))
    # The rows that come and go are at the top, since a message grows upward.
    keyboard: Keyboard = [
        *in_rows(keys, 2),
        [members_button(table, t), button(t("↕️ Order"), Verb.SEAT_MENU, table, Menu.ORDER)],
        [button(t("Join"), Verb.JOIN, table, style="primary"), button(t("Leave"), Verb.LEAVE_LOBBY, table)],
        [button(t("Start match"), Verb.START, table, style="success" if len(names) >= MIN_PLAYERS else None)],
    ]
    heading = dotted(t("🃏 <b>Real cards</b>"), phrases.match_length(table.terms.length, t))
    about = "" if names else t("You play, and I keep the score. Join in the order that you sit, anticlockwise.")
    guests = ", ".join(name for name, guest in zip(names, table.guests, strict=True) if guest)
    guests = guests and t("👤 Guests: {names}", names=guests)
    lines = [heading, about, *rows, guests, BLANK, *_advice(table, t)]
    return fitted(lines, keyboard, [(BLANK, ""), (guests, "")], in_group=True)


def members_button(table: TableView, t: Words) -> Button:
    return button(t("➕ Members"), Verb.SEAT_MENU, table, Menu.MEMBERS)


def members_menu(table: TableView, members: Sequence[Person], page: int, t: Words) -> Screen:
    """The members who can be seated. One who has a seat keeps their button, so that no other moves."""
    pages = in_rows(members, PAGE_SIZE)
    page = min(page, len(pages) - 1)
    keys = [
        _act("✓ " * table.is_seated(member.id) + _key_name(label(member, t)), table, Act.PICK, member.id, page)
        for member in pages[page]
    ]
    last = [_act(t("Done"), table, Act.DONE, style="primary")]
    if len(pages) > 1:
        keys += [gap(table)] * (PAGE_SIZE - len(keys))
        before, after = (
            _act(sign, table, Act.PAGE, 0, (page + step) % len(pages)) for sign, step in (("‹", -1), ("›", 1))
        )
        last = [before, *last, after]
    if table.stage is not Stage.LOBBY:
        return screen(t("Which member takes the seat?"), keyboard=[*in_rows(keys, 2), last])
    seated = ", ".join(_mentioned(table, index, name) for index, name in enumerate(seat_labels(table.seats, t)))
    return screen(
        t("Tap the members who play, in the order that they sit."),
        t("Seated: {names}", names=seated) if seated else "",
        keyboard=[*in_rows(keys, 2), last],
    )


def order_menu(table: TableView, placed: int, t: Words) -> Screen:
    """Asks for the seats one by one, of which `placed` are settled. The buttons are by name, so they stay still."""
    keys = [
        gap(table, f"{index + 1}. {name}") if index < placed else _act(name, table, Act.MOVE, key, placed)
        for name, key, index in sorted(
            (_key_name(name), key_of(table.seats[index]), index)
            for index, name in enumerate(seat_labels(table.seats, t))
        )
    ]
    question = t("Who sits next, anticlockwise?") if placed else t("Who speaks first? The player on their right deals.")
    return screen(question, keyboard=[*in_rows(keys, 1), [_act(t("Done"), table, Act.DONE, style="primary")]])


def guests_menu(table: TableView, t: Words) -> Screen:
    """Every seat has a row, so that no button moves when a guest becomes a member."""
    keys = [
        _act(f"⭐ {_key_name(name)}", table, Act.ENROL, key_of(seat))
        if seat.guest
        else gap(table, f"✓ {_key_name(name)}")
        for seat, name in zip(table.seats, seat_labels(table.seats, t), strict=True)
    ]
    return screen(
        t("Which guest becomes a member? Members are ranked, with or without Telegram."),
        keyboard=[*in_rows(keys, 1), [_act(t("Done"), table, Act.DONE, style="primary")]],
    )


def which_is_meant(
    table: TableView, typed: str, members: Sequence[Person], place: int, t: Words, *, from_the_end: bool = False
) -> Screen:
    carried = place - len(table.seats) * from_the_end
    keys = [_act(_key_name(label(member, t)), table, Act.MEANT, member.id, carried) for member in members[:PAGE_SIZE]]
    return screen(
        t("Seat {number}: who do you mean by {name}?", number=place + 1, name=typed_name(typed, t)),
        keyboard=[*in_rows(keys, 2), [_act(t("Cancel"), table, Act.DONE)]],
    )


def were_seated(table: TableView, people: Sequence[Person], t: Words) -> Screen:
    names = t.all_of([mention(person, name_at(table, person, t)) for person in people])
    text = t("🃏 {names}: an admin has seated you at real cards. If you are not playing, tap Dispute.", names=names)
    return screen(text, keyboard=[[dispute_button(table, t)]])


def dispute_button(table: TableView, t: Words) -> Button | None:
    return button(t("⚠️ Dispute"), Verb.DISPUTE, table) if table.keeping.placed else None


def disputed(table: TableView, person: Person, number: int, t: Words) -> Screen:
    """`number` is the match's in /history, or 0 while it has none."""
    name = name_at(table, person, t)
    if number:
        text = t("⚠️ {name} disputes match {number}.", name=name, number=number)
    else:
        text = t("⚠️ {name} disputes the match with real cards.", name=name)
    sheet = button(t("Round by round"), Verb.SHEET, table, MatchMark(match=number)) if table.sheet else None
    return screen(
        [text, t("Nothing changes unless an admin voids it, in /history, once it is over.")], keyboard=[[sheet]]
    )


def group_is_told(t: Words) -> Toast:
    return Toast(t("The group has been told that you dispute it."))


def cannot_dispute(t: Words) -> Toast:
    return Toast(t("That is for players whom an admin has seated."))


def has_a_seat(person: Person, t: Words) -> Toast:
    return Toast(t("{name} has a seat.", name=label(person, t)))


def is_off(name: str, t: Words) -> Toast:
    return Toast(t("{name} is off the table.", name=name))


def is_a_member(person: Person, t: Words) -> Toast:
    return Toast(t("{name} is a member of this group.", name=label(person, t)))


def must_join(table: TableView, people: Sequence[Person], t: Words) -> Toast:
    names, join = t.all_of([label(person, t) for person in people]), labels(table, t).join
    text = t.plural(
        "{names} must tap {join}: only an admin can seat someone who has Telegram.",
        "{names} must each tap {join}: only an admin can seat someone who has Telegram.",
        len(people),
        names=names,
        join=join,
    )
    return Toast(text)


def out_of_reach(people: Sequence[Person], t: Words) -> Toast:
    names = t.all_of([label(person, t) for person in people])
    return Toast(t("I cannot seat someone who has left this group, or is at too many tables: {names}", names=names))


def named_twice(person: Person, t: Words) -> Toast:
    return Toast(t("{name} is in that list twice. Name each player once.", name=label(person, t)))


def not_your_table(t: Words) -> Toast:
    return Toast(t("Only this table's players can change it. Take a seat first."))


def admin_must_start(table: TableView, t: Words) -> Toast:
    text = t(
        "For a ranked match, an admin taps {start}, or two of you tap {join}. To play unranked, tap {start} again.",
        start=labels(table, t).start,
        join=labels(table, t).join,
    )
    return Toast(text, alert=True)


def one_for_the_seat(t: Words) -> Toast:
    return Toast(t("Name just one player for the empty seat: <code>/tally Zia</code>"))


def no_members(t: Words) -> Toast:
    return Toast(t("This group has no members yet. Name the players: <code>/tally Nonna, Gino</code>"))


def too_few_to_order(t: Words) -> Toast:
    return Toast(t("Seat the players first."))


def _key_name(name: str) -> str:
    return for_a_button(plain(name))


def _act(text: str, table: TableView, act: Act, who: object = 0, number: int = 0, style: str | None = None) -> Button:
    return button(text, Verb.ARRANGE, table, f"{act} {who} {number}", style)


def _mentioned(table: TableView, index: int, name: str) -> str:
    person = table.seats[index].person
    return mention(person, name) if person and person.id in table.keeping.placed else name


def _advice(table: TableView, t: Words) -> list[str]:
    if table.keeping.questions and len(table.seats) < MAX_PLAYERS:
        return [t("☝️ Scroll up, and tap who you meant.")]
    missing = MIN_PLAYERS - len(table.seats)
    if missing > 0:
        return [
            t.plural("It takes {n} more player to start.", "It takes {n} more players to start.", missing),
            t("Tap Join, or name the players: <code>/tally Nonna, Gino</code>"),
        ]
    if len(table.seated) < 2 or not real_cards.is_vouched_for(table):
        return [not_ranked(t, two_members=len(table.seated) > 1)]
    if table.keeping.placed:
        return [t("Ready to start. Not playing? Tap Leave.")]
    return [t("Ready to start, with room for a fifth.") if len(table.seats) < MAX_PLAYERS else t("Ready to start.")]
