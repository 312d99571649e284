"""Shortening a label without losing its tag: the "B." or "(A)" at its end, which tells namesakes apart."""

import regex

BUTTON_COLUMNS = 13
"""How much of a name a small phone shows on a button that shares its row, after an emoji."""

_LABEL = regex.compile(r"(.+?)((?: \p{L}\.)?(?: \([A-Z]+\))?)([\u2069\u200e]*)", regex.DOTALL)


def split_tag(label: str) -> tuple[str, str]:
    """A plain label's name, and its tag with the space before it, if it has one."""
    found = _LABEL.fullmatch(label)
    return (found[1] + found[3], found[2]) if found else (label, "")


def for_a_button(label: str) -> str:
    """A phone cuts off the end of a button's label, so a name that has a tag is shortened to leave room for it."""
    name, tag = split_tag(label)
    letters, room = regex.findall(r"\X", name), max(3, BUTTON_COLUMNS - len(tag))
    return f"{''.join(letters[: room - 1]).rstrip()}…{tag}" if tag and len(letters) > room else label
