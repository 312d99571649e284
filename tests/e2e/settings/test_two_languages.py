"""A table in two languages, through the real bot."""

from tests.support.menus import set_up
from tests.support.players import ENGLISH, ITALIAN
from tests.support.tables import open_table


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
