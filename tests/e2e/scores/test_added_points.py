"""/addpoints, through the real bot."""

from napoleon_tg.store.backup.restoring import restore
from tests.support.backups import take_snapshot
from tests.support.menus import ask, turn, walk
from tests.support.scores.workbook import export, rows


async def test_old_scores_survive_a_kill_and_a_restore_and_are_in_the_export(telegram, season, bot, people, group):
    ann = people[0]
    shown = await ask(ann, "/aggiungipunti\nNome;Punti\n1;Ann;12\n2;Nonna;-7", group, expect="Add these points?")
    await bot.kill()
    await bot.start()
    await turn(ann, shown, "Confirm")
    await turn(ann, await ask(ann, "/addpoints Ann -5", group, expect="Add these points?"), "Confirm")
    await walk(ann, "/history", group, "2", "Void", "Confirm")
    await bot.kill()
    keys = (await take_snapshot(season.service.store, telegram.bot.id)).keys
    await season.redis.flushall()
    await restore(season.service.store, keys)
    await bot.start()

    book = await export(ann, group)
    added = [
        (row["No. in history"], row["Player"], row["Points"], row["Counted"]) for row in rows(book["Added points"])
    ]
    assert added == [(1, "Ann", 12, True), (1, "Nonna", -7, True), (2, "Ann", -5, False)]
    totals = {row["Player"]: (row["Points"], row["Added points"], row["Rounds"]) for row in rows(book["Standings"])}
    assert totals == {"Ann": (12, 12, 0), "Nonna": (-7, -7, 0)}
