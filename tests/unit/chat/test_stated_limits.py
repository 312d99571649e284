"""The hosting page's table of limits says what the code does."""

import re
from pathlib import Path

from napoleon_tg.bot.app import routes as app_routes
from napoleon_tg.bot.http import LARGEST_BODY
from napoleon_tg.bot.outbound import exporter, verdicts
from napoleon_tg.chat.limits import rates
from napoleon_tg.chat.limits.rates import Rate
from napoleon_tg.chat.play import tally_words
from napoleon_tg.chat.routes import ANY_OTHER_TEXT, BUTTONS, COMMANDS, DEEDS, NOTED
from napoleon_tg.chat.scores import exporting
from napoleon_tg.scoreboard import points_list, roster
from napoleon_tg.screens.common.buttons import Verb
from napoleon_tg.service.next_game import MOST_WAITING
from napoleon_tg.store.backup.file import LONGEST_LINE
from napoleon_tg.table import terms
from napoleon_tg.table.kinds import Room
from napoleon_tg.table.real import real_cards

PAGE = Path(__file__).parents[3] / "docs" / "hosting.md"
MIB = 2**20


def rates_of(route, index=-1):
    """In a group, and in private if that differs."""
    return list(dict.fromkeys((route.limit.in_group[index], route.limit.in_private[index])))


def test_every_row_has_the_codes_numbers_and_every_rate_has_a_row():
    (export,), (undoing,) = rates_of(COMMANDS["export"]), rates_of(BUTTONS[Verb.FORGET])
    tables, groups, warnings = rates.NEW_TABLES, rates.NEW_GROUPS, rates.WARNINGS
    in_code = {
        "Tables at once": [rates.MOST_TABLES],
        "Groups that": [rates.MOST_GROUPS],
        "New tables": [tables.burst, round(tables.per_minute * 24 * 60)],
        "New groups": [groups.burst, round(groups.per_minute * 24 * 60)],
        "Commands and buttons": rates_of(COMMANDS["stats"]),
        "One and the same": rates_of(COMMANDS["daily"], 0),
        "Reviews": rates_of(BUTTONS[Verb.REVIEW]),
        "Pages": rates_of(BUTTONS[Verb.LESSON]),
        "Leaving": [undoing],
        "Changing": rates_of(BUTTONS[Verb.SETTING]),
        "Exports |": [export.burst, 1 / export.per_minute],
        "Changes to a night": [rates.RINGING.burst, 1 / rates.RINGING.per_minute],
        "Taps": [rates.TAPS],
        "Polls from": [rates.POLLS],
        "In the app": [rates.MOST_POLLS, rates.MOST_ACTS],
        "In all their groups": [rates.IN_ALL_GROUPS],
        "Hints": rates_of(BUTTONS[Verb.HINT]),
        "The coach": [verdicts.LIMIT, verdicts.LIMIT_SECONDS / 60],
        "Warnings": [warnings.per_minute],
        "Refused taps": [rates.REFUSED_TAPS],
        "Commands that are read": [rates.ALL_COMMANDS],
        "Other messages": NOTED.limit.in_private,
        "Tables, over": [rates.MOST_TABLES_IN_A_GROUP],
        "Matches in": [room.most_tables for room in Room],
        "People in": [terms.MAX_IN_A_LOBBY],
        "People who wait": [MOST_WAITING],
        "Members": [roster.MOST_MEMBERS, roster.LONGEST_NAME],
        "Exports, whoever": [exporting.LIMIT, exporting.LIMIT_SECONDS / 60],
        "Verdicts that": [verdicts.MOST_WAITING],
        "People at no table": [rates.MOST_STRANGERS],
        "A match": [terms.MAX_ROUNDS, terms.MAX_TARGET],
        "Guests": [real_cards.MOST_GUESTS, tally_words.LONGEST_GUEST],
        "A list": [points_list.MOST_LINES, *divmod(points_list.MOST_POINTS, 1000)],
        "A spreadsheet": [exporter.MOST_BYTES / MIB],
        "A webhook": [LARGEST_BODY / MIB],
        "A request from": [app_routes.LARGEST_BODY / 1024],
        "A line": [LONGEST_LINE / MIB],
    }
    section = PAGE.read_text("utf-8").partition("\n## Limits\n")[2].partition("\n## ")[0]
    rows = [line[2:] for line in section.splitlines() if line.startswith("| ") and not line.startswith("| **")][1:]
    for row, (start, limits) in zip(rows, in_code.items(), strict=True):
        numbers = [n for each in limits for n in ((each.burst, each.per_minute) if isinstance(each, Rate) else (each,))]
        assert row.startswith(start)
        assert list(map(int, re.findall(r"\d+", row.split("|")[1]))) == numbers, row

    stated = {export, tables, groups, warnings, rates.RINGING}
    stated |= {each for limits in in_code.values() for each in limits}
    routes = (*COMMANDS.values(), *BUTTONS.values(), *DEEDS.values(), ANY_OTHER_TEXT, NOTED)
    used = {rate for route in routes for rate in (*route.limit.in_group, *route.limit.in_private)}
    assert used | {each for each in vars(rates).values() if isinstance(each, Rate)} <= stated
