"""What must be true of a store at every commit, checked in plain SQL."""

import sqlite3
import subprocess
import sys
from contextlib import closing

from hermes_holographic.intake.names import name_key

BROKEN = {
    "a fact without its current version": """SELECT fact_id, content, category, tags FROM facts
        EXCEPT SELECT fact_id, content, category, tags FROM fact_versions WHERE status = 'current'""",
    "a current version without its fact": """SELECT fact_id FROM fact_versions WHERE status = 'current'
        EXCEPT SELECT fact_id FROM facts""",
    "a gap in a fact's versions": "SELECT fact_id FROM fact_versions GROUP BY fact_id HAVING max(seq) <> count(*)",
    "a closing without its time": "SELECT * FROM fact_versions WHERE (status = 'current') <> (closed_at IS NULL)",
    "an end before a start": "SELECT * FROM fact_versions WHERE valid_to < valid_from",
    "a fact that is not indexed": "SELECT fact_id FROM facts EXCEPT SELECT fact_id FROM hx_terms",
    "an index entry without its fact": "SELECT fact_id FROM hx_terms EXCEPT SELECT fact_id FROM facts",
    "a text key without its version": "SELECT version_id FROM hx_texts EXCEPT SELECT version_id FROM fact_versions",
    "a version without its text key": "SELECT version_id FROM fact_versions EXCEPT SELECT version_id FROM hx_texts",
    "a link without its fact": "SELECT fact_id FROM fact_entities EXCEPT SELECT fact_id FROM facts",
    "a link without its entity": "SELECT entity_id FROM fact_entities EXCEPT SELECT entity_id FROM entities",
    "an alias without its entity": "SELECT entity_id FROM entity_aliases EXCEPT SELECT entity_id FROM entities",
    "a name key without its entity": "SELECT entity_id FROM hx_names EXCEPT SELECT entity_id FROM entities",
    "a chain of merges": "SELECT from_fact_id FROM fact_merges INTERSECT SELECT into_fact_id FROM fact_merges",
    "a copy that is current": "SELECT from_fact_id FROM fact_merges INTERSECT SELECT fact_id FROM facts",
    "a merge under the old history schema": """SELECT * FROM fact_merges
        WHERE (SELECT value FROM meta WHERE key = 'history_schema') <> '2'""",
    "a forgotten fact with a version": "SELECT fact_id FROM forgotten INTERSECT SELECT fact_id FROM fact_versions",
}


def assert_sound(path):
    with closing(sqlite3.connect(path, timeout=10)) as db:
        assert {fault: rows for fault, query in BROKEN.items() if (rows := db.execute(query).fetchall())} == {}
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for table in ("facts_fts", "fact_versions_fts", "hx_fts"):
            db.execute(f"INSERT INTO {table} ({table}, rank) VALUES ('integrity-check', 1)")
        for entity_id, name, key, listed in db.execute("SELECT entity_id, name, name_key, aliases FROM entities"):
            aliases = db.execute("SELECT alias FROM entity_aliases WHERE entity_id = ?", (entity_id,))
            assert key in (name_key(name), f"#{entity_id}")
            assert set(filter(None, listed.split(","))) == {alias for (alias,) in aliases}


def dump(path):
    """Every row of the tables that hold what users stored."""
    with closing(sqlite3.connect(path)) as db:
        names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in names if "fts" not in name}


def files_holding(folder, word):
    """In another process, since closing a database file here would drop SQLite's locks on it."""
    script = (
        "import pathlib, sys\n"
        "for file in pathlib.Path(sys.argv[1]).rglob('*'):\n"
        "    if file.is_file() and sys.argv[2].lower() in file.read_bytes().decode(errors='ignore').lower():\n"
        "        print(file.name)"
    )
    return subprocess.check_output([sys.executable, "-I", "-S", "-c", script, folder, word], text=True).split()
