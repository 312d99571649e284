"""A match under each house rule, with people and computers at one table."""

from collections import Counter

from napoleon_tg.rules import HouseRules, outcome, read_round
from tests.support.menus import set_up
from tests.support.players import CARD, bids, cards, playable, suits
from tests.support.tables import NAMES, open_table


async def table_with(telegram, setting, command="/new 1", *, people=2, computers=2):
    players = [telegram.person(name) for name in NAMES[:people]]
    group = telegram.group("Card night", players)
    await set_up(players[0], group, "Normal", setting)
    return await open_table(telegram, players, command, group=group, computers=computers, tap_again_after=None)


async def finish(table):
    """Plays the match out, and returns its rounds as Review gives them."""
    await table.play_to_end()
    person, rounds = table.players[0].person, []
    for result in table.results:
        last = person.chat.messages[-1]
        await person.tap(result, "Review")
        await person.tap(await person.chat.expect(button="Notation", after=last), "Notation")
        text = (await person.chat.expect("\ndealer ", after=last)).text
        rounds.append(read_round(text[text.index("dealer ") :]))
    totals = map(sum, zip(*(outcome(round_.public).points for round_ in rounds), strict=True))
    assert sorted((await table.score()).values()) == sorted(totals)
    return rounds


def script(player, **steps):
    """For these steps the player's choice is made by a function of the panel. If it gives None, they choose."""
    own = type(player).choose
    player.choose = lambda panel: steps.get(player._step(panel), lambda _: None)(panel) or own(player, panel)


def passes(panel):
    return panel.button("Pass")


def bids_every_trick(panel):
    return panel.find("Higher") or bids(panel)[-1]


def face(button):
    return CARD.search(button.text)[0]


async def call_own_card(table, general):
    """Returns the card, which is the highest of the General's first suit."""
    script(general, bid=bids_every_trick)
    await table.play_until(lambda: general.step == "suit")
    held = [suit for suit in suits(general.panel) if f"\n{suit.text} " in general.panel.text]
    script(general, suit=lambda _: held[0], call=lambda panel: panel.find("✋"))
    await table.play_until(lambda: general.step == "call")
    return face(general.panel.button("✋"))


async def test_the_kitty_exchange(telegram, bot):
    table = await table_with(telegram, "Kitty exchange", "/new 2")
    ann, bo = table.players
    script(bo, bid=passes)
    magic = await call_own_card(table, ann)
    await table.play_until(lambda: ann.prompt and "put back" in ann.prompt.text)

    async def tap(label):
        before = ann.panel
        answer = await ann.tap(label)
        if not answer.text:
            await table.wait_for(lambda: ann.panel and ann.panel.keyboard != before.keyboard)
        return answer

    hand = [face(button) for button in cards(ann.panel)]
    first, *picked = [card for card in hand if card != magic][:5]
    assert len(hand) == 16 and not ann.panel.find("Confirm")
    assert "Magic Card" in (await tap(magic)).text
    for card in (first, first, *picked):  # The second tap takes the first back.
        await tap(card)
    assert (await tap(first)).text, "a fifth card is refused"
    assert [face(button) for button in cards(ann.panel) if button.text.startswith("✓")] == picked
    await table.wait_for(lambda: "exchanging" in table.board.text and "exchanging" in bo.panel.text)
    await tap("Confirm")
    await table.wait_for(lambda: ann.step == "card")
    assert {face(button) for button in cards(ann.panel)} == {*hand} - {*picked}

    # In the second round the people only pass, so a computer exchanges.
    script(ann, bid=passes)
    by_person, by_computer = await finish(table)
    assert {str(card) for card in by_person.kitty} == {card.translate(str.maketrans("♠♣♦♥", "SCDH")) for card in picked}
    assert "General 🤖" in table.results[1].text
    assert by_computer.public.house == HouseRules(kitty_exchange=True)
    assert len(by_computer.kitty) == 4 and by_computer.public.magic not in by_computer.kitty


async def test_a_pass_is_final(telegram, bot):
    table = await table_with(telegram, "A pass is final", people=3, computers=1)
    quitter, asked = table.on_turn, Counter()

    def bid(player, panel):
        """The first passes at once, and the other two outbid each other for two laps."""
        asked[player] += 1
        return passes(panel) if player is quitter or asked[player] > 2 else bids(panel)[0]

    for player in table.players:
        script(player, bid=lambda panel, player=player: bid(player, panel))
    (round_,) = await finish(table)
    auction = round_.public.auction
    assert asked[quitter] == 1 and len(auction) > 5
    assert all(word.seat != later.seat for n, word in enumerate(auction) if not word.bid for later in auction[n + 1 :])


async def test_a_minimum_bid_with_five(telegram, bot):
    table, offered = await table_with(telegram, "Bid 7+", computers=3), []

    def bid(panel):
        offered.extend(int(button.text[0:2].strip("♠♣♦♥ ")) for button in bids(panel))
        assert not panel.find("Lower")
        return bids(panel)[0] if "highest" not in panel.text else passes(panel)

    for player in table.players:
        script(player, bid=bid)
    (round_,) = await finish(table)
    assert round_.public.house == HouseRules(minimum_bid=7)
    assert min(offered) >= 7 and min(word.bid.tricks for word in round_.public.auction if word.bid) >= 7


async def test_the_magic_card_at_any_time(telegram, bot):
    table = await table_with(telegram, "Magic Card at any time")
    ann, bo = table.players
    script(bo, bid=passes)
    excused = []

    def play(panel):
        """Keeps the Magic Card for a trick in which Ann could follow another suit."""
        options = {face(button): button for button in playable(panel)}
        if "Follow" in panel.text and f"Follow {magic[-1]}" not in panel.text and magic in map(face, cards(panel)):
            excused.append(magic)
            return options[magic]
        return next((button for card, button in reversed(options.items()) if card != magic), None)

    # Nearly every deal gives her that chance.
    while True:
        magic = await call_own_card(table, ann)
        script(ann, call=lambda panel: panel.find("✋"), card=play)
        (round_,) = await finish(table)
        if excused:
            break
        await table.rematch()
        await table.start()
    public = round_.public
    (trick,) = [trick for trick in public.tricks if public.magic in trick.cards]
    assert trick.cards[0].suit is not public.magic.suit and trick.winner == public.contract.general


async def test_always_call_a_partner(telegram, bot):
    table = await table_with(telegram, "Always call a partner")
    ann, bo = table.players
    script(bo, bid=passes)
    own = await call_own_card(table, ann)
    assert f"{own}\ufe0f is yours" in (await ann.person.tap(ann.panel, "✋")).text
    script(ann, call=lambda panel: next(card for card in cards(panel) if "✋" not in card.text))
    (round_,) = await finish(table)
    assert round_.public.house == HouseRules(always_partner=True)
    assert round_.public.magic not in round_.deal.hands[round_.public.contract.general]
