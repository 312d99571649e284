"""A newcomer's way from the group to the private chat."""

import pytest

from tests.support.club import said, together
from tests.support.waiting import until

SEATED = "You have a seat"


async def test_a_button_that_leads_to_the_private_chat_answers_with_the_link_alone(club, telegram):
    async def link_of(tap):
        answer = await tap
        assert answer.url and not answer.text and not answer.alert
        return answer.url

    people, (ed, flo) = club.people(), [telegram.person(name) for name in ("Ed", "Flo")]
    table = await club.lobby(people, "/new 3", group=await club.group([*people, ed, flo]), seated=people[:3])
    await people[3].chat.expect(SEATED, after=people[3].follow(await link_of(people[3].tap(table.lobby, "Join"))))
    di = table.add(people[3])
    await table.start()
    result = await table.play_round()

    flo.follow(await link_of(flo.tap(result, "Review")))
    await flo.chat.wait_for(lambda: any(message.photo for message in flo.chat.messages))

    di.person.block()
    notice = await table.group.expect("I cannot write to Di")
    di.person.follow(await link_of(di.person.tap(notice, "I'm back")))
    await table.wait_for(lambda: table.board and "💤" not in table.board.text and di.panel)

    table["Bo"].person.send("/leave")
    board = await table.group.expect(button="Take over a seat")
    await ed.chat.expect("take over from Bo", after=ed.follow(await link_of(ed.tap(board, "Take over a seat"))))


async def test_text_comes_only_once_telegram_has_refused_the_link(empty_club, telegram):
    ann, bo = empty_club.people(2)
    table = await empty_club.lobby([ann, bo], seated=[])
    telegram.accepts_answer_urls = False
    answer = await bo.tap(table.lobby, "Join")

    refused, then = [call for call in telegram.calls if call.method == "answerCallbackQuery"][-2:]
    assert "URL_INVALID" in refused.error and not refused.params.get("text")
    assert not then.params.get("url")
    assert answer.alert and "press Start" in answer.text
    await bo.chat.expect(SEATED, after=bo.send("/start"))


async def test_any_start_seats_whoever_has_tapped_join(club, telegram):
    async def knock(person, **details):
        table = await club.lobby([telegram.person("Ann"), person], seated=[], **details)
        link = (await person.tap(table.lobby, "Join")).url
        await table.wait_for(lambda: "Joining: Bo" in table.lobby.text)
        return table, link

    async def is_seated(table):
        await table.wait_for(lambda: "1. Bo" in table.lobby.text and "Joining" not in table.lobby.text)

    async def by_hand(start):
        bo = telegram.person("Bo")
        table, link = await knock(bo)
        assert bo.follow(link, press_start=False) is None
        await bo.chat.expect(SEATED, after=bo.send(start))
        await is_seated(table)
        await club.settled()
        assert len(bo.chat.bot_messages) == 1

    async def at_two_tables():
        bo = telegram.person("Bo")
        (family, _), (office, link) = [await knock(bo, title=title) for title in ("Family", "Office")]
        bo.follow(link)
        for table in (family, office):
            await is_seated(table)
            await bo.chat.expect(f"{SEATED} in {table.group.title}")

    async def to_take_over():
        table, ed = await club.table(command="/new 2"), telegram.person("Ed")
        table.group.join(ed)
        table["Bo"].person.send("/leave")
        await ed.tap(await table.group.expect(button="Take over a seat"), "Take over a seat")
        await ed.chat.expect("take over from Bo", after=ed.send("/start"))

    async def but_nobody_else():
        ann, bo = club.people(2)
        table = await club.lobby([ann, bo], seated=[])
        await bo.chat.expect(button="Add me", after=bo.send("/start"))
        await club.settled()
        assert "Bo" not in table.lobby.text and not said(bo.chat, SEATED)

    await together(
        lambda: by_hand("/start"), lambda: by_hand("/start x_y"), at_two_tables, to_take_over, but_nobody_else
    )


@pytest.mark.parametrize("falls_back", [False, True])
async def test_the_empty_chat_is_described_in_both_languages_unless_the_host_has(telegram, new_bot, falls_back):
    telegram.description_falls_back = falls_back
    readers, bot = [telegram.person("Someone", language_code=tag) for tag in ("en", "it-IT", "ja")], new_bot()

    async def shown_after_a_start(*, asks, sets):
        telegram.counts.clear()
        await bot.start()
        await until(lambda: telegram.counts["getMyDescription", 200] == asks)
        await until(lambda: telegram.counts["setMyDescription", 200] >= sets)
        await readers[0].chat.expect(after=readers[0].send("/help"))
        await bot.stop()
        assert telegram.counts["setMyDescription", 200] == sets
        return [reader.description() for reader in readers]

    english, italian, other = await shown_after_a_start(asks=2, sets=2)
    assert "is a card game" in english and "gioco di carte" in italian and other == english
    assert await shown_after_a_start(asks=2, sets=0) == [english, italian, english]

    telegram.descriptions = {"": "The host's"}
    assert await shown_after_a_start(asks=1, sets=0) == ["The host's"] * 3
    telegram.descriptions = {"it": "Di chi ospita"}
    assert await shown_after_a_start(asks=2, sets=1) == [english, "Di chi ospita", english]
