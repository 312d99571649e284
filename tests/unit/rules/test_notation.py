"""The notation: the manual's example, and texts that are not a round."""

import re
from pathlib import Path
from random import Random

import pytest

from napoleon_tg.rules import NotationError, outcome, read_round, write_round

MANUAL = (Path(__file__).parents[3] / "docs" / "rules.md").read_text(encoding="utf-8")
(EXAMPLE,) = re.findall(r"```napoleon\n(.*?)\n```", MANUAL, re.S)


def test_the_manuals_example_replays_to_what_the_manual_says():
    round_ = read_round(EXAMPLE)
    result = outcome(round_.public)
    general, secretary = result.contract.general + 1, result.secretary + 1
    points = ", ".join(f"{points:+}" for points in result.points).replace("-", "−")
    assert f"Seat {general} bid 7♥, and took {result.taken} tricks together with seat {secretary}." in MANUAL
    assert f"the points are {points}." in MANUAL
    assert write_round(round_) == re.sub(r" *#.*", "", EXAMPLE)


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLE.rpartition("\n")[0],
        EXAMPLE.lower(),
        EXAMPLE.replace("pass", "Pass"),
        EXAMPLE.replace("\n", "\r\n\r\n\t"),
    ],
    ids=["no last trick", "lower case", "capitals", "blank space"],
)
def test_other_spellings_give_the_same_round(text):
    assert read_round(text) == read_round(EXAMPLE)


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("dealer 3", "dealer three", "line 1: 'three' is not a number"),
        ("dealer 3", "dealer 0", "line 1: '0' is not a number"),
        ("dealer 3", "dealer 5", "one of whom deals"),
        ("dealer 3", "house jokers", "line 1: 'jokers' is not a house rule"),
        ("dealer 3", "house minimum=-1", "line 1: '-1' is not a number"),
        ("dealer 3", "house minimum=7", "line 7: .*BidOutOfRange"),
        ("dealer 3", "call AC", "line 1: 'call' cannot come before the kitty"),
        ("hand QS", "hand 1S", "line 2: '1S' is not a card"),
        ("hand QS", "hand", "four hands of 12 cards"),
        ("hand QS", "hand AS", "each of the 52 cards once"),
        ("6D 7H", "6X 7H", "line 7: '6X' is not a bid"),
        ("6D 7H", "7H 6D", "line 7: .*BidTooLow"),
        ("call AC", "call AC AD", "line 8: 'AC AD' is not a card"),
        ("call AC", "shout AC", "line 8: 'shout' is not an action"),
        ("call AC", "", "line 9: .*WrongPhase"),
        ("trick 6H 8H", "trick 6H AS", "line 9: .*MustFollowSuit"),
        ("5H\ntrick KD", "5H KD\ntrick", "line 9: a trick has one card from each player"),
        ("5H\ntrick KD", "\ntrick 5H KD", "line 10: a trick has one card from each player"),
        ("trick 4H 4C 2C 7S", "trick 4C 4H 2C 7S", "line 20: these are not the cards of the last trick"),
        (EXAMPLE, "", "needs its hands"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_record_says_where_and_why(right, wrong, said):
    with pytest.raises(NotationError, match=said):
        read_round(EXAMPLE.replace(right, wrong))


def test_a_mangled_record_is_refused_or_is_a_round():
    rng, refused = Random(0), 0
    words = re.findall(r"\S+|\n", write_round(read_round(EXAMPLE)))
    for _ in range(300):
        mangled = list(words)
        mangled[rng.randrange(len(words))] = rng.choice([*words, "", "house", "discard", "²S", "9" * 5000 + "S"])
        try:
            round_ = read_round(" ".join(mangled))
        except NotationError:
            refused += 1
        else:
            assert read_round(write_round(round_)) == round_
    assert refused > 250
