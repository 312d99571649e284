"""A night that is planned already: answering, its menu of changes, and calling it off."""

import re

from msgspec.structs import replace

from ...nights import Night, Wish
from ...screens import Toast
from ...screens.common.buttons import Invite, Press, start_link
from ...screens.nights import call as screens
from ...screens.nights import menus
from ...screens.nights.menus import Action
from ...screens.play import refusals, seats
from ...service import nights
from ...service.scores.ledger_pages import open_ledger
from ...service.scores.scorekeeping import note_group
from ..limits.rates import RINGING
from ..visit import EarlyAnswer, Visit

MOST_ANSWERS = 100


async def answer_button(visit: Visit, press: Press) -> Toast:
    night, answer = await _named(visit, press)
    if answer not in ("in", "out"):
        return refusals.stale(visit.t)
    known = (await open_ledger(visit.work, visit.group.id)).number_of(visit.person.id) in night.answers
    if not known and len(night.answers) >= MOST_ANSWERS:
        return screens.too_many_answers(MOST_ANSWERS, visit.t)
    coming = answer == "in"
    night = replace(night, answers=night.answers | {await enrolled(visit): coming})
    await nights.keep(visit.work, visit.group, replace(night, message=night.message or visit.request.message))
    if coming and not visit.reachable:
        return seats.press_start(start_link(visit.request.bot, Invite.NIGHT, "0"), visit.t)
    return screens.noted(visit.t, coming=coming)


async def change_button(visit: Visit, press: Press) -> Toast | None:
    night, action = await _named(visit, press)
    work, group, zone, t = visit.work, visit.group, visit.group.calendar.zone, visit.chat_words
    if not await may_change(visit, night):
        return menus.not_yours(visit.t)
    match action:
        case Action.MENU:
            show = visit.reply if visit.request.message == night.message else visit.show
            show(menus.menu(night, zone, t), "night")
        case Action.REAL_CARDS | Action.WITH_THE_BOT:
            changed = replace(night, real_cards=action == Action.REAL_CARDS)
            if changed != night:
                await nights.keep(work, group, changed)
                await nights.tell_of_a_change(work, group, changed, silent=not visit.request.may(RINGING))
            visit.show(menus.menu(changed, zone, t), "night")
        case Action.CALL_OFF | Action.STOP:
            visit.show(menus.really_off(night, zone, t, for_good=action == Action.STOP), "night")
        case Action.CALL_OFF_NOW | Action.STOP_NOW:
            await nights.tell(
                work, group, night, lambda t: screens.called_off(night, zone, group.title, t), str(night.id)
            )
            following = await nights.close(work, group, night, screens.is_off, for_good=action == Action.STOP_NOW)
            visit.show(menus.is_off(night, following, await visit.labelled_sender(), zone, t), "night")
        case _:
            return refusals.stale(visit.t)
    return None


async def ask_to_call_off(visit: Visit, wish: Wish) -> Toast | None:
    """Answers "/night off", with the night that the wish names or with a choice."""
    planned, t = await nights.of(visit.work, visit.group), visit.chat_words
    meant = [night for night in planned if (night.usual or not wish.weekly) and wish.day in (None, night.when.day)]
    if not meant:
        return menus.none_planned(visit.t)
    if len(meant) > 1:
        visit.reply(menus.planned(meant, planned.zone, t), "night")
    elif not await may_change(visit, meant[0]):
        return menus.not_yours(visit.t)
    elif meant[0].usual and wish.day is None:
        visit.reply(menus.menu(meant[0], planned.zone, t), "night")
    else:
        visit.reply(menus.really_off(meant[0], planned.zone, t, for_good=False), "night")
    return None


async def _named(visit: Visit, press: Press) -> tuple[Night, str]:
    """The night that a button names, and the word that follows its id."""
    found = re.fullmatch(r"([0-9]{1,10}) (.+)", press.argument)
    if not found or not (night := (await nights.of(visit.work, visit.group)).find(int(found[1]))):
        raise EarlyAnswer(screens.gone(visit.t))
    return night, found[2]


async def enrolled(visit: Visit) -> int:
    """The sender's number in the group, by which a night knows them. An anonymous admin's is 0."""
    if visit.account is None:
        return 0
    number = (await open_ledger(visit.work, visit.group.id)).enrol(visit.person)
    await note_group(visit.work, [visit.person], visit.group.id)
    return number


async def may_change(visit: Visit, night: Night) -> bool:
    ledger = await open_ledger(visit.work, visit.group.id)
    return bool(visit.account and ledger.number_of(visit.person.id) == night.caller) or await visit.is_admin()
