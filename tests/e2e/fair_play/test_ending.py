"""Nobody can end a match alone, or to dodge a round."""

from tests.support.club import said, together


async def test_a_round_that_has_a_bid_is_played_out_and_scored(club):
    async def is_scored(table):
        podium = await table.wait_for(lambda: table.podium)
        assert club.totals(table, podium) == await club.ranking(table) == await club.expected(table)
        (played,) = await club.rounds(table)
        assert len(table.results) == 1 and played.bid == 12
        return podium

    async def by_an_admin_who_watches():
        olga, *people = club.people(5)
        table = await club.table(people, "/new 3", group=await club.group([olga, *people]))
        table.bid_everything()
        await table.play_to_place(1, trick=10)
        question = await table.ask("/end", "The match counts as it stands", by=olga)
        await olga.tap(question, "Confirm")
        assert "🥇" in (await is_scored(table)).text
        (result,) = table.results
        assert "Computers played everyone's cards from trick 10" in result.text
        await people[0].tap(result, "Review")
        await people[0].chat.expect("from trick 10", button="Notation")

    async def not_by_a_playing_admin_once_the_other_person_has_timed_out():
        table = await club.lobby(club.people(2), "/new 3")
        for _ in range(2):
            await table.add_computer()
        await table.start()
        table.bid_everything()
        admin, absent = table.players
        await table.play_until(lambda: absent.prompt and "trick 9" in absent.panel.text)
        await club.advance(table, turns=1)
        await club.advance(table, turns=1)
        await table.wait_for(lambda: admin.prompt)
        await table.ask("/end", "1 more must agree")
        table.send("/end", absent.person)
        assert "🥇" not in (await is_scored(table)).text

    async def in_the_auction():
        table = await club.table(command="/new 3")
        await table.play_until(lambda: table.on_turn and "highest" in table.on_turn.panel.text)
        assert "play this round out" in (await table.ask("/end", "wants to end", by=table["Bo"].person)).text
        await table.end()
        assert len(table.results) == 1 and await club.ranking(table) == await club.expected(table)

    async def but_not_before_a_bid():
        table = await club.table()
        await table.end()
        assert not table.results and not await club.rounds(table)

    await together(
        by_an_admin_who_watches,
        not_by_a_playing_admin_once_the_other_person_has_timed_out,
        in_the_auction,
        but_not_before_a_bid,
    )


async def test_a_vote_is_agreed_and_withdrawn(club, telegram):
    table, flo = await club.table(), telegram.person("Flo")
    table.group.join(flo)
    ann, bo, cy, di = (player.person for player in table.players)
    notice = await table.ask("/end", "3 more", by=bo)
    assert "Only an admin, or the players" in (await flo.tap(notice, "Agree")).text
    assert "not asked" in (await cy.tap(notice, "Withdraw")).text
    await bo.tap(notice, "Withdraw")
    await table.group.expect("Bo has withdrawn")
    await table.wait_for(lambda: not table.group.newest(button="Agree"))

    for person in (cy, cy, bo, ann):
        await person.tap(notice, "Agree")
    await table.group.expect("Ann wants to end the match. 1 more")
    await table.wait_for(lambda: sum(bool(message.find("Agree")) for message in table.messages) == 1)
    assert not table.podium
    await di.tap(notice, "Agree")
    await table.wait_for(lambda: table.podium and not table.group.newest(button="Agree"))
    assert len(said(table.group, "Match over")) == 1
