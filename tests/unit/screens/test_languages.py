"""Every catalogue is complete and sound, and no words reach a player except through one."""

import ast
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest
from babel import Locale
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import napoleon_tg
from napoleon_tg.chat.routes import BY_ANY_NAME
from napoleon_tg.screens import LANGUAGES, language_of, words
from napoleon_tg.screens.common.commands import usages
from napoleon_tg.screens.common.names import MARSHALS
from napoleon_tg.screens.screen import plain
from tests.support.gallery.all_screens import Gallery
from tests.support.gallery.app import app_texts
from tests.support.gallery.matches import BOT, IT, PEOPLE, buttons

PACKAGE = Path(napoleon_tg.__file__).parent
SCREENS = PACKAGE / "screens"
KEYWORDS = {"t": None, "plural": (1, 2)}
MESSAGES = {message for _, _, message, _, _ in extract_from_dir(PACKAGE, keywords=KEYWORDS)}


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def skeleton(text):
    """What a translation must keep: placeholders, tags, and commands, though it may call them by its own names."""
    placeholders = {field[1:] for field in Formatter().parse(text) if field[1] is not None}
    commands = [BY_ANY_NAME.get(name, name) for name in re.findall(r"(?<![\w<])/([a-z]+)", text)]
    return placeholders, Counter([*re.findall(r"<code>[^/].*?</code>|<[^>]*>|[<>&]", text), *commands])


def faults(catalogue):
    found = [f"obsolete: {key}" for key in catalogue.obsolete]
    found += [f"missing: {key}" for key in MESSAGES - {message.id for message in catalogue}]
    for message in catalogue:
        if message.fuzzy:
            found.append(f"fuzzy: {message.id}")
        if not message.id:
            continue
        translated = forms(message.string)
        if message.id not in MESSAGES:
            found.append(f"obsolete: {message.id}")
        elif not all(translated) or len(translated) != (catalogue.num_plurals if message.pluralizable else 1):
            found.append(f"missing: {message.id}")
        elif any(skeleton(text) != skeleton(forms(message.id)[-1]) for text in translated):
            found.append(f"differs: {message.id}")
    return found


def catalogue_of(language):
    with (SCREENS / "locales" / f"{language}.po").open("rb") as source:
        return read_po(source, abort_invalid=True)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_catalogue_translates_exactly_the_messages_in_the_code(language):
    assert faults(catalogue_of(language)) == []


@pytest.mark.parametrize(
    ("fault", "spoil"),
    [
        ("missing", lambda catalogue: catalogue.delete("Pass")),
        ("missing", lambda catalogue: setattr(catalogue["Pass"], "string", "")),
        ("missing", lambda catalogue: setattr(catalogue["{n} round"], "string", ("{n} round", ""))),
        ("fuzzy", lambda catalogue: catalogue["Pass"].flags.add("fuzzy")),
        ("obsolete", lambda catalogue: catalogue.add("Double", "Contro")),
        ("differs", lambda catalogue: setattr(catalogue["Waiting for {name}"], "string", "In attesa di {nome}")),
        ("differs", lambda catalogue: setattr(catalogue["🎩 <b>Napoleon</b>"], "string", "🎩 <b>Napoleon")),
        (
            "differs",
            lambda catalogue: setattr(
                catalogue["No table is open here. Send /new to open one."], "string", "Scrivi /nuovo."
            ),
        ),
    ],
)
def test_a_spoiled_catalogue_is_caught(fault, spoil):
    catalogue = catalogue_of("it")
    spoil(catalogue)
    assert [found.partition(":")[0] for found in faults(catalogue)] == [fault]


def calls():
    """Each call of `t` or `t.plural` in the package, under any name that a `Words` goes by, with its messages."""
    for path in sorted(PACKAGE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
            if name.endswith(".plural"):
                yield path, node, node.args[:2], {"n"}
            elif re.fullmatch(r"(.*\.)?(t|chat_words)|words(_of)?\(.*\)", name):
                yield path, node, node.args[:1], set()


def test_every_message_is_a_literal_that_extraction_finds_and_gets_its_values():
    seen = set()
    for path, call, messages, given in calls():
        where = f"{path.relative_to(PACKAGE)}:{call.lineno}"
        assert all(isinstance(message, ast.Constant) for message in messages), f"{where}: not a literal"
        texts = tuple(message.value for message in messages)
        seen.add(texts)
        assert texts in set(map(forms, MESSAGES)), f"{where}: extraction misses this; see docs/languages.md"
        given |= {keyword.arg for keyword in call.keywords}
        wanted = {name for text in texts for name, _, _ in skeleton(text)[0]}
        assert wanted <= given or None in given, f"{where}: a placeholder gets no value"
    assert seen == set(map(forms, MESSAGES))


class Wordless:
    """A language without letters, so that any word on its screens has bypassed translation."""

    language = "en"

    def __init__(self):
        self.used = set()

    def __call__(self, message, /, **values):
        self.used.add(message)
        return " ".join(["¤", *map(str, values.values())])

    def plural(self, one, many, n, /, **values):
        return self((one, many), n=n, **values)

    def in_language(self, language):
        return self

    def all_of(self, items):
        return " ".join(items)

    one_of = all_of


def strings(value):
    """All the text of a picture's description, but the notation, which is the same in every language."""
    if isinstance(value, str):
        return [value]
    fields = [getattr(value, name) for name in getattr(value, "__struct_fields__", ()) if name != "notation"]
    return [text for part in (value if isinstance(value, tuple) else fields) for text in strings(part)]


def test_the_gallery_shows_every_message_and_no_word_that_is_not_translated():
    t, gallery = Wordless(), Gallery(PEOPLE, "Card night")
    texts = {text for _, picture in gallery.pictures(t) for text in strings(picture)}
    texts.update(app_texts(gallery.states, t))
    for said in gallery.everything(t):
        texts.add(re.sub(r"(?s)<blockquote expandable>dealer .*</blockquote>", "", said.text))
        texts.update(button.label for button in (buttons(said) if hasattr(said, "keyboard") else ()))
    found = {word for text in texts for word in re.findall(r"(?<![\w/])[^\W\d]\w+", plain(text))}
    proper = {BOT, "Card", "night", *MARSHALS, *(person.name for person in PEOPLE)}
    english = Locale("en")
    days = (*english.days["format"]["abbreviated"].values(), *english.days["format"]["wide"].values())
    places = ("UTC", "Rome", "Buenos", "Aires")
    from_babel = {
        "Jan",
        "Feb",
        *days,
        *places,
        *" ".join(Locale.parse(code).display_name.capitalize() for code in LANGUAGES).split(),
    }
    assert found - proper - from_babel == set()
    assert MESSAGES - t.used == set(), "add the screens that say this to gallery.py"


def test_no_screen_toast_or_button_is_given_its_words_outside_screens():
    for path in sorted(set(PACKAGE.rglob("*.py")) - set(SCREENS.rglob("*.py")) - set(PACKAGE.glob("sandbox/**/*.py"))):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and ast.unparse(call.func) in ("Screen", "screen", "Toast", "Button"):
                literals = [node.value for node in ast.walk(call) if isinstance(node, ast.Constant)]
                assert not [text for text in literals if isinstance(text, str) and text], f"{path}:{call.lineno}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_the_prompt_says_your_turn(language):
    t = words(language)
    messages = MESSAGES if language == "en" else [message.string for message in catalogue_of(language)]
    saying = [text for message in messages for text in forms(message) if t("Your turn").lower() in text.lower()]
    assert saying == [t("Your turn")]


def test_a_translation_calls_each_command_by_its_own_name():
    texts = [text for message in catalogue_of("it") if message.id for text in forms(message.string)]
    named = {name for text in texts for name in re.findall(r"(?<![\w<])/[a-z]+", text)}
    assert named == {usage.name for usage in usages(IT).values()}


def test_italian_has_the_games_own_words():
    fixed = {"Your turn": "Tocca a te", "Pass": "Passo", "Confirm": "Conferma", "Back": "Indietro"}
    terms = {"General": "Generale", "Secretary": "Segretario", "Magic Card": "Carta Magica", "Kitty": "Scarti"}
    assert {english: IT(english) for english in fixed | terms} == fixed | terms
    assert IT("{tricks} NT", tricks=7) == "7 Senza"
    assert [IT.plural("You lost {n} point", "You lost {n} points", n)[-7:] for n in (0, 1, 2)] == [
        "0 punti",
        "1 punto",
        "2 punti",
    ]


@pytest.mark.parametrize(
    ("tag", "language"),
    [("it", "it"), ("it-IT", "it"), ("IT_ch", "it"), ("en-GB", "en"), ("xx", "en"), ("", "en"), (None, "en")],
)
def test_a_telegram_tag_picks_its_language_or_english(tag, language):
    assert language_of(tag) == language


@pytest.mark.parametrize(
    "word",
    [
        *("offert", r"\badmin\b(?!})", "rimesse giù", "ultima presa", "round per round", "da solo"),
        *(r"\bSB\b", "dichiar", "replica", "parte la tua"),
    ],
)
def test_italian_has_one_word_for_each_thing(word):
    texts = [text for message in catalogue_of("it") for text in forms(message.string)]
    assert [text for text in texts if re.search(word, text, re.IGNORECASE)] == []
