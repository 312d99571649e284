"""No change to the code loses a value that a release has stored."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import napoleon_tg
from napoleon_tg.rules import Bid, Call, Card, Discard, Pass, Play, Strain, Suit
from napoleon_tg.screens.common.buttons import Invite, Press, Verb, read_gesture, read_invite, read_press
from napoleon_tg.store.migrations import FORMAT
from napoleon_tg.table.gestures import Back, Keep, PickBid, PickCard, PickSuit, PutBack, ShowBids

from .guard import FOLDER, load, losses, uncovered


def test_released_samples_never_change():
    for line in (FOLDER / "released.sha256").read_text().splitlines():
        checksum, name = line.split()
        assert hashlib.sha256((FOLDER / name).read_bytes()).hexdigest() == checksum, name


def test_every_key_and_value_of_every_sample_outlives_a_decode_and_an_encode():
    assert list(losses()) == []


def test_the_newest_sample_gives_every_stored_field_a_value():
    assert uncovered(load(f"fields-{FORMAT}.json")) == [], "See 'Change a stored format' in docs/architecture.md"


def test_a_field_that_a_sample_leaves_out_is_noticed():
    sample = load(f"fields-{FORMAT}.json")
    sample["documents"] = [each for each in sample["documents"] if "best_streak" not in each["body"]]
    assert "Record.best_streak" in uncovered(sample)


@pytest.mark.parametrize(
    ("file", "old", "new", "noticed"),
    [
        ("scoreboard/records.py", "best_streak", "longest_streak", "best_streak was"),
        ("table/people.py", "away_from", "gone_from", "away_from was"),
        ("scoreboard/records.py", "won: int = 0\n    played: int = 0", "played: int = 0\n    won: int = 0", "won was"),
        ("table/people.py", "resends: int = 0", "resends: int = 1", "resends was 0"),
        ("table/people.py", 'BLOCKED = "blocked"', 'BLOCKED = "unreachable"', "no enum has"),
        ("rules/actions.py", 'tag="bid"', 'tag="offer"', "cannot read table"),
        ("store/documents.py", 'Kind("past"', 'Kind("finished"', "the prefix past"),
        ("screens/common/buttons.py", 'STANDINGS = "totals"', 'STANDINGS = "standings"', "no enum has"),
        ("screens/common/buttons.py", 'PAUSE = "break"', 'PAUSE = "pause"', "no enum has"),
        ("screens/common/buttons.py", '"quit"\n    PAUSE = "break"', '"break"\n    PAUSE = "quit"', "no enum has"),
    ],
    ids=[
        "a field",
        "an omitted field",
        "an order",
        "a default",
        "an enum",
        "a tag",
        "a prefix",
        "a verb",
        "a renamed verb",
        "two renamed verbs swapped",
    ],
)
@pytest.mark.slow
def test_a_planted_change_is_caught(tmp_path, file, old, new, noticed):
    source = Path(napoleon_tg.__file__).parent
    shutil.copytree(source, tmp_path / source.name, ignore=shutil.ignore_patterns("__pycache__", "fonts"))
    shutil.copytree(FOLDER, tmp_path / "formats")
    planted = tmp_path / source.name / file
    text = planted.read_text(encoding="utf-8")
    assert old in text
    planted.write_text(text.replace(old, new), encoding="utf-8")
    guard = subprocess.run([sys.executable, "-m", "formats.guard"], cwd=tmp_path, capture_output=True, text=True)
    assert noticed in guard.stdout, guard.stderr


def test_button_format_1_keeps_its_meaning():
    assert read_press("1:g:abc123:41:play QH") == Press(Verb.GESTURE, "abc123", 41, "play QH")
    assert read_press("1:rules:::house") == Press(Verb.RULES, argument="house")
    assert read_invite("rabc123-4") == (Invite.REVIEW, "abc123", "4")
    gestures = {
        "pass": Pass(),
        "back": Back(),
        "bids 9": ShowBids(9),
        "bid? 7NT": PickBid(Bid(7, Strain.NO_TRUMP)),
        "bid 10C": Bid(10, Strain.CLUBS),
        "suit 2": PickSuit(Suit.DIAMONDS),
        "call? AS": PickCard(Card.SA),
        "call AS": Call(Card.SA),
        "out 2D": PutBack(Card.D2),
        "keep 2D": Keep(Card.D2),
        "discard 3S 2D": Discard((Card.S3, Card.D2)),
        "play 10H": Play(Card.H10),
    }
    assert {text: read_gesture(text) for text in gestures} == gestures
