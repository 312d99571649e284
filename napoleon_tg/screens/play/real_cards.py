"""The one message of a match with real cards. Its keyboard keeps its shape from the first round to the last."""

from ...rules import Outcome
from ...table import Entry, Person, TableView
from ...table.real_cards import Alone, Confirm, Entering, Finished, General, Secretary, Undo
from ...table.shares import shares
from ..common import phrases
from ..common.buttons import Verb, button, gap
from ..common.names import name_at, seat_labels
from ..common.phrases import GENERAL, SECRETARY, signed
from ..screen import Button, Keyboard, Screen, Toast, bold, dotted, in_rows, plain, screen
from ..words import Words

_PLAIN: dict[str, Entering] = {
    "alone": Alone(),
    "made": Finished(True),
    "failed": Finished(False),
    "confirm": Confirm(True),
    "back": Confirm(False),
    "undo": Undo(),
}
_ROLES: dict[str, type[General | Secretary]] = {"general": General, "secretary": Secretary}


def read_entering(text: str) -> Entering | None:
    role, _, seat = text.partition(" ")
    return _ROLES[role](int(seat)) if role in _ROLES and seat in tuple("01234") else _PLAIN.get(text)


def score_pad(table: TableView, t: Words) -> Screen:
    names, played = seat_labels(table.seats, t), len(table.sheet)
    heading = [t("🃏 <b>Real cards</b>"), phrases.round_number(table, played + 1, t)]
    own = {(share.seat, share.user): share.total for share in shares(table.sheet)}
    totals = [
        f"{name} {bold(signed(own.get((seat, user), 0)))}" + ("" if user == table.holders[seat] else " 💤")
        for seat, (name, user) in enumerate(zip(names, table.users, strict=True))
    ]
    pairs = [dotted(*pair) for pair in in_rows(totals, 2)]
    last = f"{played}. {_outcome_line(table.sheet[-1].outcome, names, t)}" if table.sheet else ""

    def key(label: str, argument: str, style: str | None = None) -> Button:
        return button(label, Verb.UNDO if argument == "undo" else Verb.ENTER, table, argument, style)

    keyboard: Keyboard = [
        [key(f"{GENERAL} {plain(name)}", f"general {seat}"), key(f"{SECRETARY} {plain(name)}", f"secretary {seat}")]
        for seat, name in enumerate(names)
    ]
    if table.last_round:
        # The gaps keep a double tap on Made from landing on Confirm, and one on Back from undoing the round before.
        keyboard += [[key(t("Confirm"), "confirm", "success"), key(t("Back"), "back")], [gap(table), gap(table)]]
        step = [bold(_outcome_line(table.last_round.outcome, names, t)), t("This round ends the match. Is it right?")]
    else:
        keyboard.append([key(t("Undo"), "undo"), key(t("Alone"), "alone")])
        keyboard.append([key(t("Made"), "made", "success"), key(t("Failed"), "failed", "danger")])
        dealer = (played + 1) % len(names)
        step = [t("{dealer} deals · {first} speaks first", dealer=names[dealer], first=names[dealer - 1])]
    guide = "" if played or table.last_round else t("After a round: 🎩 General, 🤝 Secretary, the result.")
    return screen([dotted(*heading), *pairs, last], [*step, guide], keyboard=keyboard)


def tapped(before: TableView, after: TableView, entering: Entering, t: Words) -> Toast:
    names = seat_labels(after.seats, t)
    match entering:
        case General(seat):
            text = t("🎩 General: {name}", name=names[seat])
        case Secretary(seat):
            text = t("🤝 Secretary: {name}", name=names[seat])
        case Alone():
            text = t("🎩 The General was alone.")
        case Undo():
            text = t("Round {number} is taken back.", number=len(before.sheet))
        case Confirm(False):
            text = t("Not entered. Enter the round again.")
        case _ if after.last_round:
            text = t("That ends the match: tap Confirm.")
        case _:
            text = t("Round {number} is entered.", number=len(after.sheet))
    return Toast(text)


def undone(table: TableView, person: Person, entry: Entry, t: Words) -> Screen:
    who = t("↩️ {name} undid round {number}:", name=name_at(table, person, t), number=len(table.sheet) + 1)
    return screen([who, _outcome_line(entry.outcome, seat_labels(table.seats, t), t)])


def _outcome_line(result: Outcome, names: list[str], t: Words) -> str:
    partner = t("alone") if result.secretary is None else f"{SECRETARY} {names[result.secretary]}"
    return dotted(f"{GENERAL} {names[result.contract.general]} {partner}", t("made") if result.made else t("failed"))
