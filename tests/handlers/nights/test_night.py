"""/night: calling a night, answering, changing it, and the lobby that opens by itself."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from napoleon_tg.service import Service, rewinding
from napoleon_tg.store.documents import GROUP, NIGHTS, TABLE
from napoleon_tg.table import Pace
from tests.support.club import said

ROME = ZoneInfo("Europe/Rome")


def rome(text):
    return datetime.fromisoformat(text).replace(tzinfo=ROME)


@pytest.fixture(autouse=True)
def on_a_monday(desk):
    desk.set_clock(rome("2031-03-24 12:00"))


@pytest.fixture
async def club(desk, people, group):
    for person in people:
        await desk.send(person, "/start")
    await desk.send(people[0], "/timezone Rome", group)
    return group


async def lobbies(desk, group):
    return [await desk.get(TABLE, id_) for id_ in (await desk.get(GROUP, group.id)).all_tables]


def service_of(desk):
    return Service(desk._store, Pace(60, 0, 0), desk.bot.now)


def calls(group):
    return [message for message in group.bot_messages if message.find("I'm in")]


async def change(desk, person, group, *labels):
    await desk.tap(person, "Change", calls(group)[-1])
    for label in labels:
        await desk.tap(person, label, group.bot_messages[-1])


async def test_at_the_hour_the_lobby_opens_and_those_who_are_in_get_one_message(desk, people, club):
    ann, bo, cy, di = people
    message = await desk.ask(bo, "/night Thursday 21:00", club)
    assert "Thu, Mar 27, 21:00" in message.text and "needs 4 more" in message.text and message.sound
    for person, label in ((ann, "I'm in"), (bo, "I'm in"), (bo, "I'm in"), (cy, "I'm in"), (cy, "Can't")):
        await desk.tap(person, label, message)
    text = desk.current(message).text
    assert "2 in: Ann, Bo" in text and "Can't: Cy" in text and "needs 2 more" in text

    await desk.pass_time_until(rome("2031-03-27 20:59"))
    assert not await lobbies(desk, club)
    await desk.pass_time(minutes=2)
    (lobby,) = await lobbies(desk, club)
    assert not lobby.seats and not calls(club)
    assert [len(said(person.chat, "is beginning")) for person in people] == [1, 1, 0, 0]
    await desk.tap(ann, "Join")
    assert [seat.person.name for seat in (await desk.get(TABLE, lobby.id)).seats] == ["Ann"]
    assert "no longer planned" in (await di.tap(message, "I'm in")).text


async def test_without_a_zone_it_asks_for_one_and_then_goes_on(desk, people, group):
    question = await desk.ask(people[1], "/serata giovedì alle 21", group)
    assert "where you are" in question.text and not calls(group)
    await desk.tap(people[0], "Rome", question)
    assert "Thu, Mar 27, 21:00" in calls(group)[0].text
    await change(desk, people[1], group, "Call it off", "Confirm")
    assert not calls(group)


async def test_buttons_lead_to_the_same_night(desk, people, club):
    menu = await desk.ask(people[1], "/night", club)
    await desk.tap(people[1], "Wed", menu)
    await desk.tap(people[1], "20:30", menu)
    assert "Wed, Mar 26, 20:30" in calls(club)[0].text and desk.current(menu) is None
    await desk.send(people[2], "/night", club)
    assert calls(club) == club.bot_messages[-1:]


async def test_an_hour_that_can_mean_two_is_asked_about(desk, people, club):
    question = await desk.ask(people[1], "/night tomorrow at 9", club)
    assert question.find("09:00") and not calls(club)
    await desk.tap(people[1], "21:00", question)
    assert "Tue, Mar 25, 21:00" in calls(club)[0].text


@pytest.mark.parametrize(
    "words", ["11:00am", "yesterday 21:00", "20 March 21:00", "25:00", "soonish", "1 August 21:00"]
)
async def test_a_time_that_is_past_or_cannot_be_read_is_refused_with_an_example(desk, people, club, words):
    assert "/night tomorrow" in (await desk.ask(people[1], f"/night {words}", club)).text
    assert await desk.get(NIGHTS, club.id) is None


async def test_only_its_caller_or_an_admin_moves_it_or_calls_it_off_and_those_who_are_in_are_told(desk, people, club):
    ann, bo, cy, di = people
    await desk.tap(di, "I'm in", await desk.ask(bo, "/night Thursday 21:00", club))
    assert "Only whoever called it" in (await desk.tap(cy, "Change", club)).text
    assert "planned for Thu" in (await desk.ask(cy, "/night Friday 21:00", club)).text
    question = await desk.ask(bo, "/night Friday 21:00", club)
    assert "Only whoever called it" in (await desk.tap(cy, "Confirm", question)).text
    await desk.tap(bo, "Confirm", question)
    (call,) = calls(club)
    assert "Fri, Mar 28" in call.text and "Di" in call.text and "Fri, Mar 28" in di.chat.bot_messages[-1].text

    await desk.tap(ann, "Confirm", await desk.ask(ann, "/night off", club))
    assert "is off" in di.chat.bot_messages[-1].text and not said(cy.chat, "card night")
    await desk.pass_time(days=5)
    assert not said(club, "Join") and not calls(club)


async def test_a_weekly_night_is_posted_two_days_ahead_and_keeps_its_hour_in_summer_time(desk, people, club):
    assert "Only an admin" in (await desk.ask(people[1], "/night every Thursday 21:00", club)).text
    assert "two days ahead" in (await desk.ask(people[0], "/night every Thursday 21:00 real cards", club)).text
    for day in ("03-25", "04-01"):
        await desk.pass_time_until(rome(f"2031-{day} 20:59"))
        assert not calls(club)
        await desk.pass_time(minutes=2)
        assert "Di" not in calls(club)[0].text
        await desk.tap(people[3], "I'm in", club)
        begins = rome(f"2031-{day} 21:00").timestamp() + 48 * 3600
        assert (await desk.get(NIGHTS, club.id)).due() == begins
        await desk.pass_time(days=2)
        (lobby,) = await lobbies(desk, club)
        assert not lobby.kind.is_dealt
    await desk.tap(people[3], "Join")
    assert [seat.person.name for seat in (await desk.get(TABLE, lobby.id)).seats] == ["Di"]


async def test_one_week_can_be_moved_or_skipped_and_the_next_is_as_usual(desk, people, club):
    await desk.send(people[0], "/night Tuesdays 21:00", club)
    await change(desk, people[0], club, "Move this one", "Wed", "20:00")
    assert "Wed, Mar 26, 20:00" in calls(club)[0].text and "Every Tuesday, 21:00" in calls(club)[0].text
    await change(desk, people[0], club, "Skip this one", "Confirm")
    assert "The next is on Tue, Apr 1, 21:00" in club.bot_messages[-1].text
    await desk.pass_time(days=7)
    await change(desk, people[0], club, "Stop them all", "Confirm")
    assert (await desk.get(NIGHTS, club.id)).due() is None


async def test_a_weekly_night_stops_after_three_at_which_nobody_answered_or_played(desk, people, club):
    await desk.send(people[0], "/night weekly Tuesday 21:00", club)
    await desk.pass_time_until(rome("2031-04-08 21:30"))
    await desk.season.play(club, people)
    await desk.pass_time_until(rome("2031-04-29 20:00"))
    assert calls(club) and not said(club, "I have stopped them")
    await desk.pass_time(days=1)
    assert len(said(club, "I have stopped them")) == 1 and (await desk.get(NIGHTS, club.id)).due() is None


@pytest.mark.parametrize(("back", "opens"), [("03-25 21:55", True), ("03-25 22:05", False), ("05-01 12:00", False)])
async def test_after_downtime_it_is_up_to_an_hour_late_or_skipped(desk, people, club, back, opens):
    message = await desk.ask(people[0], "/night every Tuesday 21:00", club)
    desk.set_clock(rome(f"2031-{back}"))
    await desk.settled()
    assert len(await lobbies(desk, club)) == opens
    assert ("could not open" in desk.current(message).text) != opens
    weekly = (await desk.get(NIGHTS, club.id)).weekly
    assert 0 < weekly.when.moment("Europe/Rome") - desk.now.timestamp() < 7 * 86400


async def test_an_hour_that_summer_time_skips_comes_an_hour_later(desk, people, club):
    assert "Sun, Mar 30, 03:30" in (await desk.ask(people[0], "/night Sunday 02:30", club)).text


async def test_a_change_of_zone_keeps_the_hour_and_tells_those_who_are_in(desk, people, club):
    await desk.tap(people[1], "I'm in", await desk.ask(people[0], "/night Thursday 21:00", club))
    await desk.send(people[0], "/timezone London", club)
    assert "21:00 · London time" in calls(club)[0].text and "London" in people[1].chat.bot_messages[-1].text
    assert (await desk.get(NIGHTS, club.id)).due() == rome("2031-03-27 22:00").timestamp()


async def test_a_newcomer_who_is_in_is_led_to_the_bot_and_forgetme_takes_their_answer_back(desk, people, club):
    club.join(ed := desk.person("Edoardo"))
    message = await desk.ask(people[0], "/night Thursday 21:00", club)
    ed.follow((await desk.tap(ed, "I'm in", message)).url)
    await desk.settled()
    assert said(ed.chat, "when the card night begins") and "Edoardo" in desk.current(message).text
    question = await desk.ask(ed, "/forgetme")
    await desk.tap(ed, question.buttons[0], question)
    assert "Edoardo" not in desk.current(message).text and await desk.season.traces(ed) == []
    assert (await desk.get(NIGHTS, club.id)).single.answers == {}


async def test_a_night_follows_its_group_into_a_supergroup(desk, telegram, people):
    group = telegram.group("Card night", people, kind="group")
    await desk.send(people[0], "/timezone Rome", group)
    await desk.tap(people[1], "I'm in", await desk.ask(people[0], "/night Thursday 21:00", group))
    group.upgrade()
    await desk.settled()
    await desk.tap(people[2], "I'm in", group)
    assert "Bo, Cy" in calls(group)[0].text
    await desk.pass_time_until(rome("2031-03-27 21:01"))
    assert group.newest(button="Join")


async def test_someone_who_leaves_the_group_is_off_the_list_and_is_not_called(desk, people, club):
    message = await desk.ask(people[0], "/night Thursday 21:00", club)
    for person in people[1:3]:
        await desk.tap(person, "I'm in", message)
    club.leave(people[1])
    await desk.settled()
    assert "1 in: Cy" in desk.current(message).text
    await desk.pass_time(days=4)
    assert [len(said(person.chat, "is beginning")) for person in people[1:3]] == [0, 1]


async def test_a_week_that_is_moved_to_the_next_weeks_hour_opens_once(desk, people, club):
    await desk.send(people[0], "/night every Monday 21:00", club)
    await change(desk, people[0], club, "Move this one", "Mon 31", "21:00")
    await desk.pass_time_until(rome("2031-03-31 21:01"))
    assert len(said(club, "The lobby has opened")) == 1
    assert (await desk.get(NIGHTS, club.id)).weekly.unattended == 0


@pytest.mark.parametrize("noticed_by", [rewinding.rewind, rewinding.rewind_if_needed])
async def test_a_weekly_night_comes_back_from_a_clock_that_was_a_year_fast(desk, people, club, noticed_by):
    await desk.send(people[0], "/night every Thursday 21:00", club)
    for when in ("2032-03-24 12:00", "2031-03-24 13:00"):
        desk.set_clock(rome(when))
        await desk.settled()
    await noticed_by(service_of(desk))
    await desk.pass_time(days=2)
    (call,) = calls(club)
    assert "Thu, Mar 27, 21:00" in call.text


async def test_a_slow_clock_brings_no_weekly_night_back(desk, people, club):
    await desk.send(people[0], "/night every Monday 21:00", club)
    await desk.pass_time(days=1)
    before = await desk.get(NIGHTS, club.id)
    desk.set_clock(rome("2031-03-22 12:00"))
    await rewinding.rewind(service_of(desk))
    assert await desk.get(NIGHTS, club.id) == before


async def test_words_that_make_no_sense_once_the_zone_is_chosen_lead_to_the_buttons(desk, people, group):
    group.join(gino := desk.person("Gino", language="it"))
    await desk.tap(people[0], "Roma", await desk.ask(gino, "/serata 3/4 alle 21", group))
    assert (await desk.get(GROUP, group.id)).calendar.zone == "Europe/Rome" and said(group, "On which day?")
