"""The words after /tally are read as meant, or refused. None that is not a name ever becomes a guest."""

import pytest

from napoleon_tg.chat.play.tally_words import TallyWords, read_tally
from napoleon_tg.chat.typed_words import UnreadWords
from napoleon_tg.screens import words
from napoleon_tg.table import Length

MEMBERS = {"ada", "ugo", "marco b.", "@bruno", "tom and jerry", "agente 7"}
THREE = ("Nonna", "Gino", "Pina")


def read(text):
    return read_tally(text, lambda name: name.lower() in MEMBERS, words("en"))


@pytest.mark.parametrize(
    "text",
    [
        "Nonna, Gino, Pina",
        "Nonna\nGino\n\nPina\n",
        "Nonna,\r\nGino,\r\nPina",
        "1. Nonna\n2. Gino\n3. Pina",
        "- Nonna\n- Gino\n- Pina",
        "Players:\nNonna\nGino\nPina",
        "Nonna and Gino AND Pina",
        "Nonna, Gino, and Pina.",
        "con Nonna, Gino e Pina, grazie",
        "Nonna;Gino; Pina",
        "Nonna & Gino + Pina",
        "Nonna\tGino\tPina",
    ],
)
def test_names_are_told_apart_however_they_are_listed(text):
    assert read(text) == TallyWords(None, THREE)


@pytest.mark.parametrize(
    ("text", "length", "names"),
    [
        ("", None, ()),
        ("6", Length(6), ()),
        ("6 mani", Length(6), ()),
        ("To 10", Length(target=10), ()),
        ("fino a 10 round", Length(10), ()),
        ("6 Nonna,Zio  Gino", Length(6), ("Nonna", "Zio Gino")),
        ("a 10 punti, Nonna", Length(target=10), ("Nonna",)),
        ("Nonna, Gino, 6", Length(6), ("Nonna", "Gino")),
        ("Nonna, Gino 6 rounds", Length(6), ("Nonna", "Gino")),
        ("Nonna e Gino a 10", Length(target=10), ("Nonna", "Gino")),
        ("6 rounds Roundhead", Length(6), ("Roundhead",)),
        ("6 Roundhead", Length(6), ("Roundhead",)),
        ("Toto, 2Pac, <b>=2*3", None, ("Toto", "2Pac", "<b>=2*3")),
        ("Gino 1, Gino 2", None, ("Gino 1", "Gino 2")),
        ("Ada Marco B. @bruno", None, ("Ada", "Marco B.", "@bruno")),
        ("Tom and Jerry, Agente 7", None, ("Tom and Jerry", "Agente 7")),
        ("Ada, A, B, C, D", None, ("Ada", "A", "B", "C", "D")),
    ],
)
def test_a_length_and_names_are_read(text, length, names):
    assert read(text) == TallyWords(length, names)


@pytest.mark.parametrize(
    "text", ["Nonna, Gino 6", "5 players", "undo", "annulla", "slow", "Nonna, lenta", "/new", "Ada Gino Ugo"]
)
def test_what_may_be_no_name_is_refused_with_examples(text):
    with pytest.raises(UnreadWords):
        read(text)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("0", "1 to 50"),
        ("-3 Nonna", "1 to 50"),
        ("to 101", "1 to 50"),
        ("2,5", "1 to 50"),
        ("6, Nonna, 8", "1 to 50"),
        ("9" * 5000, "1 to 50"),
        ("A, B, C, D, E", "4 guests at most"),
        ("Ada, @bruno, A, B, C, D", "five at most"),
        ("Nonna,, Zio", "has no name"),
        ("Nonna, \u2800", "has no name"),
        ("Nonna, NONNA", "same name"),
        ("N" * 33, "32 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_names_the_cause(text, answer):
    assert answer in read(text).text
