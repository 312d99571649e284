"""The changes that /players makes to a roster, and who may make each. Rights are checked at every step."""

import re
import zlib

from msgspec.structs import replace

from ...scoreboard.finding import find, name_key
from ...scoreboard.roster import LONGEST_NAME, MOST_MEMBERS, Member
from ...screens import Screen, Toast
from ...screens.common import obstacles
from ...screens.common.keywords import Keyword
from ...screens.common.names import as_seen
from ...screens.play import refusals
from ...screens.scores import player_changes as said
from ...screens.scores import players
from ...screens.scores.player_buttons import Action, Tapped
from ...service.scores import members
from ...service.scores.ledger_pages import Ledger
from ..typed_words import bare_list, meanings, pattern
from ..visit import EarlyAnswer, Visit

_BETWEEN_NAMES = re.compile(rf"[,;\n\t]|(?:^| )(?:{pattern(Keyword.AND)}|[&+]) ", re.IGNORECASE)


async def check_may_name(visit: Visit) -> None:
    """Adding and naming are open to everyone where the settings are."""
    if not visit.group.anyone_may_set:
        await _check_admin(visit)


async def add(visit: Visit, ledger: Ledger, text: str) -> Toast | None:
    await check_may_name(visit)
    typed = [name for piece in _BETWEEN_NAMES.split(bare_list(text)) if (name := " ".join(piece.split()))]
    if len(typed) > MOST_MEMBERS:
        return said.roster_is_full(visit.t)
    new: dict[str, str] = {}
    known: dict[Member, None] = {}
    for name in typed or [text]:
        if name.startswith("@") or visit.request.picked(name):
            return said.on_telegram(name, visit.t)
        if meanings(name) == [Keyword.ME]:
            return said.on_telegram(visit.person.name, visit.t)
        check_name(visit, name)
        if (found := find(name, ledger.entries)).exact:
            known |= dict.fromkeys(found.members)
        else:
            new.setdefault(name_key(name), name)
    if not members.has_room(ledger, len(new)):
        return said.roster_is_full(visit.t)
    added = await members.add(ledger, *new.values())
    _announce(visit, ledger, said.added(added, list(known), visit.chat_words))
    return None


async def rename(visit: Visit, ledger: Ledger, member: Member, text: str) -> Toast | None:
    await check_may_name(visit)
    check_name(visit, name := " ".join(text.split()))
    for other in ledger.members.values():
        if other != member and name_key(other.person.full_label) == name_key(name):
            return said.name_is_taken(other, visit.t)
    await _rename(visit, ledger, member, name)
    return None


async def change(visit: Visit, ledger: Ledger, tapped: Tapped) -> Toast | None:
    """Makes the change that a button stands for, or asks the question that comes before it."""
    t = visit.chat_words
    match tapped.action, tapped.entries:
        case Action.CLAIM, (entry,):
            return await _claim(visit, ledger, entry)
        case Action.DECLINE, (entry, member):
            if not (visit.account and visit.person.id == member.user):
                await _check_admin(visit)
            visit.show(said.declined(entry, member, t), "claim")
        case Action.ADD, ():
            await check_may_name(visit)
            visit.show(said.ask_for_names(t), "players")
        case Action.NAME, (member,):
            await check_may_name(visit)
            visit.show(said.ask_for_name(member, t), "players")
        case Action.UNNAME, (member,) if member.nickname:
            await check_may_name(visit)
            await _rename(visit, ledger, member, "")
        case _:
            await _check_admin(visit)
            return await _change_by_admin(visit, ledger, tapped)
    return None


async def _change_by_admin(visit: Visit, ledger: Ledger, tapped: Tapped) -> Toast | None:
    admin, t = await visit.labelled_sender(), visit.chat_words
    match tapped.action, tapped.entries:
        case ((Action.RETIRE | Action.BRING_BACK), (member,)):
            ledger.put(member := replace(member, retired=tapped.action is Action.RETIRE))
            _announce(visit, ledger, said.retired(member, admin, t))
            return None
        case ((Action.ASK_TO_ERASE | Action.ERASE), (member,)) if member.has_telegram:
            return said.erases_themselves(member, visit.t)
        case Action.ASK_TO_ERASE, (member,):
            screen = said.erase_question(member, t)
        case Action.ERASE, (member,):
            await members.erase(ledger, member)
            screen = said.erased(admin, t)
        case ((Action.ASK_TO_JOIN | Action.JOIN), (first, second)) if first != second:
            entry, member = (second, first) if first.has_telegram else (first, second)
            await _check_join(visit, ledger, entry, member)
            screen = said.join_question(entry, member, t)
            if tapped.action is Action.JOIN:
                await members.join(ledger, entry, member)
                screen = said.joined(entry, member, ledger.entries[member.number], admin, t)
        case Action.ASK_TO_SEPARATE, (entry,):
            screen = said.separate_question(entry, ledger.entries[entry.joined_to], t)
        case Action.SEPARATE, (entry,):
            await members.separate(ledger, entry)
            screen = said.separated(ledger.entries[entry.number], ledger.entries[entry.joined_to], admin, t)
        case _:
            return refusals.stale(visit.t)
    visit.show(screen, f"member:{tapped.entries[0].number}")
    return None


async def _claim(visit: Visit, ledger: Ledger, entry: Member) -> Toast:
    """The claimant becomes a member, so that the admin's button can name them by their number."""
    claimant = ledger.member_of(visit.person.id)
    if claimant is None and entry.has_telegram:
        return refusals.stale(visit.t)
    if claimant is None:
        (claimant,) = await members.admit(ledger, visit.person)
        entry = ledger.entries[entry.number]  # They may be namesakes, whose labels have just changed.
    await _check_join(visit, ledger, entry, claimant)
    visit.reply(said.claim(entry, claimant, visit.chat_words), f"claim:{claimant.number}")
    return said.claim_sent(visit.t)


async def _rename(visit: Visit, ledger: Ledger, member: Member, name: str) -> None:
    by = await visit.labelled_sender()
    await members.rename(ledger, member, name)
    _announce(visit, ledger, said.renamed(member, ledger.entries[member.number], by, visit.chat_words))


def _announce(visit: Visit, ledger: Ledger, news: Screen) -> None:
    """Posts the news, and turns the card or the prompt that led to it into the list, ready for the next change.

    So a later reply to an answered prompt is only chat.
    """
    request = visit.request
    if menu := request.prompt or request.message:
        visit.edit(menu, players.member_list(ledger.members.values(), 0, visit.chat_words))
    visit.reply(news, f"roster:{zlib.crc32(news.text.encode()):x}")


async def _check_admin(visit: Visit) -> None:
    if not await visit.is_admin():
        raise EarlyAnswer(obstacles.admins_only(visit.t))


async def _check_join(visit: Visit, ledger: Ledger, entry: Member, member: Member) -> None:
    if why := await members.obstacle_to_join(ledger, entry, member):
        raise EarlyAnswer(said.no_join(why, entry, member, visit.t))


def check_name(visit: Visit, name: str) -> None:
    usable = as_seen(name) and name_key(name) and not name_key(name).isdigit() and len(name) <= LONGEST_NAME
    if not usable or name.startswith(("@", "/")):
        raise EarlyAnswer(said.bad_name(name, visit.t))
