"""The bundled font, and how any text is reduced to what that font can draw."""

import threading
import unicodedata
from functools import lru_cache
from pathlib import Path

import regex
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont, features

SHAPING = bool(features.check("raqm"))
"""Whether Pillow can join Arabic letters and write right to left. Its wheels need the system's FriBiDi for that."""

_FONTS = Path(__file__).with_name("fonts")
_NO_GLYPH = "\U0010ffff"
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{C}\ufffc\ufffd]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
_LETTER = regex.compile(r"[\p{Alphabetic}\p{N}]")
_MARK = regex.compile(r"\p{M}")


class _Fonts(threading.local):
    """A FreeType face must not be used by two threads at once, so each thread opens its own."""

    def __init__(self) -> None:
        self.opened: dict[tuple[int, bool, bool], ImageFont.FreeTypeFont] = {}

    def get(self, size: int, bold: bool, shaping: bool) -> ImageFont.FreeTypeFont:
        key = (size, bold, shaping)
        if key not in self.opened:
            file = _FONTS / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
            engine = ImageFont.Layout.RAQM if shaping else ImageFont.Layout.BASIC
            self.opened[key] = ImageFont.truetype(file, size, layout_engine=engine)
        return self.opened[key]


_fonts = _Fonts()


def font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    return _fonts.get(size, bold, SHAPING)


def graphemes(text: str) -> list[str]:
    return regex.findall(r"\X", text)


def drawable(text: str) -> str:
    """Reduces text to one line that the font can draw.

    Letters that the font lacks are spelt in Latin ones, and anything else that it lacks is dropped.
    """
    kept = "".join(map(_drawable_grapheme, graphemes(unicodedata.normalize("NFC", text))))
    # A dropped emoji can leave behind the brackets around it, or the dot that set it apart.
    kept = regex.sub(r"\(\s+\)|\[\s+\]", " ", kept)
    return " · ".join(part for piece in f" {kept} ".split(" · ") if (part := " ".join(piece.split())))


def looks(text: str) -> tuple[bytes, ...]:
    """A key that is equal for texts that look the same, such as a Latin and a Cyrillic "Mapa"."""
    return tuple(_glyph(character, True) for character in text)


def _drawable_grapheme(grapheme: str) -> str:
    if grapheme.isspace():
        return " "
    visible = _INVISIBLE.sub("", grapheme)
    if not visible or _MARK.match(visible):
        return ""
    if all(map(_in_font, _MARK.sub("", visible))):
        # Only one accent is kept on a letter, since a pile of them would reach into the next line.
        accents = [mark for mark in _MARK.findall(visible) if unicodedata.combining(mark) and _in_font(mark)]
        return _MARK.sub("", visible) + "".join(accents[:1])
    if _LETTER.match(visible):
        return regex.sub(r"[^A-Za-z0-9]", "", anyascii(visible))
    plain = unicodedata.normalize("NFKC", visible)
    return plain if plain.isascii() else " "


def _in_font(character: str) -> bool:
    if not SHAPING and _RIGHT_TO_LEFT.match(character):
        return False
    glyphs = [(_glyph(character, bold), _glyph(_NO_GLYPH, bold)) for bold in (False, True)]
    return all(glyph and glyph != empty_box for glyph, empty_box in glyphs)


@lru_cache(maxsize=2048)
def _glyph(character: str, bold: bool) -> bytes:
    """The character's pixels, or none if it is blank. Pillow has no other way to ask what a font holds."""
    image = Image.new("L", (64, 48))
    ImageDraw.Draw(image).text((24, 8), character, 255, _fonts.get(24, bold, False))
    ink = image.getbbox()
    return image.crop(ink).tobytes() if ink else b""
