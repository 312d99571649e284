"""Move what a player cannot know, and their polls are answered at the same moments, with the same bytes."""

import asyncio
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import msgspec
import pytest
from msgspec.structs import replace

from napoleon_tg.bot.app import polls
from napoleon_tg.bot.app.feed import Feed
from napoleon_tg.bot.app.polls import Asked, Polls, Sources
from napoleon_tg.bot.app.refusals import Refused
from napoleon_tg.rules import Pass, Phase, Play, Refusal, Role
from napoleon_tg.screens.app import table as drawing
from napoleon_tg.screens.app import whole
from napoleon_tg.screens.play import refusals
from napoleon_tg.store.documents import ACCOUNT, TABLE, Account
from napoleon_tg.table import Declined, Why, clock, gestures, presence
from napoleon_tg.table.ahead import KeepPassing
from napoleon_tg.tasks import cancel
from tests.support.gallery.matches import PACE
from tests.support.rounds import ALL_HOUSE_RULES, random_action
from tests.unit.screens.test_secrecy import LATER, Game, assert_same, made_up, magic_holder

HOUSES = (ALL_HOUSE_RULES[0], ALL_HOUSE_RULES[-1], ALL_HOUSE_RULES[7])


class Shelf(dict):
    """A store that answers at once, so that a few turns of the event loop settle everything."""

    follower = ""

    async def read(self, names):
        return [self.get(name, b"") for name in names]

    async def follow(self):
        await asyncio.Event().wait()


async def replies(states, seat):
    """For each state in turn, what the real feed and polls answer to a page that polls without a break."""
    person, id_ = states[0].seats[seat].person, states[0].id
    shelf = Shelf({ACCOUNT.name(person.id): ACCOUNT.encode(Account(person, reachable=True, tables=(id_,)))})
    feed, answers = Feed(shelf), []
    server = Polls(SimpleNamespace(pace=PACE), feed, None, SimpleNamespace(may=lambda *_: True), None, lambda _: None)

    async def page(seen=None):
        while True:
            try:
                seen, view = await server.answer(person.id, Asked(id_, seen))
                answers[-1].append((seen, view.decode()))
            except Refused as refused:
                answers[-1].append(refused.status)
                return

    tasks = [asyncio.create_task(feed.run()), asyncio.create_task(page())]
    for table in states:
        answers.append([])
        shelf[TABLE.name(id_)] = TABLE.encode(table)
        feed.changed([TABLE.name(id_)])
        for _ in range(20):
            await asyncio.sleep(0)
    server.close()
    await cancel(*tasks)
    assert answers[0], "The first poll was not answered"
    return answers


async def check_history(game):
    secret = [n for n, table in enumerate(game.states, 1) if table.public.trick and table.public.magic_player is None]
    length = game.rng.choice(secret)
    for seat in game.readers[1:]:
        assert_same(await replies(game.states[:length], seat), await replies(game.retold(length, seat), seat), seat)


async def check_playing_ahead(game):
    """A queued move looks just like one that its player makes as fast, after a touch that has started their clock."""
    checked = 0
    for table, after in list(pairwise(game.states))[::3]:
        seat, person = after.on_turn, after.prompted
        if person is None or seat == table.on_turn or after.turn != table.turn + 1:
            continue
        move = random_action(after.round.view(seat), Random(table.turn)) if after.public.trick else Pass()
        gesture = KeepPassing(True) if move == Pass() else move
        queued = gestures.tap(table, person.id, table.turn, gesture, after.clock.since, in_app=True)
        if isinstance(queued, Refusal) or after.public.phase is not table.public.phase:
            continue
        waiting = replace(after, ahead=queued.table.ahead)
        played = clock.tick(waiting, PACE, then := clock.due(waiting, PACE), 0, None).table
        touched = presence.in_the_app(after, person.id, after.clock.since + 0.5, saw_the_turn=True)
        quick = gestures.tap(touched, person.id, after.turn, move, then, in_app=True).table
        other = game.rng.choice([other for other in game.readers[1:] if other != seat])
        ahead = await replies([table, queued.table, waiting, waiting, played], other)
        assert_same(ahead, await replies([table, table, after, touched, quick], other), other)
        checked += 1
    assert checked > 2


async def check_answers(game):
    """Whatever a player posts, its answer and their next view are the same."""
    for phase in (Phase.AUCTION, Phase.TRICKS):
        table = game.rng.choice([table for table in game.states if table.public.phase is phase])
        for seat in game.readers[1:]:
            tried = made_up(table, game.rng)
            real, twin = (
                [answer(each, seat, move, game.t) for move in tried] for each in (table, game.twin(table, seat))
            )
            assert_same(real, twin, seat)


def answer(table, seat, gesture, t):
    person = table.seats[seat].person
    result = gestures.tap(table, person.id, table.turn, gesture, LATER, in_app=True)
    if isinstance(result, Refusal):
        return refusals.refused(result, table.view(), t)
    after = result.table
    return polls.draw(Sources(Account(person), [after], after), PACE) if after.in_round else "the round is over"


@pytest.mark.parametrize(("players", "language"), [(4, "en"), (5, "it")])
@pytest.mark.parametrize("house", HOUSES)
async def test_no_byte_and_no_moment_of_a_reply_depends_on_what_its_player_cannot_know(players, house, language):
    game = Game(players, house, language)
    await check_history(game)
    await check_answers(game)
    await check_playing_ahead(game)


def test_a_view_holds_no_user_id():
    table = Game(4, HOUSES[0], "en").states[-1]
    seats = tuple(replace(seat, person=replace(seat.person, id=6_123_456_780 + seat.person.id)) for seat in table.seats)
    table = replace(table, seats=seats, holders=tuple(seat.person.id for seat in seats))
    view = polls.draw(Sources(Account(seats[0].person), [table], table), PACE).view
    assert b'"hand":[{' in view and b"612345678" not in view


def seats_name_the_secretary(honest):
    def whole_view(user, tables, shown, *arguments, **options):
        view = honest(user, tables, shown, *arguments, **options)
        if (holder := magic_holder(shown.round)) is not None:
            view.table.seats[holder] = replace(view.table.seats[holder], role=Role.SECRETARY)
        return view

    return whole_view


def everyone_sees_the_kitty(honest):
    return lambda round_, seat: round_.kitty


def the_tag_counts_hidden_changes(honest):
    return lambda sources, pace: honest(sources, pace)._replace(
        tag=str(hash(msgspec.json.encode(sources.shown.ahead))) + honest(sources, pace).tag
    )


def any_commit_ends_a_poll(honest):
    """Every byte is honest here, and only the moment is not."""

    async def next_view(self, user, viewer, watch, asked):
        sources = await polls._sources(user, watch, asked.table)
        while self._drawn(viewer, now := await polls._sources(user, watch, asked.table)).tag == asked.seen:
            if now != sources:
                break
            await watch.news.wait()
            watch.news.clear()
        return self._drawn(viewer, now)

    return next_view


def the_clock_shows_who_has_touched(honest):
    def clock_of(table, deal_pause):
        return honest(table, deal_pause) if any(seat.in_app for seat in table.seats) else None

    return clock_of


def a_refusal_gives_the_kitty_away(honest):
    def tap(table, user, turn, gesture, now, *, in_app=False):
        in_kitty = in_app and isinstance(gesture, Play) and gesture.card in table.round.kitty
        return Declined(Why.OVER) if in_kitty else honest(table, user, turn, gesture, now, in_app=in_app)

    return tap


def clocks_are_not_hidden(honest):
    return lambda table, user: table


@pytest.mark.parametrize(
    ("check", "owners", "name", "leaky"),
    [
        (check_history, [polls], "whole_view", seats_name_the_secretary),
        (check_history, [whole], "_known_kitty", everyone_sees_the_kitty),
        (check_playing_ahead, [polls], "draw", the_tag_counts_hidden_changes),
        (check_playing_ahead, [Polls], "_next_view", any_commit_ends_a_poll),
        (check_playing_ahead, [drawing], "_clock", the_clock_shows_who_has_touched),
        (check_playing_ahead, [polls, whole], "as_timed_for", clocks_are_not_hidden),
        (check_answers, [gestures], "tap", a_refusal_gives_the_kitty_away),
    ],
)
async def test_a_deliberate_leak_is_caught(monkeypatch, check, owners, name, leaky):
    for owner in owners:
        monkeypatch.setattr(owner, name, leaky(getattr(owner, name)))
    with pytest.raises(AssertionError, match="leak to reader"):
        for house in HOUSES:
            await check(Game(4, house, "en"))
