"""Next game: one private message when the group's next lobby opens."""

from napoleon_tg.store.backup.restoring import restore
from tests.support.backups import take_snapshot
from tests.support.club import said, together
from tests.support.menus import ask, turn
from tests.support.real_cards_pad import open_lobby
from tests.support.several_tables import crowd

NEWS = "A lobby has opened"


async def watched_table(club, **details):
    """A match of four, and Ed, who watches and has met the bot."""
    *four, ed = people = crowd(club.telegram, 5)
    table = await club.table(people, seated=four, **details)
    await ask(ed, "/start")
    return table, ed


async def wait_for_next(person, message):
    assert "I will write to you" in (await person.tap(message, "Next game")).text


async def end_and_open(club, table):
    await table.end()
    await table.open(table.group.owner)
    await club.settled()


async def take_the_seat(person, group):
    (news,) = said(person.chat, NEWS)
    assert group.title in news.text
    person.follow(news.button("Join").url)
    await group.expect(f". {person.name}", button="Join")


async def test_whoever_asks_hears_once(telegram, empty_club):
    club = empty_club

    async def from_the_board():
        table, ed = await watched_table(club)
        for _ in range(2):
            await wait_for_next(ed, table.board)
        await open_lobby(table.group, [table.group.owner], "/tally")
        await club.settled()
        assert not said(ed.chat, NEWS), "Real cards are for those in the room"
        offer = await table.ask("/new", "under way")
        await table.group.owner.tap(offer, "Open another table")
        await ed.chat.expect(NEWS)
        await take_the_seat(ed, table.group)
        assert not any(said(player.chat, NEWS) for player in table.players)

    async def from_the_podium_and_only_once():
        table, ed = await watched_table(club)
        podium = await table.end()
        await wait_for_next(ed, podium)
        await table.rematch()
        assert "open now" in (await ed.tap(podium, "Next game")).text
        await table.ask("/end", "lobby")
        await table.open(table.group.owner)
        await club.settled()
        (news,) = said(ed.chat, NEWS)
        await ed.chat.expect("has a new table", after=ed.follow(news.button("Join").url))

    async def a_newcomer():
        table, _ = await watched_table(club)
        table.group.join(flo := telegram.person("Flo"))
        answer = await flo.tap(table.board, "Next game")
        await flo.chat.expect("I will write to you", after=flo.follow(answer.url))
        await end_and_open(club, table)
        await take_the_seat(flo, table.group)

    async def a_newcomer_who_presses_start_late():
        table, _ = await watched_table(club)
        table.group.join(flo := telegram.person("Flo"))
        answer = await flo.tap(table.board, "Next game")
        await end_and_open(club, table)
        assert club.calls_to(flo.chat) == []
        await flo.chat.expect("Go back to the group", after=flo.follow(answer.url))

    async def not_those_who_have_gone():
        table, ed = await watched_table(club)
        bo, cy = table["Bo"].person, table["Cy"].person
        for person in (ed, bo, cy):
            await wait_for_next(person, table.board)
        await turn(ed, await ask(ed, "/forgetme", expect="Erase"), "Erase")
        await ask(ed, "/start")
        table.group.leave(bo)
        await end_and_open(club, table)
        assert [len(said(person.chat, NEWS)) for person in (ed, bo, cy)] == [0, 0, 1]

    async def through_an_upgrade():
        table, ed = await watched_table(club, kind="group")
        await wait_for_next(ed, table.board)
        table.group.upgrade()
        await end_and_open(club, table)
        await take_the_seat(ed, table.group)

    await together(
        from_the_board,
        from_the_podium_and_only_once,
        a_newcomer,
        a_newcomer_who_presses_start_late,
        not_those_who_have_gone,
        through_an_upgrade,
    )


async def test_the_promise_survives_a_backup(telegram, bot, empty_club):
    club, store = empty_club, empty_club._store
    table, ed = await watched_table(club)
    table.group.join(flo := telegram.person("Flo"))
    await ask(flo, "/start")
    for person in (ed, flo):
        await wait_for_next(person, table.board)
    await club.settled()
    await bot.stop()
    keys = (await take_snapshot(store, telegram.bot.id)).keys
    await store.redis.flushall()
    await restore(store, keys)
    await bot.start()

    await turn(flo, await ask(flo, "/forgetme", expect="Erase"), "Erase")
    await ask(flo, "/start")
    await end_and_open(club, table)
    await take_the_seat(ed, table.group)
    assert not said(flo.chat, NEWS)
