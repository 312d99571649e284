"""Names and titles as safe text: escaped, cut to fit, told apart, and unable to reverse the direction of a line."""

import html
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from string import ascii_uppercase

import regex
from msgspec.structs import replace

from ...table import Person, Seat, TableView
from ..pictures.specs import Named
from ..screen import dotted, plain
from ..words import Words
from .dates import numbered_day

ROBOT = "🤖"
MARSHALS = ("Ney", "Murat", "Davout", "Lannes", "Soult")
NAME_COLUMNS = 16
TITLE_COLUMNS = 24
BRIEF_COLUMNS = 10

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
    """A label for each person. A member has the roster's, and anyone else is told apart from the others here."""
    return list(_labels(tuple(people), t))


def seat_labels(seats: Sequence[Seat], t: Words) -> list[str]:
    sitting = [seat.person or (as_guest(seat.guest, index) if seat.guest else None) for index, seat in enumerate(seats)]
    people = iter(person_labels(list(filter(None, sitting)), t))
    return [
        next(people) if who else f"{ROBOT} {MARSHALS[seat.marshal]}" for who, seat in zip(sitting, seats, strict=True)
    ]


def as_guest(name: str, seat: int) -> Person:
    """A guest as a `Person`, only to make a label. The id is above any user's, so a guest is last among namesakes."""
    return Person(2**63 + seat, name)


def as_seen(name: str) -> str:
    """A key that is equal for names that look alike, and empty for a name with nothing visible in it."""
    return _comparable(_fit(name, NAME_COLUMNS))


def label(person: Person, t: Words) -> str:
    return person_labels([person], t)[0]


def listed(newcomers: Sequence[Person], table: TableView, t: Words) -> str:
    """The names of people who are waiting for a seat, told apart from any namesakes who have one."""
    seated = [seat.person for seat in table.seats if seat.person and seat.person not in newcomers]
    return t.all_of(person_labels([*seated, *newcomers], t)[len(seated) :])


def mention(person: Person, text: str) -> str:
    return f'<a href="tg://user?id={person.id}">{text}</a>' if person.has_telegram else text


def quoted(text: str, t: Words) -> str:
    """What somebody has typed, whole and on one line, as safe text."""
    return _safe(one_line(text), t)


def shortened(text: str, columns: int, t: Words) -> str:
    return _safe(_fit(text, columns), t)


def one_line(text: str) -> str:
    """The text without line breaks or anything invisible, not yet escaped."""
    return _fit(text, 2 * len(text))


def characters(text: str) -> int:
    """The length as a reader would count it, to whom a flag is one character."""
    return len(regex.findall(r"\X", text))


@lru_cache(maxsize=1024)
def group_title(title: str, t: Words) -> str:
    return _safe(_fit(title, TITLE_COLUMNS), t) or t("Group")


def table_title(table: TableView, t: Words, seat: int | None = None, *, brief: bool = False) -> str:
    """The table's title. If a `seat` is given, the title also tells this table from that player's other tables.

    A `brief` one has only the start of the topic's name, or else of the group's.
    """
    if (place := place_of(table)) is None:
        return t("Replay") if table.replay else t("Practice")
    if table.contest and not table.contest.group:
        place = own_daily_title(t)
    topic = table.topic_name and _safe(_fit(table.topic_name, NAME_COLUMNS), t)
    title = " › ".join(filter(None, [group_title(place, t), topic]))
    if brief:
        title = shortened(table.topic_name or place, BRIEF_COLUMNS, t) or title
    letter = None if seat is None else table.seats[seat].letter
    day = numbered_day(table.contest.day, t, with_year=False) if table.contest and letter is not None else ""
    return dotted(f"{title} ({letter})" if letter else title, table_number(table.number, t), day)


def place_of(table: TableView) -> str | None:
    """The title of the table's group, not yet escaped, or None for practice."""
    if table.contest:
        return daily_title(table.contest.title)
    return table.venue.title if table.venue else None


def daily_title(group: str) -> str:
    return f"📅 {group}"


def own_daily_title(t: Words) -> str:
    return t("📅 Daily deal")


def table_number(number: int, t: Words) -> str:
    return t("Table {number}", number=number) if number else ""


def title_key(table: TableView) -> tuple[str, str, int] | None:
    """A key that is equal for tables whose titles look alike."""
    if (place := table.venue or table.contest) is None:
        return None
    number_or_day = table.contest.day if table.contest else table.number
    return (_fit(place.title, TITLE_COLUMNS).casefold(), _fit(table.topic_name, NAME_COLUMNS), number_or_day)


def name_at(table: TableView, person: Person, t: Words) -> str:
    """A person's name, written as it is in the table's other messages."""
    seat = table.seat_of(person.id)
    return listed([person], table, t) if seat is None else seat_labels(table.seats, t)[seat]


def typed_name(text: str, t: Words) -> str:
    """What someone typed as a name, made safe to quote."""
    return _safe(_fit(text, 2 * NAME_COLUMNS), t) or "…"


def tags_of(people: Sequence[Person]) -> list[str]:
    """What to add to each name so that no two look alike: the initial of a surname, or else a letter, or nothing.

    It is never a number, which would read as a score. Letters are given in this order of the people.
    """
    return _tags([replace(person, tag=None) for person in people])


def _tags(people: Sequence[Person]) -> list[str]:
    """The same, but anyone who has a tag from a roster keeps it."""
    names = [_fit(person.nickname or person.name, NAME_COLUMNS) for person in people]
    tags, free = [person.tag or "" for person in people], [person.tag is None for person in people]

    def namesakes() -> list[list[int]]:
        alike: defaultdict[str, list[int]] = defaultdict(list)
        for index, (name, tag) in enumerate(zip(names, tags, strict=True)):
            alike[_comparable(f"{name or 'Player'} {tag}".strip())].append(index)
        movable = ([index for index in indexes if free[index]] for indexes in alike.values() if len(indexes) > 1)
        return list(filter(None, movable))

    for index in chain(*namesakes()):
        initial = regex.match(r"\p{L}", _fit(people[index].surname, NAME_COLUMNS))
        tags[index] = f"{initial[0]}." if initial and not people[index].nickname else ""
    while alike := namesakes():
        for place, index in chain(*map(enumerate, alike)):
            tags[index] = f"{tags[index]} ({ascii_uppercase[place % 26] * (1 + place // 26)})".strip()
    return tags


@lru_cache(maxsize=4096)
def _labels(people: tuple[Person, ...], t: Words) -> tuple[str, ...]:
    order, nameless = sorted(range(len(people)), key=lambda index: people[index].id), t("Player")
    tags = dict(zip(order, _tags([people[index] for index in order]), strict=True))
    names = (_fit(person.nickname or person.name, NAME_COLUMNS) or nameless for person in people)
    return tuple(_safe(f"{name} {tags[index]}".strip(), t) for index, name in enumerate(names))


@lru_cache(maxsize=4096)
def _comparable(name: str) -> str:
    return regex.sub(r"[\u200c\u200d\ufe0f]", "", unicodedata.normalize("NFKC", name)).casefold()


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
    # Players and scripts recognise a prompt by these words, so a name must not contain them exactly.
    prompt = t("Your turn")
    text = text.replace(prompt, prompt.replace(" ", "\u00a0"))
    text = html.escape(_TAPPABLE.sub("\\1\u2060", text), quote=False)
    # Unicode isolates keep a right-to-left name from reversing its line. The outer marks serve apps without them.
    return f"\u200e\u2068{text}\u2069\u200e" if _RIGHT_TO_LEFT.search(text) else text


def picture_names(seats: Sequence[Seat], t: Words) -> list[Named]:
    return [Named(plain(name), t("Player {number}", number=seat)) for seat, name in enumerate(seat_labels(seats, t), 1)]
