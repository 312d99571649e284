"""How what an earlier release stored is brought up to date. It happens on reading, so no start has to wait for it."""

from collections.abc import Callable
from typing import Any

FORMAT = 4
"""The format of documents.

It rises with every new or changed field, so that an older release refuses what it would harm.
"""
BACKUP_VERSION = 1
"""The version of a backup file's lines.

The documents in them keep their own formats, and are migrated like any other.
"""

Migration = Callable[[Any], Any]
"""A migration turns a document into the next format. It works on plain JSON, since the old types are gone."""
Chain = dict[int, Migration]
"""Migrations, keyed by the format that each one reads. A format that only added fields with defaults needs none."""


def _several_tables_in_a_topic(group: Any) -> Any:
    return group | {"tables": {topic: [table] for topic, table in group.get("tables", {}).items()}}


def _members_in_place_of_ids(roster: Any) -> Any:
    return {number: {"number": int(number), "user": user} for number, user in roster.items()}


DOCUMENTS: dict[str, Chain] = {"group": {1: _several_tables_in_a_topic}, "roster": {3: _members_in_place_of_ids}}
"""The migrations of each kind of document, keyed by its prefix."""
BACKUP_LINES: Chain = {}


def needed(chain: Chain, stored: int) -> list[Migration]:
    """The migrations from that format to today's, in order."""
    return [chain[number] for number in sorted(chain) if number >= stored]


def migrate(data: Any, migrations: list[Migration]) -> Any:
    """Raises ValueError for data that its format never allowed."""
    try:
        for migration in migrations:
            data = migration(data)
    except (LookupError, TypeError, AttributeError):
        raise ValueError("it does not fit its format") from None
    return data
