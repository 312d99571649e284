"""A whole match in which everyone has a 360 by 640 phone, and nobody scrolls."""

import asyncio
import re
from collections import Counter

import pytest
from playwright.async_api import expect

from napoleon_tg.demo.actions import NAMES
from tests.e2e.demo.sight import next_prompt
from tests.support.players import CARD, ENGLISH, ITALIAN

ROUNDS = 2
"""The second is dealt below a result."""
NAME = "|".join(NAMES)
HAND = r"^[♠♥♣♦].*"
TRICK = rf"^(▶|▫\ufe0f?|{CARD.pattern}\ufe0f?) ({NAME})\b"
HIGHEST = r"6♥.* · (highest|in testa)$"
CONTRACT = r"\b6\b.*\s(trump|briscola) ♥"
# A ten is the widest label that the Magic Card can have.
TRUMP_AND_MAGIC = r"(trump|briscola) ♥\ufe0f?( · ✨10♠\ufe0f?)?$"


def turn_of(sight, words, players):
    """The kind of turn, how many lines of each kind it needs besides the hand, and the button to tap."""

    def key(label):
        return next((key for key in sight.keys if re.match(label, key.label.strip())), None)

    if key("6♥") and key("6 [A-Z]"):
        return "opening", {}, key(words.confirm) or key("6♥")
    if key(words.pass_):
        return "pass", {HIGHEST: 1}, key(words.pass_)
    if key("♠") or key(words.back):
        return "call", {CONTRACT: 1}, key(words.confirm) or key("10♠") or key("♠")
    lit = next(key for key in sight.keys if key.style == "primary" and CARD.match(key.label))
    return "card", {TRICK: players, TRUMP_AND_MAGIC: 1}, lit


async def play(page, words, players, hand_size):
    turns, sight = Counter(), None
    while sight := await next_prompt(page, words, sight):
        kind, needed, choice = turn_of(sight, words, players)
        for pattern, count in needed.items():
            assert len(re.findall(pattern, sight.text, re.MULTILINE)) == count, f"{pattern} in\n{sight.text}"
        assert sight.lost(re.compile("|".join([HAND, *needed]))) == [], sight.text
        if kind == "card":
            played = turns["card"] % (hand_size - 1)
            assert sum(bool(CARD.match(key.label)) for key in sight.keys) == hand_size - played
        else:
            assert sum(len(line.split()) - 1 for line in re.findall(HAND, sight.text, re.MULTILINE)) == hand_size
        turns[kind] += 1
        await page.mouse.click(*choice.middle)  # Unlike a locator's click, it never scrolls.
    return turns


async def take_phone(page, name):
    await page.locator("#people").get_by_role("button", name=name).click()
    await expect(page.locator("#private header")).to_contain_text(name)
    return page


async def sit_down(page, words):
    await page.locator("#group").get_by_role("button", name=words.join).click()
    await page.locator("#private .start").click()
    await expect(page.locator("#private .theirs")).to_have_count(1)


@pytest.mark.parametrize(
    ("players", "hand_size", "locale", "words", "theme"),
    [(4, 12, "en-GB", ENGLISH, "light"), (5, 10, "it-IT", ITALIAN, "dark")],
    ids=["four in English", "five in Italian"],
)
async def test_what_a_move_needs_is_always_on_screen(visit, players, hand_size, locale, words, theme):
    phones = [await take_phone(await visit(360, locale, height=640, theme=theme), name) for name in NAMES[:players]]
    host = phones[0]
    await expect(host.locator("#group .theirs")).to_have_count(1)
    await host.locator("#group input").fill(f"/new {ROUNDS}")
    await host.keyboard.press("Enter")
    for page in phones:
        await sit_down(page, words)
    await host.locator("#sides [data-side=group]").click()
    await expect(host.locator("#group .text").last).to_contain_text(f"{players}. {NAMES[players - 1]}")
    await host.locator("#group").get_by_role("button", name=words.start).click()
    await expect(host.locator("#private")).to_be_visible()

    async with asyncio.TaskGroup() as table:
        playing = [table.create_task(play(page, words, players, hand_size)) for page in phones]

    # A bid takes two taps and a call three. The last trick plays itself.
    a_round = {"opening": 2, "pass": players - 1, "call": 3, "card": players * (hand_size - 1)}
    assert sum((task.result() for task in playing), Counter()) == {kind: ROUNDS * n for kind, n in a_round.items()}
