"""A measured figure beside its target, and how a scenario's figures are printed."""

import math
import operator
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

Target = tuple[Literal["≤", "≥"], float]

_COMPARE = {"≤": operator.le, "≥": operator.ge}
_MET_OR_MISSED = {True: "met", False: "MISSED", None: ""}
_STUDENT = (12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26)
"""The 97.5th percentile of t, from one degree of freedom up."""


@dataclass(frozen=True)
class Figure:
    name: str
    value: float | None
    """None if there was nothing to measure, which misses any target."""
    unit: str = ""
    target: Target | None = None
    at_least: bool = False
    """The value is a lower bound."""
    margin: float | None = None
    """Half the width of its 95% interval."""

    @property
    def met(self) -> bool | None:
        if self.target is None:
            return None
        sign, bound = self.target
        # A lower bound cannot show that something stayed low.
        return self.value is not None and _COMPARE[sign](self.value, bound) and not (self.at_least and sign == "≤")

    def cells(self) -> tuple[str, str, str, str]:
        value = "none" if self.value is None else "≥ " * self.at_least + _amount(self.value, self.unit)
        value += "" if self.margin is None else f" ± {self.margin:.2g}"
        target = f"{self.target[0]} {_amount(self.target[1], self.unit)}" if self.target else ""
        return self.name, value, target, _MET_OR_MISSED[self.met]

    def to_json(self) -> dict[str, Any]:
        target = self.target and {"at_most" if self.target[0] == "≤" else "at_least": self.target[1]}
        return {
            "value": self.value,
            "unit": self.unit,
            "lower_bound": self.at_least,
            "ci95": self.margin,
            "target": target,
            "met": self.met,
        }


@dataclass(frozen=True)
class Report:
    title: str
    figures: Sequence[Figure]
    notes: Sequence[str] = ()
    mishaps: Sequence[str] = ()

    def __str__(self) -> str:
        rows = ["  {:<46}{:>20}   {:<12}{}".format(*figure.cells()).rstrip() for figure in self.figures]
        remarks = [*self.notes, *(f"NOT VALID: {mishap}" for mishap in self.mishaps)]
        return "\n".join([self.title, *rows, *(f"  {remark}" for remark in remarks)])

    def to_json(self) -> dict[str, Any]:
        figures = {figure.name: figure.to_json() for figure in self.figures}
        return {"title": self.title, "figures": figures, "notes": self.notes, "mishaps": self.mishaps}


def margin(values: Sequence[float]) -> float | None:
    """Half the width of the 95% interval of the values' mean."""
    if (freedom := len(values) - 1) < 1:
        return None
    student = _STUDENT[freedom - 1] if freedom <= len(_STUDENT) else 1.96 + 2.6 / freedom
    return student * statistics.stdev(values) / math.sqrt(len(values))


def _amount(value: float, unit: str) -> str:
    number = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return f"{number} {unit}".rstrip()
