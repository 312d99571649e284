"""/settings: a group's settings, or in a private chat the sender's own."""

from msgspec.structs import replace

from ..screens import LANGUAGES, Toast
from ..screens.common import obstacles, settings
from ..screens.common.buttons import Press
from ..screens.play import refusals
from ..service import daily, nights, people
from ..service.saving import save
from ..store.documents import GROUP, Account
from ..table import Change, Stage, lobby
from .visit import Visit


async def show_settings(visit: Visit, text: str) -> None:
    if visit.private:
        _show_own(visit)
    else:
        _show_page(visit, settings.MATCH)


async def turn_page(visit: Visit, press: Press) -> None:
    _show_page(visit, press.argument)


async def change_setting(visit: Visit, press: Press) -> Toast:
    """Rights are checked now, at the tap: they may have changed since the menu was opened."""
    group, work = visit.group, visit.work
    key, _, value = press.argument.partition("=")
    if key == settings.ANYONE and value in ("0", "1"):
        changed = replace(group, anyone_may_set=value == "1")
    elif terms := settings.changed(visit.terms, press.argument):
        changed = replace(group, terms=terms, language_settled=group.language_settled or key == "language")
    else:
        return refusals.stale(visit.t)
    if (key == settings.ANYONE or not group.anyone_may_set) and not await visit.is_admin():
        return obstacles.admins_only(visit.t)
    work.put(GROUP, group.id, changed)
    for topic in group.tables:
        tables = await work.tables(group.tables_in(topic))
        lobbies = {table.room for table in tables if table.stage is Stage.LOBBY}
        for table in tables:
            followed = lobby.follow_settings(table, group.terms, changed.terms, work.pace, work.now, lobbies)
            await save(work, Change(followed))
    if key == "language":
        await daily.refresh(work, changed)
        await nights.refresh(work, group.id)
    visit.known_group = changed
    _show_page(visit, settings.page_of(key))
    return settings.saved(visit.t)


async def change_language(visit: Visit, press: Press) -> Toast:
    account, sender = visit.private_account(), visit.request.sender
    if sender is None or press.argument not in (*LANGUAGES, settings.FOLLOW_TELEGRAM):
        return refusals.stale(visit.t)
    chosen = press.argument if press.argument in LANGUAGES else None
    person = replace(account.person, language=chosen or sender.language or "en")
    await _save_own(visit, replace(account, chosen_language=chosen, person=person))
    _show_own(visit)
    return settings.saved(visit.t)


async def change_suits(visit: Visit, press: Press) -> Toast:
    account = visit.private_account()
    if press.argument not in (settings.FILLED, settings.OUTLINED, settings.OFFERED):
        return refusals.stale(visit.t)
    await _save_own(visit, replace(account, person=replace(account.person, outlined=press.argument != settings.FILLED)))
    if press.argument == settings.OFFERED:
        return settings.suits_outlined(visit.t)
    _show_own(visit)
    return settings.saved(visit.t)


async def change_talk(visit: Visit, press: Press) -> Toast:
    account = visit.private_account()
    if press.argument not in ("0", "1"):
        return refusals.stale(visit.t)
    await _save_own(visit, replace(account, person=replace(account.person, talks=press.argument == "1")))
    _show_own(visit)
    return settings.saved(visit.t)


async def _save_own(visit: Visit, account: Account) -> None:
    await people.update(visit.work, account)
    visit.account = account


def _show_page(visit: Visit, page: str) -> None:
    group, t = visit.group, visit.chat_words
    visit.show(settings.group_settings(page, visit.terms, group.anyone_may_set, t, group.calendar.zone), "settings")


def _show_own(visit: Visit) -> None:
    account = visit.private_account()
    menu = settings.own_settings(account.chosen_language, account.person.outlined, visit.t, talks=account.person.talks)
    visit.show(menu, "settings", as_is=True)
