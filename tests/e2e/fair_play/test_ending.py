"""Nobody can end a match to dodge a round, and votes follow who is at the table."""

from tests.support.club import said, together


async def test_a_round_that_has_a_bid_is_played_out_and_scored(club):
    async def is_scored(table):
        podium = await table.wait_for(lambda: table.podium)
        assert club.totals(table, podium) == await club.ranking(table) == await club.expected(table)
        (played,) = await club.rounds(table)
        assert len(table.results) == 1 and played.bid == 12

    async def by_an_admin():
        table = await club.table(command="/new 3")
        table.bid_everything()
        await table.play_to_place(1, trick=10)
        table.send("/end")
        await is_scored(table)

    async def once_the_other_person_has_timed_out():
        olga, *people = club.people(3)
        table = await club.lobby(people, "/new 3", group=await club.group([olga, *people]))
        for _ in range(2):
            await table.add_computer()
        await table.start()
        table.bid_everything()
        await table.play_until(lambda: table.on_turn and "trick 10" in table.on_turn.panel.text)
        absent = table.on_turn
        (other,) = (player for player in table.players if player is not absent)
        await club.advance(table, turns=1)
        await club.advance(table, turns=1)
        await table.group.expect(f"{absent.name} is away, so")
        await table.wait_for(lambda: other.prompt)
        table.send("/end", other.person)
        await is_scored(table)

    async def in_the_auction():
        table = await club.table(command="/new 3")
        await table.play_until(lambda: table.on_turn and "highest" in table.on_turn.panel.text)
        assert "play this round out" in (await table.ask("/end", "wants to end", by=table["Bo"].person)).text
        table.send("/end")
        await table.wait_for(lambda: table.podium)
        assert len(table.results) == 1 and await club.ranking(table) == await club.expected(table)

    async def but_not_before_a_bid():
        table = await club.table()
        await table.ask("/end", "Match over")
        assert not table.results and not await club.rounds(table)

    await together(by_an_admin, once_the_other_person_has_timed_out, in_the_auction, but_not_before_a_bid)


async def test_votes_are_counted_again(club, telegram):
    async def the_others_leave():
        table = await club.table(command="/new 3")
        await table.play_to_mid_trick()
        notice = await table.ask("/end", "2 more", by=table["Bo"].person)
        await table["Cy"].person.tap(notice, "Agree")
        await table.group.expect("Cy wants to end the match. 1 more")
        table["Di"].person.send("/leave")
        await club.finish(table, without=table.players)

    async def agreed_and_withdrawn():
        table, flo = await club.table(), telegram.person("Flo")
        table.group.join(flo)
        ann, bo, cy, di = (player.person for player in table.players)
        notice = await table.ask("/end", "2 more", by=bo)
        assert "Only an admin, or the players" in (await flo.tap(notice, "Agree")).text
        assert "not asked" in (await cy.tap(notice, "Withdraw")).text
        await bo.tap(notice, "Withdraw")
        await table.group.expect("Bo has withdrawn")
        await table.wait_for(lambda: not table.group.newest(button="Agree"))

        for person in (cy, cy, ann):
            await person.tap(notice, "Agree")
        await table.group.expect("Ann wants to end the match. 1 more")
        await table.wait_for(lambda: sum(bool(message.find("Agree")) for message in table.messages) == 1)
        assert not table.podium
        await di.tap(notice, "Agree")
        await table.wait_for(lambda: table.podium and not table.group.newest(button="Agree"))
        assert len(said(table.group, "Match over")) == 1

    await together(the_others_leave, agreed_and_withdrawn)
