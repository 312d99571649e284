"""Talk: what a seated player types in private shows on the panels of their table."""

import pytest

from napoleon_tg.service import talking
from napoleon_tg.store.documents import TABLE
from napoleon_tg.table.talk import LINES_AT_ONCE, SECONDS_A_LINE, Line, Talk, Unsaid


async def stored(desk, player):
    async def read(work):
        return (await work.tables((await work.account(player.person.id)).tables))[0]

    return await desk.run(read)


async def first_line(desk, player, text):
    question = await desk.ask(player.person, text)
    await desk.tap(player.person, "Confirm", question)
    return question


def hearing(table, text):
    return {player.name for player in table.players if text in player.panel.text}


async def test_a_line_is_asked_about_once_and_shows_by_an_edit_until_its_reader_moves(desk):
    table = await desk.table()
    await desk.settled()
    mover = table.on_turn
    speaker, *others = table.after(mover)[:3]
    before = {player: player.panel for player in (mover, *others)}
    group_calls = desk.calls_to(table.group)

    question = await desk.ask(speaker.person, "well played")
    assert "well played" in question.text and not hearing(table, "well played")
    assert (await stored(desk, speaker)).talk == Talk()
    await desk.tap(speaker.person, "Confirm", question)

    assert len(hearing(table, f"💬 {speaker.name}: well played")) == 4
    assert speaker.chat.messages[-1] == speaker.panel and desk.calls_to(table.group) == group_calls
    for player, panel in before.items():
        assert (player.chat.messages[-1].id, player.panel.keyboard) == (panel.id, panel.keyboard)

    assert await desk.send(speaker.person, "and again") == [speaker.panel]
    assert len(hearing(table, "and again")) == 4 and not hearing(table, "well played")
    await desk.tap(mover.person, "Pass")
    assert hearing(table, "and again") == {player.name for player in table.players} - {mover.name}
    for player in table.after(mover)[:2]:
        await desk.tap(player.person, "Pass")
    assert (await stored(desk, speaker)).talk.line.readers == (table.on_turn.person.id,)


async def test_a_line_just_after_the_match_is_sent_to_the_group(desk, people, group):
    await desk.season.play(group, people)
    assert "Say it in the group" in (await desk.ask(people[0], "well played")).text
    await desk.pass_time(hours=1)
    assert "did not understand" in (await desk.ask(people[0], "well played")).text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("<b>ha</b> & /end\n@you evil.com", "<b>ha</b> & /end @you evil.com"), ("🇮🇹" * 40, "🇮🇹" * 40), ("ok!", "ok!")],
)
async def test_a_line_stays_text(desk, typed, shown):
    table = await desk.table()
    await desk.settled()
    speaker, reader = table.after(table.on_turn)[:2]
    kinds = {entity.type for entity in reader.panel.entities}
    await first_line(desk, speaker, typed)
    assert shown in reader.panel.text.replace("\u2060", "")
    assert {entity.type for entity in reader.panel.entities} == kinds | {"italic"}


async def test_what_is_not_passed_on_says_why(desk):
    table = await desk.table()
    ann, bo = table["Ann"], table["Bo"]
    assert "up to 40 characters" in (await desk.ask(ann.person, "x" * 41)).text
    assert "did not understand" in (await desk.ask(ann.person, "/nonsense")).text

    question = await desk.ask(ann.person, "pass")
    await desk.tap(ann.person, "No", question)
    assert "did not understand" in (await desk.ask(ann.person, "hello")).text
    await desk.tap(ann.person, "Talk after all", question)
    await first_line(desk, ann, "Your turn, Bo")
    assert sum("Your turn" in player.panel.text for player in table.players) == 1

    await desk.tap(bo.person, "Talk off", await desk.ask(bo.person, "/settings"))
    assert "Talk is off" in (await desk.ask(bo.person, "hello")).text
    await desk.send(ann.person, "are you there?")
    assert hearing(table, "💬") == {"Ann", "Cy", "Di"}

    alone = desk.person("Zoe")
    await desk.send(alone, "/practice easy")
    assert "did not understand" in (await desk.send(alone, "well played"))[0].text


async def test_someone_at_two_tables_is_asked_which(desk):
    people = desk.people()
    family, work = [await desk.table(people, title=title) for title in ("Family", "Work")]
    await desk.tap(people[0], "Work", await desk.ask(people[0], "well played"))
    assert (len(hearing(family, "💬")), len(hearing(work, "💬"))) == (0, 4)
    assert "which table" in (await desk.ask(people[0], "thanks")).text


async def test_the_step_needs_no_message_and_nothing_is_kept_of_someone_who_goes(desk):
    table = await desk.table()
    await desk.settled()
    ann = table["Ann"]
    id_ = (await stored(desk, ann)).id

    async def say(work, user=ann.person.id):
        return await talking.say(work, await work.get(TABLE, id_), user, "hello")

    assert await desk.run(lambda work: say(work, 12345)) is Unsaid.NOBODY_HEARS
    assert [await desk.run(say) for _ in range(5)] == [None] * 4 + [Unsaid.TOO_FAST]
    await desk.settled()
    assert len(hearing(table, "💬 Ann: hello")) == 4
    await desk.tap(ann.person, "Erase", await desk.ask(ann.person, "/forgetme"))
    assert (await desk.get(TABLE, id_)).talk == Talk()


def test_after_a_burst_a_line_must_wait_unless_the_clock_has_stepped_back():
    talk, line = Talk(), Line(1, "hi", (1, 2))
    for _ in range(LINES_AT_ONCE):
        talk = talk.saying(line, 1000)
    refused = [talk.saying(line, now) is Unsaid.TOO_FAST for now in (1001, 1000 + SECONDS_A_LINE, 500)]
    assert refused == [True, False, False]
    assert talk.among((1, 2), 1).among((1, 2), 2).line is None
