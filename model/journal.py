"""The journal of recalls. It refers to facts by id and never holds their text."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

OUTCOMES = ("useful", "dead_end", "corrected", "unknown")
REASONS = ("wrong_entity", "stale_version", "irrelevant", "missing_evidence", "answer_error", "other")


class Reference(NamedTuple):
    fact_id: int
    version_id: int


@dataclass(frozen=True, slots=True)
class Stage:
    stage: str
    facts: tuple[Reference, ...]
    truncated: bool = False


@dataclass(frozen=True, slots=True)
class Attempt:
    """One recall or search. `stages` is None unless they were traced."""

    attempt_id: str
    created_at: float
    kind: str  # prefetch or search
    session_key: str
    emitted: tuple[Reference, ...]
    why: tuple[str, ...]  # For each emitted fact: words, meaning, entity or graph; empty if not recorded.
    stages: tuple[Stage, ...] | None

    @property
    def references(self) -> set[Reference]:
        return {*self.emitted, *(reference for stage in self.stages or () for reference in stage.facts)}


@dataclass(frozen=True, slots=True)
class Outcome:
    """The agent's own account of how an attempt served it."""

    event_id: str
    outcome: str
    reason: str
    correction: str = ""
    task: str = ""
    supersedes: str | None = None
    correction_refs: tuple[Reference, ...] = ()
