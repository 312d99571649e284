"""What /forgetme asks and answers."""

from ..screen import Screen, Toast, screen
from ..words import Words
from .buttons import Verb, button


def forget_question(t: Words, backup_days: int) -> Screen:
    text = t(
        "Erase your name, your record and your rating in every group? You leave any match that you are in. "
        "This cannot be undone. Messages that are already in chats stay there."
    )
    backups = t(
        "The bot's own backups hold your name for up to {days} days more, or longer after a breakdown.",
        days=backup_days,
    )
    return screen(
        text,
        backups if backup_days else "",
        keyboard=[[button(t("Erase"), Verb.FORGET, "", "yes", "danger"), button(t("Keep"), Verb.FORGET, "", "no")]],
    )


def forgotten(t: Words) -> Toast:
    return Toast(t("Done. Your name and your record are erased."))


def kept(t: Words) -> Toast:
    return Toast(t("Nothing was erased."))
