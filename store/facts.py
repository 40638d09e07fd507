"""Current facts: the `facts` table, and the days on which some of them expire."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from sqlite3 import Connection

from ..model.clock import Day, Timestamp
from ..model.errors import UnknownFact
from ..model.facts import Fact, Filter, Page
from .sql import listed, members, scalar

# Other programs leave NULLs, and now and then bytes.
COLUMNS = """facts.fact_id, CAST(facts.content AS TEXT), CAST(coalesce(facts.category, 'general') AS TEXT),
    CAST(coalesce(facts.tags, '') AS TEXT), CAST(coalesce(facts.trust_score, 0.5) AS REAL),
    CAST(coalesce(retrieval_count, 0) AS INTEGER), CAST(coalesce(helpful_count, 0) AS INTEGER),
    CAST(coalesce(facts.created_at, '') AS TEXT), CAST(coalesce(facts.updated_at, facts.created_at, '') AS TEXT)"""
# The margin keeps 0.6 - 0.1 - 0.1 - 0.1, as other programs compute it, at a threshold of 0.3.
VISIBLE = """(:category IS NULL OR coalesce(facts.category, 'general') = :category)
    AND coalesce(facts.trust_score, 0.5) >= :min_trust - 1e-9
    AND facts.fact_id NOT IN (SELECT fact_id FROM hx_expiry WHERE expires <= :today)"""
ORDERS = {
    "trust": "trust_score DESC, fact_id DESC",
    "weakest": "trust_score, fact_id",
    "newest": "fact_id DESC",
    "oldest": "fact_id",
    "updated": "updated_at DESC, fact_id DESC",
    "most_used": "retrieval_count DESC, fact_id DESC",
    "least_used": "retrieval_count, fact_id",
}
LACKS_KEYWORDS = "instr(char(10) || coalesce(tags, ''), char(10) || 'keywords: ') = 0"
EVERYTHING = Filter()


def visible(filter: Filter) -> dict[str, object]:
    """The parameters of `VISIBLE`."""
    return {"category": filter.category, "min_trust": filter.min_trust, "today": filter.today}


def require(db: Connection, fact_id: int) -> Fact:
    row = db.execute(f"SELECT {COLUMNS} FROM facts WHERE fact_id = ?", (fact_id,)).fetchone()
    if row is None:
        raise UnknownFact(fact_id)
    return Fact(*row)


def fetch(db: Connection, fact_ids: Iterable[int], filter: Filter = EVERYTHING) -> dict[int, Fact]:
    """Those of `fact_ids` that are current and pass the filter."""
    query = f"SELECT {COLUMNS} FROM facts WHERE fact_id IN {members(':ids')} AND {VISIBLE}"
    return {row[0]: Fact(*row) for row in db.execute(query, {"ids": listed(fact_ids), **visible(filter)})}


def each(db: Connection, filter: Filter = EVERYTHING) -> Iterator[Fact]:
    """Every fact that passes the filter, by id, without holding them all."""
    return (
        Fact(*row) for row in db.execute(f"SELECT {COLUMNS} FROM facts WHERE {VISIBLE} ORDER BY 1", visible(filter))
    )


def page(
    db: Connection, filter: Filter, order: str, offset: int, limit: int, *, without_keywords: bool = False
) -> Page[Fact]:
    rows = f"FROM facts WHERE {VISIBLE} AND {LACKS_KEYWORDS if without_keywords else 1}"
    parameters = {**visible(filter), "offset": offset, "limit": limit}
    found = db.execute(f"SELECT {COLUMNS} {rows} ORDER BY {ORDERS[order]} LIMIT :limit OFFSET :offset", parameters)
    items = tuple(Fact(*row) for row in found)
    if filter.category is None and filter.min_trust <= 0 and not without_keywords:  # Then no row need be read.
        return Page(items, scalar(db, "SELECT count(*) FROM facts") - len(expired(db, filter.today or "")))
    return Page(items, db.execute(f"SELECT count(*) {rows}", parameters).fetchone()[0])


def with_text(db: Connection, content: str) -> int | None:
    fact_id: int | None = scalar(db, "SELECT fact_id FROM facts WHERE content = ?", content)
    return fact_id


def insert(
    db: Connection,
    content: str,
    category: str,
    tags: str,
    trust: float,
    now: Timestamp,
    *,
    fact_id: int | None = None,
    created_at: Timestamp | None = None,
) -> int:
    """Add a row: under a new id, or under its old one for a fact that returns."""
    cursor = db.execute(
        """INSERT INTO facts (fact_id, content, category, tags, trust_score, created_at, updated_at)
        VALUES (?, ?, ?, ?, ?, ?, ?)""",
        (fact_id, content, category, tags, trust, created_at or now, now),
    )
    _drop_bank(db, cursor.lastrowid or 0)
    return cursor.lastrowid or 0


def rewrite(db: Connection, fact_id: int, content: str | None, category: str, tags: str, now: Timestamp | None) -> None:
    """Set a fact's labels, and its text and `updated_at` if they are given."""
    _drop_bank(db, fact_id)
    db.execute(
        """UPDATE facts SET hrr_vector = CASE WHEN content <> :content THEN NULL ELSE hrr_vector END,
        content = coalesce(:content, content), category = :category, tags = :tags,
        updated_at = coalesce(:now, updated_at) WHERE fact_id = :id""",
        {"id": fact_id, "content": content, "category": category, "tags": tags, "now": now},
    )
    _drop_bank(db, fact_id)


def start_over(db: Connection, fact_id: int, trust: float) -> None:
    """A new text has earned nothing yet."""
    db.execute(
        "UPDATE facts SET trust_score = ?, retrieval_count = 0, helpful_count = 0 WHERE fact_id = ?", (trust, fact_id)
    )
    for table in ("fact_confirmations", "fact_embeddings"):
        db.execute(f"DELETE FROM {table} WHERE fact_id = ?", (fact_id,))


def adjust(db: Connection, fact_id: int, *, trust: float = 0, helpful: int = 0, retrievals: int = 0) -> None:
    """Add to a fact's trust, staying within 0..1, and to its counters."""
    db.execute(
        """UPDATE facts SET trust_score = round(max(0.0, min(1.0, coalesce(trust_score, 0.5) + ?)), 10),
        helpful_count = coalesce(helpful_count, 0) + ?, retrieval_count = coalesce(retrieval_count, 0) + ?
        WHERE fact_id = ?""",
        (trust, helpful, retrievals, fact_id),
    )


def count_retrievals(db: Connection, counts: Iterable[tuple[int, int, str]]) -> None:
    """Add (times, fact id, text). A fact whose text has changed since is not credited."""
    db.executemany(
        "UPDATE facts SET retrieval_count = coalesce(retrieval_count, 0) + ? WHERE fact_id = ? AND content = ?", counts
    )


def delete(db: Connection, fact_id: int) -> None:
    """Delete the row with its links and embedding. Its versions stay."""
    _drop_bank(db, fact_id)
    for table in ("fact_entities", "fact_embeddings", "facts"):
        db.execute(f"DELETE FROM {table} WHERE fact_id = ?", (fact_id,))


def has_vector(db: Connection, fact_id: int) -> bool:
    return bool(scalar(db, "SELECT length(hrr_vector) FROM facts WHERE fact_id = ?", fact_id))


def clear_vectors(db: Connection, fact_ids: Iterable[int]) -> int:
    """Earlier providers encode a fact's names in its vector, so it is stale once they change."""
    query = f"UPDATE facts SET hrr_vector = NULL WHERE fact_id IN {members()} AND length(hrr_vector)"
    if cleared := db.execute(query, (listed(fact_ids),)).rowcount:
        db.execute("DELETE FROM memory_banks")
    return cleared


def _drop_bank(db: Connection, fact_id: int) -> None:
    query = "DELETE FROM memory_banks WHERE bank_name = (SELECT 'cat:' || category FROM facts WHERE fact_id = ?)"
    db.execute(query, (fact_id,))


def set_expiry(db: Connection, fact_id: int, expires: Day | None) -> None:
    db.execute("DELETE FROM hx_expiry WHERE fact_id = ?", (fact_id,))
    if expires:
        db.execute("INSERT INTO hx_expiry VALUES (?, ?)", (fact_id, expires))


def expiries(db: Connection, fact_ids: Iterable[int]) -> dict[int, Day]:
    return dict(db.execute(f"SELECT fact_id, expires FROM hx_expiry WHERE fact_id IN {members()}", (listed(fact_ids),)))


def expired(db: Connection, today: Day) -> dict[int, Day]:
    query = "SELECT fact_id, expires FROM hx_expiry CROSS JOIN facts USING (fact_id) WHERE expires <= ?"
    return dict(db.execute(query, (today,)))
