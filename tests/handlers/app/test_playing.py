"""All that a panel does can be done at the drawn table."""

import asyncio

import pytest

from napoleon_tg.store.documents import TABLE
from tests.support.app_client import choose


async def all_in(table, app_of):
    return [await app_of(player.person).open() for player in table.players]


async def on_turn(apps):
    """Brings every view up to date, and returns the app of whoever must act."""
    await asyncio.gather(*(app.look() for app in apps))
    return next(app for app in apps if app.table["acting"])


async def play_until(apps, condition):
    while not condition((app := await on_turn(apps)).table):
        await app.move()
    return app


async def test_five_play_a_round_with_the_exchange_and_see_its_true_result_while_their_chats_stay_quiet(desk, app_of):
    table = await desk.table(desk.people(5), settings=["exchange"])
    apps = await all_in(table, app_of)
    await desk.settled()
    chats = [player.chat for player in table.players]
    before = len(desk.calls_to(*chats))

    ends = await asyncio.gather(*(app.play() for app in apps))

    expected = await desk.expected(table)
    for app, end in zip(apps, ends, strict=True):
        assert {row["name"]: row["total"] for row in end["standings"]} == expected
        assert end["result"]["points"][end["me"]] == expected[app.person.name]
        assert f" {abs(expected[app.person.name])} point" in end["result"]["headline"]
        assert end["ending"][0] == "🏁 Match over" and len(end["tricks"]) == 10 and len(end["kitty"]) == 2
    phases = {view["table"]["phase"] for app in apps for view in app.views}
    assert phases == {"auction", "call", "exchange", "tricks", "over"}
    await desk.settled()
    texts = [call.message.text for call in desk.calls_to(*chats)[before:] if call.message]
    assert len(texts) == 10 and all("General" in text or "Match over" in text for text in texts)


async def test_a_player_queues_a_card_and_passes_ahead_and_an_illegal_card_says_why(desk, app_of):
    apps = await all_in(await desk.table(), app_of)
    opener = await on_turn(apps)
    others = [app for app in apps if app is not opener]
    for app in others:
        await app.do("Pass from now on")
        assert {"do": "no passes", "label": "Pass from now on", "on": True} in (await app.look())["buttons"]
    await opener.do("bid 7NT")
    assert (await opener.until(lambda table: table["calling"]))["highest"] == {"seat": opener.table["me"], "bid": "7NT"}
    await opener.move()
    await opener.until(lambda table: table["phase"] == "tricks")
    await opener.move()

    follower = await on_turn(apps)
    last = next(app for app in apps if app.table["me"] == (opener.table["me"] - 1) % 4)
    card = next(held for held in last.table["hand"] if held["do"])
    await last.do(card["do"])
    assert {**card, "do": f"unqueue {card['card']}", "queued": True} in (await last.look())["hand"]
    await follower.move()
    await (await on_turn(apps)).move()
    assert (await last.until(lambda table: table["tricks"]))["tricks"][0]["cards"][-1] == card["card"]

    app = await play_until(apps, lambda table: any(held["why"] for held in table["hand"]))
    illegal = next(held for held in app.table["hand"] if held["why"])
    assert illegal["do"] is None and illegal["why"].startswith("You must follow suit")
    assert (await app.do(f"play {illegal['card']}"))["say"] == illegal["why"]


async def test_a_settled_round_is_finished_and_the_next_deal_follows_its_result(desk, app_of, bot):
    await bot.restart(NAPOLEON_ROUND_PAUSE_SECONDS=8)
    apps = await all_in(await desk.table(command="/new 2"), app_of)
    await (await on_turn(apps)).do("bid 12NT")
    app = await play_until(apps, lambda table: any(button["do"] == "finish" for button in table["buttons"]))

    await app.do("Finish round")

    result = await app.look()
    assert (result["phase"], result["heading"], result["result"]["made"]) == ("finished", "Round 1 of 2", False)
    assert result["result"]["story"][-1] == f"⏩ {app.person.name} finished it early."
    assert result["clock"]["seconds"] == 8 and None not in [seat["role"] for seat in result["seats"]]
    await desk.pass_time(seconds=8)
    dealt = await app.until(lambda table: table["deal"] == 2)
    assert (dealt["phase"], dealt["heading"], len(dealt["hand"])) == ("auction", "Round 2 of 2", 12)


async def test_the_standings_give_a_hand_to_the_computer_that_was_dealt_it_and_not_to_someone_who_left(desk, app_of):
    table = await desk.table(command="/new 2")
    leaver, *others = table.players
    await desk.send(leaver.person, "/leave")
    apps = [await app_of(player.person).open() for player in others]

    end, *_ = await asyncio.gather(*(app.play() for app in apps))

    assert [row["name"] for row in end["standings"] if not row["dealt"]] == [leaver.name]
    assert sorted(row["seat"] for row in end["standings"] if row["dealt"]) == [0, 1, 2, 3]


async def test_a_break_and_an_absence_are_taken_and_ended_in_the_app(desk, app_of):
    table = await desk.table()
    apps = await all_in(table, app_of)
    app = await on_turn(apps)
    await app.do("⏸ Take a break")
    paused = await app.look()
    assert (paused["status"], paused["clock"], paused["acting"]) == ("⏸ Paused for a break", None, False)
    assert (await app.do("pass"))["say"] == "The table is paused. Tap Resume to go on."
    assert (await app.do("▶️ Resume"))["say"] == "▶️ The match goes on."

    await desk.pass_time(seconds=2 * 3600 + 1)
    assert (await app.look())["seats"][app.table["me"]]["away"]
    await app.do("touch")
    assert (await app.look())["status"] == "A computer plays for you"
    assert (await app.do("I'm back"))["say"] == "Welcome back!"
    assert not (await app.look())["seats"][app.table["me"]]["away"]


async def test_talk_goes_both_ways_between_the_app_and_the_chat_as_plain_text(desk, app_of):
    table = await desk.table()
    ann, bo = table.players[:2]
    app = await app_of(ann.person).open()

    await app.do("say", text="<b>Well</b>\nplayed & more")
    await desk.settled()
    assert "💬 Ann: <b>Well</b> played & more" in bo.panel.text
    assert "too long" in (await app.do("say", text="x" * 41))["say"]

    await desk.send(bo.person, "<i>Thanks</i>")
    await desk.tap(bo.person, "Confirm")
    line = (await app.look())["talk"]["line"]
    assert (app.table["seats"][line["seat"]]["name"], line["text"]) == (bo.name, "<i>Thanks</i>")


async def test_someone_at_no_table_is_offered_a_practice_in_their_language_with_hints_and_their_colours(desk, app_of):
    person = desk.person("Pia <b>", language="it")
    await desk.send(person, "/start")
    app = await app_of(person).open()
    assert app.table is None and app.view["language"] == "it" and "/nuova" in app.view["notice"]
    sent = len(person.chat.bot_messages)

    await app.do("Allenamento")
    await app.do("four colours")

    table = await app.until(lambda table: table["acting"])
    assert (table["status"], table["talk"], table["seats"][table["me"]]["name"]) == ("Tocca a te", None, "Pia <b>")
    assert [seat["computer"] for seat in table["seats"]].count(True) == 3
    hint = await app.do("💡 Consiglio")
    assert hint["say"].startswith("💡") and (await app.do(hint["move"]))["say"] == ""
    assert not (await desk.get(TABLE, table["id"])).counts_as_practice
    assert len(person.chat.bot_messages) == sent
    assert (await app_of(person).open()).view["four_colours"]

    await desk.send(person, "/leave")
    assert (await app.poll()).status == 404


async def test_a_finished_practice_offers_its_rematch(desk, app_of):
    person = desk.person("Pia")
    await desk.send(person, "/practice easy 5")
    app = await app_of(person).open()
    assert (await app.do("again"))["say"] == "That button is out of date. Use the newest one."
    await desk.send(person, "/end")
    old = await app.look()
    assert (old["phase"], old["hand"], old["ending"][1]) == ("over", [], "It was ended early.")

    await app.do("Rematch")

    assert (await app.look())["id"] != old["id"] and len(app.table["seats"]) == 5


@pytest.mark.usefixtures("no_par")
async def test_a_daily_deal_is_played_without_a_clock_a_hint_or_a_break(desk, app_of):
    person = desk.person("Pia")
    await desk.send(person, "/daily")
    await desk.tap(person, "Play")
    app = await app_of(person).open()

    table = await app.until(lambda table: table["acting"])

    assert (table["clock"], table["buttons"], table["title"]) == (None, [], "📅 Daily deal")
    assert (await app.do("hint"))["move"] is None
    assert (await app.do(choose(table, app.random)))["say"] == ""


async def test_someone_at_two_tables_sees_where_it_is_their_turn_and_starts_only_the_clock_on_show(desk, app_of):
    people = desk.people()
    tables = [await desk.table(people, title=title) for title in ("Mondays", "Fridays")]
    apps = [await app_of(person).open() for person in people]
    for app in apps:
        app.shown = tables[0].id
    mover = await on_turn(apps)
    assert [(tab["title"], tab["id"]) for tab in mover.view["tabs"]] == [(each.group.title, each.id) for each in tables]
    assert mover.view["tabs"][0]["your_turn"]

    await mover.do("bid 7S")
    follower = await on_turn(apps)
    assert not mover.view["tabs"][0]["your_turn"] and follower.view["tabs"][0]["your_turn"]
    follower.shown = tables[1].id
    await follower.open()
    assert (await desk.get(TABLE, tables[0].id)).clock.started is None
