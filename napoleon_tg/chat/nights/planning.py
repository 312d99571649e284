"""/night and its buttons: calling a card night, answering, moving it and calling it off."""

import dataclasses
import re
from collections.abc import Sequence

from msgspec.structs import replace

from ...nights import HOUR, NOTICE_SECONDS, Asked, LocalTime, Night, Wish
from ...screens import Toast
from ...screens.common import places, time_zone
from ...screens.common.buttons import Invite, Press, start_link
from ...screens.nights import call as screens
from ...screens.nights import menus
from ...screens.nights.menus import Action
from ...screens.play import questions, refusals, seats
from ...service import nights
from ...service.ledger_pages import open_ledger
from ...service.scorekeeping import note_group
from ...store.documents import GROUP, NIGHTS
from ...store.letter_sorts import Deletion
from ...zones import day_number, local
from ..visit import EarlyAnswer, Visit
from . import typed_time

MOST_DAYS_AHEAD = 120
MOST_ANSWERS = 100


async def night_command(visit: Visit, text: str) -> Toast | None:
    work, group = visit.work, visit.group
    if group.calendar.is_chosen:
        return await _as_typed(visit, text, None)
    reading = _read(visit, text)
    if reading.calls_off:
        return menus.none_planned(visit.t)
    await _check_may_repeat(visit, reading.wish)
    asked = Asked(text[:200], await _enrolled(visit), work.now)
    work.put(NIGHTS, group.id, replace(await nights.of(work, group), asked=asked))
    choices, t = places.find("", work.now).zones, visit.chat_words
    visit.reply(time_zone.which(group.calendar.zone, choices, work.now, t, why=menus.zone_first(t)), "zone")
    return None


async def zone_chosen(visit: Visit) -> Toast | None:
    """Goes on with a /night that had to wait for the time zone."""
    planned = await nights.of(visit.work, visit.group)
    if not (asked := planned.asked):
        return None
    visit.work.put(NIGHTS, visit.group.id, replace(planned, asked=None))
    below = dataclasses.replace(visit, request=dataclasses.replace(visit.request, message=None))
    return await _as_typed(below, asked.words, asked.caller) if visit.work.now < asked.time + HOUR else None


async def wish_button(visit: Visit, press: Press) -> Toast | None:
    if press.argument == menus.CANCEL:
        visit.show(questions.cancelled(visit.chat_words), "night")
        return None
    wish = menus.read_wish(press.argument)
    return await _go_on(visit, wish, None) if wish and visit.group.calendar.is_chosen else refusals.stale(visit.t)


async def answer_button(visit: Visit, press: Press) -> Toast:
    night, answer = await _named(visit, press)
    if answer not in ("in", "out"):
        return refusals.stale(visit.t)
    known = (await open_ledger(visit.work, visit.group.id)).number_of(visit.person.id) in night.answers
    if not known and len(night.answers) >= MOST_ANSWERS:
        return screens.too_many_answers(MOST_ANSWERS, visit.t)
    coming = answer == "in"
    night = replace(night, answers=night.answers | {await _enrolled(visit): coming})
    await nights.keep(visit.work, visit.group, replace(night, message=night.message or visit.request.message))
    if coming and not visit.reachable:
        return seats.press_start(start_link(visit.request.bot, Invite.NIGHT, "0"), visit.t)
    return screens.noted(visit.t, coming=coming)


async def change_button(visit: Visit, press: Press) -> Toast | None:
    night, action = await _named(visit, press)
    work, group, zone, t = visit.work, visit.group, visit.group.calendar.zone, visit.chat_words
    if not await _may_change(visit, night):
        return menus.not_yours(visit.t)
    match action:
        case Action.MENU:
            show = visit.reply if visit.request.message == night.message else visit.show
            show(menus.menu(night, zone, t), "night")
        case Action.REAL_CARDS | Action.WITH_THE_BOT:
            changed = replace(night, real_cards=action == Action.REAL_CARDS)
            if changed != night:
                await nights.keep(work, group, changed)
                await nights.tell_of_a_change(work, group, changed)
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


def _read(visit: Visit, text: str) -> typed_time.Reading:
    now = local(visit.work.now, visit.group.calendar.zone)
    return typed_time.read(text, now, day_first=visit.terms.language != "en")


async def _as_typed(visit: Visit, text: str, caller: int | None) -> Toast | None:
    work, group, t = visit.work, visit.group, visit.chat_words
    (wish, or_afternoon, calls_off), planned = _read(visit, text), await nights.of(work, group)
    if calls_off:
        meant = [night for night in planned if (night.usual or not wish.weekly) and wish.day in (None, night.when.day)]
        if not meant:
            return menus.none_planned(visit.t)
        if len(meant) > 1:
            visit.reply(menus.planned(meant, planned.zone, t), "night")
        elif not await _may_change(visit, meant[0]):
            return menus.not_yours(visit.t)
        elif meant[0].usual and wish.day is None:
            visit.reply(menus.menu(meant[0], planned.zone, t), "night")
        else:
            visit.reply(menus.really_off(meant[0], planned.zone, t, for_good=False), "night")
        return None
    if wish == Wish():
        for night in planned:
            if night.posted_in is not None:
                await nights.post(work, group, night, silent=True)
        if planned.single:
            if planned.weekly and planned.weekly.posted_in is None:
                visit.reply(menus.planned([planned.weekly], planned.zone, t), "night")
            return None
    if or_afternoon and wish.day is not None and wish.minute is not None:
        both = [wish.minute, wish.minute + typed_time.NOON]
        if _still_ahead(visit, wish.day, both) == both:
            visit.reply(menus.which_time(replace(wish, minute=None), both, planned.zone, t), "night")
            return None
        wish = replace(wish, minute=both[1])
    return await _go_on(visit, replace(wish, minute=None) if or_afternoon and wish.day is None else wish, caller)


async def _go_on(visit: Visit, wish: Wish, caller: int | None) -> Toast | None:
    """Asks for what the wish still lacks, and plans the night once it is whole."""
    work, t, planned = visit.work, visit.chat_words, await nights.of(visit.work, visit.group)
    zone, today, moved = planned.zone, day_number(local(work.now, planned.zone).date()), planned.find(wish.moves)
    await _check_may_repeat(visit, wish)
    if wish.moves and not moved:
        return screens.gone(visit.t)
    if moved and not await _may_change(visit, moved):
        return menus.not_yours(visit.t)
    if wish.day is None:
        visit.show(menus.which_day(wish, planned, today, t), "night")
        return None
    if wish.day > today + MOST_DAYS_AHEAD:
        return menus.too_far(MOST_DAYS_AHEAD, visit.t)
    if not (times := _still_ahead(visit, wish.day, menus.USUAL_TIMES if wish.minute is None else [wish.minute])):
        return menus.in_the_past(work.now, zone, visit.t)
    if wish.minute is None:
        visit.show(menus.which_time(wish, times, zone, t), "night")
        return None
    when = LocalTime(wish.day, wish.minute)
    if not moved and (taken := planned.weekly if wish.weekly else planned.single):
        if taken.when == when and taken.real_cards == wish.real_cards:
            await _plan(visit, taken, taken)
            return None
        if not await _may_change(visit, taken):
            return menus.already_planned(taken, zone, visit.t)
        wish = replace(wish, real_cards=wish.real_cards or taken.real_cards)
        visit.show(menus.move_instead(taken, wish, when, zone, t), "night")
        return None
    if moved and wish.weekly and planned.weekly not in (None, moved):
        return menus.one_weekly_night(visit.t)
    night = moved or Night(
        nights.new_id(work),
        when,
        await _enrolled(visit) if caller is None else caller,
        visit.request.topic,
        visit.request.topic_name,
    )
    night = replace(night, when=when, usual=when if wish.weekly else night.usual, real_cards=wish.real_cards)
    await _plan(visit, night, moved)
    return None


async def _plan(visit: Visit, night: Night, before: Night | None) -> None:
    work, group, zone = visit.work, visit.group, visit.group.calendar.zone
    if not group.language_settled:
        work.put(GROUP, group.id, group := replace(group, terms=visit.terms, language_settled=True))
    if before:
        work.put(NIGHTS, group.id, (await nights.of(work, group)).without(before))
    is_news = before is None or before.when != night.when
    if before and is_news:
        night = replace(night, answers=dict.fromkeys(night.coming, True))
        await nights.tell_of_a_change(work, group, night)
    if night.usual and night.posted_in is None and night.when.moment(zone) > work.now + NOTICE_SECONDS:
        await nights.keep(work, group, night)
        visit.show(menus.planned([night], zone, visit.chat_words), "night")
        return
    await nights.post(work, group, night, silent=not is_news)
    if (menu := visit.request.message) is not None:
        work.post(Deletion(group.chat, menu, visit.request.topic), f"menu{menu}")


def _still_ahead(visit: Visit, day: int, minutes: Sequence[int]) -> list[int]:
    zone = visit.group.calendar.zone
    return [minute for minute in minutes if LocalTime(day, minute).moment(zone) > visit.work.now]


async def _named(visit: Visit, press: Press) -> tuple[Night, str]:
    """The night that a button names, and the word that follows its id."""
    found = re.fullmatch(r"([0-9]{1,10}) (.+)", press.argument)
    if not found or not (night := (await nights.of(visit.work, visit.group)).find(int(found[1]))):
        raise EarlyAnswer(screens.gone(visit.t))
    return night, found[2]


async def _enrolled(visit: Visit) -> int:
    """The sender's number in the group, by which a night knows them. An anonymous admin's is 0."""
    if visit.account is None:
        return 0
    number = (await open_ledger(visit.work, visit.group.id)).enrol(visit.person)
    await note_group(visit.work, [visit.person], visit.group.id)
    return number


async def _may_change(visit: Visit, night: Night) -> bool:
    ledger = await open_ledger(visit.work, visit.group.id)
    return bool(visit.account and ledger.number_of(visit.person.id) == night.caller) or await visit.is_admin()


async def _check_may_repeat(visit: Visit, wish: Wish) -> None:
    if wish.weekly and not await visit.is_admin():
        raise EarlyAnswer(menus.weekly_needs_an_admin(visit.t))
