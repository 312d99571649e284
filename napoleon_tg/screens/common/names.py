"""Names and titles as safe text: escaped, cut to fit, told apart, and unable to turn a line around."""

import html
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_uppercase

import regex

from ...table import Person, Seat, TableView
from ..pictures.specs import Named
from ..screen import dotted, plain
from ..words import Words

ROBOT = "🤖"
MARSHALS = ("Ney", "Murat", "Davout", "Lannes", "Soult")
NAME_COLUMNS = 16
TITLE_COLUMNS = 24

# Joiners and variation selectors stay, since emoji and Persian need them.
_INVISIBLE = regex.compile(
    rf"[[\p{{C}}\p{{Default_Ignorable_Code_Point}}\u2800{ROBOT}]--[\u200c\u200d\ufe0f\p{{Cn}}]]", regex.V1
)
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}\p{Cn}]")
_STACKED_MARKS = regex.compile(r"(\p{M}{3})\p{M}+")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
# Telegram would turn these into something to tap. An invisible word joiner after the match stops that.
_TAPPABLE = regex.compile(
    r"""(
      (?<![\p{L}\p{N}_<]) / (?=\w)           # /end
    | (?<![\p{L}\p{N}_]) [@\#] (?=[\w·])     # @someone, #tag
    | \$ (?=[A-Z]|1INCH)                     # $TON
    | (?<=\S) \. (?=\p{L}[\p{L}\p{M}])       # example.com, ann@example.com
    | (?<=\d) \. (?=\d+\.\d)                 # 1.1.1.1
    | : (?=//)                               # tg://user
    | (?:[0-9][ -]*){5} [0-9]                # a card number, which a score after the name could complete
    )""",
    regex.VERBOSE,
)


def person_labels(people: Sequence[Person], t: Words) -> list[str]:
    """Namesakes get the initial of their surname, or else a letter. Never a number, which would read as a score."""
    return list(_labels(tuple(people), t))


def seat_labels(seats: Sequence[Seat], t: Words) -> list[str]:
    sitting = [seat.person or (as_guest(seat.guest, index) if seat.guest else None) for index, seat in enumerate(seats)]
    people = iter(person_labels(list(filter(None, sitting)), t))
    return [
        next(people) if who else f"{ROBOT} {MARSHALS[seat.marshal]}" for who, seat in zip(sitting, seats, strict=True)
    ]


def as_guest(name: str, seat: int) -> Person:
    """Only for a label. No user has such an id, and among namesakes it comes last."""
    return Person(2**63 + seat, name)


def as_seen(name: str) -> str:
    """The same for names that read alike, and empty for one that shows nothing."""
    return _key(_fit(name, NAME_COLUMNS))


def label(person: Person, t: Words) -> str:
    return person_labels([person], t)[0]


def listed(newcomers: Sequence[Person], table: TableView, t: Words) -> str:
    """People who wait for a seat, told apart from those who have one."""
    seated = [seat.person for seat in table.seats if seat.person and seat.person not in newcomers]
    return ", ".join(person_labels([*seated, *newcomers], t)[len(seated) :])


def mention(person: Person, text: str) -> str:
    return f'<a href="tg://user?id={person.id}">{text}</a>'


def group_title(title: str, t: Words) -> str:
    return _safe(_fit(title, TITLE_COLUMNS), t) or t("Group")


def table_title(table: TableView, t: Words, seat: int | None = None) -> str:
    """For the player in `seat`, it also tells this table from their others."""
    if (place := place_of(table)) is None:
        return t("Replay") if table.replay else t("Practice")
    topic = _safe(_fit(table.topic_name, NAME_COLUMNS), t)
    title = " › ".join(filter(None, [group_title(place, t), topic]))
    letter = None if seat is None else table.seats[seat].letter
    return dotted(f"{title} ({letter})" if letter else title, table_number(table.number, t))


def place_of(table: TableView) -> str | None:
    """The title of its group, not yet made safe. None for practice."""
    if table.contest:
        return daily_title(table.contest.title)
    return table.venue.title if table.venue else None


def daily_title(group: str) -> str:
    return f"📅 {group}"


def table_number(number: int, t: Words) -> str:
    return t("Table {number}", number=number) if number else ""


def title_key(table: TableView) -> tuple[str, str, int] | None:
    """The same for tables whose titles read alike."""
    if (place := place_of(table)) is None:
        return None
    return (_fit(place, TITLE_COLUMNS).casefold(), _fit(table.topic_name, NAME_COLUMNS), table.number)


def name_at(table: TableView, person: Person, t: Words) -> str:
    """As the table's other messages have it."""
    seat = table.seat_of(person.id)
    return listed([person], table, t) if seat is None else seat_labels(table.seats, t)[seat]


@lru_cache(maxsize=4096)
def _labels(people: tuple[Person, ...], t: Words) -> tuple[str, ...]:
    names = [_fit(person.name, NAME_COLUMNS) or t("Player") for person in people]
    for index in _alike(names):
        if initial := regex.match(r"\p{L}", _fit(people[index].surname, NAME_COLUMNS)):
            names[index] += f" {initial[0]}."
    while alike := _alike(names):
        for place, index in enumerate(sorted(alike, key=lambda index: people[index].id)):
            names[index] += f" ({ascii_uppercase[place % 26] * (1 + place // 26)})"
    return tuple(_safe(name, t) for name in names)


def _key(name: str) -> str:
    return regex.sub(r"[\u200c\u200d\ufe0f]", "", unicodedata.normalize("NFKC", name)).casefold()


def _alike(names: list[str]) -> list[int]:
    keys = list(map(_key, names))
    counts = Counter(keys)
    return [index for index, key in enumerate(keys) if counts[key] > 1]


@lru_cache(maxsize=4096)
def _fit(text: str, columns: int) -> str:
    text = " ".join(_INVISIBLE.sub("", " ".join(text.split())).split())
    if not _VISIBLE.search(text):
        return ""
    kept, width = "", 0
    for letter in regex.findall(r"\X", _STACKED_MARKS.sub(r"\1", text)):
        width += 2 if unicodedata.east_asian_width(letter[0]) in "WF" else 1
        # Telegram counts in UTF-16, and five names must fit in one toast.
        if width > columns or len((kept + letter).encode("utf-16-le")) // 2 > 1.5 * columns:
            return kept.rstrip() + "…"
        kept += letter
    return kept


def _safe(text: str, t: Words) -> str:
    # These words mark a prompt, also for scripts, so no name may spell them.
    prompt = t("Your turn")
    text = text.replace(prompt, prompt.replace(" ", "\u00a0"))
    text = html.escape(_TAPPABLE.sub("\\1\u2060", text), quote=False)
    # An isolate for the name, and left-to-right marks for apps that know no isolates.
    return f"\u200e\u2068{text}\u2069\u200e" if _RIGHT_TO_LEFT.search(text) else text


def picture_names(seats: Sequence[Seat], t: Words) -> list[Named]:
    return [Named(plain(name), t("Player {number}", number=seat)) for seat, name in enumerate(seat_labels(seats, t), 1)]
