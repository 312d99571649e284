"""What the group reads: the lobby, the board, results and the score."""

import re
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from napoleon_tg.rules import Bid, HouseRules, Pass, Phase, Strain
from napoleon_tg.rules.settled import is_settled
from napoleon_tg.screens.common.phrases import face
from napoleon_tg.screens.learn import rulebook
from napoleon_tg.screens.play import ending, results
from napoleon_tg.screens.play.board import board
from napoleon_tg.screens.screen import plain
from napoleon_tg.table import Length, Terms, match
from tests.support.gallery.matches import BOT, EN, IT, PEOPLE, buttons, course, new_lobby, new_match, steps, tapped
from tests.support.players import ENGLISH, ITALIAN

ROUNDS = [list(course(new_match(seed=seed, length=Length(1)), Random(seed))) for seed in range(8)]
FINISHED = [states[-1] for states in ROUNDS]


def read(table, t=EN):
    return plain(board(table.view(), BOT, t).text)


@pytest.mark.parametrize(("t", "words"), [(EN, ENGLISH), (IT, ITALIAN)], ids=["en", "it"])
def test_each_fixed_word_of_the_lobby_is_on_exactly_one_button(t, words):
    table = new_lobby(PEOPLE[:3], 1)
    for lobby in (table, replace(table, joining=PEOPLE[3:], asked_start=True)):
        shown = buttons(board(lobby.view(), BOT, t))
        for word in (words.join, words.add_computer, words.start):
            assert sum(word in button.label for button in shown) == 1
        assert shown[-1].url == f"https://t.me/{BOT}?start=j{table.id}"


def test_the_lobby_and_every_page_of_the_rules_show_what_differs_from_the_default():
    house = HouseRules(kitty_exchange=True)
    assert "Kitty exchange" in read(new_lobby(house=house)) and "🏠" not in read(new_lobby())
    for page in ("", "call"):
        assert "🏠 Kitty exchange" in rulebook.rules(page, Terms(house=house), EN).text
        assert "At this table" not in rulebook.rules(page, Terms(), EN).text


def test_the_lobbys_keyboard_is_the_same_from_the_first_seat_to_the_last():
    lobbies = [new_lobby(PEOPLE[:count]) for count in range(6)] + [new_lobby(PEOPLE[:1], count) for count in range(5)]
    rows = {
        tuple(tuple(button.data for button in row) for row in board(lobby.view(), BOT, EN).keyboard)
        for lobby in lobbies
    }
    assert len(rows) == 1


@pytest.mark.parametrize(
    ("house", "page", "usual", "here"),
    [
        (HouseRules(kitty_exchange=True), "call", "exchanges nothing", "puts back as many"),
        (HouseRules(always_partner=True), "call", "or in the General's own hand", "may not call a card from"),
        (HouseRules(pass_is_final=True), "auction", "may bid again", "is out of this auction"),
        (
            HouseRules(minimum_bid=7),
            "auction",
            "6 with five",
            "lowest bid is 7. A usual bid is 8 with four players, and 7",
        ),
        (HouseRules(magic_any_time=True), "tricks", "belongs to its printed suit", "without following suit"),
    ],
)
def test_the_rules_are_told_as_this_table_plays_them(house, page, usual, here):
    default, special = (rulebook.rules(page, terms, EN).text for terms in (Terms(), Terms(house=house)))
    assert usual in default and here not in default
    assert here in special and usual not in special


def test_an_auction_row_keeps_all_that_its_player_has_said():
    table = new_match()
    one, two, three, four = (seat.person.name for seat in table.seats)
    assert read(table).endswith(f"▶ {one}\n{two}\n{three}\n{four}")
    table = tapped(table, *steps(Bid(6, Strain.HEARTS)), Pass(), *steps(Bid(7, Strain.CLUBS)), Pass(), Pass())
    assert read(table).endswith(f"{one} · 6♥️, pass\n▶ {two} · pass\n{three} · 7♣️ · highest\n{four} · pass")


def test_a_deal_that_everyone_passes_is_said_on_the_board_until_somebody_bids():
    passed = tapped(new_match(), *[Pass()] * 4)
    again = match.deal_next(passed, 0, Random(0)).table
    bid = tapped(again, *steps(Bid(6, Strain.HEARTS)))
    assert ["Everyone passed" in read(table) for table in (passed, again, bid)] == [True, True, False]


def test_the_board_shows_sides_only_once_the_magic_card_is_played():
    seen = set()
    for table in (table for states in ROUNDS for table in states if table.public.phase is Phase.TRICKS):
        public, text = table.public, read(table)
        general, bid, holder = public.contract.general, public.contract.bid.tricks, public.magic_player
        missing = bid - sum(trick.winner in (general, holder) for trick in public.tricks)
        outlook = "" if holder is None else f" · {missing} to go"
        if is_settled(public):
            outlook = " · failed" if missing > 0 else " · made"
        assert re.search(rf"^{table.seats[general].person.name} bid {bid}{outlook}( · |\n)(no )?trump", text, re.M)
        assert text.endswith(f"✨{face(public.magic)}") == (holder is None or public.magic in public.trick.cards)
        assert ("🎩 alone" in text, "🤝" in text) == (holder == general, holder not in (None, general))
        seen.add((holder is None, holder == general))
    assert len(seen) == 3


def test_the_board_marks_the_card_that_goes_on_to_take_the_trick():
    for before, after in (pair for states in ROUNDS for pair in pairwise(states) if pair[0].public.trick):
        winning = re.findall(r"^(\S+) .* · winning$", read(before), re.M)
        assert len(winning) == bool(before.public.trick.cards)
        if len(after.public.tricks) == len(before.public.tricks) + 1:
            trick = after.public.tricks[-1]
            assert face(after.public.card_of(trick, trick.winner)) in (*winning, face(trick.cards[-1]))


@pytest.mark.parametrize("table", FINISHED, ids=range(len(FINISHED)))
def test_a_result_has_the_outcome_the_kitty_the_points_and_the_tricks_that_nobody_saw_end(table):
    text = plain(results.round_result(table.view(), table.round.kitty, EN).text)
    outcome = table.sheet[0].outcome
    assert ("Bid made" if outcome.made else "Bid failed") in text.splitlines()[0]
    assert f"Kitty: {' '.join(map(face, table.round.kitty))}" in text
    for seat, points in zip(table.seats, outcome.points, strict=True):
        assert re.search(rf"^{seat.person.name}( .)? \{points:+} · total \{points:+}$", text, re.M)
    for trick in table.public.tricks[-2:]:
        assert f"{' '.join(map(face, trick.cards))} to {table.seats[trick.winner].person.name}" in text


def test_a_players_result_says_first_what_they_won_or_lost_and_fits_one_screen():
    table = list(course(new_match(PEOPLE, length=Length(1)), Random(0)))[-1]
    for seat, points in enumerate(table.sheet[0].outcome.points):
        lines = plain(results.round_result(table.view(), table.round.kitty, EN, reader=seat).text).splitlines()
        assert f"You {'won' if points > 0 else 'lost'} {abs(points)} point" in lines[0]
        assert len(lines) <= 19


def test_a_vote_says_what_ending_will_do_to_the_round():
    fresh = replace(new_match(), end_votes=(PEOPLE[0].id,))
    bid = tapped(fresh, *steps(Bid(6, Strain.HEARTS)))
    before, after = (ending.vote(table.view(), PEOPLE[0], True, EN).text for table in (fresh, bid))
    assert "Ann wants to end the match. 3 more must agree" in before
    assert "play this round out at once" in after and "play this round out at once" not in before
