"""The score pad: the one message of a match with real cards. Its keyboard keeps its shape from round to round."""

from msgspec.structs import replace

from ...table import Entry, Person, TableView
from ...table.real import real_cards
from ...table.real.real_cards import (
    AllPassed,
    Alone,
    Confirm,
    Entering,
    Finished,
    General,
    LeaversPlayed,
    Secretary,
    Undo,
)
from ..common import phrases
from ..common.buttons import Verb, back_button, button, gap
from ..common.group_labels import labels
from ..common.names import name_at
from ..common.phrases import GENERAL, SECRETARY, signed
from ..common.tags import for_a_button
from ..scores.standings import MOST_LINES, Sheet
from ..screen import Button, Keyboard, Screen, Toast, bold, dotted, in_rows, plain, screen
from ..words import Words
from .real_lobby import members_button

_PLAIN: dict[str, Entering] = {
    "alone": Alone(),
    "made": Finished(True),
    "failed": Finished(False),
    "confirm": Confirm(True),
    "back": Confirm(False),
    "undo": Undo(),
    "passed": AllPassed(),
    "played": LeaversPlayed(),
}
_ROLES: dict[str, type[General | Secretary]] = {"general": General, "secretary": Secretary}


def read_entering(text: str) -> Entering | None:
    role, _, seat = text.partition(" ")
    return _ROLES[role](int(seat)) if role in _ROLES and seat in tuple("01234") else _PLAIN.get(text)


def score_pad(table: TableView, t: Words) -> Screen:
    heading = dotted(t("🃏 <b>Real cards</b>"), phrases.round_number(table, len(table.sheet) + 1, t))
    score = [heading, *_totals(table, t)]
    if (seat := real_cards.empty_seat(table)) is not None:
        return _who_takes_the_seat(table, seat, score, t)
    names, choice = _names(table, real_cards.players(table), t), real_cards.chosen(table)

    def role(sign: str, word: str, seat: int, chosen: int | None) -> Button:
        return _key(
            table, f"{sign} {for_a_button(plain(names[seat]))}", f"{word} {seat}", "primary" if seat == chosen else None
        )

    keyboard: Keyboard = [
        [role(GENERAL, "general", seat, choice.general), role(SECRETARY, "secretary", seat, choice.secretary)]
        for seat in range(len(names))
    ]
    if table.last_round:
        # The gaps keep a double tap on Made from landing on Confirm, and one on Back from undoing the round before.
        keyboard.append([_key(table, t("Confirm"), "confirm", "success"), _key(table, t("Back"), "back")])
        keyboard.append([gap(table), gap(table)])
        step = [bold(_outcome_line(table, table.last_round, t)), t("This round ends the match. Is it right?")]
    else:
        alone = _key(table, t("Alone"), "alone", "primary" if choice.alone else None)
        made, failed = _key(table, t("Made"), "made", "success"), _key(table, t("Failed"), "failed", "danger")
        keyboard += [[_key(table, t("Undo"), "undo"), alone], [made, failed, _key(table, t("All passed"), "passed")]]
        step = _step(table, names, t)
    return screen([*score, *step], keyboard=keyboard)


def tapped(before: TableView, after: TableView, entering: Entering, t: Words) -> Toast:
    names = _names(before, real_cards.players(before), t)
    match entering:
        case General(seat):
            text = t("🎩 General: {name}", name=names[seat])
        case Secretary(seat):
            text = t("🤝 Secretary: {name}", name=names[seat])
        case Alone():
            text = t("🎩 The General was alone.")
        case AllPassed():
            text = t("No points: {name} deals again.", name=names[real_cards.dealer(after)])
        case LeaversPlayed():
            text = t("Enter that round, and then fill the seat.")
        case Undo() if real_cards.all_passed(before):
            text = t("The passed deal is taken back.")
        case Undo():
            text = t("Round {number} is taken back.", number=len(before.sheet))
        case Confirm(False):
            text = t("Not entered. Enter the round again.")
        case _ if after.last_round:
            text = t("That ends the match: tap {confirm}.", confirm=labels(after, t).confirm)
        case _:
            text = t("Round {number} is entered.", number=len(after.sheet))
    return Toast(text)


def undone(table: TableView, person: Person, entry: Entry, t: Words) -> Screen:
    who = t("↩️ {name} undid round {number}:", name=name_at(table, person, t), number=len(table.sheet) + 1)
    return screen([who, _outcome_line(table, entry, t)])


def _key(table: TableView, label: str, argument: str, style: str | None = None) -> Button:
    return button(label, Verb.UNDO if argument == "undo" else Verb.ENTER, table, argument, style)


def _step(table: TableView, names: list[str], t: Words) -> list[str]:
    """What has been chosen or, until something is, the last round and who deals the next."""
    choice = real_cards.chosen(table)
    if choice.general is not None or choice.secretary is not None or choice.alone:
        general, secretary = ("…" if seat is None else names[seat] for seat in (choice.general, choice.secretary))
        partner = t("alone") if choice.alone else f"{SECRETARY} {secretary}"
        return [f"👉 {bold(f'{GENERAL} {general} {partner}')}"]
    if real_cards.all_passed(table):
        last = t("🔄 Everyone passed: a new deal.")
    elif table.sheet:
        last = f"{len(table.sheet)}. {_outcome_line(table, table.sheet[-1], t)}"
    else:
        last = t("After a round: 🎩 General, 🤝 Secretary, the result.")
    dealer = real_cards.dealer(table)
    return [last, t("{dealer} deals · {first} speaks first", dealer=names[dealer], first=names[dealer - 1])]


def _who_takes_the_seat(table: TableView, seat: int, score: list[str], t: Words) -> Screen:
    leaver = table.seats[seat].person
    assert leaver is not None
    played = t("They played round {number}", number=len(table.sheet) + 1)
    question = [
        bold(t("Who takes seat {number}?", number=seat + 1)),
        t("{name} has left it.", name=_names(table, table.users, t)[seat]) if leaver.id else "",
        t("For a guest, send <code>/tally Zia</code>. If nobody does, send /end."),
    ]
    keyboard: Keyboard = [
        [_key(table, t("Undo"), "undo") if table.sheet else None],
        [_key(table, played, "played") if real_cards.have_just_left(table) else None],
        [members_button(table, t)],
        [button(t("Join"), Verb.JOIN, table, style="primary"), back_button(table, t) if leaver.id else None],
    ]
    return screen(score, question, keyboard=keyboard)


def _totals(table: TableView, t: Words) -> list[str]:
    """Everyone's total, two to a line. Whoever has left stays among them, so that they add up."""
    sheet = Sheet.of(replace(table, holders=real_cards.players(table)))
    seated = {None, *(person.id for person in table.seated)}
    totals = [
        f"{name} {bold(signed(scorer.share.total))}" + ("" if scorer.share.user in seated else " 👋")
        for scorer, name in zip(sheet.scorers, sheet.names(t), strict=True)
    ]
    return [dotted(*pair) for pair in in_rows(totals[:MOST_LINES] + ["…"] * (len(totals) > MOST_LINES), 2)]


def _names(table: TableView, holders: tuple[int | None, ...], t: Words) -> list[str]:
    """The name in each seat of a round that these people played."""
    sheet = Sheet.of(replace(table, holders=holders))
    names = {(each.share.seat, each.share.user): name for each, name in zip(sheet.scorers, sheet.names(t), strict=True)}
    return [names[player] for player in enumerate(holders)]


def _outcome_line(table: TableView, entry: Entry, t: Words) -> str:
    result, names = entry.outcome, _names(table, entry.holders, t)
    partner = t("alone") if result.secretary is None else f"{SECRETARY} {names[result.secretary]}"
    return dotted(f"{GENERAL} {names[result.contract.general]} {partner}", t("made") if result.made else t("failed"))
