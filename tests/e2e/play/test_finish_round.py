"""Finish round."""

import asyncio

from tests.support.club import said, side_by_side
from tests.support.referee import moment

LABEL = "Finish round"


async def test_one_tap_plays_out_a_settled_round_and_it_scores_as_the_referee_says(club):
    async def case(people):
        table = await club.table(club.people(people), "/new 5")
        table.bid_everything()
        player = await table.play_to("card")
        early = player.panel.button("So far").callback_data.replace("so far", "finish")
        assert not player.panel.find(LABEL)
        assert "out of date" in (await player.person.tap_data(player.panel, early)).text

        def offered():
            mover = table.on_turn
            to_all = all(player.panel and player.panel.find(LABEL) for player in table.players)
            return mover if mover and to_all and moment(mover.panel.text)[1] < 9 else None

        mover = await table.play_until(offered)
        await club.settled()
        assert all(LABEL in [button.text for button in player.panel.keyboard[0]] for player in table.players)

        (number, _), (tapper, late, _, *_) = moment(mover.panel.text), table.after(mover)
        panels = {player: player.panel for player in (tapper, late)}
        answers = await asyncio.gather(*(player.person.tap(panels[player], LABEL) for player in (tapper, tapper, late)))
        assert [bool(answer.text) for answer in answers] == [False, True, True]
        result = await table.group.expect(f"{tapper.name} finished it early")
        played = (await club.rounds(table))[number - 1]
        points = {player.name: played.points[played.users.index(player.person.id)] for player in table.players}
        assert club.totals(table, result) == points

        await table.end()
        await club.finish(table, without=table.players)
        assert len(table.results) == number and len(said(table.group, "finished it early")) == 1

    await side_by_side(case, [4, 5])
