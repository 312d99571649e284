"""What each picture shows. The outbox stores these as JSON; all words come translated."""

from msgspec import Struct


class Named(Struct, frozen=True):
    """A player's name, and what to write ("Player 2") if the font can draw none of it."""

    name: str
    fallback: str


class Line(Struct, frozen=True):
    """A player's running total after each round. `place` is 1 for the winner, shared in a tie, and 0 for no place."""

    who: Named
    totals: tuple[int, ...]
    place: int


class Chart(Struct, frozen=True, tag="chart"):
    """The end of a match: the podium and the running totals."""

    title: str
    subtitle: str
    round_label: str
    lines: tuple[Line, ...]


class Figure(Struct, frozen=True):
    """One statistic. A `share` from 0 to 1 draws a bar, and `who` stands beside the value."""

    label: str
    value: str
    share: float | None = None
    who: Named | None = None


class StatsCard(Struct, frozen=True, tag="stats"):
    """A player's record: three or four large figures above a list of smaller ones."""

    who: Named
    subtitle: str
    headline: tuple[Figure, ...]
    rows: tuple[Figure, ...]


class Player(Struct, frozen=True):
    """One seat of a reviewed round."""

    who: Named
    role: str
    points: int


class Review(Struct, frozen=True, tag="review"):
    """A finished round, given in the rules' notation, with its players in seat order."""

    title: str
    subtitle: str
    players: tuple[Player, ...]
    notation: str
    kitty_label: str
    discards_label: str
    tricks_label: str
    legend: str


class Result(Struct, frozen=True):
    who: Named
    points: int
    place: int


class Prize(Struct, frozen=True):
    title: str
    who: tuple[Named, ...]
    detail: str


class Honours(Struct, frozen=True, tag="honours"):
    """The close of an evening or a season. The results are in order, and the footnote counts any that are left out."""

    title: str
    subtitle: str
    results: tuple[Result, ...]
    prizes: tuple[Prize, ...] = ()
    footnote: str = ""


Picture = Chart | Honours | StatsCard | Review
