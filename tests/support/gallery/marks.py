"""What the gallery says about a screen, for the test that measures it on a phone.

A screen is measured in a group's narrower bubble, unless it is marked `in_private` or has a button that works only in
a private chat.
"""

from napoleon_tg.chat.routes import BUTTONS
from napoleon_tg.screens import Screen
from napoleon_tg.screens.common.buttons import read_press


class Marked(Screen, frozen=True):
    private: bool = False
    scrolls: bool = False


def in_private(said, private=True):
    return _marked(said, private=private) if private and isinstance(said, Screen) else said


def may_scroll(screen):
    """Only the rules and a long sheet may be higher than the chat."""
    return _marked(screen, scrolls=True)


def is_private(said):
    presses = (read_press(button.data or "") for row in getattr(said, "keyboard", ()) for button in row)
    private_only = any(press and not BUTTONS[press.verb].works(private=False) for press in presses)
    return private_only or getattr(said, "private", False)


def scrolls(said):
    return getattr(said, "scrolls", False)


def _marked(screen, *, private=False, scrolls=False):
    before = screen if isinstance(screen, Marked) else Marked("")
    return Marked(screen.text, screen.keyboard, private or before.private, scrolls or before.scrolls)
