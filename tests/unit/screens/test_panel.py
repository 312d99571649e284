"""What a player's panel promises, at every state of seeded matches."""

import re
from functools import cache
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from napoleon_tg.rules import (
    DECK,
    Bid,
    Call,
    Discard,
    HouseRules,
    Pass,
    Phase,
    Play,
    Refusal,
    Strain,
    Suit,
    in_order,
    legal_bids,
    legal_cards,
)
from napoleon_tg.rules.settled import is_settled, is_settled_for
from napoleon_tg.screens.common.phrases import face
from napoleon_tg.screens.play import refusals
from napoleon_tg.screens.play.board import board
from napoleon_tg.screens.play.panel import panel
from napoleon_tg.screens.screen import outlined, plain
from napoleon_tg.table import Length, Presence, gestures, presence
from napoleon_tg.table.ahead import Finish, KeepPassing, Unqueue
from napoleon_tg.table.gestures import Back, PickBid, PickCard, PickSuit, ShowBids, SoFar
from napoleon_tg.table.kinds import MatchKind
from tests.support.gallery.all_screens import EVERY_RULE
from tests.support.gallery.matches import BOT, EN, IT, PEOPLE, buttons, course, done, gesture_of, new_match, tapped
from tests.support.rounds import move_hidden

CARD = r"(10|[2-9JQKA])[♠♣♦♥]\ufe0f"


@cache
def states():
    found = []
    for seed, (players, house) in enumerate([(4, HouseRules()), (5, HouseRules()), (4, EVERY_RULE), (5, EVERY_RULE)]):
        table = new_match(PEOPLE[:players], seed=seed, house=house, length=Length(2))
        everything = course(table, Random(seed), restless=0.08, eager=0.15)
        found += [
            replace(table, seats=tuple(replace(seat, reading=False) for seat in table.seats))
            for table in everything
            if table.in_round
        ]
    return found


def prompts(*phases):
    return [table for table in states() if table.prompted and table.public.phase in (phases or Phase)]


def shown(table, seat=None, t=EN, **options):
    return panel(table.player_view(table.public.turn if seat is None else seat), t, **options)


def labels(screen):
    return [[button.label.strip() for button in row] for row in screen.keyboard]


def offered(screen, kind):
    return [gesture for gesture in map(gesture_of, buttons(screen)) if isinstance(gesture, kind)]


@pytest.mark.parametrize(("t", "words"), [(EN, "Your turn"), (IT, "Tocca a te")], ids=["en", "it"])
def test_a_panel_says_your_turn_exactly_when_its_player_must_act(t, words):
    assert any(table.paused for table in states()) and any(table.on_turn and not table.prompted for table in states())
    for table in states():
        for index, seat in enumerate(table.seats):
            text = plain(shown(table, index, t).text)
            assert (words in text) == text.startswith(words) == (table.prompted == seat.person)
            assert text.splitlines()[0].endswith("Card night")


def test_off_turn_a_panel_names_whom_the_table_waits_for_and_holds_what_the_board_says_of_the_round():
    for table in prompts():
        seat = (table.on_turn + 1) % len(table.seats)
        first_line, *rest = shown(table, seat).text.splitlines()
        state = "A computer plays for you" if table.seats[seat].automatic else f"Waiting for {table.prompted.name}"
        assert first_line == f"{state} · Card night"
        public = plain(board(table.view(), BOT, EN).text).splitlines()
        assert {line for line in public if not line.startswith(("💤", "Last", "✨"))} <= {*map(plain, rest)}


def test_secrets_come_last_so_that_a_lock_screen_preview_shows_none():
    rng = Random(0)
    for table in states()[::3]:
        other = replace(table, round=move_hidden(table.round, None, rng))
        for seat in range(len(table.seats)):
            for text in (plain(shown(one, seat).text) for one in (table, other)):
                public, *_ = re.split("^(?:You are the|You defend|Kitty|Put back|[♠♥♣♦])", text, flags=re.M)
                assert public != text and len(public.splitlines()) >= 3
                last_public = "|".join(each.person.name for each in table.seats) + "|trump"
                assert not re.search(
                    last_public, text.removeprefix(public).replace("Lead a trump", "").split("Bid ")[0]
                )


def test_after_the_call_everyone_has_a_role_line_and_only_the_general_the_kitty():
    for table in prompts(Phase.TRICKS)[::3]:
        for seat in range(len(table.seats)):
            text = shown(table, seat).text
            assert len(re.findall(r"^You (are the|defend)", text, re.M)) == 1
            label = "Put back" if table.public.house.kitty_exchange else "Kitty"
            kitty = f"{label}: {' '.join(map(face, table.round.kitty))}"
            assert (kitty in text) == (label in text) == (seat == table.public.contract.general)


def test_the_general_is_not_told_about_herself():
    for table in prompts(Phase.CALL, Phase.EXCHANGE):
        assert f"{table.prompted.name} is " in board(table.view(), BOT, EN).text
        assert f"{table.prompted.name} is " not in shown(table).text


def test_buttons_have_their_fixed_labels():
    patterns = {
        Play: f"{CARD}✨?",
        SoFar: "So far",
        Finish: "Finish round",
        PickCard: f"{CARD}( ✋)?",
        PickSuit: "[♠♣♦♥]\ufe0f",
        PickBid: r"\d+([♠♣♦♥]\ufe0f| NT)",
        Pass: "Pass",
        Back: "Back",
        Bid: "Confirm",
        Call: "Confirm",
        Discard: "Confirm",
        type(None): r"\D.*",
    }
    seen = set()
    for table in prompts():
        for button in buttons(shown(table)):
            gesture = gesture_of(button)
            seen.add(type(gesture))
            assert re.fullmatch(patterns.get(type(gesture), ".+"), button.label.strip()), button
            if isinstance(gesture, Play | PickCard):
                assert button.label.startswith(face(gesture.card))
    assert seen >= patterns.keys()


def test_hint_is_for_practice_and_im_back_for_the_absent():
    practice = next(table for table in course(new_match(PEOPLE[:1], 3, venue=None), Random(0)) if table.prompted)
    table = new_match()
    away = done(presence.go_away(table, table.prompted.id, Presence.AWAY, 0))
    found = [re.findall("Hint|I'm back", str(labels(shown(one)))) for one in (table, practice, away)]
    assert found == [[], ["Hint"], ["I'm back"]]


def test_a_groups_leave_to_hint_holds_for_its_matches_and_never_for_a_daily_deal():
    table = new_match(hints=True)
    daily = replace(table, venue=None, opened_as=MatchKind.DAILY)
    assert ["Hint" in str(labels(shown(one))) for one in (table, daily)] == [True, False]
    assert not daily.has_hints and not replace(table, opened_as=MatchKind.REAL_CARDS).has_hints


def test_lower_and_higher_reach_every_legal_bid_and_no_other():
    for table in prompts(Phase.AUCTION):
        table = tapped(table, Back())
        pages, bids = [table], set()
        for page in pages:
            screen = shown(page)
            bids |= {pick.bid for pick in offered(screen, PickBid)}
            turned = (tapped(page, gesture) for gesture in offered(screen, ShowBids))
            pages += [other for other in turned if other not in pages]
        assert bids == set(legal_bids(table.public))


@pytest.mark.parametrize(
    ("players", "minimum", "bid", "first_row"),
    [
        (4, 1, None, "6♠️ 6♣️ 6♦️ 6♥️ 6 NT"),
        (5, 1, None, "5♠️ 5♣️ 5♦️ 5♥️ 5 NT"),
        (4, 8, None, "8♠️ 8♣️ 8♦️ 8♥️ 8 NT"),
        (4, 1, Bid(2, Strain.HEARTS), "6♠️ 6♣️ 6♦️ 6♥️ 6 NT"),
        (4, 1, Bid(6, Strain.DIAMONDS), "· · · 6♥️ 6 NT"),
        (4, 1, Bid(8, Strain.NO_TRUMP), "9♠️ 9♣️ 9♦️ 9♥️ 9 NT"),
        (4, 1, Bid(12, Strain.HEARTS), "· · · · 12 NT"),
    ],
)
def test_the_grid_opens_at_half_the_tricks_or_at_the_lowest_legal_bid(players, minimum, bid, first_row):
    table = new_match(PEOPLE[:players], house=HouseRules(minimum_bid=minimum))
    table = tapped(table, PickBid(bid), bid) if bid else table
    assert " ".join(labels(shown(table))[0]) == first_row


def test_a_bid_asks_first_in_words():
    screen = shown(tapped(new_match(), PickBid(Bid(7, Strain.HEARTS))))
    assert plain(screen.text).endswith("Bid 7 tricks with ♥️ as trump?")
    assert offered(screen, Bid | Back | Pass) == [Back(), Bid(7, Strain.HEARTS)]


@pytest.mark.parametrize(("players", "stake"), [(4, 6), (5, 4)])
def test_the_generals_own_cards_are_marked_and_calling_one_warns_of_the_stakes(players, stake):
    table, bid = new_match(PEOPLE[:players]), Bid(7, Strain.HEARTS)
    table = tapped(table, PickBid(bid), bid, *[Pass()] * (players - 1))
    hand = table.round.hands[table.on_turn]
    table = tapped(table, PickSuit(hand[0].suit))
    cards = {gesture_of(button).card: button.label for button in buttons(shown(table))[:13]}
    assert len(cards) == 13
    for card, label in cards.items():
        warned = f"alone: +{stake} if you make your bid, -{stake} if not" in shown(tapped(table, PickCard(card))).text
        assert warned == ("✋" in label) == (card in hand)


def spots(screen, wanted):
    """Where such buttons lie: a row, counted from the top and from the bottom, and a stretch of its width."""
    return [
        (row, place / len(cells), (place + 1) / len(cells))
        for top, cells in enumerate(screen.keyboard)
        for place, button in enumerate(cells)
        if wanted(button)
        for row in (top, top - len(screen.keyboard))
    ]


def test_confirm_never_appears_where_the_tapped_button_was():
    phases = set()
    for table in prompts(Phase.AUCTION, Phase.CALL, Phase.EXCHANGE):
        before = shown(table)
        for button in filter(gesture_of, buttons(before)):
            result = gestures.tap(table, table.prompted.id, table.turn, gesture_of(button), 0)
            if isinstance(result, Refusal) or not result.table.in_round:
                continue
            for row, left, right in spots(shown(result.table, table.on_turn), lambda new: new.label == "Confirm"):
                phases.add(table.public.phase)
                assert not any(
                    row == was and left < end and start < right for was, start, end in spots(before, button.__eq__)
                )
    assert len(phases) == 3


def test_every_card_in_hand_is_a_button_and_the_playable_ones_are_highlighted():
    for table in prompts(Phase.TRICKS)[::2]:
        for seat in range(len(table.seats)):
            screen, own = shown(table, seat), table.round.view(seat)
            assert sorted(play.card for play in offered(screen, Play | Unqueue)) == sorted(own.hand)
            assert {gesture_of(button).card for button in buttons(screen) if button.style == "primary"} == set(
                legal_cards(own)
            )
            suits = [{*re.findall("[♠♣♦♥]", "".join(row))} for row in labels(screen)]
            longest = max(sum(card.suit is suit for card in own.hand + own.public.played_by(seat)) for suit in Suit)
            assert sum(map(bool, suits)) <= 4 and (longest > 4 or all(len(row) <= 1 for row in suits))


def test_a_long_suit_wraps():
    table = prompts(Phase.TRICKS)[0]
    spades = in_order(card for card in DECK[1:] if card.suit is Suit.SPADES)
    table = replace(table, round=replace(table.round, hands=(spades,) * 4))
    assert [len(row) for row in shown(table).keyboard[:3]] == [4, 4, 4]


def test_a_played_card_leaves_a_gap_until_it_is_closed():
    plays = [pair for pair in pairwise(states()) if pair[0].prompted and pair[1].turn == pair[0].turn + 1]
    plays = [(before, after) for before, after in plays if before.public.phase is Phase.TRICKS]
    assert plays
    for before, after in plays:
        seat = before.on_turn
        *earlier, card = after.public.played_by(seat)
        was, now = (labels(shown(table, seat, played=len(earlier))) for table in (before, after))
        was, now = ([row for row in rows if row != ["Finish round"]] for rows in (was, now))
        assert now == [["·" if label.startswith(face(card)) else label for label in row] for row in was]
        assert "·" not in str(labels(shown(after, seat, played=len(earlier) + 1)))


def test_at_most_the_last_two_cards_leave_a_gap():
    gaps = {str(labels(shown(table, seat))).count("·") for table in prompts(Phase.TRICKS) for seat in range(4)}
    assert gaps == {0, 1, 2}


def test_a_card_that_may_not_be_played_answers_with_the_rule():
    reasons = set()
    for table in prompts(Phase.TRICKS):
        own = table.round.view(table.on_turn)
        for card in set(own.hand) - set(legal_cards(own)):
            refusal = gestures.tap(table, table.prompted.id, table.turn, Play(card), 0)
            reasons.add(re.sub("[♠♣♦♥]\ufe0f", "♠", refusals.refused(refusal, table.view(), EN).text))
    assert reasons == {
        "You must follow suit: ♠ was led.",
        "The General's first lead must be a trump: ♠.",
    }


@pytest.mark.parametrize("t", [EN, IT], ids=["en", "it"])
@pytest.mark.parametrize("letter", [None, "A"], ids=["one table", "several"])
def test_in_the_tricks_a_panel_is_eleven_lines_at_most(t, letter):
    for table in (table for table in states() if table.public.phase is Phase.TRICKS):
        absences = bool(table.paused or len(table.present) < len(table.seats))
        for seat in range(len(table.seats)):
            extra = len(table.seats) - 4 + (seat == table.public.contract.general) + absences
            lines = plain(shown(table.with_seat(seat, letter=letter), seat, t).text).splitlines()
            assert len(lines) <= 11 + extra, lines
            assert lines[0].endswith("Card night (A)") == bool(letter)


def test_the_magic_card_is_marked_in_its_holders_hand_and_in_no_other():
    for table in prompts(Phase.TRICKS):
        for seat, hand in enumerate(table.round.hands):
            marked = [button.label for button in buttons(shown(table, seat)) if "✨" in button.label]
            held = table.public.magic in hand and table.queued(seat) != Play(table.public.magic)
            assert marked == [f"{face(table.public.magic)}✨"] * held


def test_finish_round_is_a_panels_first_row_exactly_once_its_own_view_settles_the_bid():
    tables = [table for table in prompts() if len(table.present) == len(table.seats)]
    assert {is_settled(table.public) for table in tables} == {False, True}
    for table in tables:
        for seat in range(len(table.seats)):
            for page in (table, table.with_seat(seat, reading=True)):
                rows = labels(shown(page, seat))
                assert (rows[0] == ["Finish round"]) == is_settled_for(table.round.view(seat))
                assert "Finish round" not in str(rows[1:])


def test_finish_round_leaves_hint_in_its_place():
    table = next(table for table in prompts(Phase.TRICKS) if is_settled(table.public) and not table.ahead)
    rows = labels(shown(replace(table, terms=replace(table.terms, hints=True))))
    assert (rows[0], rows[-1]) == (["Finish round"], ["So far", "Score", "💡 Hint"])


def test_pass_from_now_on_is_offered_only_off_turn_and_never_where_a_move_was():
    table = new_match()
    assert not offered(shown(table), KeepPassing)
    assert labels(shown(tapped(table, Pass()), 0)) == [["So far", "Score"], ["Pass from now on"]]
    assert labels(shown(table))[-1] == ["So far", "Score"]


def test_a_queued_card_is_marked_where_it_lay():
    table = next(table for table in prompts(Phase.TRICKS) if len(table.public.trick.cards) == 1 and not table.ahead)
    seat = (table.on_turn + 1) % len(table.seats)
    person = table.seats[seat].person
    tries = (gestures.tap(table, person.id, table.turn, Play(card), 9) for card in table.round.hands[seat])
    queued = next(result.table for result in tries if not isinstance(result, Refusal))
    card = face(queued.queued(seat).card)
    assert "Tap a card to queue" in shown(table, seat).text and f"{card} is queued" in shown(queued, seat).text
    assert labels(shown(queued, seat)) == [
        [f"{card}✓" if card in label else label for label in row] for row in labels(shown(table, seat))
    ]


def test_so_far_has_the_auction_by_name_and_every_finished_trick():
    table = next(table for table in prompts(Phase.TRICKS) if len(table.public.tricks) == 9)
    page = shown(tapped(table, SoFar(True)))
    names, text = [seat.person.name for seat in table.seats], plain(page.text)
    assert text.startswith("Your turn") and offered(page, SoFar) == [SoFar(False)]
    for seat, name in enumerate(names):
        words = [word.bid for word in table.public.auction if word.seat == seat]
        assert re.search(
            rf"^{name}: " + ", ".join(f"{bid.tricks}.+" if bid else "pass" for bid in words) + "$", text, re.M
        )
    for number, trick in enumerate(table.public.tricks, 1):
        assert f"\n{number}. {' '.join(map(face, trick.cards))} to {names[trick.winner]}\n" in text


@pytest.mark.parametrize(
    ("seconds", "left"), [(30, "30 seconds"), (60, "1 minute"), (90, "90 seconds"), (86400, "24 hours")]
)
def test_a_nudged_player_is_told_how_long_is_left(seconds, left):
    table = replace(new_match(), turn_seconds=seconds)
    nudged = replace(table, clock=replace(table.clock, nudged=True))
    assert plain(shown(nudged).text).startswith(f"Your turn · ⏰ {left} left · ")


def test_outlined_suits_leave_no_black_emoji():
    for table in prompts()[::5]:
        screen = shown(table)
        before, after = (one.text + str(labels(one)) for one in (screen, outlined(screen)))
        assert (after.count("♤"), after.count("♧")) == (before.count("♠"), before.count("♣"))
        assert not re.search("[♠♣]|[♤♧]\ufe0f", after)


@pytest.mark.parametrize(
    ("house", "usual"), [(HouseRules(), 6), (HouseRules(minimum_bid=7), 7), (HouseRules(kitty_exchange=True), 7)]
)
def test_the_advised_bid_follows_the_house_rules_and_is_on_the_grid(house, usual):
    screen = shown(new_match(PEOPLE, house=house))
    assert f"Usual: {usual} of 10." in screen.text and PickBid(Bid(usual, Strain.SPADES)) in offered(screen, PickBid)
