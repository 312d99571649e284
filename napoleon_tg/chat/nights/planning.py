"""/night, and the questions by which a card night is called or moved."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from ...nights import HOUR, NOTICE_SECONDS, Asked, LocalTime, Night, Wish
from ...screens import Toast
from ...screens.common import places, time_zone
from ...screens.common.buttons import Press
from ...screens.nights import call as screens
from ...screens.nights import menus
from ...screens.play import questions, refusals
from ...service import nights
from ...store.documents import GROUP, NIGHTS
from ...store.letter_sorts import Deletion
from ...zones import day_number, local
from ..limits.rates import RINGING
from ..typed_words import UnreadWords
from ..visit import EarlyAnswer, Visit
from . import typed_time
from .planned import ask_to_call_off, enrolled, may_change

MOST_DAYS_AHEAD = 120


async def night_command(visit: Visit, text: str) -> Toast | None:
    work, group = visit.work, visit.group
    if group.calendar.is_chosen:
        return await _as_typed(visit, text, None)
    reading = _read(visit, text)
    if reading.calls_off:
        return menus.none_planned(visit.t)
    await _check_may_repeat(visit, reading.wish)
    asked = Asked(text[:200], await enrolled(visit), work.now)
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
    if visit.work.now >= asked.time + HOUR:
        return None
    try:
        return await _as_typed(below, asked.words, asked.caller)
    except UnreadWords:
        # The words were read in UTC, and perhaps in another language, so they may make no sense here.
        return await _go_on(below, Wish(), asked.caller)


async def wish_button(visit: Visit, press: Press) -> Toast | None:
    if press.argument == menus.CANCEL:
        visit.show(questions.cancelled(visit.chat_words), "night")
        return None
    wish = menus.read_wish(press.argument)
    return await _go_on(visit, wish, None) if wish and visit.group.calendar.is_chosen else refusals.stale(visit.t)


def _read(visit: Visit, text: str) -> typed_time.Reading:
    now = local(visit.work.now, visit.group.calendar.zone)
    return typed_time.read(text, now, day_first=visit.terms.language != "en")


async def _as_typed(visit: Visit, text: str, caller: int | None) -> Toast | None:
    work, group, t = visit.work, visit.group, visit.chat_words
    (wish, or_afternoon, calls_off), planned = _read(visit, text), await nights.of(work, group)
    if calls_off:
        return await ask_to_call_off(visit, wish)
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
    if moved and not await may_change(visit, moved):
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
        return await _offer_to_move(visit, taken, wish, when)
    if moved and wish.weekly and planned.weekly not in (None, moved):
        return menus.one_weekly_night(visit.t)
    night = moved or Night(
        nights.new_id(work),
        when,
        await enrolled(visit) if caller is None else caller,
        visit.request.topic,
        visit.request.topic_name,
    )
    night = replace(night, when=when, usual=when if wish.weekly else night.usual, real_cards=wish.real_cards)
    await _plan(visit, night, moved)
    return None


async def _offer_to_move(visit: Visit, taken: Night, wish: Wish, when: LocalTime) -> Toast | None:
    """A group has one night of each sort. Asking for the very same one only shows it again."""
    zone = visit.group.calendar.zone
    if taken.when == when and taken.real_cards == wish.real_cards:
        await _plan(visit, taken, taken)
    elif await may_change(visit, taken):
        wish = replace(wish, real_cards=wish.real_cards or taken.real_cards)
        visit.show(menus.move_instead(taken, wish, when, zone, visit.chat_words), "night")
    else:
        return menus.already_planned(taken, zone, visit.t)
    return None


async def _plan(visit: Visit, night: Night, before: Night | None) -> None:
    work, group, zone = visit.work, visit.group, visit.group.calendar.zone
    if not group.language_settled:
        work.put(GROUP, group.id, group := replace(group, terms=visit.terms, language_settled=True))
    if before:
        work.put(NIGHTS, group.id, (await nights.of(work, group)).without(before))
    silent = before is not None
    if before and before.when != night.when:
        silent = not visit.request.may(RINGING)
        night = replace(night, answers=dict.fromkeys(night.coming, True))
        await nights.tell_of_a_change(work, group, night, silent=silent)
    if night.usual and night.posted_in is None and night.when.moment(zone) > work.now + NOTICE_SECONDS:
        await nights.keep(work, group, night)
        visit.show(menus.planned([night], zone, visit.chat_words), "night")
        return
    await nights.post(work, group, night, silent=silent)
    if (menu := visit.request.message) is not None:
        work.post(Deletion(group.chat, menu, visit.request.topic), f"menu{menu}")


def _still_ahead(visit: Visit, day: int, minutes: Sequence[int]) -> list[int]:
    zone = visit.group.calendar.zone
    return [minute for minute in minutes if LocalTime(day, minute).moment(zone) > visit.work.now]


async def _check_may_repeat(visit: Visit, wish: Wish) -> None:
    if wish.weekly and not await visit.is_admin():
        raise EarlyAnswer(menus.weekly_needs_an_admin(visit.t))
