"""/players: listing, adding, naming, retiring and erasing members, and who may do each."""

from msgspec.structs import replace

from napoleon_tg.scoreboard.roster import MOST_MEMBERS
from napoleon_tg.service.scores import members
from napoleon_tg.service.scores.ledger_pages import open_ledger
from napoleon_tg.store.documents import GROUP
from tests.support.scores.made_up_past import tally


async def test_whoever_takes_a_seat_is_a_member_and_the_board_follows_their_name(desk, league):
    ada, bruno, *_ = league.people
    assert "Nobody has played here yet" in (await league.ask("/players")).text
    table = await desk.lobby([ada, bruno], group=league.group)
    await league.add("Nonna")
    assert await league.listed() == ["Ada", "Bruno", "Nonna 📵"]

    assert "Ada has renamed Bruno to Il Capo" in (await league.ask("/players name bruno = Il Capo")).text
    assert "Il Capo" in table.lobby.text and "Bruno" not in table.lobby.text
    assert "Il Capo is already a member" in (await league.ask("/players name Nonna = il capo")).text
    await league.tap(await league.ask("/players il capo"), "Use the Telegram name")
    assert "Bruno" in table.lobby.text


async def test_names_are_read_however_they_are_typed_and_a_bad_one_adds_nobody(league):
    assert (
        "Added: Nonna, Zio Gino, Pina, Lù"
        in (await league.ask("/giocatori aggiungi Nonna;Zio  Gino e Pina, Lù, per favore")).text
    )
    answer = (await league.ask("/players add:\n1. NONNA\n\n- <b>Ugo\n• lu")).text
    assert "Added: <b>Ugo" in answer and "Already here: Nonna, Lù" in answer
    for names, why in {
        "Eva, 12": "cannot use 12",
        "Eva, @someone": "is on Telegram",
        "me": "Ada is on",
        "x" * 65: "at most 64",
    }.items():
        assert why in (await league.ask(f"/players add {names}")).text
    assert len(await league.listed()) == 5


async def test_the_buttons_ask_for_names_in_a_reply(desk, league):
    prompt = await league.ask("/players")
    await league.tap(prompt, "Add someone")
    assert "admin" in (await league.ask("Eva", league.people[1], reply_to=desk.current(prompt))).text
    assert "Added: Nonna, Gino" in (await league.ask("Nonna, Gino", reply_to=desk.current(prompt))).text
    assert not await desk.send(league.admin, "Thanks", league.group, reply_to=desk.current(prompt))

    await league.tap(prompt, "Manage", "Gino", "Rename")
    await league.ask("Zio Gino", reply_to=desk.current(prompt))
    assert "Zio Gino" in desk.current(prompt).text


async def test_an_open_group_lets_anyone_add_and_name_and_no_more(desk, league):
    bruno = league.people[1]
    await league.add("Nonna", "Gino")
    for words in ("add Eva", "name Gino = Luigi"):
        assert "admin" in (await league.ask(f"/players {words}", bruno)).text

    async def open_the_settings(work):
        work.put(GROUP, league.group.id, replace(await work.group_at(league.group.id), anyone_may_set=True))

    await desk.run(open_the_settings)
    for words in ("add Eva", "rename Gino to Luigi"):
        await league.ask(f"/players {words}", bruno)
    for words in ("retire Nonna", "erase Nonna"):
        assert "admin" in (await league.ask(f"/players {words}", bruno)).text
    erasing, joining = await league.ask("/players erase Eva"), await league.ask("/players Nonna")
    await league.tap(joining, "Same person as", "Luigi")
    for question in (erasing, joining):
        assert "admin" in await league.tap(question, "Confirm", by=bruno)
    assert await league.listed() == ["Eva 📵", "Luigi 📵", "Nonna 📵"]


async def test_a_member_without_telegram_is_ranked_and_rated_until_retired(league):
    (nonna,) = await league.add("Nonna")
    totals = await league.play(league.admin, nonna)
    ranking, ratings = await league.ranking(), await league.ratings()
    assert ranking == {name: row for name, row in tally([totals]).items() if name in ("Ada", "Nonna")}
    assert "Nonna" in (await league.ask("/stats nonna")).text

    assert "has retired Nonna" in (await league.ask("/players retire Nonna")).text
    assert await league.ranking() == await league.ranking("month") == {"Ada": ranking["Ada"]}
    assert await league.listed() == ["Ada", "Nonna 📵 💤"]
    await league.tap(await league.ask("/players Nonna"), "Bring back")
    assert (await league.ranking(), await league.ratings()) == (ranking, ratings)


async def test_an_admin_erases_only_a_member_without_telegram_and_only_after_a_question(desk, league):
    (nonna,) = await league.add("Nonna")
    await league.play(league.admin, nonna)
    ranking, card = await league.ranking(), await league.ask("/players Nonna")
    assert "only they can erase" in (await league.ask("/players erase Ada")).text
    assert "Who do you mean" in (await league.ask("/players erase Non")).text

    question = await league.ask("/players erase Nonna")
    assert await league.ranking() == ranking
    await league.tap(question, "Confirm")
    assert await league.ranking() == {"Ada": ranking["Ada"]}
    assert await desk.season.traces(nonna) == []
    await league.add("Nonna")
    assert "has changed" in await league.tap(card, "Retire")


async def test_a_full_roster_takes_no_more_names_but_still_seats_people(desk, league):
    await league.add("Nonna")

    async def fill(work):
        await members.add(await open_ledger(work, str(league.group.id)), *map("Zio {}".format, range(MOST_MEMBERS - 2)))

    await desk.run(fill)
    assert f"up to {MOST_MEMBERS} members" in (await league.ask("/players add Eva, Ugo")).text
    await league.add("Eva")
    await league.play(*league.people[:2], rounds=1)
    listing = await league.ask("/players")
    assert f"{MOST_MEMBERS + 2}" in listing.text and "Bruno" in listing.text
    await league.tap(listing, "‹ ")
    assert "Zio 997" in desk.current(listing).text
