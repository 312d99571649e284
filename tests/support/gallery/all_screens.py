"""Everything that the bot can say, for one set of people and one group title."""

import inspect
from itertools import pairwise, product
from random import Random

from msgspec.structs import replace

from napoleon_tg.chat.routes import listed_in_help
from napoleon_tg.computer import Level
from napoleon_tg.rules import (
    DECK,
    Bid,
    Call,
    Card,
    Discard,
    HouseRules,
    Pass,
    Play,
    Strain,
    Suit,
    apply,
    deal,
    legal_bids,
    write_round,
)
from napoleon_tg.rules import refusals as no
from napoleon_tg.screens import Screen, Toast
from napoleon_tg.screens.common import commands, forgetting, guide, obstacles, phrases, settings
from napoleon_tg.screens.common.buttons import Verb, message_link
from napoleon_tg.screens.common.keywords import keywords
from napoleon_tg.screens.learn import review, rulebook
from napoleon_tg.screens.play import ending, next_game, notices, podium, questions, real_cards, refusals, results, seats
from napoleon_tg.screens.play.board import board
from napoleon_tg.screens.play.panel import panel, peek
from napoleon_tg.screens.scores import history
from napoleon_tg.screens.scores.sheet import round_by_round
from napoleon_tg.screens.scores.standings import Sheet
from napoleon_tg.table import (
    MAX_ROUNDS,
    Declined,
    Draft,
    Ending,
    Length,
    Pause,
    Presence,
    Speed,
    Stage,
    Terms,
    Why,
    match,
)
from napoleon_tg.table.gestures import PickCard, PickSuit
from napoleon_tg.table.kinds import MatchKind, Room
from napoleon_tg.table.real.real_cards import Alone, Confirm, Finished, General, Secretary, Undo
from tests.support.gallery.app import app_panels
from tests.support.gallery.coach import coaching
from tests.support.gallery.daily import as_a_try, daily_screens
from tests.support.gallery.lessons import lesson_screens
from tests.support.gallery.marks import in_private
from tests.support.gallery.matches import BOT, VENUE, course, new_lobby, new_match, real_match, steps, tapped
from tests.support.gallery.nights import night_screens
from tests.support.gallery.real_seats import scorekeeper_screens
from tests.support.gallery.scores import ScoreScreens
from tests.support.gallery.talk import talk_screens
from tests.unit.computer.games import play_on

MOST_RULES = HouseRules(kitty_exchange=True, pass_is_final=True, minimum_bid=5, magic_any_time=True)
EVERY_RULE = replace(MOST_RULES, always_partner=True)
UNUSUAL = {"house": EVERY_RULE, "speed": Speed.DAILY, "level": Level.EASY, "length": Length(target=100), "hints": True}
NO_WORDS = ("away_key", "is_open", "next_game_button")
_MOVES = (Pass(), Bid(10, Strain.NO_TRUMP), Call(Card.H10), Discard(tuple(Card)[8::13]), Play(Card.H10))
_REFUSALS = (
    *map(Declined, Why),
    *(
        no.NotYourTurn(0),
        no.WrongPhase(),
        no.NothingToFollow(),
        no.BidOutOfRange(5, 12),
        no.BidTooLow(_MOVES[1]),
        no.NotInHand(Card.H10),
    ),
    *(no.MustFollowSuit(Suit.CLUBS), no.MustLeadTrump(Suit.CLUBS), no.WrongDiscardCount(4)),
    *(no.MustKeepMagicCard(Card.H10), no.MustCallPartner(Card.H10)),
)


def _longest_auction():
    """The notation of a round in which every bid is made, each after as many passes as can be."""
    round_ = deal(DECK, 5)
    while bids := legal_bids(round_.public) if round_.public.contract is None else ():
        for action in (*[Pass()] * 3, bids[0]):
            round_ = apply(round_, round_.public.turn, action)
    return write_round(play_on(round_))


class Gallery(ScoreScreens):
    """`people` are five. The methods yield screens and toasts, and `captions` those that go under a picture."""

    def __init__(self, people, title, rounds=6):
        self.people, self.venue = people, replace(VENUE, title=title)
        table = new_match(people, venue=self.venue, house=MOST_RULES, length=Length(rounds))
        self.states = list(course(table, Random(1), restless=0.03, eager=0.2))
        self.real_cards = list(real_match(people, self.venue))
        self.playing = next(table for table in self.states if table.public.tricks and not table.paused)
        last = self.states[-1]
        self.longest = replace(last, sheet=(last.sheet * MAX_ROUNDS)[:MAX_ROUNDS])
        self.past = review.PastRound(last.id, MAX_ROUNDS, _longest_auction(), last.seats, title, 0, played_out_from=10)

    def everything(self, t):
        for part in (
            self.lobbies,
            self.play,
            self.oddities,
            self.scores,
            self.guides,
            self.short_ones,
            self.nights,
            self.captions,
        ):
            yield from part(t)

    def lobbies(self, t):
        for count in range(6):
            yield board(new_lobby(self.people[:count], venue=self.venue).view(), BOT, t)
        table = new_lobby(self.people[:1], 4, venue=self.venue, **UNUSUAL)
        knocked = replace(table, joining=self.people * 2)
        closed = (match.end(table, how).table for how in Ending)
        for variant in (table, knocked, replace(knocked, asked_start=True), *closed):
            yield board(variant.view(), BOT, t)

    def play(self, t):
        for table in self.states:
            yield from self._table(table, t)
            if table.sheet and table.public.turn is None and table.public.magic is not None:
                for reader in (None, *range(len(table.seats))):
                    result = results.round_result(table.view(), table.round.kitty, t, reader=reader)
                    yield in_private(result, reader is not None)
        yield from app_panels(self.states, t)

    def oddities(self, t):
        """What a seeded match need not run into."""
        crowded = self.playing
        for seat, person in enumerate(self.people):
            crowded = crowded.with_seat(seat, presence=Presence.AWAY, successor=person)
        practice = new_match(self.people[:1], 3, venue=None, length=Length(target=100))
        practice = next(table for table in course(practice, Random(0)) if table.prompted)
        drafts = (replace(practice, draft=Draft(10, bid)) for bid in (None, _MOVES[1], Bid(10, Strain.SPADES)))
        for table in (replace(crowded, paused=Pause.ABSENCE), replace(self.playing, paused=Pause.BREAK), *drafts):
            yield from self._table(table, t)
        yield from self._table(self.playing.with_seat(self.playing.on_turn, presence=Presence.LEFT), t)
        yield from self._table(replace(self.playing, venue=replace(self.venue, title="")), t)
        last = self.states[-1]
        alone = replace(last.sheet[-1], outcome=replace(last.sheet[-1].outcome, secretary=None))
        for holder in (None, last.public.contract.general):
            view = replace(last.view(), sheet=(alone,), shown=replace(last.public, magic_player=holder))
            yield in_private(results.round_result(view, last.round.kitty, t, reader=0))
        plain_rules = replace(last.public, house=HouseRules())
        unheld = replace(last.view(), finished_by=1, holders=(None, *last.holders[1:]), shown=plain_rules)
        yield results.round_result(unheld, last.round.kitty, t)
        yield results.round_result(replace(last.view(), played_out_from=10), last.round.kitty, t)
        yield from self._rare_turns(t)

    def _rare_turns(self, t):
        fresh = new_match(self.people, venue=self.venue)
        top = Bid(10, Strain.NO_TRUMP)
        nudged = replace(fresh, clock=replace(fresh.clock, nudged=True), redealt=True, topic_name=self.venue.title)
        tables = [replace(nudged.with_seat(0, letter="A"), turn_seconds=seconds) for seconds in (30, 60, 86400)]
        tables += [tapped(fresh, *[Pass()] * len(self.people)), new_match(self.people, house=HouseRules(minimum_bid=8))]
        for house in (EVERY_RULE, HouseRules()):
            calling = tapped(new_match(self.people, house=house), *steps(top))
            own = calling.round.hands[0][0]
            tables.append(tapped(calling, PickSuit(own.suit)))
        alone = tapped(calling, *steps(Call(own)))
        tables += [tapped(calling, PickCard(own)), alone, tapped(alone, Play(own))]
        tables.append(
            tapped(new_match(self.people, house=HouseRules(magic_any_time=True)), *steps(top), *steps(Call(own)))
        )
        for table in tables:
            yield from self._table(table, t)
        yield from (Toast(phrases.long_bid(Bid(7, strain), t)) for strain in Strain)

    def guides(self, t):
        yield review.notation(self.past, t)
        yield from map(in_private, coaching(self.past, _MOVES, t))
        yield review.without_picture(review.review(replace(self.past, title=None), t)[0], self.past)
        yield from (guide.greeting(t), guide.start(BOT, t), settings.own_settings(None, False, t))
        yield from (Screen(guide.description(t)), settings.suits_outlined(t))
        yield from daily_screens(self.people, self.playing, EVERY_RULE, t)
        yield from night_screens(self.people, new_lobby([], venue=self.venue), t)
        yield from talk_screens(self.states, t)
        yield from map(in_private, lesson_screens(self.people[0], t))
        for private in (False, True):
            yield in_private(guide.help_(listed_in_help(t, private=private), BOT, t, private=private), private)
        yield from (commands.unread_words(commands.usages(t)[name], t) for name in ("tally", "pause"))
        yield commands.explained(commands.usages(t)["ranking"])
        yield from (Screen(", ".join(ways)) for ways in keywords(t).values())
        for terms in (Terms(), Terms(**UNUSUAL)):
            yield from (settings.group_settings(page, terms, False, t) for page in ("match", "house", "rights"))
            for page in ("", "auction", "call", "tricks", "score", "house"):
                yield rulebook.rules(page, terms, t)

    def short_ones(self, t):
        """Every public function of these modules, so that a new one is here from its first day."""
        tables = [self.playing.with_seat(0, presence=presence) for presence in Presence]
        tables += [replace(self.playing, paused=Pause.BREAK), replace(self.playing, deals=0, ending=Ending.EXPIRED)]
        voted = replace(self.playing, end_votes=(self.people[0].id,))
        tables += [voted, replace(voted, deals=0), replace(voted, venue=None), replace(voted, venue=None, holders=())]
        real = self.real_cards[-2]
        tables += [
            replace(real, end_votes=voted.end_votes),
            replace(new_lobby(self.people, speed=Speed.DAILY), number=0),
            replace(self.playing, number=2),
            replace(voted, sheet=self.states[-1].sheet[:-1]),
            replace(new_lobby(self.people, speed=Speed.DAILY), ending=Ending.EXPIRED),
            replace(self.playing, venue=None, replay=True),
            as_a_try(self.playing),
        ]
        views = [table.view() for table in (*tables, replace(self.playing, venue=None))]
        arguments = {
            "t": [t],
            "bot": [BOT],
            "url": [f"https://t.me/{BOT}"],
            "chat": [self.venue.chat],
            "seat": [0],
            "seats": [[(view, person) for view in views[-6:-3] for person in view.seated]],
            "instead": [None, 0],
            "backup_days": [0, 7],
            "person": self.people,
            "by": [None, self.people[1]],
            "agrees": [False, True],
            "titles": [[self.venue.title] * 3],
            "asker": [self.people[0].id],
            "room": Room,
            "arguments": ["slow to 100"],
            **{name: [3] for name in ("running", "needed", "number", "most")},
            "table": views,
            "tables": [views[:3], views[-6:-3], views[-3:]],
            "refusal": _REFUSALS,
            "private": [False, True],
            "verb": [Verb.LEAVE_TABLE, Verb.PAUSE, Verb.END, Verb.SHOW],
        }
        yield from (peek(self.playing.round.view(seat), t) for seat in range(len(self.people)))
        yield ending.vote(voted.view(), replace(self.people[0], name=""), True, t)
        yield from (settings.saved(t), *(review.review_sent(t, private=private) for private in (False, True)))
        for module in (ending, forgetting, next_game, notices, obstacles, questions, refusals, seats):
            for name, function in inspect.getmembers(module, inspect.isfunction):
                if function.__module__ == module.__name__ and not name.startswith("_") and name not in NO_WORDS:
                    names = inspect.signature(function).parameters
                    for values in product(*(arguments[name] for name in names)):
                        said = function(**(given := dict(zip(names, values, strict=True))))
                        assert isinstance(said, Screen | Toast), name
                        yield in_private(said, given.get("private", False))

    def nights(self, t):
        crowd = [replace(person, id=number) for number, person in enumerate(self.people * 3, 1)]
        yield from (board(new_lobby(crowd[:count], venue=self.venue).view(), BOT, t) for count in (7, 15))
        yield board(replace(self.playing, number=3).view(), BOT, t)
        yield from (
            board(replace(new_lobby(self.people[:count]), opened_as=MatchKind.REAL_CARDS).view(), BOT, t)
            for count in (1, 5)
        )
        yield from scorekeeper_screens(self.people, self.venue, t)
        for before, after in pairwise(self.real_cards):
            yield board(before.view(), BOT, t)
            taps = (General(0), Secretary(1), Alone(), Finished(True), Confirm(False), Undo())
            yield from (real_cards.tapped(before.view(), after.view(), tapped, t) for tapped in taps)
        last = self.real_cards[-1]
        lonely = tuple(replace(entry, holders=(entry.holders[0], None, None, None, None)) for entry in last.sheet)
        yield real_cards.undone(last.view(), self.people[0], last.sheet[0], t)
        yield podium.podium(replace(last, ending=Ending.EXPIRED).view(), t, private=False)
        yield from (
            podium.podium(replace(last, sheet=sheet).view(), t, private=False) for sheet in (last.sheet, lonely)
        )
        yield board(replace(last, stage=Stage.LOBBY, seats=last.seats[-1:] * 4).view(), BOT, t)
        sheet = replace(Sheet.of(last.view()), table_number=2)
        yield round_by_round(sheet, t, private=False)
        yield history.history([sheet], t, title="", group="", top=1, matches=1)

    def captions(self, t):
        return (caption for caption, _ in self.pictures(t))

    def pictures(self, t):
        yield from self.score_pictures(t)
        yield review.review(self.past, t, played=True)

    def _table(self, table, t):
        yield board(table.view(), BOT, t)
        if table.in_round or table.paused:
            link = table.venue and message_link(self.venue, 123456)
            for seat in {0, table.public.turn or 0, *table.ahead}:
                yield in_private(panel(table.player_view(seat), t, group_link=link))
