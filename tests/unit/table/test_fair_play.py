"""Whatever people do, each round with a bid is scored once, for those it was dealt to, and no turn can be stalled."""

import random
from collections import Counter

import msgspec
import pytest

from napoleon_tg.computer import Level, choose
from napoleon_tg.rules import Play, Refusal, outcome
from napoleon_tg.service.people import leave
from napoleon_tg.table import Length, Pause, Presence, Stage, Table, clock, gestures, match, pauses, presence
from napoleon_tg.table.ahead import Finish, KeepPassing
from napoleon_tg.table.events import Ended, RoundEnded
from tests.support.pure_tables import PACE, PEOPLE, new_match, one_move

LONGEST_TURN = 2 * PACE.turn + 2 * PACE.computer
"""Two clocks, and a stand-in's pause before them and after."""


class Evening:
    """People acting at random, and an umpire who keeps their own account of the deals and of the time."""

    def __init__(self, seed):
        self.rng, self.now = random.Random(seed), 0.0
        people = self.rng.randint(2, 4)
        self.table = new_match(people, self.rng.randint(4, 5) - people, Length(4), seed)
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
