"""A table: who sits where, how the match stands, and whom it is waiting for."""

import zlib
from enum import StrEnum
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from ..rules import Pass, Play, PublicView, Round, SeatView
from .daily_deal import DailyDeal
from .drafts import Ahead, Choice, Draft
from .kinds import MatchKind, Room
from .people import NOBODY, Person, Presence, Seat
from .sheet import Entry, totals
from .terms import MAX_ROUNDS, Speed, Terms


class Venue(Struct, frozen=True):
    """The group, and the forum topic, in which a table is shown."""

    group: str
    chat: int
    topic: int | None = None
    title: str = ""
    username: str | None = None
    silent: bool = False
    """Telegram refuses the bot's messages here, so the match goes on in private."""


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


class Ending(StrEnum):
    COMPLETE = "complete"
    STOPPED = "stopped"
    EXPIRED = "expired"
    DESERTED = "deserted"


class Pause(StrEnum):
    BREAK = "break"
    ABSENCE = "absence"


class Clock(Struct, frozen=True):
    prompt: int = 0
    """Counts the times that someone was asked to act."""
    since: float = 0
    """When the table began to wait for what it waits for now."""
    started: float | None = None
    """When the prompt was delivered, or proved undeliverable."""
    nudged: bool = False
    expires: float | None = None
    """For a lobby or a paused table."""
    stood_in: float | None = None
    """When a computer first took this turn over."""
    run_out: bool = False
    """This turn is the stand-in's, even if its player comes back."""
    stopped: float | None = None
    """When the table was paused."""


class _Open(Struct, frozen=True, kw_only=True):
    """The part of a table that holds no secret."""

    id: str
    venue: Venue | None
    """None for a match in private."""
    terms: Terms
    turn_seconds: float
    opened_by: int | None = None
    stage: Stage = Stage.LOBBY
    seats: tuple[Seat, ...] = ()
    joining: tuple[Person, ...] = ()
    """Tapped Join, and have yet to start the bot in private."""
    asked_start: bool = False
    former: tuple[Person, ...] = ()
    """People whose seat was taken over."""
    turn: int = 0
    """Counts moves and deals. A button drawn for another number is stale."""
    deals: int = 0
    holders: tuple[int | None, ...] = ()
    sheet: tuple[Entry, ...] = ()
    clock: Clock = Clock()
    paused: Pause | None = None
    break_turn: int | None = None
    """The turn in which the last break was taken."""
    end_votes: tuple[int, ...] = ()
    reposts: int = 0
    """Counts requests for the board at the foot of the chat."""
    ending: Ending | None = None
    topic_name: str = ""
    barred: tuple[int, ...] = ()
    """Those whose seat an admin has freed. Whoever is forgotten since stays as their `fingerprint`."""
    rematch_of: tuple[str, ...] = ()
    """The tables whose people have been brought to this lobby."""
    redealt: bool = False
    """Everyone passed the deal before this one."""
    finished_by: int | None = None
    """The seat that had the rest of this round played out."""
    opened_as: MatchKind | None = None
    """None for the kinds that the venue alone tells apart."""
    number: int = 0
    """Among the matches of its group or topic; 0 for one that has always been the only one."""
    last_round: Entry | None = None
    """With real cards, the round that will end the match once it is confirmed."""
    serials: tuple[int, ...] = ()
    """With real cards, the turn at which each round of the sheet was entered. No two entries share one."""
    dealt_ahead: tuple[tuple[int | None, ...], ...] = ()
    """After Undo, the holders of the rounds that follow the one to be entered. They were dealt once and for all."""
    passed: tuple[int, ...] = ()
    """The numbers of the prepared deals that everyone passed. Each is a round without points, and not on the sheet."""
    replay: bool = False
    """A practice on the deal of a finished round."""
    contest: DailyDeal | None = None
    """Others play the same deals. So there is one try, every trick is played, and the computers never vary."""

    @property
    def kind(self) -> MatchKind:
        return self.opened_as or (MatchKind.GROUP if self.venue else MatchKind.PRACTICE)

    @property
    def has_hints(self) -> bool:
        return self.kind is MatchKind.PRACTICE or (self.kind is MatchKind.GROUP and self.terms.hints)

    @property
    def room(self) -> Room:
        if not self.kind.is_dealt:
            return Room.REAL_CARDS
        return Room.SLOW if self.terms.speed is Speed.DAILY else Room.LIVE

    @property
    def public(self) -> PublicView | None:
        raise NotImplementedError

    @property
    def totals(self) -> tuple[int, ...]:
        return totals(self.sheet, len(self.seats))

    @property
    def rounds(self) -> int | None:
        """How many rounds the match has; None if it is played to a score."""
        length = self.terms.length
        return None if length.target else length.rounds or len(self.seats)

    @property
    def in_round(self) -> bool:
        return self.stage is Stage.PLAYING and self.public is not None and self.public.turn is not None

    @property
    def on_turn(self) -> int | None:
        """The seat that must act now."""
        return self.public.turn if self.public and self.in_round and not self.paused else None

    @property
    def prompted(self) -> Person | None:
        """The person who must act now."""
        seat = self.on_turn
        if seat is None or self.seats[seat].automatic or self.clock.run_out or self._moves_ahead(seat):
            return None
        return self.seats[seat].person

    def _moves_ahead(self, seat: int) -> bool:
        """Only the whole table knows."""
        return False

    @property
    def seated(self) -> tuple[Person, ...]:
        return tuple(seat.holder for seat in self.seats if seat.holder)

    @property
    def present(self) -> tuple[Person, ...]:
        return tuple(seat.person for seat in self.seats if seat.person and not seat.automatic)

    @property
    def readers(self) -> tuple[Person, ...]:
        """The people who get a panel."""
        if not self.kind.has_panels:
            return ()
        return tuple(
            seat.person for seat in self.seats if seat.person and seat.presence in (Presence.HERE, Presence.AWAY)
        )

    @property
    def users(self) -> tuple[int | None, ...]:
        return tuple(seat.person.id if seat.person else None for seat in self.seats)

    @property
    def marshals(self) -> tuple[int, ...]:
        return tuple(seat.marshal for seat in self.seats)

    @property
    def guests(self) -> tuple[str, ...]:
        """By seat, for a match with real cards. Any other has none."""
        return () if self.kind.is_dealt else tuple(seat.guest for seat in self.seats)

    @property
    def people(self) -> tuple[Person, ...]:
        """Everyone whose name this table holds."""
        in_seats = (person for seat in self.seats for person in (seat.person, seat.successor) if person)
        return tuple(person for person in (*in_seats, *self.joining, *self.former) if person.id != NOBODY)

    @property
    def known(self) -> dict[int, Person]:
        """Everyone whose id this table holds. Whoever opened it, voted or was barred need not be sitting here."""
        barred = (user for user in self.barred if user > 0)
        unseated = {user: Person(user, "") for user in (self.opened_by, *self.end_votes, *barred) if user}
        return unseated | {person.id: person for person in self.people}

    @property
    def has_next_round(self) -> bool:
        return len(self.sheet) + len(self.passed) + self.in_round < (self.rounds or MAX_ROUNDS)

    @property
    def open_seats(self) -> tuple[int, ...]:
        """The seats that a newcomer may take over, those that most need one first."""

        def need(seat: Seat) -> int | None:
            if seat.successor or not self.kind.has_computers:
                return None
            if seat.person is None:
                return 1
            if seat.presence is Presence.LEFT:
                return 0
            return 2 if seat.automatic and len(self.sheet) > seat.away_from else None

        needs = [(rank, index) for index, seat in enumerate(self.seats) if (rank := need(seat)) is not None]
        return tuple(index for _, index in sorted(needs))

    @property
    def votes_to_end(self) -> int:
        """How many more it takes: more than half of the people present. Who votes is present for that."""
        votes = {person.id for person in self.seated} & {*self.end_votes}
        return len(votes | {person.id for person in self.present}) // 2 + 1 - len(votes)

    def seat_open_to(self, user: int) -> int | None:
        """Who has had a seat in this match can take back only that one, or they could swap a loss for a lead."""
        deals = (self.holders, *(entry.holders for entry in self.sheet))
        had = {holders.index(user) for holders in deals if user in holders}
        return next((seat for seat in self.open_seats if not had or seat in had), None)

    def fingerprint(self, user: int) -> int:
        """Negative, and too short to lead to anyone: thousands of Telegram's users share each."""
        return -1 - zlib.crc32(f"{self.id}:{user}".encode()) % 2**20

    def bars(self, user: int) -> bool:
        return bool(self.barred) and (user in self.barred or self.fingerprint(user) in self.barred)

    def is_seated(self, user: int) -> bool:
        return any(person.id == user for person in self.seated)

    def has_place_for(self, user: int) -> bool:
        """They have a seat, or get one at the next deal."""
        return self.is_seated(user) or any(seat.successor and seat.successor.id == user for seat in self.seats)

    def is_present(self, user: int) -> bool:
        return any(person.id == user for person in self.present)

    def seat_of(self, user: int) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.person and seat.person.id == user), None)

    def with_seat(self, index: int, **changes: Any) -> Self:
        seats = (*self.seats[:index], replace(self.seats[index], **changes), *self.seats[index + 1 :])
        return replace(self, seats=seats)

    def with_fresh_panel(self, index: int) -> Self:
        return self.with_seat(index, resends=self.seats[index].resends + 1, reading=False)


class TableView(_Open, frozen=True, kw_only=True):
    """What the group may know."""

    shown: PublicView | None

    @property
    def public(self) -> PublicView | None:
        return self.shown


class PlayerView(Struct, frozen=True):
    """What one player may know."""

    table: TableView
    own: SeatView
    draft: Draft
    queued: Play | Pass | None = None


class Table(_Open, frozen=True, kw_only=True):
    round: Round | None = None
    draft: Draft = Draft()
    ahead: dict[int, Ahead] = {}
    """By seat."""
    choices: dict[int, Choice] = {}
    """By seat."""
    prepared: tuple[str, ...] = ()
    """The notation of each round, as far as it is given, in place of a shuffle."""
    made_for: tuple[int, ...] = ()
    """The numbers of this round's moves that were made for a person: by a computer, or from their queue."""
    secret: str = ""
    """Its contest's."""

    @property
    def public(self) -> PublicView | None:
        return self.round.public if self.round else None

    def view(self) -> TableView:
        return TableView(shown=self.public, **{name: getattr(self, name) for name in _Open.__struct_fields__})

    def player_view(self, seat: int) -> PlayerView:
        assert self.round is not None
        draft = self.draft if self.round.public.turn == seat else Draft()
        return PlayerView(self.view(), self.round.view(seat), draft, self.queued(seat))

    def queued(self, seat: int) -> Play | Pass | None:
        ahead = self.ahead.get(seat)
        return ahead.move if ahead and ahead.on else None

    def without_ahead(self, seat: int) -> Self:
        return replace(self, ahead={other: ahead for other, ahead in self.ahead.items() if other != seat})

    def _moves_ahead(self, seat: int) -> bool:
        return self.queued(seat) is not None
