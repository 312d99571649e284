"""Private matches at the desk, played at random to their end without a search."""

from napoleon_tg.service.saving import save
from napoleon_tg.store.documents import TABLE
from napoleon_tg.table import Stage, match

from .rounds import random_action


async def newest_table(desk, person):
    return (await desk.run(lambda work: work.account(person.id))).tables[-1]


async def begin(desk, person, group):
    """Begins a try at the group's daily deal, and returns the id of its table."""
    await desk.send(person, "/start")
    assert (await desk.tap(person, "Play", group)).url
    return await newest_table(desk, person)


def play_out(id_):
    async def step(work):
        table = await work.get(TABLE, id_)
        while table.stage is Stage.PLAYING:
            if (seat := table.on_turn) is None:
                change = match.deal_next(table, work.now, work.rng)
            else:
                change = match.move(table, seat, random_action(table.round.view(seat), work.rng), work.now)
            if len(change.table.sheet) > len(table.sheet) or change.table.stage is Stage.OVER:
                await save(work, change)
            table = change.table

    return step


async def finish(desk, table):
    await desk.run(play_out(table))
    await desk.settled()
