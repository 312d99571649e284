"""The gallery's screens of /learn."""

from napoleon_tg.rules import DECK, Pass, Play, legal_bids
from napoleon_tg.screens.learn import lessons
from napoleon_tg.table.lessons import EXERCISES, judge
from tests.support.gallery.matches import BOT


def lesson_screens(person, t):
    yield from (lessons.offer(key, t) for key in (lessons.learn_button(t), lessons.learn_link(BOT, t)))
    yield from (lessons.finished(t), lessons.tips(t), lessons.solved(t), lessons.no_such_lesson(t))
    for number, exercise in enumerate(EXERCISES):
        yield from (lessons.question(number, person, t), lessons.answer(number, person, t), lessons.hint(number, t))
        public = exercise.before.public
        for move in map(Play, DECK) if public.trick else (Pass(), *legal_bids(public)):
            if why := judge(exercise, move):
                yield lessons.taken_back(number, move, why, person, t)
