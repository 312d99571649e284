"""A match's score round by round, in columns that fit a phone."""

from collections.abc import Sequence
from string import ascii_uppercase

import regex
from anyascii import anyascii

from ...rules.score import bid_of
from ...table import Entry
from ...table.daily_deal import round_number
from ..common import phrases
from ..common.buttons import Verb, button
from ..common.names import MARSHALS
from ..common.phrases import signed
from ..common.tags import split_tag
from ..screen import Button, Screen, in_rows, plain, screen, scrolling
from ..words import Words
from .standings import MOST_LINES, Sheet, counts, heading, total_lines

WIDTH = 25
"""How many fixed-width characters fit on a line, in a group on a small phone."""
GENERAL_MARK = "*"
VOID, COUNT = "v", "c"

_HOLLOW = str.maketrans("♠♥♦♣", "♤♡♢♧")
_NARROW = regex.compile(r"[[\p{Latin}\p{Greek}\p{Cyrillic}0-9]&&\p{L}&&[\x00-\u1fff]]", regex.V1)


def round_by_round(sheet: Sheet, t: Words, *, private: bool, reviews: Sequence[int] = ()) -> Screen:
    """The full score sheet. `reviews` are the numbers of the rounds whose Review is still stored."""
    grid, key = _grid(sheet, t)
    key.append(t("{mark} marks the General.", mark=GENERAL_MARK))
    if not sheet.real_cards and any(entry.outcome.contract.bid.strain.trump is None for entry in sheet.entries):
        key.append(t("NT is no trump."))
    if reviews:
        key.append(t("🔍 opens a round's review."))
    keys = [button(f"🔍{round_number(sheet.passed, number)}", Verb.REVIEW, sheet.table, number) for number in reviews]
    if sheet.mark.top is None:
        back = button(t("Back"), Verb.STANDINGS, sheet.table, sheet.mark)
    else:
        back = button(t("Back"), Verb.HISTORY, "", sheet.mark._replace(match=0))
    whole = screen(
        heading(sheet, t, private),
        total_lines(sheet, t, medals=True),
        grid,
        key,
        counts(sheet, t),
        keyboard=[
            *in_rows(keys, 5),
            # This button is not in the last row, where a double tap on the button that opens this page would land.
            [None if private else _correction(sheet, t)],
            [back],
        ],
    )
    return scrolling(whole)


def _correction(sheet: Sheet, t: Words) -> Button | None:
    if not sheet.voidable:
        return None
    if sheet.void:
        return button(t("Count it again"), Verb.CORRECT, sheet.table, f"{COUNT}{sheet.mark}")
    return button(t("Void match"), Verb.CORRECT, sheet.table, f"{VOID}{sheet.mark}")


def _grid(sheet: Sheet, t: Words) -> tuple[str, list[str]]:
    """The grid of points, and a legend for any headings that need one.

    Each seat has a column, which gets a new heading wherever the seat changes hands.
    """
    if not sheet.entries:
        return "", []
    digits, seats = len(str(len(sheet.entries))), len(sheet.entries[0].holders)
    starts = [
        f"{round_number(sheet.passed, number):>{digits}} {_bid(entry, t)}"
        for number, entry in enumerate(sheet.entries, 1)
    ]
    margin = max(map(len, starts))
    heads, key = _column_headings(sheet, max(4, (WIDTH - margin) // seats) - 1, t)
    column = max(3, *map(len, heads.values())) + 1
    rows: list[tuple[str, list[str]]] = []
    before: set[tuple[int, int | None]] = set()
    for start, entry in zip(starts, sheet.entries, strict=True):
        players, result = list(enumerate(entry.holders)), entry.outcome
        if set(players) != before:
            rows.append(("→" if before else "", ["" if player in before else heads[player] for player in players]))
        before = set(players)
        marks = [GENERAL_MARK * (seat == result.contract.general) for seat in range(seats)]
        rows.append((start, [mark + signed(points) for mark, points in zip(marks, result.points, strict=True)]))
    if len(rows) > len(sheet.entries) + 1:
        key.append(t("→ is where a seat changed hands."))
    grid = "\n".join(start.ljust(margin) + "".join(cell.rjust(column) for cell in cells) for start, cells in rows)
    # Some apps draw a filled suit as an emoji even here, and that is wider than a character.
    return f"<pre>{grid.translate(_HOLLOW)}</pre>", key


def _column_headings(sheet: Sheet, room: int, t: Words) -> tuple[dict[tuple[int, int | None], str], list[str]]:
    """The column heading for each seat and holder, and a legend.

    A heading is the start of the name in fixed-width letters, and for a namesake ends with their tag, as in "M.B". If
    it is empty or the same as another, it gets a letter instead. The legend explains both.
    """
    names, starts, tagged = sheet.names(t), [], set()
    for index, (scorer, name) in enumerate(zip(sheet.scorers, names, strict=True)):
        if scorer.person is None:
            name = t("Bot") if scorer.marshal is None else MARSHALS[scorer.marshal]
        start, tag = map(_narrow, split_tag(plain(name)))
        if tag := tag[1 - room :]:
            start = f"{start[: room - 1 - len(tag)]}.{tag}" if len(tag) < room - 1 else start[:1] + tag
            tagged.add(index)
        starts.append(start[:room])
    heads: dict[tuple[int, int | None], str] = {}
    key = []
    for index, (scorer, name, start) in enumerate(zip(sheet.scorers, names, starts, strict=True)):
        if scorer.person and (not start or starts.count(start) > 1):
            lettered = (f"{start.partition('.')[0][: room - 2]}.{ascii_uppercase[(index + n) % 26]}" for n in range(26))
            start = next((each for each in lettered if each not in (*starts, *heads.values())), start)
        if index in tagged or start != starts[index]:
            key.append(f"{start} = {name}")
        heads[scorer.share.seat, scorer.share.user] = start
    return heads, key[:MOST_LINES]


def _narrow(text: str) -> str:
    letters = "".join(each if _NARROW.match(each) else anyascii(each) for each in text if each.isalpha())
    return "".join(_NARROW.findall(letters))


def _no_trump(t: Words) -> str:
    """A word of more than two letters gives only its first, which the legend explains."""
    word = t("NT")
    return word if len(word) <= 2 else word[0]


def _bid(entry: Entry, t: Words) -> str:
    if (bid := bid_of(entry.outcome)) is None:
        return ""
    strain = _no_trump(t) if bid.strain.trump is None else phrases.symbol(bid.strain.trump)[0]
    return f"{bid.tricks}{strain}"
