"""/daily in a private chat: the groups' deals, and a deal of one's own."""

from datetime import UTC, datetime

import pytest

from napoleon_tg.scoreboard.daily import OWNER, Score
from napoleon_tg.service import own_daily, par
from napoleon_tg.store.documents import DAILY, OWN_DAILY, TABLE
from tests.support.club import said
from tests.support.tries import begin, finish, newest_table

pytestmark = pytest.mark.usefixtures("no_par")


@pytest.fixture(autouse=True)
def at_noon(desk):
    desk.set_clock(datetime(2031, 3, 10, 12, tzinfo=UTC))


async def begin_own(desk, person):
    await desk.tap(person, "Play", await desk.ask(person, "/daily"))
    return await newest_table(desk, person)


async def test_each_person_has_deals_of_their_own_and_one_try(desk, people):
    ann, bo, *_ = people
    offer = await desk.ask(ann, "/daily")
    await desk.tap(ann, "Play", offer)
    table = await newest_table(desk, ann)
    await desk.tap(ann, "Play", offer)
    assert await newest_table(desk, ann) == table, "A second tap leads to the same try"
    other = await desk.get(TABLE, await begin_own(desk, bo))
    assert not set(other.prepared) & set((await desk.get(TABLE, table)).prepared)

    await finish(desk, table)
    assert "had your try" in (await desk.tap(ann, "Play", offer)).text
    again = await desk.ask(ann, "/daily")
    assert "Daily deal done" in again.text and not again.buttons


@pytest.mark.parametrize(("margin", "verdict"), [(-1, "You beat par"), (0, "You matched par"), (1, "Par wins")])
async def test_whoever_finishes_before_the_computer_is_told_its_par(desk, people, margin, verdict):
    ann = people[0]
    await finish(desk, await begin_own(desk, ann))
    assert said(ann.chat, "still playing for par")
    own = (await desk.get(OWN_DAILY, ann.id)).results.scores[OWNER]

    async def step(work):
        for score in (Score(), Score(), Score(), Score(own.points + margin, own.tricks)):
            await par.note(work, OWN_DAILY, str(ann.id), await work.get(OWN_DAILY, ann.id), score)
        await own_daily.show_par(work, str(ann.id))

    await desk.run(step)
    await desk.settled()
    assert verdict in ann.chat.bot_messages[-1].text
    assert f"Par beaten: {int(margin < 0)} of 1" in (await desk.ask(ann, "/stats")).text


async def test_a_streak_follows_the_zone_that_they_choose(desk, people):
    ann = people[0]
    await desk.send(ann, "/timezone Bangkok")
    await finish(desk, await begin_own(desk, ann))
    await desk.pass_time(hours=6)  # It is one in the morning in Bangkok, and still the same day in UTC.
    await finish(desk, await begin_own(desk, ann))
    assert "2 days in a row" in ann.chat.bot_messages[-1].text
    await desk.pass_time(hours=48)
    assert "in a row" not in (await desk.ask(ann, "/daily")).text
    assert "Days in a row: 0 (best 2)" in (await desk.ask(ann, "/stats")).text


async def test_a_groups_deal_is_the_same_one_try_in_private(desk, people, group):
    ann = people[0]
    await desk.season.play(group, people)
    await desk.send(people[1], "/daily", group)
    offer = await desk.ask(ann, "/daily")
    assert "Card night has a deal today" in offer.text
    await desk.tap(ann, "Play", offer)
    table = await desk.get(TABLE, await newest_table(desk, ann))
    assert table.prepared == (await desk.get(DAILY, group.id)).deals
    await finish(desk, table.id)
    assert "Ann" in group.newest(button="Play").text
    assert "had your try" in (await desk.tap(ann, "Play", group)).text
    assert "deals of your own" in (await desk.ask(ann, "/daily")).text


async def test_someone_who_has_left_the_group_is_not_offered_its_deal(desk, people, group):
    ann = people[-1]
    await desk.season.play(group, people)
    await desk.send(people[0], "/daily", group)
    offer = await desk.ask(ann, "/daily")
    group.leave(ann)
    assert (await desk.tap(ann, "Play", offer)).text
    assert not (await desk.run(lambda work: work.account(ann.id))).tables
    assert "deals of your own" in (await desk.ask(ann, "/daily")).text


async def test_a_bare_start_after_play_deals_the_cards(desk, people, group):
    ann = people[1]
    await desk.send(people[0], "/daily", group)
    for _ in range(2):
        assert (await desk.tap(ann, "Play", group)).url
    await desk.send(ann, "/start")
    assert (await desk.get(TABLE, await newest_table(desk, ann))).contest.group == str(group.id)


async def test_yesterdays_unfinished_try_and_todays_are_told_apart_by_their_dates(desk, people, group):
    for _ in range(2):
        await desk.send(people[0], "/daily", group)
        await begin(desk, people[0], group)
        await desk.pass_time(hours=20)
    labels = [button.text for button in (await desk.ask(people[0], "/leave")).buttons]
    assert "Mar 10" in labels[0] and "Mar 11" in labels[1] and "(A)" not in "".join(labels)


async def test_forgetme_erases_the_record_and_the_zone(desk, people):
    ann = desk.person("Annabella")
    await desk.send(ann, "/timezone Rome")
    await finish(desk, await begin_own(desk, ann))
    await desk.send(ann, "/practice easy")
    await finish(desk, await newest_table(desk, ann))
    question = await desk.ask(ann, "/forgetme")
    await desk.tap(ann, question.buttons[0], question)
    assert await desk.season.traces(ann) == []
