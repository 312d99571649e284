"""Commands and taps that are wrong, early or not the sender's to make."""

from tests.support.players import CARD, cards, playable
from tests.support.tables import NAMES, Table, open_table
from tests.support.waiting import until


async def ask(person, text, group=None):
    return await (group or person.chat).expect(after=person.send(text, group))


async def test_the_bot_says_hello_once_and_its_button_opens_a_lobby(telegram, bot):
    ann = telegram.person("Ann")
    group = telegram.group("Card night", [ann])
    await ann.tap(await group.expect(button="Open a table"), "Open a table")
    await group.expect(button="Join")
    assert sum(bool(message.find("Open a table")) for message in group.bot_messages) == 1

    await until(lambda: ann.menu() and ann.menu(group))
    assert list(ann.menu(group)) == ["new", "tally", "table", "daily", "score", "ranking", "rules", "help"]
    assert {"hand", "practice", "score"} <= ann.menu().keys()


async def test_bad_commands_get_a_helpful_answer_and_open_nothing(telegram, bot):
    ann = telegram.person("Ann")
    group = telegram.group("Card night", [ann])
    await group.expect(button="Open a table")
    for length in ("0", "999", "abc", "-3", "to 0", "to", "6 7", "٦", "9" * 500):
        assert "/new 6" in (await ask(ann, f"/new {length}", group)).text
    for command in ("/score", "/table", "/end", "/leave", "/pause"):
        assert "/new" in (await ask(ann, command, group)).text
    assert "private" in (await ask(ann, "/hand", group)).text
    assert not group.newest(button="Join")

    assert "group" in (await ask(ann, "/new")).text
    for command in ("/score", "/hand", "/leave", "/practice 3"):
        assert "/practice" in (await ask(ann, command)).text
    assert "/help" in (await ask(ann, "what now?")).text


async def test_start_help_and_rules_answer_in_both_chats(telegram, bot):
    ann = telegram.person("Ann")
    group = telegram.group("Card night", [ann])
    await group.expect(button="Open a table")
    assert f"/score@{telegram.bot.username}" in (await ask(ann, "/help", group)).text
    assert "/practice" in (await ask(ann, "/help")).text
    assert any("startgroup" in (button.url or "") for button in (await ask(ann, "/start")).buttons)

    rules = await ask(ann, "/rules")
    await ann.tap(rules, "Tricks")
    assert (await ann.chat.expect("must lead a trump")).id == rules.id


async def test_a_table_needs_four_and_takes_five(telegram, bot):
    people = [telegram.person(name) for name in NAMES]
    table = await open_table(telegram, people[:3], group=telegram.group("Card night", people), start=False)
    assert "four" in (await people[0].tap(table.lobby, "Start")).text
    assert "already" in (await people[0].tap(table.lobby, "Join")).text

    assert "not begun" in (await table.ask("/score")).text
    assert "1 more" in (await table.ask("/end", "close the lobby", by=people[1])).text

    await table.seat(people[3])
    await table.seat(people[4])
    assert "full" in (await people[0].tap(table.lobby, "Add computer")).text

    table.send("/leave", by=people[4])
    await people[3].tap(table.lobby, "Leave")
    await table.wait_for(lambda: "Di" not in table.lobby.text and "Ed" not in table.lobby.text)


async def test_starting_without_a_newcomer_asks_first(telegram, bot):
    table = await open_table(telegram, 4, start=False)
    ed = telegram.person("Ed")
    table.group.join(ed)
    assert "?start=" in (await ed.tap(table.lobby, "Join")).url
    await table.wait_for(lambda: "Ed" in table.lobby.text)

    assert (await table["Ann"].person.tap(table.lobby, "Start")).alert
    await table["Ann"].person.tap(await table.group.expect(button="without"), "without")
    assert "Ed" not in (await table.wait_for(lambda: table.board)).text


async def test_wrong_taps_get_a_toast_and_change_nothing(telegram, bot):
    table = await open_table(telegram, 4, "/new 1", tap_again_after=None)
    old = table.on_turn.panel, table.on_turn

    def must_follow():
        player = table.on_turn
        return (
            player
            and player.step == "card"
            and "Follow" in player.panel.text
            and len(playable(player.panel)) < len(cards(player.panel))
            and player
        )

    player = await table.play_until(must_follow)
    panel, bystander = player.panel, telegram.person("Flo")
    # Whoever has yet to play could queue a card.
    led = next(line for line in panel.text.splitlines() if CARD.match(line))
    other = next(other for other in table.players if other.name in led)
    table.group.join(bystander)
    legal = playable(panel)[0]
    illegal = next(button for button in cards(panel) if button.style is None)
    await table.wait_for(lambda: cards(other.panel))
    taps = [
        player.person.tap(panel, illegal),
        other.person.tap(other.panel, cards(other.panel)[0]),
        other.person.tap_data(other.panel, legal.callback_data),
        bystander.tap_data(table.board, legal.callback_data),
        bystander.tap(table.board, "Peek"),
        old[1].person.tap(old[0], "Pass"),
        *(
            player.person.tap_data(panel, data)
            for data in ("x", "1:g:::", "9" + legal.callback_data, legal.callback_data + "X")
        ),
    ]
    toasts = [(await tap).text for tap in taps]
    assert all(toasts)
    assert "follow suit" in toasts[0]
    assert "wait for the next lead" in toasts[1]
    assert not any(CARD.search(toast) for toast in toasts)
    assert (await player.chat.expect(after=player.person.send("/hand"))).text == panel.text

    first, second = player.person.tap(panel, legal), player.person.tap(panel, legal)
    assert (bool((await first).text), bool((await second).text)) == (False, True)


async def test_peek_shows_each_player_their_own_cards(telegram, bot):
    table = await open_table(telegram, 4)
    board = await table.wait_for(lambda: table.board)
    hands = set()
    for player in table.players:
        answer = await player.person.tap(board, "Peek")
        assert answer.alert
        assert answer.text in (await table.wait_for(lambda player=player: player.panel)).text
        hands.add(answer.text)
    assert len(hands) == 4


async def test_table_and_new_post_the_board_again_and_delete_the_old_one(telegram, bot):
    table = await open_table(telegram, 4)
    for command in ("/table", "/new", "/new 6"):
        old = await table.wait_for(lambda: table.board)
        assert (await table.ask(command, "Round 1")).text == old.text
        await table.wait_for(lambda old=old: old.id not in table.group.by_id)


async def test_the_players_end_a_match_and_its_score_stays(telegram, bot):
    table = await open_table(telegram, 4, "/new 3")
    await table.play_round()
    score = await table.score()
    assert "3 more" in (await table.ask("/end", "wants to end")).text
    assert "2 more" in (await table.ask("/end", "wants to end", by=table["Bo"].person)).text
    assert "1 more" in (await table.ask("/end", "wants to end", by=table["Cy"].person)).text
    await table.ask("/end", "Match over", by=table["Di"].person)
    assert await table.score() == score
    await table.wait_for(lambda: not any(player.panel for player in table.players))


async def test_a_name_stays_text(telegram, bot):
    people = [telegram.person(name) for name in ("<b>&_*", "Bo", "Cy", "Di")]
    table = Table(telegram, telegram.group("Card night", people))
    await table.open(people[0], "/new 1")
    for person in people:
        await table.seat(person)
    await table.start()
    assert "<b>&_*" in (await table.play_to_end()).text
    assert "<b>&_*" in await table.score()
