"""The screens of card nights."""

from msgspec.structs import replace

from napoleon_tg.nights import LocalTime, Night, Nights, Wish
from napoleon_tg.screens import Screen
from napoleon_tg.screens.common import time_zone
from napoleon_tg.screens.nights import call, menus
from napoleon_tg.screens.nights.keywords import night_keywords

ZONE, WHEN = "America/Argentina/Buenos_Aires", LocalTime(27, 21 * 60)


def night_screens(people, lobby, t):
    title, now = lobby.venue.title, WHEN.moment(ZONE)
    single = Night(999_999_999, WHEN, 1, posted_in=-1)
    weekly = replace(single, id=999_999_998, usual=WHEN, real_cards=True, posted_in=None)
    crowd = {number: replace(person, id=number) for number, person in enumerate(people * 5, 1)}
    for count in (0, 3, 4, 6, len(crowd)):
        answers = {who: who <= 16 for who in list(crowd)[:count]}
        yield call.call(replace(weekly, answers=answers), ZONE, {who: crowd[who] for who in answers}, t)
    yield from (call.call(single, ZONE, {}, t, word) for word in (call.has_opened, call.is_off, call.was_missed))
    yield from (call.moved(weekly, ZONE, title, t), call.called_off(single, ZONE, title, t))
    yield from (call.lobby_open(lobby.view(), t), call.stopped_by_itself(t), call.will_write(t), call.gone(t))
    yield from (call.noted(t, coming=True), call.noted(t, coming=False), call.too_many_answers(100, t))

    wish = Wish(WHEN.day, WHEN.minute, moves=single.id)
    yield menus.which_day(Wish(), Nights(ZONE, weekly=weekly), WHEN.day, t)
    yield menus.which_time(wish, menus.USUAL_TIMES, ZONE, t)
    yield menus.planned([single, weekly], ZONE, t)
    for night in (single, weekly):
        yield menus.menu(night, ZONE, t)
        yield menus.move_instead(night, replace(wish, weekly=bool(night.usual)), WHEN, ZONE, t)
        yield menus.really_off(night, ZONE, t, for_good=bool(night.usual))
    yield from (menus.is_off(weekly, weekly, people[0], ZONE, t), menus.is_off(weekly, None, None, ZONE, t))
    yield time_zone.which("UTC", [ZONE] * 6, now, t, why=menus.zone_first(t))
    yield from (menus.already_planned(single, ZONE, t), menus.weekly_needs_an_admin(t), menus.one_weekly_night(t))
    yield from (menus.in_the_past(now, ZONE, t), menus.too_far(120, t), menus.none_planned(t))
    yield Screen(" ".join(way for ways in night_keywords(t).values() for way in ways))
