"""The labels of a table's buttons in its group, for a reader who may have another language than the group's."""

from typing import NamedTuple

from ...table import TableView
from ..words import Words


class Labels(NamedTuple):
    join: str
    add_computer: str
    start: str
    start_anyway: str
    my_hand: str
    confirm: str
    back: str
    alone: str


def labels(table: TableView, t: Words) -> Labels:
    t = t.in_language(table.terms.language)
    return Labels(
        t("Join"),
        t("Add computer"),
        t("Start match"),
        t("Start without them"),
        t("My hand ↗").removesuffix(" ↗"),
        t("Confirm"),
        t("Back"),
        t("Alone"),
    )
