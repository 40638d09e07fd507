"""backup, restore, downgrade, and doctor's care of the store."""

import json
import shutil
import sqlite3
import stat
import subprocess
import threading
from contextlib import closing
from functools import partial

import numpy as np
import pytest

from hermes_holographic.store import copies
from support.commands import PROGRAM, holographic
from support.host import SAMPLES, bundled_agent, sql
from support.invariants import assert_sound, dump, files_holding

OLDER_FILES = ["bundled-0.19.db", "community-schema1.db", "community-schema2.db"]


@pytest.fixture
def run(home):
    return partial(holographic, home=home)


@pytest.fixture
def store(run, home):
    run("add", "Ana drinks green tea")
    run("add", "The ferry sails at nine")
    return home / "memory_store.db"


@pytest.fixture
def backup(run, store, tmp_path):
    run("backup", tmp_path / "copy.db")
    return tmp_path / "copy.db"


@pytest.fixture
def doctor(run, monkeypatch):
    """The findings about the store, without the seconds that it takes to ask Hermes about the installation."""
    monkeypatch.setattr("hermes_holographic.commands.hermes.find", lambda *arguments: None)

    def findings(*options):
        found = json.loads(run("doctor", "--json", *options).out)["findings"]
        return [finding for finding in found if finding["level"] != "ok" and finding["subject"] != "provider"]

    return findings


def texts(run, *options):
    return [fact["content"] for fact in run("list", "--json", *options).json["facts"]]


def phasors(path):
    return [np.exp(1j * np.frombuffer(blob)) for (blob,) in sql(path, "SELECT hrr_vector FROM facts ORDER BY fact_id")]


def ruin(path):
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'facts'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def test_a_backup_is_one_private_file_with_every_row(run, agent, tmp_path):
    agent.add("Ana drinks green tea")
    agent.do("change", fact_id=1, content="Ana drinks coffee")
    target = tmp_path / "safe" / "copy.db"

    assert run("backup", target).out == f"Copied 1 fact to {target}\n"

    assert dump(target) == dump(agent.path)
    assert list(target.parent.iterdir()) == [target]
    assert stat.S_IMODE(target.stat().st_mode) == 0o600
    assert_sound(target)


def test_backups_made_while_the_agent_writes_are_sound(run, agent, tmp_path):
    agent.add("Shelf 0 holds maps")
    writer = threading.Thread(target=lambda: [agent.add(f"Shelf {number} holds maps") for number in range(1, 40)])
    writer.start()
    statuses = [run("backup", tmp_path / f"{number}.db").status for number in range(4)]
    writer.join()

    assert statuses == [0] * 4
    assert len(agent.facts()) == 40
    for number in range(4):
        assert_sound(tmp_path / f"{number}.db")


def test_a_backup_holds_no_text_from_free_pages(run, store, tmp_path):
    with closing(sqlite3.connect(store, isolation_level=None)) as db:
        db.executescript("PRAGMA secure_delete = OFF; CREATE TABLE t AS SELECT 'quokka'; DROP TABLE t")
    assert files_holding(store.parent, "quokka")

    run("backup", tmp_path / "safe" / "copy.db")

    assert files_holding(tmp_path / "safe", "quokka") == []


def test_a_backup_replaces_a_file_only_when_told_and_a_store_never(run, store, backup):
    run("add", "Ben plays chess")

    assert run("backup", backup).status == 1
    assert len(texts(run, "--store", backup)) == 2
    assert run("backup", backup, "--yes").status == 0
    assert len(texts(run, "--store", backup)) == 3
    assert run("backup", store, "--yes").status == 1
    assert run("backup", store, "--yes", "--store", backup).status == 1


def test_a_damaged_store_does_not_replace_a_good_backup(run, store, backup):
    before = backup.read_bytes()
    ruin(store)

    assert "damaged" in run("backup", backup, "--yes").err
    assert backup.read_bytes() == before


def test_with_a_scope_everyones_store_is_backed_up_even_past_a_damaged_one(run, start, home):
    for user in ("1", "2", "3"):
        with start({"scope": "user"}, platform="telegram", user_id=user) as agent:
            agent.add(f"My locker is number {user}")
    ruin(home / "holographic-users" / "telegram-2.db")

    assert run("backup").status == 1

    made = sorted((home / "backups").glob("holographic-*/holographic-users/*"))
    assert [texts(run, "--store", file) for file in made] == [["My locker is number 1"], ["My locker is number 3"]]


@pytest.mark.parametrize("journal", ["wal", "delete"])
def test_a_running_agent_sees_a_restore_by_another_process(store, backup, start, home, monkeypatch, journal):
    monkeypatch.setattr("hermes_holographic.provider._journal_chooser", lambda: None)
    sql(store, f"PRAGMA journal_mode = {journal}")
    agent = start()
    agent.do("change", fact_id=1, content="Ana drinks coffee")
    lost = agent.add("Ben plays chess")
    assert agent.found(query="chess") == [lost]

    subprocess.run([*PROGRAM, "restore", backup, "--yes", "--home", home], check=True)

    assert agent.texts() == ["Ana drinks green tea", "The ferry sails at nine"]
    assert (agent.found(query="chess"), agent.found(query="green tea")) == ([], [1])
    assert agent.add("Ben plays go") > lost
    assert sql(store, "PRAGMA journal_mode") == [(journal,)]
    assert files_holding(home, "chess") == []
    assert_sound(store)


@pytest.mark.parametrize("sample", OLDER_FILES)
def test_an_earlier_providers_file_can_be_restored_under_a_running_agent(run, agent, tmp_path, sample):
    agent.add("Ben plays chess")
    agent.found(query="chess")
    source = shutil.copy(SAMPLES / sample, tmp_path)
    expected = texts(run, "--store", source)

    assert run("restore", source, "--yes").status == 0

    assert texts(run) == expected
    assert agent.do("search", query=expected[0], min_trust=0)["results"][0]["content"] == expected[0]
    assert agent.do("add", content="Ben plays go")["status"] == "added"


def test_restore_says_what_goes_and_what_comes_back(run, store, backup):
    run("add", "Ben plays chess")
    run("forget", "1", "--yes")

    asked = run("restore", backup, typed="n\n")
    assert "#3 Ben plays chess" in asked.err
    assert "1 forgotten fact" in asked.err
    assert texts(run) == ["The ferry sails at nine", "Ben plays chess"]

    assert "holographic forget 1\n" in run("restore", backup, typed="y\n").out


def test_restore_fills_a_new_home_and_takes_another_page_size(run, store, backup, tmp_path):
    with closing(sqlite3.connect(backup)) as db:
        db.executescript("PRAGMA page_size = 1024; VACUUM")
    restored = tmp_path / "new" / "memory_store.db"

    assert holographic("restore", backup, home=restored.parent).status == 0

    assert texts(run, "--store", restored) == texts(run)
    assert stat.S_IMODE(restored.stat().st_mode) == 0o600


SPOILED = {
    "a ruined page": ruin,
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:20_000]),
    "empty": lambda path: path.write_bytes(b""),
    "text": lambda path: path.write_text("Ana drinks tea\n" * 100),
    "foreign": lambda path: (path.unlink(), sql(path, "CREATE TABLE facts (id, body)")),
    "newer": lambda path: sql(path, "UPDATE meta SET value = '99' WHERE key = 'hx_schema'"),
    "missing": lambda path: path.unlink(),
}


@pytest.mark.parametrize("spoil", SPOILED.values(), ids=SPOILED)
def test_restore_refuses_a_bad_source(run, store, backup, spoil):
    spoil(backup)
    before = dump(store)

    refused = run("restore", backup, "--yes")

    assert (refused.status, refused.err.count("\n")) == (1, 1)
    assert "Unexpected" not in refused.err
    assert dump(store) == before


def test_restore_never_overwrites_another_programs_database(run, backup, home):
    sql(home / "state.db", "CREATE TABLE sessions (id)")

    assert run("restore", backup, "--yes", "--store", home / "state.db").status == 1
    assert dump(home / "state.db") == {"sessions": []}


def test_restore_gives_up_on_a_lock_that_stays_held(run, store, backup, monkeypatch):
    run("add", "Ben plays chess")
    monkeypatch.setattr(copies, "WRITE_WAIT", 0.05)
    with closing(sqlite3.connect(store, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")

        assert "holding the store's lock" in run("restore", backup, "--yes").err

    assert len(texts(run)) == 3


@pytest.mark.parametrize("spoil", ["a ruined page", "text"])
def test_restore_keeps_a_damaged_store_aside_and_the_agent_recovers(run, store, backup, start, home, spoil):
    SPOILED[spoil](store)
    agent = start()
    assert agent.call("list")["code"] == "damaged"
    damaged = store.read_bytes()

    subprocess.run([*PROGRAM, "restore", backup, "--yes", "--home", home], check=True)

    assert agent.texts() == ["Ana drinks green tea", "The ferry sails at nine"]
    assert [file.read_bytes() for file in home.glob("*.damaged-????-??-??")] == [damaged]


def test_after_downgrade_the_bundled_provider_probes_as_if_it_had_written_the_facts(run, home, tmp_path, monkeypatch):
    facts = ["Maria Silva runs the (new) bakery.", "Ben Okafor plays chess with Maria Silva", "?!", "小文 喜欢绿茶"]
    with bundled_agent(tmp_path / "theirs", monkeypatch) as theirs:
        for fact in facts:
            theirs.add(fact)
            run("add", fact, "--origin", "inferred")
        expected = theirs.found("probe", entity="Maria Silva")

    assert run("downgrade", "--json").json["facts"] == 4

    assert np.allclose(phasors(home / "memory_store.db"), phasors(theirs.path), atol=1e-6)
    with bundled_agent(home, monkeypatch) as bundled:
        assert bundled.found("probe", entity="Maria Silva") == expected
        assert bundled.found(query="bakery") == [1]
        assert bundled.add("Ben Okafor moved to Leeds") == 5
    assert "Leeds" in run("recall", "Where did Ben Okafor move?").out


def test_downgrade_cures_a_community_file_that_the_bundled_provider_fails_on(run, home, monkeypatch):
    store = shutil.copy(SAMPLES / "community-schema2.db", home / "memory_store.db")
    assert sql(store, "SELECT 1 FROM facts WHERE substr(hrr_vector, 1, 4) = CAST('HRR1' AS BLOB)")
    with bundled_agent(home, monkeypatch) as bundled:
        assert "error" in bundled.call("probe", entity="anyone")
    before = texts(run)

    run("downgrade")

    assert sql(store, "SELECT DISTINCT length(hrr_vector) FROM facts") == [(8 * 1024,)]
    with bundled_agent(home, monkeypatch) as bundled:
        assert len(bundled.found("probe", entity="anyone", limit=1000)) == len(before)
        assert bundled.found("probe", entity="anyone", category="general")
        assert bundled.found("reason", entities=["a", "b"])
        assert bundled.do("update", fact_id=bundled.add("Ben plays chess"), content="Ben plays go")["updated"]


def test_downgrade_heeds_hrr_dim_and_warns_of_what_will_be_lost(run, start):
    agent = start({"hrr_dim": 100})
    agent.add("The visa is valid", expires="2999-01-01")

    assert "does not let facts expire" in run("downgrade").err
    assert sql(agent.path, "SELECT length(hrr_vector) FROM facts") == [(800,)]


INDEX_FAULTS = [
    "DELETE FROM hx_terms WHERE fact_id = 1",
    "INSERT INTO hx_terms VALUES (9, 'ghost', 1, 'en', 1)",
    "INSERT INTO hx_fts (hx_fts) VALUES ('delete-all')",
    "DELETE FROM facts_fts_data WHERE id > 10",
    "UPDATE hx_fts_data SET block = x'00000000ffffffff7f' WHERE id = 10",
    "DELETE FROM fact_versions WHERE fact_id = 1",
]


@pytest.mark.parametrize("fault", INDEX_FAULTS)
def test_doctor_finds_a_faulty_index_and_fix_rebuilds_it(run, doctor, store, fault):
    assert doctor() == []
    sql(store, fault)
    before = store.read_bytes()

    found = doctor()
    assert {(finding["level"], finding["subject"]) for finding in found} == {("problem", "index")}
    assert "doctor --fix" in found[0]["cure"]
    assert run("doctor").status == 1
    assert store.read_bytes() == before

    assert doctor("--fix") == []
    assert [hit["fact_id"] for hit in run("search", "green tea", "--json").json["results"]] == [1]
    assert_sound(store)


@pytest.mark.parametrize("sample", OLDER_FILES)
def test_fix_finishes_the_pending_work_of_an_older_file(run, doctor, home, sample):
    store = shutil.copyfile(SAMPLES / sample, home / "memory_store.db")
    store.chmod(0o644)
    before = texts(run)
    assert {finding["level"] for finding in doctor()} == {"warning"}
    assert {"pending", "store"} <= {finding["subject"] for finding in doctor()}

    assert [finding for finding in doctor("--fix") if finding["subject"] != "screen"] == []

    assert texts(run) == before
    assert_sound(store)


def test_doctor_leaves_a_damaged_store_alone_even_with_fix(doctor, store):
    ruin(store)
    before = store.read_bytes()

    (finding,) = doctor("--fix")

    assert "damaged" in finding["text"]
    assert "restore" in finding["cure"]
    assert store.read_bytes() == before


def test_doctor_names_bad_settings_and_hidden_facts_without_quoting_them(run, doctor, store, home):
    sql(store, "INSERT INTO facts (content) VALUES ('My router password is Xk29-fjq0Lm')")
    (home / "config.yaml").write_text("plugins: {hermes-memory-store: {default_trust: sesame, auto_extrct: on}}")

    report = json.dumps(doctor())

    assert all(part in report for part in ("default_trust must be", "Write auto_extract instead", "#3"))
    assert "sesame" not in report
    assert "Xk29" not in report


def test_doctor_explains_a_config_that_turns_memory_off(doctor, home):
    (home / "config.yaml").write_text("plugins: {hermes-memory-store: {scope: everyone}}")

    assert [(finding["level"], finding["subject"]) for finding in doctor()] == [("problem", "settings")]
    assert [file.name for file in home.iterdir()] == ["config.yaml"]
