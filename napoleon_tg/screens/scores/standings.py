"""One match's score: who has how much, and what it counts for."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from msgspec import Struct
from msgspec.structs import replace

from ...scoreboard.ledger import Match
from ...scoreboard.match_result import MatchResult, Status, judge, round_counts
from ...table import NOBODY, Entry, Person, Stage, TableView
from ...table.shares import Share, shares
from ...zones import UTC
from ..common import phrases
from ..common.buttons import Verb, button
from ..common.names import MARSHALS, ROBOT, as_guest, group_title, person_labels, place_of, table_number
from ..common.phrases import signed
from ..screen import Screen, Toast, bold, dotted, plain, screen
from ..words import Words
from .bookmarks import MatchMark

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
MOST_LINES = 10
"""The most players that are listed. Seats can change hands at every deal, and a podium must fit in a caption."""


class Scorer(Struct, frozen=True):
    share: Share
    person: Person | None
    marshal: int | None = None
    """Which marshal's name a computer goes by. It is None for a person, and for a computer that only stood in."""
    place: int = 0
    left: bool = False
    playing: bool = False
    """Whether this player was dealt the latest hand of a match that is under way."""


class Sheet(Struct, frozen=True):
    """A match's score, from its table or from a group's ledger."""

    table: str
    group_title: str | None
    scorers: tuple[Scorer, ...]
    entries: tuple[Entry, ...]
    status: Status | None
    """What the match counts for, or None until it is over."""
    rounds: int | None = None
    target: int | None = None
    mark: MatchMark = MatchMark()
    ended: float = 0
    void: bool = False
    voidable: bool = False
    real_cards: bool = False
    table_number: int = 0
    passed: tuple[int, ...] = ()
    """The numbers of the rounds that everyone passed, and that were not dealt again."""
    zone: str = UTC
    """The time zone in which `ended` is shown."""

    @classmethod
    def of(cls, table: TableView, latest: Sequence[Person] = ()) -> "Sheet":
        """The sheet of a table. A finished table keeps people's old names, so `latest` can give their current ones."""
        result = judge(table) if table.stage is Stage.OVER and table.sheet else None
        holders = () if result else table.holders
        people = {person.id: person for person in (*table.people, *latest)}
        marshals = [None if seat.person else seat.marshal for seat in table.seats]
        scorers = [
            replace(scorer, playing=bool(holders) and holders[scorer.share.seat] == scorer.share.user)
            for scorer in _scorers(shares(table.sheet, holders), people, marshals, table.guests, result)
        ]
        title, status = place_of(table), result.status if result else None
        sheet = cls(table.id, title, tuple(scorers), table.sheet, status, table.rounds, table.terms.length.target)
        return replace(sheet, real_cards=not table.kind.is_dealt, table_number=table.number, passed=table.passed)

    @classmethod
    def kept(cls, match: Match, people: Mapping[int, Person], title: str, mark: MatchMark, *, void: bool) -> "Sheet":
        sheet = match.sheet
        scorers = _scorers(shares(sheet), people, match.marshals, match.guests, match.verdict)
        shown = tuple(replace(scorer, place=0) if void else scorer for scorer in scorers)
        status, mark = match.verdict.status, mark._replace(match=match.number)
        kept = cls(match.table, title, shown, sheet, status, None, None, mark, match.time, void, match.voidable)
        return replace(kept, real_cards=bool(match.guests))

    def names(self, t: Words) -> list[str]:
        """The name of each scorer, in the order of `scorers`."""
        people = iter(person_labels([scorer.person for scorer in self.scorers if scorer.person], t))
        nameless = [scorer for scorer in self.scorers if scorer.person is None and scorer.marshal is None]

        def computer(scorer: Scorer) -> str:
            letter = scorer in nameless and len(nameless) > 1
            return computer_name(scorer.marshal, t) + (f" ({ascii_uppercase[scorer.share.seat]})" if letter else "")

        return [next(people) if scorer.person else computer(scorer) for scorer in self.scorers]

    def in_order(self, t: Words) -> list[tuple[Scorer, str]]:
        """The scorers and their names, best first.

        If the match has places, those with a place come first, then those without one, and last those who left.
        """
        placed = any(scorer.place for scorer in self.scorers)
        return sorted(
            zip(self.scorers, self.names(t), strict=True),
            key=lambda row: (placed and row[0].left, not row[0].place, -row[0].share.total),
        )

    def winners(self, t: Words) -> list[str]:
        return [name for scorer, name in self.in_order(t) if scorer.place == 1]


def computer_name(marshal: int | None, t: Words) -> str:
    name = t("Computer") if marshal is None else MARSHALS[marshal]
    return f"{ROBOT} {name}"


def standings(sheet: Sheet, t: Words, *, private: bool) -> Screen:
    more = button(t("Round by round"), Verb.SHEET, sheet.table, sheet.mark) if sheet.entries else None
    return screen(heading(sheet, t, private), total_lines(sheet, t, medals=True), counts(sheet, t), keyboard=[[more]])


def standings_toast(sheet: Sheet, t: Words, *, alert: bool) -> Toast:
    rows = [row for row in sheet.in_order(t) if row[0].playing or sheet.status][:5]
    lines = [f"{name} {signed(scorer.share.total)}" for scorer, name in rows]
    toast = Toast("\n".join([_progress(sheet, t), "", *lines]) if alert else dotted(*lines), alert)
    return toast if toast.plain == plain(toast.text) else Toast("\n".join(lines), alert)


def total_lines(sheet: Sheet, t: Words, *, medals: bool) -> list[str]:
    medals = medals and any(scorer.place for scorer in sheet.scorers)
    rows, lines = sheet.in_order(t), []
    for scorer, name in rows[:MOST_LINES]:
        medal = MEDALS.get(0 if scorer.left else scorer.place, "▫️") + " " if medals else ""
        note = phrases.rounds(scorer.share.rounds, t) if scorer.share.rounds < len(sheet.entries) else ""
        lines.append(dotted(f"{medal}{name} {bold(signed(scorer.share.total))}", t("left") if scorer.left else note))
    return [*lines, "…"] if len(rows) > MOST_LINES else lines


def counts(sheet: Sheet, t: Words) -> list[str]:
    """What a finished match counts for or, if it does not count, why not."""
    if sheet.void:
        return [t("🚫 An admin has voided this match, so nothing in it counts.")]
    if sheet.status is None or sheet.status is Status.PRACTICE:
        return []
    guests = sheet.real_cards and any(scorer.share.user is None for scorer in sheet.scorers)
    if sheet.status is Status.ALONE and sheet.real_cards:
        return [not_ranked(t, two_members=any(round_counts(entry.holders) for entry in sheet.entries))]
    if sheet.status is Status.COUNTED:
        late = any(scorer.person and not (scorer.place or scorer.left) for scorer in sheet.scorers)
        return [
            t("✅ It counts, but not for guests.") if guests else t("✅ It counts for the ranking."),
            t("To get a place, play more than half of the rounds.") if late else "",
        ]
    why = {
        Status.ALONE: t("This match does not count for the ranking: that takes two people."),
        Status.FEW_SHARED: t(
            "Rounds with two people give their points. The match does not count: "
            "more than half of it must have two people."
        ),
        Status.SHORT: t("The points stay, but the match does not count: it was called off early."),
        Status.NO_TARGET: t("The points stay, but the match does not count: nobody reached the target."),
        Status.CARRIED: t("This is an old match. Whatever it counted for is in the ranking, and cannot be voided."),
    }
    return [why[sheet.status]]


def not_ranked(t: Words, *, two_members: bool) -> str:
    """Why a match with real cards does not count."""
    if two_members:
        return t("Not ranked: two must tap Join, or an admin must keep the score.")
    return t("Not ranked: it takes two members. Guests do not count.")


def heading(sheet: Sheet, t: Words, private: bool) -> list[str]:
    title = t("Practice") if sheet.group_title is None else group_title(sheet.group_title, t)
    name = t("📊 Final score") if sheet.status else t("📊 Score")
    number = t("Match {number}", number=sheet.mark.match) if sheet.mark.match else ""
    table = table_number(sheet.table_number, t)
    real = t("🃏 Played with real cards") if sheet.real_cards else ""
    return [dotted(bold(name), title if private else "", table), real, dotted(number, _progress(sheet, t))]


def _scorers(
    players: Sequence[Share],
    people: Mapping[int, Person],
    marshals: Sequence[int | None],
    guests: Sequence[str],
    result: MatchResult | None,
) -> list[Scorer]:
    def who(share: Share) -> Person | None:
        if share.user is None:
            return as_guest(guests[share.seat], share.seat) if guests else None
        return people.get(share.user) or Person(NOBODY, "")

    return [
        Scorer(
            share,
            who(share),
            marshals[share.seat] if share.user is None else None,
            result.places[index] if result else 0,
            result is not None and index in result.left,
        )
        for index, share in enumerate(players)
    ]


def _progress(sheet: Sheet, t: Words) -> str:
    played = len(sheet.entries) + len(sheet.passed)
    if not played:
        return t("No round is finished yet")
    if sheet.rounds and not sheet.status:
        return t("After round {number} of {total}", number=played, total=sheet.rounds)
    after = t.plural("After {n} round", "After {n} rounds", played)
    return after if sheet.status else dotted(after, t("first to {target}", target=sheet.target))
