"""An exported file, as a spreadsheet program reads it."""

import io
from collections import Counter

import openpyxl


async def export(person, group=None, *, to=None):
    """Send /export, and return the workbook that arrives in that chat, or else in `to`."""
    chat = to or group or person.chat
    before = {message.id for message in chat.messages}
    person.send("/export", group)
    return await received(chat, before)


async def received(chat, before=()):
    files = await chat.wait_for(lambda: [each for each in chat.messages if each.document and each.id not in before])
    assert files[0].document.name.endswith(".xlsx")
    return openpyxl.load_workbook(io.BytesIO(files[0].document.content))


def rows(sheet):
    heads, *values = sheet.values
    return [dict(zip(heads, row, strict=True)) for row in values]


def counted_points(book):
    points = Counter()
    for row in rows(book["Rounds"]):
        if row["Counted"]:
            points[row["Player"]] += row["Points"]
    return dict(points)


def standings(book):
    return {row["Player"]: (row["Points"], row["Matches"], row["Wins"]) for row in rows(book["Standings"])}
