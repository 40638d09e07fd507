"""The word index as one read sees it, backlog included."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from sqlite3 import Connection

from ..lang import Term
from ..model.facts import Fact, Filter
from ..model.recall import IndexEntry
from ..store import MemoryStore, postings
from . import backlog
from .sources import Entries, PlainIndex, Source, Worths

_WIDENING = 8


@cache
def degraded() -> str | None:
    """Why NumPy is not in use, if it is not."""
    try:
        from .postings import Postings

        Postings()
    except Exception as error:  # A broken build can raise anything.
        return f"NumPy cannot be used ({type(error).__name__}), so recall goes without related words and HRR"
    return None


class Index:
    """Entries in memory, read as a store's index is."""

    def __init__(self, unindexed: Entries) -> None:
        self._unindexed = unindexed.entries
        self._sources: list[Source] = []
        self.keys: Container[str] = ()
        self.size, self.mean_length, self.languages = 0, 1.0, frozenset[str]()
        self._include(unindexed)

    def __contains__(self, key: object) -> bool:
        return any(key in source.keys for source in self._sources)

    def expect(self, terms: Iterable[Term]) -> None:
        """Announce the words that are about to be looked up."""

    def holders(self, keys: Collection[str]) -> dict[str, int]:
        """How many facts hold each key. Keys that none holds are left out."""
        if len(self._sources) == 1:
            return self._sources[0].holders(keys)
        counts: dict[str, int] = {}
        for source in self._sources:
            found = source.holders(keys)
            counts |= found | {key: counts[key] + found[key] for key in counts.keys() & found.keys()}
        return counts

    def shortlist(self, words: Sequence[Worths], limit: int) -> dict[int, IndexEntry]:
        """The best `limit` facts of each source, by keys that `holders` was asked about."""
        return {fact_id: self._unindexed[fact_id] for source in self._sources for fact_id in source.best(words, limit)}

    def _include(self, source: Source) -> None:
        if source.totals.facts:
            self._sources.append(source)
            self.keys = source.keys if len(self._sources) == 1 else self
            self.size += source.totals.facts
            self.mean_length = max(1.0, sum(source.totals.words for source in self._sources) / self.size)
            self.languages |= source.totals.languages


class StoreIndex(Index):
    """Rarity is counted over the whole store; only facts that pass the filter are shortlisted."""

    def __init__(self, db: Connection, indexed: Source, newest: Entries, filter: Filter) -> None:
        super().__init__(newest)
        self._include(indexed)
        self._db, self._newest, self._filter = db, newest, filter
        self.facts: dict[int, Fact] = {}  # All that were shortlisted.

    def expect(self, terms: Iterable[Term]) -> None:
        older = backlog.older(self._db, self._newest, terms, self._filter, besides=self._unindexed)
        if older.entries:
            self._unindexed = {**self._unindexed, **older.entries}
            self._include(older)

    def shortlist(self, words: Sequence[Worths], limit: int) -> dict[int, IndexEntry]:
        entries = {}
        for source in self._sources:
            best = source.best(words, limit)
            rows = postings.facts_with_entries(self._db, best, self._filter)
            if len(rows) < len(best) == limit:
                rows = postings.facts_with_entries(self._db, self._best_passing(source, words, limit), self._filter)
            for fact, entry in rows:
                self.facts[fact.fact_id] = fact
                entries[fact.fact_id] = entry or self._unindexed[fact.fact_id]
        return entries

    def _best_passing(self, source: Source, words: Sequence[Worths], limit: int) -> list[int]:
        """Look ever further down the ranking, so that a narrow filter does not starve the result."""
        wanted = limit
        while True:
            wanted *= _WIDENING
            best = source.best(words, wanted)
            passing = postings.passing(self._db, best, self._filter)
            if len(passing) >= limit or len(best) < wanted:
                return [fact_id for fact_id in best if fact_id in passing][:limit]


@contextmanager
def open_index(store: MemoryStore, db: Connection, filter: Filter) -> Iterator[StoreIndex]:
    newest = store.shared(backlog.Backlog).newest(db)
    if degraded():
        yield StoreIndex(db, PlainIndex(db), newest, filter)
        return
    from .postings import CachedIndex, Postings

    cached = store.shared(Postings)
    with cached.lock:
        cached.refresh(db)
        yield StoreIndex(db, CachedIndex(db, cached), newest, filter)
