"""What every use case is given."""

from __future__ import annotations

import os
import threading
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..config import Settings
from ..model.access import Access
from ..model.clock import Clock
from ..model.facts import Fact, Filter, Source
from ..store import MemoryStore

if TYPE_CHECKING:
    from ..model.journal import Attempt

PENDING_ATTEMPTS = 1000


class Pending:
    """What reads have yet to write down, so that a recall never waits for the disk."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.retrievals: Counter[tuple[int, str]] = Counter()  # By fact id and text.
        self.attempts: list[Attempt] = []

    def __bool__(self) -> bool:
        return bool(self.retrievals or self.attempts)

    @property
    def total(self) -> int:
        with self._lock:
            return self.retrievals.total()

    def add(self, retrievals: Iterable[tuple[int, str]] = (), attempts: Iterable[Attempt] = ()) -> None:
        with self._lock:
            self.retrievals.update(retrievals)
            self.attempts = [*self.attempts, *attempts][-PENDING_ATTEMPTS:]

    def take(self) -> tuple[Counter[tuple[int, str]], list[Attempt]]:
        with self._lock:
            taken = self.retrievals, self.attempts
            self.retrievals, self.attempts = Counter(), []
        return taken


@dataclass
class RecallRecord:
    """How recall has gone, for `stats`."""

    error: str | None = None
    kept: int = 0
    dropped: int = 0  # For the token budget.
    tokens: int = 0
    dropped_total: int = 0


@dataclass(frozen=True)
class Context:
    """One store as one caller sees it."""

    store: MemoryStore
    settings: Settings
    access: Access
    source: Source
    clock: Clock
    secret: Callable[[str], str | None] = os.getenv  # Reads a variable that holds an endpoint's key.
    pending: Pending = field(default_factory=Pending)
    recalls: RecallRecord = field(default_factory=RecallRecord)

    @property
    def uses_models(self) -> bool:
        return self.settings.embeddings != "off" or self.settings.rerank

    def filter(self, category: str | None = None, min_trust: float | None = None) -> Filter:
        """The facts that a read may see today; by default, those trusted enough for recall."""
        return Filter(
            category, self.settings.min_trust_threshold if min_trust is None else min_trust, self.clock.today()
        )

    def count_retrieval(self, found: Iterable[Fact]) -> None:
        """Only what a person's own conversation retrieves shows that a fact is of use."""
        if self.access is Access.FULL:
            self.pending.add((fact.fact_id, fact.content) for fact in found)
