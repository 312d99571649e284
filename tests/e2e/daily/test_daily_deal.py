"""The daily deal, through the front door."""

import re

from msgspec.structs import replace

from napoleon_tg.computer import Level, choose
from napoleon_tg.rules import Call, Pass, Play, apply, read_round
from napoleon_tg.rules.play import as_dealt
from napoleon_tg.sandbox import Fault
from napoleon_tg.screens.common.buttons import read_press
from napoleon_tg.service.saving import recording_id
from napoleon_tg.store.documents import ACCOUNT, DAILY, RECORDING, TABLE, TRY
from napoleon_tg.table import daily_deal
from tests.support.club import said
from tests.support.menus import keep_midnight_away
from tests.support.players import CARD, ENGLISH, ITALIAN, bids, cards, playable, suits, tricks_of
from tests.support.tables import Table
from tests.support.waiting import TIMEOUT, until

COMPILING = 180


class Try(Table):
    """One person's. Their moves follow from the panel alone, so two of them play alike."""

    def __init__(self, telegram, person):
        italian = person.language_code == "it"
        super().__init__(telegram, words=ITALIAN if italian else ENGLISH, timeout=COMPILING)
        self.player = self.add(person)
        self.player.choose = self._choose

    def _titles(self):
        return {"📅"}

    def _choose(self, panel):
        assert not any(button.text.startswith(("Finish", "Hint", "💡")) for button in panel.buttons)
        self.id = read_press(panel.buttons[0].callback_data).table
        if confirm := panel.find(self.words.confirm):
            return confirm
        if passing := panel.find(self.words.pass_):
            # The grid opens lower in English than in Italian, but both offer seven tricks.
            offered = [bid for bid in bids(panel) if tricks_of(bid) >= 7]
            return offered[0] if re.search(r"Round 1 ", panel.text) and offered else passing
        return (suits(panel) or (cards(panel) if panel.find(self.words.back) else playable(panel)))[0]

    async def begin(self, message):
        self.player.person.follow((await self.player.person.tap(message, "Play")).url)
        await self.wait_for(lambda: self.on_turn)
        return self

    async def finish(self):
        return await self.play_until(lambda: self.chat.newest("🏁"))


async def posted(group, person):
    return await group.expect(button="Play", after=person.send("/daily", group), timeout=TIMEOUT)


def challenges(group):
    return [message for message in group.bot_messages if message.find("Play")]


def score_in(text, name):
    return tuple(map(int, re.search(rf"{name}:? ([+-]?\d+) · (\d+)", text.replace("−", "-")).groups()))


async def make_it_yesterday(club, group, *tries):
    async def step(work):
        daily = await work.get(DAILY, group.id)
        day = daily.results.day - 1
        records = {who: replace(days, last=days.last - 1) for who, days in daily.results.records.items()}
        work.put(DAILY, group.id, replace(daily, results=replace(daily.results, day=day, records=records)))
        for table in await work.tables(each.id for each in tries):
            work.put(TABLE, table.id, replace(table, contest=replace(table.contest, day=day)))
            for id_ in (recording_id(table.id, number + 1) for number in range(len(table.sheet))):
                recording = await work.get(RECORDING, id_)
                work.put(RECORDING, id_, replace(recording, contest=replace(table.contest, day=day)))

    await club.run(step)


async def own_tables(work, person):
    return await work.tables((await work.account(person.id)).tables)


async def test_two_who_play_alike_get_the_same_result_and_one_of_them_through_a_restart(empty_club, telegram, bot):
    club = empty_club
    ann, bo, cy = people = [telegram.person("Ann"), telegram.person("Bo", language_code="it"), telegram.person("Cy")]
    group = await club.group(people, settings=["pass is final"])
    await keep_midnight_away(ann, group)
    message = await posted(group, ann)
    assert "A pass is final" in message.text

    first = await Try(telegram, ann).begin(message)
    done = await first.finish()
    second = await Try(telegram, bo).begin(message)
    await second.play_until(lambda: second.results)

    async def review(person, number, text, button=None):
        """A panel can come before the answer, since the computers play on."""
        command = person.send(f"/start r{first.id}-{number}")
        await person.chat.expect(text, button=button, after=command, timeout=TIMEOUT)

    await cy.chat.expect(after=cy.send("/start"), timeout=TIMEOUT)
    last = len(first.results)
    await review(cy, 1, "Play this deal yourself first")
    await review(bo, last, "Prima gioca anche tu")
    await review(bo, 1, "Card night", "📝")

    await second.play_until(lambda: re.search(r"presa 5 di", second.player.panel.text if second.player.panel else ""))
    await bot.kill()
    await bot.start()
    also_done = await second.finish()
    rounds = await club.recordings(first)
    for one, other in zip(rounds, await club.recordings(second), strict=True):
        assert one.notation == other.notation
    assert score_in(also_done.text, "Tu") == score_in(done.text, "You")

    await until(lambda: all(name in challenges(group)[-1].text for name in ("Ann", "Bo", "Par")))
    (message,) = challenges(group)
    assert score_in(message.text, "1. Ann") == score_in(message.text, "1. Bo") == score_in(done.text, "You")
    played = await club.rounds(first)
    assert score_in(done.text, "You")[0] == sum(each.points[0] for each in played)
    assert not any(CARD.search(call.message.text) for call in club.calls_to(group) if call.message)

    # The computers searched in full, although the group's own are easy: see the auction and the first trick.
    daily = await club.run(lambda work: work.get(DAILY, group.id))
    recorded = read_round(rounds[0].notation)
    round_, public = as_dealt(recorded), recorded.public
    spoken = [word.bid or Pass() for word in public.auction]
    for move in (*spoken, Call(public.magic), *map(Play, public.tricks[0].cards)):
        if (seat := round_.public.turn) != 0:
            seed = daily_deal.seed(daily.secret, rounds[0].deal, round_.public)
            assert move == choose(round_.view(seat), Level.HARD, seed)
        round_ = apply(round_, seat, move)

    stats = (await ann.chat.expect(after=ann.send("/stats"), timeout=TIMEOUT)).text
    assert "Days in a row: 1" in stats and "Days won" not in stats, "Today is not lost yet"
    assert "had your try" in (await ann.tap(message, "Play")).text

    async def lose_the_ticket(work):
        await work.discard(TRY.name(daily_deal.ticket(daily.secret, ann.id)))

    await club.run(lose_the_ticket)
    assert "had your try" in (await ann.tap(message, "Play")).text
    third = await Try(telegram, cy).begin(message)
    await third.play_until(lambda: third.id)
    await make_it_yesterday(club, group, first, third)
    await review(cy, last, "Card night", "📝")
    assert "not ranked" in (await third.finish()).text

    ranking = await group.expect(button="Days", after=ann.send("/ranking", group), timeout=TIMEOUT)
    assert "Ann" not in ranking.text and "Daily deals are under" in ranking.text
    ann.tap(ranking, "Days")
    days = await until(lambda: group.newest("Days won"))
    assert days.text.splitlines()[2:5] == ["1. Ann · 1 of 1 · 🔥1", "1. Bo · 1 of 1 · 🔥1", ""]
    assert "Days won: 1 of 1" in (await ann.chat.expect(after=ann.send("/stats"), timeout=TIMEOUT)).text
    assert "Nobody has finished" in (await posted(group, ann)).text
    assert (await club.run(lambda work: work.get(DAILY, group.id))).deals != daily.deals


async def test_there_is_one_message_and_one_try_for_members_alone(empty_club, telegram):
    club, (ann, bo, cy), stranger = empty_club, (people := empty_club.people(3)), telegram.person("Zed")
    group = await club.group(people)
    await keep_midnight_away(ann, group)
    await posted(group, ann)
    message = await posted(group, bo)
    await until(lambda: len(challenges(group)) == 1)
    assert challenges(group)[0].id == message.id

    link = (await ann.tap(message, "Play")).url
    await stranger.chat.expect("members", after=stranger.follow(link), timeout=TIMEOUT)
    # Where Telegram will not say who is a member, only a tap in the group lets anyone in.
    telegram.inject(Fault("error", ("getChatMember", "getChatAdministrators")))
    await cy.chat.expect("members", after=cy.follow(link), timeout=TIMEOUT)
    tries = [await Try(telegram, person).begin(message) for person in (ann, bo)]

    # Blocking the bot is no way to have a computer play.
    ann.block()
    await club.handled()
    (held,) = await club.run(lambda work: own_tables(work, ann))
    assert held.paused and held.public.moves == 0
    ann.unblock()
    await tries[0].wait_for(lambda: tries[0].on_turn)

    question = await ann.chat.expect("your one try", after=ann.send("/leave"), timeout=TIMEOUT)
    ann.tap(question, "Card night")
    await until(lambda: said(ann.chat, "given this daily deal up"))
    assert "no clock" in (await bo.chat.expect("clock here", after=bo.send("/pause"), timeout=TIMEOUT)).text
    bo.tap(await bo.chat.expect(button="Erase", after=bo.send("/forgetme"), timeout=TIMEOUT), "Erase")
    await until(lambda: not tries[1].player.panel)
    assert await club.run(lambda work: work.get(ACCOUNT, bo.id)) is None
    for person in (ann, bo):
        assert "had your try" in (await person.tap(message, "Play")).text
        await person.chat.expect("had your try", after=person.follow(link), timeout=TIMEOUT)

    await make_it_yesterday(club, group)
    assert "That day is over" in (await cy.tap(message, "Play")).text
    for payload in ("d1-1", "dabc-1", "d100"):
        await cy.chat.expect("link", after=cy.send(f"/start {payload}"), timeout=TIMEOUT)


async def test_where_the_search_cannot_run_it_says_so_and_no_weaker_computer_moves(empty_club, telegram, bot, tmp_path):
    (ann,) = people = empty_club.people(1)
    group = await empty_club.group(people)
    attempt = await Try(telegram, ann).begin(await posted(group, ann))
    (tmp_path / "numba.py").write_text("raise ImportError('not on this machine')")
    await bot.restart(PYTHONPATH=str(tmp_path))

    await attempt.play_until(lambda: said(ann.chat, "the daily deal is paused"))
    table = await empty_club.run(lambda work: work.get(TABLE, attempt.id))
    assert table.paused and table.public.moves == 1
    await group.expect("cannot run them", after=ann.send("/daily", group), timeout=TIMEOUT)

    await bot.restart(PYTHONPATH=None)
    await attempt.player.tap_when_shown("Resume")
    await attempt.wait_for(lambda: attempt.on_turn)
    table = await empty_club.run(lambda work: work.get(TABLE, attempt.id))
    assert not table.paused and table.public.moves == 4
