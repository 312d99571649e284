"""A card night's message in the group, and what those who are coming are told in private."""

from collections.abc import Callable, Mapping

from ...nights import MOST_UNATTENDED, Night
from ...table import MAX_PLAYERS, MIN_PLAYERS, Person, TableView
from ..common import dates
from ..common.buttons import Verb, button
from ..common.names import group_title, person_labels, table_title
from ..play.lobby import lobby_heading
from ..screen import Screen, Toast, bold, dotted, screen
from ..words import Words

MOST_COMING, MOST_ABSENT = 10, 4
"""How many names are listed."""

LastWord = Callable[[Words], str]
"""What a night's message ends with once the night is no longer planned."""


def call(night: Night, zone: str, people: Mapping[int, Person], t: Words, last_word: LastWord | None = None) -> Screen:
    """`people` are those who have answered, without anyone who has been erased."""
    names = dict(zip(people, person_labels(list(people.values()), t), strict=True))
    coming, absent = ([name for who, name in names.items() if night.answers[who] is wanted] for wanted in (True, False))
    answers = [
        t("✅ {count} in: {names}", count=len(coming), names=_some(coming, MOST_COMING, t)) if coming else "",
        t("❌ Can't: {names}", names=_some(absent, MOST_ABSENT, t)) if absent else "",
    ]
    if last_word:
        return screen(heading(night, zone, t), answers, bold(last_word(t)))
    return screen(
        heading(night, zone, t),
        [*answers, _enough(len(coming), t)],
        t("I open the lobby then, and write to everyone who is in."),
        keyboard=[
            [
                button(t("✅ I'm in"), Verb.NIGHT_ANSWER, "", f"{night.id} in", "success"),
                button(t("❌ Can't"), Verb.NIGHT_ANSWER, "", f"{night.id} out"),
            ],
            [button(t("⚙️ Change"), Verb.NIGHT_CHANGE, "", f"{night.id} menu")],
        ],
    )


def heading(night: Night, zone: str, t: Words) -> list[str]:
    return [
        bold(t("🌙 Card night")),
        dotted(bold(when(night, zone, t)), dates.zone_name(zone, t)),
        dotted(weekly(night, t), t("🃏 real cards") if night.real_cards else ""),
    ]


def when(night: Night, zone: str, t: Words) -> str:
    return dates.weekday_and_time(night.when.moment(zone), t, zone)


def weekly(night: Night, t: Words) -> str:
    if night.usual is None:
        return ""
    days, minute = divmod(night.usual.minute, 24 * 60)
    return t("🔁 Every {weekday}, {time}", weekday=dates.weekday(night.usual.day + days, t), time=dates.clock(minute))


def has_opened(t: Words) -> str:
    return t("The lobby has opened.")


def is_off(t: Words) -> str:
    return t("It has been called off.")


def was_missed(t: Words) -> str:
    return t("I could not open the lobby in time. /new opens one now.")


def lobby_open(table: TableView, t: Words) -> Screen:
    text = t("🌙 The card night in <b>{group}</b> is beginning.", group=table_title(table, t))
    return screen(
        text, lobby_heading(table, t), keyboard=[[button(t("Join"), Verb.NIGHT_SEAT, table, style="primary")]]
    )


def moved(night: Night, zone: str, title: str, t: Words) -> Screen:
    return screen(
        t("🌙 The card night in <b>{group}</b> has changed.", group=group_title(title, t)),
        heading(night, zone, t)[1:],
        t("You are still in. If you cannot come, say so in the group."),
    )


def called_off(night: Night, zone: str, title: str, t: Words) -> Screen:
    values = {"group": group_title(title, t), "when": when(night, zone, t)}
    return Screen(t("🌙 The card night in <b>{group}</b> on {when} is off.", **values))


def stopped_by_itself(t: Words) -> Screen:
    return screen(
        t(
            "🌙 Nobody has answered or played at the last {count} weekly nights, so I have stopped them.",
            count=MOST_UNATTENDED,
        ),
        t("An admin can start them again with /night."),
    )


def noted(t: Words, *, coming: bool) -> Toast:
    return Toast(t("You are in. I will write when it begins.") if coming else t("Noted. Maybe next time."))


def will_write(t: Words) -> Toast:
    return Toast(t("I will write to you here when the card night begins."))


def gone(t: Words) -> Toast:
    return Toast(t("That night is no longer planned. /night shows what is."))


def too_many_answers(most: int, t: Words) -> Toast:
    return Toast(t("{most} people have answered already. You can still join the lobby when it opens.", most=most))


def _some(names: list[str], most: int, t: Words) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (" " + t.plural("and {n} more", "and {n} more", more) if more > 0 else "")


def _enough(coming: int, t: Words) -> str:
    tables = max(1, -(-coming // MAX_PLAYERS))
    if (missing := tables * MIN_PLAYERS - coming) <= 0:
        return t.plural("That is enough for {n} table.", "That is enough for {n} tables.", tables)
    if tables == 1:
        return t.plural("A table needs {n} more.", "A table needs {n} more.", missing)
    return t.plural("Another table needs {n} more.", "Another table needs {n} more.", missing)
