"""The lobby and the pad of a match with real cards, as one scorekeeper arranges them."""

from random import Random

from msgspec.structs import replace

from napoleon_tg.screens.common.names import label
from napoleon_tg.screens.play import podium, real_cards, real_lobby
from napoleon_tg.screens.play.board import board
from napoleon_tg.service.people import leave
from napoleon_tg.table import Ending, lobby, match
from napoleon_tg.table.kinds import MatchKind
from napoleon_tg.table.real import real_seats
from napoleon_tg.table.real.keeping import Keeping
from napoleon_tg.table.real.real_cards import AllPassed, Alone, Finished, General, LeaversPlayed, Undo, tap
from tests.support.gallery.matches import BOT, done, new_lobby


def scorekeeper_screens(people, venue, t):
    admin = people[0]
    empty = replace(new_lobby((), venue=venue), opened_as=MatchKind.REAL_CARDS, keeping=Keeping(admin=admin.id))
    full = done(real_seats.sit_named(empty, [*people[:4], people[4].name[:32]], admin.id))
    joined = replace(done(real_seats.sit_named(empty, people, None)), keeping=Keeping())
    unvouched = replace(full, keeping=replace(full.keeping, admin=None), opened_by=admin.id)
    asking = replace(empty, keeping=Keeping(questions=1))
    for table in (empty, asking, full, joined, unvouched, done(real_seats.take_off(full, 4))):
        yield board(table.view(), BOT, t)
    yield from _menus(full.view(), people, t)
    yield from _answers(full.view(), people, t)

    table = done(lobby.start(full, admin.id, 0, Random(0)))
    yield real_lobby.were_seated(table.view(), people[1:4], t)
    for entering in (AllPassed(), Undo(), General(0), Alone(), Finished(True)):
        before, table = table, done(tap(table, admin, table.turn, entering, 0))
        yield from (board(table.view(), BOT, t), real_cards.tapped(before.view(), table.view(), entering, t))
    yield from (real_lobby.disputed(table.view(), people[1], number, t) for number in (0, 13))
    yield podium.podium(done(match.end(table, Ending.EXPIRED)).view(), t, private=False)
    left = done(leave(table, people[1].id, 0)).view()
    yield from (board(left, BOT, t), real_lobby.members_menu(left, people, 0, t))
    yield real_cards.tapped(left, left, LeaversPlayed(), t)


def _menus(table, people, t):
    yield real_lobby.members_menu(table, people * 3, 1, t)
    yield from (real_lobby.order_menu(table, placed, t) for placed in (0, 2))
    yield real_lobby.guests_menu(table, t)
    yield real_lobby.which_is_meant(table, people[0].name, people, 0, t)


def _answers(table, people, t):
    yield from (said(people[0], t) for said in (real_lobby.has_a_seat, real_lobby.is_a_member, real_lobby.named_twice))
    yield real_lobby.is_off(label(people[0], t), t)
    for some in (people[:1], people[:2]):
        yield from (real_lobby.must_join(table, some, t), real_lobby.out_of_reach(some, t))
    yield from (real_lobby.group_is_told(t), real_lobby.cannot_dispute(t), real_lobby.not_your_table(t))
    yield real_lobby.admin_must_start(table, t)
    yield from (real_lobby.one_for_the_seat(t), real_lobby.no_members(t), real_lobby.too_few_to_order(t))
