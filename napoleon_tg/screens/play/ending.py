"""Ending a match before its time: the players' vote, and the question to an admin who has no vote."""

from ...scoreboard.match_result import counts_if_stopped, would_count
from ...table import Person, TableView
from ...table.match import deals_if_ended, must_be_scored
from ...table.state import is_far_enough
from ..common.buttons import Verb, button
from ..common.names import name_at, seat_labels, table_number
from ..screen import Keyboard, Screen, bold, screen
from ..words import Words

CONFIRMED = "!"
"""Follows the asker's id in the button that answers yes."""


def vote(table: TableView, person: Person, agrees: bool, t: Words) -> Screen:
    name = name_at(table, person, t) if person.name else t("The scorekeeper")
    if not agrees:
        who = t("{name} has withdrawn the vote to end.", name=name)
    elif table.deals:
        who = t("{name} wants to end the match.", name=name)
    else:
        who = t("{name} wants to close the lobby.", name=name)
    if not table.end_votes:
        return Screen(who)
    needs = t.plural("{n} more must agree.", "{n} more must agree.", max(1, table.votes_to_end))
    keyboard: Keyboard = [
        [button(t("Agree"), Verb.VOTE, table, "yes", "danger"), button(t("Withdraw"), Verb.VOTE, table, "no")]
    ]
    if not table.deals:
        return screen(f"{who} {needs}", keyboard=keyboard)
    everyone = "" if is_far_enough(len(table.sheet), table.rounds) else t("This early, it takes everyone.")
    lapse = t("Votes lapse when the round ends. To go without a vote, send /leave.")
    effects = _effects(table, would_count(table), t)
    return screen(f"{who} {needs} {everyone}".strip(), effects, lapse, keyboard=keyboard)


def question(table: TableView, asker: int, t: Words) -> Screen:
    """`asker` is 0 for an anonymous admin."""
    ask = t("End the match at {table}?", table=table_number(table.number, t)) if table.number else t("End the match?")
    cancel = button(t("Cancel"), Verb.CANCEL, "", asker)
    confirm = button(t("Confirm"), Verb.END, table, f"{asker}{CONFIRMED}", "danger")
    players = ", ".join(seat_labels(table.seats, t))
    return screen([bold(ask), players], _effects(table, counts_if_stopped(table), t), keyboard=[[cancel, confirm]])


def ended_by(table: TableView, person: Person, t: Words) -> Screen:
    return Screen(t("✓ {name} has ended the match.", name=name_at(table, person, t)))


def has_one_vote(table: TableView, person: Person, t: Words) -> Screen:
    return Screen(t("{name} is part of this match, and so has one vote.", name=name_at(table, person, t)))


def _effects(table: TableView, counts: bool, t: Words) -> str:
    if not table.kind.is_dealt:
        rounds = t("The rounds that are entered stay.")
    elif must_be_scored(table):
        rounds = t("Computers then play this round out at once, and its points stay.")
    elif table.in_round and sum(holder is not None for holder in table.holders) < 2:
        rounds = t("Finished rounds stay, and this one is dropped.")
    else:
        rounds = t("Finished rounds stay. If someone bids before then, computers finish that round.")
    if counts:
        return f"{rounds} " + t("The match counts as it stands.")
    return f"{rounds} " + t("The match does not count.") if deals_if_ended(table) else rounds
