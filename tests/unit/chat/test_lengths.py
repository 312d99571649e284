"""The words after /new, and the keywords of every language."""

import pytest

from napoleon_tg.chat.play.new_arguments import read_new
from napoleon_tg.chat.typed_words import meanings
from napoleon_tg.screens import LANGUAGES, Toast, words
from napoleon_tg.screens.common.keywords import Keyword, keywords
from napoleon_tg.table import Length
from napoleon_tg.table.kinds import Room

TEN_ROUNDS = ("10", "10 rounds", "10rounds", "to 10 rounds", "fino a 10 round", "10 mani", "10 HANDS!", "game 10")
TO_TEN = ("to 10", "first to 10", "up to 10 points", "10 pts", "a 10", "fino a 10 punti", "partita ai 10", "to\n10")


@pytest.mark.parametrize(("texts", "length"), [(TEN_ROUNDS, Length(rounds=10)), (TO_TEN, Length(target=10))])
def test_a_length_is_read_as_meant_with_or_without_a_slow_clock(texts, length):
    for text in texts:
        for typed, room in ((text, None), (f"slow {text}", Room.SLOW), (f"{text}, lenta", Room.SLOW)):
            read = read_new(typed, words("en"))
            assert (read.length, read.room) == (length, room), typed


@pytest.mark.parametrize("text", ["0", "-6", "51", "to 101", "to 60 rounds", "6 7", "6,5", "5 players", "to", "slower"])
def test_any_other_length_is_refused_with_an_example(text):
    refusal = read_new(text, words("en"))
    assert isinstance(refusal, Toast) and "/new 6" in refusal.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_keyword_has_two_meanings(language):
    for keyword, ways in keywords(words(language)).items():
        for way in ways:
            assert meanings(way) == ([] if keyword is Keyword.COURTESY else [keyword]), way
