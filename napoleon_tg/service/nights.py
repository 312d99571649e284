"""A group's card nights: saving a plan, keeping its message up to date, and opening the lobby at the hour."""

from collections.abc import Callable

from msgspec.structs import replace

from ..nights import EVENING_SECONDS, LATEST_SECONDS, MOST_UNATTENDED, Night, Nights, Unanswered
from ..scoreboard.roster import member_behind
from ..screens import Screen, Words, words
from ..screens.nights import call as screens
from ..store.documents import ACCOUNT, GROUP, NIGHTS, TABLE, Group
from ..store.letter_sorts import Deletion, MenuEdit, TextLetter
from ..table import Change, Person, Speed, Stage, Table, Terms, lobby
from ..table.kinds import Room
from . import groups, next_game
from .saving import save
from .scores.ledger_pages import open_ledger
from .work import Work, words_of

RECEIPT = "night"


async def of(work: Work, group: Group) -> Nights:
    return replace(await work.get(NIGHTS, group.id) or Nights(""), zone=group.calendar.zone)


def new_id(work: Work) -> int:
    return work.rng.randrange(1, 10**9)


async def keep(work: Work, group: Group, night: Night) -> None:
    """Saves a night, and edits its message if it has one."""
    work.put(NIGHTS, group.id, (await of(work, group)).with_night(night))
    if night.posted_in is not None:
        await _show(work, group, night)


async def post(work: Work, group: Group, night: Night, *, silent: bool = False) -> None:
    """Saves a night, and posts its message at the foot of the chat in place of any earlier one."""
    delete_message(work, night)
    night = replace(night, posted_in=group.chat, message=None)
    work.put(NIGHTS, group.id, (await of(work, group)).with_night(night))
    await _show(work, group, night, silent=silent)


async def refresh(work: Work, group_id: str) -> None:
    """Follows a change of the group's time zone, language or chat."""
    if (stored := await work.get(NIGHTS, group_id)) and (group := await work.get(GROUP, group_id)):
        work.put(NIGHTS, group_id, replace(stored, zone=group.calendar.zone))
        for night in stored:
            await keep(work, group, night)
            if stored.zone != group.calendar.zone:
                await tell_of_a_change(work, group, night)


async def forget_the_erased(work: Work, group_id: str) -> None:
    if (stored := await work.get(NIGHTS, group_id)) and (group := await work.get(GROUP, group_id)):
        known = (await open_ledger(work, group_id)).entries
        for night in stored:
            if erased := night.answers.keys() - known.keys():
                await keep(work, group, night.without(erased))


async def withdraw(work: Work, group: Group, user: int) -> None:
    """Takes back the answers of someone who has left the group."""
    for night in await of(work, group):
        if own := [who for who, person in (await _people(work, group, night)).items() if person.id == user]:
            await keep(work, group, night.without(own))


async def rewind(work: Work, group_id: str) -> None:
    """Brings back a weekly night that a fast clock has carried ahead."""
    stored = await work.get(NIGHTS, group_id)
    if stored and stored.weekly and (coming := stored.weekly.rewound(new_id(work), stored.zone, work.now)):
        delete_message(work, stored.weekly)
        work.put(NIGHTS, group_id, stored.with_night(coming))


async def sent(work: Work, chat: int, night_id: str, message: int) -> None:
    """Records the id of a night's message. Any other message of that night is deleted."""
    group = await work.group_at(chat)
    if group and (night := (nights := await of(work, group)).find(int(night_id))):
        if (night.posted_in, night.message) != (chat, message):
            delete_message(work, night)
        work.put(NIGHTS, group.id, nights.with_night(replace(night, posted_in=chat, message=message)))


async def close(
    work: Work, group: Group, night: Night, last_word: screens.LastWord, *, for_good: bool = False
) -> Night | None:
    """Takes a night out of the plan, and returns the next week's, which takes its place."""
    nights = await of(work, group)
    following = None if for_good else night.following(new_id(work), nights.zone, work.now)
    work.put(NIGHTS, group.id, nights.with_night(following) if following else nights.without(night))
    if night.posted_in is not None:
        await _show(work, group, night, last_word)
    return following


async def tell_of_a_change(work: Work, group: Group, night: Night, *, silent: bool = False) -> None:
    zone = group.calendar.zone
    await tell(work, group, night, lambda t: screens.moved(night, zone, group.title, t), str(night.id), silent=silent)


async def tell(
    work: Work, group: Group, night: Night, said: Callable[[Words], Screen], about: str, *, silent: bool = False
) -> set[int]:
    """Writes to those who are in, and returns their user ids."""
    users = {person.id for who, person in (await _people(work, group, night)).items() if night.answers[who]}
    await work.load(*map(ACCOUNT.name, users))
    for user in users:
        if (account := await work.account(user)) and account.reachable:
            work.post(TextLetter(user, said(words_of(account.person)), silent=silent), f"night:{about}")
    return users


def delete_message(work: Work, night: Night) -> None:
    if night.posted_in is not None and night.message is not None:
        work.post(Deletion(night.posted_in, night.message, night.topic), f"delete:{night.message}")


async def go_on(work: Work, group_id: str) -> None:
    """Does the one thing that is due first. If more is due, the timer calls this again."""
    group, nights = await work.get(GROUP, group_id), await work.get(NIGHTS, group_id)
    if group is None or nights is None:
        work.set_timer(NIGHTS.name(group_id), None)
        return
    night = min(nights, key=lambda night: night.due(nights.zone))
    late = work.now - night.when.moment(nights.zone)
    if night.last_week and (late >= 0 or night.last_week.began + EVENING_SECONDS <= work.now):
        await _judge_last_week(work, group, night, night.last_week)
    elif late > LATEST_SECONDS:
        await close(work, group, replace(night, missed_at=work.now), screens.was_missed)
    elif late >= 0:
        await _begin(work, group, night)
    else:
        await post(work, group, night)


async def _begin(work: Work, group: Group, night: Night) -> None:
    room = Room.REAL_CARDS if night.real_cards else Room.LIVE
    open_ = [table for table in await work.tables(group.tables_in(night.topic)) if table.stage is Stage.LOBBY]
    if table := next((table for table in open_ if table.room is room), None):
        await save(work, Change(table := lobby.waiting_from(replace(table, reposts=table.reposts + 1), work.now)))
    else:
        await save(work, Change(table := _new_lobby(work, group, night, room)))
        work.put(GROUP, group.id, group := group.with_tables(night.topic, table.id))
    view = table.view()
    told = await tell(work, group, night, lambda t: screens.lobby_open(view, t), table.id)
    if table.kind.is_dealt:
        await next_game.announce(work, group, view, work.bot, but=told)
    work.journal.append(f"group {group.id}: a night has begun")
    if following := await close(work, group, night, screens.has_opened):
        last_week = None if night.answers else Unanswered(work.now, table.id)
        await keep(
            work, group, replace(following, last_week=last_week, unattended=night.unattended if last_week else 0)
        )


def _new_lobby(work: Work, group: Group, night: Night, room: Room) -> Table:
    """People who meet at an hour play live, also in a group whose usual clock is a day a move."""
    slow = group.terms.speed is Speed.DAILY
    terms = replace(group.terms, speed=Terms().speed) if slow else group.terms
    return replace(
        groups.new_lobby(work, group, night.topic, terms, room, None), topic_name=night.topic_name, own_speed=slow
    )


async def _judge_last_week(work: Work, group: Group, night: Night, last_week: Unanswered) -> None:
    table, board = await work.get(TABLE, last_week.table), (await open_ledger(work, group.id)).book.board
    played = bool(table and (table.deals or table.sheet)) or board.night.last_round >= last_week.began
    night = replace(night, last_week=None, unattended=0 if played else night.unattended + 1)
    if night.unattended < MOST_UNATTENDED:
        await keep(work, group, night)
    else:
        await close(work, group, night, screens.is_off, for_good=True)
        work.post(TextLetter(group.chat, screens.stopped_by_itself(words(group.terms.language)), night.topic))


async def _people(work: Work, group: Group, night: Night) -> dict[int, Person]:
    entries = (await open_ledger(work, group.id)).entries if night.answers else {}
    return {who: member.person for who in night.answers if (member := member_behind(entries, who))}


async def _show(
    work: Work, group: Group, night: Night, last_word: screens.LastWord | None = None, *, silent: bool = True
) -> None:
    people, t = await _people(work, group, night), words(group.terms.language)
    screen, receipt = screens.call(night, group.calendar.zone, people, t, last_word), f"{RECEIPT}:{night.id}"
    if night.message is not None and night.posted_in == group.chat:
        work.post(MenuEdit(group.chat, screen, night.message, night.topic, receipt), receipt)
    else:
        work.post(TextLetter(group.chat, screen, night.topic, calls=not silent, receipt=receipt), receipt)
