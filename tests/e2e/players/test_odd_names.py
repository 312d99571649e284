"""Names and titles are whatever people like."""

import unicodedata

from tests.support.club import side_by_side, together

HEBREW = "שלום עולם"
BACKWARDS = "\u202eevil"
PLAIN_MARKUP = {"blockquote", "expandable_blockquote", "bold", "bot_command", "code", "pre"}


def check_every_line(club, table):
    """No name is markup, and none leaves the direction of its line changed."""
    for call in club.calls_to(table.group, *(player.chat for player in table.players)):
        for line in call.message.text.splitlines() if call.message else ():
            kinds = [unicodedata.bidirectional(letter) for letter in line]
            assert not {"RLO", "LRO", "RLE", "LRE", "RLI"} & set(kinds), line
            assert kinds.count("FSI") == kinds.count("PDI"), line
            assert next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") == "L", line
            assert len(line) < 120, line
        if call.message:
            assert {entity.type for entity in call.message.entities} <= PLAIN_MARKUP


async def test_odd_names_and_titles_are_shown_as_text_cut_to_fit_and_told_apart(club, telegram):
    async def case(title, shown_title, names):
        people = [telegram.person(name) for name in names]
        table = await club.lobby(people, title=title)
        await table.wait_for(lambda: f"{len(people)}. " in table.lobby.text)
        labels = [line[3:] for line in table.lobby.text.splitlines() if line[1:3] == ". "]
        assert len(set(labels)) == len(people)
        for label, part in zip(labels, names.values(), strict=True):
            assert part in label and len(label) <= 24

        await table.start()
        assert shown_title in table.on_turn.panel.text.splitlines()[0]
        podium = await table.play_to_end()
        totals = await club.tally(table)
        for message in (podium, await table.ask("/score", "📊"), await table.ask("/ranking", "Ranking")):
            for person, label in zip(people, labels, strict=True):
                assert f"{label} {totals[person.id]:+}" in message.text
        await table.ask("/history", "Last matches")
        await table.ask("/stats", labels[0])
        await club.check_secrets(table)
        check_every_line(club, table)

    as_they_are = {name: name for name in ("<3", "<b>x", "a&b", "a_b*[", "{0}")}
    awkward = {"\u3164\u200b": "Player", HEBREW: HEBREW, BACKWARDS: "evil", "W" * 64: "WW…", "W" * 63 + "X": "WW…"}
    await side_by_side(
        case,
        [("<i>a&b</i> {0} _*[", "<i>a&b</i> {0} _*[", as_they_are), (BACKWARDS + HEBREW * 13, HEBREW, awkward)],
    )


async def test_scores_follow_the_person_through_a_rename(club, telegram):
    async def two_players_swap_names_and_the_group_takes_a_new_one():
        table = await club.table()
        await table.play_to_mid_trick()
        ann, bo = table["Ann"].person, table["Bo"].person
        ann.rename("Bo")
        bo.rename("Ann")
        table.group.rename("Poker night")
        await table.wait_for(lambda: all("Poker night" in player.panel.text for player in table.players))
        await club.finish(table)

    async def namesakes_and_an_invisible_title():
        people = [telegram.person("Ann", surname) for surname in ("Lee", "Kay", None, None)]
        table = await club.table(people, title="\u2800\u200b")
        assert table.on_turn.panel.text.startswith("Your turn · Group")
        assert all(label in table.board.text for label in ("Ann L.", "Ann K.", "Ann (A)", "Ann (B)"))

    await together(two_players_swap_names_and_the_group_takes_a_new_one, namesakes_and_an_invisible_title)
