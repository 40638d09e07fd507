"""What goes into the index, and what comes out of a search."""

from __future__ import annotations

from dataclasses import dataclass

from .facts import Fact


@dataclass(frozen=True, slots=True)
class IndexEntry:
    """A fact as the index holds it."""

    keys: str  # Separated by single spaces; no key holds white space or a control character.
    length: int  # In content words.
    language: str


@dataclass(frozen=True, slots=True)
class Match:
    """How one word of a query met a fact."""

    word: str
    by: str  # exact, form, part, root, spelling, related or translation
    found: str  # The fact's own word.


@dataclass(frozen=True, slots=True)
class Hit:
    """A fact that a query found, and why."""

    fact: Fact
    score: float
    word_score: float = 0.0  # The words' share of it, 0..1, before trust and decay.
    relevance: float = 0.0  # The gate's probability that the fact is worth recalling.
    admitted: bool = False  # Whether the gate lets it into a turn.
    kind: str = "words"  # words, meaning, entity or graph
    matches: tuple[Match, ...] = ()
    similarity: float | None = None  # The embeddings' cosine, when they took part.
