"""The positions of /learn, and what is wrong with each move but the right one.

Nothing is stored: a button names its exercise by its place in `EXERCISES`.
"""

from collections.abc import Iterator
from enum import Enum, IntEnum, auto

from msgspec import Struct

from ..rules import Bid, Card, Pass, Play, Round, check, parse_bid, parse_card, read_round
from ..rules.play import winning_card
from ..rules.refusals import IllegalMove

Move = Play | Bid | Pass


class Lesson(IntEnum):
    TRICKS = 1
    TRUMPS = 2
    MAGIC_CARD = 3
    DEFENDING = 4
    BIDDING = 5


_ASK = "# ask"
"""Marks a line whose last move the learner must find.

Such a card is the last of its trick, so its effect is certain.
"""

_ROUNDS = {
    Lesson.TRICKS: """
        dealer 2
        hand KS QS AC QC JC 7C KD JD 3D AH KH 10H
        hand JS 8S 3S 6C 5C 2C AD 9D QH 9H 7H 5H
        hand 9S 7S 2S 10C 8C 4C 10D 6D JH 8H 6H 4H
        hand AS 10S 6S 4S KC 9C 3C QD 8D 7D 5D 2D
        kitty 5S 4D 3H 2H
        auction 7NT pass pass pass
        call AD
        trick AC 5C 8C 3C  # ask
        trick QC 6C 10C KC  # ask
    """,
    Lesson.TRUMPS: """
        dealer 2
        hand AS KS 5S 9C 4C AD KD AH KH JH 7H 6H
        hand QS JS 10S 7S 6S 10C 2C QD 9D 7D 5H 3H
        hand 4S KC QC 7C 5C JD 10D 8D 6D 4D 9H 8H
        hand 9S AC JC 8C 6C 3C 5D 2D QH 10H 4H 2H
        kitty 8S 3S 2S 3D
        auction 8H pass pass pass
        call KC
        trick AH 3H 8H 2H
        trick AD 7D 4D 2D
        trick KD 9D 6D 5D
        trick AS 6S 4S 9S  # ask
        trick 5S QS 9H 10H  # ask
    """,
    Lesson.MAGIC_CARD: """
        dealer 2
        hand KS QS 5S AC 3C KD 8D AH KH QH 9H 7H
        hand JS 9S 8S 3S KC 7C 4C QD 5D JH 4H 2H
        hand 2S JC 10C 6C AD 9D 7D 4D 3D 10H 8H 3H
        hand AS 7S 4S QC 9C 8C 5C JD 10D 6D 2D 6H
        kitty 10S 6S 2C 5H
        auction 8H pass pass pass
        call AS
        trick AH 2H 3H 6H
        trick KS 3S 2S 4S  # ask
        trick QS 8S 8H AS  # ask
    """,
    Lesson.DEFENDING: """
        dealer 2
        hand KS QS 8C 7C KD 9D KH QH JH 10H 9H 7H
        hand AS 8S 5S 3S AC 9C 6C 2C 8D 6D 3D 4H
        hand JS 7S 4S KC QC JC 4C AD JD 5D 3H 2H
        hand 10S 9S 6S 10C 5C QD 10D 4D 2D AH 8H 5H
        kitty 2S 3C 7D 6H
        auction 10H pass pass pass
        call AH
        trick 7H 4H 2H AH
        trick 2D 9D 3D AD
        trick KC 5C 7C 2C  # ask
        trick 4S 6S QS AS  # ask
    """,
    Lesson.BIDDING: """
        dealer 2
        hand KS QS JS AC KC QC AD KD JD 10D QH JH
        hand 10S 8S 5S JC 9C 4C QD 7D 3D 10H 7H 4H
        hand 9S 6S 2S 10C 7C 6C 3C 8D 6D 5D 8H 5H
        hand AS 7S 4S 8C 5C 9D 2D AH KH 9H 6H 3H
        kitty 3S 2C 4D 2H
        auction 7NT pass pass 8H  # ask
        auction 8NT pass pass pass  # ask
    """,
}


class Exercise(Struct, frozen=True):
    lesson: Lesson
    before: Round
    right: Move
    after: Round

    @property
    def seat(self) -> int:
        assert self.before.public.turn is not None
        return self.before.public.turn


class Mistake(Enum):
    TOO_LOW = auto()
    WRONG_SUIT = auto()
    """The card is neither of the suit led nor a trump."""
    THROWN_AWAY = auto()
    """The card does not take the trick, so a lower one should have been given up."""
    OVERPAID = auto()
    """The card takes the trick, but a lower one would have taken it too."""
    BEATS_OWN_SIDE = auto()
    TOO_TIMID = auto()
    TOO_BOLD = auto()


def judge(exercise: Exercise, move: Move) -> IllegalMove | Mistake | None:
    """What is wrong with a move, or None if it is the right one."""
    if refusal := check(exercise.before.view(exercise.seat), move):
        return refusal
    if move == exercise.right:
        return None
    match move:
        case Pass():
            return Mistake.TOO_TIMID
        case Bid():
            return Mistake.TOO_BOLD
    public = exercise.before.public
    assert public.trick is not None
    should_take = exercise.after.public.tricks[-1].winner == exercise.seat
    if winning_card((*public.trick.cards, move.card), public.trump, public.magic) == move.card:
        return Mistake.OVERPAID if should_take else Mistake.BEATS_OWN_SIDE
    if not should_take:
        return Mistake.THROWN_AWAY
    return Mistake.TOO_LOW if move.card.suit in (public.trick.cards[0].suit, public.trump) else Mistake.WRONG_SUIT


def card_to_beat(exercise: Exercise) -> Card:
    public = exercise.before.public
    assert public.trick is not None
    return winning_card(public.trick.cards, public.trump, public.magic)


def first_exercise(lesson: Lesson) -> int:
    return [exercise.lesson for exercise in EXERCISES].index(lesson)


def _exercises(lesson: Lesson) -> Iterator[Exercise]:
    played = ""
    for part in _ROUNDS[lesson].split(_ASK)[:-1]:
        played += part
        before, word = played.rsplit(maxsplit=1)
        position = read_round(before)
        right = Play(parse_card(word)) if position.public.trick else Pass() if word == "pass" else parse_bid(word)
        yield Exercise(lesson, position, right, read_round(played))


EXERCISES = tuple(exercise for lesson in Lesson for exercise in _exercises(lesson))
