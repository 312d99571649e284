"""What players see: a view goes in, and text with a keyboard comes out. Pure.

All text is Telegram HTML. People's names and group titles enter it only through `names`, which escapes them.
"""

from .screen import Button, Screen, Toast
from .words import LANGUAGES, Words, language_of, words

__all__ = ["LANGUAGES", "Button", "Screen", "Toast", "Words", "language_of", "words"]
