"""A match's score, on every screen that shows it."""

import io
import re
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from napoleon_tg.rules import Bid, Strain
from napoleon_tg.screens.pictures.draw import draw
from napoleon_tg.screens.play import podium
from napoleon_tg.screens.scores import standings
from napoleon_tg.screens.scores.sheet import round_by_round
from napoleon_tg.screens.screen import plain
from napoleon_tg.table import Ending, Length, Person, Presence, Seat, Stage
from tests.support.gallery.matches import EN, IT, PEOPLE, course, new_match
from tests.support.scores.made_up_results import round_

FINISHED = [list(course(new_match(length=Length(1)), Random(0)))[-1]]


@pytest.mark.parametrize("t", [EN, IT], ids=["en", "it"])
def test_a_score_line_is_the_name_and_then_the_signed_total_even_for_namesakes(t):
    table = FINISHED[0]
    table = replace(table, seats=tuple(replace(seat, person=Person(seat.person.id, "Ann")) for seat in table.seats))
    text = plain(standings.standings(standings.Sheet.of(table.view()), t, private=False).text)
    assert re.findall(r"Ann\D*?([+-]?\d+)", text) == [f"{total:+}" for total in sorted(table.totals, reverse=True)]


def finished(*sheet, people=PEOPLE[:4], **changes):
    table = replace(new_match(people, length=Length(len(sheet))), stage=Stage.OVER, ending=Ending.COMPLETE)
    return replace(table, seats=tuple(map(Seat, people)), sheet=sheet, **changes)


def grid(table, t=EN):
    text = round_by_round(standings.Sheet.of(table.view()), t, private=False).text
    return re.search("(?s)<pre>(.*)</pre>", text)[1].splitlines()


def said(table):
    return plain(podium.podium(table.view(), EN, private=False).text)


def test_whoever_left_while_ahead_has_no_medal_on_any_screen():
    table = FINISHED[0]
    best = table.totals.index(max(table.totals))
    name, table = table.seats[best].person.name, table.with_seat(best, presence=Presence.LEFT)
    assert said(table).count(name) == 1 and f"▫️ {name} {max(table.totals):+} · left\n" in said(table)
    assert podium.chart(table.view(), EN)[1].lines[best].place == 0


def test_each_round_stands_under_whoever_played_it():
    zoe, *others = people = [Person(n, name) for n, name in enumerate(("Zoe", "Bruno", "Carla", "Dario", "Max"), 1)]
    early, late = (1, 2, 3, 4), (5, 2, 3, 4)
    sheet = *[round_(0, 1, made=False, holders=early)] * 3, round_(1, 2, made=False, holders=late)
    table = finished(*sheet, people=people[:4], former=(zoe,)).with_seat(0, person=others[-1])
    assert [row.split() for row in grid(table)] == [
        ["Zoe", "Brun", "Carl", "Dari"],
        *([str(number), "8NT", "*-3", "-1", "+2", "+2"] for number in (1, 2, 3)),
        ["→", "Max"],
        ["4", "8NT", "+2", "*-3", "-1", "+2"],
    ]
    assert grid(table)[4].index("Max") == grid(table)[0].index("Zoe")
    lines = ["🥇 Dario +8", "🥈 Carla +5", "🥉 Bruno -6", "▫️ Max +2 · 1 round", "▫️ Zoe -9 · left"]
    assert "\n".join(lines) in said(table)
    assert [line.totals[-1] for line in podium.chart(table.view(), EN)[1].lines] == [-9, -6, 5, 8]


def test_a_seat_taken_for_one_unfinished_round_shares_no_win():
    holders = tuple(person.id for person in PEOPLE[:4])
    table = finished(*[round_(0, 1, holders=holders)] * 3, ending=Ending.STOPPED, former=(PEOPLE[0],))
    table = replace(table, seats=(Seat(Person(99, "Max")), *table.seats[1:]), holders=(99, *holders[1:]))
    assert f"🏆 {PEOPLE[1].name} wins!" in said(table) and "Max" not in said(table)


def test_a_practice_that_was_left_speaks_of_nobody_leaving_and_has_no_podium():
    table = finished(round_(0, 1, holders=(PEOPLE[0].id, None, None, None)), venue=None, ending=Ending.DESERTED)
    table = replace(table, seats=(Seat(PEOPLE[0], presence=Presence.LEFT), *(Seat(marshal=n) for n in range(3))))
    score = standings.standings(standings.Sheet.of(table.view()), EN, private=True).text
    assert not re.search("left|🏆|ranking", said(table) + score)
    assert f"🏆 {PEOPLE[0].name} wins!" in said(replace(table, ending=Ending.COMPLETE))
    pictures = [draw(podium.chart(replace(table, ending=ending).view(), EN)[1]) for ending in list(Ending)[:2]]
    whole, cut_short = (Image.open(io.BytesIO(png)).height for png in pictures)
    assert cut_short < whole


@pytest.mark.parametrize("t", [EN, IT], ids=["en", "it"])
def test_the_sheets_columns_line_up_within_a_phones_width_whatever_the_names(t):
    people = [Person(n, name) for n, name in enumerate(("Marcello", "Marco", "漢字", "🙂", "<b>שלום"), 1)]
    entry = round_(0, 1, holders=(1, 2, 3, 4, 5))
    contracts = [replace(entry.outcome.contract, bid=Bid(10, strain)) for strain in Strain]
    entries = [replace(entry, outcome=replace(entry.outcome, contract=contract)) for contract in contracts]
    rows = grid(table := finished(*entries * 2, people=people), t)
    (width,) = set(map(len, rows))
    assert width <= 27 and rows[0].isascii() and len(set(rows[0].split())) == 5
    assert f"{rows[0].split()[1]} = Marco" in round_by_round(standings.Sheet.of(table.view()), t, private=False).text


def test_an_admin_cannot_take_the_win_from_a_leader_by_freeing_their_seat():
    ann, *others = (person.id for person in PEOPLE[:4])
    table = finished(*[round_(0, 1, holders=(ann, *others))] * 4, barred=(ann,)).with_seat(0, presence=Presence.LEFT)
    assert "🏆 Ann wins!" in said(table) and "left" not in said(table)


def test_a_sheets_grid_has_only_hollow_suits_which_no_app_draws_as_emoji():
    entry = FINISHED[0].sheet[0]
    contracts = (replace(entry.outcome.contract, bid=Bid(7, strain)) for strain in Strain)
    sheet = [replace(entry, outcome=replace(entry.outcome, contract=contract)) for contract in contracts]
    table = replace(FINISHED[0], sheet=tuple(sheet))
    assert [line.split()[1] for line in grid(table, IT)[1:]] == ["7♤", "7♧", "7♢", "7♡", "7S"]


def test_winners_are_listed_as_each_language_does_it():
    assert [t.all_of(["Paolo", "Bo", "Chiara"]) for t in (EN, IT)] == ["Paolo, Bo and Chiara", "Paolo, Bo e Chiara"]
