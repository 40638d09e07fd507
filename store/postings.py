"""Reading the word index. Keys and words are always quoted, so nothing in a query is FTS5 syntax."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from sqlite3 import Connection

from ..model.facts import Fact, Filter
from ..model.recall import IndexEntry
from .facts import COLUMNS, VISIBLE, visible
from .sql import column, listed, members, quoted, scalar

Beginning = tuple[str, bool]  # A word, and whether it may go on.

_TEXT = "facts.fact_id, CAST(facts.content AS TEXT), CAST(coalesce(facts.tags, '') AS TEXT)"
_UNINDEXED = "NOT EXISTS (SELECT 1 FROM hx_terms WHERE hx_terms.fact_id = facts.fact_id)"


def entries(db: Connection, fact_ids: Iterable[int]) -> dict[int, IndexEntry]:
    query = f"SELECT fact_id, keys, length, language FROM hx_terms WHERE fact_id IN {members()}"
    return {row[0]: IndexEntry(*row[1:]) for row in db.execute(query, (listed(fact_ids),))}


def facts_with_entries(db: Connection, fact_ids: Iterable[int], filter: Filter) -> list[tuple[Fact, IndexEntry | None]]:
    """Those of `fact_ids` that pass the filter."""
    query = f"""SELECT {COLUMNS}, keys, length, language FROM json_each(:ids) CROSS JOIN facts ON facts.fact_id = value
        LEFT JOIN hx_terms ON hx_terms.fact_id = value WHERE {VISIBLE}"""
    rows = db.execute(query, {"ids": listed(fact_ids), **visible(filter)})
    return [(Fact(*row[:-3]), None if row[-1] is None else IndexEntry(*row[-3:])) for row in rows]


def lengths(db: Connection) -> tuple[str, str, list[str]]:
    """Every indexed fact's id and length, as two lists joined by commas, and the languages among them."""
    query = "SELECT group_concat(fact_id), group_concat(length), group_concat(DISTINCT language) FROM hx_terms"
    ids, sizes, languages = db.execute(query).fetchone()
    return ids or "", sizes or "", languages.split(",") if languages else []


def summary(db: Connection) -> tuple[int, int, list[str]]:
    """The number of indexed facts, their lengths added up, and the languages among them."""
    query = "SELECT count(*), total(length), group_concat(DISTINCT language) FROM hx_terms"
    count, length, languages = db.execute(query).fetchone()
    return count, int(length), languages.split(",") if languages else []


def vocabulary(db: Connection) -> list[str]:
    """Every key in the index."""
    if not scalar(db, "SELECT 1 FROM hx_terms"):
        return []
    db.execute("CREATE VIRTUAL TABLE IF NOT EXISTS temp.hx_vocabulary USING fts5vocab(main, hx_fts, row)")
    keys: list[str] = (scalar(db, "SELECT group_concat(term, ' ') FROM hx_vocabulary") or "").split()
    return keys


def holders(db: Connection, keys: Sequence[str]) -> list[str]:
    """For each key, the ids of the facts that hold it, joined by commas: twice as fast as a row for each."""
    query = "SELECT (SELECT group_concat(rowid) FROM hx_fts WHERE hx_fts MATCH value) FROM json_each(?)"
    return [ids or "" for ids in column(db, query, listed(map(quoted, keys)))]


def all_holders(db: Connection) -> list[tuple[str, str]]:
    """Every key with its `holders`, in one pass over the index, which must not be empty."""
    db.execute("CREATE VIRTUAL TABLE IF NOT EXISTS temp.hx_instances USING fts5vocab(main, hx_fts, instance)")
    return db.execute("SELECT term, group_concat(doc) FROM hx_instances GROUP BY term").fetchall()


def holder_counts(db: Connection, keys: Sequence[str]) -> list[int]:
    query = "SELECT (SELECT count(*) FROM hx_fts WHERE hx_fts MATCH value) FROM json_each(?)"
    return column(db, query, listed(map(quoted, keys)))


def best_by_bm25(db: Connection, keys: Iterable[str], limit: int) -> list[int]:
    query = "SELECT rowid FROM hx_fts WHERE hx_fts MATCH ? ORDER BY bm25(hx_fts), rowid DESC LIMIT ?"
    return column(db, query, _any_of(keys), limit)


def holding_all(db: Connection, words: Iterable[Iterable[str]]) -> list[int]:
    """Facts that hold at least one key of each word."""
    return column(db, "SELECT rowid FROM hx_fts WHERE hx_fts MATCH ?", " AND ".join(map(_any_of, words)))


def passing(db: Connection, fact_ids: Iterable[int], filter: Filter) -> set[int]:
    query = f"SELECT fact_id FROM facts WHERE fact_id IN {members(':ids')} AND {VISIBLE}"
    return {row[0] for row in db.execute(query, {"ids": listed(fact_ids), **visible(filter)})}


def unindexed(db: Connection, limit: int) -> list[tuple[int, str, str]]:
    """Id, text and tags of the newest facts that have no entry yet."""
    query = f"""SELECT {_TEXT} FROM hx_backlog AS queued CROSS JOIN facts USING (fact_id)
        WHERE {_UNINDEXED} ORDER BY queued.fact_id DESC LIMIT ?"""
    return db.execute(query, (limit,)).fetchall()


def unindexed_with_any(
    db: Connection, words: Iterable[Beginning], before: int, filter: Filter, limit: int
) -> list[tuple[int, str, str]]:
    """Id, text and tags of the facts without an entry, up to an id, that `facts_fts` ranks best."""
    query = f"""SELECT {_TEXT} FROM facts_fts CROSS JOIN facts ON facts.fact_id = facts_fts.rowid
        WHERE facts_fts MATCH :words AND facts.fact_id < :before AND {_UNINDEXED} AND {VISIBLE}
        ORDER BY bm25(facts_fts) LIMIT :limit"""
    parameters = {"words": _joined(words, "OR"), "before": before, "limit": limit, **visible(filter)}
    return db.execute(query, parameters).fetchall()


def unindexed_with_all(db: Connection, words: Iterable[Beginning], text: str) -> list[int]:
    """Facts without an entry that hold all the words, or `text` as it is: `facts_fts` cannot part unspaced words."""
    query = f"""SELECT fact_id FROM facts WHERE {_UNINDEXED}
        AND (fact_id IN (SELECT rowid FROM facts_fts WHERE facts_fts MATCH ?) OR (? AND instr(content, ?)))"""
    return column(db, query, _joined(words, "AND"), not text.isascii(), text)


def _joined(words: Iterable[Beginning], operator: str) -> str:
    return f" {operator} ".join(quoted(word) + "*" * may_go_on for word, may_go_on in words)


def _any_of(keys: Iterable[str]) -> str:
    return f"({' OR '.join(map(quoted, keys))})"
