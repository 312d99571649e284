"""Asking the bot for something outside a match, and leafing through its answer."""

import time

MENUS = {"/ranking": "Ranking", "/history": "Last matches"}


async def ask(person, command, group=None, *, expect="", **options):
    """Send a command, and return the bot's answer."""
    return await (group or person.chat).expect(expect, after=person.send(command, group, **options))


async def turn(person, message, label):
    """Tap a button of a menu, and return what the menu turns into."""
    chat = person._world.chats[message.chat_id]
    before = chat.by_id[message.id]
    await person.tap(before, label)
    return await chat.wait_for(lambda: chat.by_id[message.id] is not before and chat.by_id[message.id])


async def set_up(admin, group, *labels):
    """Open the group's /settings, tap each of these buttons, and return the menu."""
    menu = await group.expect("⚙", after=admin.send("/settings", group))
    for label in labels:
        menu = await turn(admin, await page_with(admin, menu, label), label)
    return menu


async def keep_midnight_away(admin, group):
    """Gives the group a time zone in which neither the day nor the month will end for hours."""
    city = "London" if time.gmtime(time.time()).tm_hour < 12 else "New York"
    await ask(admin, f"/timezone {city}", group, expect=city)


async def page_with(person, menu, label):
    """Leaf through a group's settings to the page that has this button."""
    menu = person._world.chats[menu.chat_id].by_id[menu.id]
    for tab in [tab.text for tab in menu.keyboard[-1] if tab.text.endswith("›")]:
        if menu.find(label):
            break
        await person.tap(menu, tab)
        menu = await _showing(person._world.chats[menu.chat_id], menu.id, f"• {tab[:-2]}")
    return menu


async def choose(person, menu, label):
    """Tap one of a group's settings, on whichever page it is, and return the answer."""
    return await person.tap(await page_with(person, menu, label), label)


async def _showing(chat, message, label):
    return await chat.wait_for(lambda: chat.by_id[message].find(label) and chat.by_id[message])


async def walk(person, command, group, *labels):
    """Send a command, tap each of these buttons in turn, and return what the menu has become."""
    menu = await ask(person, command, group, expect=MENUS[command.split()[0]])
    for label in labels:
        menu = await turn(person, menu, label)
    return menu
