"""Plays Hermes for the real provider."""

import itertools
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

import hermes_holographic

SAMPLES = Path(__file__).parent.parent / "samples"
_sessions = itertools.count(1)


def write_config(home, settings=None, **top_level):
    home.mkdir(parents=True, exist_ok=True)
    config = {"plugins": {"hermes-memory-store": settings or {}}, **top_level}
    (home / "config.yaml").write_text(json.dumps(config), encoding="utf-8")


def new_provider(plugin=hermes_holographic):
    registered = []
    plugin.register(SimpleNamespace(register_memory_provider=registered.append))
    return registered[0]


class Agent:
    """One initialized provider. `settings=None` leaves the home's config.yaml as it is."""

    def __init__(self, home, settings=None, *, plugin=hermes_holographic, **init):
        if settings is not None:
            write_config(home, settings)
        self.home, self.path = home, home / "memory_store.db"
        self.session_id = init.pop("session_id", f"session-{next(_sessions)}")
        self.provider = new_provider(plugin)
        self.turns = 0
        init = {"hermes_home": str(home), "platform": "cli", "agent_context": "primary", **init}
        self.provider.initialize(session_id=self.session_id, **init)

    def call(self, action, tool="fact_store", **arguments):
        """The reply, error or not."""
        return json.loads(self.provider.handle_tool_call(tool, {"action": action, **arguments}))

    def do(self, action, tool="fact_store", **arguments):
        reply = self.call(action, tool, **arguments)
        assert "error" not in reply, reply
        return reply

    def add(self, content, **arguments):
        return self.do("add", content=content, **arguments)["fact_id"]

    def rate(self, action, fact_id):
        return self.call(action, "fact_feedback", fact_id=fact_id)

    def found(self, action="search", **arguments):
        return [row["fact_id"] for row in self.do(action, **arguments)["results"]]

    def facts(self, **arguments):
        return {row["fact_id"]: row for row in self.do("list", limit=100, **arguments)["facts"]}

    def texts(self):
        return sorted(row["content"] for row in self.facts().values())

    def recall(self, message, **author):
        self.turns += 1
        self.provider.on_turn_start(self.turns, message, **author)
        return self.provider.prefetch(message)

    def sync(self, message="ok", **more):
        self.provider.sync_turn(message, "Noted.", session_id=self.session_id, **more)

    def turn(self, message, **more):
        block = self.recall(message)
        self.sync(message, **more)
        return block

    def close(self):
        self.provider.shutdown()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()


def bundled_agent(home, monkeypatch):
    """The provider inside Hermes, which reads the global home."""
    monkeypatch.setenv("HERMES_HOME", str(home))
    return Agent(home, plugin=pytest.importorskip("plugins.memory.holographic"))


def sql(path, query, *parameters):
    """Run one statement as another program would."""
    with closing(sqlite3.connect(path, timeout=10)) as db, db:
        return db.execute(query, parameters).fetchall()
