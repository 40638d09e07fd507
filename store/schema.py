"""Bringing a file to the layout, and reading one that is not there yet."""

from __future__ import annotations

import os
from sqlite3 import Connection

from ..model.errors import NewerFormat, Unavailable
from . import layout, meta

# What our tables would hold if they had just been added to this file.
_FIRST_ROWS = {
    "hx_backlog": "SELECT fact_id FROM facts UNION SELECT fact_id FROM fact_versions",
    "hx_names": "SELECT entity_id, NULL AS loose_key FROM entities",
}
# One line of the community plugin kept facts that had ended in `facts`, with a time in `retired_at`.
_RETIRED = "FROM facts WHERE retired_at IS NOT NULL"
_END_RETIRED = (
    f"""INSERT INTO fact_versions (fact_id, seq, content, category, tags, recorded_at, recorded_on, src_via)
    SELECT fact_id, 1, content, category, tags, coalesce(created_at, retired_at),
        substr(coalesce(created_at, retired_at), 1, 10), 'legacy'
    {_RETIRED} AND fact_id NOT IN (SELECT fact_id FROM fact_versions)""",
    f"""UPDATE fact_versions SET (status, closed_at, valid_to, valid_to_exact, trust_score) = (
        SELECT 'ended', retired_at, substr(retired_at, 1, 10), 0, trust_score {_RETIRED}
        AND facts.fact_id = fact_versions.fact_id)
    WHERE status = 'current' AND fact_id IN (SELECT fact_id {_RETIRED})""",
    f"DELETE FROM fact_entities WHERE fact_id IN (SELECT fact_id {_RETIRED})",
    f"DELETE {_RETIRED}",
)


def objects(db: Connection) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM main.sqlite_master")}


def columns(db: Connection, table: str) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM pragma_table_info(?, 'main')", (table,))}


def revision(db: Connection) -> int:
    """A number that changes whenever anyone alters the layout."""
    return int(db.execute("PRAGMA main.schema_version").fetchone()[0])


def refuse_newer(db: Connection) -> None:
    for key, known in (("history_schema", layout.HISTORY_SCHEMA), ("hx_schema", layout.HX_SCHEMA)):
        if meta.number(db, key) > known:
            raise NewerFormat(
                f"A newer release wrote this store ({key} is above {known}). Upgrade the plugin to write."
            )


def _refuse_foreign(db: Connection) -> None:
    if (present := columns(db, "facts")) and not {"fact_id", "content", "trust_score"} <= present:
        raise Unavailable("the file that db_path names is another program's database, and was left untouched")


def missing(db: Connection) -> list[str]:
    """The statements that would complete the layout; none for a file that is up to date."""
    present = objects(db)
    statements = [f"CREATE TABLE {name} ({body})" for name, body in layout.TABLES.items() if name not in present]
    for table in layout.LATE_COLUMNS.keys() & present:
        statements += [f"ALTER TABLE {table} ADD COLUMN {name} {kind}" for name, kind in _late(db, table).items()]
    for name, body in layout.SEARCH_TABLES.items():
        if name not in present:
            statements += [f"CREATE VIRTUAL TABLE {name} USING fts5({body})", rebuild_statement(name)]
    for kind, joint, wanted in (
        ("INDEX", "ON", layout.INDEXES),
        ("UNIQUE INDEX", "ON", layout.UNIQUE_INDEXES),
        ("TRIGGER", "", layout.TRIGGERS),
    ):
        statements += [f"CREATE {kind} {name} {joint} {body}" for name, body in wanted.items() if name not in present]
    if any(name.startswith("hx_") for name in (layout.TABLES | layout.TRIGGERS).keys() - present):
        statements += [*requeue_statements(), *(_END_RETIRED if "retired_at" in columns(db, "facts") else ())]
    return statements


def rebuild_statement(search_table: str) -> str:
    return f"INSERT INTO {search_table} ({search_table}) VALUES ('rebuild')"


def requeue_statements() -> list[str]:
    """Have everything that we derive from facts and names derived again."""
    return [
        "DELETE FROM hx_names",
        *(f"INSERT OR IGNORE INTO {table} {rows}" for table, rows in _FIRST_ROWS.items()),
    ]


def migrate(db: Connection) -> None:
    """Add whatever is missing. No fact is rewritten: versions and the index follow through the backlog."""
    _refuse_foreign(db)
    if "meta" in objects(db):
        refuse_newer(db)
    for statement in missing(db):
        db.execute(statement)
    for key, value in (
        ("schema_version", "2"),
        ("history_schema", "1"),
        ("hx_schema", str(layout.HX_SCHEMA)),
        ("tombstone_key", os.urandom(16).hex()),
    ):
        if meta.get(db, key) is None:
            meta.put(db, key, value)


def stand_in(db: Connection) -> None:
    """Make any file look up to date to this one connection, without writing to it.

    Temporary tables and views are found before the file's own, so readers need no second set of queries.
    """
    _refuse_foreign(db)
    for kind, name in db.execute(
        "SELECT type, name FROM temp.sqlite_master WHERE type IN ('table', 'view') ORDER BY rowid"
    ).fetchall():
        if not name.startswith("sqlite_"):
            db.execute(f"DROP {kind} IF EXISTS temp.{name}")
    present = objects(db)
    if "meta" in present and meta.number(db, "hx_schema") > layout.HX_SCHEMA:
        present = {name for name in present if not name.startswith("hx_") or name == "hx_expiry"}
    for name, body in layout.TABLES.items():
        if name not in present:
            rows = _FIRST_ROWS.get(name)
            db.execute(f"CREATE TEMP VIEW {name} AS {rows}" if rows else f"CREATE TEMP TABLE {name} ({body})")
            continue
        nulls = "".join(f", NULL AS {column}" for column in _late(db, name))
        current = " WHERE retired_at IS NULL" if name == "facts" and "retired_at" in columns(db, name) else ""
        if nulls or current:
            db.execute(f"CREATE TEMP VIEW {name} AS SELECT *{nulls} FROM main.{name}{current}")
    for name in layout.SEARCH_TABLES.keys() - present:
        db.execute(f"CREATE VIRTUAL TABLE temp.{name} USING fts5({layout.SEARCH_TABLES[name]})")


def _late(db: Connection, table: str) -> dict[str, str]:
    """The late columns that this file's `table` lacks."""
    wanted = layout.LATE_COLUMNS.get(table, {})
    present = columns(db, table) if wanted else set()
    return {name: kind for name, kind in wanted.items() if name not in present}
