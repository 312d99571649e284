"""The lines of /addpoints, as people paste them."""

import random

import pytest

from napoleon_tg.chat.scores.pasted_table import read_table
from napoleon_tg.scoreboard.points_list import Flaw

MEMBERS = {"Ada", "Agent 47", "50 Cent", "Marco (B)"}
CLEAN = [("Ada", 42), ("Zio Gino", -7), ("Niccolò D'Este", 0)]
TABLES = {
    "spreadsheet": "Pos\tName\tPoints\r\n1\tAda\t42\r\n2\tZio Gino\t-7\r\n\t\t\r\n3\tNiccolò D'Este\t0\r\n\tTotal\t35",
    "surname column": "Ada\t\t42,00\nZio\tGino\t\u22127,00\nNiccolò\tD'Este\t0,00",
    "csv": '\ufeff"Nome","Punti 2025"\n"Ada","42"\n"Zio Gino","-7"\n"Niccolò D\'Este","0"',
    "Italian csv": "Classifica 2025;;\nPos.;Giocatore;Punti\n1°;Ada;42;\n2°;Zio Gino;-7;\n;;\n3°;Niccolò D'Este;0;",
    "markdown": "|#|Name|Pts|\n|---|:--|--:|\n| 1 | Ada | 42 |\n| 2 | Zio Gino | -7 |\n| 3 | Niccolò D'Este | 0 |",
    "note": "Stagione 2025/26\n\n• Ada: 42 punti\n• Zio Gino: \u2013 7 punti\n• Niccolò D'Este: 0 punti",
    "note with dashes": "Scores on 31.12.2025\n- Ada - 42\n- Zio Gino - -7\n- Niccolò D'Este - 0",
    "dots": "1) Ada....... 42\n2) Zio Gino..-7\n3) Niccolò D'Este … 0",
    "chat": "🏆 FINAL TABLE 🏆\n🥇 *Ada* +42pts 🎉\n🥈 *Zio Gino* -7!\n🥉 *Niccolò D'Este* 0",
    "keycaps": "1️⃣ Ada -> 42\n2️⃣ Zio Gino = \u27967\n3️⃣ Niccolò D'Este => 0",
    "ordinals": "1st Ada (+42)\n2nd Zio Gino (-7)\n#3 Niccolò D'Este (0)",
    "a picture's text": "1.Ada\u00a0\u200e+42\n2.Zio  Gino\u00a0\u200e\u20147\n=2 Niccolò D'Este\u00a0０",
}


def read(text):
    return read_table(text, MEMBERS.__contains__)


def points(text):
    return [(line.name, line.points) for line in read(text) if line.flaw not in (Flaw.HEADING, Flaw.TOTAL)]


@pytest.mark.parametrize("source", TABLES)
def test_a_pasted_table_reads_as_the_clean_one(source):
    assert points(TABLES[source]) == CLEAN
    assert {line.flaw for line in read(TABLES[source])} <= {None, Flaw.HEADING, Flaw.TOTAL}


def test_any_mix_of_places_separators_and_signs_reads_alike():
    rng = random.Random(19)
    for _ in range(1000):
        name = rng.choice([*sorted(MEMBERS), "Anna-Maria", "Marco B.", "🌸Anna🌸", "R2D2", "林", "@bo_77", "Punto"])
        number, between = rng.randint(-500, 500), rng.choice([" ", "\t", ":", ": ", ",", ", ", ";", " ; ", "   "])
        place = rng.choice(["", "1. ", "12) ", "3°", f"7{between}"])
        sign = rng.choice("-\u2212\u2013\u2014\u2010\u2011\uff0d") if number < 0 else rng.choice(["", "+"])
        text = f"{place}{name}{between}{sign}{abs(number)}"
        assert read(text) == [(text, name, number, None)]


@pytest.mark.parametrize(
    ("flaw", "lines"),
    [
        (Flaw.TWO_NUMBERS, ["Bo 3 12", "1\tBo\t12\t340", "Bo,3,12", "Bo 1 234", "Bo 5, Cy -3", "Bo 12 (3 games)"]),
        (Flaw.TWO_NUMBERS, ["Bo 5+3", "Bo 1 1/2", "[30/12, 21:04] Bo: 5", "1 2 Bo 5"]),
        (Flaw.FRACTION, ["Bo 3.5", "Bo 3,5", "Bo;3,5", "Bo 1/2", "Bo 3½", "Bo 1.000", "Bo 1,234", "Bo .5", "Bo 1'000"]),
        (Flaw.UNCLEAR_SIGN, ["Bo - 12", "Bo-12", "Bo (12)", "Bo\t-\t12"]),
        (Flaw.NO_POINTS, ["Bo", "Bo\t", "3. Bo", "Bo12", "Bo 12-", "Bo 50%", "Bo -5 for being late", "Bo 1e3", "Bo x"]),
        (Flaw.NO_NAME, ["3\t\t12", "3. 12"]),
        (Flaw.TOO_LARGE, ["Bo 100000", "Bo -" + "9" * 150]),
        (Flaw.LONG_NAME, ["Bo " + "9" * 4000]),
    ],
)
def test_a_line_in_doubt_is_named_and_never_guessed(flaw, lines):
    for line in lines:
        assert [(each.points, each.flaw) for each in read(f"Ada 1\n{line}")] == [(1, None), (0, flaw)], line


def test_only_the_first_lines_can_be_headings_and_a_member_is_never_one():
    assert [line.flaw for line in read("Season 2025\nAda 2025\nBo 2025")] == [Flaw.HEADING, None, None]
    assert [line.flaw for line in read("Ada\nBo 3")] == [Flaw.NO_POINTS, None]
    assert [line.flaw for line in read("Bo 3.5\nCy 3")] == [Flaw.FRACTION, None]
    assert points("Bo +2025\nCy 3") == [("Bo", 2025), ("Cy", 3)]


def test_a_year_among_scores_of_its_size_is_asked_about():
    lines = read("Season 2025\nName\tPoints\nGino\t1999\nBo\t1800")
    assert [line.flaw for line in lines] == [Flaw.HEADING, Flaw.HEADING, Flaw.YEAR, None]


@pytest.mark.parametrize("text", ["Stagione 3\nBo 4\nTotale punti 4", "Round 12\nBo 4\nPoints total: 4"])
def test_a_numbered_heading_and_a_total_of_points_become_no_members(text):
    assert points(text) == [("Bo", 4)]


def test_a_number_alone_keeps_its_sign():
    assert [points(text) for text in ("-5", "- 5", "5", "+5 points")] == [[("", -5)], [("", -5)], [("", 5)], [("", 5)]]
