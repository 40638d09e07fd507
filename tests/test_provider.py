import json
import logging
import os
import subprocess
import sys
import threading
from collections import namedtuple
from types import SimpleNamespace

import pytest
import yaml

from hermes_holographic import register
from hermes_holographic.store import MemoryStore
from support.hermes import ROOT
from support.host import Agent, new_provider, sql, write_config
from support.invariants import dump

TORTOISE, QUESTION = "User keeps a tortoise called Biscuit", "what is my tortoise called?"


def every_hook(provider, value):
    provider.on_turn_start(1, value, author_id=value)
    provider.sync_turn(value, value, session_id=value, messages=value, turn_author=value)
    provider.on_memory_write("replace", value, value, value)
    provider.on_session_switch(value, rewound=True)
    provider.on_session_end(value)
    return provider.prefetch(value), provider.on_pre_compress(value), provider.recall_status()


@pytest.mark.parametrize("value", [None, 7, "", "a\0\ud800", [None, {"role": "user"}], {"id": []}, b"bytes"])
def test_no_hook_raises(start, value):
    for provider in (new_provider(), start({"auto_extract": True, "mirror_memory_writes": True}).provider):
        assert every_hook(provider, value) == ("", "", None)
        assert "error" in json.loads(provider.handle_tool_call("fact_store", value))
        provider.shutdown()
        assert every_hook(provider, value) == ("", "", None)


def test_the_schemas_and_the_prompt_block_stay_small_and_static(start):
    agent = start({"experience": True, "scope": "chat"}, chat_id="1")
    block = agent.provider.system_prompt_block()
    agent.add(TORTOISE)

    assert block == agent.provider.system_prompt_block()
    assert block.startswith("# Holographic Memory\n")
    assert len(block) + len(json.dumps(agent.provider.get_tool_schemas())) < 4000


def test_the_journal_tool_is_routed_before_the_start_and_offered_only_if_it_is_on(start):
    def names(provider):
        return [schema["name"] for schema in provider.get_tool_schemas()]

    assert names(new_provider()) == names(start({"experience": "on"}).provider)
    assert names(start({}).provider) == ["fact_store", "fact_feedback"]


@pytest.mark.parametrize("text", ["plugins: [secret-value", "plugins:\n  hermes-memory-store: secret-value", "- 1"])
def test_an_unreadable_config_turns_memory_off_and_says_so(home, start, text):
    (home / "config.yaml").write_text(text)
    agent = start()

    for told in (agent.provider.system_prompt_block(), agent.call("add", content=TORTOISE)["error"]):
        assert "config.yaml" in told
        assert "secret-value" not in told
    assert not agent.path.exists()


def test_a_store_path_that_cannot_be_opened_is_named_in_the_prompt(home, start):
    (home / "folder").mkdir()
    assert (
        "Unavailable this session: the file that db_path" in start({"db_path": "folder"}).provider.system_prompt_block()
    )


def test_each_profile_keeps_to_the_home_that_it_was_given(tmp_path):
    with Agent(tmp_path / "work", {}) as work, Agent(tmp_path / "private", {}) as private:
        work.add("The standup is at nine")
        private.add(TORTOISE)
        assert (work.texts(), private.texts()) == (["The standup is at nine"], [TORTOISE])
    assert not (tmp_path / "global-home" / "memory_store.db").exists()


@pytest.mark.parametrize(
    ("settings", "init"),
    [
        ({}, {"agent_context": "subagent"}),
        ({}, {"agent_context": "flush"}),
        ({"cron_writes": "off"}, {"platform": "cron"}),
    ],
)
def test_a_read_only_context_reads_and_writes_nothing(start, settings, init):
    owner = start({**settings, "auto_extract": True, "mirror_memory_writes": True, "experience": True})
    owner.add(TORTOISE)
    before, guest = dump(owner.path), start(**init)

    assert "Biscuit" in guest.turn(QUESTION)
    assert guest.found(query="tortoise") == [1]
    for reply in (guest.call("add"), guest.call("forget", fact_id=1), guest.rate("helpful", 1)):
        assert (reply["code"], "read-only" in reply["error"]) == ("read_only", True)
    guest.turn("I prefer dark themes in my editor.")
    guest.provider.on_memory_write("add", "user", "User likes plums")
    guest.close()
    assert dump(owner.path) == before


def test_a_read_only_context_creates_no_file(start):
    guest = start(agent_context="subagent")
    assert (guest.recall(QUESTION), guest.texts(), guest.do("stats")["facts"]) == ("", [], 0)
    assert not guest.path.exists()


def test_the_indicator_counts_the_recalled_facts(start, monkeypatch):
    status = namedtuple("RecallStatus", "provider_label count glyph")  # Newer Hermes has this record.
    shown, hidden = start({}), start({"recall_indicator": False})
    monkeypatch.setattr("hermes_holographic.provider.memory_provider", SimpleNamespace(RecallStatus=status))
    shown.add(TORTOISE)

    assert shown.recall(QUESTION) == hidden.recall(QUESTION) != ""
    assert (shown.provider.recall_status()[:2], hidden.provider.recall_status()) == (("Holographic", 1), None)
    shown.recall("thanks")
    assert shown.provider.recall_status() is None


def test_setup_saves_typed_values_and_a_portable_path(home):
    (home / "config.yaml").write_text("plugins:\n  hermes-memory-store:\n    hrr_dim: 512  # mine\n")
    provider = new_provider()
    answers = {field["key"]: field["default"] for field in provider.get_config_schema()}

    provider.save_config(answers | {"db_path": str(home / "data" / "m.db"), "auto_extract": "true"}, str(home))

    text = (home / "config.yaml").read_text()
    assert "hrr_dim: 512  # mine" in text
    assert yaml.safe_load(text)["plugins"]["hermes-memory-store"] == {
        "db_path": "$HERMES_HOME/data/m.db",
        "scope": "profile",
        "auto_extract": True,
        "mirror_memory_writes": False,
        "default_trust": 0.5,
        "hrr_dim": 512,
    }


def test_backup_names_only_what_lies_outside_the_home(tmp_path):
    outside = tmp_path.resolve() / "elsewhere"
    write_config(tmp_path / "global-home", {})
    assert new_provider().backup_paths() == []

    (outside / "holographic-users").mkdir(parents=True)
    write_config(tmp_path / "global-home", {"db_path": str(outside / "m.db")})
    assert new_provider().backup_paths() == [str(outside / "m.db"), str(outside / "holographic-users")]


def test_releasing_a_folder_closes_its_stores_and_no_others(tmp_path):
    with Agent(tmp_path / "work", {}) as work, Agent(tmp_path / "work-two", {}) as other:
        work.add(TORTOISE)
        other.add(TORTOISE)

        assert MemoryStore.release_all_under(tmp_path / "work") == 1

        # SQLite removes the sidecars when the last connection closes.
        assert sorted(path.name for path in work.home.iterdir()) == ["config.yaml", "memory_store.db"]
        assert MemoryStore.release_all_under(tmp_path / "work") == 0
        assert work.texts() == [TORTOISE]


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="counts descriptors")  # noqa: PTH112
def test_sessions_leave_no_descriptor_or_thread_behind(home, agent):
    agent.add(TORTOISE)
    agent.close()
    before, kept = (len(os.listdir("/dev/fd")), threading.active_count()), []  # noqa: PTH208
    for _ in range(30):
        with Agent(home) as session:
            assert session.recall(QUESTION)
        kept.append(session)
    assert len(os.listdir("/dev/fd")) <= before[0]  # noqa: PTH208
    assert threading.active_count() <= before[1]


def test_an_unexpected_fault_is_reported_by_type_alone(agent, caplog):
    sql(agent.path, "CREATE TRIGGER trap BEFORE INSERT ON facts BEGIN SELECT raise(ABORT, 'Biscuit'); END")
    with caplog.at_level(logging.DEBUG):
        reply = agent.call("add", content=TORTOISE)

    assert reply == {"error": "Unexpected IntegrityError", "code": "internal"}
    assert "IntegrityError" in caplog.text
    assert "Biscuit" not in caplog.text


PRIVATE_RUN = """
import logging, sys
sys.path.insert(0, sys.argv[1])
import conftest
from pathlib import Path
from support.host import Agent

logging.basicConfig(level=logging.DEBUG)
watched = ("socket.", "subprocess.", "os.exec", "os.fork", "os.posix_spawn", "os.spawn", "os.system", "urllib.")
def refuse(event, arguments):
    if event.startswith(watched):
        print(event)
        raise OSError(event)
sys.addaudithook(refuse)
with Agent(Path(sys.argv[2]), {"auto_extract": True, "mirror_memory_writes": True, "experience": True}) as agent:
    agent.add("User keeps a tortoise called Biscuit")
    assert agent.turn("what is my tortoise called?")
    agent.turn("I prefer biscuit colours in my editor.")
    agent.provider.on_memory_write("add", "user", "User bakes a biscuit a day")
    for action in ("search", "probe", "contradict", "review", "stats", "forget", "teleport"):
        agent.call(action, query="biscuit", entity="Biscuit", fact_id=1)
    assert len(agent.texts()) == 2
"""


def test_the_provider_opens_no_socket_starts_no_process_and_logs_no_text(home):
    done = subprocess.run(
        [sys.executable, "-P", "-c", PRIVATE_RUN, ROOT / "tests", home], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    assert "biscuit" not in done.stderr.lower()


def test_a_skill_that_hermes_refuses_does_not_cost_the_memory():
    def refuse(*arguments):
        raise ValueError

    registered = []
    register(SimpleNamespace(register_memory_provider=registered.append, register_skill=refuse))
    assert [provider.name for provider in registered] == ["holographic"]


def test_every_object_in_the_schemas_has_properties():
    objects = []
    json.loads(json.dumps(new_provider().get_tool_schemas()), object_hook=lambda node: objects.append(node) or node)
    assert {"properties" in node for node in objects if node.get("type") == "object"} == {True}
