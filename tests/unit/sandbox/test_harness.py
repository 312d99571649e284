"""The end-to-end harness itself, against hand-drawn screens."""

import asyncio

import pytest

from napoleon_tg.sandbox import Button
from tests.support.players import Player
from tests.support.tables import Table, parse_score
from tests.support.waiting import until


def row(labels):
    """A star marks a highlighted button."""
    return (tuple(Button(text.strip("*"), text, style="primary" if "*" in text else None) for text in labels.split()),)


def draw(telegram, chat, text, labels=""):
    return chat.post(telegram.bot, text=text, keyboard=row(labels))


@pytest.mark.parametrize(
    ("labels", "step", "choices"),
    [
        ("· 6♥️ Lower Pass Higher", "bid", {"6♥️", "Pass"}),
        ("6♥️ Pass Back Confirm", "confirm", {"Confirm"}),
        ("♠️ ♥️ Hint", "suit", {"♠️", "♥️"}),
        ("A♠️ 10♠️ Back", "call", {"A♠️", "10♠️"}),
        ("A♠️ · 10♣️* 3♣️* Hint", "card", {"10♣️", "3♣️"}),
        ("✓A♠️* K♠️* Q♠️", "card", {"K♠️"}),
    ],
)
async def test_a_player_reads_the_panel(telegram, ann, labels, step, choices):
    panel = draw(telegram, ann.chat, "Your turn · Club", labels)
    draw(telegram, ann.chat, "Score · Club", "Sheet")
    player = Player(ann)
    assert player.step == step
    assert {player.choose(panel).text for _ in range(30)} == choices


async def test_a_player_keeps_to_their_table_and_language(telegram):
    bo = telegram.person("Bo", language_code="it-IT")
    club = draw(telegram, bo.chat, "Tocca a te · Club", "Passo")
    draw(telegram, bo.chat, "Tocca a te · Den", "A♠️*")
    player = Table(telegram, telegram.group("Club", [bo])).add(bo)
    assert (player.prompt, player.step) == (club, "bid")


async def test_of_two_panels_the_one_drawn_last_is_live(telegram, ann):
    known = draw(telegram, ann.chat, "Waiting", "A♠️")
    draw(telegram, ann.chat, "Your turn", "A♠️*")
    ann.chat.rewrite(known, keyboard=row("K♠️"))
    assert Player(ann).prompt is None


async def test_an_unanswered_tap_is_made_again_but_an_accepted_one_is_not(telegram, api, ann):
    draw(telegram, ann.chat, "Your turn", "A♠️*")
    taps = []
    player = Player(ann, tap_again_after=0.02)
    player.on_tap = lambda *seen: taps.append(seen[-1])
    playing = asyncio.create_task(player.play())
    await until(lambda: len(taps) > 1)
    playing.cancel()
    await api("answerCallbackQuery", callback_query_id=taps[-1].update.body["id"])

    taps.clear()
    playing = asyncio.create_task(player.play())
    # Its wait has to run out for there to be anything to see. A slow machine only waits longer.
    await asyncio.sleep(5 * player.tap_again_after)
    playing.cancel()
    assert (taps, player.prompt) == ([], None)


async def test_play_stops_exactly_where_it_is_told(telegram, ann):
    table = Table(telegram, telegram.group("Club", [ann]))
    player = table.add(ann)
    tapped = []

    def next_step(player, panel, button, tap):
        tapped.append(button.text)
        ann.chat.rewrite(panel, keyboard=row("A♠️ Back"))

    player.on_tap = next_step
    draw(telegram, ann.chat, "Your turn · Club", "♠️")
    assert await table.play_to("call") is player
    assert tapped == ["♠️"]
    table.timeout = 0.1
    with pytest.raises(TimeoutError, match="Your turn · Club"):
        await table.play_to_end(without=[player])


def test_reading_the_score():
    text = "🏆 After 0 of 4 rounds\n1. \u2068Ann\u2069 +3\n2. Anna 0 · 2 wins\n3. <3 -1 -1\n4. 🤖 Robot 2: -2"
    assert parse_score(text, ["Ann", "Anna", "<3 -1"]) == {"Ann": 3, "Anna": 0, "<3 -1": -1, "Robot 2": -2}
