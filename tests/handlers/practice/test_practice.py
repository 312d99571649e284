"""The practice record, the next step after a practice, and replays."""

from collections import Counter

from napoleon_tg.computer import Level
from napoleon_tg.screens.common.buttons import Verb, button
from napoleon_tg.service.saving import recording_id
from napoleon_tg.store.documents import PRACTICE, RECORDING, TABLE
from tests.support.club import said
from tests.support.tries import finish, newest_table


async def practise(desk, person, words="easy"):
    await desk.send(person, f"/practice {words}")
    await finish(desk, id_ := await newest_table(desk, person))
    return await desk.get(TABLE, id_)


async def rounds_recorded(desk, person):
    return sum(
        sums.rounds for roles in (await desk.get(PRACTICE, person.id)).by_level.values() for sums in roles.values()
    )


async def replay(desk, person, table):
    await person.tap_data(person.chat.newest(button="Review"), button("", Verb.REPLAY, table.id, 1).data)
    await desk.settled()
    return await desk.get(TABLE, await newest_table(desk, person))


async def test_the_record_has_rounds_and_points_by_level_and_role(desk, people):
    ann = people[0]
    assert "no record yet" in (await desk.ask(ann, "/stats")).text
    rounds, points = Counter(), Counter()
    for words in ("easy", "easy 5", "normal"):
        table = await practise(desk, ann, words)
        for entry in table.sheet:
            seat = entry.holders.index(ann.id)
            rounds[table.terms.level, entry.outcome.role(seat)] += 1
            points[table.terms.level, entry.outcome.role(seat)] += entry.outcome.points[seat]
    record = (await desk.get(PRACTICE, ann.id)).by_level
    stored = {(level, role): (own.rounds, own.points) for level in record for role, own in record[level].items()}
    assert stored == {key: (rounds[key], points[key]) for key in rounds}
    easy = sum(own for (level, _), own in points.items() if level is Level.EASY)
    assert f"Easy: 9 rounds, {easy / 9:+.2f}" in (await desk.ask(ann, "/stats")).text


async def test_a_round_with_a_hint_and_a_replay_are_left_out(desk, people):
    ann = people[0]
    await desk.send(ann, "/practice easy")
    assert "💡" in (await desk.tap(ann, "Hint")).text
    await finish(desk, id_ := await newest_table(desk, ann))
    table = await desk.get(TABLE, id_)
    # If everyone passed the deal that had the hint, all four rounds come after it.
    recorded = await rounds_recorded(desk, ann)
    assert recorded == 3 or (recorded == 4 and table.deals > 4)
    await finish(desk, (await replay(desk, ann, table)).id)
    assert await rounds_recorded(desk, ann) == recorded


async def test_a_practice_ends_with_the_next_step(desk, people):
    ann = people[0]
    await practise(desk, ann, "5 easy")
    podium = ann.chat.newest(button="Rematch")
    assert podium.button("Add me to a group").url == "https://t.me/NapoleonBot?startgroup=new"
    await desk.tap(ann, "Harder level", podium)
    table = await desk.get(TABLE, await newest_table(desk, ann))
    assert (len(table.seats), table.terms.level) == (5, Level.NORMAL)


async def test_a_replay_keeps_the_names_of_the_review_and_a_double_tap_starts_it_once(desk, people):
    ann = people[0]
    table = await practise(desk, ann, "5 easy")
    first, second = await replay(desk, ann, table), await replay(desk, ann, table)
    assert first.id == second.id and len(said(ann.chat, "Match over")) == 1
    recording = await desk.get(RECORDING, recording_id(table.id, 1))
    names = [name for user, name in zip(recording.users, recording.marshals, strict=True) if user is None]
    assert [seat.marshal for seat in first.seats if not seat.person] == names
