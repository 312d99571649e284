"""A group becomes a supergroup."""

from tests.support.club import boards, said, side_by_side, together


async def test_a_match_moves_once_however_the_upgrade_is_told(club, telegram):
    async def case(notices, old_edits_succeed, error_first):
        table = await club.table(kind="group", settings=["A pass is final"])
        group = table.group
        await table.play_to_mid_trick()
        old = group.upgrade([] if error_first else notices, old_edits_succeed=old_edits_succeed)
        if notices or not old_edits_succeed:
            await table.play_until(lambda: boards(group))
        if error_first:
            assert any("upgraded" in (call.error or "") for call in club.calls_to(old))
            for chat in ({"old": old, "new": group}[which] for which in notices):
                chat.deliver(next(message for message in chat.messages if "migrate" in str(message)))
        await club.finish(table)

        assert len(table.results) == len(said(group, "Match over")) == 1
        sent = [call.message for call in club.calls_to(group) if call.method == "sendMessage" and call.message]
        assert sum(bool(message.find("Peek")) for message in sent) == (1 if notices or not old_edits_succeed else 0)
        assert not any(message.find("Open a table") for message in sent), "The bot said hello again"
        assert "A pass is final" in (await table.open(group.owner)).text

    await side_by_side(
        case,
        [
            (("old",), False, False),
            (("new",), True, False),
            (("new", "old"), False, False),
            (("old", "new"), False, True),
            ((), False, False),
            ((), True, False),
        ],
    )


async def test_a_supergroup_that_speaks_before_the_news_is_the_same_group(club, telegram):
    def tell(old):
        old.deliver(old.messages[-1])

    async def a_lobby_opened_beside_the_match_stays_open():
        table = await club.table(kind="group")
        group = table.group
        await table.play_to_mid_trick()
        old = group.upgrade([], old_edits_succeed=True)
        second = await group.expect(button="Join", after=table.send("/new"))
        tell(old)
        await table.wait_for(lambda: boards(group))
        await club.handled()
        assert "You have a seat" in (await group.owner.tap(second, "Join")).text
        await group.owner.tap(second, "Leave")
        await club.finish(table)

    async def scores_from_before_and_after_add_up():
        people = club.people()
        first = await club.table(people, kind="group")
        await club.finish(first)
        old = first.group.upgrade([])
        second = await club.table(people, group=first.group)
        await second.play_to_end()
        tell(old)
        await club.handled()
        assert await club.ranking(second) == await club.expected(first, second)
        history = await second.ask("/history", "Last matches")
        assert [button.text for button in history.buttons] == ["🌙 Evenings", "2", "1"]

    async def a_lobby_moves_with_its_seats_and_its_old_buttons_still_work():
        people = club.people()
        table = await club.lobby(people, kind="group", seated=people[:3])
        old_lobby = table.lobby
        table.group.upgrade(["old", "new"])
        await table.wait_for(lambda: table.lobby and "3. Cy" in table.lobby.text)
        people[3].follow((await people[3].tap(old_lobby, "Join")).url)
        await table.wait_for(lambda: "4. Di" in table.lobby.text)

    await together(
        a_lobby_opened_beside_the_match_stays_open,
        scores_from_before_and_after_add_up,
        a_lobby_moves_with_its_seats_and_its_old_buttons_still_work,
    )
