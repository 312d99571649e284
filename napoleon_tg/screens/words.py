"""Translation. The English is in the code, and every other language is a gettext catalogue in locales/."""

import gettext
import io
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

_LOCALES = files(__package__) / "locales"

LANGUAGES: tuple[str, ...] = (
    "en",
    *sorted(entry.name.removesuffix(".po") for entry in _LOCALES.iterdir() if entry.name.endswith(".po")),
)


class Words:
    """`t("Hello, {name}", name=…)`. Values are filled in after the look-up, and are never read as a format."""

    def __init__(self, language: str, catalogue: gettext.NullTranslations) -> None:
        self.language = language
        self._catalogue = catalogue

    def __call__(self, message: str, /, **values: object) -> str:
        return self._catalogue.gettext(message).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)

    def in_language(self, language: str) -> "Words":
        return words(language)

    def all_of(self, items: Sequence[str]) -> str:
        """A list within a sentence, such as "Ada, Bo and Cy"."""
        return format_list(items, locale=self._list_locale)

    def one_of(self, items: Sequence[str]) -> str:
        return format_list(items, "or", locale=self._list_locale)

    @property
    def _list_locale(self) -> str:
        """British English, like the rest of the bot's, has no comma before the "and"."""
        return "en_GB" if self.language == "en" else self.language


@cache
def words(language: str) -> Words:
    if language not in LANGUAGES[1:]:
        return Words("en", gettext.NullTranslations())
    # The catalogue is compiled here, which takes milliseconds, so there is no binary file to fall out of date.
    compiled = io.BytesIO()
    with (_LOCALES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Words(language, gettext.GNUTranslations(compiled))


def language_of(tag: str | None) -> str:
    """The language for one of Telegram's tags, such as `it-IT`."""
    language = (tag or "").lower().replace("_", "-").partition("-")[0]
    return language if language in LANGUAGES else "en"
