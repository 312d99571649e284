"""/learn is one message, which is edited from exercise to exercise. It uses the text and buttons of a real panel.

The keyboard keeps its shape from a question to its answer, and Continue appears where there was only a gap.
"""

from collections.abc import Callable
from typing import assert_never

from msgspec.structs import replace

from ...computer import Level
from ...computer.advice.reasons import Count, TooFew
from ...computer.taught import count_hand
from ...rules import Bid, Play, Refusal, Round
from ...rules.refusals import IllegalMove
from ...table import MIN_PLAYERS, Person, PlayerView, Seat, Stage, Table, Terms
from ...table.gestures import PickBid
from ...table.lessons import EXERCISES, Exercise, Lesson, Mistake, Move, card_to_beat
from ...table.lobby import among_computers
from ..common import phrases
from ..common.buttons import GAP, Invite, Verb, button, read_gesture, read_press, start_link, write_gesture
from ..common.phrases import face, symbol
from ..play.moves import step_of
from ..play.refusals import refused
from ..play.round_text import names_in_play, round_text
from ..screen import Button, Keyboard, Screen, Toast, bold, dotted, screen
from ..words import Words
from .lesson_text import title, wordings
from .reasons import sentence
from .tips import calling, counting

HINT, SOLVED, BLANK = "hint", "solved", "gap"
"""A lesson's button carries the exercise's number, a slash, and then either a move or one of these."""
TIPS = "tips"
"""What the button for the page on bidding carries."""
BID_ROWS = 2


def learn_button(t: Words) -> Button:
    return button(t("📚 Learn in 5 min"), Verb.LEARN)


def learn_link(bot: str, t: Words, lesson: Lesson = Lesson.TRICKS) -> Button:
    return Button(t("📚 Learn in 5 min") + " ↗", url=start_link(bot, Invite.LEARN, str(lesson.value)))


def offer(key: Button, t: Words) -> Screen:
    return screen(t("New to Napoleon? Five short lessons teach it, a move at a time."), keyboard=[[key]])


def question(number: int, person: Person, t: Words) -> Screen:
    exercise, said = EXERCISES[number], wordings(t)[number]
    view = _view(exercise, exercise.before, person)

    def key(shown: Button, move: Move | None) -> Button:
        return _lesson_button(shown.label, number, write_gesture(move) if move else BLANK, shown.style)

    keyboard = [*_moves(view, key, t), [_lesson_button(t("💡 Hint"), number, HINT), _lesson_button(GAP, number, BLANK)]]
    rows, stakes = _position(exercise, view, t)
    return screen([_heading(exercise, t), said.rule], rows, [stakes, bold(said.task)], keyboard=keyboard)


def answer(number: int, person: Person, t: Words) -> Screen:
    exercise = EXERCISES[number]

    def key(shown: Button, move: Move | None) -> Button:
        if move != exercise.right:
            return _lesson_button(shown.label, number, SOLVED)
        return _lesson_button(GAP if isinstance(move, Play) else f"✓ {shown.label}", number, BLANK)

    onward = button(t("Continue ›"), Verb.LESSON, "", number + 1, "success")
    keyboard = [*_moves(_view(exercise, exercise.before, person), key, t), [_lesson_button(GAP, number, BLANK), onward]]
    rows, stakes = _position(exercise, _view(exercise, _just_after_the_move(exercise), person), t)
    praise = t("✅ <b>Right.</b> {why}", why=wordings(t)[number].praise)
    return screen(_heading(exercise, t), rows, [stakes, praise], keyboard=keyboard)


def finished(t: Words) -> Screen:
    practice = button(t("Practise with hints"), Verb.PRACTICE, "", f"{MIN_PLAYERS} {Level.EASY}", "primary")
    return screen(
        bold(t("🎓 You are ready to play")),
        phrases.gist(t),
        calling(t),
        keyboard=[[practice], [button(t("How to bid"), Verb.LESSON, "", TIPS), button(t("How to play"), Verb.RULES)]],
    )


def tips(t: Words) -> Screen:
    return screen(bold(t("How to bid")), *counting(t), keyboard=[[button(t("Back"), Verb.LESSON, "", len(EXERCISES))]])


def taken_back(number: int, move: Move, why: IllegalMove | Mistake, person: Person, t: Words) -> Toast:
    exercise = EXERCISES[number]
    if isinstance(why, Refusal):
        reason = refused(why, _view(exercise, exercise.before, person).table, t).text
    else:
        reason = _reason(exercise, move, why, t)
    return Toast(f"{reason}\n\n" + t("↩️ Taken back: try again."), alert=True)


def hint(number: int, t: Words) -> Toast:
    return Toast(t("💡 Tap {move}.", move=_named(EXERCISES[number].right, t)))


def solved(t: Words) -> Toast:
    return Toast(t("That one is done. Tap Continue."))


def no_such_lesson(t: Words) -> Toast:
    return Toast(t("There are five lessons. Try /learn, or <code>/learn 3</code> for the third."))


def _reason(exercise: Exercise, move: Move, mistake: Mistake, t: Words) -> str:
    named = _named(move, t)
    match mistake:
        case Mistake.TOO_LOW:
            return t("{card} does not beat {best}.", card=named, best=face(card_to_beat(exercise)))
        case Mistake.WRONG_SUIT:
            return t("{card} is neither the suit led nor a trump, so it cannot win.", card=named)
        case Mistake.THROWN_AWAY:
            return t(
                "{card} does not beat {best}, so give up your lowest card of the suit instead.",
                card=named,
                best=face(card_to_beat(exercise)),
            )
        case Mistake.OVERPAID:
            return t("{card} takes the trick, but so does a lower card. Save it for later.", card=named)
        case Mistake.BEATS_OWN_SIDE:
            return t(
                "Your side is already winning with {best}. Save {card} for another trick.",
                card=named,
                best=face(card_to_beat(exercise)),
            )
        case Mistake.TOO_TIMID:
            return t("Your hand is good enough to bid. Count it with your longest suit as trump.")
        case Mistake.TOO_BOLD:
            assert isinstance(move, Bid)
            count = count_hand(exercise.before.view(exercise.seat), move.strain)
            return f"{sentence(Count(move.strain, count), t)} {sentence(TooFew(move), t)}"
        case _:
            assert_never(mistake)


def _named(move: Move, t: Words) -> str:
    if isinstance(move, Play):
        return face(move.card)
    return phrases.short_bid(move, t) if isinstance(move, Bid) else t("Pass")


def _heading(exercise: Exercise, t: Words) -> str:
    place = t("📚 Lesson {number} of {total}", number=exercise.lesson.value, total=len(Lesson))
    return dotted(bold(place), title(exercise.lesson, t))


def _view(exercise: Exercise, round_: Round, person: Person) -> PlayerView:
    seats = among_computers(Seat(person), exercise.seat, round_.public.players)
    table = Table(id="", venue=None, terms=Terms(), turn_seconds=0, stage=Stage.PLAYING, seats=seats, round=round_)
    return table.player_view(exercise.seat)


def _just_after_the_move(exercise: Exercise) -> Round:
    """The round after the right move, with its trick or auction still on the table."""
    public = exercise.after.public
    if public.tricks:
        return replace(exercise.after, public=replace(public, trick=public.tricks[-1]))
    return replace(exercise.after, public=replace(public, phase=exercise.before.public.phase))


def _position(exercise: Exercise, view: PlayerView, t: Words) -> tuple[list[str], str]:
    """The panel's rows of text, and those parts of the stakes that the lessons have explained so far."""
    names = names_in_play(view.table, t)
    text, highest = round_text(view.table, names, t), view.own.public.highest
    if exercise.lesson is Lesson.BIDDING:
        assert highest and highest.bid
        state = t("Highest: {bid} by {name}", bid=bold(phrases.short_bid(highest.bid, t)), name=names[highest.seat])
        return [state, t("Your hand:"), *phrases.hand_lines(view.own.hand)], ""
    if exercise.lesson >= Lesson.MAGIC_CARD:
        return text.rows, dotted(*text.stakes)
    trump = view.own.public.trump
    return text.rows, t("trump {suit}", suit=symbol(trump)) if trump else ""


def _moves(view: PlayerView, key: Callable[[Button, Move | None], Button], t: Words) -> Keyboard:
    """The panel's buttons, turned into a lesson's. A bid needs no Confirm here, since a wrong one is taken back."""
    own = view.own
    rows = step_of(view, True, len(own.public.tricks), t).keyboard
    keys = [[(shown, _move_of(shown)) for shown in row if shown] for row in rows]
    if own.public.trick is None:
        bids = [row for row in keys[:-1] if any(move for _, move in row)]
        keys = [*bids[:BID_ROWS], [(shown, move) for shown, move in keys[-1] if move]]
    return [[key(shown, move) for shown, move in row] for row in keys]


def read_move(text: str) -> Move | None:
    gesture = read_gesture(text)
    return gesture.bid if isinstance(gesture, PickBid) else gesture if isinstance(gesture, Move) else None


def _move_of(shown: Button) -> Move | None:
    press = read_press(shown.data or "")
    return read_move(press.argument) if press else None


def _lesson_button(label: str, number: int, meaning: str, style: str | None = None) -> Button:
    return button(label, Verb.LESSON, "", f"{number}/{meaning}", style)
