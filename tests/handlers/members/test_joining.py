"""Claiming an entry, joining two, taking that back, and what /forgetme and a merge of groups do to it."""

from napoleon_tg.service import merging
from tests.support.forgetting import erase
from tests.support.scores.roster import League


async def test_a_claim_waits_for_an_admin_and_then_the_record_is_one(desk, league):
    ada, bruno, _, giuseppina = league.people
    (nonna,) = await league.add("Nonna")
    await league.play(ada, bruno, nonna)
    before = await league.ranking(), await league.ratings()

    await league.tap(await league.claim(giuseppina, "Nonna"), "Decline")
    request = await league.claim(giuseppina, "Nonna")
    assert "admin" in await league.tap(request, "Confirm", by=giuseppina)
    assert "admin" in await league.tap(request, "Decline", by=bruno)
    assert "no record" in (await league.ask("/stats", giuseppina)).text

    await league.tap(request, "Confirm")
    assert await league.listed() == ["Ada", "Bruno", "Nonna"]
    assert (await league.ranking(), await league.ratings()) == before
    assert (await league.ask("/stats", giuseppina)).text == (await league.ask("/stats Nonna")).text
    totals = await league.play(ada, giuseppina)
    assert (await league.ranking())["Nonna"].points == before[0]["Nonna"].points + totals["Giuseppina"]


async def test_a_join_gives_what_one_entry_would_have_had_and_can_be_taken_back(desk, league):
    ada, bruno, carla, _ = league.people
    (carletta,) = await league.add("Carletta")
    for player in (carletta, carla, carletta):
        await league.play(ada, bruno, player)
    await league.tap(await league.ask("/ranking season"), "New season", "End the season")
    apart = await league.ranking(), await league.ratings(), await league.ranking("season 1")

    # The same deals in another group, where Carla had one entry all along. The tables' ids come again too.
    redis = desk.season.redis
    await redis.delete(*await redis.keys("*:table:*"), *await redis.keys("*:round:*"))
    other, desk.season._seed = League(desk, league.people), 0
    for _ in range(3):
        await other.play(ada, bruno, carla)
    await league.join("Carletta", "Carla")
    assert (await league.ranking(), await league.ratings()) == (await other.ranking(), await other.ratings())
    assert await league.ranking("season 1") == await other.ranking()
    assert "Carletta" not in (await league.ask("/history")).text
    assert "Carla" in (await league.ask("/stats Carletta")).text

    await league.separate("Carletta", "Carla")
    assert (await league.ranking(), await league.ratings(), await league.ranking("season 1")) == apart


async def test_two_who_sat_in_one_round_are_never_joined_not_even_through_a_third(league):
    ada, bruno, *_ = league.people
    nonna, _ = await league.add("Nonna", "Pina")
    await league.play(ada, nonna)
    await league.play(ada, bruno)
    assert "sat in one round" in await league.join("Nonna", "Ada")
    await league.join("Nonna", "Pina")
    assert "sat in one round" in await league.join("Pina", "Ada")

    card = await league.ask("/players Bruno")
    await league.tap(card, "Same person as")
    assert not league.desk.current(card).find("Ada"), "Both have Telegram"


async def test_of_two_claims_to_one_entry_only_the_first_can_be_confirmed(league):
    _, bruno, carla, _ = league.people
    await league.add("Nonna")
    first, second = await league.claim(carla, "Nonna"), await league.claim(bruno, "Nonna")
    await league.tap(first, "Confirm")
    assert "has changed" in await league.tap(second, "Confirm")
    assert await league.listed() == ["Bruno", "Nonna"]


async def test_forgetme_erases_joined_entries_names_and_the_username_and_nothing_brings_them_back(desk):
    ada, zenobia = desk.person("Ada"), desk.person("Zenobia", "Quarrington", username="palmyra")
    league = League(desk, [ada, zenobia])
    entries = await league.add("Nonna", "Vecchia")
    for player in (*entries, zenobia):
        await league.play(ada, player)
    await league.join("Vecchia", "Nonna")
    await league.tap(await league.claim(zenobia, "Nonna"), "Confirm")
    await league.ask("/players name @palmyra = Regina")
    question = await league.ask("/players Regina")
    await league.tap(question, "Separate Nonna")
    own = (await league.ranking())["Ada"]

    await erase(desk.season, zenobia)
    assert "has changed" in await league.tap(question, "Confirm")
    assert await league.ranking() == {"Ada": own} and await league.listed() == ["Ada"]
    for entry in entries:
        assert await desk.season.traces(entry) == []
    zenobia.first_name, zenobia.last_name = "Regina", "palmyra"
    assert await desk.season.traces(zenobia) == []


async def test_members_names_and_joins_come_through_a_merge_of_groups(desk, league):
    ada, bruno, carla, _ = league.people
    newer = League(desk, league.people)
    (nonna,) = await league.add("Nonna")
    gino, carletta = await newer.add("Gino", "Carletta")
    await league.play(ada, bruno, nonna)
    await newer.play(carletta, gino, bruno)
    await newer.play(carla, ada)
    await newer.join("Carletta", "Carla")
    await newer.ask("/players name Bruno = Il Capo")
    first, second = await league.ranking(), await newer.ranking()
    first["Il Capo"] = first.pop("Bruno")

    await desk.run(lambda work: merging.upgrade(work, league.group.id, newer.group.id))
    assert await newer.listed() == ["Ada", "Carla", "Gino 📵", "Il Capo", "Nonna 📵"]
    assert {name: row.points for name, row in (await newer.ranking()).items()} == {
        name: sum(part[name].points for part in (first, second) if name in part) for name in first | second
    }
    assert "sat in one round" in await newer.join("Gino", "Carla")
    await newer.separate("Carletta", "Carla")
    await newer.tap(await newer.ask("/players erase Gino"), "Confirm")
    assert set(await newer.ranking()) == {"Ada", "Carla", "Carletta", "Il Capo", "Nonna"}
    assert await desk.season.traces(gino) == []


async def test_points_that_one_list_gave_to_two_entries_add_up_once_they_are_joined(league):
    await league.add("Nonna", "Pina")
    await league.tap(await league.ask("/addpoints\nNonna 5\nPina 7"), "Confirm")
    await league.join("Pina", "Nonna")
    assert "+12" in (await league.ask("/ranking")).text
