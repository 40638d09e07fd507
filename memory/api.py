"""`Memory`: the public Python API. docs/python.md describes it."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self, Unpack

from ..config import Settings
from ..model.access import Access
from ..model.clock import Clock, Day, zone_named
from ..model.errors import InvalidArgument
from ..model.facts import Fact, Page, Source, Version
from ..model.recall import Hit
from ..model.results import Forgotten, History, Merged, Vote, Written
from ..store import MemoryStore
from . import adding, feedback, finding, forgetting, history, merging, recalling, revising, upkeep
from .context import Context
from .drafts import Details, Draft

OPENING_SECONDS = 2.0


class Memory:
    """One store. Safe to share between threads; close it, or use it in a `with` block."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._is_open = True

    @classmethod
    def open(
        cls,
        path: str | os.PathLike[str],
        *,
        settings: Mapping[str, object] | None = None,
        timezone: str = "UTC",
        read_only: bool = False,
    ) -> Self:
        """Open the store at `path`, creating it unless `read_only`. `settings` are those of config.yaml."""
        zone, chosen = zone_named(timezone), Settings.read(settings or {})
        if zone is None:
            raise InvalidArgument("timezone must be a name such as Europe/Berlin, or an offset such as +02:00.")
        store = MemoryStore.acquire(Path(path).expanduser())
        access = Access.READ_ONLY if read_only else Access.FULL
        memory = cls(Context(store, chosen, access, Source(via="tool", platform="python"), Clock(zone)))
        try:
            upkeep.start(memory._context, OPENING_SECONDS)
        except BaseException:
            memory.close()
            raise
        return memory

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            upkeep.leave(self._context)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def catch_up(self, seconds: float = float("inf")) -> None:
        """Do what Hermes does after each turn: index other programs' writes, finish erasures, embed new facts."""
        upkeep.after_turn(self._context, seconds)

    def add(self, content: str, **details: Unpack[Details]) -> Written:
        return adding.add(self._context, Draft(content, **details))

    def change(self, fact_id: int, content: str, **details: Unpack[Details]) -> Written:
        """The old text was true and no longer is. It stays in the history."""
        return revising.change(self._context, fact_id, Draft(content, **details))

    def correct(self, fact_id: int, content: str | None = None, **details: Unpack[Details]) -> Written:
        """The old text, or its start, was never true."""
        return revising.correct(self._context, fact_id, Draft(content, **details))

    def update(
        self, fact_id: int, content: str | None = None, *, trust_delta: float = 0, **details: Unpack[Details]
    ) -> Written:
        """Edit labels, names and trust in place. A new text is a correction."""
        return revising.update(self._context, fact_id, Draft(content, **details), trust_delta)

    def end(self, fact_id: int, on: Day | None = None) -> Version:
        """The fact is no longer true, and nothing takes its place."""
        return revising.end(self._context, fact_id, on)

    def revert(self, fact_id: int) -> Version:
        """Undo the latest change, correction or end."""
        return revising.revert(self._context, fact_id)

    def merge(
        self,
        keeper: int,
        copies: Sequence[int],
        *,
        keywords: Sequence[str] | None = None,
        expect: Mapping[int, int] | None = None,
    ) -> Merged:
        return merging.merge(self._context, keeper, copies, keywords, expect)

    def forget(self, fact_id: int) -> Forgotten:
        """Erase a fact and its history from the file. This cannot be undone."""
        return forgetting.forget(self._context, fact_id)

    def vote(self, fact_id: int, *, helpful: bool) -> Vote:
        return feedback.vote(self._context, fact_id, helpful=helpful)

    def get(self, fact_id: int) -> Fact | None:
        return finding.get(self._context, fact_id)

    def history(self, fact_id: int) -> History:
        return history.history(self._context, fact_id)

    def facts(
        self,
        *,
        category: str | None = None,
        min_trust: float | None = None,
        order: str = "trust",
        offset: int = 0,
        limit: int = 10,
    ) -> Page[Fact]:
        return finding.listing(self._context, self._context.filter(category, min_trust or 0), order, offset, limit)

    def search(
        self, query: str, *, category: str | None = None, min_trust: float | None = None, limit: int = 10
    ) -> list[Hit]:
        """The best matches, however weak."""
        return finding.search(self._context, query, self._context.filter(category, min_trust), 0, limit)

    def about(
        self, name: str, *others: str, category: str | None = None, min_trust: float | None = None, limit: int = 10
    ) -> Page[Hit]:
        """Facts that involve all these names."""
        return finding.about(self._context, [name, *others], self._context.filter(category, min_trust), 0, limit)

    def recall(self, message: str) -> recalling.Recall:
        """What an agent would be given before answering `message`: a few facts, or none."""
        return recalling.recall(self._context, message)
