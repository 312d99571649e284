"""version-1.backup was written by the first release, and every later one must restore it. Never make it anew."""

import re
import shlex
from pathlib import Path

from tests.support.running.bot_process import RUN
from tests.support.tables import NAMES, Table

SAMPLE = Path(__file__).with_name("version-1.backup")
SCORE_AFTER_ROUND_ONE = {"Cy": 3, "Ann": 1, "Di": -2, "Bo": -2}


async def test_the_samples_match_is_played_to_its_end(telegram, new_bot):
    # The sandbox numbers them in this order, and so as they are in the sample.
    people = [telegram.person(name) for name in NAMES[:4]]
    table = Table(telegram, telegram.group("Card night", people))
    for person in people:
        person.send("/start")
        table.add(person)
    telegram.updates.pending.clear()  # The bot heard all this before the backup.
    telegram.updates.next_id += 1_000_000  # Or a new tap could pass for one that the sample has seen.

    restore = new_bot(command=("sh", "-c", f"exec {shlex.join(RUN[:-1])} restore - < {shlex.quote(str(SAMPLE))}"))
    assert await (await restore.start(wait=False)).exited() == 0
    await new_bot().start()
    await table.wait_for(lambda: table.on_turn)
    assert await table.score() == SCORE_AFTER_ROUND_ONE
    await table.play_to_end()
    (result,) = table.results
    gains = {name: int(gain) for name, gain in re.findall(r"^(\w+)\W+([+-]\d) · total", result.text, re.MULTILINE)}
    assert sorted(map(abs, gains.values())) in ([1, 2, 2, 3], [2, 2, 2, 6])
    assert await table.score() == {name: points + gains[name] for name, points in SCORE_AFTER_ROUND_ONE.items()}
