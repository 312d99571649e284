"""A round that was scored under a wrong clock spoils neither this month nor tonight."""

import pytest
from msgspec.structs import replace

from napoleon_tg.scoreboard import Scoreboard
from napoleon_tg.service.scores import recounting
from napoleon_tg.service.scores.ledger_pages import open_ledger
from tests.support.scores.made_up_results import ANN, NOW, after, round_

YEAR = 365 * 24 * 3600


@pytest.mark.parametrize("errors", [[YEAR], [-YEAR], [YEAR, -YEAR]])
def test_this_month_follows_todays_date(errors):
    board = right = after(round_(0, 1))
    for error in errors:
        board = after(round_(0, 2), board=board, now=NOW + error)
    assert board.this_month(NOW) == right.this_month(NOW) != {}

    board, right = (after(round_(1, 0), board=each, now=NOW + 60) for each in (board, right))
    assert board.this_month(NOW) == right.this_month(NOW)
    assert board.records[ANN].standing.rounds == 2 + len(errors)
    assert board.night.began == int(NOW + 60)


def test_the_sums_do_not_grow_with_the_months():
    board = Scoreboard()
    for month in range(12):
        board = after(round_(0, 1), now=NOW + month * YEAR / 11, board=board)
    assert len(board.months) == 3


async def test_a_month_that_an_earlier_release_dropped_is_counted_again(season, group, people):
    async def drop_it(work):
        ledger = await open_ledger(work, str(group.id))
        ledger.keep(replace(ledger.book, board=replace(ledger.book.board, other_months={})))

    async def rounds_this_month(work):
        await recounting.go_on(work, str(group.id))
        return {own.rounds for own in (await open_ledger(work, str(group.id))).book.board.this_month(work.now).values()}

    await season.play(group, people, 2)
    await season.play(group, people, 1, days_ago=-365)
    await season.service.run(drop_it)
    await season.play(group, people, 3)
    assert await season.service.run(rounds_this_month) == {5}
