"""/learn. A lesson needs no table and stores nothing, so it is never scored and can be taken during a match."""

from ...screens import Toast
from ...screens.common.buttons import Press
from ...screens.common.keywords import Keyword
from ...screens.learn import lessons
from ...screens.play import refusals
from ...service.saving import save
from ...table.kinds import Room
from ...table.lessons import EXERCISES, Lesson, first_exercise, judge
from ..play import playing
from ..typed_words import meanings
from ..visit import Visit

_LESSONS: dict[tuple[object, ...], Lesson] = {(): Lesson.TRICKS} | {(lesson.value,): lesson for lesson in Lesson}
_NUMBERS = {str(number): number for number in range(len(EXERCISES))}


async def learn(visit: Visit, text: str) -> Toast | None:
    if (lesson := _LESSONS.get(tuple(word for word in meanings(text) if word is not Keyword.LESSON))) is None:
        return lessons.no_such_lesson(visit.t)
    if not visit.private:
        visit.reply(lessons.offer(lessons.learn_link(visit.request.bot, visit.t, lesson), visit.t), "learn")
        return None
    visit.reply(lessons.question(first_exercise(lesson), visit.person, visit.t), "lesson")
    # If friends are waiting for the sender's move, send the panel again so that the lesson does not hide it.
    for table in await visit.own_tables():
        if (
            table.prompted
            and table.prompted.id == visit.person.id
            and table.kind.is_in_group
            and table.room is Room.LIVE
        ):
            await save(visit.work, playing.send_again(visit, table))
    return None


async def learn_button(visit: Visit, press: Press) -> Toast | None:
    return await learn(visit, "")


async def lesson_button(visit: Visit, press: Press) -> Toast | None:
    person, t = visit.person, visit.t
    place, _, meaning = press.argument.partition("/")
    number, move = _NUMBERS.get(place), lessons.read_move(meaning)
    if press.argument == str(len(EXERCISES)):
        visit.show(lessons.finished(t), "lesson")
    elif press.argument == lessons.TIPS:
        visit.show(lessons.tips(t), "lesson")
    elif number is None:
        return refusals.stale(t)
    elif not meaning:
        visit.show(lessons.question(number, person, t), "lesson")
    elif move is None:
        others = {lessons.HINT: lessons.hint(number, t), lessons.SOLVED: lessons.solved(t), lessons.BLANK: None}
        return others.get(meaning, refusals.stale(t))
    elif why := judge(EXERCISES[number], move):
        return lessons.taken_back(number, move, why, person, t)
    else:
        visit.show(lessons.answer(number, person, t), "lesson")
    return None
