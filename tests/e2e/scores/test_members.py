"""/players, through the real bot."""

from tests.support.menus import ask, turn
from tests.support.scores.workbook import counted_points, export, rows


async def test_names_a_claim_and_a_retirement_survive_a_kill_and_are_in_the_export(telegram, season, bot):
    ada, giuseppina = telegram.person("Ada"), telegram.person("Giuseppina")
    marcos = telegram.person("Marco", "Bianchi"), telegram.person("Marco", "Rossi")
    group = telegram.group("Card night", [ada, giuseppina, *marcos])
    totals = [(await season.play(group, [ada, marco])).totals for marco in marcos]
    for marco in marcos:
        await ask(marco, "/players", group, expect="Players")
    prompt = await turn(ada, await ask(ada, "/players", group, expect="Players"), "Add someone")
    await group.expect("Added: Nonna", after=ada.send("Nonna", group, reply_to=prompt))
    await turn(ada, await ask(ada, "/addpoints Nonna 42", group, expect="Add these points?"), "Confirm")
    listing = await ask(giuseppina, "/players", group, expect="Players")
    await giuseppina.tap(await turn(giuseppina, listing, "I am one of"), "Nonna")
    await turn(ada, await group.expect("I am Nonna", button="Confirm"), "Confirm")
    await ask(ada, "/players retire marco r", group, expect="has retired Marco R.")
    await bot.kill()
    await bot.start()

    assert (await ask(giuseppina, "/stats", group, expect="📇 Nonna")).photo
    book = await export(ada, group)
    played = {
        "Ada": sum(each["Ada"] for each in totals),
        "Marco B.": totals[0]["Marco"],
        "Marco R.": totals[1]["Marco"],
    }
    standings = rows(book["Standings"])
    assert counted_points(book) == played
    assert {row["Player"]: row["Points"] for row in standings} == played | {"Nonna": 42}
    assert [row["Player"] for row in standings if row["Place"] is None] == ["Marco R."]
