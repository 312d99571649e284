"""Things that happen at the same moment."""

import asyncio
import itertools

from tests.support.club import CaseTable, boards, said
from tests.support.players import cards
from tests.support.referee import faces, moment


async def test_a_crowd_makes_one_lobby_five_seats_and_one_deal(club, telegram):
    people = club.people(5)
    table = CaseTable(telegram, await club.group(people))
    for person in people:
        person.send("/start")

    people[1].send("/new 1", table.group)
    await table.open(people[0], "/new 1")
    await club.settled()
    assert len(said(table.group, "Tap Join")) == 1

    answers = await asyncio.gather(*(person.tap(table.lobby, "Join") for person in people))
    assert all("You have a seat" in answer.text for answer in answers)
    for person in people:
        table.add(person)

    lobby = table.lobby
    answers = await asyncio.gather(*(person.tap(lobby, "Start") for person in people[:2]))
    assert sorted("already begun" in answer.text for answer in answers) == [False, True]
    await club.settled()
    assert len(boards(table.group)) == 1
    await club.finish(table)

    podium = table.podium
    await asyncio.gather(*(person.tap(podium, "Rematch") for person in people[:2]))
    await club.settled()
    assert len(said(table.group, "Ready to start")) == 1


async def test_a_second_tap_plays_no_second_card_even_after_taking_the_trick(club, telegram):
    table = await club.table(command="/new 5")
    meant, extra_taps = {player: [] for player in table.players}, []

    def stutter(player, panel, button, tap):
        if button in cards(panel) and moment(panel.text):
            meant[player] += faces(button.text)
            telegram.updates.repeat(tap.update)
            # Any card could lead the next trick.
            extra_taps.extend(player.person.tap(panel, again) for again in (button, *cards(panel)[-1:]))

    def last_player_took_a_trick(played):
        return any(played.holder(a[-1]) == played.holder(b[0]) for a, b in itertools.pairwise(played.tricks[:-1]))

    for player in table.players:
        player.on_tap = stutter
    while not any(map(last_player_took_a_trick, rounds := await club.rounds(table))):
        await table.play_round()

    for player, chosen in meant.items():
        # The last trick plays itself.
        on_record = [card for played in rounds for card in played.played_by(player.person.id)[:-1]]
        assert chosen[: len(on_record)] == on_record
    await club.handled()
    assert all(answer.text for answer in await asyncio.gather(*extra_taps)), "A second tap got no toast"
    await table.end()
    await club.finish(table)
