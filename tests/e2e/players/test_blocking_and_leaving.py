"""A player blocks the bot, or leaves."""

from tests.support.club import hand, side_by_side, together
from tests.support.referee import faces, moment


async def test_the_others_play_on_while_a_player_blocks_the_bot(club, telegram):
    async def is_told_and_unblocks(table, player, trick):
        await table.group.expect(f"I cannot write to {player.name}")
        await table.play_until(lambda: (moment(table.board.text) or (0, 0)) >= (1, trick), without=[player])
        newest = player.chat.messages[-1]
        player.person.unblock()
        await player.chat.expect("trick", after=newest)
        await table.play_until(lambda: player.step == "card")
        await club.finish(table)
        assert len(club.ever_said(table.group, "I cannot write")) == 1
        assert sum(call.status == 403 for call in club.calls_to(player.chat)) <= 2

    async def before_the_deal():
        table = await club.lobby()
        await table["Di"].chat.expect("You have a seat")
        table["Di"].person.block()
        await table.start()
        await is_told_and_unblocks(table, table["Di"], 2)

    async def on_turn():
        table = await club.table()
        player = await table.play_to_mid_trick()
        player.person.block()
        await is_told_and_unblocks(table, player, 4)

    async def deletes_their_account_with_no_news():
        table = await club.table()
        await table.play_to_mid_trick()
        gone = next(player for player in table.players[1:] if player is not table.on_turn)
        gone.person.delete_account()
        await club.finish(table, without=[gone])
        assert len(club.ever_said(table.group, f"I cannot write to {gone.name}")) == 1

    await together(before_the_deal, on_turn, deletes_their_account_with_no_news)


async def test_leaving_looks_the_same_in_every_role_and_dodges_nothing(club, telegram):
    people = club.people(5)
    owner = telegram.person("Olga")
    table = await club.table(people, group=await club.group([owner, *people]))
    group, notices = table.group, set()

    def call_a_card_that_someone_else_holds(player):
        choose = player.choose

        def call(panel):
            if player.step != "call":
                return choose(panel)
            others = (other for other in table.players if other is not player)
            held = set().union(*(faces(other.panel.text.rpartition("\n\n")[2]) for other in others))
            return next((card for card in panel.buttons if faces(card.text) & held), None) or panel.button("Back")

        player.choose = call

    for player in table.players:
        call_a_card_that_someone_else_holds(player)
    await table.play_to("card")
    await club.settled()
    roles = ("You are the General", "You are the Secretary", "You defend")
    cast = [next(player for player in table.players if role in player.panel.text) for role in roles]

    ways = [
        (lambda person: group.leave(person), lambda person: group.join(person)),
        (lambda person: person.send("/leave"), lambda person: None),
        (lambda person: person.send("/leave", group), lambda person: None),
    ]
    for on_turn in (False, True):
        for player, (leave, join_again) in zip(cast, ways, strict=True):
            await table.play_until(lambda p=player, on=on_turn: table.on_turn and (table.on_turn is p) == on)
            await club.settled()
            held, newest, panel = hand(player), group.messages[-1], player.panel
            leave(player.person)
            notice = await group.expect("has left the match", after=newest)
            await club.settled()
            farewell = player.chat.newest("You have left", after=panel)
            notices.add((notice.text.replace(player.name, "…"), notice.sound, farewell.text))
            assert "no seat" in (await player.person.tap(table.board, "Peek")).text

            join_again(player.person)
            await player.person.tap(table.board, "I'm back")
            await club.settled()
            assert set() < hand(player) <= held if on_turn else hand(player) == held
        ways = ways[1:] + ways[:1]
    assert len(notices) == 1

    for player in cast:
        group.leave(player.person)
    await club.settled()
    notice = cast[0].chat.newest("You have left")
    assert "members of its group" in (await cast[0].person.tap(notice, "I'm back")).text
    await club.finish(table, without=cast)


async def test_a_round_counts_even_if_everyone_leaves(club, telegram):
    async def case(how):
        people, owner = club.people(), telegram.person("Olga")
        table = await club.table(people, "/new 3", group=await club.group([owner, *people]))
        await table.play_to_mid_trick()
        for person in people:
            table.group.leave(person) if how == "the group" else person.send("/leave")
        await club.finish(table, without=table.players)
        assert "Everyone has left" in table.podium.text
        assert len(table.results) == 1
        return table

    _, table = await side_by_side(case, ["the group", "the match"])
    assert "1. Ann" in (await table.rematch()).text, "Whoever asks for the rematch is seated, though they had left"
    assert "2. " not in table.lobby.text
