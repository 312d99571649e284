"""The rules, one short game record each. Records count seats from 1, and the code from 0.

In both deals seat 2 deals, so seat 1 speaks first. The first four seats each hold one suit.
"""

import pytest

from napoleon_tg.rules import (
    DECK,
    Bid,
    Call,
    Card,
    Contract,
    Discard,
    HouseRules,
    Pass,
    Phase,
    Play,
    Role,
    Strain,
    Suit,
    apply,
    deal,
    legal_bids,
    legal_cards,
    outcome,
    parse_bid,
    parse_cards,
    read_round,
    refusals,
)

FOUR = """
dealer 2
hand AS KS QS JS 10S 9S 8S 7S 6S 5S 4S 3S
hand AC KC QC JC 10C 9C 8C 7C 6C 5C 4C 3C
hand AD KD QD JD 10D 9D 8D 7D 6D 5D 4D 3D
hand AH KH QH JH 10H 9H 8H 7H 6H 5H 4H 3H
kitty 2S 2C 2D 2H
"""
FIVE = """
dealer 2
hand AS KS QS JS 10S 9S 8S 7S 6S 5S
hand AC KC QC JC 10C 9C 8C 7C 6C 5C
hand AD KD QD JD 10D 9D 8D 7D 6D 5D
hand AH KH QH JH 10H 9H 8H 7H 6H 5H
hand 4S 3S 2S 4C 3C 2C 4D 3D 2D 4H
kitty 3H 2H
"""


def game(moves="", dealt=FOUR, house="", swap=""):
    """The round after these lines, given with semicolons. `swap` lists pairs of cards that change places first."""
    cards = swap.split()
    other = dict(zip(cards[::2], cards[1::2], strict=True)) | dict(zip(cards[1::2], cards[::2], strict=True))
    lines = [" ".join(other.get(word, word) for word in line.split()) for line in dealt.splitlines()]
    return read_round("\n".join([f"house {house}", *lines, *moves.split(";")]))


def played_out(round_):
    while (seat := round_.public.turn) is not None:
        round_ = apply(round_, seat, Play(legal_cards(round_.view(seat))[0]))
    return round_


def attempt(round_, action):
    return apply(round_, round_.public.turn, action)


def playable(round_):
    return " ".join(map(str, legal_cards(round_.view(round_.public.turn))))


def roles(round_):
    return [round_.view(seat).role for seat in range(round_.public.players)]


class TestDeal:
    @pytest.mark.parametrize(("players", "hand", "kitty"), [(4, 12, 4), (5, 10, 2)])
    def test_sizes(self, players, hand, kitty):
        round_ = deal(DECK, players)
        assert ([len(cards) for cards in round_.hands], len(round_.kitty)) == ([hand] * players, kitty)

    @pytest.mark.parametrize(
        ("deck", "players", "dealer"), [(DECK, 3, 0), (DECK, 6, 0), (DECK, 4, 4), ((*DECK[1:], Card.SA), 4, 0)]
    )
    def test_an_impossible_deal_is_an_error(self, deck, players, dealer):
        with pytest.raises(ValueError, match=r"four or five|52 cards"):
            deal(deck, players, dealer)


class TestAuction:
    def test_the_seat_before_the_dealer_speaks_first_and_then_the_order_of_play(self):
        round_ = game("auction pass 1S pass 2S pass pass", FIVE.replace("dealer 2", "dealer 1"))
        assert [word.seat for word in round_.public.auction] == [4, 0, 1, 2, 3, 4]

    def test_strains_rank_spades_clubs_diamonds_hearts_no_trump(self):
        round_ = game("auction 1S 1C 1D 1H 1NT 2S pass pass pass")
        assert round_.public.contract == Contract(1, Bid(2, Strain.SPADES))
        assert (round_.public.phase, round_.public.turn, round_.public.trump) == (Phase.CALL, 1, Suit.SPADES)

    @pytest.mark.parametrize("bid", ["5D", "5C", "4NT"])
    def test_a_bid_must_be_higher(self, bid):
        assert attempt(game("auction 5D pass"), parse_bid(bid)) == refusals.BidTooLow(parse_bid("5D"))

    @pytest.mark.parametrize(("dealt", "most"), [(FOUR, 12), (FIVE, 10)])
    def test_bids_run_from_one_trick_to_all(self, dealt, most):
        round_ = game(dealt=dealt)
        assert {bid.tricks for bid in legal_bids(round_.public)} == set(range(1, most + 1))
        for tricks in (0, most + 1):
            assert attempt(round_, Bid(tricks, Strain.HEARTS)) == refusals.BidOutOfRange(1, most)

    def test_who_passed_may_bid_again(self):
        assert game("auction pass pass pass 3H 4S pass pass pass").public.contract == Contract(0, parse_bid("4S"))

    def test_all_the_others_must_pass(self):
        assert game("auction 3H pass pass pass", FIVE).public.phase is Phase.AUCTION

    @pytest.mark.parametrize(("dealt", "most"), [(FOUR, 12), (FIVE, 10)])
    def test_only_the_highest_possible_bid_ends_it_at_once(self, dealt, most):
        assert game(f"auction {most}H", dealt).public.phase is Phase.AUCTION
        assert game(f"auction {most}H {most}NT", dealt).public.contract == Contract(1, Bid(most, Strain.NO_TRUMP))

    def test_if_all_pass_the_round_does_not_count(self):
        round_ = game("auction pass pass pass pass")
        assert (round_.public.phase, round_.public.turn) == (Phase.PASSED_OUT, None)
        assert apply(round_, 0, parse_bid("1S")) == refusals.WrongPhase()
        with pytest.raises(ValueError, match="finished"):
            outcome(round_.public)


class TestCall:
    def test_only_the_general_sees_the_kitty_only_after_the_call_and_for_good(self):
        assert game("auction 12NT").view(0).kitty is None
        round_ = game("auction 12NT; call AD; trick AS AC KD AH")
        assert [round_.view(seat).kitty for seat in range(4)] == [parse_cards("2S 2C 2D 2H"), None, None, None]

    def test_nothing_is_exchanged(self):
        round_ = game("auction 12NT; call AD")
        assert round_.hands == game().hands
        assert attempt(round_, Discard(parse_cards("6S 5S 4S 3S"))) == refusals.WrongPhase()

    def test_the_holder_is_the_secretary(self):
        assert roles(game("auction 12NT")) == [None] * 4
        assert roles(game("auction 12NT; call AD")) == [Role.GENERAL, Role.DEFENDER, Role.SECRETARY, Role.DEFENDER]

    @pytest.mark.parametrize("swap", ["AD 2D", "AD 3S"], ids=["in the kitty", "in the General's hand"])
    def test_the_general_is_alone_and_nobody_else_knows(self, swap):
        round_ = game("auction 12NT; call AD", swap=swap)
        assert roles(round_) == [Role.ALONE, *[Role.DEFENDER] * 3]
        assert round_.view(1) == game("auction 12NT; call AD").view(1)


class TestTricks:
    @pytest.mark.parametrize(
        ("auction", "swap", "trick", "taker"),
        [
            ("pass pass pass 5S", "2H 3S 7H 3C 9H 3D", "4H 2H 7H 9H", 4),
            ("pass pass pass 5S", "3H 3D", "4H 9S 3C 3H", 2),
            ("5S", "7S 3C AC AD", "3S 7S AC 3H", 3),
        ],
    )
    def test_the_three_examples(self, auction, swap, trick, taker):
        public = game(f"auction {auction} pass pass pass; call AC; trick {trick}", swap=swap).public
        (taken,) = public.tricks
        assert taken.winner == (taken.leader + taker - 1) % 4
        assert public.turn == public.trick.leader == taken.winner

    def test_the_general_must_lead_a_trump_the_first_time_only(self):
        opening = "auction 5C pass pass pass; call 2H"
        round_ = game(opening, swap="3S AC 4S 3C")
        assert playable(round_) == "AC 3C"
        assert attempt(round_, Play(Card.SA)) == refusals.MustLeadTrump(Suit.CLUBS)
        assert "AS" in playable(game(f"{opening}; trick AC KC AD AH", swap="3S AC 4S 3C"))

    @pytest.mark.parametrize("bid", ["5H", "5NT"])
    def test_with_no_trump_in_hand_or_in_the_bid_any_card_leads(self, bid):
        assert len(playable(game(f"auction {bid} pass pass pass; call AD", swap="3S 3C")).split()) == 12

    def test_suit_must_be_followed(self):
        round_ = game("auction 5C pass pass pass; call AD; trick AS", swap="2S 3C")
        assert playable(round_) == "2S"
        assert attempt(round_, Play(Card.CA)) == refusals.MustFollowSuit(Suit.SPADES)

    def test_who_cannot_follow_need_not_trump(self):
        assert game("auction 5C pass pass pass; call AD; trick AS 2D 3D 3H", swap="2D 3C").public.turn == 0

    def test_the_highest_trump_takes(self):
        assert game("auction 5C pass pass pass; call AD; trick AS 10C JC AH", swap="JC 3D").public.turn == 2

    def test_without_trumps_another_suit_never_takes(self):
        assert game("auction 12NT; call 2H; trick 3S AC AD AH").public.turn == 0

    def test_the_magic_card_beats_the_ace_of_trumps_and_reveals_the_secretary(self):
        opening = "auction 5S pass pass pass; call 3D; trick AS AC"
        assert game(opening).public.magic_player is None
        assert game(f"{opening} 3D").public.magic_player == 2
        assert game(f"{opening} 3D AH").public.turn == 2

    def test_the_magic_card_follows_suit_like_any_other(self):
        assert playable(game("auction 12NT; call 2S; trick AS", swap="2S 3C")) == "2S"
        round_ = game("auction 12NT; call AC; trick AS", swap="2S 3C")
        assert attempt(round_, Play(Card.CA)) == refusals.MustFollowSuit(Suit.SPADES)

    def test_a_magic_card_that_is_led_asks_for_its_printed_suit(self):
        assert playable(game("auction 12NT; call 3S; trick 3S", swap="2S 3C")) == "2S"

    def test_a_lost_round_goes_on_and_only_the_last_trick_plays_itself(self):
        ranks = ["K", "Q", "J", "10", "9", "8", "7", "6", "5", "4"]
        tricks = ";".join(f"trick {rank}C {rank}D {rank}H {rank}S" for rank in ranks)
        before = game(f"auction 12C pass pass pass; call 2H; trick AS AC AD AH; {tricks.removesuffix('4S')}")
        assert (before.public.phase, len(before.public.tricks)) == (Phase.TRICKS, 10)
        after = attempt(before, Play(Card.S4))
        assert (after.public.phase, after.public.tricks[-1].cards) == (Phase.FINISHED, parse_cards("3C 3D 3H 3S"))
        assert apply(after, 1, Play(Card.C3)) == refusals.WrongPhase()

    def test_other_refusals(self):
        round_ = game("auction 12NT; call AD")
        assert apply(round_, 1, Play(Card.CA)) == refusals.NotYourTurn(0)
        assert attempt(round_, Play(Card.S2)) == refusals.NotInHand(Card.S2)
        assert attempt(round_, Pass()) == attempt(round_, Call(Card.HA)) == refusals.WrongPhase()
        assert attempt(game(), Play(Card.SA)) == refusals.WrongPhase()


# With clubs as trump seat 2 takes every trick but the Magic Card's. With spades, the General does.
@pytest.mark.parametrize(
    ("dealt", "bid", "magic", "taken", "points"),
    [
        (FOUR, "1C", "AD", 1, (3, -2, 1, -2)),
        (FOUR, "2C", "AD", 1, (-3, 2, -1, 2)),
        (FOUR, "12S", "AD", 12, (3, -2, 1, -2)),
        (FOUR, "1S", "AD", 12, (3, -2, 1, -2)),
        (FIVE, "1C", "AD", 1, (2, -1, 1, -1, -1)),
        (FIVE, "2C", "AD", 1, (-2, 1, -1, 1, 1)),
        (FOUR, "12S", "2H", 12, (6, -2, -2, -2)),
        (FOUR, "1C", "2H", 0, (-6, 2, 2, 2)),
        (FOUR, "1C", "AS", 1, (6, -2, -2, -2)),
        (FOUR, "2C", "AS", 1, (-6, 2, 2, 2)),
        (FIVE, "10S", "2H", 10, (4, -1, -1, -1, -1)),
        (FIVE, "1C", "2H", 0, (-4, 1, 1, 1, 1)),
        (FIVE, "1C", "AS", 1, (4, -1, -1, -1, -1)),
        (FIVE, "2C", "AS", 1, (-4, 1, 1, 1, 1)),
    ],
    ids=lambda value: {FOUR: "four", FIVE: "five"}.get(value),
)
def test_score(dealt, bid, magic, taken, points):
    passes = " pass" * (len(points) - 1)
    result = outcome(played_out(game(f"auction {bid}{passes}; call {magic}", dealt)).public)
    assert (result.taken, result.points, result.made) == (taken, points, points[0] > 0)


class TestHouseRules:
    def test_the_general_takes_the_kitty_after_the_call_and_puts_back_as_many_unseen(self):
        assert len(game("auction 12NT", house="exchange").hands[0]) == 12
        assert len(game("auction 12NT; call AD", house="exchange").hands[0]) == 16
        round_ = game("auction 12NT; call AD; discard 3S 2H 4S 2D", house="exchange")
        assert round_.view(0).kitty == parse_cards("4S 3S 2D 2H")
        assert playable(round_) == "AS KS QS JS 10S 9S 8S 7S 6S 5S 2S 2C"
        assert round_.view(1) == game("auction 12NT; call AD; discard 2S 2C 2D 2H", house="exchange").view(1)

    @pytest.mark.parametrize(
        ("cards", "refusal"),
        [
            ("2S 2C 2D 2H", refusals.MustKeepMagicCard(Card.H2)),
            ("2S 2C 2D", refusals.WrongDiscardCount(4)),
            ("2S 2C 2D 2D", refusals.WrongDiscardCount(4)),
            ("2S 2C 2D 3S 4S", refusals.WrongDiscardCount(4)),
            ("2S 2C 2D AH", refusals.NotInHand(Card.HA)),
        ],
    )
    def test_refused_discards(self, cards, refusal):
        assert attempt(game("auction 12NT; call 2H", house="exchange"), Discard(parse_cards(cards))) == refusal

    def test_a_final_pass_is_skipped(self):
        public = game("auction pass 1S 2S pass 3S 4S pass", house="final-pass").public
        assert [word.seat for word in public.auction] == [0, 1, 2, 3, 1, 2, 1]
        assert public.contract == Contract(2, parse_bid("4S"))

    def test_with_final_passes_the_last_speaker_wins_or_passes_it_out(self):
        assert game("auction pass pass pass 1S", house="final-pass").public.phase is Phase.CALL
        assert game("auction pass pass pass pass", house="final-pass").public.phase is Phase.PASSED_OUT

    def test_minimum_bid(self):
        round_ = game(house="minimum=7")
        assert attempt(round_, parse_bid("6NT")) == refusals.BidOutOfRange(7, 12)
        assert legal_bids(round_.public)[0] == parse_bid("7S")

    @pytest.mark.parametrize(("minimum", "lowest"), [(12, 10), (0, 1)])
    def test_a_minimum_stays_within_the_tricks_there_are(self, minimum, lowest):
        round_ = deal(DECK, 5, house=HouseRules(minimum_bid=minimum))
        assert attempt(round_, Bid(lowest - 1, Strain.SPADES)) == refusals.BidOutOfRange(lowest, 10)

    def test_magic_any_time_excuses_that_card_alone_and_only_from_following(self):
        assert playable(game("auction 12NT; call AC; trick AS", house="magic-any-time", swap="2S 3C")) == "2S AC"
        assert playable(game("auction 12NT; call 2S; trick AS", house="magic-any-time", swap="2S 3C")) == "2S"
        assert playable(game("auction 5C pass pass pass; call AS", house="magic-any-time", swap="3S 3C")) == "3C"


def test_always_call_a_partner_refuses_the_generals_own_card_but_not_one_in_the_kitty():
    auction = f"house always-partner\n{FOUR}auction 7S pass pass pass\n"
    assert apply(read_round(auction), 0, Call(Card.SA)) == refusals.MustCallPartner(Card.SA)
    assert read_round(auction + "call AH").view(0).role is Role.GENERAL
    assert read_round(auction + "call 2S").view(0).role is Role.ALONE
