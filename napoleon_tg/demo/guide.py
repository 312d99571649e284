"""The next thing for the visitor to tap. The page has the words for each step."""

from collections.abc import Callable

from msgspec import Struct

from ..sandbox import Message, Person
from ..screens.common.buttons import Verb
from . import reading
from .actions import Side
from .party import Party


class Step(Struct, frozen=True, omit_defaults=True):
    name: str
    chat: Side | None = None
    message: int | None = None
    label: str | None = None
    """The button to point at, in that message."""
    person: int | None = None
    """The person to switch to."""


def next_step(party: Party, person: Person) -> Step:
    if party.followed_link(person):
        return Step("pressStart", "private")
    if reading.prompt(person):
        return Step("move", "private")
    table, lobby = reading.own_table(person), reading.lobby(party.group)
    if lobby and reading.table_of(lobby) in map(reading.own_table, party.people):
        lobby = None  # Its match has started, but the message has not been redrawn as a board yet.
    # Point to the lobby only if this person is not already playing in the group.
    if lobby and not reading.has_board(party.group, table):
        return _in_lobby(party, person, lobby)
    return _at_table(party, person, table) or _with_real_cards(party, person) or _looking_on(party, person)


def _in_lobby(party: Party, person: Person, lobby: Message) -> Step:
    if reading.is_joining(person, lobby) and _just_pressed_start(person):
        return Step("seating")
    runs_it = reading.has_real_cards(lobby) and reading.is_ready(lobby) and reading.keeps_score(party.group, person)
    if not (reading.is_seated(person, lobby) or runs_it):
        return Step("onlooker") if reading.is_full(lobby) else _point("join", "group", lobby, Verb.JOIN)
    if reading.has_real_cards(lobby):
        if reading.is_ready(lobby):
            return _point("keepScore", "group", lobby, Verb.START)
        return Step("gather", person=_first(party, lambda other: not reading.is_seated(other, lobby)))
    if reading.seat_to_fill(lobby):
        return Step("fill", "group")
    return _point("deal", "group", lobby, Verb.START, Verb.START_ANYWAY)


def _at_table(party: Party, person: Person, table: str | None) -> Step | None:
    """The next step at this person's own table. Other tables are ignored."""
    dealt = [other for other in party.people if reading.panel(other) and reading.own_table(other) == table]
    if (panel := reading.panel(person)) is None:
        return Step("nextDeal") if not dealt and reading.has_board(party.group, table) else None
    if (awaited := _first(party, lambda other: other in dealt and reading.prompt(other))) is not None:
        return Step("switch", person=awaited)
    if reading.button(panel, Verb.RESUME) or reading.button(panel, Verb.BACK):
        return _point("resume", "private", panel, Verb.RESUME, Verb.BACK)
    return Step("wait")


def _with_real_cards(party: Party, person: Person) -> Step | None:
    if reading.empty_seat(party.group):
        return Step("emptySeat", "group")
    if (pad := reading.score_pad(party.group, person)) is None:
        return None
    confirm = reading.button(pad, Verb.ENTER, "confirm")
    return Step("confirm", "group", pad.id, confirm.text) if confirm else Step("enter", "group")


def _looking_on(party: Party, person: Person) -> Step:
    group = party.group
    if (awaited := _first(party, reading.prompt)) is not None:
        return Step("switch", person=awaited)
    if reading.match_is_on(group):
        return Step("watch" if any(map(reading.panel, party.people)) else "nextDeal")
    if reading.newest(group, Verb.ENTER):
        return Step("onlooker")
    if podium := reading.podium(group, person) or reading.newest(group, Verb.REMATCH):
        return _point("rematch", "group", podium, Verb.REMATCH)
    if greeting := reading.newest(group, Verb.NEW):
        return _point("open", "group", greeting, Verb.NEW)
    return Step("new", "group")


def _first(party: Party, test: Callable[[Person], object]) -> int | None:
    return next((index for index, person in enumerate(party.people) if test(person)), None)


def _just_pressed_start(person: Person) -> bool:
    said = [message.text for message in person.chat.messages if message.sender is person]
    return bool(said) and said[-1].startswith("/start ")


def _point(name: str, side: Side, message: Message, *verbs: Verb) -> Step:
    label = next((button.text for verb in verbs if (button := reading.button(message, verb))), None)
    return Step(name, side, message.id, label)
