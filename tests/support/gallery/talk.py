"""Talk: the longest lines on every sort of panel, and what the bot says about them."""

from msgspec.structs import replace

from napoleon_tg.screens.play import talk
from napoleon_tg.screens.play.panel import panel
from napoleon_tg.table.talk import LONGEST_LINE, Line, Talk, Unsaid

LINES = ("W " * (LONGEST_LINE // 2), "😂" * LONGEST_LINE)


def talk_screens(states, t):
    tables = [table for table in states if table.in_round]
    for number, table in enumerate(tables[:: 1 + len(tables) // 60]):
        talking = replace(table, talk=Talk(Line(table.users[1], LINES[number % 2], table.users)))
        yield from (panel(talking.player_view(seat), t) for seat in {0, table.public.turn})
    view, user = tables[0].view(), tables[0].users[0]
    yield from (talk.question([view] * count, user, LINES[1], t) for count in (1, 4))
    yield from (talk.passed_on(view, user, t), talk.declined(view, t), talk.type_it_again(t), talk.kept_back(t))
    yield from (talk.unsaid(why, t) for why in Unsaid)
    yield talk.too_late(t)
