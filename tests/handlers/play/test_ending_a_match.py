"""Who ends a match through /end and its buttons, and what is said to those whose seat changes hands."""

import pytest

from napoleon_tg.sandbox.groups import ANONYMOUS_ADMIN, CHANNEL
from napoleon_tg.scoreboard.match_result import judge
from napoleon_tg.service.saving import save
from napoleon_tg.store.documents import TABLE
from napoleon_tg.table import Change, Ending, match
from tests.support.club import said
from tests.support.pure_tables import finish_round


async def play_a_round(desk, table):
    async def step(work):
        await save(work, Change(finish_round(await work.get(TABLE, table.id), now=work.now)))

    await desk.run(step)
    await desk.settled()


async def test_an_admin_who_watches_is_asked_and_nobody_else_can_answer(desk):
    ann, *players = desk.people(5)
    group = await desk.group([ann, *players])
    table = await desk.table(players, "/new 4", group=group)
    await play_a_round(desk, table)

    question = await desk.ask(ann, "/end", group)
    assert "End the match?" in question.text and "counts as it stands" in question.text
    assert "someone else" in (await desk.tap(players[0], "Confirm", question)).text
    await desk.tap(ann, "Cancel", question)
    assert not table.podium

    await desk.tap(ann, "Confirm", await desk.ask(ann, "/end", group))
    assert said(group, "Ann has ended the match") and "It counts for the ranking" in table.podium.text


async def test_the_tap_tells_who_an_anonymous_admin_is(desk):
    *players, ed = people = desk.people(5)
    table = await desk.table(people, "/new 4", seated=players)
    group, bo = table.group, players[1]
    for admin in (bo, ed):
        group.promote(admin, anonymous=True)

    async def confirm(admin):
        question = await group.expect("End the match?", after=group.send_anonymously("/end"))
        await desk.tap(admin, "Confirm", question)
        return desk.current(question).text

    assert "has one vote" in await confirm(bo)
    assert said(group, "Bo wants to end the match. 3 more") and not table.podium
    assert "Ed has ended the match" in await confirm(ed) and table.podium


async def test_an_admin_whose_seat_was_taken_over_has_their_points_and_one_vote(desk):
    *players, ed, flo = people = desk.people(6)
    table = await desk.table(people, "/new 4", seated=players)
    group, ann = table.group, players[0]
    await play_a_round(desk, table)
    await desk.send(ann, "/leave", group)
    for person in (ed, flo):
        await desk.send(person, "/start")
    await desk.tap(ed, "Take over a seat", offer := group.newest(button="Take over a seat"))
    data = offer.button("Take over a seat").callback_data
    assert "Someone else was first" in (await flo.tap_data(offer, data)).text
    await play_a_round(desk, table)

    for chat in (None, group):
        assert "Ann" in (await desk.ask(ann, "/score", chat)).text
    await desk.send(players[1], "/leave", group)
    assert "only take your own seat back" in (await desk.tap(ann, "Take over a seat", group)).text
    assert "Ann wants to end the match. 3 more" in (await desk.ask(ann, "/end", group)).text


async def test_an_anonymous_admin_who_frees_their_own_seat_has_left_like_anyone(desk):
    table = await desk.table(command="/new 4")
    group, bo = table.group, table["Bo"].person
    message = bo.send("This is going badly", group)
    group.promote(bo, anonymous=True)
    command = group.say(ANONYMOUS_ADMIN, "/freeseat", reply_to=message, extra={"sender_chat": group.to_json()})
    question = await group.expect("Free Bo's seat?", after=command)
    await desk.tap(bo, "Confirm", question)
    stored = await desk.get(TABLE, table.id)
    assert not stored.is_seated(bo.id) and not stored.barred


@pytest.mark.parametrize("remover", ["a player", "an anonymous admin", "a bot", "nobody"])
async def test_only_someone_whom_a_person_removes_from_the_group_is_no_leaver(desk, remover):
    table = await desk.table(command="/new 4")
    await play_a_round(desk, table)
    group, stored = table.group, await desk.get(TABLE, table.id)
    by_points = sorted(stored.seated, key=lambda person: stored.totals[stored.seat_of(person.id)])
    last, *_, first = (table[person.name].person for person in by_points)
    sender = {"a player": last, "an anonymous admin": ANONYMOUS_ADMIN, "a bot": CHANNEL, "nobody": first}[remover]
    for _ in range(2):  # Telegram can tell of one removal in two updates.
        group.deliver(group.post(sender, extra={"left_chat_member": first.to_json()}))
    await desk.settled()

    is_freed, seat = remover in ("a player", "an anonymous admin"), stored.seat_of(first.id)
    result = judge(match.end(await desk.get(TABLE, table.id), Ending.EXPIRED).table.view())
    assert (result.places[seat], result.left) == ((1, ()) if is_freed else (4, (seat,)))
    freed_by = {"a player": [last], "an anonymous admin": by_points[:-1]}.get(remover, [])
    assert {*(await desk.get(TABLE, table.id)).freed_by} == {person.id for person in freed_by}
    assert len(said(group, f"has freed the seat of {first.first_name}")) == is_freed


async def test_someone_who_has_left_the_group_cannot_come_back_to_its_match(desk):
    table = await desk.table(command="/new 4")
    table.group.leave(bo := table["Bo"].person)
    assert (
        "for the members of its group" in (await desk.tap(bo, "I'm back", await bo.chat.expect("You have left"))).text
    )
