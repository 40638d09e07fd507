"""Where the keys of facts are looked up. The usual source, cached posting lists, is in postings.py."""

from __future__ import annotations

from collections.abc import Collection, Container, Mapping, Sequence
from sqlite3 import Connection
from typing import NamedTuple, Protocol

from ..model.recall import IndexEntry
from ..store import postings

# What each key is worth to one word of a query.
Worths = Mapping[str, float]

# BM25's b. Facts are short, and a longer one is seldom a worse answer.
LENGTH_SHARE = 0.15
# Without NumPy, ranking every holder of a key this common would take most of the time.
_COMMON_SHARE, _COMMON_FROM = 0.1, 500


class Totals(NamedTuple):
    facts: int
    words: int
    languages: frozenset[str]


class Source(Protocol):
    totals: Totals

    @property
    def keys(self) -> Container[str]:
        """The keys that facts hold, and perhaps a few that none holds any longer."""

    def holders(self, keys: Collection[str]) -> dict[str, int]:
        """How many facts hold each key. Keys that none holds are left out."""

    def best(self, words: Sequence[Worths], limit: int) -> list[int]:
        """The facts that score most, best first. A word counts once, by its best key; `holders` has seen the keys."""


def brevity(length: int, mean_length: float) -> float:
    """What a fact's length leaves of its score, 0..1."""
    return 1 / (1 + LENGTH_SHARE / (1 - LENGTH_SHARE) * length / mean_length)


class Entries:
    """Entries that are in no index: the backlog, or past versions."""

    def __init__(self, entries: Mapping[int, IndexEntry]) -> None:
        self.entries = entries
        self.keys: dict[str, list[int]] = {}
        for fact_id, entry in entries.items():
            for key in set(entry.keys.split()):
                self.keys.setdefault(key, []).append(fact_id)
        words = sum(entry.length for entry in entries.values())
        self.totals = Totals(len(entries), words, frozenset(entry.language for entry in entries.values()))

    def holders(self, keys: Collection[str]) -> dict[str, int]:
        return {key: len(self.keys[key]) for key in keys if key in self.keys}

    def best(self, words: Sequence[Worths], limit: int) -> list[int]:
        scores: dict[int, float] = {}
        for worths in words:
            rising = sorted(worths, key=worths.__getitem__)
            for fact_id, worth in {held: worths[key] for key in rising for held in self.keys.get(key, ())}.items():
                scores[fact_id] = scores.get(fact_id, 0.0) + worth
        return sorted(scores, key=lambda fact_id: (scores[fact_id], fact_id), reverse=True)[:limit]


class PlainIndex:
    """The index as FTS5 alone can rank it, for when NumPy cannot be used."""

    keys: Container[str] = ()  # Unknown, so only a word's own keys are looked up.

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._counts: dict[str, int] = {}
        facts, words, languages = postings.summary(db)
        self.totals = Totals(facts, words, frozenset(languages))

    def holders(self, keys: Collection[str]) -> dict[str, int]:
        wanted = list(keys)
        counts = {
            key: count for key, count in zip(wanted, postings.holder_counts(self._db, wanted), strict=True) if count
        }
        self._counts |= counts
        return counts

    def best(self, words: Sequence[Worths], limit: int) -> list[int]:
        held = [key for worths in words for key in worths if key in self._counts]
        rare = [key for key in held if self._counts[key] <= max(_COMMON_FROM, _COMMON_SHARE * self.totals.facts)]
        return postings.best_by_bm25(self._db, dict.fromkeys(rare or held), limit) if held else []
