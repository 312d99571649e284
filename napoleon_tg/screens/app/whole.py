"""All that one person sees in the app: the table on show, their other tables, or what they could do instead."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...rules import Cards, Phase, Round
from ...table import Pace, Stage, Table
from ...table.clock import deal_pause
from ...table.kinds import Room
from ..common.names import table_title
from ..screen import plain
from ..words import Words
from . import notices
from .deeds import Deed
from .table import drawn_table
from .view import Button, Tab, View


def shows(table: Table, user: int) -> bool:
    """Whether this person has a hand at this table, or had one when it ended."""
    return table.round is not None and table.is_seated(user)


def as_timed_for(table: Table, user: int) -> Table:
    """Hides when another player's clock started, so that theirs runs from when the turn came.

    No clock starts for a queued move, which would give it away. After a nudge or a pause, that is no secret any more.
    """
    clock = table.clock
    if clock.started is None or clock.nudged or clock.started < clock.since or _waits_for(table, user):
        return table
    return replace(table, clock=replace(clock, started=None))


def first_choice(tables: Sequence[Table], user: int) -> Table | None:
    """The table to open: one that waits for this person, a live one before a slow one, and then the newest."""

    def urgency(table: Table) -> tuple[bool, bool, bool]:
        return _waits_for(table, user), table.room is Room.LIVE and not table.paused, table.is_present(user)

    return max(reversed(_live(tables, user)), key=urgency, default=None)


def whole_view(
    user: int, tables: Sequence[Table], shown: Table | None, pace: Pace, t: Words, *, four_colours: bool
) -> View:
    """`tables` are all that hold this person's name. Only this function gets more than their own view of one."""
    tabs = [
        Tab(table.id, plain(table_title(table.view(), t, table.seat_of(user))), _waits_for(table, user))
        for table in _live(tables, user)
    ]
    if shown is None:
        waits = any(table.kind.has_panels and table.has_place_for(user) for table in tables)
        notice = notices.no_cards_yet(t) if waits else notices.no_table(t)
        return View(t.language, four_colours, tabs, None, notice, [Button(Deed.PRACTICE, t("Practice"))])
    seat = shown.seat_of(user)
    assert seat is not None and shown.round is not None
    table = drawn_table(
        as_timed_for(shown, user).player_view(seat), _known_kitty(shown.round, seat), deal_pause(shown, pace), t
    )
    return View(t.language, four_colours, tabs, table, "", _offers(shown, bool(tabs), t))


def _known_kitty(round_: Round, seat: int) -> Cards:
    if round_.public.phase is Phase.EXCHANGE and round_.public.turn == seat:
        return round_.deal.kitty
    return round_.kitty if round_.public.phase is Phase.FINISHED else round_.view(seat).kitty or ()


def _offers(table: Table, plays_elsewhere: bool, t: Words) -> list[Button]:
    if table.stage is not Stage.OVER:
        return []
    if table.kind.offers_private_rematch:
        return [Button(Deed.AGAIN, t("🔁 Play it again") if table.replay else t("Rematch"))]
    return [] if plays_elsewhere else [Button(Deed.PRACTICE, t("Practice"))]


def _live(tables: Sequence[Table], user: int) -> list[Table]:
    return [table for table in tables if table.stage is Stage.PLAYING and shows(table, user)]


def _waits_for(table: Table, user: int) -> bool:
    return (person := table.prompted) is not None and person.id == user
