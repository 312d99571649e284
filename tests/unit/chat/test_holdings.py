"""What one person or group can hold, and what happens past that."""

from napoleon_tg.chat.limits.rates import MOST_GROUPS, MOST_TABLES, MOST_TABLES_IN_A_GROUP, NEW_GROUPS, NEW_TABLES
from napoleon_tg.screens.common.buttons import Verb
from napoleon_tg.service import groups
from napoleon_tg.service.saving import save
from napoleon_tg.store.documents import ACCOUNT, GROUP, TABLE
from napoleon_tg.table import Ending, Person, Stage, Terms, lobby, match

ANN, BO, CY = 101, 102, 103
AT_MOST = f"at {MOST_TABLES} tables"


async def test_every_way_to_one_table_too_many_is_refused_and_changes_nothing(intake):
    old = await intake.match([BO, ANN], -100)

    async def stop(work):
        await save(work, match.end(await work.get(TABLE, old), Ending.STOPPED))

    await intake.service.run(stop)
    for number in range(1, MOST_TABLES + 1):
        await intake.match([ANN], -number)
    opened, playing = await intake.lobby(BO, -101), await intake.match([BO], -102, "/new 4")
    await intake.send(ANN, "/help", -103)
    before = [await intake.get(TABLE, id_) for id_ in (opened, playing)], await intake.keys("table:")

    assert AT_MOST in await intake.tap(ANN, Verb.JOIN, opened, chat=-101)
    assert AT_MOST in await intake.tap(ANN, Verb.TAKE_SEAT, playing, chat=-102)
    assert AT_MOST in await intake.daily(ANN, -103)
    assert not await intake.keys("try:"), "A try that was refused is not used up"
    for command, chat in (f"/start j{opened}", None), ("/practice", None), ("/new", -103), ("/tally", -103):
        assert AT_MOST in await intake.answer(ANN, command, chat)
    assert ([await intake.get(TABLE, id_) for id_ in (opened, playing)], await intake.keys("table:")) == before

    await intake.tap(BO, Verb.REMATCH, old, chat=-100)
    (again,) = (await intake.get(GROUP, -100)).all_tables
    assert [person.id for person in (await intake.get(TABLE, again)).seated] == [BO]

    await intake.send(ANN, "/leave", -1)
    assert AT_MOST not in await intake.tap(ANN, Verb.JOIN, opened, chat=-101)
    assert (await intake.get(TABLE, opened)).is_seated(ANN)


async def test_someone_who_has_only_opened_lobbies_is_told_a_way_out_that_works(intake):
    for number in range(1, MOST_TABLES + 1):
        await intake.lobby(ANN, -number)
    assert "/end where you have opened a lobby" in await intake.answer(ANN, "/new", -100)
    await intake.send(ANN, "/end", -1)
    assert AT_MOST not in await intake.answer(ANN, "/new", -100)


async def test_someone_who_is_at_101_tables_already_can_still_leave_and_see_the_score(intake):
    async def seat(work):
        for number in range(1, 102):
            group = groups.found(work, -number, f"Group {number}", None)
            table = lobby.open_table(work.new_table_id(), groups.venue_of(group, None), Terms(), work.pace, ANN, 0)
            table = lobby.seat_again(table, [Person(ANN, "Person101", language="en")], 3).table
            work.put(GROUP, group.id, group.with_tables(None, table.id))
            await save(work, lobby.start(table, ANN, work.now, work.rng))

    await intake.send(ANN, "/start")
    await intake.service.run(seat)
    await intake.letters()

    assert len(await intake.send(ANN, "/score")) == MOST_TABLES
    assert "Person101" in await intake.answer(ANN, "/score", -1)
    left = set()
    for _ in range(3):
        (question,) = await intake.send(ANN, "/leave")
        buttons = [button for row in question.keyboard for button in row]
        assert len(buttons) == MOST_TABLES + 1
        await intake.tap_data(ANN, buttons[0].data)
        await intake.letters()
        left.add(buttons[0].data.split(":")[2])
    assert [(await intake.get(TABLE, id_)).is_seated(ANN) for id_ in left] == [False] * 3
    assert AT_MOST in await intake.answer(ANN, "/practice")

    await intake.tap(ANN, Verb.FORGET, argument="yes")
    assert await intake.get(ACCOUNT, ANN) is None


async def test_a_person_has_so_many_groups_and_a_group_so_many_tables(intake):
    await intake.send(ANN, "/start")
    for number in range(1, MOST_GROUPS + 1):
        await intake.tap(ANN, Verb.NEXT_GAME, chat=-number)
    refusal = f"in {MOST_GROUPS} groups"
    assert refusal in await intake.tap(ANN, Verb.NEXT_GAME, chat=-500)
    assert refusal in await intake.tap(ANN, Verb.JOIN, await intake.lobby(BO, -500), chat=-500)
    assert refusal in await intake.daily(ANN, -500)
    assert (await intake.get(TABLE, await intake.match([ANN], -7))).stage is Stage.PLAYING

    for topic in range(1, MOST_TABLES_IN_A_GROUP + 1):
        await intake.lobby(1000 + topic, -600, topic)
    assert f"{MOST_TABLES_IN_A_GROUP} tables" in await intake.answer(CY, "/new", -600, topic=99)
    await intake.send(CY, "/end", -600, topic=1)
    assert await intake.lobby(CY, -600, 99)


async def test_alternating_practice_and_erase_stores_no_more_than_the_limit(strict):
    hours, answers = 2, set()
    while strict.seconds < hours * 3600:
        answers.add(await strict.tap(ANN, Verb.PRACTICE))
        await strict.tap(ANN, Verb.FORGET, argument="yes")
        strict.seconds += 30
    stored = len(await strict.keys("table:"))
    assert NEW_TABLES.burst <= stored <= NEW_TABLES.burst + hours * 60 * NEW_TABLES.per_minute
    assert any("very many tables" in answer for answer in answers)
    assert not await strict.tap(BO, Verb.PRACTICE)

    strict.seconds += 15 * 60
    assert not await strict.tap(ANN, Verb.PRACTICE), "The refusal promises a table in a quarter of an hour"


async def test_one_person_brings_the_bot_to_only_so_many_groups(strict):
    for number in range(1, NEW_GROUPS.burst + 2):
        strict.seconds += 60
        answer = await strict.answer(ANN, "/help", -number)
    assert "very many groups" in answer
    assert len(await strict.keys("group:")) == len(await strict.keys("chat:")) == NEW_GROUPS.burst
    assert await strict.lobby(BO, -number)
    assert "very many" not in await strict.answer(ANN, "/help", -number)


async def test_forgetme_lifts_no_bar_and_frees_no_lobbies(intake):
    table = await intake.match([ANN, BO, CY], -1, "/new 4")
    question = (await intake.send(ANN, "/kick", -1))[-1]
    await intake.tap_data(ANN, next(b.data for row in question.keyboard for b in row if str(BO) in b.label), -1)
    barred = await intake.tap(BO, Verb.TAKE_SEAT, table, chat=-1)
    opened = await intake.lobby(BO, -2)

    await intake.tap(BO, Verb.FORGET, argument="yes")
    assert BO not in (await intake.get(TABLE, table)).barred and await intake.get(ACCOUNT, BO) is None
    assert (await intake.get(TABLE, opened)).stage is Stage.OVER
    assert "admin" in barred and await intake.tap(BO, Verb.TAKE_SEAT, table, chat=-1) == barred
    assert barred in await intake.answer(BO, f"/start s{table}")
    assert await intake.tap(BO, Verb.TAKE_SEAT, table, chat=-1) == barred
    await intake.send(104, "/start")
    await intake.tap(104, Verb.TAKE_SEAT, table, chat=-1)
    assert (await intake.get(TABLE, table)).has_place_for(104)
