"""/help and /rules, and the answers to text that is no command and to too many requests."""

from msgspec.structs import replace

from ..screens import Screen, Toast
from ..screens.common import guide, obstacles
from ..screens.common.buttons import Press, Verb
from ..screens.common.commands import Usage, explained
from ..screens.common.keywords import Keyword
from ..screens.learn import rulebook
from .typed_words import UnreadWords, adds_nothing, meanings
from .visit import Visit

_RULES_PAGES = {
    Keyword.AUCTION: "auction",
    Keyword.MAGIC_CARD: "call",
    Keyword.TRICKS: "tricks",
    Keyword.POINTS: "score",
    Keyword.HOUSE_RULES: "house",
}


def show_help(visit: Visit, commands: list[Usage]) -> None:
    visit.reply(guide.help_(commands, visit.request.bot, visit.t, private=visit.private), "help")


def show_usage(visit: Visit, usage: Usage) -> None:
    visit.reply(explained(usage), f"help{usage.name}")


async def rules(visit: Visit, text: str) -> None:
    match meanings(text):
        case [Keyword() as topic] if topic in _RULES_PAGES:
            page = _RULES_PAGES[topic]
        case _ if adds_nothing(text):
            page = ""
        case _:
            raise UnreadWords
    visit.reply(await _rules(visit, page), "rules")


async def rules_button(visit: Visit, press: Press) -> None:
    """Turning a page edits the rules on show. A button on any other message posts the rules as a new message."""
    (visit.show if press.argument or press.verb is Verb.RULES_PAGE else visit.reply)(
        await _rules(visit, press.argument), "rules"
    )


async def _rules(visit: Visit, page: str) -> Screen:
    if visit.private:
        tables = [table for table in await visit.own_tables() if visit.person.id in table.users][-1:]
    else:
        here = await visit.work.tables(visit.group.tables_in(visit.request.topic))
        tables = visit.own_among(here) or here
    terms = tables[0].terms if tables else visit.terms
    if tables and not tables[0].has_hints:
        terms = replace(terms, hints=False)
    return rulebook.rules(page, terms, visit.chat_words)


async def too_fast(visit: Visit, _: object) -> Toast:
    return obstacles.too_fast(visit.t)
