import random
import struct
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from io import BytesIO
from itertools import accumulate, combinations, islice
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image

from napoleon_tg import rules
from napoleon_tg.screens.pictures import Chart, Figure, Line, Named, Picture, Player, Review, StatsCard, felt, lettering
from napoleon_tg.screens.pictures.draw import draw, paint
from napoleon_tg.screens.pictures.labels import label, labels
from napoleon_tg.screens.pictures.specs import Honours, Prize, Result

PLAIN = ["Anna", "Gianfranco", "🤖 Murat", "Lucia", "Bo"]
LONG = ["W" * 64, "W" * 63 + "x", "🤖 " + "Ш" * 62, "Maria Antonietta " * 4, "﷽" * 64]
SCRIPTS = ["Александра", "Ξενοφών", "محمد علي", "דוד כהן", "王小明"]
ODD = ["🔥🦄", "\u3164\u200b\u2800", "Z" + "\u0301\u0316\u0352" * 20 + "oe\nJ", "꧁𝓜𝓪𝓻𝓲𝓸꧂ 👨‍👩‍👧", "\u202eẤnh ❤️😀"]
TITLE = "Il circolo del giovedì sera 🍷 东京 " * 4


def named(names):
    return [Named(name, f"Giocatore {seat}") for seat, name in enumerate(names, 1)]


def chart(names, rounds, title="Friday cards", points=None):
    rng = random.Random(rounds)
    stakes = [3, 1, -2, -2] if len(names) == 4 else [2, 1, -1, -1, -1]
    signs = rng.choices((1, -1), k=rounds)
    points = points or [[sign * stake for stake in rng.sample(stakes, len(stakes))] for sign in signs]
    totals = [tuple(accumulate(column)) for column in zip(*points, strict=True)]
    lines = [
        Line(who, own, 1 + sum(other[-1] > own[-1] for other in totals))
        for who, own in zip(named(names), totals, strict=True)
    ]
    return Chart(title, f"Fine della partita · {rounds} round", "Round", tuple(lines))


def stats(names, subtitle="Friday cards", points="+42"):
    who, partner, *_ = named(names)
    headline = (
        Figure("Punti", points),
        Figure("Partite giocate", "31"),
        Figure("Vittorie", "9"),
        Figure("Livello", "27.4"),
    )
    rows = (
        Figure("Contratti riusciti da Generale", "7 su 10", 0.7),
        Figure("Da Segretario", "12 su 12", 1.0),
        Figure("In difesa", "1 su 1000", 0.001),
        Figure("Da solo", "0 su 2", 0.0),
        Figure("Miglior compagno", "+14", who=partner),
        Figure("Miglior serie di vittorie", "5"),
    )
    return StatsCard(who, subtitle, headline, rows)


def review(names, title="Round 2 di 4", exchange=False):
    rng = random.Random(len(names))
    round_ = rules.deal(rng.sample(rules.DECK, 52), len(names), 0, rules.HouseRules(kitty_exchange=exchange))
    general = round_.public.turn
    opening = [rules.parse_bid("7S"), *[rules.Pass()] * (len(names) - 1), rules.Call(round_.hands[0][0])]
    for action in opening:
        round_ = rules.apply(round_, round_.public.turn, action)
    if exchange:
        round_ = rules.apply(round_, general, rules.Discard(round_.deal.hands[general][-round_.public.kitty_size :]))
    while (seat := round_.public.turn) is not None:
        round_ = rules.apply(round_, seat, rules.Play(rng.choice(rules.legal_cards(round_.view(seat)))))
    result = rules.outcome(round_.public)
    roles = {"general": "Generale", "alone": "Generale da solo", "secretary": "Segretario", "defender": "Difensore"}
    players = [Player(who, roles[result.role(seat)], result.points[seat]) for seat, who in enumerate(named(names))]
    legend = "◣ apre la presa · ■ vince la presa · ★ Carta Magica"
    subtitle = f"Contratto 7♠️ · {result.taken} prese"
    return Review(title, subtitle, tuple(players), rules.write_round(round_), "Scarti", "Rimesse", "Prese", legend)


def honours(names, title="Friday cards", step=3, footnote=""):
    people = named(names)
    results = [
        Result(who, step * (len(names) // 2 - index), 1 + index * bool(step)) for index, who in enumerate(people)
    ]
    prizes = (
        Prize("Puntata più audace", (people[0],), "10 prese, briscola ♠️"),
        Prize("Miglior coppia", people[:2], title),
    )
    return Honours("Chi vince la serata", title, tuple(results), prizes, footnote)


PICTURES = {
    "honours": honours(PLAIN),
    "honours of eight with long names": honours(LONG + ODD[:3], TITLE, 321),
    "honours of a club": honours((PLAIN + LONG + SCRIPTS + ODD + PLAIN)[:24], TITLE, 99, "altre 12 persone"),
    "honours of a season": replace(honours(PLAIN + SCRIPTS + ODD[:2], "2027", 40, "altre 2 persone"), prizes=()),
    "honours with all level": honours(PLAIN + SCRIPTS, step=0),
    "chart": chart(PLAIN[:4], 4),
    "chart of one round": chart(SCRIPTS, 1, "Ночной клуб"),
    "chart of fifty rounds": chart(LONG, 50, TITLE),
    "chart with all level": chart(ODD, 2, "🔥", [[2, 1, -1, -1, -1], [-2, -1, 1, 1, 1]]),
    "chart of a runaway": chart(["Anna"] * 4, 50, points=[[-6, 2, 2, 2]] * 50),
    "stats": stats(PLAIN[1:]),
    "stats with long names": stats(LONG[2:], TITLE, "−123456"),
    "stats with odd names": stats(ODD[2:], "مجموعة الأصدقاء"),
    "stats of a newcomer": StatsCard(named(ODD)[0], "", (Figure("Points", "0"),) * 3, ()),
    "review": review(PLAIN[:4]),
    "review with long names": review(LONG[:4], TITLE, exchange=True),
    "review with other scripts": review(SCRIPTS, exchange=True),
    "review with odd names": review(ODD),
}


@cache
def characters_in_font(bold):
    """Read from the font's own table (cmap format 12), and so independent of how the product finds out."""
    data = Path(lettering.font(20, bold).path).read_bytes()
    (cmap,) = struct.unpack_from(">I", data, data.index(b"cmap") + 8)
    (tables,) = struct.unpack_from(">H", data, cmap + 2)
    offsets = {(system, code): at for system, code, at in struct.iter_unpack(">HHI", data[cmap + 4 :][: 8 * tables])}
    start = cmap + offsets[3, 10]
    (groups,) = struct.unpack_from(">I", data, start + 12)
    spans = struct.iter_unpack(">III", data[start + 16 :][: 12 * groups])
    return {chr(code) for first, last, _ in spans for code in range(first, last + 1)}


def check_texts(canvas):
    for text, box in canvas.written:
        assert set(text.words) <= characters_in_font(text.bold), text
        assert 14 < box.left <= box.right < canvas.width - 14, text
        assert 14 < box.top <= box.bottom < canvas.height - 14, text
    for (one, a), (other, b) in combinations(canvas.written, 2):
        # Pillow's boxes include a glyph's side bearings and round outwards, so neighbours may share a pixel.
        across, down = min(a.right, b.right) - max(a.left, b.left), min(a.bottom, b.bottom) - max(a.top, b.top)
        assert across <= 1 or down <= 0, (one, other)


def words(picture):
    return [text.words for text, _ in paint(picture).written]


@pytest.mark.parametrize("picture", PICTURES.values(), ids=PICTURES)
def test_every_text_is_in_the_font_inside_the_picture_and_clear_of_the_others(picture):
    canvas = paint(picture)

    check_texts(canvas)
    assert max(canvas.width, canvas.height) <= 1280


@pytest.mark.parametrize("name", ["chart of fifty rounds", "stats", "review"])
def test_a_stored_picture_is_the_same_photo_from_any_thread(name):
    stored = msgspec.json.decode(msgspec.json.encode(PICTURES[name]), type=Picture)
    with ThreadPoolExecutor(2) as threads:
        png, again = threads.map(draw, [PICTURES[name], stored])

    image = Image.open(BytesIO(png))
    image.load()
    assert png == again
    assert (image.format, image.width) == ("PNG", 1080)
    assert len(png) < 1_000_000
    assert image.width + image.height <= 10_000 and 1 / 20 < image.width / image.height < 20


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Александра", "Александра"),
        ("Nicolo\u0300", "Nicolò"),
        ("王小明", "WangXiaoMing"),
        ("김민수", "GimMinSu"),
        ("꧁𝓜𝓪𝓻𝓲𝓸꧂", "Mario"),
        ("Anna🔥Bo\n(🇮🇹)", "Anna Bo"),
        ("🔥 · Anna ❤️", "Anna ❤"),
        ("\u202eAn\u200bna", "Anna"),
        ("x" + "\u0301" * 40, "x\u0301"),
        *[(name, "Player 2") for name in ("", "🔥🦄", "🔥.🔥", "\u3164", "\u2800", "\u0301", "\ufffd", "👨‍👩‍👧")],
    ],
)
def test_a_name_keeps_what_can_be_read(name, shown):
    assert label(Named(name, "Player 2"), 900, 30, 30).text.words == shown


def test_no_character_of_any_script_becomes_an_empty_box():
    text = " ".join(chr(code) for code in range(0, 0x20000, 131))
    assert set(lettering.drawable(text)) <= characters_in_font(False) & characters_in_font(True)


def test_right_to_left_names_are_kept_where_pillow_can_lay_them_out():
    assert (lettering.drawable("محمد") == "محمد") == lettering.SHAPING


def test_without_raqm_right_to_left_names_are_spelt_in_latin_letters_and_not_backwards(monkeypatch):
    monkeypatch.setattr(lettering, "SHAPING", False)
    canvas = paint(PICTURES["chart of one round"])

    check_texts(canvas)
    assert {"mhmd ly", "dvd khhn"} <= {text.words for text, _ in canvas.written}


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Anna", "Bo", "Anna 🔥"], ["Anna #1", "Bo", "Anna #3"]),
        (["Anna", "Anna", "Anna #2"], ["Anna #1", "Anna #2", "Anna #2 #3"]),
        (["Mapa", "Мара"], ["Mapa #1", "Мара #2"]),
        (["🔥", "Giocatore 1"], ["Giocatore 1 #1", "Giocatore 1 #2"]),
        (["W" * 64, "W" * 63 + "x"], ["WWWWWW… #1", "WWWWWW… #2"]),
    ],
)
def test_players_who_would_look_the_same_are_numbered(names, shown):
    assert [each.text.words for each in labels(named(names), 300, 30, 30)] == shown


def test_a_computer_is_marked_with_a_robot():
    fitted = labels(named(["🤖 Ney", "Ney"]), 300, 30, 30)
    assert [(each.text.words, each.robot) for each in fitted] == [("Ney", True), ("Ney", False)]


def test_everyone_who_shares_a_place_stands_on_the_podium_and_keeps_a_visible_line():
    picture = chart(PLAIN, 1, points=[[2, 1, -1, -1, -1]])
    shown = words(picture)
    across_the_plot = Image.open(BytesIO(draw(picture))).crop((400, 520, 401, 1120))

    assert [shown.count(name) for name in ("Anna", "Murat", "Lucia", "Bo")] == [2] * 4
    assert shown.count("3") == 3
    assert len([colour for pixels, colour in across_the_plot.getcolors() if pixels >= 5 and min(colour) < 130]) == 5


def test_a_review_shows_every_card_and_gilds_the_winner_of_each_trick():
    picture = PICTURES["review with other scripts"]
    round_ = rules.read_round(picture.notation)
    public = round_.public
    canvas = paint(picture)
    image = Image.open(BytesIO(canvas.png()))
    letters = dict(zip("♠♣♦♥", "SCDH", strict=True))
    cards = [
        (rules.parse_card(rank.words + letters[suit.words]), image.getpixel((box.centre, box.top - 3)))
        for (rank, box), (suit, _) in zip(canvas.written, canvas.written[1:], strict=False)
        if suit.words in letters
    ]

    shown = (card for card, _ in cards)
    for group in (*round_.deal.hands, round_.deal.kitty, round_.kitty):
        assert set(islice(shown, len(group))) == set(group)
    assert list(shown) == [card for trick in public.tricks for card in trick.cards]
    gilded = [card for card, face in cards if face == tuple(bytes.fromhex(felt.GOLD[1:]))]
    assert gilded == [public.card_of(trick, trick.winner) for trick in public.tricks]
