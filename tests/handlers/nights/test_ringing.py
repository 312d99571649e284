"""Changing a night again and again tells those who are in each time, but does not keep ringing them."""

from napoleon_tg.screens.common.buttons import Verb
from napoleon_tg.store.documents import NIGHTS
from napoleon_tg.store.letter_sorts import TextLetter, from_stored, is_silent

CALLER, GUEST, GROUP = 1, 2, -5


async def test_quick_changes_fall_silent_and_a_later_one_or_calling_it_off_rings(strict):
    async def tap(user, verb, argument):
        """Whether the new message rings, for each chat that gets one."""
        await strict.tap(user, verb, argument=argument, chat=GROUP)
        letters = map(from_stored, await strict.letters())
        return {letter.chat: not is_silent(letter) for letter in letters if isinstance(letter, TextLetter)}

    async def move(minute):
        return await tap(CALLER, Verb.NIGHT, f"{night.when.day},{minute},0,0,{night.id}")

    async def change(action):
        return (await tap(CALLER, Verb.NIGHT_CHANGE, f"{night.id} {action}"))[GUEST]

    await strict.send(GUEST, "/start")
    await strict.send(CALLER, "/timezone Rome", GROUP)
    await strict.send(CALLER, "/night tomorrow 21:00", GROUP)
    night = (await strict.get(NIGHTS, GROUP)).single
    await tap(GUEST, Verb.NIGHT_ANSWER, f"{night.id} in")

    assert await move(1200) == {GUEST: True, GROUP: True}
    assert [await change(action) for action in ("real", "bot", "real")] == [True, False, False]
    assert await move(1230) == {GUEST: False, GROUP: False}
    assert (await strict.get(NIGHTS, GROUP)).single.when.minute == 1230

    strict.seconds += 601
    assert await move(1260) == {GUEST: True, GROUP: True}
    assert [await change(action) for action in ("real", "off!")] == [False, True]
