"""Every wording that a fact has had: `fact_versions`, and the names recorded with replaced ones."""

from __future__ import annotations

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from sqlite3 import Connection
from typing import Any

from ..model.clock import Day, Timestamp
from ..model.facts import Provenance, Source, Version
from .layout import SOURCE_COLUMNS
from .sql import column, insert_rows, listed, members, scalar

COLUMNS = f"""version_id, fact_id, seq, CAST(content AS TEXT), CAST(coalesce(category, 'general') AS TEXT),
    CAST(coalesce(tags, '') AS TEXT), valid_from, valid_to, valid_to_exact, status, recorded_at, recorded_on, closed_at,
    supersedes, superseded_by, trust_score, {", ".join(f"coalesce({name}, '')" for name in SOURCE_COLUMNS)}"""
END_PUNCTUATION = " .!?;,…。！？；，।۔؟"


def version_of(row: Sequence[Any]) -> Version:
    """The record for a row of `COLUMNS`."""
    fields: list[Any] = [*row[:8], bool(row[8]), *row[9:16], Source(*row[16:])]
    return Version(*fields)


def canonical(text: str) -> str:
    """Texts that differ only in case, spacing or end punctuation are one fact."""
    return " ".join(unicodedata.normalize("NFC", text.casefold()).split()).rstrip(END_PUNCTUATION) or text


def _sameness(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(canonical(text).encode(errors="replace"), digest_size=6).digest())


def of(db: Connection, fact_ids: Iterable[int]) -> dict[int, list[Version]]:
    """The versions of each of these facts that has any, the oldest first."""
    found: dict[int, list[Version]] = {}
    query = f"SELECT {COLUMNS} FROM fact_versions WHERE fact_id IN {members()} ORDER BY fact_id, seq"
    for row in db.execute(query, (listed(fact_ids),)):
        found.setdefault(row[1], []).append(version_of(row))
    return found


def get(db: Connection, version_id: int) -> Version:
    return version_of(db.execute(f"SELECT {COLUMNS} FROM fact_versions WHERE version_id = ?", (version_id,)).fetchone())


def settled_provenance(db: Connection, fact_ids: Iterable[int]) -> dict[int, Provenance]:
    """In one query, since every recall asks. Facts in the backlog are left out: their versions may be behind."""
    query = f"""SELECT (SELECT count(*) FROM fact_confirmations WHERE fact_id = v.fact_id),
            (SELECT expires FROM hx_expiry WHERE fact_id = v.fact_id),
            (SELECT CASE status WHEN 'corrected' THEN status ELSE 'changed' END FROM fact_versions
                WHERE version_id = v.supersedes AND content <> v.content), {COLUMNS}
        FROM fact_versions v WHERE fact_id IN {members()} AND +status = 'current'
        AND NOT EXISTS (SELECT 1 FROM hx_backlog WHERE fact_id = v.fact_id)"""
    return {row[4]: Provenance(version_of(row[3:]), *row[:3]) for row in db.execute(query, (listed(fact_ids),))}


def with_same_text(db: Connection, content: str) -> list[Version]:
    """Versions of any status that say the same, the newest first. Those still in the backlog must match exactly."""
    query = f"""SELECT {COLUMNS} FROM fact_versions WHERE version_id IN (
        SELECT version_id FROM hx_texts WHERE sameness = ?
        UNION SELECT version_id FROM fact_versions WHERE EXISTS (SELECT 1 FROM hx_backlog)
            AND status IN ('changed', 'ended', 'corrected', 'merged') AND content = ?
    ) ORDER BY version_id DESC"""
    candidates = map(version_of, db.execute(query, (_sameness(content), content)))
    return [version for version in candidates if canonical(version.content) == canonical(content)]


def possible_holders(db: Connection, texts: Iterable[str]) -> list[int]:
    """The facts that have a version with one of these texts, and those in the backlog, which may."""
    query = f"""SELECT fact_id FROM hx_texts JOIN fact_versions USING (version_id) WHERE sameness IN {members()}
        UNION SELECT fact_id FROM hx_backlog"""
    return column(db, query, listed(map(_sameness, texts)))


def index_texts(db: Connection, fact_ids: Iterable[int]) -> None:
    """Make these facts' versions findable by `with_same_text`."""
    query = f"SELECT version_id, CAST(content AS TEXT) FROM fact_versions WHERE fact_id IN {members()}"
    rows = [(version_id, _sameness(text)) for version_id, text in db.execute(query, (listed(fact_ids),))]
    insert_rows(db, "INSERT OR REPLACE INTO hx_texts", rows)


def all_fact_ids(db: Connection) -> list[int]:
    return column(db, "SELECT fact_id FROM fact_versions UNION SELECT fact_id FROM facts ORDER BY 1")


def fact_ids_with_a_past(db: Connection) -> list[int]:
    return column(db, "SELECT DISTINCT fact_id FROM fact_versions WHERE status IN ('changed', 'ended', 'merged')")


def recorded_times(db: Connection, fact_ids: Iterable[int]) -> dict[int, Timestamp]:
    """When each current fact got its present text."""
    query = f"""SELECT facts.fact_id, coalesce(recorded_at, updated_at, created_at) FROM facts LEFT JOIN fact_versions v
        ON v.fact_id = facts.fact_id AND status = 'current' AND v.content = facts.content
        WHERE facts.fact_id IN {members()}"""
    return dict(db.execute(query, (listed(fact_ids),)))


def mirrored_containing(db: Connection, category: str, fragment: str) -> list[int]:
    query = """SELECT fact_id FROM fact_versions
        WHERE status = 'current' AND src_via = 'mirror' AND category = ? AND instr(content, ?)"""
    return column(db, query, category, fragment)


def record(
    db: Connection,
    fact_id: int,
    source: Source,
    now: Timestamp,
    today: Day,
    valid_from: Day | None,
    after: Version | None,
) -> Version:
    """Add the current version of a row of `facts`, as the successor of `after`."""
    replaced = after.version_id if after else None
    version_id = db.execute(
        f"""INSERT INTO fact_versions (fact_id, seq, content, category, tags, valid_from, recorded_at, recorded_on,
            supersedes, {", ".join(SOURCE_COLUMNS)})
        SELECT fact_id, (SELECT coalesce(max(seq), 0) + 1 FROM fact_versions v WHERE v.fact_id = facts.fact_id),
            content, category, tags, ?, ?, ?, ?, {", ".join("?" * len(SOURCE_COLUMNS))} FROM facts WHERE fact_id = ?""",
        (valid_from, now, today, replaced, *(part or None for part in astuple(source)), fact_id),
    ).lastrowid
    if replaced is not None:
        db.execute("UPDATE fact_versions SET superseded_by = ? WHERE version_id = ?", (version_id, replaced))
    return get(db, version_id or 0)


def record_legacy(db: Connection, recorded: Iterable[tuple[int, Timestamp, Day]]) -> None:
    """Give first versions to facts that have none, in one statement."""
    db.execute(
        """INSERT INTO fact_versions (fact_id, seq, content, category, tags, recorded_at, recorded_on, src_via)
        SELECT fact_id, 1, content, category, tags, json_extract(value, '$[1]'), json_extract(value, '$[2]'), 'legacy'
        FROM json_each(?) CROSS JOIN facts ON fact_id = json_extract(value, '$[0]')""",
        (listed(recorded),),
    )


def copy_labels(db: Connection, fact_id: int) -> None:
    """Category and tags are edited in place while a version is current."""
    db.execute(
        """UPDATE fact_versions SET (category, tags) = (SELECT category, tags FROM facts WHERE fact_id = :id)
        WHERE fact_id = :id AND status = 'current'""",
        {"id": fact_id},
    )


def close(db: Connection, version: Version, status: str, now: Timestamp) -> None:
    db.execute(
        """UPDATE fact_versions SET status = ?, closed_at = ?,
        trust_score = (SELECT trust_score FROM facts WHERE fact_id = ?) WHERE version_id = ?""",
        (status, now, version.fact_id, version.version_id),
    )


def set_end(db: Connection, version: Version, day: Day, *, exact: bool) -> None:
    query = "UPDATE fact_versions SET valid_to = ?, valid_to_exact = ? WHERE version_id = ?"
    db.execute(query, (day, exact, version.version_id))


def reopen(db: Connection, version: Version) -> None:
    db.execute(
        """UPDATE fact_versions SET status = 'current', valid_to = NULL, valid_to_exact = 1, closed_at = NULL,
        superseded_by = NULL WHERE version_id = ?""",
        (version.version_id,),
    )


def drop_successor(db: Connection, version: Version) -> None:
    db.execute("UPDATE fact_versions SET superseded_by = NULL WHERE version_id = ?", (version.version_id,))


def save_names(db: Connection, version_id: int, closed_by: int, names: Iterable[tuple[str, ...]]) -> None:
    """Keep a closed version's declared names, each as (name, key, three digests), for `revert`."""
    drop_names(db, version_id)
    marker = ("", "", None, None, None)
    insert_rows(
        db,
        "INSERT OR IGNORE INTO version_names (version_id, closed_by, name, name_key, d_key, d_fold, d_old)",
        [(version_id, closed_by, *name) for name in (marker, *names)],
    )


def saved_names(db: Connection, version_id: int, closed_by: int) -> list[str] | None:
    """None if no record was made when that version replaced this one."""
    names = column(db, "SELECT name FROM version_names WHERE version_id = ? AND closed_by = ?", version_id, closed_by)
    return [name for name in names if name] if names else None


def all_saved_names(db: Connection, fact_ids: Iterable[int]) -> list[str]:
    query = f"""SELECT DISTINCT name FROM fact_versions JOIN version_names USING (version_id)
        WHERE name <> '' AND fact_id IN {members()}"""
    return column(db, query, listed(fact_ids))


def drop_names(db: Connection, version_id: int) -> None:
    db.execute("DELETE FROM version_names WHERE version_id = ?", (version_id,))


def drop_saved_name(db: Connection, keys: Iterable[str]) -> int:
    return db.execute(f"DELETE FROM version_names WHERE name_key IN {members()}", (listed(keys),)).rowcount


def exists(db: Connection, fact_id: int, version_id: int) -> bool:
    return bool(scalar(db, "SELECT 1 FROM fact_versions WHERE version_id = ? AND fact_id = ?", version_id, fact_id))
