"""Finds the parts of a plain text that Telegram makes tappable, such as commands, hashtags and addresses."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

CARD_NUMBER = "bank_card_number"
"""The apps make it tappable, but the Bot API has no such entity and does not report it."""

_WORD = r"\p{L}\p{N}_"
_USERNAME = r"@[A-Za-z0-9_]{3,32}"
_BYTE = r"(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
_IN_HOST = r"(?:[A-Za-z0-9_~\-\u200c\u200d]|[^\x00-\x7f\s\u2000-\u206f«»])"
# Telegram has a list of top-level domains. Here any word of two letters or more is one, which errs toward a link.
_HOST = rf"(?:(?:{_IN_HOST}+\.)+\p{{L}}[\p{{L}}\p{{M}}]+|{_BYTE}(?:\.{_BYTE}){{3}})(?![{_WORD}])"
_PATH = r"""(?:[/?#](?:[^\s<>"«»]*[^\s<>"«».:;,('?!`])?)?"""

_PATTERNS = {
    "bot_command": rf"(?<![{_WORD}/<>])/[A-Za-z0-9_]{{1,64}}(?:{_USERNAME})?(?![{_WORD}/<>])",
    "mention": rf"(?<![{_WORD}])@[A-Za-z0-9_]{{4,32}}(?![{_WORD}])",
    "hashtag": rf"(?<![{_WORD}])#(?=[\p{{N}}_·\u200c]*\p{{L}})[{_WORD}·\u200c]++(?:{_USERNAME})?(?!#)",
    "cashtag": rf"(?<![{_WORD}$])\$(?:1INCH|[A-Z]{{1,8}})(?:{_USERNAME})?(?![{_WORD}$])",
    "email": rf"(?<![{_WORD}])[A-Za-z0-9_.+-]+@{_HOST}",
    "url": rf"(?:(?:https?://|(?<!{_IN_HOST})){_HOST}(?::[0-9]{{1,5}})?|(?:tg|ton)://[A-Za-z0-9_-]+){_PATH}",
    CARD_NUMBER: rf"(?<![{_WORD}.,+-])[0-9](?:[ -]?[0-9]){{12,18}}(?![{_WORD}-])",
}
# The long patterns are slow, so each is tried only on a text that has its clue.
_CLUES = {
    "bot_command": "/",
    "mention": "@",
    "hashtag": "#",
    "cashtag": r"\$",
    "email": "@",
    "url": r"\.\w|://",
    CARD_NUMBER: "[0-9][0-9 -]{12}",
}
_FINDERS = [(kind, regex.compile(_CLUES[kind]), regex.compile(pattern)) for kind, pattern in _PATTERNS.items()]


class Link(NamedTuple):
    type: str
    start: int
    end: int


def find_links(text: str) -> Iterator[Link]:
    """Yields them in order. Of two that overlap, the one that starts first wins, and then the longer one."""
    links = (
        Link(kind, *found.span())
        for kind, clue, pattern in _FINDERS
        if clue.search(text)
        for found in pattern.finditer(text)
        if kind != CARD_NUMBER or _passes_luhn_check(found[0])
    )
    end = 0
    for link in sorted(links, key=lambda link: (link.start, -link.end)):
        if link.start >= end:
            yield link
            end = link.end


def _passes_luhn_check(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0
