"""The file's tables, indexes and triggers. docs/file-format.md describes them.

Other programs write this file too and run our triggers, so these use stock SQL only and can never fail a constraint.
"""

from __future__ import annotations

HX_SCHEMA = 1
HISTORY_SCHEMA = 2  # The newest that we can write.

NOW = "TIMESTAMP DEFAULT CURRENT_TIMESTAMP"
SERIAL = "INTEGER PRIMARY KEY AUTOINCREMENT"
SOURCE_COLUMNS = (
    "src_via", "src_platform", "src_chat_type", "src_chat_id", "src_thread_id",
    "src_session_id", "src_user_id", "src_user_name", "src_origin",
)  # fmt: skip

TABLES = {
    # Shared with the provider bundled in Hermes.
    "facts": f"""fact_id {SERIAL}, content TEXT NOT NULL UNIQUE, category TEXT DEFAULT 'general',
        tags TEXT DEFAULT '', trust_score REAL DEFAULT 0.5, retrieval_count INTEGER DEFAULT 0,
        helpful_count INTEGER DEFAULT 0, created_at {NOW}, updated_at {NOW}, hrr_vector BLOB""",
    "entities": f"""entity_id {SERIAL}, name TEXT NOT NULL, entity_type TEXT DEFAULT 'unknown',
        aliases TEXT DEFAULT '', created_at {NOW}, name_key TEXT""",
    "fact_entities": """fact_id INTEGER REFERENCES facts(fact_id), entity_id INTEGER REFERENCES entities(entity_id),
        PRIMARY KEY (fact_id, entity_id)""",
    "memory_banks": f"""bank_id {SERIAL}, bank_name TEXT NOT NULL UNIQUE, vector BLOB NOT NULL,
        dim INTEGER NOT NULL, fact_count INTEGER DEFAULT 0, updated_at {NOW}""",
    # Shared with the community plugin.
    "meta": "key TEXT PRIMARY KEY, value TEXT",
    "fact_versions": f"""version_id {SERIAL}, fact_id INTEGER NOT NULL, seq INTEGER NOT NULL, content TEXT NOT NULL,
        category TEXT DEFAULT 'general', tags TEXT DEFAULT '', valid_from TEXT, valid_to TEXT,
        valid_to_exact INTEGER NOT NULL DEFAULT 1, status TEXT NOT NULL DEFAULT 'current',
        recorded_at TEXT NOT NULL, recorded_on TEXT NOT NULL, closed_at TEXT, supersedes INTEGER,
        superseded_by INTEGER, trust_score REAL, {" TEXT, ".join(SOURCE_COLUMNS)} TEXT, UNIQUE (fact_id, seq)""",
    "entity_aliases": """alias_key TEXT PRIMARY KEY, entity_id INTEGER NOT NULL REFERENCES entities(entity_id),
        alias TEXT NOT NULL, source TEXT DEFAULT 'legacy'""",
    "forgotten": "fact_id INTEGER PRIMARY KEY, forgotten_at TEXT NOT NULL, digests TEXT NOT NULL",
    "fact_embeddings": f"""fact_id INTEGER PRIMARY KEY, model TEXT NOT NULL, text_hash TEXT NOT NULL,
        vector BLOB NOT NULL, revision TEXT NOT NULL DEFAULT '', created_at {NOW}""",
    "fact_confirmations": """fact_id INTEGER NOT NULL, confirmed_at TEXT NOT NULL, session_id TEXT, user_id TEXT,
        via TEXT""",
    "entity_tombstones": f"digest TEXT PRIMARY KEY, created_at {NOW}",
    "fact_merges": """from_fact_id INTEGER PRIMARY KEY, into_fact_id INTEGER NOT NULL,
        into_version_id INTEGER NOT NULL, merged_at TEXT NOT NULL""",
    "version_names": """version_id INTEGER NOT NULL, name TEXT NOT NULL, name_key TEXT NOT NULL,
        closed_by INTEGER NOT NULL, d_key TEXT, d_fold TEXT, d_old TEXT, PRIMARY KEY (version_id, name_key)""",
    # Ours. All but hx_expiry can be derived again from the tables above.
    "hx_expiry": "fact_id INTEGER PRIMARY KEY, expires TEXT NOT NULL",
    "hx_terms": """fact_id INTEGER PRIMARY KEY, keys TEXT NOT NULL, length INTEGER NOT NULL,
        language TEXT NOT NULL, analyser INTEGER NOT NULL""",
    "hx_backlog": "fact_id INTEGER PRIMARY KEY",
    "hx_changes": "seq INTEGER PRIMARY KEY, fact_id INTEGER NOT NULL, nonce INTEGER DEFAULT (random())",
    "hx_texts": "version_id INTEGER PRIMARY KEY, sameness INTEGER NOT NULL",
    "hx_names": "entity_id INTEGER NOT NULL, loose_key TEXT",
}

# Columns that the oldest files lack.
LATE_COLUMNS = {
    "facts": {"hrr_vector": "BLOB"},
    "entities": {"name_key": "TEXT"},
    "entity_aliases": {"source": "TEXT DEFAULT 'legacy'"},
    "fact_versions": dict.fromkeys(SOURCE_COLUMNS, "TEXT"),
    "fact_embeddings": {"revision": "TEXT NOT NULL DEFAULT ''"},
    "version_names": dict.fromkeys(("d_key", "d_fold", "d_old"), "TEXT"),
}

# With all punctuation as token characters, only spaces part our keys: c, c# and c++ differ.
_KEY_CHARACTERS = "!\"#$%&''()*+,-./:;<=>?@[\\]^_`{|}~"
_TOKENIZER = f"ascii tokenchars '{_KEY_CHARACTERS}'".replace('"', '""')
SEARCH_TABLES = {
    "facts_fts": "content, tags, content=facts, content_rowid=fact_id",
    "fact_versions_fts": "content, tags, content=fact_versions, content_rowid=version_id",
    "hx_fts": f'keys, content=hx_terms, content_rowid=fact_id, detail=none, columnsize=0, tokenize="{_TOKENIZER}"',
}

INDEXES = {
    "idx_facts_trust": "facts(trust_score DESC)",
    "idx_facts_category": "facts(category)",
    "idx_entities_name": "entities(name)",
    "idx_entity_aliases_entity": "entity_aliases(entity_id)",
    "idx_versions_fact": "fact_versions(fact_id)",
    "idx_versions_valid": "fact_versions(status, valid_from, valid_to)",
    "idx_confirmations_fact": "fact_confirmations(fact_id)",
    "idx_merges_into": "fact_merges(into_fact_id)",
    "idx_version_names_key": "version_names(name_key)",
    "idx_version_names_d_key": "version_names(d_key)",
    "idx_version_names_d_fold": "version_names(d_fold)",
    "idx_version_names_d_old": "version_names(d_old)",
    "hx_facts_trust": "facts(trust_score)",  # Read backwards, it has the newest first among equals.
    "hx_links_entity": "fact_entities(entity_id)",
    "hx_terms_analyser": "hx_terms(analyser)",
    "hx_texts_sameness": "hx_texts(sameness)",
    "hx_names_entity": "hx_names(entity_id)",
    "hx_names_key": "hx_names(loose_key)",
}
UNIQUE_INDEXES = {
    "idx_versions_current": "fact_versions(fact_id) WHERE status = 'current'",
    "idx_entities_key": "entities(name_key) WHERE name_key IS NOT NULL",
}


def _search_triggers(table: str, search: str, key: str, *columns: str) -> dict[str, str]:
    """The three triggers that keep an external-content FTS5 table in step."""
    names = ", ".join(columns)
    new, old = (", ".join(f"{row}.{column}" for column in (key, *columns)) for row in ("new", "old"))
    add = f"INSERT INTO {search} (rowid, {names}) VALUES ({new});"
    drop = f"INSERT INTO {search} ({search}, rowid, {names}) VALUES ('delete', {old});"
    return {
        f"{table}_ai": f"AFTER INSERT ON {table} BEGIN {add} END",
        f"{table}_ad": f"AFTER DELETE ON {table} BEGIN {drop} END",
        f"{table}_au": f"AFTER UPDATE OF {names} ON {table} BEGIN {drop} {add} END",
    }


def _queue_fact(row: str) -> str:
    # Not OR IGNORE: the outer statement's conflict rule would override it.
    return f"""DELETE FROM hx_terms WHERE fact_id = {row}.fact_id;
        INSERT INTO hx_backlog SELECT {row}.fact_id
        WHERE NOT EXISTS (SELECT 1 FROM hx_backlog WHERE fact_id = {row}.fact_id);"""


def _queue_name(row: str) -> str:
    return f"""DELETE FROM hx_names WHERE entity_id = {row}.entity_id;
        INSERT INTO hx_names SELECT entity_id, NULL FROM entities WHERE entity_id = {row}.entity_id;"""


def _log_change(row: str) -> str:
    return f"INSERT INTO hx_changes (fact_id) VALUES ({row}.fact_id);"


TRIGGERS = {
    **_search_triggers("facts", "facts_fts", "fact_id", "content", "tags"),
    **_search_triggers("fact_versions", "fact_versions_fts", "version_id", "content", "tags"),
    **_search_triggers("hx_terms", "hx_fts", "fact_id", "keys"),
    "version_names_ad": """AFTER DELETE ON fact_versions BEGIN
        DELETE FROM version_names WHERE version_id = old.version_id; END""",
    "version_names_tombstoned": """AFTER INSERT ON entity_tombstones BEGIN
        DELETE FROM version_names WHERE name_key <> '' AND new.digest IN (d_key, d_fold, d_old); END""",
    "hx_fact_added": f"AFTER INSERT ON facts BEGIN {_queue_fact('new')} END",
    # INSERT OR REPLACE deletes the row that holds the same text, and runs no delete trigger for it.
    "hx_fact_replaced": """BEFORE INSERT ON facts BEGIN
        INSERT INTO hx_backlog SELECT fact_id FROM facts WHERE content = new.content
        AND fact_id NOT IN (SELECT fact_id FROM hx_backlog); END""",
    "hx_fact_edited": f"""AFTER UPDATE OF content, category, tags ON facts
        WHEN (old.content, old.category, old.tags) IS NOT (new.content, new.category, new.tags)
        BEGIN {_queue_fact("new")} END""",
    "hx_fact_deleted": f"""AFTER DELETE ON facts BEGIN {_queue_fact("old")}
        DELETE FROM hx_expiry WHERE fact_id = old.fact_id; END""",
    "hx_version_deleted": """AFTER DELETE ON fact_versions BEGIN
        DELETE FROM hx_texts WHERE version_id = old.version_id; END""",
    # FTS5 keeps deleted words until it is rebuilt. Our own erasure sets the mark, and rebuilds once for many facts.
    "hx_fact_forgotten": """AFTER INSERT ON forgotten
        WHEN NOT EXISTS (SELECT 1 FROM meta WHERE key = 'hx_erasing') BEGIN
        DELETE FROM hx_terms WHERE fact_id = new.fact_id;
        INSERT INTO hx_fts (hx_fts) VALUES ('rebuild'); END""",
    "hx_terms_added": f"AFTER INSERT ON hx_terms BEGIN {_log_change('new')} END",
    "hx_terms_deleted": f"AFTER DELETE ON hx_terms BEGIN {_log_change('old')} END",
    "hx_vector_added": f"AFTER INSERT ON fact_embeddings BEGIN {_log_change('new')} END",
    "hx_vector_edited": f"AFTER UPDATE ON fact_embeddings BEGIN {_log_change('new')} END",
    "hx_vector_deleted": f"AFTER DELETE ON fact_embeddings BEGIN {_log_change('old')} END",
    "hx_entity_added": f"AFTER INSERT ON entities BEGIN {_queue_name('new')} END",
    "hx_entity_edited": f"AFTER UPDATE OF name, aliases ON entities BEGIN {_queue_name('new')} END",
    "hx_entity_deleted": f"AFTER DELETE ON entities BEGIN {_queue_name('old')} END",
    "hx_alias_added": f"AFTER INSERT ON entity_aliases BEGIN {_queue_name('new')} END",
    "hx_alias_edited": f"AFTER UPDATE ON entity_aliases BEGIN {_queue_name('old')} {_queue_name('new')} END",
    "hx_alias_deleted": f"AFTER DELETE ON entity_aliases BEGIN {_queue_name('old')} END",
}
