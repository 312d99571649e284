"""Only a group's members get its seats, and an admin can free one."""

from tests.support.club import side_by_side, together
from tests.support.players import cards

FOR_MEMBERS, ADMINS_ONLY, FREED = "for the members of its group", "Only an admin", "has freed"


async def test_a_seat_goes_with_membership(club, telegram):
    async def removed_before_using_the_link(start):
        table, ed = await club.table(command="/new 2"), telegram.person("Ed")
        table.group.join(ed)
        table["Bo"].person.send("/leave")
        link = (await ed.tap(await table.group.expect(button="Take over a seat"), "Take over a seat")).url
        table.group.ban(ed)
        await ed.chat.expect(FOR_MEMBERS, after=ed.send(start) if start else ed.follow(link))
        await club.settled()
        assert "Ed" not in table.board.text and table.board.find("Take over a seat")

    async def banned_with_no_service_message():
        table = await club.lobby(club.people(5))
        table.group.promote(telegram.bot)
        table.group.ban(table.players.pop().person)
        await table.wait_for(lambda: "Ed" not in table.lobby.text and "4. Di" in table.lobby.text)
        await table.start()
        await table.play_to_mid_trick()
        bo = table["Bo"]
        table.group.ban(bo.person)
        await table.group.expect("Ann has freed the seat of Bo")
        await bo.chat.expect("has freed your seat")
        await club.finish(table, without=[bo])

    async def muted():
        ann, bo = club.people(2)
        table = await club.lobby([ann, bo], seated=[ann])
        table.group.mute(bo)
        link = table.lobby.button("First time").url
        await bo.chat.expect("You have a seat", after=bo.follow(link))
        await ann.tap(await table.ask("/kick", "Whose seat"), "Bo")
        await table.wait_for(lambda: table.group.newest(FREED) and "Bo" not in table.lobby.text)
        await bo.chat.expect("You can join the next match", after=bo.follow(link))

    await together(
        lambda: removed_before_using_the_link(None),
        lambda: removed_before_using_the_link("/start"),
        banned_with_no_service_message,
        muted,
    )


async def test_an_admin_frees_a_seat_and_nobody_else_can(club):
    async def case(stage, how):
        table = await club.lobby()
        group, (ann, bo, cy, _) = table.group, (player.person for player in table.players)
        if stage == "match":
            await table.start()
            await table.play_to_mid_trick()
        if how == "reply":
            chatter = bo.send("Hello", group)
            await group.expect(ADMINS_ONLY, after=cy.send("/kick", group, reply_to=chatter))
            await ann.tap(await group.expect("Free Bo", after=ann.send("/kick", group, reply_to=chatter)), "Confirm")
        else:
            await table.ask("/kick", ADMINS_ONLY, by=cy)
            question = await table.ask("/kick", "Whose seat")
            assert ADMINS_ONLY in (await cy.tap(question, "Bo")).text
            assert "for someone else" in (await cy.tap(question, "Cancel")).text
            await ann.tap(question, "Bo")
            await group.wait_for(lambda: not group.by_id[question.id].buttons)
            assert "no seat" in (await ann.tap(question, "Bo")).text
        await group.expect("Ann has freed the seat of Bo")
        await bo.chat.expect(f"An admin {FREED} your seat")

        if stage == "lobby":
            await table.wait_for(lambda: "Bo" not in table.lobby.text)
            assert FREED in (await bo.tap(table.lobby, "Join")).text
            return
        await table.wait_for(lambda: not any(map(cards, bo.chat.messages)))
        assert FREED in (await bo.tap_data(table.board, f"1:back:{table.id}::")).text
        await bo.chat.expect(FREED, after=bo.send("/hand"))
        await club.finish(table, without=[table["Bo"]])

    await side_by_side(case, [(stage, how) for stage in ("lobby", "match") for how in ("reply", "button")])


async def test_leaving_first_does_not_dodge_an_admin_and_an_admin_who_frees_their_own_seat_has_left(club):
    table = await club.table(club.people(5))
    group, ann, bo = table.group, table["Ann"].person, table["Bo"].person
    chatter = bo.send("Hello", group)
    notice = await table.ask("/leave", "Bo has left", by=bo)
    await ann.tap(await group.expect("Free Bo", after=ann.send("/kick", group, reply_to=chatter)), "Confirm")
    await group.expect("Ann has freed the seat of Bo")
    assert FREED in (await bo.tap(notice, "I'm back")).text
    await group.expect("no seat", after=ann.send("/kick", group, reply_to=chatter))

    await ann.tap(await table.ask("/kick", "Whose seat"), "Ann")
    await group.expect("Ann has left")
    assert not group.newest("freed the seat of Ann")
