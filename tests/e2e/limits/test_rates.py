"""At the default budgets, browsing is never refused, and whoever is over a limit is told so once."""

from tests.support.club import said, together
from tests.support.menus import ask, turn

TOO_FAST, IN_ITALIAN = "Wait a moment", "Aspetta un attimo"


async def test_browsing_is_free_and_hammering_is_told_off_once_in_the_chosen_language(empty_club, telegram, bot):
    club, gina = empty_club, telegram.person("Gina", language_code="en")
    await turn(gina, await ask(gina, "/settings"), "Italiano")
    ann = telegram.person("Ann")
    italian, table = await club.group([ann]), await club.table()
    await turn(ann, italian.newest(button="Italiano"), "Italiano")
    reader = table.after(table.on_turn)[0]
    rules = [await table.ask("/rules"), await ask(reader.person, "/rules")]
    await club.settled()
    await bot.restart(NAPOLEON_GROUP_CALLS_PER_MINUTE=None, NAPOLEON_PRIVATE_CALLS_PER_MINUTE=None)

    async def hammer(person, group):
        chat = group or person.chat
        for _ in range(15):
            person.send("/help", group)
        await chat.expect(IN_ITALIAN)
        for _ in range(5):
            person.send("/help", group)
        await chat.expect("📖", after=person.send("/rules", group))
        assert len(said(chat, IN_ITALIAN)) == 1 and not said(chat, TOO_FAST)

    async def tap_too_often():
        await hammer(gina, None)
        menu = gina.chat.newest(button="Italiano")
        taps = [gina.tap(menu, "Italiano") for _ in range(25)]
        assert IN_ITALIAN in (await taps[-1]).text

    async def browse():
        for message in rules:
            for label in ("Auction", "Magic Card", "Tricks", "Points", "House rules") * 4:
                assert not (await reader.person.tap(message, label)).text
        for _ in range(5):
            assert TOO_FAST not in (await reader.tap("Score")).text

    await together(tap_too_often, lambda: hammer(ann, italian), browse)
