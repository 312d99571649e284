"""The Review of a finished round, and for those who played it the coach's verdict and a replay."""

from msgspec.structs import replace

from ...computer.advice.verdict import decisions
from ...rules import read_round
from ...rules.play import as_dealt
from ...screens import Toast, words
from ...screens.common import obstacles
from ...screens.common.buttons import Invite, Press, start_link
from ...screens.common.names import daily_title, own_daily_title
from ...screens.learn import coach, review
from ...screens.play import refusals, seats
from ...screens.play.daily import play_it_first
from ...service.saving import recording_id
from ...service.scores.ledger_pages import open_ledger
from ...store.documents import GROUP, RECORDING, TABLE, Account, Recording
from ...store.letter_sorts import PictureLetter, VerdictLetter
from ...store.outbox import Coaching, Hand
from ...table import Terms
from ..play import daily, practice
from ..visit import EarlyAnswer, Visit


async def review_button(visit: Visit, press: Press) -> Toast | None:
    if not press.table or not press.argument.isdigit():
        return refusals.stale(visit.t)
    if not visit.reachable:
        return seats.press_start(start_link(visit.request.bot, Invite.REVIEW, press.table, press.argument), visit.t)
    await send_review(visit, press.table, press.argument)
    return review.review_sent(visit.t, private=visit.private)


async def send_review(visit: Visit, table: str, number: str) -> None:
    work, person = visit.work, visit.person
    recording = await open_recording(visit, table, number)
    past, t = await _past_round(visit, recording, table, number), words(person.language)
    caption, picture = review.review(past, t, played=person.id in recording.users)
    caption, instead = map(visit.in_their_suits, (caption, review.without_picture(caption, past)))
    topic = visit.request.topic if visit.private else None
    work.post(PictureLetter(person.id, caption, picture, topic, instead=instead), f"review:{table}:{number}")
    if hand := _own_hand(recording, person.id):
        heading, coaching = coach.heading(past, t), Coaching(hand, t.language, person.outlined)
        work.post(VerdictLetter(person.id, heading, coaching, topic, silent=True), f"verdict:{table}:{number}")


async def notation_button(visit: Visit, press: Press) -> None:
    recording = await open_recording(visit, press.table, press.argument)
    past = await _past_round(visit, recording, press.table, press.argument)
    visit.reply(review.notation(past, visit.t), f"notation:{press.table}:{press.argument}")


async def replay_button(visit: Visit, press: Press) -> Toast | None:
    recording = await open_recording(visit, press.table, press.argument)
    if visit.person.id not in recording.users:
        return review.not_your_round(visit.t)
    table = await visit.work.get(TABLE, press.table)
    level = (table.terms if table else Terms()).level
    await practice.replay(visit, as_dealt(read_round(recording.notation)), recording.users, recording.marshals, level)
    return None


async def open_recording(visit: Visit, table: str, number: str) -> Recording:
    """A finished round's recording, if the sender may see its cards. Every way to see them goes through here."""
    work = visit.work
    recording = await work.get(RECORDING, recording_id(table, number))
    if recording is None:
        raise EarlyAnswer(obstacles.no_longer_stored(visit.t))
    if visit.person.id not in recording.users and (visit.private or recording.group != visit.group.id):
        group = await work.get(GROUP, recording.group) if recording.group else None
        if not group or not await visit.request.is_confirmed_in(group.chat):
            raise EarlyAnswer(obstacles.outsider(visit.t))
    if await daily.would_spoil(visit, recording):
        raise EarlyAnswer(play_it_first(visit.t))
    return recording


def _own_hand(recording: Recording, user: int) -> Hand | None:
    """What the coach needs to judge this person's play, or None if they made no decision in this round."""
    if user not in recording.users:
        return None
    seat = recording.users.index(user)
    numbers = [decision.view.public.moves for decision in decisions(read_round(recording.notation), seat)]
    made_for = tuple(number for number in numbers if number in recording.made_for)
    return Hand(recording.notation, seat, made_for) if len(made_for) < len(numbers) else None


async def _past_round(visit: Visit, recording: Recording, table: str, number: str) -> review.PastRound:
    group = await visit.work.get(GROUP, recording.group) if recording.group else None
    players = await visit.work.seats(recording.users, recording.marshals)
    if group:
        ledger = await open_ledger(visit.work, group.id)
        players = tuple(replace(seat, person=seat.person and ledger.labelled(seat.person)) for seat in players)
    title = group.title if group else "" if recording.group else None
    if recording.contest:
        title = own_daily_title(words(visit.person.language)) if title is None else daily_title(title)
    zone = (group or visit.account or Account(visit.person)).calendar.zone
    details = (recording.time, recording.stand_ins, recording.deal, recording.played_out_from)
    return review.PastRound(table, int(number), recording.notation, players, title, *details, zone=zone)
