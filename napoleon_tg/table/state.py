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
from .real.keeping import Keeping
from .sheet import Entry, totals
from .talk import Line, Talk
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
    """Counts the times that someone was asked to act, so that a late answer to an earlier prompt can be ignored."""
    since: float = 0
    """When the table began to wait for what it waits for now."""
    started: float | None = None
    """When the prompt was delivered, or proved undeliverable."""
    nudged: bool = False
    expires: float | None = None
    """When the table closes by itself. It is set for a lobby, a paused table and a match with real cards."""
    stood_in: float | None = None
    """When a computer first took this turn over."""
    run_out: bool = False
    """The player's time has run out, so the computer makes this move even if they come back."""
    stopped: float | None = None
    """When the table was paused."""


class _PublicPart(Struct, frozen=True, kw_only=True):
    """The part of a table that holds no secret."""

    id: str
    venue: Venue | None
    """Where the table is shown, or None for a match in a private chat."""
    terms: Terms
    turn_seconds: float
    opened_by: int | None = None
    stage: Stage = Stage.LOBBY
    seats: tuple[Seat, ...] = ()
    joining: tuple[Person, ...] = ()
    """The people who have tapped Join, but have yet to start the bot in private."""
    asked_start: bool = False
    """Start was tapped while someone was still joining, so the lobby asks whether to go without them."""
    former: tuple[Person, ...] = ()
    """People whose seat was taken over."""
    turn: int = 0
    """Counts moves and deals. A button drawn for another number is stale."""
    deals: int = 0
    holders: tuple[int | None, ...] = ()
    """The id of the user who held each seat at the latest deal, or None for a computer or a guest."""
    sheet: tuple[Entry, ...] = ()
    clock: Clock = Clock()
    paused: Pause | None = None
    break_turn: int | None = None
    """The turn in which the last break was taken."""
    end_votes: tuple[int, ...] = ()
    reposts: int = 0
    """Counts the requests to post the board again at the foot of the chat."""
    ending: Ending | None = None
    topic_name: str = ""
    barred: tuple[int, ...] = ()
    """The users whose seat an admin has freed. If one asks to be forgotten, their `fingerprint` replaces their id."""
    freed_by: tuple[int, ...] = ()
    """The players of this match who have freed someone else's seat, or may have done so as an anonymous admin."""
    rematch_of: tuple[str, ...] = ()
    """The ids of the finished tables whose players a rematch has already seated in this lobby."""
    redealt: bool = False
    """Everyone passed the deal before this one."""
    finished_by: int | None = None
    """The seat of the player who tapped Finish round in this round."""
    opened_as: MatchKind | None = None
    """The kind of match. It is None for a group's match and for practice, which `kind` tells apart by the venue."""
    number: int = 0
    """The table's number in its group or topic. It is 0 if no other match has run beside it."""
    last_round: Entry | None = None
    """With real cards, the round that will end the match once it is confirmed."""
    serials: tuple[int, ...] = ()
    """With real cards, the turn at which each round of the sheet was entered. No two entries share one."""
    dealt_ahead: tuple[tuple[int | None, ...], ...] = ()
    """After Undo, who held the seats in each later round. Entering those rounds again credits the same people."""
    passed: tuple[int, ...] = ()
    """The numbers of the prepared deals that everyone passed. Each is a round without points, and not on the sheet."""
    replay: bool = False
    """Whether this is a practice that replays the deal of a finished round."""
    contest: DailyDeal | None = None
    """The daily deal that this table is a try at. The field is stored, so it keeps its older name."""
    choices: dict[int, Choice] = {}
    """With real cards, what has been tapped so far to enter the round. Format 3 kept one for each seat."""
    keeping: Keeping = Keeping()
    counts_as_it_stands: bool = False
    """The match stopped early, and was not called off by its players. It is judged on the rounds that were played."""
    played_out_from: int = 0
    """The trick from which computers played everyone's cards in this round, or 0 if they did not."""
    rematched: bool = False
    """The match is over, and Rematch has brought its players to a lobby."""
    own_length: bool = False
    own_speed: bool = False
    """These two say what was asked for in this lobby, and so does not follow the group's settings."""

    @property
    def kind(self) -> MatchKind:
        return self.opened_as or (MatchKind.GROUP if self.venue else MatchKind.PRACTICE)

    @property
    def has_hints(self) -> bool:
        return self.kind.offers_hints and (self.terms.hints or not self.kind.is_in_group)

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
        if seat is None or self.seats[seat].automatic or self.clock.run_out or self._has_queued(seat):
            return None
        return self.seats[seat].person

    def _has_queued(self, seat: int) -> bool:
        """Whether this seat has queued a move. That is a secret, so a view says no, and `Table` overrides this."""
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
        """The guest's name for each seat of a match with real cards. Other kinds of match have no guests."""
        return () if self.kind.is_dealt else tuple(seat.guest for seat in self.seats)

    @property
    def people(self) -> tuple[Person, ...]:
        """Everyone whose name this table holds."""
        in_seats = (person for seat in self.seats for person in (seat.person, seat.successor) if person)
        return tuple(person for person in (*in_seats, *self.joining, *self.former) if person.id != NOBODY)

    @property
    def known(self) -> dict[int, Person]:
        """Everyone whose id this table holds, including those without a seat who opened it, voted or were barred."""
        barred = (user for user in self.barred if user > 0)
        users = (self.opened_by, self.keeping.admin, *self.end_votes, *barred)
        unseated = {user: Person(user, "") for user in users if user}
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
            return 2 if _has_missed_a_round(seat, self) else None

        needs = [(rank, index) for index, seat in enumerate(self.seats) if (rank := need(seat)) is not None]
        return tuple(index for _, index in sorted(needs))

    @property
    def votes_to_end(self) -> int:
        """How many more votes would end the table.

        It takes more than half of those who are asked, and all of them until the match is far enough to count.
        """
        asked = asked_to_end(self)
        by_majority = self.stage is Stage.LOBBY or is_far_enough(len(self.sheet), self.rounds)
        return max(1, len(asked) // 2 + 1 if by_majority else len(asked)) - len(asked & {*self.end_votes})

    def seat_open_to(self, user: int) -> int | None:
        """The seat that this user may take over, if any.

        Someone who has already played in this match can only take their own seat back. Otherwise they could swap a
        losing seat for a winning one.
        """
        deals = (self.holders, *(entry.holders for entry in self.sheet))
        had = {holders.index(user) for holders in deals if user in holders}
        return next((seat for seat in self.open_seats if not had or seat in had), None)

    def fingerprint(self, user: int) -> int:
        """A negative number that stands for a user. It identifies nobody, since thousands of users share each one."""
        return -1 - zlib.crc32(f"{self.id}:{user}".encode()) % 2**20

    def bars(self, user: int) -> bool:
        return bool(self.barred) and (user in self.barred or self.fingerprint(user) in self.barred)

    def is_seated(self, user: int) -> bool:
        return any(person.id == user for person in self.seated)

    def has_place_for(self, user: int) -> bool:
        """Whether this user has a seat, or gets one at the next deal."""
        return self.is_seated(user) or any(seat.successor and seat.successor.id == user for seat in self.seats)

    def is_present(self, user: int) -> bool:
        return any(person.id == user for person in self.present)

    def seat_of(self, user: int) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.person and seat.person.id == user), None)

    def with_seat(self, index: int, **changes: Any) -> Self:
        seats = (*self.seats[:index], replace(self.seats[index], **changes), *self.seats[index + 1 :])
        return replace(self, seats=seats)

    def with_fresh_panel(self, index: int) -> Self:
        return self.with_seat(index, resends=self.seats[index].resends + 1, reading=False, in_app=False)


class TableView(_PublicPart, frozen=True, kw_only=True):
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
    heard: Line | None = None


class Table(_PublicPart, frozen=True, kw_only=True):
    round: Round | None = None
    draft: Draft = Draft()
    ahead: dict[int, Ahead] = {}
    """The move that each seat has chosen before its turn."""
    prepared: tuple[str, ...] = ()
    """Rounds to play in place of shuffled ones. Each is the notation of a deal, with any moves already made."""
    made_for: tuple[int, ...] = ()
    """The numbers of this round's moves that were made for a person: by a computer, or from their queue."""
    secret: str = ""
    """The secret from which a daily deal's cards and computer moves are derived."""
    hinted_deal: int = 0
    """In practice, the number of the latest deal in which the player asked for a hint."""

    @property
    def counts_as_practice(self) -> bool:
        """Whether the current round goes into its player's practice record."""
        return self.kind is MatchKind.PRACTICE and not self.replay and self.hinted_deal != self.deals

    talk: Talk = Talk()

    @property
    def public(self) -> PublicView | None:
        return self.round.public if self.round else None

    def view(self) -> TableView:
        return TableView(shown=self.public, **{name: getattr(self, name) for name in _PublicPart.__struct_fields__})

    def player_view(self, seat: int) -> PlayerView:
        assert self.round is not None
        draft = self.draft if self.round.public.turn == seat else Draft()
        heard = self.talk.line and self.talk.shown_to(self.users[seat])
        return PlayerView(self.view(), self.round.view(seat), draft, self.queued(seat), heard)

    @property
    def talkers(self) -> tuple[int, ...]:
        """The users whose panels can show a line of Talk."""
        return tuple(person.id for person in self.readers if person.talks) if self.stage is Stage.PLAYING else ()

    def queued(self, seat: int) -> Play | Pass | None:
        ahead = self.ahead.get(seat)
        return ahead.move if ahead and ahead.on else None

    def without_ahead(self, seat: int) -> Self:
        return replace(self, ahead={other: ahead for other, ahead in self.ahead.items() if other != seat})

    def _has_queued(self, seat: int) -> bool:
        return self.queued(seat) is not None


def scorekeepers(table: _PublicPart) -> set[int]:
    """The users who run a match with real cards, seated or not: whoever opened it, and the admin who keeps it."""
    return set() if table.kind.is_dealt else {user for user in (table.opened_by, table.keeping.admin) if user}


def joined(table: _PublicPart) -> tuple[Person, ...]:
    """The seated people who took their seats themselves."""
    return tuple(person for person in table.seated if person.has_telegram and person.id not in table.keeping.placed)


def has_held_a_seat(table: _PublicPart, user: int | None) -> bool:
    return user is not None and (user in table.users or any(person.id == user for person in table.former))


def asked_to_end(table: _PublicPart) -> set[int]:
    """The users whose votes decide whether a table ends.

    Someone who has been away for a whole round is not asked, unless they vote. Nor is a scorekeeper who has left.
    With real cards that can leave nobody. Those whom an admin has seated are then asked, or else whoever votes.
    """
    keepers = {user for user in scorekeepers(table) if table.is_seated(user) or not has_held_a_seat(table, user)}
    gone = {seat.person.id for seat in table.seats if seat.person and _has_missed_a_round(seat, table)}
    asked = ({person.id for person in joined(table)} | keepers) - (gone - {*table.end_votes})
    if asked or table.kind.is_dealt:
        return asked
    return {person.id for person in table.seated if person.has_telegram} or {*table.end_votes}


def is_far_enough(played: int, planned: int | None) -> bool:
    """Whether so many rounds are over half of a match. A match to a target is far enough only when it is over."""
    return planned is not None and 2 * played > planned


def _has_missed_a_round(seat: Seat, table: _PublicPart) -> bool:
    return seat.automatic and len(table.sheet) > seat.away_from
