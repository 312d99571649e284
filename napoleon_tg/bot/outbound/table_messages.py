"""A table's board and panels: what each chat should show, and whether that takes an edit or a new message."""

import time
from dataclasses import dataclass
from enum import IntEnum

from msgspec.structs import replace

from ...chat_ids import is_group
from ...screens import Screen, words
from ...screens.common.buttons import message_link
from ...screens.fit import folded
from ...screens.play import notices
from ...screens.play.board import board
from ...screens.play.moves import MOST_GAPS
from ...screens.play.panel import panel
from ...screens.screen import outlined
from ...store.outbox import LiveMessages, Shown
from ...table import Presence, Stage, Table
from ...table.kinds import Room

ATTENTIVE_SECONDS = 10
"""A player who tapped this recently is looking, so their turn can come as a silent edit."""
STEADY_SECONDS = 2
"""A player who tapped this recently may tap again, so their keyboard keeps its shape."""
CROSSING_SECONDS = 2
"""News of a player's own message may take this long to reach the painter."""
MOST_OLD_MESSAGES = 100


class Rank(IntEnum):
    """The order in which the budget is spent."""

    PROMPT = 0
    OUTBOX = 1
    LATE_BOARD = 2
    MOVER = 3
    OTHER = 4
    DELETE = 5


@dataclass(frozen=True)
class Redraw:
    """One call that brings a chat up to date: an edit if `shown` names a message, and otherwise a new message."""

    screen: Screen
    shown: Shown
    topic: int | None = None
    silent: bool = True


class TableMessages:
    def __init__(self, table: Table, by_chat: LiveMessages) -> None:
        self.table = table
        self.by_chat = by_chat
        self.may_save = True
        """False if the stored message ids cannot be read. They are then left alone, and new messages are sent."""
        self.number = 0
        """The number, in the queue, of the dirty mark that is being served."""
        self.open_tasks = 0
        """How many tasks must finish before that mark can be cleared."""
        self.drawn: dict[int, int] = {}
        """By chat, the hash of what its message is known to show."""
        self.unsure: set[int] = set()
        """Chats that may hold a newer panel than the one on record, or where a lost edit may yet land."""
        self.cleaning: set[int] = set()
        """Chats where a clean-up is under way."""
        self.lost_topics: set[tuple[int, int | None]] = set()
        """The deleted topics of private chats, as pairs of chat id and topic id."""
        self.reported = 0
        """The last prompt whose delivery was reported."""
        self._edited_prompt: tuple[int | None, float] | None = None
        """The last prompt that came as an edit, and when."""

    def chats(self) -> set[int]:
        venue = self.table.venue
        people = self.table.readers if self.table.stage is Stage.PLAYING else ()
        return {*self.by_chat, *(person.id for person in people), *([venue.chat] if venue else ())}

    def is_in_the_app(self, chat: int) -> bool:
        seat = self.table.seat_of(chat)
        return seat is not None and self.table.in_round and self.table.seats[seat].in_app

    def shown(self, chat: int) -> Shown:
        return self.by_chat.get(chat, _NOTHING)

    def rank(self, chat: int) -> Rank:
        table, shown = self.table, self.shown(chat)
        if is_group(chat):
            # Whoever sent /new or /table, or has just joined, is watching for it.
            awaited = shown.message is None or shown.resends != table.reposts
            watched = shown.deal in (0, table.deals - 1) or not table.kind.is_dealt
            return Rank.OUTBOX if awaited else Rank.MOVER if watched else Rank.OTHER
        if table.prompted and table.prompted.id == chat:
            return Rank.PROMPT
        seat = table.seat_of(chat)
        if seat is None:
            return Rank.OTHER
        if shown.message is not None and shown.resends != table.seats[seat].resends:
            return Rank.OUTBOX
        misleading = shown.prompt is not None or table.seats[seat].tapped_at >= table.clock.since
        return Rank.MOVER if misleading or shown.deal != table.deals else Rank.OTHER

    def redraw(
        self, chat: int, bot: str, now: float, last_message: int | None = None, app: str | None = None
    ) -> Redraw | None:
        """Renders the newest state. None if the chat shows it already, or should show nothing.

        `last_message` is the id of the last message in a private chat, if that is known. `app` is the app's address.
        """
        redraw = self._board(chat, bot) if is_group(chat) else self._panel(chat, now, last_message, app)
        if redraw and redraw.shown.message is not None and self.drawn.get(chat) == hash(redraw.screen):
            self._show(chat, redraw.shown)
            return None
        return redraw

    def board_stays(self, chat: int) -> bool:
        """Whether the board is edited in place. The first deal edits the lobby, and each later one posts anew."""
        table, shown = self.table, self.shown(chat)
        same_deal = table.deals in (1, shown.deal) or not table.kind.is_dealt
        stays = (shown.resends == table.reposts and same_deal) or table.stage is Stage.OVER
        return stays and shown.message is not None

    def painted(self, chat: int, redraw: Redraw, message: int) -> None:
        if message != self.shown(chat).message:
            self.discard(chat)
            if self._edited_prompt and self._edited_prompt[0] == redraw.shown.prompt:
                self._edited_prompt = None
        elif redraw.shown.prompt not in (None, self.shown(chat).prompt):
            self._edited_prompt = redraw.shown.prompt, time.monotonic()
        self._show(chat, replace(redraw.shown, message=message))
        self.drawn[chat] = hash(redraw.screen)
        self.unsure.discard(chat)

    def live_message(self, chat: int) -> int | None:
        return None if chat in self.unsure else self.shown(chat).message

    def recheck(self, chat: int, tapped: int | None) -> None:
        """Handles a tap on an old button. If it was on another message, the player's live panel may be missing."""
        live = self.live_message(chat)
        if tapped != live:
            self.drawn.pop(chat, None)
        if tapped and live and tapped > live:
            # A send that timed out, or that a frozen worker had begun, has arrived below the live panel.
            self.unsure.add(chat)

    def crossed(self, chat: int) -> bool:
        """Whether the player's prompt was edited in so recently that their new message may have hidden it."""
        prompt, when = self._edited_prompt or (None, 0)
        return prompt is not None and prompt == self.shown(chat).prompt and time.monotonic() - when < CROSSING_SECONDS

    def keeps_friends_waiting(self, chat: int) -> bool:
        table = self.table
        prompted = table.prompted is not None and table.prompted.id == chat
        return prompted and table.kind.is_in_group and table.room is Room.LIVE

    def discard(self, chat: int) -> None:
        """Marks the chat's live message for deletion."""
        shown = self.shown(chat)
        if shown.message is not None:
            self.by_chat[chat] = Shown(old=(*shown.old, shown.message)[-MOST_OLD_MESSAGES:], offers=shown.offers)

    def let_go(self, chat: int) -> None:
        """Forgets the chat's live message without deleting it, since it is gone or now holds a lasting result."""
        if chat in self.by_chat:
            self._show(chat, _NOTHING)

    def offered(self, chat: int, key: str, message: int) -> None:
        shown = self.shown(chat)
        self.by_chat[chat] = replace(shown, offers=(*shown.offers, (key, message))[-MOST_OLD_MESSAGES:])

    def spent_offers(self, chat: int) -> list[int]:
        """The notices that are spent, because the action was taken or a newer notice offers it."""
        offers = self.shown(chat).offers
        newest = dict(offers)
        return [
            message for key, message in offers if message != newest[key] or not notices.is_open(key, self.table.view())
        ]

    def needs_cleaning(self, chat: int) -> bool:
        shown = self.shown(chat)
        return chat not in self.cleaning and bool(shown.old or (shown.offers and self.spent_offers(chat)))

    def cleaned(self, chat: int, messages: tuple[int, ...]) -> None:
        if shown := self.by_chat.get(chat):
            old = tuple(message for message in shown.old if message not in messages)
            self.by_chat[chat] = replace(
                shown, old=old, offers=tuple(offer for offer in shown.offers if offer[1] not in messages)
            )

    def _show(self, chat: int, shown: Shown) -> None:
        before = self.shown(chat)
        self.by_chat[chat] = replace(shown, old=before.old, offers=before.offers)

    def _board(self, chat: int, bot: str) -> Redraw | None:
        table, venue, shown = self.table, self.table.venue, self.shown(chat)
        if venue is None or venue.chat != chat:
            self.by_chat.pop(chat, None)
            return None
        if venue.silent or (table.stage is Stage.OVER and shown.message is None):
            return None
        screen = folded(board(table.view(), bot, words(table.terms.language)), in_group=True)
        after = Shown(shown.message if self.board_stays(chat) else None, table.reposts, table.deals)
        new_lobby = table.stage is Stage.LOBBY and chat not in self.by_chat
        return Redraw(outlined(screen) if table.terms.outlined else screen, after, venue.topic, silent=not new_lobby)

    def _panel(self, chat: int, now: float, last_message: int | None, app: str | None) -> Redraw | None:
        table, shown = self.table, self.shown(chat)
        index = table.seat_of(chat)
        seat = None if index is None else table.seats[index]
        if seat and seat.presence is Presence.BLOCKED:
            return None
        if index is None or seat is None or seat.holder is None or not (table.in_round or table.paused):
            self.discard(chat)
            return None
        if seat.in_app:
            return None
        # A tap whose time lies in the future was made before the clock stepped back.
        view, quiet = table.player_view(index), abs(now - seat.tapped_at)
        prompt = table.clock.prompt if table.prompted == seat.holder else None
        # An edit makes no sound and may be off screen, so a turn is a new message unless the player is looking at it.
        news = prompt is not None and prompt != shown.prompt
        unseen = news and (quiet > ATTENTIVE_SECONDS or shown.message != last_message)
        if self.live_message(chat) is None or unseen or (shown.resends, shown.deal) != (seat.resends, table.deals):
            after = Shown(None, seat.resends, table.deals, len(view.own.public.played_by(index)), prompt)
        else:
            played = max(shown.played, len(view.own.public.tricks)) if quiet > STEADY_SECONDS else shown.played
            if news and view.own.public.trick and view.own.public.trick.cards:
                # Room for a gap is made as the turn comes, so that the tap on a card moves no other.
                played = max(played, len(view.own.public.tricks) - MOST_GAPS + 1)
            after = replace(shown, played=played, prompt=prompt)
        screen = panel(view, words(seat.holder.language), played=after.played, group_link=self._group_link(), app=app)
        first_cards = table.deals == 1 and chat not in self.by_chat
        rings = first_cards or news or (prompt is not None and shown.resends != seat.resends)
        topic = None if (chat, seat.topic) in self.lost_topics else seat.topic
        return Redraw(outlined(screen) if seat.holder.outlined else screen, after, topic, silent=not rings)

    def _group_link(self) -> str | None:
        venue = self.table.venue
        message = self.shown(venue.chat).message if venue else None
        return message_link(venue, message) if venue and message and not venue.silent else None


_NOTHING = Shown()
