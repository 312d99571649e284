"""/forgetme, with a search of the whole store afterwards."""

import re

import pytest

from napoleon_tg.metrics import STORE_ROUND_TRIPS
from napoleon_tg.service import Service
from napoleon_tg.service.forgetting import TABLES_AT_ONCE, forget
from napoleon_tg.service.saving import save
from napoleon_tg.store.backup.restoring import restore
from napoleon_tg.table import Change, Ending, Pace, Person, match, presence
from tests.support.backups import take_snapshot
from tests.support.forgetting import assert_gone, erase
from tests.support.menus import ask, turn
from tests.support.pure_tables import finish_round, new_match
from tests.support.scores.made_up_past import read_ranking, read_ratings
from tests.support.tables import open_table, parse_score


@pytest.fixture
def people(telegram):
    return [telegram.person("Zenobia", "Quarrington"), *map(telegram.person, ("Bo", "Cy", "Di"))]


async def test_after_matches_in_two_groups_and_in_practice(telegram, season, bot, people, group):
    zenobia, bo, *_ = people
    club = telegram.group("The club", people)
    await season.play(group, people, 6, days_ago=40)
    # After a month its table and its rounds have expired, and only the ledger knows of it.
    await season.redis.delete(*await season.redis.keys("*:table:*"), *await season.redis.keys("*:round:*"))
    await season.play(group, people, 6)
    await season.play(telegram.group("Solitaire", people), [zenobia], 1)
    played = await season.play(club, people, 6)
    await ask(zenobia, "/practice easy", expect="Practice")
    before = await ask(bo, "/ranking", group, expect="Ranking")

    await ask(zenobia, "/forgetme", group, expect="private chat")
    assert "Nothing was erased" in (await turn(zenobia, await ask(zenobia, "/forgetme", expect="Erase"), "Keep")).text
    assert (await ask(bo, "/ranking", group, expect="Ranking")).text == before.text
    rated = await ask(bo, "/ranking rating", group, expect="By rating")
    await erase(season, zenobia)

    after = await ask(bo, "/ranking", group, expect="Ranking")
    for read, was, now in ((read_ranking, before, after), (read_ratings, rated, await turn(bo, after, "Rating"))):
        assert read(now) == {name: row for name, row in read(was).items() if name != "Zenobia"}
    score = await ask(bo, "/score", club, expect="Final score")
    nameless = {name.replace("Zenobia", "Player"): total for name, total in played.totals.items()}
    assert parse_score(score.text, nameless) == nameless
    await ask(zenobia, "/stats", group, expect="no record")
    await assert_gone(season, zenobia)


async def test_in_lobbies_whether_seated_joining_or_only_the_opener(telegram, season, bot, people, group):
    zenobia, bo, *_ = people
    knocked_at, opened, closed = (telegram.group(title, people) for title in ("Knocked at", "Opened", "Closed"))
    await zenobia.tap(await ask(bo, "/new", knocked_at, expect="Join"), "Join")
    await knocked_at.expect("Zenobia")
    await ask(zenobia, "/new", opened, expect="Join")
    await ask(zenobia, "/new", closed, expect="Join")
    await ask(zenobia, "/end", closed, expect="closed")
    table = await open_table(telegram, people, group=group, start=False)
    await table.wait_for(lambda: "Di" in table.lobby.text)

    await erase(season, zenobia)
    for chat in (group, knocked_at):
        await chat.wait_for(lambda chat=chat: "Zenobia" not in chat.newest(button="Join").text)
    assert all(name in table.lobby.text for name in ("Bo", "Cy", "Di"))


async def test_someone_who_took_a_seat_but_never_finished_a_round_is_erased_too(season, people):
    zenobia = people[0]

    async def play(work):
        work.post = lambda *_: None  # No bot runs here, to empty the outbox.
        table = presence.take_over(finish_round(new_match(2, 2)), Person(zenobia.id, zenobia.name), work.now).table
        table = match.deal_next(table, work.now, work.rng).table
        await save(work, Change(table))
        await save(work, match.end(table, Ending.STOPPED))

    async def forget_her(work):
        await forget(work, await work.account(zenobia.id))

    await season.service.run(play)
    assert any(":table:" in key for key in await season.traces(zenobia))
    await season.service.run(forget_her)
    assert await season.traces(zenobia) == []


async def test_only_the_names_go_from_an_old_match_and_a_closed_season(telegram, season, bot):
    people = [telegram.person(name) for name in ("Zenobia", "Xerxes", "Quintus", "Ysolde")]
    group = telegram.group("Card night", people)
    played = await season.play(group, people, 5)
    owner = people[0]
    first, second, _, last = sorted(people, key=lambda person: -played.totals[person.first_name])
    menu = await ask(owner, "/ranking", group, expect="Ranking")
    for label in ("Season", "New season", "End the season"):
        await turn(owner, menu, label)

    async def screens():
        history = await ask(last, "/history", group, expect="Last matches")
        ranking = await turn(last, await ask(last, "/ranking", group, expect="Ranking"), "Season")
        sheet = (await turn(last, history, "1")).text.split("\n\n")[1]
        score = await ask(last, "/score", group, expect="Final score")
        return "\n".join([history.text, sheet, score.text, (await turn(last, ranking, "‹ Season 1")).text])

    before = await screens()
    for person in (first, second):
        await erase(season, person)
    after = await screens()
    assert "🥇" in after and "left" not in after
    assert re.sub(r"Player \([AB]\)", "", after) == re.sub(f"{first.first_name}|{second.first_name}", "", before)


async def test_a_long_past_costs_no_more_at_first_and_goes_later_even_from_a_backup(telegram, season, new_bot):
    people = [telegram.person(name) for name in ("Xerxes", "Zenobia")]
    group, store, costs = telegram.group("Card night", people), season.service.store, []
    for person, matches in zip(people, (TABLES_AT_ONCE + 1, 3 * TABLES_AT_ONCE + 1), strict=True):
        for _ in range(matches):
            await season.play(group, [person], 1)

        async def step(work, person=person):
            await forget(work, await work.account(person.id))

        before = STORE_ROUND_TRIPS._value.get()
        await Service(store, Pace()).run(step)
        costs.append(STORE_ROUND_TRIPS._value.get() - before)
        assert any(":table:" in key for key in await season.traces(person))
    assert costs[0] == costs[1] <= 10

    backup = await take_snapshot(store, telegram.bot.id)
    await season.redis.flushall()
    await restore(store, backup.keys)
    await new_bot().start()
    for person in people:
        await assert_gone(season, person)
    assert not [name for name, _ in await store.timers(float("inf"), -1) if name.startswith("erasure:")]
