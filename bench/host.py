"""Load and drive a memory provider as Hermes Agent does."""

from __future__ import annotations

import importlib
import json
import logging
import os
import tempfile
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any

Json = dict[str, Any]

STORE_FILE = "memory_store.db"
CATCH_UP_SECONDS = 1800


class BenchmarkError(Exception):
    """The provider did not do the work, so its figures would mean nothing."""


@dataclass(frozen=True)
class Plugin:
    """A provider to measure: the module that registers it, and its settings."""

    name: str
    module: str
    config: Mapping[str, object] = field(default_factory=dict)


OURS = Plugin("ours", __name__.rsplit(".", 2)[0])
BUNDLED = Plugin("bundled", "plugins.memory.holographic")


@contextmanager
def temporary_home() -> Iterator[Path]:
    """Point HERMES_HOME at an empty directory, so that no benchmark sees a real memory."""
    saved = os.environ.get("HERMES_HOME")
    with tempfile.TemporaryDirectory(prefix="holographic-bench-", ignore_cleanup_errors=True) as home:
        os.environ["HERMES_HOME"] = home
        try:
            yield Path(home)
        finally:
            if saved is None:
                del os.environ["HERMES_HOME"]
            else:
                os.environ["HERMES_HOME"] = saved


def import_hermes() -> None:
    """Load what a running Hermes has loaded already, so that it is not charged to the provider."""
    for module in ("agent.memory_provider", "tools.registry", "hermes_cli.config", "hermes_state"):
        importlib.import_module(module)


class Session:
    """One initialized provider in `home`."""

    def __init__(self, plugin: Plugin, home: Path) -> None:
        config = {"timezone": "UTC", "plugins": {"hermes-memory-store": dict(plugin.config)}}
        (home / "config.yaml").write_text(json.dumps(config), encoding="utf-8")
        # The bundled provider warns on every add past 256 facts.
        logging.getLogger(BUNDLED.module).setLevel(logging.ERROR)
        registered: list[Any] = []
        importlib.import_module(plugin.module).register(SimpleNamespace(register_memory_provider=registered.append))
        (self._provider,) = registered
        self._catch_up_by = time.monotonic() + CATCH_UP_SECONDS
        self._id = uuid.uuid4().hex
        self._provider.initialize(session_id=self._id, hermes_home=str(home), platform="cli", agent_context="primary")

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *exception: object) -> None:
        self._provider.shutdown()

    def call(self, action: str, **arguments: object) -> Json:
        reply: Json = json.loads(self._provider.handle_tool_call("fact_store", {"action": action, **arguments}))
        return reply

    def require(self, action: str, **arguments: object) -> Json:
        """Like `call`, but raises on an error: a call that failed must not be timed as a fast one."""
        reply = self.call(action, **arguments)
        if "error" in reply:
            raise BenchmarkError(f"{action} failed: {reply['error']}")
        return reply

    def recall(self, message: str) -> list[str]:
        """The lines recalled for `message` as the first turn of a new conversation."""
        self._id = uuid.uuid4().hex
        self._provider.on_session_switch(self._id, parent_session_id="", reset=True)
        self._provider.on_turn_start(1, message)
        block = self._provider.prefetch(message, session_id=self._id) or ""
        return [line for line in block.splitlines() if line.startswith("- ")]

    def end_turn(self) -> None:
        self._provider.sync_turn("ok", "ok", session_id=self._id)

    def is_behind(self) -> bool:
        """Whether facts still wait to be indexed or embedded. The bundled provider has no `stats`, and no backlog."""
        stats = self.call("stats")
        meaning = stats.get("search_by_meaning")
        behind = bool(stats.get("unindexed") or (isinstance(meaning, dict) and meaning.get("waiting")))
        if behind and time.monotonic() > self._catch_up_by:
            raise BenchmarkError("facts are still waiting to be indexed or embedded")
        return behind

    def catch_up(self) -> None:
        while self.is_behind():
            self.end_turn()
