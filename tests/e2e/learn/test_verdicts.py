"""The coach and Play it again, through the real bot."""

import re

from napoleon_tg.rules import read_round
from tests.support.club import CaseTable, hand, said
from tests.support.players import Words
from tests.support.waiting import TIMEOUT

COMPILING = 4 * TIMEOUT

HELD_NUMBA = """
import os, sys, time
while os.path.exists({hold!r}):
    time.sleep(0.05)
sys.path.remove(os.path.dirname(__file__))
del sys.modules["numba"]
import numba
"""
"""Stands in front of numba, and lets nobody import it while a file exists."""


async def blundered(club):
    """A finished round in which one player has bid every trick, at no trump. A computer has played for the next."""
    table = await club.table()
    general = table.on_turn
    leaver = table.after(general)[0].person
    await table.ask("/leave", by=leaver)
    table.bid_everything()
    await table.play_to_end()
    return table, general.person, leaver


async def replayed(telegram, person, review):
    table = CaseTable(telegram, words=Words(practice="Replay"))
    await person.tap(review, "Play it again")
    table._opened_after = review
    return table, table.add(person)


async def test_a_blunder_is_named_and_no_move_waits_for_the_verdict(telegram, new_bot, club_of, tmp_path):
    (hold := tmp_path / "hold").touch()
    (tmp_path / "numba.py").write_text(HELD_NUMBA.format(hold=str(hold)))
    bot = await new_bot(PYTHONPATH=tmp_path).start()
    club = club_of(bot)
    table, person, leaver = await blundered(club)
    watcher = telegram.person("Flo")
    table.group.join(watcher)
    await watcher.chat.expect(after=watcher.send("/start"))
    for reader in (watcher, leaver, person, person):
        await reader.tap(table.results[0], "Review")
        review = await reader.chat.expect(button="Notation")
        assert bool(review.find("Play it again")) == (reader is not watcher)

    # The coach is stuck, and meanwhile a whole round is played in the same chat.
    replay, _ = await replayed(telegram, person, review)
    await replay.play_to_end()
    assert not said(person.chat, "The coach")
    await bot.stop()
    hold.unlink()
    await bot.start()

    verdict = await person.chat.expect("The coach · Round 1", button="Play it again", timeout=COMPILING)
    assert re.search(r"Auction · cost \d\.\d points\nYou bid 12 ?NT · better: ", verdict.text)
    assert re.search(r"no trump your hand counts \d+½? tricks\. That is too few for 12", verdict.text)
    await club.settled()
    assert len(said(person.chat, "The coach")) == 1
    assert not said(watcher.chat, "The coach") and not said(leaver.chat, "The coach")
    await person.tap(table.results[0], "Review")
    assert (await person.chat.expect("The coach", after=verdict)).text == verdict.text


async def test_without_the_search_a_review_has_no_verdict_and_its_deal_can_be_played_again(
    telegram, new_bot, club_of, tmp_path
):
    (tmp_path / "numba.py").write_text("raise ModuleNotFoundError('numba')")
    bot = await new_bot(PYTHONPATH=tmp_path).start()
    club = club_of(bot)
    table, person, _ = await blundered(club)
    ranking = await club.ranking(table)

    async def reviewed(result):
        last = person.chat.messages[-1]
        await person.tap(result, "Review")
        review = await person.chat.expect(button="Notation", after=last)
        await person.tap(review, "Notation")
        text = (await person.chat.expect("\ndealer ", after=review)).text
        return review, read_round(text[text.index("dealer ") :]), re.search("order: (.*)", text)[1].split(", ")

    review, first, names = await reviewed(table.results[0])
    await club.settled()
    assert not said(person.chat, "The coach") and "without a verdict" in bot.log

    practice = CaseTable(telegram).add(person)
    person.send("/practice easy")
    await person.chat.wait_for(lambda: practice.prompt, TIMEOUT)
    cards = hand(practice), practice.prompt.text
    replay, player = await replayed(telegram, person, review)
    earlier = await replay.wait_for(lambda: player.prompt)
    await person.tap(review, "Play it again")
    await replay.wait_for(lambda: player.prompt and player.prompt.id != earlier.id)
    assert player.prompt.find("Hint") and not said(person.chat, "Match over · Replay")
    await replay.play_to_end()
    ended = await person.chat.expect("Match over · Replay")
    replay, _ = await replayed(telegram, person, ended)
    await replay.play_to_end()

    _, again, seats = await reviewed(replay.results[0])
    assert (again.deal, again.public.dealer) == (first.deal, first.public.dealer)
    assert seats.index(person.first_name) == names.index(person.first_name)
    assert await club.ranking(table) == ranking
    await person.chat.expect("already practising", after=person.send("/practice"))
    await person.chat.wait_for(lambda: practice.prompt, TIMEOUT)
    assert (hand(practice), practice.prompt.text) == cards

    stranger = telegram.person("Flo")
    own = await stranger.chat.expect(button="Practi", after=stranger.send("/start"))
    made_up = review.button("Play it again").callback_data
    assert "members of its group" in (await stranger.tap_data(own, made_up)).text
    table.group.join(stranger)
    assert "did not play" in (await stranger.tap_data(own, made_up)).text
