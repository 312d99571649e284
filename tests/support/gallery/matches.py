"""Seeded matches, tap by tap, in which people also hesitate, wander off and come back."""

from random import Random

from msgspec.structs import replace

from napoleon_tg.rules import Bid, Call, Discard, Play, Refusal, in_order
from napoleon_tg.screens import words
from napoleon_tg.screens.common.buttons import Verb, read_gesture, read_press
from napoleon_tg.table import (
    Change,
    Length,
    Pace,
    Person,
    Presence,
    Stage,
    Terms,
    Venue,
    clock,
    gestures,
    lobby,
    match,
    pauses,
    presence,
)
from napoleon_tg.table.ahead import KeepPassing
from napoleon_tg.table.gestures import PickBid, PickCard, PickSuit, PutBack, SoFar
from napoleon_tg.table.kinds import MatchKind
from napoleon_tg.table.real import real_cards, real_seats
from napoleon_tg.table.real.real_cards import Alone, Confirm, Finished, General, Secretary
from tests.support.rounds import random_action

EN, IT = words("en"), words("it")
BOT = "napoleon_bot"
PACE = Pace()
PEOPLE = tuple(Person(number, name) for number, name in enumerate(("Ann", "Bo", "Cy", "Di", "Ed"), 1))
VENUE = Venue("group", -1001234567890, title="Card night")


def done(result):
    assert not isinstance(result, Refusal), result
    return result.table


def new_lobby(people=PEOPLE[:4], computers=0, *, venue=VENUE, **terms):
    table = lobby.open_table("abcdefghijklmnop", venue, Terms(**terms), PACE, None, now=0)
    for person in people:
        table = done(lobby.join(table, person))
    for _ in range(computers):
        table = done(lobby.add_computer(table, people[0].id))
    return table


def new_match(people=PEOPLE[:4], computers=0, *, seed=0, **options):
    return done(lobby.start(new_lobby(people, computers, **options), people[0].id, 0, Random(seed)))


def course(table, rng, restless=0.0, choose=None, eager=0.0):
    """Every state until the match is over.

    At each move, `restless` is the chance that someone goes or comes, and `eager` that someone plays ahead.
    """
    choose = choose or (lambda view: random_action(view, rng))
    now = 0
    yield table
    while table.stage is Stage.PLAYING:
        # A turn comes sometimes within the ten seconds in which a player is thought to be looking, and sometimes not.
        now += rng.choice((1, 6))
        if table.paused or (table.in_round and rng.random() < restless):
            yield (table := _stir(table, rng, now))
        elif not table.in_round:
            yield (table := done(match.deal_next(table, now, rng)))
        elif eager and rng.random() < eager:
            yield (table := _look_ahead(table, rng, now))
        elif table.queued(table.on_turn):
            yield (table := done(clock.tick(table, PACE, now + PACE.computer, 0, rng)))
        elif person := table.prompted:
            for gesture in steps(choose(table.round.view(table.on_turn))):
                yield (table := done(gestures.tap(table, person.id, table.turn, gesture, now)))
        else:
            yield (table := done(match.move(table, table.on_turn, choose(table.round.view(table.on_turn)), now)))


def real_match(people, venue=VENUE):
    """Every state of two rounds with real cards. The last of these people is a guest."""
    table = replace(new_lobby(people[:-1], venue=venue, length=Length(2)), opened_as=MatchKind.REAL_CARDS)
    table = done(lobby.start(done(real_seats.sit(table, people[-1].name, None, 0)), people[0].id, 0, Random(0)))
    yield table
    for entering in (General(0), Alone(), Finished(False), General(1), Secretary(2), Finished(True), Confirm(True)):
        yield (table := done(real_cards.tap(table, people[0], table.turn, entering, 0)))


def steps(action):
    """The taps that make this move."""
    match action:
        case Bid():
            return [PickBid(action), action]
        case Call(card):
            return [PickSuit(card.suit), PickCard(card), action]
        case Discard(cards):
            return [*map(PutBack, cards), Discard(in_order(cards))]
    return [action]


def tapped(table, *taps):
    """The table after these taps by whoever is on turn."""
    for gesture in taps:
        table = done(gestures.tap(table, table.prompted.id, table.turn, gesture, 0))
    return table


def buttons(screen):
    return [button for row in screen.keyboard for button in row]


def gesture_of(button):
    press = read_press(button.data or "")
    return read_gesture(press.argument) if press and press.verb is Verb.GESTURE else None


def _stir(table, rng, now):
    absent = [seat.person for seat in table.seats if seat.person and seat.automatic and seat.person.id in table.holders]
    person = rng.choice(absent or table.present)
    if absent or table.paused:
        return done(presence.resume(table, person.id, now))
    how = rng.choice((Presence.AWAY, Presence.BLOCKED, Presence.LEFT, None))
    return done(presence.go_away(table, person.id, how, now) if how else pauses.take_a_break(table, person.id, now))


def _look_ahead(table, rng, now):
    seat = rng.choice([seat for seat in range(len(table.seats)) if seat != table.on_turn])
    gesture = rng.choice([SoFar(rng.random() < 0.3), KeepPassing(True), *map(Play, table.round.hands[seat])])
    person = table.seats[seat].person
    result = (
        gestures.tap(table, person.id, table.turn, gesture, now) if person and table.is_present(person.id) else None
    )
    return result.table if isinstance(result, Change) else table
