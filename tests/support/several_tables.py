"""Several tables in one chat, told apart by the table that their buttons name."""

from napoleon_tg.screens.common.buttons import read_press
from tests.support.club import CaseTable, boards
from tests.support.waiting import until

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu", "Max", "Ned", "Oz", "Pia")


def crowd(telegram, count):
    return [telegram.person(name) for name in NAMES[:count]]


def tables_named(message):
    presses = (read_press(button.callback_data or "") for button in message.buttons)
    return {press.table for press in presses if press and press.table}


class Drawn(CaseTable):
    """One of a group's tables, which sees only its own messages."""

    def __init__(self, telegram, group, id_):
        super().__init__(telegram, group)
        self.id = id_

    def add(self, person):
        player = super().add(person)
        is_panel = player._is_panel
        player._is_panel = lambda message: self.id in tables_named(message) and is_panel(message)
        return player

    @property
    def messages(self):
        return [message for message in super().messages if self.id in tables_named(message)]

    @property
    def people(self):
        return [player.person for player in self.players]

    @property
    def names(self):
        return {player.name for player in self.players}

    @property
    def label(self):
        """Such as "Table 2", on the board of one among several."""
        return self.board.text.partition("\n")[0]


async def start_all(lobby, people=None):
    """Taps Start, and returns the tables that are drawn, the largest first."""
    group, people = lobby.group, people or [player.person for player in lobby.players]

    def on_boards():
        return {id_ for board in boards(group) for id_ in tables_named(board)}

    def dealt_to(person):
        # The notice of a rematch names the lobby, which becomes the first table, until its button is cleaned up.
        panels = (message for message in person.chat.bot_messages if not message.find("Leave the rematch"))
        return {id_ for panel in panels for id_ in tables_named(panel)}

    def seats():
        new = on_boards() - earlier
        found = [dealt_to(person) & new for person in people]
        return all(found) and found

    earlier = on_boards()
    message = await lobby.wait_for(lambda: lobby.lobby)
    assert "Your cards" in (await people[0].tap(message, "Start")).text
    tables = {}
    for person, (id_,) in zip(people, await until(seats), strict=True):
        tables.setdefault(id_, Drawn(lobby.telegram, group, id_)).add(person)
    await until(lambda: all(table.on_turn for table in tables.values()))
    return sorted(tables.values(), key=lambda table: -len(table.players))


async def another_lobby(club, group, people, command="/new 1"):
    """Opens a lobby beside a match under way, and seats these people."""
    lobby = CaseTable(club.telegram, group)
    offer = await group.expect(button="Open another table", after=people[0].send(command, group))
    lobby._opened_after = offer
    await people[0].tap(offer, "Open another table")
    await lobby.wait_for(lambda: lobby.lobby)
    for person in people:
        await lobby.seat(person)
    return lobby
