"""The drawn table: panels with its button, and every text that its page is sent."""

import inspect
import re

from msgspec.structs import replace

from napoleon_tg.rules import HouseRules, Phase
from napoleon_tg.screens.app import notices
from napoleon_tg.screens.app.page_words import page_words
from napoleon_tg.screens.app.whole import shows, whole_view
from napoleon_tg.screens.play.panel import panel
from napoleon_tg.table.kinds import MatchKind
from tests.support.gallery.marks import in_private
from tests.support.gallery.matches import PACE

APP = "https://bot.example.org/app/"
_NOT_WORDS = {"language", "id", "phase", "do", "said", "bid", "bids", "card", "cards", "magic", "kitty"}


def app_panels(states, t):
    tables = [table for table in states if table.in_round]
    for number, table in enumerate(tables):
        if number % 40 == 0 or (table.public.phase in (Phase.CALL, Phase.EXCHANGE) and table.deals == 1):
            table = replace(table, terms=replace(table.terms, hints=number % 3 > 0))
            for seat in {0, table.public.turn}:
                yield in_private(panel(table.player_view(seat), t, group_link="https://t.me/c/1/2", app=APP))


def app_texts(states, t):
    yield from (re.sub(r"\{\w+\}", "", text) for text in page_words(t).values())
    for _, notice in inspect.getmembers(notices, inspect.isfunction):
        yield notice(t)
    call = next(table for table in states if table.public.phase is Phase.CALL and table.prompted)
    strict = replace(call.round, public=replace(call.public, house=HouseRules(always_partner=True)))
    tables = [*states[::7], call, replace(call, round=strict), replace(states[-1], opened_as=MatchKind.DAILY)]
    for table in tables:
        user = table.users[table.public.turn or 0]
        yield from texts(whole_view(user, [table], table if shows(table, user) else None, PACE, t, four_colours=False))


def texts(value):
    if type(value) is str:
        return [value]
    fields = [getattr(value, name) for name in getattr(value, "__struct_fields__", ()) if name not in _NOT_WORDS]
    return [text for part in (value if isinstance(value, list) else fields) for text in texts(part)]
