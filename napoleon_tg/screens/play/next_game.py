"""The messages for someone who wants to be told when a group's next lobby opens."""

from ...table import TableView
from ..common.buttons import Invite, Verb, button, start_link
from ..common.names import table_title
from ..screen import Button, Screen, Toast, screen
from ..words import Words
from .lobby import lobby_heading


def next_game_button(t: Words) -> Button:
    return button(t("🔔 Next game"), Verb.NEXT_GAME)


def promised(t: Words) -> Toast:
    return Toast(t("I will write to you when the next lobby opens."))


def open_now(t: Words) -> Toast:
    return Toast(t("A lobby is open now, at the foot of the chat."))


def too_many_waiting(t: Words) -> Toast:
    return Toast(t("Too many are waiting already. Send /new to open a lobby."))


def lobby_open(table: TableView, bot: str, t: Words) -> Screen:
    text = t("🔔 A lobby has opened in <b>{group}</b>.", group=table_title(table, t))
    join = Button(t("Join"), url=start_link(bot, Invite.JOIN, table.id), style="primary")
    return screen(text, lobby_heading(table, t), keyboard=[[join]])
