"""Whether a file is a sound store, and mending what can be derived again."""

from __future__ import annotations

import sqlite3
from pathlib import Path
from sqlite3 import Connection

from ..model.errors import Damaged, InvalidArgument
from . import connections, erasure, layout, schema
from .sql import column, scalar

FACT_COLUMNS = {"fact_id", "content", "category", "tags", "trust_score"}
AUTHORS = 3

_SETTLED = "EXCEPT SELECT fact_id FROM hx_backlog"
_DISAGREEMENTS = {
    "facts are missing from the index": f"SELECT fact_id FROM facts EXCEPT SELECT fact_id FROM hx_terms {_SETTLED}",
    "the index holds facts that are gone": "SELECT fact_id FROM hx_terms EXCEPT SELECT fact_id FROM facts",
    "facts differ from their history": f"""SELECT fact_id FROM (SELECT fact_id, CAST(content AS TEXT) FROM facts
        EXCEPT SELECT fact_id, CAST(content AS TEXT) FROM fact_versions WHERE status = 'current') {_SETTLED}""",
    "names are missing from the index": "SELECT entity_id FROM entities EXCEPT SELECT entity_id FROM hx_names",
}


def is_store(db: Connection) -> bool:
    return schema.columns(db, "facts") >= FACT_COLUMNS


def refuse_foreign(db: Connection, path: Path) -> None:
    """An empty file is not foreign: it becomes a store with its first fact."""
    if schema.objects(db) and not is_store(db):
        raise InvalidArgument(f"{path} is some other program's database, not a memory store.")


def fact_count(db: Connection) -> int:
    return int(scalar(db, "SELECT count(*) FROM facts")) if is_store(db) else 0


def is_intact(db: Connection) -> bool:
    """Whether every page and table can be read. A search table is left to `index_faults`, since it can be rebuilt."""
    try:
        return not _complaints(db, "quick_check")
    except sqlite3.DatabaseError as error:
        if isinstance(connections.explain(error), Damaged):
            return False
        raise


def _complaints(db: Connection, check: str) -> list[str]:
    # Since 3.44, SQLite's own checks look into FTS5 tables too, and may stop at a broken one.
    tables = column(db, "SELECT name FROM main.sqlite_master WHERE type = 'table' AND rootpage")
    try:
        lines = column(db, f"PRAGMA main.{check}")
    except sqlite3.DatabaseError:
        lines = [line for table in tables for line in column(db, f"SELECT * FROM pragma_{check}(?)", table)]
    return [line for line in lines if line != "ok" and "fts5" not in line.lower()]


def index_faults(copy: Connection) -> list[str]:
    """What `repair` would mend. FTS5 checks itself only by a write, so this takes a copy of the store."""
    faults = ["a table's index is broken"] if _complaints(copy, "integrity_check") else []
    for table in sorted(layout.SEARCH_TABLES.keys() & schema.objects(copy)):
        try:
            copy.execute(f"INSERT INTO {table} ({table}, rank) VALUES ('integrity-check', 1)")
            copy.execute(schema.rebuild_statement(table))  # One that was optimized too often passes the check.
        except sqlite3.DatabaseError:
            faults.append(f"the search table {table} is broken")
    if not schema.missing(copy):
        faults += [fault for fault, query in _DISAGREEMENTS.items() if scalar(copy, query) is not None]
    return faults


def reset_search_tables(db: Connection) -> None:
    """A broken FTS5 table cannot even be rebuilt until its structure record, row 10, says that it is empty."""
    for table in layout.SEARCH_TABLES.keys() & schema.objects(db):
        db.execute(f"INSERT OR REPLACE INTO {table}_data (id, block) VALUES (10, zeroblob(7))")
        db.execute(schema.rebuild_statement(table))


def repair(db: Connection) -> None:
    """Have all that is derived from facts and names derived again, through the backlog."""
    db.execute("REINDEX")
    db.execute("DELETE FROM hx_terms WHERE fact_id NOT IN (SELECT fact_id FROM facts)")
    db.execute("DELETE FROM hx_texts WHERE version_id NOT IN (SELECT version_id FROM fact_versions)")
    for statement in schema.requeue_statements():
        db.execute(statement)
    erasure.rebuild_search_tables(db)


def authors(db: Connection) -> list[str]:
    """The display names behind most of the versions."""
    query = (
        "SELECT src_user_name FROM fact_versions WHERE src_user_name <> '' GROUP BY 1 ORDER BY count(*) DESC LIMIT ?"
    )
    return column(db, query, AUTHORS)
