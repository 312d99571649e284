"""Finds a time zone from the name of a city or a country in any of our languages, and names a zone by its city."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from anyascii import anyascii
from babel import Locale
from babel.core import get_global

from ...zones import UTC, local
from ..words import LANGUAGES, Words

MOST_CHOICES = 6
USUAL = ("Europe/Rome", "Europe/London", "America/New_York", UTC)
"""The zones that are offered when nothing comes near what was typed."""

_OTHER_CITIES = {
    "Europe/Rome": "Milan, Milano, Naples, Napoli, Turin, Torino, Florence, Firenze, Venice, Venezia, Genoa, Genova, "
    "Padua, Padova, Bologna, Palermo, Bari, Catania, Verona, Trieste, Brescia, Bergamo, Cagliari, Pisa, CET, CEST",
    "Europe/London": "England, Inghilterra, Scotland, Scozia, UK, Manchester, Edinburgh, Edimburgo",
    "Europe/Berlin": "Munich, München, Monaco di Baviera, Hamburg, Amburgo, Frankfurt, Francoforte",
    "Europe/Madrid": "Barcelona, Barcellona",
    "Europe/Zurich": "Geneva, Ginevra, Lugano",
    "America/New_York": "NYC, Boston, Washington, Miami, EST, EDT",
    "America/Los_Angeles": "San Francisco, Seattle, PST, PDT",
    "Asia/Kolkata": "Delhi, New Delhi, Mumbai",
    "Asia/Shanghai": "Beijing, Pechino",
}
"""Well-known places after which no zone is named. Babel knows the others."""
_FIRST = (*_OTHER_CITIES, "America/Chicago", "America/Denver", "America/Toronto", "America/Vancouver")
_FIRST += ("America/Sao_Paulo", "America/Mexico_City", "Europe/Moscow", "Australia/Sydney", "Australia/Perth")
"""Where a country or an offset has many zones, these populous ones are offered before the rest."""
_HALF_A_YEAR = 183 * 24 * 3600
_OFFSET = re.compile(r"(?:utc|gmt)? *([+-]) *(\d{1,2})(?:[:.]?([0-5]\d))?")


class Found(NamedTuple):
    zones: tuple[str, ...]
    is_sure: bool
    """Whether there is one zone, and it is exactly what was typed. Otherwise the zones are choices, nearest first."""


def find(typed: str, now: float) -> Found:
    if offset := _OFFSET.fullmatch(anyascii(typed).strip().lower()):
        # An offset does not say whether the clocks change in summer, so it only narrows the choice.
        minutes = int(f"{offset[1]}1") * (60 * int(offset[2]) + int(offset[3] or 0))
        return _choices(_best_first(zone for zone in all_zones() if _minutes_ahead(zone, now) == minutes))
    places, key = _places(), _key(typed)
    if key in places:
        # Germany has two zones, but their clocks agree in winter and in summer.
        clocks = {(_minutes_ahead(zone, now), _minutes_ahead(zone, now + _HALF_A_YEAR)) for zone in places[key]}
        return Found(places[key][:1], True) if len(clocks) == 1 else _choices(places[key])
    parts = [part for part in map(_key, re.split(r"[,/]", typed)) if part in places]
    longer = sorted(name for name in places if len(key) > 2 and name.startswith(key))
    near = difflib.get_close_matches(key, places, MOST_CHOICES, 0.75)
    return _choices(zone for name in (*parts, *near, *longer) for zone in places[name])


def city(zone: str, t: Words) -> str:
    return _city(zone, t.language)


@cache
def all_zones() -> frozenset[str]:
    return frozenset({UTC, *(zone for zones in _zones_by_country().values() for zone in zones)})


def _choices(zones: Iterable[str]) -> Found:
    return Found(tuple(dict.fromkeys(zones))[:MOST_CHOICES] or USUAL, False)


def _best_first(zones: Iterable[str]) -> list[str]:
    return sorted(zones, key=lambda zone: (_FIRST.index(zone) if zone in _FIRST else len(_FIRST), zone))


def _minutes_ahead(zone: str, now: float) -> float:
    offset = local(now, zone).utcoffset()
    return offset.total_seconds() / 60 if offset else 0


@cache
def _zones_by_country() -> dict[str, list[str]]:
    """Babel also files the bare offsets, such as Etc/GMT+3, under a country. Their signs are reversed, so they go."""
    countries = get_global("territory_zones").items()
    return {country: [zone for zone in zones if re.match("(?!Etc/).+/", zone)] for country, zones in countries}


@cache
def _places() -> dict[str, tuple[str, ...]]:
    """The zones that each name can mean. A city comes before a country of the same name."""
    named: dict[str, list[str]] = defaultdict(list, {_key(name): [UTC] for name in ("GMT", "Etc/UTC")})
    for zone in sorted(all_zones()):
        for name in (zone, *(_city(zone, language) for language in LANGUAGES)):
            named[_key(name)].append(zone)
    for alias, zone in get_global("zone_aliases").items():
        if "/" in alias and zone in all_zones():
            named.setdefault(_key(alias), [zone])
            named.setdefault(_key(alias.rpartition("/")[2]), [zone])
    for zone, cities in _OTHER_CITIES.items():
        named |= {_key(name): [zone] for name in cities.split(",")}
    for country, zones in _zones_by_country().items():
        for name in (Locale(language).territories.get(country, "") for language in LANGUAGES):
            if name and zones:
                named.setdefault(_key(name), _best_first(zones))
    named["usa"] = named[_key("United States")]
    return {name: tuple(dict.fromkeys(zones)) for name, zones in named.items()}


def _city(zone: str, language: str) -> str:
    translated: str | None = Locale(language).time_zones.get(zone, {}).get("city")
    return translated or zone.rpartition("/")[2].replace("_", " ")


def _key(name: str) -> str:
    return re.sub("[^a-z0-9]", "", anyascii(name).lower())
