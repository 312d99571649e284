"""Who may do what in a group, the bot included."""

from tests.support.club import CaseTable, boards, said, side_by_side, together
from tests.support.menus import choose

ADMINS_ONLY = "Only an admin"


async def test_an_anonymous_admin_is_an_admin_and_a_channel_is_nobody(club, telegram):
    async def case(sender):
        people = club.people()
        table = CaseTable(telegram, await club.group(people, settings=["Anyone may"]))
        group = table.group
        send = {
            "anonymous admin": group.send_anonymously,
            "channel": group.send_as_channel,
            "linked channel": lambda text: group.send_as_channel(text, linked=True),
        }[sender]

        lobby = await group.expect(button="Join", after=send("/new 1"))
        assert "1. " not in lobby.text
        for person in people:
            await table.seat(person)
        await table.start()
        await group.expect("cannot tell who you are", after=send("/leave"))
        await group.expect(button="Easy", after=send("/settings"))
        if sender == "anonymous admin":
            await group.expect("Whose seat", after=send("/kick"))
            await group.expect("End the match?", after=send("/end"))
        else:
            await group.expect(ADMINS_ONLY, after=send("/kick"))
            await group.expect(ADMINS_ONLY, after=send("/end"))
            assert not table.podium
            await table.play_to("card")
        assert not [call for call in telegram.calls if call.chat_id in (1087968824, 136817688, 777000)]

    await side_by_side(case, ["anonymous admin", "channel", "linked channel"])


async def test_rights_are_checked_at_the_tap(club, telegram):
    async def menu_of(admin, group):
        return await group.expect(button="Easy", after=admin.send("/settings", group))

    async def house_rules(group):
        lobby = await CaseTable(telegram, group).open(group.owner)
        return [line.removeprefix("🏠 ") for line in lobby.text.splitlines() if line.startswith("🏠")]

    async def demoted_or_a_bystander(hides_members):
        ann, bo, cy = club.people(3)
        group = telegram.group("Card night", [ann, bo, cy])
        group.hides_members = hides_members
        group.promote(bo)
        menu = await menu_of(bo, group)
        assert (await choose(bo, menu, "A pass is final")).text == "Saved."
        group.demote(bo)
        for person in (bo, cy):
            assert ADMINS_ONLY in (await choose(person, menu, "Kitty exchange")).text
        assert "Only admins can change" in (await menu_of(bo, group)).text
        group.promote(cy)
        assert (await choose(cy, menu, "Bid 7+")).text == "Saved."
        assert await house_rules(group) == ["A pass is final", "Minimum bid: 7"]

    async def an_anonymous_admin_taps_as_themselves():
        ann, bo = club.people(2)
        group = telegram.group("Card night", [ann, bo])
        group.promote(bo, anonymous=True)
        menu = await group.expect(button="Easy", after=group.send_anonymously("/settings"))
        await choose(bo, menu, "Kitty exchange")
        assert await house_rules(group) == ["Kitty exchange"]

    async def open_to_anyone_and_closed_again():
        ann, bo = club.people(2)
        group = await club.group([ann, bo], settings=["Anyone may"])
        menu = await menu_of(bo, group)
        assert (await choose(bo, menu, "Kitty exchange")).text == "Saved."
        assert ADMINS_ONLY in (await choose(bo, menu, "Anyone may")).text
        await choose(ann, menu, "Anyone may")
        assert ADMINS_ONLY in (await choose(bo, menu, "A pass is final")).text
        assert await house_rules(group) == ["Kitty exchange"]

    async def an_early_end_takes_every_player():
        table, flo = await club.table(), telegram.person("Flo")
        table.group.join(flo)
        await table.ask("/end", ADMINS_ONLY, by=flo)
        table.group.promote(table["Bo"].person)
        table.group.demote(table["Bo"].person)
        for name, missing in (("Bo", 3), ("Bo", 3), ("Ann", 2), ("Cy", 1)):
            await table.ask("/end", f"{missing} more must agree", by=table[name].person)
        await table.ask("/end", "Match over", by=table["Di"].person)

    await side_by_side(demoted_or_a_bystander, [False, True])
    await together(
        an_anonymous_admin_taps_as_themselves, open_to_anyone_and_closed_again, an_early_end_takes_every_player
    )


async def test_a_bot_that_is_shut_out_stops_trying_and_keeps_the_scoreboard(club, telegram):
    async def case(shut_out, let_back, told):
        table = await club.table()
        await table.play_to_mid_trick()
        getattr(table.group, shut_out)()
        if not told:
            # As when a whole group is made read-only.
            del telegram.updates.pending[telegram.updates.newest.id]
        await club.finish_in_private(table)
        assert sum(call.status != 200 for call in club.calls_to(table.group)) <= 2
        getattr(table.group, let_back)()
        assert await club.ranking(table) == await table.score() == await club.expected(table)

    await side_by_side(
        case, [("mute_bot", "unmute_bot", True), ("mute_bot", "unmute_bot", False), ("remove_bot", "add_bot", True)]
    )


async def test_the_board_catches_up_when_the_bot_is_let_back_in_mid_match(club, telegram):
    async def case(kind, shut_out, let_back):
        table = await club.table(kind=kind)
        getattr(table.group, shut_out)()
        await table.play_to_mid_trick()
        getattr(table.group, let_back)()
        await table.wait_for(lambda: ["trick 2" in board.text for board in boards(table.group)] == [True])
        await table.end()
        assert len(said(table.group, "Open a table here")) == (2 if let_back == "add_bot" else 1)

    await side_by_side(case, [("supergroup", "mute_bot", "unmute_bot"), ("group", "remove_bot", "add_bot")])
