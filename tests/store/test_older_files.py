"""Files of earlier providers and earlier releases open whole, and other programs can go on writing them."""

import json
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from hermes_holographic.intake.names import name_key
from hermes_holographic.memory.linking import tombstone_keys
from hermes_holographic.store import tombstones
from hermes_holographic.store.layout import HX_SCHEMA
from support.host import SAMPLES, bundled_agent, sql
from support.invariants import assert_sound, dump, files_holding

EARLIER = ["bundled-0.19", "community-schema1", "community-schema2"]
KEPT_FIELDS = ("content", "category", "tags", "trust_score", "helpful_count", "created_at")


def place(home, name):
    shutil.copyfile(SAMPLES / f"{name}.db", home / "memory_store.db")
    expected = json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8"))
    (home / "config.yaml").write_text(f"timezone: {expected.get('timezone', 'UTC')}")
    return expected


@pytest.mark.parametrize("context", ["primary", "subagent"])
@pytest.mark.parametrize("name", EARLIER)
def test_everything_is_there_whether_or_not_we_may_migrate(home, start, name, context):
    expected = place(home, name)
    before = dump(home / "memory_store.db")
    agent = start(agent_context=context)

    listed = agent.facts()
    assert set(listed) == {fact["fact_id"] for fact in expected["facts"]}
    for fact in expected["facts"]:
        assert [listed[fact["fact_id"]][key] for key in KEPT_FIELDS] == [
            fact[key] or listed[fact["fact_id"]][key] for key in KEPT_FIELDS
        ]
    for fact_id in {version["fact_id"] for version in expected["versions"]}:
        wanted = [(v["seq"], v["status"], v["content"]) for v in expected["versions"] if v["fact_id"] == fact_id]
        history = agent.do("history", fact_id=fact_id)["versions"]
        assert [(v["version"], v["status"], v["content"]) for v in history] == sorted(wanted)
    for day, answer in expected["as_of"].items():
        reply = agent.do("list", as_of=day, limit=100)
        for key, wanted in (("facts", answer["holds"]), ("undetermined", answer["undetermined"])):
            assert [[row["fact_id"], row["version"]] for row in reply[key]] == sorted(wanted)
    after = dump(agent.path)
    for table in before.keys() - {
        "memory_attempts",
        "memory_attempt_refs",
        "memory_outcomes",
        "entities",
        "sqlite_sequence",
    }:
        assert set(before[table]) <= set(after[table]), table
    for fact in expected["facts"]:
        assert fact["fact_id"] in agent.found(query=fact["content"], min_trust=0, limit=100)

    if context == "subagent":
        assert after == before
    else:
        assert agent.add("The boathouse has a new padlock") == expected["next_fact_id"]
        agent.sync()
        assert_sound(agent.path)
        assert stat.S_IMODE(agent.path.stat().st_mode) == 0o600


@pytest.mark.parametrize("name", EARLIER[1:])
def test_digests_match_the_formats_test_vectors(home, start, name):
    expected = place(home, name)
    start().sync()
    with closing(sqlite3.connect(home / "memory_store.db")) as db:
        texts = expected["tombstoned_texts"]
        assert tombstones.digests(db, [stone["text"] for stone in texts]) == [stone["digest"] for stone in texts]
        for probe in expected["tombstone_probes"]:
            found = tombstones.of_text(db, probe["text"])
            assert found.fact_id in probe["matches_fact_ids"] if found else probe["matches_fact_ids"] == []
        for stone in expected["tombstoned_names"]:
            assert tombstones.name_digests(db, tombstone_keys(stone["name"])) == stone["digests"]
    assert [name_key(entity["name"]) for entity in expected["entities"]] == [
        e["name_key"] for e in expected["entities"]
    ]


def test_the_bundled_provider_can_take_the_file_back_and_we_follow_its_edits(home, start, monkeypatch):
    place(home, "bundled-0.19")
    agent = start()
    padlock, safe = agent.add("The padlock came from Thessaly Marine"), agent.add("The safe is called Zqxjvkw")

    with bundled_agent(home, monkeypatch) as old:
        assert padlock in old.found(query="padlock")
        old.do("update", fact_id=padlock, content="The boathouse has combination locks")
        old.do("remove", fact_id=safe)
        added = old.add("The slipway is greased in April")

    assert (agent.found(query="combination")[0], agent.found(query="slipway")[0]) == (padlock, added)
    assert agent.found(query="Thessaly") == agent.found(query="Zqxjvkw") == []
    assert agent.call("history", fact_id=safe)["code"] == "unknown_fact"
    agent.sync()
    assert [v["status"] for v in agent.do("history", fact_id=padlock)["versions"]] == ["changed", "current"]
    assert files_holding(home, "zqxjvkw") == []
    assert_sound(agent.path)


def test_the_oldest_layout_and_odd_rows_open(home, start):
    path = home / "memory_store.db"
    sql(path, """CREATE TABLE facts (fact_id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL UNIQUE,
        category TEXT, tags TEXT, trust_score REAL, retrieval_count INTEGER, helpful_count INTEGER,
        created_at TIMESTAMP, updated_at TIMESTAMP, retired_at TIMESTAMP)""")  # fmt: skip
    sql(path, "INSERT INTO facts (content) VALUES ('The ferry is blue'), ('Caf' || CAST(x'e9' AS TEXT) || ' ferry')")
    sql(path, "INSERT INTO facts (content, retired_at) VALUES ('The ferry is red', '2024-01-01 10:00:00')")

    for agent in (start(agent_context="subagent"), start()):
        assert sorted(agent.found(query="ferry")) == sorted(agent.facts()) == [1, 2]

    assert agent.do("history", fact_id=3)["versions"][0]["status"] == "ended"
    agent.do("update", fact_id=2, tags="sea")
    assert_sound(path)


def test_a_large_file_is_searchable_at_once_and_indexed_turn_by_turn(home, start, monkeypatch):
    place(home, "bundled-0.19")
    with closing(sqlite3.connect(home / "memory_store.db")) as db, db:
        db.executemany("INSERT INTO facts (content) VALUES (?)", [(f"Crate c{n} holds apples",) for n in range(1500)])
    monkeypatch.setattr("hermes_holographic.memory.session.START_SECONDS", 0)
    agent = start()
    (oldest,) = sql(agent.path, "SELECT fact_id FROM facts WHERE content = 'Crate c0 holds apples'")[0]

    assert agent.do("stats")["unindexed"] > 1000
    assert agent.found(query="crate c0", limit=1) == [oldest]
    assert agent.do("change", fact_id=oldest, content="Crate 0 holds pears")["version"] == 2
    for _ in range(50):
        agent.sync()
    assert agent.do("stats")["unindexed"] == 0
    assert_sound(agent.path)


def test_only_a_newer_analyser_indexes_again(agent):
    agent.add("The ferry is blue")
    agent.add("The ferry is late")
    sql(agent.path, "UPDATE hx_terms SET analyser = CASE fact_id WHEN 1 THEN 0 ELSE 999999 END")
    assert sorted(agent.found(query="ferries")) == [1, 2]

    agent.sync()

    older, newer = sql(agent.path, "SELECT analyser FROM hx_terms")
    assert (0 < older[0] < 999_999, newer) == (True, (999_999,))


@pytest.mark.parametrize("key", ["history_schema", "hx_schema"])
def test_a_newer_format_is_read_and_never_written(agent, start, key):
    agent.add("The ferry is blue")
    sql(agent.path, "UPDATE meta SET value = '3' WHERE key = ?", key)
    sql(agent.path, "INSERT INTO meta VALUES ('scrub_pending', 'theirs')")
    before = dump(agent.path)

    for session in (agent, start()):
        reply = session.call("add", content="The bus is red")
        assert (reply["code"], "Upgrade" in reply["error"]) == ("newer_format", True)
        assert session.found(query="ferry") == [1]
        assert key in session.do("stats")["warnings"][0]
        session.sync()
        session.close()
    assert dump(agent.path) == before


def test_a_fact_whose_history_another_program_cleared_is_still_recalled_and_forgotten(agent):
    agent.add("User keeps a tortoise called Biscuit")
    sql(agent.path, "DELETE FROM fact_versions")

    assert "Biscuit" in agent.recall("what is my tortoise called?")
    assert agent.do("remove", fact_id=1) == {"removed": True}


def test_another_programs_database_is_named_and_left_alone(home, start):
    sql(home / "memory_store.db", "CREATE TABLE facts (id, body)")
    agent = start()

    assert "another program's database" in agent.provider.system_prompt_block()
    assert agent.call("add", content="The bus is red")["code"] == "unavailable"
    assert dump(agent.path) == {"facts": []}


def contains(reply, expected):
    """Later releases may add keys to a reply, and nothing else."""
    if isinstance(expected, dict):
        return all(key in reply and contains(reply[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(reply) == len(expected) and all(map(contains, reply, expected))
    return reply == expected


@pytest.mark.parametrize("version", range(1, HX_SCHEMA + 1))
def test_a_file_of_each_of_our_own_layouts_opens_whole(home, start, version):
    expected = place(home, f"holographic-{version}")
    agent = start()
    agent.sync()

    assert [
        answer["call"] for answer in expected["answers"] if not contains(agent.do(**answer["call"]), answer["reply"])
    ] == []
    for fact in expected["answers"][0]["reply"]["facts"]:
        assert agent.found(query=fact["content"], limit=1) == [fact["fact_id"]]
    assert start(platform="cron").do("add", content=expected["forgotten_text"])["status"] == "forgotten"
    assert_sound(agent.path)
