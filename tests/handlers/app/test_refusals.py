"""Every request proves who sends it, and one that is refused changes nothing."""

import asyncio
from urllib.parse import quote

import pytest

from napoleon_tg.bot.app import polls
from napoleon_tg.bot.outbound.budgets import Budgets
from napoleon_tg.sandbox.mini_apps import launch_data
from napoleon_tg.store.documents import ACCOUNT, TABLE


@pytest.fixture
async def app(desk, app_of):
    """The app of a player on turn, at a table that must stay as it is."""
    table = await desk.table()
    await desk.settled()
    app = await app_of(table.on_turn.person).open()
    await app.look()
    await desk.settled()
    before, calls = await desk.get(TABLE, table.id), len(desk.calls_to(table.group, *(p.chat for p in table.players)))
    yield app
    await desk.settled()
    assert await desk.get(TABLE, table.id) == before
    assert len(desk.calls_to(table.group, *(player.chat for player in table.players))) == calls


async def test_forged_expired_and_another_bots_data_open_nothing(desk, app):
    person, real, now = app.person, app.launch_data, desk.telegram.clock.now()
    other = desk.person("Eve")
    for data in (
        "",
        "hash=%ff&user=%",
        real.replace("hash=", "hash=%C3%A9"),
        real.partition("&hash=")[0],
        real.replace("signature=", "signature=A"),
        other.launch_data().replace(str(other.id), str(person.id)),
        other.launch_data() + "&user=" + quote(f'{{"id":{person.id}}}'),
        launch_data(person, "7000000002:another-bots-token", now),
        person.launch_data(age=48 * 3600 + 60),
    ):
        app.launch_data = data
        for reply in (await app.poll(), await app.act("pass")):
            assert (reply.status, reply.body) == (
                401,
                {"say": "Close this, and open it again from your panel in the chat."},
            )
    app.launch_data = person.launch_data(age=47 * 3600)
    assert (await app.look())["acting"]


async def test_someone_elses_table_is_refused_just_as_one_that_does_not_exist(desk, app, app_of):
    await desk.send(eve := desk.person("Eve"), "/start")
    intruder, replies = app_of(eve), []
    for intruder.shown in (app.shown, "nosuchtable"):
        replies += [await intruder.poll(), *[await intruder.act(do) for do in ("pass", "hint", "break", "touch")]]
    assert {(reply.status, reply.body["say"]) for reply in replies} == {(404, "You have no seat at this table.")}


async def test_an_old_turn_and_a_made_up_move_get_the_chats_refusal(app):
    stale = "That button is out of date. Use the newest one."
    assert (await app.do("pass", turn=app.table["turn"] - 1))["say"] == stale
    for do in ("", "so far", "bid? 7S", "call AS", "play 1X", "discard", "bid " + "9" * 1000):
        assert (await app.do(do))["say"] == stale
    assert (await app.do("bid 13S"))["say"] == "Bids run from 1 to 12 tricks."


async def test_a_huge_or_garbled_body_is_refused(app):
    async def endless():
        for _ in range(50):
            yield b" " * 1000

    for route in ("view", "act"):
        assert (await app.post(route, data=b" " * 100_000)).status == 413
        assert (await app.post(route, data=endless())).status == 413
        for body in (b"", b"[]", b"[" * 2000, b'{"do":"pass","table":"a:b"}', b'{"do":"\xff","table":"\\ud800"}'):
            assert (await app.post(route, data=body)).status == 400


async def test_a_fourth_poll_ends_the_oldest_and_an_unchanged_view_is_no_content(app, monkeypatch):
    monkeypatch.setattr(polls, "POLL_SECONDS", 0.7)
    open_polls = [asyncio.create_task(app.poll()) for _ in range(4)]
    refused = await next(asyncio.as_completed(open_polls))
    assert (refused.status, refused.headers["Retry-After"]) == (429, "2")
    assert sorted(reply.status for reply in await asyncio.gather(*open_polls)) == [204, 204, 204, 429]


async def test_a_crowd_of_strangers_is_refused_and_takes_nothing_from_a_player(desk, app, app_of, monkeypatch):
    monkeypatch.setattr(polls, "MOST_STRANGERS", 2)
    crowd = [app_of(desk.person("Eve")) for _ in range(3)]
    for stranger in crowd:
        await desk.send(stranger.person, "/start")
        await stranger.look()
    waiting = [asyncio.create_task(stranger.poll()) for stranger in crowd]
    assert (await next(asyncio.as_completed(waiting))).status == 429
    assert (await app.look())["acting"]
    assert sum(task.cancel() for task in waiting) == 2


async def test_a_persons_limits_are_shared_with_their_chat(desk, app_of, monkeypatch):
    await desk.send(person := desk.person("Pia"), "/start")
    app = await app_of(person).open()
    menu = await desk.ask(person, "/settings")
    monkeypatch.setattr(Budgets, "scale", lambda budgets, chat: 1)
    desk.bot._worker._intake._maker._throttle._buckets.clear()

    assert [(await app.act("four colours")).status for _ in range(21)] == [200] * 20 + [429]
    assert "wait" in (await desk.tap(person, "Italiano", menu)).text.lower()
    app.tag = None
    statuses = [(await app.post("view", json={})).status for _ in range(120)]
    assert statuses[:60] == [200] * 60 and 429 in statuses


async def test_the_app_stores_nobody_who_has_not_started_the_bot_or_was_forgotten(desk, app_of):
    app = app_of(person := desk.person("Pia"))
    for reply in (await app.poll(), await app.act("practice"), await app.act("four colours")):
        assert reply.status == 403 and "press Start" in reply.body["say"]
    assert await desk.get(ACCOUNT, person.id) is None

    await desk.send(person, "/start")
    person.rename("Piera")
    await desk.send(person, "/help")
    await app.open()
    assert (await desk.get(ACCOUNT, person.id)).person.name == "Piera"


async def test_only_members_of_the_allowed_groups_get_in(desk, app_of, bot):
    member, outsider = desk.people(2)
    group = desk.telegram.group("Ours", [member])
    for person in (member, outsider):
        await desk.send(person, "/start")
    await bot.restart(NAPOLEON_ALLOWED_CHATS=group.id, NAPOLEON_MEMBERS_ONLY="yes")

    refused = await app_of(outsider).poll()
    assert refused.status == 403
    assert (await app_of(outsider).act("practice")).body == {"say": refused.body["say"], "table": None, "move": None}
    assert (await (await app_of(member).open()).do("Practice"))["table"]


async def test_someone_who_is_no_member_any_more_finishes_their_match_and_starts_no_other(desk, app_of, bot):
    table, allowed = await desk.table(), desk.telegram.group("Ours", desk.people(1))
    await desk.settled()
    await bot.restart(NAPOLEON_ALLOWED_CHATS=allowed.id, NAPOLEON_MEMBERS_ONLY="yes")
    app = await app_of(table.on_turn.person).open()
    assert (await app.do("bid 7S"))["say"] == ""

    assert (await app.do("practice"))["table"] is None
    assert (await app.person.tap_data(desk.panel(app.person), f"1:practice:{table.id}::easy")).text
    assert (await desk.get(ACCOUNT, app.person.id)).tables == (table.id,)
    await app.do("leave", table=None)
    assert not any(seat.in_app for seat in (await desk.get(TABLE, table.id)).seats)


async def test_the_page_comes_compressed_under_its_policy_and_the_metrics_need_their_token(app, bot):
    async with app.http.get(app.address) as page:
        assert str(page.url) == f"{app.address}/" and "telegram-web-app.js" in await page.text()
        assert page.headers["Content-Encoding"] == "gzip" and "X-Frame-Options" not in page.headers
        policy = page.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'; ") and "unsafe" not in policy
    async with app.http.get(page.url, headers={"If-None-Match": page.headers["ETag"]}) as again:
        assert again.status == 304
    for tag, word in (("it-IT", "Conferma"), ("xx", "Confirm")):
        async with app.http.get(f"{app.address}/words/{tag}.json") as words:
            assert word in (await words.json()).values()
    for path, status in (("/app/routes.py", 404), ("/healthz", 200), ("/metrics", 403)):
        async with app.http.get(page.url.with_path(path)) as response:
            assert response.status == status
