"""Ending one table: a player's vote, or the decision of an admin who has no vote."""

from ...screens import Toast
from ...screens.common.buttons import Press
from ...screens.play import ending, seats
from ...service import letters
from ...service.scores.labels import labelled_at
from ...table import Stage, Table, match
from ...table.events import Voted
from ..visit import Membership, Visit


async def may_end_alone(visit: Visit, table: Table) -> bool:
    """Whether the sender is an admin with no vote in this match. An anonymous admin passes, until they tap."""
    return table.stage is Stage.PLAYING and not match.has_vote(table, visit.user) and await _is_admin(visit, table)


def ask(visit: Visit, table: Table) -> None:
    visit.show(ending.question(table.view(), visit.user or 0, visit.chat_words), f"end:{table.id}")


async def confirm(visit: Visit, table: Table) -> Toast | None:
    """Answers the question with yes. The tap says who an anonymous admin is, and they may have a vote after all."""
    said = ending.ended_by if await may_end_alone(visit, table) else ending.has_one_vote
    toast = await end(visit, table)
    visit.show(
        said(table.view(), await labelled_at(visit.work, table, visit.person), visit.chat_words), f"end:{table.id}"
    )
    return toast


async def end(visit: Visit, table: Table) -> Toast | None:
    user = visit.user
    repeated = user in table.end_votes
    admin = await _is_admin(visit, table) if table.stage is Stage.LOBBY else await may_end_alone(visit, table)
    table = await visit.apply(table, match.ask_to_end(table, user, admin=admin, now=visit.work.now))
    if table.stage is Stage.OVER:
        return None
    if repeated and not visit.private:
        # A repeated vote changes nothing, so without this it would get no answer.
        letters.tell(visit.work, table, table.view(), Voted(visit.person, True))
    return seats.vote_counted(table.view(), visit.t) if visit.private else None


async def vote(visit: Visit, press: Press) -> None:
    table, agrees = await visit.table(press.table), press.argument == "yes"
    if agrees and await may_end_alone(visit, table):
        visit.reply(ending.question(table.view(), visit.person.id, visit.chat_words), f"end:{table.id}")
    else:
        await visit.apply(table, match.vote(table, visit.person.id, agrees, visit.work.now))


async def _is_admin(visit: Visit, table: Table) -> bool:
    if not visit.private:
        return await visit.is_admin()
    return table.venue is not None and await visit.request.membership(table.venue.chat) is Membership.ADMIN
