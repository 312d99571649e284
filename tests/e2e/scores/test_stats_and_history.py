"""/stats, /score, /history and Review, through the real bot."""

import io
import re
from itertools import groupby

from PIL import Image

from napoleon_tg.rules import Role, outcome, read_round
from napoleon_tg.sandbox import Fault
from napoleon_tg.screens import words
from napoleon_tg.screens.common.phrases import short_bid
from tests.support.menus import ask, set_up, turn
from tests.support.scores.made_up_past import read_ranking, tally
from tests.support.tables import open_table, parse_score

ROLES = {
    Role.GENERAL: "Made as General",
    Role.SECRETARY: "Won as Secretary",
    Role.DEFENDER: "Won in defence",
    Role.ALONE: "Made alone",
}


def figures(card):
    return dict(re.findall(r"([A-Z][\w ]+): ([^\n·]*[^\s·])", card.text))


def expected_figures(name, *seasons):
    """What /stats must say after these groups' matches."""
    matches = [match for season in seasons for match in season]
    row = tally(match.totals for match in matches)[name]

    def rounds(matches):
        seats = [(match.names.index(name), match.outcomes) for match in matches]
        return [(result.role(seat), result.points[seat] > 0) for seat, results in seats for result in results]

    runs = [len(list(run)) for season in seasons for won, run in groupby(won for _, won in rounds(season)) if won]
    expected = {"Points": f"{row.points:+}" if row.points else "0", "Matches": str(len(matches)), "Wins": str(row.wins)}
    for role, label in ROLES.items():
        results = [won for played, won in rounds(matches) if played is role]
        expected[label] = f"{sum(results)} of {len(results)}"
    return expected | {"Best streak": f"{max(runs)} rounds won"}


def read_sheet(message):
    """Each name's points round by round, and then its total."""
    _, totals, grid, *_ = message.text.split("\n\n")
    names, *rows = (line.replace("*", "").split() for line in grid.splitlines())
    totals = parse_score(totals, names)
    return {name: [*(int(row[2 + seat]) for row in rows), totals[name]] for seat, name in enumerate(names)}


def expected_sheet(played):
    return {
        name: [*(result.points[seat] for result in played.outcomes), played.totals[name]]
        for seat, name in enumerate(played.names)
    }


async def test_stats_for_oneself_in_reply_in_a_topic_and_in_private(telegram, season, bot, people, group):
    ann, bo, *_ = people
    forum, newcomer = telegram.group("The forum", people, kind="forum"), telegram.person("Flo")
    group.join(newcomer)
    here = [await season.play(group, people, 8) for _ in range(3)]
    there = [await season.play(forum, people, 8)]

    card = await ask(ann, "/stats", group, expect="Ann")
    assert Image.open(io.BytesIO(card.photo)).format == "PNG" and not figures(card)

    # Without the picture, its figures come as text.
    telegram.inject(Fault("error", "sendPhoto"))
    own = await ask(ann, "/stats", group, expect="Points")
    assert "Ann" in own.text and figures(own).items() >= expected_figures("Ann", here).items()
    together = [
        {match.names[result.contract.general], match.names[result.secretary]}
        for match in here
        for result in match.outcomes
        if result.made and result.secretary is not None
    ]
    made_with = {other: together.count({"Ann", other}) for other in ("Bo", "Cy", "Di")}
    partner, made = re.match(r"(\w+), (\d+) of", figures(own)["Best partner"]).groups()
    assert made_with[partner] == int(made) == max(made_with.values())

    other = await ask(ann, "/stats", group, expect="Points", reply_to=bo.send("Ha!", group))
    assert figures(other).items() >= expected_figures("Bo", here).items()
    for name in ("Bo", "bò", "B"):
        assert (await ask(ann, f"/stats {name}", group)).text == other.text
    # Nobody has this username, and it may be someone else's than the person who has the name.
    await ann.tap(question := await ask(ann, "/stats @BO", group, expect="Who do you mean?"), "Bo")
    assert (await group.expect("Points", after=question)).text == other.text
    for name in ("Bob", "@", "<i>"):
        await ask(ann, f"/stats {name}", group, expect=f"nobody here called {name}.")
    await ask(ann, "/stats Bo", expect="in your group")
    assert (await ask(ann, "/stats", group, expect="Points", reply_to=own)).text == own.text
    assert "Flo" in (await ask(bo, "/stats", group, expect="no record", reply_to=newcomer.send("Hi", group))).text

    # In a topic, Telegram makes every message a reply to whoever created it: here, Ann.
    topic = forum.create_topic("Cards")
    in_topic = await ask(bo, "/stats", forum, expect="Points", topic=topic)
    assert in_topic.topic == topic and figures(in_topic).items() >= expected_figures("Bo", there).items()

    everywhere = await ask(ann, "/stats", expect="in 2 groups")
    assert figures(everywhere).items() >= expected_figures("Ann", here, there).items()
    await ask(newcomer, "/stats", expect="no record")


async def test_history_and_score_open_the_sheets_of_past_matches(telegram, season, bot, people, group):
    ann, bo, *_ = people
    await ask(ann, "/history", group, expect="No match")
    await ask(ann, "/score", expect="no match")
    played = [await season.play(group, people, 1 + number % 3) for number in range(11)]
    elsewhere = await season.play(telegram.group("The club", people), [*people[1:], telegram.person("Ed")], 3)

    history = await ask(ann, "/history", group, expect="Last matches")
    pages = [history]
    while pages[-1].find("Older"):
        pages.append(await turn(bo, history, "Older"))
    listed = [item for page in pages for item in re.findall(r"^(Match .*)\n(.*)(\n\d+ rounds? .*)?", page.text, re.M)]
    assert [when.partition(" · ")[0] for when, _, _ in listed] == [f"Match {number}" for number in range(11, 0, -1)]
    assert listed[-1][2], "Only a full page leaves out that a match has counted"
    for (when, players, counted), match in zip(listed, reversed(played), strict=True):
        assert re.search(r"\d{4} \d\d:\d\d$", when) and (not counted or counted.endswith("· counted"))
        assert parse_score(players.replace(", ", "\n"), match.names) == match.totals
        assert set(re.findall(r"🏆 (\w+)", players)) == {
            name for name, row in tally([match.totals]).items() if row.wins
        }
    assert read_sheet(await turn(bo, history, "1")) == expected_sheet(played[0])
    for label, page in (("Back", pages[2]), ("Newer", pages[1]), ("Newer", pages[0])):
        assert (await turn(bo, history, label)).text == page.text
    assert (await ask(ann, "/history 6", group)).text == pages[1].text

    # The first release's buttons.
    old = await ask(ann, "/history", group)
    for data, text in (
        (f"1:sheet:{played[-3].table}::h", "Match 9"),
        (f"1:totals:{played[0].table}::", "Match 1 "),
        ("1:history:::", "Last matches"),
    ):
        await ann.tap_data(old, data)
        await group.wait_for(lambda text=text: text in group.by_id[old.id].text)
    for data in ("1:history:::h-1", "1:history:::x", "1:sheet:x::1/2/3", f"1:sheet:{played[0].table}x::1"):
        assert (await ann.tap_data(old, data)).text

    for person, chat, last in ((ann, group, played[-1]), (ann, None, played[-1]), (bo, None, elsewhere)):
        score = await ask(person, "/score", chat, expect="Final score")
        assert parse_score(score.text, last.names) == last.totals
        assert read_sheet(await turn(person, score, "Round by round")) == expected_sheet(last)
        assert (await turn(person, score, "Back")).text == score.text

    # The data of another group's button opens nothing here.
    assert "no longer stored" in (await ann.tap_data(history, score.button("Round by round").callback_data)).text

    # Tables expire after a month, and the history does not.
    await season.redis.delete(*await season.redis.keys("*:table:*"), *await season.redis.keys("*:past:*"))
    await season.redis.delete(*await season.redis.keys(f"*:round:{played[-3].table}:[12]"))
    await bot.restart()
    assert parse_score((await ask(bo, "/score", expect="The club")).text, elsewhere.names) == elsewhere.totals
    sheet = await turn(ann, history, "9")
    assert read_sheet(sheet) == expected_sheet(played[-3])
    assert [button.text for button in sheet.buttons if "🔍" in button.text] == ["🔍3"]
    await ann.tap(sheet, "🔍3")
    await ann.chat.expect("Round 3")


async def test_review_sends_a_picture_and_a_notation_that_replays(telegram, season, bot, people, group):
    ann, bystander, stranger, outsider = people[0], *map(telegram.person, ("Ed", "Flo", "Gus"))
    group.join(bystander)
    group.join(stranger)
    for person in (ann, bystander):
        await ask(person, "/start")
    played = await season.play(group, people, 2, announced=True)
    await group.expect("Match over")
    results = [message for message in group.messages if message.find("Review")]

    async def received(person, number):
        review = await person.chat.expect(button="Notation")
        assert review.photo and f"Round {number}" in review.text and "dealer" not in review.text
        assert re.search(rf"{group.title} · \w+ \d+, 20\d\d", review.text)
        await person.tap(review, "Notation")
        notation = await person.chat.expect("\ntrick ")
        assert ", ".join(played.names) in notation.text
        public = read_round(notation.text[notation.text.index("dealer ") :]).public
        for seat, name in enumerate(played.names):
            said = [short_bid(w.bid, words("en")) if w.bid else "pass" for w in public.auction if w.seat == seat]
            assert f"\n{name}: {', '.join(said) or '…'}" in review.text
        replayed = outcome(public)
        assert replayed == played.outcomes[number - 1]
        shown = re.findall(r"^(\w+)\D*([+-]\d+) · total", results[number - 1].text, re.MULTILINE)
        assert {(name, int(points)) for name, points in shown} == {*zip(played.names, replayed.points, strict=True)}

    assert "private chat" in (await ann.tap(results[0], "Review")).text
    await received(ann, 1)
    await bystander.tap(results[1], "Review")
    await received(bystander, 2)

    link = (await stranger.tap(results[1], "Review")).url
    stranger.follow(link)
    await received(stranger, 2)

    await outsider.chat.expect("members of its group", after=outsider.follow(link))
    await stranger.chat.expect("no longer stored", after=stranger.follow(link[:-1] + "3"))


async def test_the_latest_name_shows_everywhere(telegram, season, bot, people, group):
    ann, bo, *_ = people
    await ask(bo, "/start")
    played = await season.play(group, people, 12, announced=True)
    await group.expect("Match over")
    telegram.inject(Fault("error", "sendPhoto"))
    partner = re.search(r"Best partner: (\w+)", (await ask(bo, "/stats", group, expect="Points")).text)[1]
    renamed = next(person for person in people if person.name == partner)
    renamed.rename("Zelda")
    await ask(renamed, "/help", group)

    await bo.tap(group.newest(button="Review"), "Review")
    score = await ask(ann, "/score", group, expect="Final score")
    ranking = await ask(ann, "/ranking", group, expect="Ranking")
    screens = [
        score,
        await turn(ann, score, "Round by round"),
        ranking,
        await turn(ann, await ask(ann, "/history", group, expect="Last matches"), "1"),
        await ask(bo, "/stats", group, expect="Points"),
        await bo.chat.expect("\ntrick "),
        await ask(bo, "/score", expect="Final score"),
    ]
    assert [
        screen.text for screen in screens if "Zelda" not in screen.text or re.search(rf"\b{partner}\b", screen.text)
    ] == []
    assert read_ranking(ranking)["Zelda"].points == played.totals[partner]


async def test_a_review_names_whoever_the_round_was_dealt_to(telegram, bot, people, group):
    await set_up(people[0], group, "Easy")
    table = await open_table(telegram, people, "/new 2", group=group)
    leaver = await table.play_to("card")
    await table.ask("/leave", "has left", by=leaver.person)
    await table.play_to_end(without=[leaver])
    reader = next(person for person in people if person is not leaver.person)
    for result, named in zip(table.results, (leaver.name, "🤖 Computer"), strict=True):
        before = reader.chat.messages[-1]
        await reader.tap(result, "Review")
        order = (await reader.chat.expect(button="Notation", after=before)).text
        assert [name for name in (leaver.name, "🤖 Computer") if name in order] == [named]
