"""The greeting and the help."""

from ...rules import STAKES
from ..learn.lessons import learn_button
from ..screen import Button, Keyboard, Screen, dotted, plain, screen
from ..words import Words
from . import phrases
from .buttons import Verb, button, chat_link
from .commands import Usage
from .settings import suits_offer


def greeting(t: Words) -> Screen:
    keyboard: Keyboard = [[button(t("Open a table"), Verb.NEW, style="primary"), button(t("How to play"), Verb.RULES)]]
    next_step = t("Open a table here, and I deal each of you a hand in private.")
    return screen(_pitch(t), phrases.gist(t), next_step, keyboard=keyboard)


def start(bot: str, t: Words) -> Screen:
    keyboard: Keyboard = [
        [add_to_a_group(bot, t)],
        _practice_buttons(t),
        [learn_button(t), button(t("How to play"), Verb.RULES)],
        [suits_offer(t)],
    ]
    next_step = t("Add me to a group and send /new there, or practise against computers right here.")
    return screen(_pitch(t), phrases.gist(t), next_step, keyboard=keyboard)


def add_to_a_group(bot: str, t: Words) -> Button:
    return Button(t("Add me to a group ↗"), url=f"{chat_link(bot)}?startgroup=new")


def description(t: Words) -> str:
    """What the empty chat shows a newcomer, above Telegram's Start button."""
    return (
        plain(_pitch(t))
        + "\n\n"
        + t("Press Start, and I can deal you in. If you tapped Join in a group, the seat is then yours.")
    )


def help_(commands: list[Usage], bot: str, t: Words, *, private: bool) -> Screen:
    lines = [dotted(usage.name, usage.line) for usage in commands]
    if private:
        return screen(_pitch(t), lines, t("To play with friends, add me to a group and send /new there."))
    lengths = t(
        "<code>/new 6</code> plays six rounds, <code>/new to 10</code> to ten points, "
        "and <code>/new slow</code> gives a day a move."
    )
    return screen(lines, lengths, t("If I miss a command, add my name: /score@{bot}", bot=bot))


def _pitch(t: Words) -> str:
    return t("🎩 <b>Napoleon</b> is a card game for four or five.")


def _practice_buttons(t: Words) -> list[Button]:
    return [button(t("Practise: {players} players", players=players), Verb.PRACTICE, "", players) for players in STAKES]
