"""Which group's scoreboard a request is about: this chat's, or in private one that the person has played in."""

from collections.abc import Callable

from ...screens import Toast
from ...screens.common.buttons import Verb
from ...screens.play import refusals
from ...screens.scores import ranking
from ...store.documents import GROUP, Group
from ..visit import EarlyAnswer, Membership, Visit

LISTED_GROUPS = 30


async def own_groups(visit: Visit) -> list[Group]:
    ids = visit.private_account().groups[-LISTED_GROUPS:]
    await visit.work.load(*map(GROUP.name, ids))
    return [group for id_ in ids if (group := await visit.work.get(GROUP, id_))]


async def choose(visit: Visit, named: str, verb: Verb, argument: Callable[[str], object]) -> Group | None:
    """The group that the request is about, or None if the person has several and has just been asked which.

    `named` is the group id that a button carries, if any. `argument` turns a group id into its button's argument.
    """
    if not visit.private:
        return visit.group
    groups = [group for group in await own_groups(visit) if named in ("", group.id)]
    if not groups and named:
        raise EarlyAnswer(refusals.stale(visit.t))
    if not groups:
        playing = any(table.venue for table in await visit.own_tables())
        raise EarlyAnswer(ranking.no_groups(visit.t, playing=playing))
    if len(groups) > 1:
        choices = [(group.title, str(argument(group.id))) for group in groups]
        visit.show(ranking.which_group(choices, verb, visit.t), f"which:{verb}")
        return None
    if refusal := await not_for_outsiders(visit, groups[0]):
        raise EarlyAnswer(refusal)
    return groups[0]


async def not_for_outsiders(visit: Visit, group: Group) -> Toast | None:
    """A refusal if Telegram says that the sender has left the group. They have played there, so assume not."""
    gone = await visit.request.membership(group.chat) is Membership.OUTSIDER
    return ranking.not_a_member(group.title, visit.t) if gone else None


def in_buttons(visit: Visit, group: Group) -> str:
    return group.id if visit.private else ""
