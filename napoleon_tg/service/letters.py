"""Turns a table's events into letters, each in its reader's language."""

from collections.abc import Callable, Sequence
from typing import assert_never

from ..screens import Screen, Words, words
from ..screens.pictures.specs import Picture
from ..screens.play import ending, notices, podium, real_cards, results
from ..screens.screen import outlined
from ..store.letter_sorts import FinalPanel, TextLetter, with_picture
from ..store.outbox import Offer
from ..table import Ending, Event, Person, Presence, Stage, Table, TableView
from ..table.events import (
    Bumped,
    Ended,
    Freed,
    Joined,
    Nudged,
    PassedOut,
    Paused,
    Resumed,
    RoundEnded,
    StoodIn,
    TookOver,
    Undone,
    Voted,
)
from .work import Work, words_of


def tell(work: Work, table: Table, view: TableView, event: Event) -> None:
    t = words(table.terms.language)

    def to(person: Person, said: Callable[[Words], Screen], *, silent: bool = False) -> None:
        work.post(to_player(view, person, said(words_of(person)), silent=silent))

    match event:
        case Joined() | RoundEnded() if not view.kind.has_panels:
            pass  # The table's one message shows this already.
        case Undone(person, entry):
            work.announce(view, real_cards.undone(view, person, entry, t))
        case Joined(person):
            work.post(to_player(view, person, notices.welcome(view, words_of(person))), f"{table.id}:welcome")
        case RoundEnded():
            assert table.round is not None
            work.announce(view, results.round_result(view, table.round.kitty, t))
            for person in view.readers:
                result = results.round_result(view, table.round.kitty, words_of(person), reader=view.seat_of(person.id))
                work.post(_final_panel(view, person, result))
        case PassedOut():
            for person in view.readers:
                work.post(_final_panel(view, person, notices.passed_out(view, words_of(person))))
        case Ended() if not view.kind.has_podium:
            pass  # What there is to say depends on the others' results: see daily.py.
        case Ended():
            _ended(work, view)
        case Nudged(seat):
            _notice(work, view, notices.nudge(view, seat, t), notices.NUDGE)
        case StoodIn(seat):
            if not view.ending:
                _stood_in(work, view, seat)
        case Paused(by):
            _notice(work, view, notices.paused(view, by, t), notices.PAUSED)
        case Resumed(by):
            _notice(work, view, notices.resumed(view, by, t), notices.PAUSED)
        case Voted(person, agrees):
            _notice(work, view, ending.vote(view, person, agrees, t), notices.VOTE)
        case TookOver(seat, before):
            work.announce(view, notices.took_over(view, seat, t))
            if before and before.id not in (0, view.users[seat]):
                to(before, lambda t: notices.seat_lost(view, t), silent=True)
        case Bumped(person, instead):
            to(person, lambda t: notices.bumped(view, instead, t))
        case Freed(person, admin):
            work.announce(view, notices.freed(view, person, admin, t))
            if view.kind.has_panels:
                to(person, lambda t: notices.your_seat_freed(view, t), silent=True)
        case _:
            assert_never(event)


def buries_the_board(table: Table, events: Sequence[Event]) -> bool:
    """Whether these events post a notice that stays, so that the board must come back to the foot of the chat."""
    is_live = table.venue is not None and table.stage is Stage.PLAYING and not table.paused
    return is_live and any(isinstance(event, StoodIn | Resumed | Freed) for event in events)


def to_player(
    view: TableView, person: Person, screen: Screen, *, silent: bool = False, offer: Offer | None = None
) -> TextLetter:
    """A private message, in the topic where the person plays at this table and with the suit symbols they chose."""
    seat = view.seat_of(person.id)
    topic = None if seat is None else view.seats[seat].topic
    screen = outlined(screen) if person.outlined else screen
    return TextLetter(person.id, screen, topic, silent, offer)


def _final_panel(view: TableView, person: Person, screen: Screen) -> FinalPanel:
    text = to_player(view, person, screen)
    return FinalPanel(text.chat, text.screen, view.id, text.topic, silent=True)


def _notice(work: Work, view: TableView, screen: Screen, key: str) -> None:
    """Posts a notice in the table's group. It replaces an unsent notice with the same key."""
    work.announce(view, screen, key, offer=Offer(view.id, key), calls=key == notices.NUDGE)


def _stood_in(work: Work, view: TableView, seat: int) -> None:
    key, leaver = notices.away_key(seat), view.seats[seat].person
    _notice(work, view, notices.stood_in(view, seat, words(view.terms.language)), key)
    if view.kind.has_panels and leaver and leaver.id and view.seats[seat].presence is Presence.LEFT:
        # A new message: the panel is above their /leave, so an edit there would look like no answer.
        work.post(to_player(view, leaver, notices.you_left(view, words_of(leaver)), offer=Offer(view.id, key)))


def _ended(work: Work, view: TableView) -> None:
    t, venue = words(view.terms.language), view.venue
    if not view.deals:
        work.announce(view, notices.lobby_closed(view, t))
        return

    def chart(t: Words) -> Picture | None:
        return podium.chart(view, t)[1] if view.sheet else None

    if venue:
        work.announce(view, podium.podium(view, t, private=False), picture=chart(t))
    for person in _told_of_the_end(view):
        own = words_of(person)
        text = to_player(view, person, podium.podium(view, own, private=True, bot=work.bot), silent=True)
        work.post(with_picture(text, None if venue else chart(own)))
    for person in (seat.successor for seat in view.seats if seat.successor and seat.successor.id):
        work.post(to_player(view, person, notices.no_next_deal(view, words_of(person)), silent=True))


def _told_of_the_end(view: TableView) -> list[Person]:
    """Who is told in private that the match is over.

    If everyone has left, they are all told, since the last one to leave is waiting for an answer.
    """
    if view.ending is Ending.DESERTED and view.kind.has_panels:
        return [seat.person for seat in view.seats if seat.person and seat.person.id]
    return list(view.readers)
