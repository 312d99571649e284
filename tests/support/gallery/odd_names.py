"""Galleries whose people and group have the longest and most awkward names that Telegram allows."""

from functools import cache

from napoleon_tg.table import Person
from tests.support.gallery.all_screens import Gallery

NAMES = {
    "markup": ["<b>&{0}" * 9 + "<"] * 5,
    "astral": ["𝕎" * 64] * 5,
    "mixed": ["W" * 64, "ש" * 64, "漢" * 64, "👨‍👩‍👧‍👦" * 9 + "x", "/a " * 21 + "x"],
    "links": [
        name.ljust(64) for name in ("$TON 1.1.1.1", "4111111111111111", "😀.com a@b.co", "tg://x ❤️#a", "411111111111")
    ],
}


@cache
def gallery(kind):
    people = [Person(10**12 + number, name, "Z" * 64) for number, name in enumerate(NAMES[kind])]
    assert {len(person.name) for person in people} == {64}
    return Gallery(people, NAMES[kind][0] * 2, rounds=1)
