"""/addpoints: an admin brings in old scores, or gives a penalty. The list is shown first, and waits for Confirm."""

from collections import Counter
from collections.abc import Hashable

from msgspec.structs import replace

from ...scoreboard.finding import Found, find, name_key
from ...scoreboard.ledger import Adjustment
from ...scoreboard.points_list import KEEP_SECONDS, MOST_LINES, Flaw, Gain, LeftOut, PointsList
from ...scoreboard.roster import LONGEST_NAME, Member
from ...screens import Toast
from ...screens.common import obstacles
from ...screens.common.buttons import Press
from ...screens.common.names import as_seen
from ...screens.play import questions, refusals
from ...screens.scores import added_points, points_list
from ...screens.scores.history import admin_name
from ...screens.scores.points_list import Action
from ...service.scores import members
from ...service.scores.ledger_pages import Ledger, open_ledger
from ...store.documents import POINTS_LIST
from ...table import Person
from ..visit import Visit
from .finding import members_meant
from .pasted_table import Line, read_table

NEARLY_FULL_MESSAGE = 3900
"""Telegram's apps split a text of over 4096 characters into several messages."""
RECENT_ENTRIES = 10
"""How many entries of /history are searched for the same list."""
_QUOTED = 64


async def add_points(visit: Visit, text: str) -> Toast | None:
    if not await visit.is_admin():
        return obstacles.admins_only(visit.t)
    if sum(bool(line.strip()) for line in text.splitlines()) > MOST_LINES:
        return points_list.too_many_lines(visit.t)
    ledger = await open_ledger(visit.work, visit.group.id)
    lines = read_table(text, lambda name: bool(name) and members_meant(visit, ledger, name).exact)
    if not lines:
        visit.reply(points_list.ask_for_lines(visit.t), "how to add points")
        return None
    gains, left_out = _understood(visit, ledger, lines)
    if not members.has_room(ledger, sum(not isinstance(gain.who, int) for gain in gains)):
        return points_list.too_many_members(visit.t)
    repeats, maybe_cut = await _same_as(ledger, gains), len(text) > NEARLY_FULL_MESSAGE
    listed = PointsList(visit.work.new_table_id(), gains, left_out, repeats=repeats, maybe_cut=maybe_cut)
    if gains:
        # A group has one list at a time, so a list and its corrected copy cannot both be confirmed.
        await visit.work.discard(POINTS_LIST.name(ledger.group))
        visit.work.put(POINTS_LIST, ledger.group, listed, expires_in=KEEP_SECONDS)
        if visit.request.prompt:
            # Without its button the question is closed, and a later reply to it is only chat.
            visit.edit(visit.request.prompt, points_list.how_to(visit.chat_words))
    await _show(visit, ledger, listed, 0)
    return None


async def list_button(visit: Visit, press: Press) -> Toast | None:
    if (read := points_list.read_button(press.argument)) is None:
        return refusals.stale(visit.t)
    if not await visit.is_admin():
        return obstacles.admins_only(visit.t)
    (action, page), work = read, visit.work
    ledger, listed = await open_ledger(work, visit.group.id), await work.get(POINTS_LIST, visit.group.id)
    if listed is None or listed.id != press.table:
        added = [entry for entry in await _recent(ledger) if entry.id == press.table]
        return points_list.already_added(visit.t) if added else points_list.gone(visit.t)
    if action is Action.CANCEL:
        work.delete(POINTS_LIST, ledger.group)
        visit.show(questions.cancelled(visit.chat_words), "points")
        return None
    if action is Action.CONFIRM:
        return await _confirm(visit, ledger, listed)
    if action is not Action.PAGE:
        listed = replace(listed, this_season=action is Action.SEASON_TOO)
        work.put(POINTS_LIST, ledger.group, listed)
    await _show(visit, ledger, listed, page)
    return None


async def _show(visit: Visit, ledger: Ledger, listed: PointsList, page: int) -> None:
    visit.show(points_list.preview(listed, await _people(ledger, listed), page, visit.chat_words), "points")


async def _people(ledger: Ledger, listed: PointsList) -> dict[int, Person]:
    known = [gain.who for gain in listed.gains if isinstance(gain.who, int)]
    return await ledger.people([*known, *(who for line in listed.left_out for who in line.fits)])


async def _confirm(visit: Visit, ledger: Ledger, listed: PointsList) -> Toast | None:
    whos = [gain.who for gain in listed.gains]
    names, newcomers = [who for who in whos if isinstance(who, str)], [who for who in whos if isinstance(who, Person)]
    if any(find(name, ledger.entries).exact for name in names):
        return points_list.roster_changed(visit.t)
    if not members.has_room(ledger, len(names) + len(newcomers)):
        return points_list.too_many_members(visit.t)
    new = [*await members.add(ledger, *names), *await members.admit(ledger, *newcomers)]
    numbers = dict(zip([*names, *newcomers], (member.number for member in new), strict=True))
    points = {gain.who if isinstance(gain.who, int) else numbers[gain.who]: gain.points for gain in listed.gains}
    entry = Adjustment(int(visit.work.now), listed.id, ledger.book.matches + 1, points, listed.this_season)
    await ledger.append(entry)
    visit.work.delete(POINTS_LIST, ledger.group)
    t, admin = visit.chat_words, admin_name(await visit.labelled_sender(), visit.chat_words)
    visit.show(points_list.confirmed(listed, entry.number, await _people(ledger, listed), t), "points")
    visit.reply(
        added_points.told(added_points.Entry(entry, await ledger.people(points)), admin, t), f"points:{entry.id}"
    )
    return None


def _understood(visit: Visit, ledger: Ledger, lines: list[Line]) -> tuple[tuple[Gain, ...], tuple[LeftOut, ...]]:
    """Who gets each line's points, and which lines are left out."""
    found = [Found() if line.flaw else _meant(visit, ledger, line.name, alone=len(lines) == 1) for line in lines]
    named = {each.certain.number for each in found if each.certain}
    read = [_gain(ledger, line, each, named) for line, each in zip(lines, found, strict=True)]
    times = Counter(_identity(each) for each in read if isinstance(each, Gain))
    read = [
        LeftOut(line.text[:_QUOTED], Flaw.TWICE) if isinstance(each, Gain) and times[_identity(each)] > 1 else each
        for line, each in zip(lines, read, strict=True)
    ]
    gains = tuple(each for each in read if isinstance(each, Gain))
    return gains, tuple(each for each in read if isinstance(each, LeftOut))


def _meant(visit: Visit, ledger: Ledger, name: str, *, alone: bool) -> Found:
    """Whom a name means. A number with no name, if it is the only line, is for the person who is replied to."""
    if not name:
        return members_meant(visit, ledger, "") if alone else Found()
    surname, _, first_name = name.rpartition(" ")
    found = members_meant(visit, ledger, name)
    if not found.exact and surname and (turned := find(f"{first_name} {surname}", ledger.entries)).exact:
        return turned
    return found


def _gain(ledger: Ledger, line: Line, found: Found, named: set[int]) -> Gain | LeftOut:
    """`named` holds the members whom other lines mean for certain. A name that only resembles theirs is a new one."""
    text = line.text[:_QUOTED]
    if line.flaw:
        return LeftOut(text, line.flaw)
    if member := found.certain:
        return Gain(line.points, member.number or member.person.unlabelled)
    if not (name_key(line.name) and as_seen(line.name)):
        return LeftOut(text, Flaw.NO_NAME)
    if line.name.startswith("@") and not found.members:
        return LeftOut(text, Flaw.UNKNOWN_USERNAME)
    fits = [member.number for member in found.members or _named_within(ledger, line.name)]
    if found.exact or line.name.startswith("@") or set(fits) - named:
        return LeftOut(text, Flaw.UNCLEAR_NAME, tuple(fits[: points_list.MOST_FITS]))
    return LeftOut(text, Flaw.LONG_NAME) if len(line.name) > LONGEST_NAME else Gain(line.points, line.name)


def _named_within(ledger: Ledger, name: str) -> list[Member]:
    """The members whose name is one of these words, as in "Bruno late", unless a surname shows that it is not them."""
    keys = set(map(name_key, name.split()))
    return [
        member
        for member in ledger.members.values()
        if keys & ({name_key(member.nickname), name_key(member.name or "")} - {""})
        and (not member.surname or len(keys) != 2 or not name.istitle())
    ]


def _identity(gain: Gain) -> Hashable:
    return name_key(gain.who) if isinstance(gain.who, str) else gain.who


async def _same_as(ledger: Ledger, gains: tuple[Gain, ...]) -> int:
    points = {gain.who: gain.points for gain in gains}
    same = [entry for entry in await _recent(ledger) if entry.points == points and entry.id not in ledger.book.void]
    return same[0].number if same else 0


async def _recent(ledger: Ledger) -> list[Adjustment]:
    entries = await ledger.history(range(ledger.book.matches, 0, -1)[:RECENT_ENTRIES])
    return [entry for entry in entries if isinstance(entry, Adjustment)]
