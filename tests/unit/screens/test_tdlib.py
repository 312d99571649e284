"""Telegram's own parser, TDLib, reads every screen as the sandbox does, and makes no name tappable.

Only `td_execute` is called. It needs no client and no network.
"""

import json
import os
import re
from importlib import import_module
from random import Random

import pytest

from napoleon_tg.sandbox import User
from napoleon_tg.sandbox.formatting import parse
from napoleon_tg.screens import LANGUAGES, words
from napoleon_tg.screens.common.names import group_title, label
from napoleon_tg.table import Person
from tests.support.gallery.matches import BOT
from tests.support.gallery.odd_names import NAMES, gallery

BOT_API_TYPES = {
    "block_quote": "blockquote",
    "expandable_block_quote": "expandable_blockquote",
    "email_address": "email",
    "mention_name": "text_mention",
    "text_url": "text_link",
}
"""The entity types that the Bot API calls by another name."""
OPAQUE = {"code", "pre", "text_link", "text_mention"}
"""Telegram looks for no links inside these."""
LINKS = {
    "/end": "bot_command",
    "@someone": "mention",
    "#tag": "hashtag",
    "$TON": "cashtag",
    "$1INCH": "cashtag",
    "example.com": "url",
    "😀.com": "url",
    "1.1.1.1": "url",
    "tg://user": "url",
    "https://t.me/x": "url",
    "ann@example.com": "email",
    "4111111111111111": "bank_card_number",
    "4222 2222 2222 2": "bank_card_number",
}
NO_LINKS = ["a/b", "@ab", "#1", "$ton", "a$TON", "1.1.1", "256.1.1.1", "a@b.c", "tg:x", "1234567812345678", "Ann R."]


@pytest.fixture(scope="module")
def tdlib():
    """A function from HTML to its text and entities, which include the links that Telegram would find in it."""
    try:
        tdjson = import_module("tdjson")
    except ModuleNotFoundError:
        reason = "tdjson is not installed: it has wheels only for the platforms that pyproject.toml names."
        if os.environ.get("CI") == "true":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)

    def execute(method, **arguments):
        answer = json.loads(tdjson.td_execute(json.dumps({"@type": method, **arguments}).encode()))
        assert answer["@type"] != "error", (answer, arguments)
        return answer

    def read(html):
        parsed = execute("parseTextEntities", text=html, parse_mode={"@type": "textParseModeHTML"})
        marked = [as_in_bot_api(entity) for entity in parsed["entities"]]
        found = [as_in_bot_api(entity) for entity in execute("getTextEntities", text=parsed["text"])["entities"]]
        links = [
            (start, end, kind, detail)
            for start, end, kind, detail in found
            # A time such as 1:23 is a link only beside a video or a sound, which the bot never sends.
            if kind != "media_timestamp"
            and not any(other in OPAQUE and first < end and start < last for first, last, other, _ in marked)
        ]
        return parsed["text"], sorted(marked + links)

    execute("setLogVerbosityLevel", new_verbosity_level=0)
    return read


def as_in_bot_api(entity):
    about = entity["type"]
    kind = re.sub("(?<=.)(?=[A-Z])", "_", about["@type"].removeprefix("textEntityType")).lower()
    detail = about.get("url") or about.get("user_id") or about.get("unix_time")
    return entity["offset"], entity["offset"] + entity["length"], BOT_API_TYPES.get(kind, kind), detail


def sandbox(html, people=()):
    text, entities = parse(html, "HTML", {person.id: User(person.id, person.name) for person in people})
    return text, sorted(
        (each.offset, each.offset + each.length, each.type, each.url or (each.user and each.user.id) or each.unix_time)
        for each in entities
    )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", NAMES)
def test_every_screen_reads_the_same_and_only_the_bots_own_words_become_links(tdlib, kind, language):
    types = set()
    for html in {said.text for said in gallery(kind).everything(words(language))}:
        text, entities = tdlib(html)
        assert sandbox(html, gallery(kind).people) == (text, entities)
        for start, end, entity_type, _ in entities:
            if entity_type in LINKS.values():
                tappable = text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le")
                assert re.fullmatch(f"/[a-z]{{2,}}(@{BOT})?|@{BOT}", tappable), text
        types |= {entity_type for _, _, entity_type, _ in entities}
    assert {"bold", "text_mention", "bot_command"} <= types


@pytest.mark.parametrize("text", [*LINKS, *NO_LINKS])
def test_the_sandbox_finds_the_links_that_telegram_finds(tdlib, text):
    html = f"🃏 <b>{text}</b>, or <code>{text}</code>"
    assert sandbox(html) == tdlib(html)
    assert [kind for _, _, kind, _ in tdlib(text)[1]] == ([LINKS[text]] if text in LINKS else [])


def test_no_name_or_title_becomes_a_link_even_with_a_score_after_it(tdlib):
    pieces = [*LINKS, *"/@#$.:-_<&·1aAé😀 ", "❤️", "\u0301", "\u200c", "\u200d", "://", "com", "рф", "भारत", "4111"]
    rng, t = Random(1), words("en")
    for name in (*LINKS, "411111111111", *("".join(rng.choices(pieces, k=rng.randint(2, 5))) for _ in range(3000))):
        for shown in (label(Person(1, name), t), group_title(name, t)):
            assert tdlib(f"{shown} 1111")[1] == [], name
