"""Reading the words after a command. They are read as meant or refused with an example, and never dropped."""

import re

from ..screens import LANGUAGES, words
from ..screens.common.keywords import Keyword, keywords

_KEYWORDS = {
    way: keyword for language in LANGUAGES for keyword, ways in keywords(words(language)).items() for way in ways
}


class UnreadWords(Exception):
    """Raised by a command's handler that cannot read its words. The answer is the command's examples."""


def pattern(*wanted: Keyword) -> str:
    """A regular expression for every way to say one of these, in any language."""
    ways = sorted((way for way, keyword in _KEYWORDS.items() if keyword in wanted), key=len, reverse=True)
    return rf"(?:{'|'.join(map(re.escape, ways))})(?![^\W\d])"


_PIECE = re.compile(rf"#?(?P<number>[0-9]{{1,8}}(?![0-9]|[.,][0-9]))|(?P<way>{pattern(*Keyword)})|[^\s.,;:!?]+")
_BULLET = re.compile(r"^[ \t]*(?:[-•*]|[0-9]{1,3}[.)])[ \t]+", re.MULTILINE)
_CLOSING = re.compile(rf"(?:,? {pattern(Keyword.COURTESY)}[.!]*|(?<=\w\w\w)[.!]+)$", re.IGNORECASE)


def meanings(text: str) -> list[Keyword | int | str]:
    """The text's keywords, whole numbers and other words, in order, without punctuation, emoji and courtesies."""
    pieces = _PIECE.finditer(" ".join(text.casefold().split()))
    pieces = (piece for piece in pieces if re.search(r"\w", piece[0]))
    found = [int(piece["number"]) if piece["number"] else _KEYWORDS.get(piece["way"], piece[0]) for piece in pieces]
    return [meaning for meaning in found if meaning is not Keyword.COURTESY]


def without_padding(text: str, bot: str) -> str:
    """The text without the bot's own name, as in "/score @Bot". It is empty if only courtesies are left."""
    text = re.sub(rf"(?<!\S)@{re.escape(bot)}\b", "", text, flags=re.IGNORECASE).strip()
    return "" if re.search(r"\w", text) and not meanings(text) else text


def bare_list(text: str) -> str:
    """A list of names without the bullets or numbers of its lines, and without a closing full stop or "please"."""
    return _CLOSING.sub("", _BULLET.sub("", text) if "\n" in text else text).strip()


def adds_nothing(text: str) -> bool:
    """Whether the words only say what a command is about anyway, as in "/leave the game"."""
    return set(meanings(text)) <= {Keyword.MATCH, Keyword.TABLE, Keyword.NOW}


def table_number(text: str) -> int | None:
    """The table that the words name, as in "/end 2" and "/score table 2", or None if they name none."""
    match meanings(text):
        case [int(number)] | [Keyword.TABLE, int(number)] if number:
            return number
    if adds_nothing(text):
        return None
    raise UnreadWords
