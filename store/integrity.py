"""Whether a file is a sound store, and mending what can be derived again."""

from __future__ import annotations

from sqlite3 import Connection

from . import schema

FACT_COLUMNS = {"fact_id", "content", "category", "tags", "trust_score"}


def is_store(db: Connection) -> bool:
    return schema.columns(db, "facts") >= FACT_COLUMNS


def is_foreign(db: Connection) -> bool:
    """An empty file is not: it becomes a store with its first fact."""
    return bool(schema.objects(db)) and not is_store(db)
