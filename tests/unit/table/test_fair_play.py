"""Whatever people do, each round with a bid is scored once, for those it was dealt to, and no turn can be stalled.

Nor can anything that one person does alone turn their loss into a match that does not count.
"""

import random
from collections import Counter

import msgspec
import pytest

from napoleon_tg.computer import Level, choose
from napoleon_tg.rules import Play, Refusal, outcome
from napoleon_tg.scoreboard.match_result import Status, judge
from napoleon_tg.service.people import leave
from napoleon_tg.table import Change, Length, Pause, Presence, Stage, Table, clock, gestures, match, pauses, presence
from napoleon_tg.table.ahead import Finish, KeepPassing
from napoleon_tg.table.events import Ended, RoundEnded
from napoleon_tg.table.shares import shares
from tests.support.pure_tables import FLO, PACE, PEOPLE, finish_round, new_match, one_move

LONGEST_TURN = 2 * PACE.turn + 2 * PACE.computer
"""Two clocks, and a stand-in's pause before them and after."""


class Evening:
    """People acting at random, and an umpire who keeps their own account of the deals and of the time."""

    def __init__(self, seed, lengths=None):
        self.rng, self.now = random.Random(seed), 0.0
        people = self.rng.randint(2, 4)
        self.table = new_match(
            people, self.rng.randint(4, 5) - people, lengths[seed % len(lengths)] if lengths else Length(4), seed
        )
        self.dealt_to, self.hands_seen, self.scored = {}, {}, Counter()
        self.bid_in, self.waited = set(), 0.0
        self.staller = self.rng.random() < 0.5
        self._note()

    def play(self):
        for _ in range(1500):
            if self.table.stage is Stage.OVER:
                return
            self._act()
        self._apply(match.ask_to_end(self.table, None, admin=True, now=self.now))

    def _act(self):
        table, now, rng = self.table, self.now, self.rng
        on_turn = table.public.turn is not None and table.seats[table.public.turn].person
        person = on_turn if on_turn and self.staller and rng.random() < 0.7 else rng.choice(PEOPLE)
        user, seat = person.id, table.seat_of(person.id)
        held = table.round.hands[seat or 0] or table.round.deal.kitty
        gesture = rng.choice([Finish(), KeepPassing(True), KeepPassing(False), Play(rng.choice(held))])
        acts = {
            "leave": (1.5, lambda: leave(table, user, now)),
            "block": (2, lambda: presence.go_away(table, user, Presence.BLOCKED, now)),
            "return": (12, lambda: presence.come_back(table, user, now)),
            "resume": (3, lambda: presence.resume(table, user, now)),
            "pause": (0.7, lambda: pauses.take_a_break(table, user, now)),
            "vote": (0.6, lambda: match.vote(table, user, rng.random() < 0.7, now)),
            "take over": (2, lambda: presence.take_over(table, person, now)),
            "tap": (10, lambda: gestures.tap(table, user, table.turn, gesture, now)),
            "admin": (0.1, lambda: match.ask_to_end(table, None, admin=True, now=now)),
            "move": (15 if self.staller else 50, lambda: table.prompted and one_move(table, rng, now)),
            "wait": (20, lambda: self._wait(rng.choice([1, 5, 50, 50, 10**6 if rng.random() < 0.02 else 1]))),
        }
        (name,) = rng.choices(list(acts), [weight for weight, _ in acts.values()])
        self._apply(acts[name][1]())
        if table.paused is Pause.BREAK and name != "resume" and self.table.stage is not Stage.OVER:
            assert self.table.paused is Pause.BREAK, f"A break was ended by: {name}"

    def _wait(self, seconds):
        """As the ticker would serve the table meanwhile, until the turn is over."""
        until, turn = self.now + seconds, self.table.turn
        while (table := self.table).stage is not Stage.OVER and table.turn == turn:
            moves_at = clock.computer_moves_at(table, PACE)
            due = max(self.now, moves_at or clock.due(table, PACE))
            self.waited += (min(due, until) - self.now) * (table.on_turn is not None)
            self.now = min(due, until)
            assert self.waited <= LONGEST_TURN + 1e-6, "A turn has outlasted its clocks"
            if due > until:
                return
            if moves_at is None:
                self._apply(clock.tick(table, PACE, self.now, 0, self.rng))
            else:
                action = choose(table.round.view(table.on_turn), Level.NORMAL, 0)
                self._apply(match.move(table, table.on_turn, action, self.now))

    def _apply(self, result):
        if result is None or isinstance(result, Refusal):
            return
        before, table = self.table, clock.delivered(result.table, result.table.clock.prompt, self.now)
        self.table = table
        alone = before.paused and not table.paused and table.present == (table.prompted,)
        if table.turn != before.turn or before.paused is Pause.BREAK or alone:
            self.waited = 0
        self._note()
        rounds = result.events.count(RoundEnded())
        self.scored[table.deals] += rounds
        assert len(table.sheet) == len(before.sheet) + rounds and table.sheet[: len(before.sheet)] == before.sheet
        if rounds:
            assert table.sheet[-1].holders == self.dealt_to[table.deals]
            assert table.sheet[-1].outcome == outcome(table.public)
        assert result.events.count(Ended()) == (table.stage is Stage.OVER)
        assert table.stage is Stage.OVER or clock.due(table, PACE) is not None

    def _note(self):
        table = self.table
        holders = tuple(seat.holder and seat.holder.id for seat in table.seats)
        dealt_to = self.dealt_to.setdefault(table.deals, holders)
        if table.public.highest and sum(map(bool, dealt_to)) > 1:
            self.bid_in.add(table.deals)
        if table.in_round:
            assert all(user in (None, dealt) for user, dealt in zip(holders, dealt_to, strict=True)), "Came in late"
        known = [person.id for seat in table.seats for person in {seat.person, seat.successor} if person]
        assert len(known) == len(set(known)), "Someone has two seats"
        for seat, user in enumerate(table.users):
            assert user is None or self.hands_seen.setdefault(user, seat) == seat, "Someone has changed seats"


def check(seed):
    evening = Evening(seed)
    evening.play()
    table = evening.table
    assert {deal: evening.scored[deal] for deal in evening.bid_in} == dict.fromkeys(evening.bid_in, 1), (
        "A round is lost"
    )
    assert max(evening.scored.values()) <= 1
    assert msgspec.json.decode(msgspec.json.encode(table), type=Table) == table
    return table


@pytest.mark.parametrize("batch", range(4))
def test_no_round_is_dodged_and_no_turn_stalled(batch):
    tables = [check(seed) for seed in range(40 * batch, 40 * batch + 40)]
    assert len({table.ending for table in tables}) >= 3 and any(table.former for table in tables)


class SoreLoser(Evening):
    """Whoever is last after the first round is an admin, and tries everything. The others only play, or time out."""

    def __init__(self, seed):
        super().__init__(seed, (Length(3), Length(6), Length(target=20)))
        self.table = finish_round(self.table, seed)
        self.loser = self.table.known[
            min(filter(lambda s: s.user, shares(self.table.sheet)), key=lambda s: s.total).user
        ]
        self.others_play, self.frees = self.rng.random() < 0.5, self.rng.random() < 0.4

    def _act(self):
        table, now, rng, user = self.table, self.now, self.rng, self.loser.id
        other = rng.choice([person for person in table.people if person != self.loser])
        moves = table.prompted and (self.others_play or table.prompted == self.loser)
        acts = {
            "end": (2, lambda: match.ask_to_end(table, user, admin=True, now=now)),
            "withdraw": (0.3, lambda: match.vote(table, user, False, now)),
            "leave": (0.5, lambda: leave(table, user, now)),
            "block": (0.5, lambda: presence.go_away(table, user, Presence.BLOCKED, now)),
            "free a seat": (self.frees, lambda: self._free(other)),
            "pause": (0.5, lambda: pauses.take_a_break(table, user, now)),
            "resume": (8, lambda: presence.resume(table, user, now)),
            "take over": (1, lambda: presence.take_over(table, self.loser, now)),
            "a newcomer takes over": (3, lambda: presence.take_over(table, FLO, now)),
            "move": (40, lambda: one_move(table, rng, now) if moves else None),
            "wait": (30, lambda: self._wait(10**6 if rng.random() < 0.1 else 200)),
        }
        (name,) = rng.choices(list(acts), [weight for weight, _ in acts.values()])
        self._apply(acts[name][1]())

    def _free(self, person):
        left = leave(self.table, person.id, self.now)
        return presence.bar(left, person, self.loser) if isinstance(left, Change) else None


def check_loser(seed):
    evening = SoreLoser(seed)
    evening.play()
    table, result = evening.table, judge(evening.table.view())
    assert result.status is Status.COUNTED, "The match does not count"
    places = dict(zip(shares(table.sheet), result.places, strict=True))
    ((own, place),) = ((share, place) for share, place in places.items() if share.user == evening.loser.id)
    assert place, "The loser has no place"
    stayed = [share for index, share in enumerate(places) if places[share] and index not in result.left]
    assert all(places[share] < place for share in stayed if share.total > own.total), "The loser has passed someone"
    freed = [share for share in places if share.user in table.barred and share.total > own.total]
    assert all(places[share] for share in freed), "The loser has got rid of someone who beat them"
    return table


def test_nothing_that_one_person_does_alone_turns_their_loss_into_a_match_that_does_not_count():
    tables = [check_loser(seed) for seed in range(80)]
    assert len({table.ending for table in tables}) == 4
    assert any(table.barred for table in tables) and any(table.former for table in tables)


def test_a_vote_that_calls_a_match_off_without_those_who_are_gone_is_found(monkeypatch):
    monkeypatch.setattr(match, "is_called_off", lambda table, votes: True)
    with pytest.raises(AssertionError, match="does not count"):
        for seed in range(80):
            check_loser(seed)


def returning_starts_the_clock_again(honest):
    def come_back(table, user, now, **options):
        result = honest(table, user, now, **options)
        on_turn = not isinstance(result, Refusal) and result.table.on_turn == result.table.seat_of(user)
        return type(result)(match.prompt_again(result.table, now), result.events) if on_turn else result

    return come_back


@pytest.mark.parametrize(
    ("owner", "name", "planted", "complaint"),
    [
        (match, "must_be_scored", lambda honest: lambda table: False, "A round is lost"),
        (presence, "come_back", returning_starts_the_clock_again, "outlasted its clocks"),
        (pauses, "end_absence", lambda honest: pauses.go_on, "A break was ended|outlasted its clocks"),
    ],
    ids=["ending drops the round", "returning starts the clock again", "returning ends a break"],
)
def test_a_planted_hole_is_found(monkeypatch, owner, name, planted, complaint):
    monkeypatch.setattr(owner, name, planted(getattr(owner, name)))
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(160):
            check(seed)
