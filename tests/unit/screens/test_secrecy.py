"""Move the cards that a reader cannot know, and all that reaches that reader stays byte for byte the same.

A reader is a seat, or None for the group.
"""

from itertools import groupby, islice, pairwise, takewhile
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from napoleon_tg.bot.outbound.table_messages import TableMessages
from napoleon_tg.rules import DECK, Bid, Call, Discard, Pass, Phase, Play, Refusal, Strain, Suit
from napoleon_tg.screens import LANGUAGES, words
from napoleon_tg.screens.play import refusals
from napoleon_tg.screens.play.panel import panel, peek
from napoleon_tg.service.letters import tell
from napoleon_tg.service.work import Work
from napoleon_tg.table import Declined, Length, Presence, Table, Why, clock, gestures, match, pauses, presence
from napoleon_tg.table.ahead import Finish, KeepPassing, Unqueue
from napoleon_tg.table.gestures import Back, Keep, PickBid, PickCard, PickSuit, PutBack, ShowBids, SoFar
from tests.support.gallery.matches import BOT, PACE, PEOPLE, buttons, course, gesture_of, new_match
from tests.support.rounds import ALL_HOUSE_RULES, HOUSE_RULE_CASES, move_hidden, random_action

BYSTANDER = 99
LATER = 1000


class Game:
    """One seeded round, up to the move that ends it and so uncovers everything."""

    def __init__(self, players, house, language):
        self.seed = f"{players} {house} {language}"
        self.rng = Random(self.seed)
        people = [replace(person, language=language) for person in PEOPLE[:players]]
        self.start = new_match(people, seed=self.seed, house=house, language=language)
        self.t = words(language)
        self.readers = (None, *range(players))
        self.moves = []
        self.states = list(takewhile(lambda table: table.in_round, self._course(self.start, self._choose)))

    def twin(self, table, reader):
        """The same table to this reader, with the Magic Card elsewhere if it can be."""
        for _ in range(4):
            moved = move_hidden(table.round, reader, self.rng)
            if table.public.magic is None or magic_holder(moved) != magic_holder(table.round):
                break
        return replace(table, round=moved)

    def retold(self, length, reader):
        """The first states again, with the same moves, from another deal that fits all that the reader has seen."""
        other = self.twin(self.states[length - 1], reader).round
        dealt = replace(self.start.round, deal=other.deal, hands=other.deal.hands, kitty=other.deal.kitty)
        moves = (
            Discard(other.kitty) if isinstance(move, Discard) and set(move.cards) != set(other.kitty) else move
            for move in self.moves
        )
        return list(islice(self._course(replace(self.start, round=dealt), lambda _: next(moves)), length))

    def _course(self, table, choose):
        return course(table, Random(self.seed), restless=0.04, choose=choose)

    def _choose(self, view):
        public = view.public
        move = random_action(view, self.rng)
        while move == Pass() and not public.highest and len(public.auction) == public.players - 1:
            move = random_action(view, self.rng)
        self.moves.append(move)
        return move


class Outbox(Work):
    def __init__(self):
        self.letters, self.bot = [], BOT

    def post(self, letter, merge=None):
        self.letters.append((letter, merge))


def magic_holder(round_):
    return next((seat for seat, hand in enumerate(round_.hands) if round_.public.magic in hand), None)


def chat_of(table, reader):
    return table.venue.chat if reader is None else table.seats[reader].person.id


def painting(states, chats):
    """By chat, at every state: how urgent it is, the message, whether it is new and makes a sound, and its content."""
    live, seen = TableMessages(states[0], {}), {chat: [] for chat in chats}
    for number, table in enumerate(states, 1):
        live.table = table
        # The group comes first, since a panel links to its board.
        for chat in sorted(chats):
            due, rank, redraw = chat in live.chats(), live.rank(chat), live.redraw(chat, BOT, table.clock.since)
            manner = (due, rank, redraw and (redraw.shown, redraw.silent, redraw.topic))
            seen[chat].append((manner, redraw and redraw.screen))
            if redraw:
                live.painted(chat, redraw, redraw.shown.message or number)
    return seen


def check_history(game):
    secret = [
        number
        for number, table in enumerate(game.states, 1)
        if table.public.phase is Phase.TRICKS and table.public.magic_player is None
    ]
    length = game.rng.choice(secret)
    chats = [chat_of(game.start, reader) for reader in game.readers]
    real = painting(game.states[:length], chats)
    for reader, own in zip(game.readers, chats, strict=True):
        other = painting(game.retold(length, reader), chats if reader is None else {chats[0], own})
        assert_same(real[own], other[own], reader)
        # A neighbour's phone can be heard, and the time that its messages take can be felt.
        for chat in other:
            assert_same([manner for manner, _ in real[chat]], [manner for manner, _ in other[chat]], reader)


def made_up(table, rng):
    """Gestures of every kind that no button need offer, among them all that name the Magic Card."""
    cards = [*rng.sample(DECK, 3), *filter(None, [table.public.magic])]
    bid = Bid(rng.randrange(14), rng.choice(list(Strain)))
    return [
        *(Finish(), KeepPassing(True), KeepPassing(False), SoFar(True)),
        *(Pass(), Back(), bid, PickBid(bid), ShowBids(bid.tricks), PickSuit(rng.choice(list(Suit)))),
        Discard(tuple(cards[-table.public.kitty_size :])),
        *(kind(card) for kind in (Play, Call, PickCard, PutBack, Keep, Unqueue) for card in cards),
    ]


def outcome(table, result, reader, t):
    """What a reader gets when something is tried: the refusal, or the letters and their chat's next message."""
    if isinstance(result, Refusal):
        return refusals.refused(result, table.view(), t)
    after, chat = result.table, chat_of(table, reader)
    # The call shows the General the kitty and everyone their role, and the end of a round shows all.
    if after.public.magic != table.public.magic or after.public.turn is None:
        return "accepted"
    outbox = Outbox()
    for event in result.events:
        tell(outbox, after, after.view(), event)
    letters = [(letter if letter.chat in (chat, table.venue.chat) else letter.chat) for letter, _ in outbox.letters]
    return letters, painting([after], [chat]), clock.due(after, PACE)


def taps(table, reader, t, seed):
    user, tried, seen = BYSTANDER, made_up(table, Random(seed)), []
    if reader is not None:
        user, view = chat_of(table, reader), table.player_view(reader)
        screen = panel(view, t)
        tried += filter(None, map(gesture_of, buttons(screen)))
        seen += [screen, peek(view.own, t)]
    results = [gestures.tap(table, user, table.turn, gesture, LATER) for gesture in tried]
    results.append(gestures.tap(table, user, table.turn - 1, tried[-1], LATER))
    return seen + [outcome(table, result, reader, t) for result in results]


def absences(table, reader, t, seed):
    """Each player goes, in one of three ways; the clock runs out; the table pauses, or is ended."""
    rng, users = Random(seed), [person.id for person in table.seated]
    ways = (Presence.AWAY, Presence.BLOCKED, Presence.LEFT)
    results = [presence.go_away(table, user, rng.choice(ways), LATER) for user in users]
    results += [pauses.take_a_break(table, users[0], LATER), match.ask_to_end(table, None, admin=True)]
    waiting = clock.delivered(table, table.clock.prompt, LATER)
    for _ in ("nudge", "stand-in"):
        results.append(clock.tick(waiting, PACE, 2 * LATER, 0, rng))
        waiting = results[-1].table
    return [outcome(table, result, reader, t) for result in results]


def check_answers(game):
    """At one state of each phase, and of the tricks both before and after the Magic Card is played."""
    stretches = groupby(game.states, lambda table: (table.public.phase, table.public.magic_player))
    for table in [game.rng.choice(list(states)) for _, states in stretches]:
        witness = game.rng.choice(game.readers)
        for reader in game.readers:
            seed, twin = game.rng.random(), game.twin(table, reader)
            for probe in (taps, absences) if reader == witness else (taps,):
                assert_same(probe(table, reader, game.t, seed), probe(twin, reader, game.t, seed), reader)


def check_playing_ahead(game):
    """To all but its player, a move chosen ahead is nothing at all, and then the same as a quick move."""
    checked = 0
    for table, after in pairwise(game.states):
        seat, person = after.on_turn, after.prompted
        if person is None or seat == table.on_turn or after.turn != table.turn + 1:
            continue
        move = random_action(after.round.view(seat), Random(table.turn)) if after.public.trick else Pass()
        gesture = KeepPassing(True) if move == Pass() else move
        queued = gestures.tap(table, person.id, table.turn, gesture, after.clock.since)
        if isinstance(queued, Refusal) or after.public.phase is not table.public.phase:
            continue
        others = [chat_of(table, reader) for reader in game.readers if reader != seat]
        assert queued.events == () and clock.due(queued.table, PACE) == clock.due(table, PACE)
        waiting = replace(after, ahead=queued.table.ahead)
        played = clock.tick(waiting, PACE, then := clock.due(waiting, PACE), 0, None)
        quick = gestures.tap(after, person.id, after.turn, move, then)
        assert then == after.clock.since + PACE.computer and played.events == quick.events
        ahead = painting([table, queued.table, waiting, played.table], others)
        assert_same(ahead.values(), painting([table, table, after, quick.table], others).values(), "any")
        checked += 1
    assert checked > 10


def assert_same(real, other, reader):
    for one, two in zip(real, other, strict=True):
        assert msgspec.json.encode(one).decode() == msgspec.json.encode(two).decode(), f"leak to reader {reader}"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("house", HOUSE_RULE_CASES)
@pytest.mark.parametrize("players", [4, 5])
def test_nothing_that_reaches_a_reader_depends_on_cards_that_they_cannot_know(players, house, language):
    game = Game(players, house, language)
    check_history(game)
    check_answers(game)
    check_playing_ahead(game)


def finishers(table):
    panels = (panel(table.player_view(seat), words("en")) for seat in range(len(table.seats)))
    return {seat for seat, shown in enumerate(panels) if Finish() in map(gesture_of, buttons(shown))}


def test_nobody_elses_screen_shows_that_a_player_could_finish_the_round():
    compared = 0
    for game in (Game(players, house, "en") for players in (4, 5) for house in ALL_HOUSE_RULES[:4]):
        seats = set(range(len(game.start.seats)))
        for length, table in enumerate(game.states, 1):
            if len(table.present) == len(seats) and not table.paused and set() < finishers(table) < seats:
                for reader in (None, *seats - finishers(table)):
                    other = game.retold(length, reader)
                    chats = {chat_of(table, None), chat := chat_of(table, reader)}
                    assert_same(painting(game.states[:length], chats)[chat], painting(other, chats)[chat], reader)
                    compared += finishers(other[-1]) != finishers(table)
                break
    assert compared > 3, "The other deals did not change who could finish"


def board_names_the_secretary(honest):
    def view(table):
        shown = replace(table.public, magic_player=magic_holder(table.round))
        return replace(honest(table), shown=shown)

    return view


def panel_shows_everyone_the_kitty(honest):
    return lambda table, seat: replace(
        honest(table, seat), own=replace(table.round.view(seat), kitty=table.round.kitty)
    )


def only_the_secretarys_phone_rings(honest):
    def redraw(live, chat, *args):
        found, holder = honest(live, chat, *args), magic_holder(live.table.round)
        rings = found and holder is not None and live.table.seat_of(chat) == holder
        return type(found)(**vars(found) | {"silent": False}) if rings else found

    return redraw


def refusal_gives_the_kitty_away(honest):
    def tap(table, user, turn, gesture, now):
        in_kitty = isinstance(gesture, Play) and gesture.card in table.round.kitty
        return Declined(Why.STALE) if in_kitty else honest(table, user, turn, gesture, now)

    return tap


def only_the_secretary_may_not_leave(honest):
    def go_away(table, user, *args):
        needed = table.seat_of(user) == magic_holder(table.round) and args[-1] == LATER
        return Declined(Why.STALE) if needed else honest(table, user, *args)

    return go_away


def board_tells_of_a_queued_move(honest):
    return lambda table: replace(honest(table), terms=replace(table.terms, length=Length(9 + len(table.ahead))))


def finish_round_knows_the_secretary(honest):
    def player_view(table, seat):
        view = honest(table, seat)
        public = replace(table.public, magic_player=magic_holder(table.round))
        return replace(view, own=replace(view.own, public=public))

    return player_view


@pytest.mark.parametrize(
    ("check", "owner", "name", "leaky"),
    [
        (check_history, Table, "view", board_names_the_secretary),
        (check_history, Table, "player_view", panel_shows_everyone_the_kitty),
        (check_history, TableMessages, "redraw", only_the_secretarys_phone_rings),
        (check_history, Table, "player_view", finish_round_knows_the_secretary),
        (check_playing_ahead, Table, "view", board_tells_of_a_queued_move),
        (check_answers, gestures, "tap", refusal_gives_the_kitty_away),
        (check_answers, presence, "go_away", only_the_secretary_may_not_leave),
    ],
)
def test_a_deliberate_leak_is_caught(monkeypatch, check, owner, name, leaky):
    games = [Game(4, house, "en") for house in ALL_HOUSE_RULES[:4]]
    monkeypatch.setattr(owner, name, leaky(getattr(owner, name)))
    with pytest.raises(AssertionError, match="leak to reader"):
        for game in games:
            check(game)
