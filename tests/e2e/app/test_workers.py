"""The app's requests, through the front door, on two workers that share a store."""

import asyncio
import contextlib

import aiohttp

from napoleon_tg.demo.ports import free_port
from tests.support.app_client import AppClient, app_settings
from tests.support.club import Club
from tests.support.referee import moment
from tests.support.waiting import until


async def test_a_match_is_played_in_the_chat_and_in_the_app_on_both_workers_through_a_kill(telegram, new_bot):
    settings = app_settings(telegram)
    settings["WEBHOOK_URL"] = f"http://127.0.0.1:{settings['PORT']}/telegram"
    leader = await new_bot(**settings).start()
    standby = await new_bot(**settings | {"PORT": (port := free_port())}).start(wait=False)
    await until(lambda: "Running as" in standby.log)
    addresses = [settings["NAPOLEON_APP_URL"], *[f"http://127.0.0.1:{port}/app"] * 2]

    async with contextlib.aclosing(Club(telegram, leader)) as club, aiohttp.ClientSession() as http:
        table = await club.table()
        in_app = table.players[1:]
        apps = [await AppClient(http, url, each.person).open() for url, each in zip(addresses, in_app, strict=True)]
        async with asyncio.TaskGroup() as tasks:
            for app in apps:
                tasks.create_task(app.play())
            await table.play_until(lambda: (moment(table.board.text) or ()) >= (1, 3), without=in_app)
            await standby.kill()
            await standby.start(wait=False)
            await table.play_to_end(without=in_app)

        expected = await club.expected(table)
        assert all({row["name"]: row["total"] for row in app.table["standings"]} == expected for app in apps)
        assert await club.ranking(table) == expected
        [played] = await club.rounds(table)
    for app in apps:
        assert [view["table"]["turn"] for view in app.views] == sorted(view["table"]["turn"] for view in app.views)
        assert app.launch_data.partition("hash=")[2] not in leader.log + standby.log
    assert played.points == apps[0].table["result"]["points"]
