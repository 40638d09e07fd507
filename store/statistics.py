"""Counts for `stats`."""

from __future__ import annotations

from sqlite3 import Connection

from ..model.clock import Day
from ..model.facts import ORIGINS, Filter
from .facts import LACKS_KEYWORDS, VISIBLE, visible
from .sql import scalar


def current_facts(db: Connection, today: Day, low_trust: float) -> dict[str, int]:
    names = ("facts", "recalled_at_least_once", "without_keywords", "low_trust")
    query = f"""SELECT count(*), total(retrieval_count > 0), total({LACKS_KEYWORDS}), total(trust_score < :low - 1e-9)
        FROM facts WHERE {VISIBLE}"""
    row = db.execute(query, {**visible(Filter(today=today)), "low": low_trust}).fetchone()
    return dict(zip(names, map(int, row), strict=True))


def categories(db: Connection, today: Day) -> dict[str, int]:
    query = f"SELECT CAST(coalesce(category, 'general') AS TEXT), count(*) FROM facts WHERE {VISIBLE} GROUP BY 1"
    return dict(db.execute(query, visible(Filter(today=today))))


def history(db: Connection) -> dict[str, int]:
    queries = {
        "past_versions": "fact_versions WHERE status IN ('changed', 'ended')",
        "corrected": "fact_versions WHERE status = 'corrected'",
        "ended_facts": """(SELECT DISTINCT fact_id FROM fact_versions WHERE status = 'ended'
            AND fact_id NOT IN (SELECT fact_id FROM facts)
            AND fact_id NOT IN (SELECT from_fact_id FROM fact_merges))""",
        "merged_facts": "fact_merges",
        "forgotten": "forgotten",
    }
    return {name: scalar(db, f"SELECT count(*) FROM {rows}") for name, rows in queries.items()}


def origins(db: Connection) -> dict[str, int]:
    query = """SELECT CASE WHEN src_origin = 'said' THEN 'said'
            WHEN facts.fact_id IN (SELECT fact_id FROM fact_confirmations) THEN 'confirmed'
            ELSE coalesce(src_origin, 'unknown') END, count(*)
        FROM facts LEFT JOIN fact_versions v ON v.fact_id = facts.fact_id AND status = 'current' GROUP BY 1"""
    confirmations = scalar(db, "SELECT count(*) FROM fact_confirmations JOIN facts USING (fact_id)")
    return {**dict.fromkeys((*ORIGINS, "unknown"), 0), **dict(db.execute(query)), "confirmations": confirmations}


def text_aliases(db: Connection) -> int:
    return int(scalar(db, "SELECT count(*) FROM entity_aliases WHERE source = 'aka'"))


def journal_mode(db: Connection) -> str:
    return str(scalar(db, "PRAGMA main.journal_mode"))
