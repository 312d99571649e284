"""/table, /leave, /pause and /end, which act on the sender's own table, and ask if that is unclear."""

from collections.abc import Awaitable, Callable

from ...screens import Screen, Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Press, Verb
from ...screens.play import questions, seats
from ...screens.play.ending import CONFIRMED
from ...service import people
from ...service.scores.labels import labelled_at
from ...table import Declined, Stage, Table, Why, match, pauses
from ...table.state import scorekeepers
from ..limits.rates import MOST_TABLES
from ..typed_words import UnreadWords, adds_nothing, table_number
from ..visit import EarlyAnswer, Visit
from . import ending, new_lobby, playing

Act = Callable[[Visit, Table], Awaitable[Toast | None]]


async def show(visit: Visit, text: str) -> Toast | None:
    """/table posts the board again. In a private chat it sends the player's panel, as /hand does."""
    if not visit.private:
        return await _at_their_table(visit, Verb.SHOW, table_number(text))
    if not adds_nothing(text):
        raise UnreadWords
    return await playing.hand(visit, "")


async def leave(visit: Visit, text: str) -> Toast | None:
    return await _at_their_table(visit, Verb.LEAVE_TABLE)


async def pause(visit: Visit, text: str) -> Toast | None:
    return await _at_their_table(visit, Verb.PAUSE)


async def end(visit: Visit, text: str) -> Toast | None:
    return await _at_their_table(visit, Verb.END, table_number(text))


async def table_chosen(visit: Visit, press: Press) -> Toast | None:
    await _check_asker(visit, press)
    table = await visit.table(press.table)
    if press.verb is Verb.END and press.argument.endswith(CONFIRMED):
        return await ending.confirm(visit, table)
    if press.verb is Verb.END and await ending.may_end_alone(visit, table):
        ending.ask(visit, table)
        return None
    toast = await _ACTS[press.verb](visit, table)
    said = (
        Screen(toast.text)
        if toast and visit.private
        else questions.chosen(table.view(), visit.private, visit.chat_words)
    )
    visit.show(said, "which")
    return toast


async def cancel(visit: Visit, press: Press) -> None:
    await _check_asker(visit, press)
    visit.show(questions.cancelled(visit.chat_words), "which")


async def _check_asker(visit: Visit, press: Press) -> None:
    if not (visit.private or press.argument.removesuffix(CONFIRMED) == str(visit.person.id) or await visit.is_admin()):
        raise EarlyAnswer(questions.not_your_question(visit.t))


async def _at_their_table(visit: Visit, verb: Verb, number: int | None = None) -> Toast | None:
    here = await (visit.own_tables() if visit.private else visit.tables_here())
    if number and not (here := [table for table in here if table.number == number]):
        return obstacles.no_such_table(number, visit.t)
    own = _own(visit, here, verb)
    tables = [table for table in here if table in own or _reaches_unseated(visit, table, verb)]
    if verb is Verb.END and any(table.end_votes for table in here if table not in own) and await visit.is_admin():
        # The admin may be answering that table's vote, so offer every table.
        tables = here
    elif not (own or visit.private):
        # A bystander can look at any table, and an admin can end one. Any table will do to refuse anything else.
        may_choose = len(here) > 1 and (verb is Verb.SHOW or (verb is Verb.END and await visit.is_admin()))
        tables = here if may_choose else tables or here[:1]
    if verb is Verb.PAUSE:
        tables = [table for table in tables if table.stage is Stage.PLAYING and table.kind.has_clock] or tables[:1]
    if not tables:
        return obstacles.not_playing(visit.t) if visit.private else obstacles.no_table(visit.t)
    if verb is Verb.END and len(tables) == 1 and await ending.may_end_alone(visit, tables[0]):
        ending.ask(visit, tables[0])
        return None
    # In a private chat, the sender may mean a practice match that has just ended.
    must_confirm = verb is Verb.END and visit.private and tables[0].kind.is_in_group
    loses_only_try = tables[0].kind.has_one_try and verb in (Verb.LEAVE_TABLE, Verb.END)
    if len(tables) == 1 and not must_confirm and not loses_only_try:
        return await _ACTS[verb](visit, tables[0])
    asker = visit.user or 0
    views = [table.view() for table in tables[-MOST_TABLES:]]
    visit.reply(questions.which_table(views, verb, asker, visit.t, private=visit.private), f"{verb}:{asker}")
    return None


def _own(visit: Visit, tables: list[Table], verb: Verb) -> list[Table]:
    """Where the sender sits. /end and /table also mean where they keep the score, or else a table that they left."""
    seated = visit.own_among(tables)
    if visit.account is None or verb not in (Verb.END, Verb.SHOW):
        return seated
    own = [table for table in tables if table in seated or visit.person.id in scorekeepers(table)]
    return own or [table for table in tables if match.has_vote(table, visit.person.id)]


def _reaches_unseated(visit: Visit, table: Table, verb: Verb) -> bool:
    """Without a seat, one can still leave a table that one is joining, and end an empty lobby that one has opened."""
    if visit.account is None or visit.private:
        return False
    if verb is Verb.END:
        return table.stage is Stage.LOBBY and table.opened_by == visit.person.id and not table.present
    return verb is Verb.LEAVE_TABLE and any(person.id == visit.person.id for person in table.joining)


async def _show(visit: Visit, table: Table) -> Toast | None:
    if table.stage is Stage.OVER:
        return await visit.refusal(table, Declined(Why.OVER))
    await new_lobby.repost(visit, table)
    return None


async def _leave(visit: Visit, table: Table) -> Toast | None:
    plays = table.stage is Stage.PLAYING and table.is_seated(visit.person.id)
    gets_a_notice = plays and (table.kind.has_panels or not visit.private)
    await visit.apply(table, people.leave(table, visit.person.id, visit.work.now))
    return None if gets_a_notice else seats.stood_up(await labelled_at(visit.work, table, visit.person), visit.t)


async def _pause(visit: Visit, table: Table) -> Toast | None:
    table = await visit.apply(table, pauses.take_a_break(table, visit.person.id, visit.work.now))
    return seats.now_paused(table.view(), visit.t) if visit.private else None


_ACTS: dict[Verb, Act] = {Verb.SHOW: _show, Verb.LEAVE_TABLE: _leave, Verb.PAUSE: _pause, Verb.END: ending.end}
