"""Who reads which language."""

from tests.support.menus import ask, set_up, turn
from tests.support.players import ENGLISH, ITALIAN
from tests.support.waiting import until

PITCH = {"en": "is a card game", "it": "gioco di carte"}


async def language_of(person):
    text = (await ask(person, "/start", expect="Napoleon")).text
    (language,) = [language for language, words in PITCH.items() if words in text]
    return language


async def test_a_person_reads_telegrams_language_until_they_choose(telegram, bot):
    for tag, language in {"it": "it", "it-IT": "it", "it-ch": "it", "en-US": "en", "ita": "en", None: "en"}.items():
        assert await language_of(telegram.person("Someone", language_code=tag)) == language, tag

    ann = telegram.person("Ann", language_code="en")
    ann.language_code = "it"
    assert await language_of(ann) == "it"
    ann.language_code = None  # Telegram does not put it in every update.
    assert await language_of(ann) == "it"
    ann.language_code = "en"
    assert await language_of(ann) == "en"

    ann.send("/practice easy")
    await ann.chat.expect(ENGLISH.your_turn)
    menu = await turn(ann, await ask(ann, "/settings", expect="Your language"), "Italiano")
    assert menu.find("✓ Italiano") and "lingua" in menu.text
    await ann.chat.expect(ITALIAN.your_turn, button=ITALIAN.pass_)
    assert await language_of(ann) == "it"

    await turn(ann, menu, "Telegram")
    await ann.chat.expect(ENGLISH.your_turn)
    assert await language_of(ann) == "en"


async def test_a_group_speaks_the_language_of_whoever_opened_its_first_table(telegram, bot):
    ann, gina = telegram.person("Ann"), telegram.person("Gina", language_code="it-IT")
    group = telegram.group("Card night", [ann, gina])
    await ask(ann, "/help", group, expect="/new · Open a table")
    await set_up(ann, group, "Quick")
    await group.expect(button=ITALIAN.join, after=gina.send("/new", group))
    await ask(ann, "/end", group)
    await group.expect(button=ITALIAN.join, after=ann.send("/new", group))
    await ask(ann, "/help", group, expect="/nuova · Apri un tavolo")

    # A choice that is made before the first table stands.
    club = telegram.group("The club", [ann, gina])
    await set_up(ann, club, "Italiano")
    await club.expect(button=ITALIAN.join, after=ann.send("/new", club))


async def test_the_command_menu_comes_in_italian_too(telegram, bot):
    ann, gina, jun = (telegram.person("Someone", language_code=tag) for tag in ("en", "it-IT", "ja"))
    group = telegram.group("Card night", [ann, gina, jun])
    await until(lambda: telegram.counts["setMyCommands", 200] >= 4)
    for chat, command, comando in ((None, "forgetme", "dimenticami"), (group, "ranking", "classifica")):
        english, italian = ann.menu(chat), gina.menu(chat)
        assert dict(zip(english, italian, strict=True))[command] == comando
        assert not set(italian.values()) & set(english.values())
        assert jun.menu(chat) == english
