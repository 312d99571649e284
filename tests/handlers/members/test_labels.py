"""One label for each member, and one way to find them."""

from napoleon_tg.screens.scores.ranking import PAGE_SIZE
from tests.support.scores.roster import League


async def league_of(desk, *people):
    """Everyone has played, and has spoken since, so that their surnames and usernames are known."""
    league = League(desk, people)
    for first in range(0, len(people), 3):
        await league.play(*people[first : first + 3], *people[:1] * bool(first), rounds=1)
    for person in people:
        if person.last_name or person.username:
            await league.ask("/players", person)
    return league


async def test_stats_finds_the_person_meant_or_asks(desk):
    names = ("Ada", "Sandro", "🌸Anna🌸", "Annalisa", "Bruno", "Łukasz")
    ada, _, _, annalisa, bruno, _ = people = [desk.person(name) for name in names]
    marcos = desk.person("Marco"), desk.person("Marco")
    league = await league_of(
        desk, *people[:5], marcos[0], people[5], marcos[1], desk.person("Alessandro", username="sandro")
    )

    async def shown(words, **options):
        return (await league.ask(f"/stats {words}", **options)).text.splitlines()[0]

    for words, meant in {
        "@sandro": "Alessandro",
        "@SANDRO": "Alessandro",
        "sandro": "Sandro",
        "Anna": "🌸Anna🌸",
        "annal": "Annalisa",
        "Lukasz": "Łukasz",
        "Marco (B)": "Marco (B)",
        "marco a": "Marco (A)",
    }.items():
        assert f" {meant}" in await shown(words), words
    hello = annalisa.send("Hello", league.group)
    assert "Annalisa" in await shown("", reply_to=hello)
    assert "Bruno" in await shown("Bruno", reply_to=hello)
    assert "Bruno" in await shown("Bruno", mention=bruno)
    assert "Marco (B)" in await shown("Marco", mention=marcos[1])
    assert "/players" in (await league.ask("/stats Nobody")).text

    for words, choices in {"Marco": ["Marco (A)", "Marco (B)"], "@bruno": ["Bruno"]}.items():
        question = await league.ask(f"/stats {words}")
        assert [button.text for button in question.buttons] == choices
        await league.tap(question, choices[-1], by=ada)
        assert choices[-1] in league.last_said


async def test_two_marcos_keep_their_labels_on_every_page_and_when_apart(desk):
    bianchi, rossi = desk.person("Marco", "Bianchi"), desk.person("Marco", "Rossi")
    others = [desk.person(f"Friend{letter}") for letter in "abcdefghijklmnopqrstuvwxyz"[: PAGE_SIZE + 1]]
    league = await league_of(desk, others[0], bianchi, *others[1:], rossi)
    ranking = await league.ask("/ranking")
    pages = ranking.text
    await league.tap(ranking, "›")
    pages += desk.current(ranking).text
    assert pages.count("Marco") == 2 and "Marco B." in pages and "Marco R." in pages

    await league.play(rossi, *others[:3])
    score = await league.ask("/score", rossi)
    assert "Marco R." in score.text and "Marco R." in (await league.ask("/stats", rossi)).text
    await league.tap(score, "Round by round")
    assert "M.R = Marco R." in desk.current(score).text or "Ma.R = Marco R." in desk.current(score).text


async def test_a_namesake_changes_the_label_at_a_live_table_and_so_does_their_erasure(desk, league):
    table = await desk.table(league.people, group=league.group)
    namesake = desk.person("Bruno")
    league.group.join(namesake)
    await league.add("Nonna")
    await league.claim(namesake, "Nonna")
    assert "Bruno (A)" in table.board.text and "Bruno (A)" in desk.panel(league.admin).text
    await desk.tap(namesake, "Erase", await desk.ask(namesake, "/forgetme"))
    assert "Bruno" in table.board.text and "(A)" not in table.board.text


async def test_an_admin_without_a_seat_goes_by_their_label_too(desk, league):
    ada, bruno, carla, giuseppina = league.people
    await league.play(ada, bruno)
    await league.ask("/players name Ada = La Capa")
    league.group.join(dario := desk.person("Dario"))
    await desk.table([bruno, carla, giuseppina, dario], group=league.group)
    await desk.send(ada, "/freeseat", league.group)
    await desk.tap(ada, "Carla", league.group)
    assert league.group.newest("La Capa has freed the seat of Carla")


async def test_someone_who_stands_up_goes_by_their_label(desk, league):
    table = await desk.lobby(league.people[:2], group=league.group)
    await league.ask("/players name Bruno = Il Capo")
    assert "Il Capo has left" in await league.tap(table.lobby, "Leave", by=league.people[1])
