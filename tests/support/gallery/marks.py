"""Which of the gallery's screens are private, for the test that measures it on a phone.

A screen is measured in a group's narrower bubble, unless it is marked `in_private` or has a button that works only in
a private chat.
"""

from msgspec.structs import astuple

from napoleon_tg.chat.routes import BUTTONS
from napoleon_tg.screens import Screen
from napoleon_tg.screens.common.buttons import read_press


class Private(Screen, frozen=True):
    pass


def in_private(said, private=True):
    return Private(*astuple(said)) if private and isinstance(said, Screen) else said


def is_private(said):
    presses = (read_press(button.data or "") for row in getattr(said, "keyboard", ()) for button in row)
    private_only = any(press and not BUTTONS[press.verb].works(private=False) for press in presses)
    return private_only or isinstance(said, Private)
