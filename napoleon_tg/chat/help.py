"""/help and /rules, and the answers to text that is no command and to too many requests."""

from msgspec.structs import replace

from ..screens import Screen, Toast
from ..screens.common import guide, obstacles
from ..screens.common.buttons import Press, Verb
from ..screens.common.commands import Usage
from ..screens.learn import rulebook
from .visit import Visit


def show_help(visit: Visit, commands: list[Usage]) -> None:
    visit.reply(guide.help_(commands, visit.request.bot, visit.t, private=visit.private), "help")


async def not_understood(visit: Visit, text: str) -> Toast:
    return obstacles.not_understood(visit.t)


async def rules(visit: Visit, text: str) -> None:
    visit.reply(await _rules(visit, ""), "rules")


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
