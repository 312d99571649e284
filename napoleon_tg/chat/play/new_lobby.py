"""Opening a lobby in a group with /new, /tally or Rematch, and asking to be told when the next one opens."""

from msgspec.structs import replace

from ...screens import Toast
from ...screens.common.buttons import Invite, Press, start_link
from ...screens.play import next_game, questions, refusals, seats
from ...service import groups
from ...service.next_game import MOST_WAITING, announce, ask
from ...store.documents import GROUP
from ...table import Change, Speed, Stage, Table, lobby
from ...table.kinds import Room
from ...table.state import scorekeepers
from ..visit import Visit
from . import new_arguments, practice, real_seats, rematches
from .new_arguments import NewArguments
from .tally_names import read_players


async def new(visit: Visit, text: str) -> Toast | None:
    return await _open_or_ask(visit, new_arguments.read_new(text, visit.t))


async def tally(visit: Visit, text: str) -> Toast | None:
    length, named = await read_players(visit, text)
    arguments = NewArguments(length, Room.REAL_CARDS)
    if not length and (table := await real_seats.table_to_fill(visit, await _in_room(visit, Room.REAL_CARDS), named)):
        return await real_seats.seat_named(visit, table, named)
    if (length or named) and (table := await _find_lobby(visit, Room.REAL_CARDS)):
        # The seats come first, so that a refusal leaves the length as it was.
        answer = await real_seats.seat_named(visit, table, named)
        await _open_lobby_as_asked(visit, arguments)
        return answer
    if named:
        return await real_seats.seat_named(visit, await _open_lobby_as_asked(visit, arguments), named)
    return await _open_or_ask(visit, arguments)


async def new_button(visit: Visit, press: Press) -> Toast:
    await _open_or_ask(visit, NewArguments())
    return seats.table_open(visit.t)


async def another(visit: Visit, press: Press) -> Toast:
    if (arguments := new_arguments.read_button(press.argument)) is None:
        return refusals.stale(visit.t)
    await _open_lobby_as_asked(visit, arguments)
    visit.show(questions.opened(await visit.labelled_sender() or visit.person, visit.chat_words), "another")
    return seats.table_open(visit.t)


async def rematch(visit: Visit, press: Press) -> Toast | None:
    old = await visit.find(press.table)
    if visit.private:
        if old is None or not old.kind.offers_private_rematch:
            return refusals.stale(visit.t)
        return await practice.again(visit, old)
    if old is None or old.ending is None:
        return await new_button(visit, press)
    user, room = visit.person.id, _room(visit, old.room)
    playing = [table for table in await _in_room(visit, room) if table.stage is Stage.PLAYING]
    kept = [table for table in playing if user in scorekeepers(table) and old.id in table.rematch_of]
    # A person can play several slow matches at once, but only one that is live.
    if kept or any(room is not Room.SLOW or old.id in table.rematch_of for table in visit.own_among(playing)):
        return seats.under_way(visit.t)
    table = await _find_lobby(visit, room)
    if table is None:
        table = await _open_lobby_as_asked(visit, NewArguments(old.terms.length, old.room), old.topic_name)
        table = await visit.apply(table, Change(replace(table, own_length=old.own_length, own_speed=old.own_speed)))
        table = table if old.kind.is_dealt else await real_seats.seat_again(visit, table, old)
    else:
        table = await repost(visit, table)
    if rematches.brings_the_others(old, table, user, visit.work.now):
        table = await rematches.bring(visit, old, table)
    if table.is_seated(user) or (user in scorekeepers(old) and not old.is_seated(user)):
        return seats.table_open(visit.t)
    return await seat_tapper(visit, table)


async def next_game_button(visit: Visit, press: Press) -> Toast:
    if table := await _find_lobby(visit, _room(visit, None)):
        await repost(visit, table)
        return next_game.open_now(visit.t)
    if len(visit.group.waiting) >= MOST_WAITING and visit.person.id not in visit.group.waiting:
        return next_game.too_many_waiting(visit.t)
    assert visit.account is not None
    await ask(visit.work, visit.group, visit.account)
    if visit.reachable:
        return next_game.promised(visit.t)
    return seats.press_start(start_link(visit.request.bot, Invite.NEXT_GAME, "0"), visit.t)


async def seat_tapper(visit: Visit, table: Table) -> Toast:
    """Seats the sender. A bot cannot write first, so a newcomer who needs cards is sent to its private chat."""
    if not table.kind.is_dealt:
        return await real_seats.join(visit, table)
    if table.stage is Stage.LOBBY and not visit.reachable:
        if table.seat_of(visit.person.id) is None:
            await visit.apply(table, lobby.knock(table, visit.person))
        return seats.press_start(start_link(visit.request.bot, Invite.JOIN, table.id), visit.t)
    await visit.apply(table, lobby.join(table, visit.person))
    return seats.joined(table.view(), visit.t)


async def repost(visit: Visit, table: Table) -> Table:
    return await visit.apply(table, Change(replace(table, reposts=table.reposts + 1)))


async def _open_or_ask(visit: Visit, arguments: NewArguments | Toast) -> Toast | None:
    """Opens a lobby, but asks first if a match is under way: the sender may just not have seen that match."""
    if isinstance(arguments, Toast):
        return arguments
    tables = await _in_room(visit, room := _room(visit, arguments.room))
    if not tables or any(table.stage is Stage.LOBBY for table in tables):
        await _open_lobby_as_asked(visit, arguments)
    else:
        visit.reply(questions.another_table(room, str(arguments), visit.chat_words), f"another:{room}")
        await repost(visit, (visit.own_among(tables) or tables)[-1])
    return None


async def _open_lobby_as_asked(visit: Visit, arguments: NewArguments, topic_name: str = "") -> Table:
    """Opens this topic's lobby for that kind of table, or updates the open one, and posts it as a new message."""
    work, room = visit.work, _room(visit, arguments.room)
    stored = await _find_lobby(visit, room)
    table = replace(stored, reposts=stored.reposts + 1) if stored else await _new_table(visit, room, topic_name)
    table = replace(table, terms=replace(table.terms, length=arguments.length or table.terms.length))
    own_length, own_speed = table.own_length or bool(arguments.length), table.own_speed or arguments.room is Room.SLOW
    table = replace(table, own_length=own_length, own_speed=own_speed)
    table = await visit.apply(table, Change(table))
    if stored is None:
        group = replace(visit.group, terms=visit.terms, language_settled=True)
        group = group.with_tables(visit.request.topic, table.id)
        work.put(GROUP, group.id, group)
        if table.kind.is_dealt:
            await announce(work, group, table.view(), visit.request.bot)
    return table


async def _new_table(visit: Visit, room: Room, topic_name: str) -> Table:
    work, request = visit.work, visit.request
    terms = replace(visit.terms, speed=Speed.DAILY) if room is Room.SLOW else visit.terms
    table = groups.new_lobby(work, visit.group, request.topic, terms, room, visit.user)
    table = replace(table, topic_name=request.topic_name or topic_name)
    return await real_seats.kept_by_sender(visit, table)


def _room(visit: Visit, asked_for: Room | None) -> Room:
    if asked_for in (Room.SLOW, Room.REAL_CARDS):
        return asked_for
    return Room.SLOW if visit.terms.speed is Speed.DAILY else Room.LIVE


async def _in_room(visit: Visit, room: Room) -> list[Table]:
    """This topic's live tables of one kind. An unreadable one is skipped, so that the group can still play."""
    return [
        table for table in await visit.work.tables(visit.group.tables_in(visit.request.topic)) if table.room is room
    ]


async def _find_lobby(visit: Visit, room: Room) -> Table | None:
    return next((table for table in await _in_room(visit, room) if table.stage is Stage.LOBBY), None)
