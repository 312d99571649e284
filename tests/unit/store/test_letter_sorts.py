"""Each sort of letter is stored as the releases stored it, and is read back as the same sort."""

import json
from collections import Counter
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from napoleon_tg.screens import Screen
from napoleon_tg.store.documents import LETTER
from napoleon_tg.store.letter_sorts import (
    AnyLetter,
    Deletion,
    ExportLetter,
    FinalPanel,
    MenuEdit,
    PictureLetter,
    PlayerWrote,
    TextLetter,
    VerdictLetter,
    from_stored,
    to_stored,
    with_picture,
    without_picture,
    without_target,
)
from napoleon_tg.store.outbox import Coaching, Export, Hand, Letter, Offer, Recheck
from tests.formats.guard import sampled_documents

SAMPLES = [
    (name, json.loads(body)["format"], LETTER.decode(name, body.encode()))
    for name, body, _ in sampled_documents()
    if name.startswith("letter:") and json.loads(body)["format"] <= 3
]
PICTURE = next(stored.picture for _, _, stored in SAMPLES if getattr(stored, "picture", None))
HELLO, INSTEAD, OFFER = Screen("Hello"), Screen("No picture"), Offer("table", "paused")
EXPORT, COACHING = Export("-5", "it", 7), Coaching(Hand("a round", 2, (3,)), "it", True)

STORED_AS = [
    (TextLetter(1, HELLO, 2, True, OFFER, True), Letter(1, HELLO, 2, True, offer=OFFER, news=True)),
    (
        PictureLetter(1, HELLO, PICTURE, 2, True, OFFER, True, INSTEAD, True),
        Letter(1, HELLO, 2, True, picture=PICTURE, offer=OFFER, news=True, instead=INSTEAD, needs_picture=True),
    ),
    (MenuEdit(1, HELLO, 3, 2), Letter(1, HELLO, 2, edits=3)),
    (FinalPanel(1, HELLO, "table", 2, True), Letter(1, HELLO, 2, True, retires="table")),
    (MenuEdit(1, HELLO, 3, 2, "night:4"), Letter(1, HELLO, 2, edits=3, receipt="night:4")),
    (ExportLetter(1, HELLO, EXPORT, 2), Letter(1, HELLO, 2, export=EXPORT)),
    (VerdictLetter(1, HELLO, COACHING, 2, True), Letter(1, HELLO, 2, True, coaching=COACHING)),
    (Deletion(1, 3, 2), Letter(1, Screen(""), 2, edits=3)),
    (Recheck(1, "table", 3), Recheck(1, "table", 3)),
    (PlayerWrote(1, 3), Recheck(1, "", None, 3)),
]


def there_and_back(letter):
    return from_stored(LETTER.decode("", LETTER.encode(to_stored(letter))))


def test_every_sort_has_an_example():
    assert {type(letter) for letter, _ in STORED_AS} == set(get_args(AnyLetter))


@pytest.mark.parametrize(("letter", "stored"), STORED_AS, ids=[type(letter).__name__ for letter, _ in STORED_AS])
def test_a_sort_is_stored_as_it_was_released_and_comes_back_the_same(letter, stored):
    assert to_stored(letter) == to_stored(stored) == stored
    assert there_and_back(letter) == letter
    for field in msgspec.structs.fields(letter):
        if not field.required:
            plainer = replace(letter, **{field.name: field.default})
            assert there_and_back(plainer) == plainer


def test_every_letter_from_a_released_game_is_read_as_its_sort_and_loses_nothing():
    sorts = {"score": TextLetter, "help": TextLetter, "stats": PictureLetter, "export": ExportLetter}
    found = Counter()
    for name, _, stored in SAMPLES:
        if name.count(":") > 1:
            letter = from_stored(stored)
            assert type(letter) is next((sorts[part] for part in name.split(":") if part in sorts), Recheck), name
            assert to_stored(letter) == stored
            found[type(letter)] += 1
    assert found == {TextLetter: 4, PictureLetter: 3, ExportLetter: 2, Recheck: 3}


def test_a_made_up_sample_with_every_field_set_is_read_as_the_sort_that_its_release_would_send():
    found = {1: [], 2: [], 3: []}
    for name, stored_format, stored in SAMPLES:
        if name.count(":") == 1:
            found[stored_format].append(type(from_stored(stored)))
    later = [*[ExportLetter] * 3, TextLetter, PlayerWrote, PlayerWrote, Recheck]
    assert found == {1: [*[PictureLetter] * 3, TextLetter, Recheck, Recheck], 2: later, 3: later}


def test_a_daily_deals_letter_of_format_3_still_reports_its_message():
    assert from_stored(Letter(1, HELLO, 2, day=4)) == TextLetter(1, HELLO, 2, receipt="daily:4")
    assert from_stored(Letter(1, HELLO, 2, edits=3, day=4)) == MenuEdit(1, HELLO, 3, 2, "daily:4")


def test_a_picture_that_cannot_be_sent_leaves_its_text_unless_that_is_of_no_use_alone():
    text = TextLetter(1, HELLO, 2, True, OFFER, True)
    assert with_picture(text, None) == without_picture(with_picture(text, PICTURE)) == text
    assert without_picture(with_picture(text, PICTURE, INSTEAD)) == replace(text, screen=INSTEAD)
    assert without_picture(PictureLetter(1, HELLO, PICTURE, needs_picture=True)) is None


def test_a_letter_whose_message_is_out_of_reach_keeps_all_else():
    for letter, stored in STORED_AS:
        if isinstance(stored, Letter):
            assert without_target(letter) == from_stored(replace(stored, edits=None))
