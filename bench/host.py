"""Load and drive a memory provider as Hermes Agent does."""

from __future__ import annotations

import importlib
import json
import logging
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any

Json = dict[str, Any]

STORE_FILE = "memory_store.db"
STALLED_TURNS = 90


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
    with tempfile.TemporaryDirectory(prefix="holographic-bench-", ignore_cleanup_errors=True) as home:
        yield Path(home)


@contextmanager
def hermes_in(home: Path) -> Iterator[None]:
    """Make `home` Hermes' own, so that no benchmark sees a real memory."""
    constants = importlib.import_module("hermes_constants")
    token = constants.set_hermes_home_override(home)
    try:
        yield
    finally:
        constants.reset_hermes_home_override(token)


def import_hermes(home: Path) -> None:
    """Load what a running Hermes has loaded already, so that it is not charged to the provider."""
    with hermes_in(home):
        for module in ("agent.memory_provider", "tools.registry", "hermes_cli.config", "hermes_state"):
            importlib.import_module(module)


class Session:
    """One initialized provider in `home`."""

    def __init__(self, plugin: Plugin, home: Path) -> None:
        config = {"timezone": "UTC", "plugins": {"hermes-memory-store": dict(plugin.config)}}
        (home / "config.yaml").write_text(json.dumps(config), encoding="utf-8")
        # The bundled provider warns on every add past 256 facts.
        logging.getLogger(BUNDLED.module).setLevel(logging.ERROR)
        self._id = uuid.uuid4().hex
        registered: list[Any] = []
        with ExitStack() as stack:
            stack.enter_context(hermes_in(home))
            importlib.import_module(plugin.module).register(SimpleNamespace(register_memory_provider=registered.append))
            (self._provider,) = registered
            self._provider.initialize(self._id, hermes_home=str(home), platform="cli", agent_context="primary")
            stack.callback(self._provider.shutdown)
            self._open = stack.pop_all()

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *exception: object) -> None:
        self._open.close()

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

    def backlog(self) -> int:
        """How many facts wait to be indexed or embedded. The bundled provider has no `stats`, and no backlog."""
        stats = self.call("stats")
        meaning = stats.get("search_by_meaning")
        return int(stats.get("unindexed", 0) + (meaning.get("waiting", 0) if isinstance(meaning, dict) else 0))

    def while_behind(self) -> Iterator[None]:
        """Yield for as long as there is a backlog. The caller ends a turn each time, which should shrink it."""
        least, stalled = sys.maxsize, 0
        while waiting := self.backlog():
            stalled = 0 if waiting < least else stalled + 1
            least = min(least, waiting)
            if stalled > STALLED_TURNS:
                raise BenchmarkError(f"{waiting} facts are still waiting to be indexed or embedded")
            if stalled:
                time.sleep(1)  # A model may be loading.
            yield

    def catch_up(self) -> None:
        for _ in self.while_behind():
            self.end_turn()
