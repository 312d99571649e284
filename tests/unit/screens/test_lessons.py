"""What the lessons say is true: each sentence is held against its position, as the rules play it."""

import re

import pytest

from napoleon_tg.computer.advice.hint import advise
from napoleon_tg.rules import (
    DECK,
    STAKES,
    Bid,
    Card,
    Pass,
    Play,
    Refusal,
    Role,
    Strain,
    Suit,
    apply,
    legal_bids,
    legal_cards,
    outcome,
)
from napoleon_tg.screens import LANGUAGES, words
from napoleon_tg.screens.common.names import MARSHALS
from napoleon_tg.screens.common.phrases import face, short_bid, symbol
from napoleon_tg.screens.learn import lessons
from napoleon_tg.screens.learn.lesson_text import wordings
from napoleon_tg.screens.screen import plain
from napoleon_tg.table.lessons import EXERCISES, Lesson, judge
from tests.support.gallery.matches import EN, PEOPLE, buttons
from tests.unit.computer import truths
from tests.unit.computer.games import play_on

NUMBERS = range(len(EXERCISES))
SPADES, HEARTS, CLUBS = Suit.SPADES, Suit.HEARTS, Suit.CLUBS


class Position:
    """An exercise, with its players by name."""

    def __init__(self, number):
        exercise = EXERCISES[number]
        self.round, self.you, self.right = exercise.before, exercise.seat, exercise.right
        self.ney, self.murat, self.davout = (seat for seat in range(4) if seat != self.you)
        self.now, self.then = self.round.public, self.after(self.right)
        self.hand, self.role = self.round.hands[self.you], self.round.view(self.you).role
        self.general = self.now.contract and self.now.contract.general

    def after(self, move):
        return apply(self.round, self.you, move).public

    def winner(self, move):
        return self.after(move).tricks[-1].winner

    def card(self, seat):
        return self.now.card_of(self.now.trick, seat)

    def held(self, suit):
        return [card for card in self.hand if card.suit is suit]

    def count(self, trump):
        return truths.count(self.round.view(self.you), next(strain for strain in Strain if strain.trump is trump))

    def is_with_you(self, seat):
        pair = {self.general, next(seat for seat, hand in enumerate(self.round.deal.hands) if self.now.magic in hand)}
        return (seat in pair) == (self.you in pair)

    @property
    def legal(self):
        return legal_cards(self.round.view(self.you))

    @property
    def takers(self):
        return [card for card in self.legal if self.winner(Play(card)) == self.you]

    @property
    def ahead(self):
        """Who takes the trick unless you do."""
        return next(seat for card in self.legal if (seat := self.winner(Play(card))) != self.you)

    @property
    def plays_lowest(self):
        return self.right.card == min(self.legal, key=lambda card: card.rank)


def rule(_):
    """For a sentence of the rules, which holds in any position. tests/unit/rules has those."""
    return True


def taken(public, *seats):
    return sum(map(public.taken, seats))


def defence_wins(p):
    points = outcome(play_on(apply(p.round, p.you, p.right)).public).points
    return points[p.you] == points[p.murat] == 2


CLAIMS = [
    {
        "Each player plays one card: that is a trick.": rule,
        "Ney began with a ♣️, so you must follow suit: play a ♣️ too.": lambda p: (
            p.now.trick.leader == p.ney and p.card(p.ney).suit is CLUBS and list(p.legal) == p.held(CLUBS)
        ),
        "The ace is high, so you cannot win.": lambda p: p.card(p.ney) == Card.CA and not p.takers,
        "Tap your lowest ♣️.": lambda p: p.plays_lowest,
        "The highest ♣️ takes the trick.": lambda p: p.winner(p.right) == p.ney,
        "The number beside a name counts that player's tricks.": rule,
    },
    {
        "Whoever takes a trick plays first to the next: they lead.": rule,
        "High to low: A K Q J 10 … 2.": rule,
        "Take this trick.": lambda p: p.takers == [p.right.card],
        "Your K♣️ is the highest ♣️.": lambda p: (
            p.right.card == Card.CK and all(card.rank < Card.CK.rank for card in p.now.trick.cards)
        ),
        "The trick is yours, and you would lead the next.": lambda p: p.then.turn == p.you,
    },
    {
        "One suit is the trump, here ♥️.": lambda p: p.now.trump is HEARTS,
        "It beats all other suits.": rule,
        "But following suit comes first.": lambda p: p.held(HEARTS) and not set(p.held(HEARTS)) & set(p.legal),
        "Play a card that is allowed.": lambda p: list(p.legal) == [p.right.card],
        "You had a ♠️, so you had to play it.": lambda p: p.held(SPADES) == list(p.legal),
        "In a match too, the cards that you may play are lit up.": rule,
    },
    {
        "With no ♠️ left, you may play any card.": lambda p: (
            p.now.trick.cards[0].suit is SPADES and not p.held(SPADES) and p.legal == p.hand
        ),
        "Davout has none either, and has played a trump.": lambda p: p.card(p.davout).suit is p.now.trump,
        "Take the trick, as cheaply as you can.": lambda p: p.right.card == min(p.takers, key=lambda card: card.rank),
        "The highest trump takes the trick, and your Q♥️ is saved for another.": lambda p: (
            p.right.card.suit is p.now.trump and Card.HQ in p.hand and p.right.card != Card.HQ
        ),
    },
    {
        "Ney, the General 🎩, has called A♠️ as the Magic Card ✨.": lambda p: (
            p.general == p.ney and p.now.magic == Card.SA
        ),
        "You hold it, so you are Ney's secret partner.": lambda p: p.role is Role.SECRETARY,
        "Ney is winning.": lambda p: p.ahead == p.ney,
        "Waste nothing.": lambda p: p.plays_lowest,
        "Ney's tricks count for you both: together you need 8.": lambda p: p.now.contract.bid.tricks == 8,
        "Not even Ney knows yet that you are partners.": lambda p: p.then.magic_player is None,
    },
    {
        "The Magic Card beats every card, even a trump.": lambda p: p.takers == [p.now.magic],
        "It must follow suit like any other.": lambda p: not p.now.house.magic_any_time,
        "Davout has trumped.": lambda p: p.card(p.davout).suit is p.now.trump is not p.now.trick.cards[0].suit,
        "Take the trick.": lambda p: p.takers == [p.right.card],
        "Now everyone knows that you are the Secretary 🤝.": lambda p: p.then.magic_player == p.you != p.general,
        "Together you have 3 tricks, with 5 to go.": lambda p: (
            taken(p.then, p.you, p.ney) == 3 == p.now.contract.bid.tricks - 5
        ),
    },
    {
        "Ney 🎩 and Davout 🤝 need 10 of the 12 tricks.": lambda p: (
            (p.general, p.now.magic_player, p.now.contract.bid.tricks, p.now.hand_size) == (p.ney, p.davout, 10, 12)
        ),
        "You and Murat defend: 3 tricks stop them.": lambda p: (
            p.role is Role.DEFENDER and p.is_with_you(p.murat) and p.now.hand_size - p.now.contract.bid.tricks + 1 == 3
        ),
        "See who is winning.": lambda p: p.ahead == p.murat,
        "Waste nothing.": lambda p: p.plays_lowest,
        "Murat's tricks are as good as yours.": lambda p: p.is_with_you(p.murat),
        "That makes 2, and you still have your A♣️.": lambda p: (
            taken(p.then, p.you, p.murat) == 2 and Card.CA in p.hand and p.right.card != Card.CA
        ),
    },
    {
        "The defence has 2 tricks, and needs one more.": lambda p: (
            taken(p.now, p.you, p.murat) == 2 == p.now.hand_size - p.now.contract.bid.tricks
        ),
        "This time the General is winning.": lambda p: p.ahead == p.general,
        "Make the bid fail.": lambda p: p.takers == [p.right.card],
        "With 3 for the defence, they can take 9 at most.": lambda p: (
            taken(p.then, p.you, p.murat) == 3 == p.now.hand_size - 9
        ),
        "The bid fails, and each defender wins 2 points.": defence_wins,
    },
    {
        "A bid names tricks and a trump, or no trump (NT).": rule,
        "Count 4 for a partner.": rule,
        "Add ½ for each trump, each ace or king, and each suit of under two cards.": rule,
        "Outbid Ney, within your count.": lambda p: (
            p.now.highest.seat == p.ney
            and [bid for bid in legal_bids(p.now) if bid.strain.trump and bid.tricks <= p.count(bid.strain.trump)]
            == [p.right]
        ),
        "4 for a partner, 2½ for 5 trumps and 1½ for A♥️ K♥️ A♠️ make 8.": lambda p: (
            len(p.held(HEARTS)) == 5
            and {Card.HA, Card.HK, Card.SA} <= set(p.hand)
            and p.right.tricks == p.count(HEARTS) == 8
        ),
        "The highest bidder is the General, and calls the Magic Card.": rule,
    },
    {
        "A bid must beat the last: more tricks, or as many in a higher suit.": rule,
        "Low to high: ♠️ ♣️ ♦️ ♥️, no trump (NT).": lambda _: (
            [bid.strain.trump for bid in sorted(Bid(8, strain) for strain in Strain)]
            == [SPADES, CLUBS, Suit.DIAMONDS, HEARTS, None]
        ),
        "Ney has outbid you.": lambda p: (
            p.now.highest.seat == p.ney and any(word.bid for word in p.now.auction if word.seat == p.you)
        ),
        "Go on, or pass?": lambda p: p.right == Pass(),
        "Your hand counts 8, not 9.": lambda p: max(map(p.count, Suit)) == 8 == min(legal_bids(p.now)).tricks - 1,
        "A General who falls short pays 3 points or more, so let Ney try.": lambda p: (
            min(STAKES[p.now.players][role] for role in (Role.GENERAL, Role.ALONE)) == 3
        ),
    },
]


def test_there_are_five_lessons_of_two_moves_among_ney_murat_and_davout():
    assert [exercise.lesson for exercise in EXERCISES] == sorted([*Lesson] * 2) and len(Lesson) == 5
    assert list(MARSHALS[:3]) == ["Ney", "Murat", "Davout"]


@pytest.mark.parametrize("number", NUMBERS)
def test_every_sentence_is_true_of_its_position(number):
    said = " ".join(map(plain, wordings(EN)[number]))
    assert re.split(r"(?<=[.?])\s", said) == list(CLAIMS[number]), "a new sentence needs its check"
    position = Position(number)
    assert [sentence for sentence, holds in CLAIMS[number].items() if not holds(position)] == []


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_names_the_same_cards_suits_numbers_and_players(language):
    def facts(t):
        pattern = r"[AKQJ]?[♠♥♣♦]|\d+|Ney|Murat|Davout"
        return [set(re.findall(pattern, text)) for wording in wordings(t) for text in wording]

    assert facts(words(language)) == facts(EN)


@pytest.mark.parametrize("effort", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_a_hint_gives_every_right_move(effort):
    for exercise in EXERCISES:
        assert advise(exercise.before.view(exercise.seat), effort).move == exercise.right


def true_of_a_card(p, card):
    """All that may truly be said against playing it."""
    led, it = p.now.trick.cards[0].suit, face(card)
    if isinstance(apply(p.round, p.you, Play(card)), Refusal):
        if card not in p.hand:
            return {f"You do not hold {it}.": True}
        return {f"You must follow suit: {symbol(led)} was led.": card.suit is not led and p.held(led)}
    takes, best = card in p.takers, face(p.card(p.ahead))
    lower = [other for other in p.legal if other.suit is card.suit and other.rank < card.rank]
    return {
        f"{it} does not beat {best}.": not takes and p.takers,
        f"{it} is neither the suit led nor a trump, so it cannot win.": (
            not takes and card.suit not in (led, p.now.trump)
        ),
        f"{it} does not beat {best}, so give up your lowest card of the suit instead.": (
            not takes and p.right.card in lower and p.plays_lowest
        ),
        f"{it} takes the trick, but so does a lower card. Save it for later.": takes and set(lower) & set(p.takers),
        f"Your side is already winning with {best}. Save {it} for another trick.": takes and p.is_with_you(p.ahead),
    }


def true_of_a_word(p, move):
    if move == Pass():
        enough = any(bid.strain.trump and bid.tricks <= p.count(bid.strain.trump) for bid in legal_bids(p.now))
        return {"Your hand is good enough to bid. Count it with your longest suit as trump.": enough}
    trump = move.strain.trump
    strain, count = f"trump {symbol(trump)}" if trump else "no trump", f"{p.count(trump):g}".replace(".5", "½")
    said = f"With {strain} your hand counts {count} tricks. That is too few for {short_bid(move, EN)}."
    return {said: p.count(trump) < move.tricks}


@pytest.mark.parametrize("number", NUMBERS)
def test_every_wrong_move_is_taken_back_for_a_true_reason(number):
    p, exercise = Position(number), EXERCISES[number]
    moves = [*map(Play, DECK)] if p.now.trick else [Pass(), *legal_bids(p.now)]
    assert [move for move in moves if judge(exercise, move) is None] == [p.right]
    for move in set(moves) - {p.right}:
        toast = lessons.taken_back(number, move, judge(exercise, move), PEOPLE[0], EN)
        reason, taken_back = toast.plain.split("\n\n")
        claims = true_of_a_card(p, move.card) if p.now.trick else true_of_a_word(p, move)
        assert claims.get(reason), f"{move}: {reason}"
        assert toast.alert and "Taken back" in taken_back


@pytest.mark.parametrize("number", NUMBERS)
def test_a_quick_second_tap_lands_on_nothing_new(number):
    question, answer = (screen(number, PEOPLE[0], EN) for screen in (lessons.question, lessons.answer))
    assert list(map(len, question.keyboard)) == list(map(len, answer.keyboard))
    assert [buttons(screen)[-1].label for screen in (question, answer)] == ["·", "Continue ›"]


def test_a_failed_bid_in_a_lesson_names_its_bidder_and_cannot_be_read_as_ten_failures():
    assert "Ney bid 10 · failed" in plain(lessons.answer(7, PEOPLE[0], EN).text)
