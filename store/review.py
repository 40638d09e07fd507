"""Bounded look-ups of the facts that resemble a text, and listings of those that may need tidying."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from sqlite3 import Connection

from ..model.clock import Timestamp
from .sql import column, listed, members, quoted, scalar

Words = Sequence[Sequence[str]]  # All of these words, each in any of its forms.

_PAST = "status IN ('changed', 'ended', 'merged')"
_SCANNED_VERSIONS = 500


def newest_holders(db: Connection, searches: Iterable[Words], limit: int) -> list[list[int]]:
    """For each search, the newest indexed facts that hold its keys. A full list means that they are common."""
    query = """SELECT (SELECT group_concat(id) FROM (
        SELECT rowid AS id FROM hx_fts WHERE hx_fts MATCH value ORDER BY rowid DESC LIMIT ?)) FROM json_each(?)"""
    found = column(db, query, limit, listed(map(_match, searches)))
    return [list(map(int, ids.split(","))) if ids else [] for ids in found]


def alphabetical_neighbours(db: Connection, content: str, start: str, each_way: int) -> list[int]:
    """The facts that start most like this text, and at least with `start`; indexed or not."""
    query = """SELECT * FROM (SELECT fact_id FROM facts WHERE content >= :start AND content < :text
            ORDER BY content DESC LIMIT :limit)
        UNION ALL SELECT * FROM (SELECT fact_id FROM facts WHERE content >= :text AND content < :start || char(1114111)
            ORDER BY content LIMIT :limit + 1)"""
    return [fact_id for (fact_id,) in db.execute(query, {"text": content, "start": start, "limit": each_way})]


def fact_count(db: Connection) -> int:
    return int(scalar(db, "SELECT count(*) FROM facts"))


def newest(db: Connection, limit: int) -> list[int]:
    return column(db, "SELECT fact_id FROM facts ORDER BY fact_id DESC LIMIT ?", limit)


def lengths(db: Connection, fact_ids: Iterable[int]) -> dict[int, int]:
    """In content words."""
    return dict(db.execute(f"SELECT fact_id, length FROM hx_terms WHERE fact_id IN {members()}", (listed(fact_ids),)))


def has_past_versions(db: Connection) -> bool:
    return scalar(db, f"SELECT 1 FROM fact_versions WHERE {_PAST}") is not None


def past_versions_of(db: Connection, fact_ids: Iterable[int], limit: int) -> list[int]:
    query = f"""SELECT version_id FROM fact_versions WHERE fact_id IN {members()} AND +{_PAST}
        ORDER BY version_id DESC LIMIT ?"""
    return column(db, query, listed(fact_ids), limit)


def past_versions_with_words(db: Connection, words: Words, limit: int) -> list[int]:
    query = f"""SELECT version_id FROM (
            SELECT rowid AS id FROM fact_versions_fts WHERE fact_versions_fts MATCH ? ORDER BY rowid DESC LIMIT ?
        ) CROSS JOIN fact_versions ON version_id = id WHERE {_PAST} LIMIT ?"""
    return column(db, query, _match(words), _SCANNED_VERSIONS, limit)


def past_versions_containing(db: Connection, fragment: str, limit: int) -> list[int]:
    """For scripts that the versions' own search table cannot cut into words."""
    query = f"""SELECT version_id FROM (SELECT version_id, content FROM fact_versions WHERE {_PAST} LIMIT ?)
        WHERE instr(content, ?) LIMIT ?"""
    return column(db, query, _SCANNED_VERSIONS, fragment, limit)


def recorded_by(db: Connection, moment: Timestamp) -> set[int]:
    """The facts whose present text is at least that old."""
    query = """SELECT facts.fact_id FROM facts LEFT JOIN fact_versions v
        ON v.fact_id = facts.fact_id AND status = 'current' AND v.content = facts.content
        WHERE datetime(coalesce(recorded_at, updated_at, created_at)) <= ?"""
    return set(column(db, query, moment))


def unconfirmed_inferences(db: Connection) -> set[int]:
    """A confirmation of a copy counts for the version that it was merged into."""
    query = """SELECT fact_id FROM fact_versions WHERE status = 'current' AND src_origin = 'inferred'
        AND fact_id NOT IN (SELECT fact_id FROM fact_confirmations)
        AND version_id NOT IN (
            SELECT into_version_id FROM fact_merges JOIN fact_confirmations ON fact_id = from_fact_id)"""
    return set(column(db, query))


def _match(words: Words) -> str:
    return " AND ".join(f"({' OR '.join(map(quoted, forms))})" for forms in words)
