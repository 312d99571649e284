"""Who reads which language, through the real bot."""

from tests.support.menus import ask, set_up, turn
from tests.support.players import ENGLISH, ITALIAN
from tests.support.tables import open_table
from tests.support.waiting import until

PITCH = {"en": "is a card game", "it": "gioco di carte"}


async def language_of(person):
    text = (await ask(person, "/start", expect="Napoleon")).text
    (language,) = [language for language, words in PITCH.items() if words in text]
    return language


def texts(chat):
    return "\n".join(map(str, chat.bot_messages))


async def test_english_and_italian_players_sit_at_one_table(telegram, empty_club):
    tags = {"Gina": "it-IT", "Ann": "en-GB", "Ugo": "it", "Jun": "ja", "Di": None}
    people = [telegram.person(name, language_code=tag) for name, tag in tags.items()]
    table = await open_table(telegram, people, words=ITALIAN)
    prompts = {player.name: set() for player in table.players}
    for player in table.players:
        player.on_tap = lambda player, panel, *_: prompts[player.name].add(panel.text.partition(" · ")[0])

    # A toast is the tapper's alone, so it is in their language, even on the group's message.
    await table.play_to("card")
    gina, ann = people[:2]
    assert "Punteggio" in (await table.ask("/score", "📊", by=ann)).text
    assert "admin" in (await ann.tap(await set_up(gina, table.group), "English")).text.split()
    await table.play_to_end()

    for player in table.players:
        own, other = (ITALIAN, ENGLISH) if player.name in ("Gina", "Ugo") else (ENGLISH, ITALIAN)
        await player.chat.expect(own.match_over)
        assert prompts[player.name] == {own.your_turn}
        assert any(words in texts(player.chat) for words in own.results)
        assert not any(words in texts(player.chat) for words in (*other.results, other.match_over))
    assert not any(words in texts(table.group) for words in (*ENGLISH.results, ENGLISH.match_over))
    assert await table.score() == await empty_club.expected(table)

    for person, words in ((ann, ENGLISH), (gina, ITALIAN)):
        person.tap(table.results[0], "🔍")
        picture = await person.chat.wait_for(lambda person=person: [one for one in person.chat.messages if one.photo])
        assert any(result in picture[0].text for result in words.results)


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
    await ask(ann, "/help", group, expect="/new · Apri un tavolo")

    # A choice that is made before the first table stands.
    club = telegram.group("The club", [ann, gina])
    await set_up(ann, club, "Italiano")
    await club.expect(button=ITALIAN.join, after=ann.send("/new", club))


async def test_the_command_menu_comes_in_italian_too(telegram, bot):
    ann, gina, jun = (telegram.person("Someone", language_code=tag) for tag in ("en", "it-IT", "ja"))
    group = telegram.group("Card night", [ann, gina, jun])
    await until(lambda: telegram.counts["setMyCommands", 200] >= 4)
    for chat, command in ((None, "forgetme"), (group, "ranking")):
        english, italian = ann.menu(chat), gina.menu(chat)
        assert command in english and list(italian) == ["segna" if name == "tally" else name for name in english]
        assert not set(italian.values()) & set(english.values())
        assert jun.menu(chat) == english
