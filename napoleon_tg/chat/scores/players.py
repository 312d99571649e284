"""/players: reads its words and its buttons, and shows the roster. The changes are made in player_changes.py."""

import re

from ...scoreboard.roster import Member
from ...screens import Toast
from ...screens.common.buttons import Press
from ...screens.common.keywords import Keyword
from ...screens.play import questions
from ...screens.scores import player_changes as said
from ...screens.scores import players, points_list
from ...screens.scores.player_buttons import Action, Tapped, player_button, read_tapped
from ...service.scores.ledger_pages import Ledger, open_ledger
from ..typed_words import UnreadWords, pattern
from ..visit import EarlyAnswer, Visit
from . import player_changes as changes
from .add_points import add_points
from .finding import choose_member, members_meant

_ACTIONS = {
    Keyword.ADD: Action.ADD,
    Keyword.RENAME: Action.NAME,
    Keyword.RETIRE: Action.RETIRE,
    Keyword.ERASE: Action.ASK_TO_ERASE,
}
_OLD_AND_NEW = re.compile(rf"\s*(?:=>?|->|→|:|,|\n|\s{pattern(Keyword.AS, Keyword.UP_TO)}\s)\s*", re.IGNORECASE)


async def show_players(visit: Visit, text: str) -> Toast | None:
    ledger = await open_ledger(visit.work, visit.group.id)
    if re.fullmatch("[0-9]{0,4}", text):
        return await _act(visit, ledger, Tapped(Action.LIST, max(0, int(text or 1) - 1), ()))
    action, rest = (Action.CARD, text) if members_meant(visit, ledger, text).exact else _first_word(text)
    if action is Action.ADD:
        return await (changes.add(visit, ledger, rest) if rest else _act(visit, ledger, Tapped(action, 0, ())))
    if action is Action.NAME:
        who, name = _who_and_name(visit, ledger, rest)
        await changes.check_may_name(visit)
        member = _chosen(visit, ledger, who, action)
        if name:
            return await changes.rename(visit, ledger, member, name)
        return await _act(visit, ledger, Tapped(action, 0, (member,)))
    if action is Action.CARD and not members_meant(visit, ledger, rest).members:
        raise UnreadWords
    return await _act(visit, ledger, Tapped(action, 0, (_chosen(visit, ledger, rest, action),)))


async def players_button(visit: Visit, press: Press) -> Toast | None:
    ledger = await open_ledger(visit.work, visit.group.id)
    tapped = read_tapped(press.argument, ledger.entries)
    # The verb sets the limit on taps, so it must be the one that goes with the action.
    if tapped is None or tapped.action.verb is not press.verb:
        return said.entry_has_changed(visit.t)
    return await _act(visit, ledger, tapped)


async def cancel_prompt(visit: Visit, press: Press) -> None:
    if press.argument == points_list.PROMPT:
        visit.show(questions.cancelled(visit.chat_words), "points")
    else:
        await _act(visit, await open_ledger(visit.work, visit.group.id), Tapped(Action.LIST, 0, ()))


async def answer_prompt(visit: Visit, answer: tuple[Press, str]) -> Toast | None:
    """Takes a reply to a message that asked for names or points. The message's button says what it asked."""
    (press, text), ledger = answer, await open_ledger(visit.work, visit.group.id)
    if press.argument == points_list.PROMPT:
        return await add_points(visit, text)
    match read_tapped(press.argument, ledger.entries):
        case Tapped(Action.ADD):
            return await changes.add(visit, ledger, text)
        case Tapped(Action.NAME, _, (member,)) if not member.joined_to:
            return await changes.rename(visit, ledger, member, text)
    return said.entry_has_changed(visit.t)


async def _act(visit: Visit, ledger: Ledger, tapped: Tapped) -> Toast | None:
    members, page, t = ledger.members.values(), tapped.page, visit.chat_words
    separating = tapped.action in (Action.ASK_TO_SEPARATE, Action.SEPARATE)
    if any(bool(entry.joined_to) != separating for entry in tapped.entries):
        return said.entry_has_changed(visit.t)
    match tapped.action, tapped.entries:
        case Action.LIST, ():
            screen = players.member_list(members, page, t)
        case Action.PICK, ():
            screen = players.pick_to_manage(members, page, t)
        case Action.PICK_OWN, ():
            screen = players.pick_own(members, page, t)
        case Action.PICK_SAME, (member,):
            screen = players.pick_same(member, members, page, t)
        case Action.CARD, (member,):
            screen = players.card(
                member, [each for each in ledger.entries.values() if each.joined_to == member.number], t
            )
        case _:
            return await changes.change(visit, ledger, tapped)
    visit.show(screen, "players")
    return None


def _first_word(text: str) -> tuple[Action, str]:
    for keyword, action in _ACTIONS.items():
        if found := re.match(rf"{pattern(keyword)}:?\s*", text, re.IGNORECASE):
            return action, text[found.end() :]
    return Action.CARD, text


def _who_and_name(visit: Visit, ledger: Ledger, text: str) -> tuple[str, str]:
    """Splits "Marco B. = Marcone". Without a sign between them, the first words must be a member's whole name."""
    who, *name = _OLD_AND_NEW.split(text, maxsplit=1)
    if name:
        return who, name[0]
    if members_meant(visit, ledger, text).exact:
        return text, ""
    words = text.split()
    splits = [(" ".join(words[:count]), " ".join(words[count:])) for count in range(1, min(len(words), 8))]
    fitting = [split for split in splits if members_meant(visit, ledger, split[0]).exact]
    if bool(fitting) == bool(visit.request.replied_to):
        raise UnreadWords
    return fitting[-1] if fitting else ("", text)


def _chosen(visit: Visit, ledger: Ledger, text: str, action: Action) -> Member:
    if not (text or visit.request.replied_to):
        raise UnreadWords
    # A change needs the whole name, or else a tap on the one that it resembles.
    member = choose_member(
        visit, ledger, text, lambda label, each: player_button(label, action, each), guess=action is Action.CARD
    )
    if not member.number:
        raise EarlyAnswer(said.not_a_member(member, visit.t))
    return member
