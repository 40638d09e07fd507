"""Reading and writing whole records under given ids, for export and import."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from sqlite3 import Connection

from ..model.archive import Alias, ArchivedFact, ArchivedName, ForgottenFact, ForgottenName, LastIds, SavedNames
from ..model.facts import Fact, Version
from . import confirmations, merges, meta
from .layout import SOURCE_COLUMNS
from .sql import insert_rows, listed, members, scalar

# Where each kind of id is counted, and every column that holds one.
_COUNTED = {
    "facts": ("facts.fact_id", "fact_versions.fact_id", "forgotten.fact_id"),
    "fact_versions": ("fact_versions.version_id",),
    "entities": ("entities.entity_id",),
}
_FACT_COLUMNS = (
    "fact_id", "content", "category", "tags", "trust_score", "retrieval_count", "helpful_count", "created_at",
    "updated_at",
)  # fmt: skip
_VERSION_COLUMNS = (
    "version_id", "fact_id", "seq", "content", "category", "tags", "valid_from", "valid_to", "valid_to_exact", "status",
    "recorded_at", "recorded_on", "closed_at", "supersedes", "superseded_by", "trust_score",
)  # fmt: skip


def last_ids(db: Connection) -> LastIds:
    counts = scalar(db, "SELECT 1 FROM main.sqlite_master WHERE name = 'sqlite_sequence'")
    counted = dict(db.execute("SELECT name, seq FROM main.sqlite_sequence")) if counts else {}

    def highest(column: str) -> int:
        return scalar(db, f"SELECT max({column}) FROM {column.partition('.')[0]}") or 0

    return LastIds(*(max(counted.get(table) or 0, *map(highest, columns)) for table, columns in _COUNTED.items()))


def reserve_ids(db: Connection, at_least: LastIds) -> None:
    """Ended and forgotten facts have no row in `facts`, so SQLite has not counted their ids."""
    for table, last in zip(_COUNTED, map(max, last_ids(db), at_least), strict=True):
        if last and not db.execute("UPDATE sqlite_sequence SET seq = ? WHERE name = ?", (last, table)).rowcount:
            db.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)", (table, last))


def count_unrecorded(db: Connection) -> int:
    """The facts whose text another program wrote, and that have no version for it yet."""
    query = """SELECT count(*) FROM hx_backlog JOIN facts USING (fact_id) WHERE NOT EXISTS (
        SELECT 1 FROM fact_versions v
        WHERE v.fact_id = facts.fact_id AND status = 'current' AND v.content = facts.content)"""
    return int(scalar(db, query))


def is_unused(db: Connection) -> bool:
    """Whether the store has never held or forgotten anything."""
    return not any(last_ids(db)) and scalar(db, "SELECT 1 FROM entity_tombstones") is None


def names(db: Connection) -> dict[int, ArchivedName]:
    """With the aliases that only the bundled provider's column has."""
    aliases: dict[int, list[Alias]] = {}
    query = "SELECT entity_id, CAST(alias AS TEXT), coalesce(source, 'legacy') FROM entity_aliases ORDER BY alias_key"
    for entity_id, *alias in db.execute(query):
        aliases.setdefault(entity_id, []).append(Alias(*alias))
    query = """SELECT entity_id, CAST(name AS TEXT), CAST(coalesce(entity_type, 'unknown') AS TEXT),
        CAST(created_at AS TEXT), CAST(coalesce(aliases, '') AS TEXT) FROM entities ORDER BY entity_id"""
    found = {}
    for entity_id, name, kind, created_at, joined in db.execute(query):
        known = aliases.get(entity_id, [])
        covered = {"", *(part.strip() for alias in known for part in alias.alias.split(","))}
        known += [Alias(part, "legacy") for part in map(str.strip, joined.split(",")) if part not in covered]
        found[entity_id] = ArchivedName(entity_id, name, kind, created_at, tuple(sorted(known)))
    return found


def saved_names(db: Connection, version_ids: Iterable[int]) -> dict[int, SavedNames]:
    found: dict[int, SavedNames] = {}
    query = f"SELECT version_id, closed_by, name FROM version_names WHERE version_id IN {members()} ORDER BY name"
    for version_id, closed_by, name in db.execute(query, (listed(version_ids),)):
        earlier = found[version_id].names if version_id in found else ()
        found[version_id] = SavedNames(closed_by, (*earlier, name) if name else earlier)
    return found


def forgotten(db: Connection) -> Iterator[ForgottenFact]:
    for fact_id, at, digests in db.execute("SELECT fact_id, forgotten_at, digests FROM forgotten ORDER BY fact_id"):
        yield ForgottenFact(fact_id, at, tuple(json.loads(digests)))


def forgotten_names(db: Connection) -> Iterator[ForgottenName]:
    return (ForgottenName(*row) for row in db.execute("SELECT digest, created_at FROM entity_tombstones ORDER BY 1"))


def put_name(db: Connection, name: ArchivedName, key: str, entity_id: int | None) -> int:
    query = "INSERT INTO entities (entity_id, name, entity_type, created_at, name_key) VALUES (?, ?, ?, ?, ?)"
    return db.execute(query, (entity_id, name.name, name.kind, name.created_at, key)).lastrowid or 0


def put_facts(db: Connection, records: Sequence[ArchivedFact]) -> None:
    """Everything but links and saved names, which need keys from the caller."""
    rows = [_fact_row(record.row) for record in records if record.row]
    history = [_version_row(version) for record in records for version in record.versions]
    confirmed = [(record.fact_id, *each) for record in records for each in record.confirmations]
    merged = [(m.from_fact_id, m.into_fact_id, m.into_version_id, m.merged_at) for it in records if (m := it.merge)]
    insert_rows(db, f"INSERT INTO facts ({', '.join(_FACT_COLUMNS)})", rows)
    insert_rows(db, f"INSERT INTO fact_versions ({', '.join(_VERSION_COLUMNS + SOURCE_COLUMNS)})", history)
    insert_rows(db, f"INSERT INTO fact_confirmations ({confirmations.COLUMNS})", confirmed)
    insert_rows(db, f"INSERT INTO fact_merges ({merges.COLUMNS})", merged)
    insert_rows(db, "INSERT INTO hx_expiry", [(it.fact_id, it.expires) for it in records if it.row and it.expires])
    if rows:
        db.execute("DELETE FROM memory_banks")
    if any(version.status == "merged" for record in records for version in record.versions):
        meta.put(db, "history_schema", "2")


def _fact_row(fact: Fact) -> list[object]:
    row = [getattr(fact, name) for name in _FACT_COLUMNS]
    return [*row[:-2], fact.created_at or None, fact.updated_at or None]


def _version_row(version: Version) -> list[object]:
    source = (getattr(version.source, name.removeprefix("src_")) or None for name in SOURCE_COLUMNS)
    return [*(getattr(version, name) for name in _VERSION_COLUMNS), *source]


def put_forgotten(db: Connection, facts: Mapping[int, ForgottenFact], names: Iterable[ForgottenName]) -> None:
    """`facts` are by the ids that they get here."""
    meta.put(db, "hx_erasing", "1")  # No text is being erased, so the index needs no rebuilding.
    rows = [(fact_id, fact.forgotten_at, json.dumps(sorted(fact.digests))) for fact_id, fact in facts.items()]
    insert_rows(db, "INSERT INTO forgotten (fact_id, forgotten_at, digests)", rows)
    meta.drop(db, "hx_erasing")
    buried = [(name.digest, name.forgotten_at) for name in names]
    insert_rows(db, "INSERT OR IGNORE INTO entity_tombstones (digest, created_at)", buried)
