"""What memory has to say about its own contents: duplicates, conflicts and things to tidy."""

from __future__ import annotations

from dataclasses import dataclass

from .clock import Day
from .facts import Fact


@dataclass(frozen=True, slots=True)
class Neighbour:
    """A current fact that resembles a new one."""

    fact_id: int
    content: str
    word_overlap: float


@dataclass(frozen=True, slots=True)
class PastVersion:
    """A wording that no longer holds and resembles a new fact. It has `until` or `merged_into`."""

    fact_id: int
    content: str
    word_overlap: float
    status: str  # changed, ended or merged
    until: Day | None = None
    merged_into: int | None = None


@dataclass(frozen=True, slots=True)
class Advice:
    """What the writer of a new fact should look at. It never blocks the write."""

    similar: tuple[Neighbour, ...] = ()
    possible_conflicts: tuple[Neighbour, ...] = ()
    past_versions: tuple[PastVersion, ...] = ()


@dataclass(frozen=True, slots=True)
class Difference:
    """The words in which two conflicting facts part."""

    a: tuple[str, ...]
    b: tuple[str, ...]
    negation: bool


@dataclass(frozen=True, slots=True)
class Conflict:
    """Two current facts that cannot both be true. `fact_a` has the lower id."""

    fact_a: Fact
    fact_b: Fact
    entity_overlap: float
    content_similarity: float
    contradiction_score: float
    shared_entities: tuple[str, ...]  # In lower case.
    differ: Difference


@dataclass(frozen=True, slots=True)
class Candidate:
    """A fact that may not be worth keeping."""

    fact_id: int
    content: str
    trust_score: float
    retrieval_count: int
    reason: str


@dataclass(frozen=True, slots=True)
class EntityCandidate:
    """A guessed name that nothing has borne out."""

    entity_id: int
    entity: str
    facts: int
    reason: str


@dataclass(frozen=True, slots=True)
class AliasCandidate:
    """An alias that only the text of some facts vouches for."""

    entity: str
    alias: str
    facts: tuple[int, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class Review:
    candidates: tuple[Candidate, ...]
    total: int  # Of candidates, over all pages.
    entity_candidates: tuple[EntityCandidate, ...]
    alias_candidates: tuple[AliasCandidate, ...]
