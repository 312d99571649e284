"""What each command is called, its line in the menu and in /help, and examples of the words that may follow it."""

from html import escape
from typing import NamedTuple

from ..screen import Screen, Toast, dotted, screen
from ..words import Words


class Usage(NamedTuple):
    name: str
    """The command with its slash, in this language."""
    line: str
    """If this is empty, neither the menu nor /help lists the command."""
    examples: tuple[str, ...] = ()
    """The words that may follow the command. A command that has no examples is refused if any words follow it."""


def usages(t: Words, *, private: bool = False) -> dict[str, Usage]:
    """Every command, by its English name."""
    return {
        "start": Usage(t("/start"), "", ("new",)),
        "new": Usage(t("/new"), t("Open a table"), ("6", t("to 10"), t("slow"))),
        "tally": Usage(t("/tally"), t("Score real cards"), (t("to 10"), t("6 Nonna, Zio Gino"))),
        "table": Usage(t("/table"), "" if private else t("Show the table"), () if private else ("2",)),
        "hand": Usage(t("/hand"), t("Send my cards again")),
        "practice": Usage(t("/practice"), t("Play against computers"), ("5", t("easy"))),
        "daily": Usage(t("/daily"), t("Today's deal") if private else t("Today's deal, for all")),
        "night": Usage(
            t("/night"), t("Call a card night"), (t("Thursday 21:00"), t("tomorrow 9pm"), t("every Friday 21:30"))
        ),
        "score": Usage(t("/score"), t("This match's points"), (t("table 2"),)),
        "ranking": Usage(
            t("/ranking"), t("Who leads overall"), (t("month"), t("season 1"), t("champions"), t("rating"))
        ),
        "season": Usage(
            t("/season"), t("Seasons, champions"), (t("name Winter Cup"), t("1 name The first year"), t("yearly"))
        ),
        "history": Usage(t("/history"), t("Past matches"), ("1", t("evenings"))),
        "stats": Usage(t("/stats"), t("A player's record"), ("Bruno",)),
        "players": Usage(
            t("/players"),
            t("The group's members"),
            (t("add Nonna, Zio Gino"), t("name Bruno = Bruno B."), t("retire Bruno"), t("erase Nonna")),
        ),
        "export": Usage(t("/export"), t("A spreadsheet")),
        "addpoints": Usage(t("/addpoints"), t("Old scores (admins)"), ("Bruno -5",)),
        "pause": Usage(t("/pause"), t("Take a break")),
        "leave": Usage(t("/leave"), t("Give up my seat")),
        "end": Usage(t("/end"), "" if private else t("End the match"), (t("table 2"),)),
        "freeseat": Usage(t("/freeseat"), t("Free a seat (admins)"), ("Bruno",)),
        "settings": Usage(t("/settings"), t("My language and suits") if private else t("Settings and house rules")),
        "timezone": Usage(t("/timezone"), t("Set the time zone"), (t("Rome"), "New York")),
        "learn": Usage(t("/learn"), t("Five short lessons"), ("2",)),
        "rules": Usage(t("/rules"), t("How to play"), (t("auction"), t("points"))),
        "help": Usage(t("/help"), t("What I can do"), (t("/new").removeprefix("/"),)),
        "forgetme": Usage(t("/forgetme"), t("Erase my name and record")),
    }


def unread_words(usage: Usage, t: Words) -> Toast:
    """The refusal of words that a command cannot read."""
    if not usage.examples:
        return Toast(t("That command takes no words, so I have done nothing. Send just {command}", command=usage.name))
    text = t("I did not understand the words after {command}, so I have done nothing. Try:", command=usage.name)
    return Toast("\n".join([text, usage.name, *_examples(usage)]))


def explained(usage: Usage) -> Screen:
    return screen([dotted(usage.name, usage.line), *_examples(usage)])


def _examples(usage: Usage) -> list[str]:
    return [f"<code>{usage.name} {escape(words)}</code>" for words in usage.examples]
