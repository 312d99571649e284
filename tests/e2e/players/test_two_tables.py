"""One person plays in two groups, and practises too."""

from tests.support.club import CaseTable
from tests.support.players import headline


def shown(panel):
    """A panel that is sent again, at the foot of the chat, loses its gaps."""
    return panel.text, [button.text for button in panel.buttons if button.text != "·"]


async def test_each_panel_names_its_group_and_a_tap_moves_only_its_own_table(club, telegram):
    ann = telegram.person("Ann")
    tables = [await club.table([ann, *club.people()[1:]], title=title) for title in ("Family", "Office")]
    practice = CaseTable(telegram)
    practice.add(ann)
    ann.send("/practice easy")
    everywhere = [*tables, practice]
    for table in everywhere:
        await table.play_until(lambda table=table: table["Ann"].step == "card")
    await club.settled()
    titles = [headline(table["Ann"].panel) for table in everywhere]
    assert titles == ["Your turn · Family", "Your turn · Office", "Your turn · Practice"]

    for table in everywhere:
        others = [other["Ann"] for other in everywhere if other is not table]
        panels, own = [shown(player.panel) for player in others], table["Ann"].panel
        assert not (await table["Ann"].tap()).text
        await table.wait_for(lambda table=table, own=own: table["Ann"].panel.text != own.text)
        await table.play_until(lambda table=table: table["Ann"].step == "card")
        await club.settled()
        assert [shown(player.panel) for player in others] == panels

    which = await ann.chat.expect("Which table", after=ann.send("/pause"))
    assert [button.text for button in which.buttons] == ["Family", "Office", "Practice", "Cancel"]
    await ann.tap(which, "Office")
    paused = await tables[1].group.expect("has paused")
    await ann.tap(await ann.chat.expect("Which table", after=ann.send("/leave")), "Practice")
    await ann.chat.expect("Match over · Practice")
    await club.finish(tables[0])
    assert not tables[1].results
    await ann.tap(paused, "Resume")
    await club.finish(tables[1])
