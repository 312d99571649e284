"""A newcomer with no group goes through everything that can be played alone, and is told one story throughout."""

import re

from napoleon_tg.computer.advice.reasons import Count
from napoleon_tg.rules import Strain, read_round
from napoleon_tg.rules.play import as_dealt
from napoleon_tg.screens import words
from napoleon_tg.screens.learn import hints, lessons
from napoleon_tg.screens.learn.reasons import sentence
from napoleon_tg.screens.screen import plain
from napoleon_tg.table.lessons import EXERCISES
from tests.support.club import side_by_side
from tests.support.menus import ask
from tests.support.players import CARD, ENGLISH, ITALIAN, bids, cards, suits
from tests.support.tables import Table
from tests.unit.computer import truths

COMPILING = 180
BID = re.compile(r"\d+ ?(?:[♠♣♦♥]|NT|Senza)")


class Alone(Table):
    """A private table of one person's, whose panels have one of the `titles` in their first line, if any are given."""

    def __init__(self, telegram, person, *titles):
        super().__init__(telegram, words=ITALIAN if person.language_code == "it" else ENGLISH, timeout=COMPILING)
        self.player, self.titles = self.add(person), titles

    def _titles(self):
        return self.titles


async def take_the_lessons(person, t):
    """Taps what each exercise's Hint names, and returns the last screen and the page on bidding."""
    message = await ask(person, "/learn")

    async def tapped(label):
        before = person.chat.by_id[message.id]
        assert not (await person.tap(before, label)).text
        await person.chat.wait_for(lambda: person.chat.by_id[message.id].text != before.text)
        return person.chat.by_id[message.id]

    for _ in EXERCISES:
        hint = await person.tap(person.chat.by_id[message.id], "💡")
        await tapped(hint.text.split()[-1].strip(".«»"))
        await tapped("›")
    page = await tapped(t("How to bid"))
    return await tapped(t("Back")), page


async def follow_a_hint(table, t):
    """Makes the move that Hint names, and returns the hint."""
    player, panel = table.player, table.player.prompt
    while not (hint := (await player.person.tap(panel, "💡")).text).startswith("💡"):
        assert hint == hints.not_ready(t).plain
    move = hint.splitlines()[0]

    async def tap(buttons, label):
        await table.wait_for(lambda: player.prompt)
        assert not (await player.tap(next(key for key in buttons(player.panel) if key.text.startswith(label)))).text

    if player.step == "card":
        await tap(cards, CARD.search(move)[0])
        return hint
    if player.step == "suit":
        await tap(suits, CARD.search(move)[0][-1])
        await tap(cards, CARD.search(move)[0])
    elif bid := BID.search(move):
        while not any(key.text.startswith(bid[0]) for key in bids(player.prompt)):
            await player.tap(t("Lower"))
            await table.wait_for(lambda: player.prompt)
        await tap(bids, bid[0])
    else:
        await player.tap(table.words.pass_)
        return hint
    await player.tap_when_shown(table.words.confirm)
    return hint


def lessons_counts(notation, seat, t):
    """The sentences that give the count of a seat's hand, worked out as the page on bidding says."""
    view = as_dealt(read_round(notation)).view(seat)
    return {sentence(Count(strain, truths.count(view, strain)), t) for strain in Strain}


async def test_lessons_hints_coach_and_daily_deal_agree_in_both_languages(empty_club, telegram):
    async def journey(language):
        person, t = telegram.person("Ann", language_code=language), words(language)
        await person.chat.expect(button="📚", after=person.send("/start"))
        last, page = await take_the_lessons(person, t)
        assert (last.text, page.text) == (plain(lessons.finished(t).text), plain(lessons.tips(t).text))

        await person.tap(last, last.buttons[0])
        practice, said = Alone(telegram, person), []
        while await practice.wait_for(lambda: practice.podium or practice.on_turn) and not practice.podium:
            said.append(await follow_a_hint(practice, t))
        assert len(practice.results) == 4 and not any(hint.endswith("…") for hint in said)

        counts = set()
        for result in practice.results:
            newest = person.chat.messages[-1]
            await person.tap(result, "🔍")
            verdict = await person.chat.expect(t("🎓 The coach"), after=newest, timeout=COMPILING)
            assert t("I found no clear mistake, judging by what you could see.") in verdict.text
            await person.tap(await person.chat.expect(button="📝", after=newest), "📝")
            text = (await person.chat.expect("\ndealer ", after=verdict)).text
            heading, notation = text.split("\ndealer ")
            names = heading.strip().splitlines()[-1].partition(": ")[2].split(", ")
            counts |= lessons_counts(f"dealer {notation}", names.index("Ann"), t)
        of_the_auction = [hint.splitlines()[1] for hint in said if re.search(r"counts \d|vale \d", hint)]
        assert len(of_the_auction) >= 4 and all(reason.startswith(tuple(counts)) for reason in of_the_auction)

        offer = await ask(person, "/daily")
        await person.tap(offer, "▶️")
        daily = Alone(telegram, person, "📅")
        await daily.play_until(lambda: person.chat.newest(t("🏁 Daily deal done")))
        assert not any(message.find("💡") for message in person.chat.bot_messages if message.id > offer.id)

    await side_by_side(journey, ("en", "it"))
