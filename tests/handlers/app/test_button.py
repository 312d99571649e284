"""Each panel opens the app, unless Telegram will not."""

import pytest

from tests.support.waiting import until


async def test_every_panel_has_the_button_in_its_last_row_of_tools_and_no_board_has(desk, bot):
    table = await desk.table(settings=["exchange"])
    table.bid_everything()
    await table.play_until(lambda: table.on_turn and "trick 2 of" in table.on_turn.panel.text)

    shown = [call.message for call in desk.telegram.calls if call.message and "Round 1" in call.message.text]
    panels = [message for message in shown if message.chat_id > 0]
    assert {"the call", "the kitty"} <= {
        step for panel in panels for step in panel.text.replace("\n", " · ").split(" · ")
    }
    for panel in panels:
        [row] = [row for row in panel.keyboard if row[-1].web_app == bot.settings["NAPOLEON_APP_URL"] + "/"]
        assert len(row) > 1
    assert not any(button.web_app for message in shown if message.chat_id < 0 for button in message.buttons)
    address, _, fragment = table.players[0].person.open_app(panels[0]).partition("#")
    assert address.endswith("/app/") and fragment.startswith("tgWebAppData=query_id%3D")


@pytest.mark.parametrize("address", ["http://127.0.0.1/app", "https://intranet/app"])
async def test_if_telegram_refuses_the_address_panels_go_out_without_it_and_the_log_says_why(desk, bot, address):
    desk.telegram.test_environment = False
    await bot.restart(NAPOLEON_APP_URL=address)

    table = await desk.table()

    await until(lambda: all(player.panel for player in table.players))
    assert table.on_turn and not any(button.web_app for player in table.players for button in player.panel.buttons)
    assert bot.log.count("Telegram has refused NAPOLEON_APP_URL (Inline keyboard button web app url") == 1
