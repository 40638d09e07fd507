"""A file's posting lists, read on demand and scored in NumPy."""

from __future__ import annotations

import threading
from collections.abc import Collection, Iterable, Mapping, Sequence
from sqlite3 import Connection

import numpy as np
from numpy.typing import NDArray

from ..model.recall import IndexEntry
from ..store import changes, postings
from .sources import LENGTH_SHARE, Totals, Worths

Slots = NDArray[np.intp]  # Any other type is converted at each use as an index.

CACHED_BYTES = 24_000_000
_LIST_OVERHEAD_BYTES = 200
_SPARSEST_IDS = 4
# One pass reads all of a small store's lists for a fifth of what they cost singly. A one-off command is spared it.
_SMALL_STORE_WORDS, _READS_BEFORE_ALL = 100_000, 3


class Postings:
    """The cache for one file. Hold `lock` from `refresh` to the last read.

    Each entry has a slot in the arrays. A changed fact takes a new slot and its old one is marked dead, so that no
    list has to be searched for it.
    """

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._cursor: changes.Cursor | None = None
        self._reset(np.zeros(0, np.int64), np.zeros(0, np.float32), (), ())

    def _reset(
        self, ids: NDArray[np.int64], lengths: NDArray[np.float32], languages: Collection[str], keys: Collection[str]
    ) -> None:
        self.languages = frozenset(languages)
        self.vocabulary = set(keys)  # May keep keys that have gone.
        self._ids, self._lengths = ids, lengths  # By slot.
        self._alive = np.ones(len(ids), np.bool_)
        self._lists: dict[str, Slots] = {}  # The least recently used first.
        self._unchecked: set[str] = set()  # Lists that may hold dead slots.
        self._bytes = self._reads = 0
        self._derive()

    def _derive(self) -> None:
        alive = np.flatnonzero(self._alive)
        self._slots_by_id = alive[np.argsort(self._ids[alive], kind="stable")]
        self._sorted_ids = self._ids[self._slots_by_id]
        self.size = len(alive)
        self._slot_table = None  # By id: ten times faster than a search, if the ids are dense enough for a table.
        if self.size and 0 <= self._sorted_ids[0] <= self._sorted_ids[-1] < _SPARSEST_IDS * self.size:
            self._slot_table = np.zeros(self._sorted_ids[-1] + 1, np.intp)
            self._slot_table[self._sorted_ids] = self._slots_by_id
        self.words = int(self._lengths[alive].sum(dtype=np.float64))
        mean_length = max(1.0, self.words / max(1, self.size))
        self._length_factors = 1 / (1 - LENGTH_SHARE + LENGTH_SHARE / mean_length * self._lengths)

    def refresh(self, db: Connection) -> None:
        """Bring the cache to the state that `db` sees."""
        cursor, changed = changes.since(db, self._cursor)
        self._cursor = None  # If a read fails half way, the next call starts afresh.
        if changed is None or len(self._ids) > 2 * self.size + changes.KEPT:
            ids, lengths, languages = postings.lengths(db)
            self._reset(_numbers(ids), _numbers(lengths).astype(np.float32), languages, postings.vocabulary(db))
        elif changed:
            self._apply(changed, postings.entries(db, changed))
        self._reads += 1
        if self._reads == _READS_BEFORE_ALL and self.words <= _SMALL_STORE_WORDS and self.size:
            self._take_in(postings.all_holders(db))
        self._cursor = cursor

    def _apply(self, changed: Sequence[int], entries: Mapping[int, IndexEntry]) -> None:
        gone = self._slots_by_id[np.isin(self._sorted_ids, changed)]
        if len(gone):
            self._alive[gone] = False
            self._unchecked = set(self._lists)
        added: dict[str, list[int]] = {}
        for slot, entry in enumerate(entries.values(), len(self._ids)):
            keys = set(entry.keys.split())
            self.vocabulary |= keys
            for key in keys & self._lists.keys():
                added.setdefault(key, []).append(slot)
        for key, slots in added.items():
            self._keep(key, np.append(self._lists[key], slots))
        self.languages |= {entry.language for entry in entries.values()}
        self._ids = np.append(self._ids, np.array(list(entries), np.int64))
        self._lengths = np.append(self._lengths, np.array([entry.length for entry in entries.values()], np.float32))
        self._alive = np.append(self._alive, np.ones(len(entries), np.bool_))
        self._derive()

    def lists(self, db: Connection, keys: Collection[str]) -> dict[str, Slots]:
        """The slots of the facts that hold each key; keys that none holds are left out."""
        known = self.vocabulary.intersection(keys)
        if missing := [key for key in known if key not in self._lists]:
            self._take_in(list(zip(missing, postings.holders(db, missing), strict=True)))
        for key in known & self._unchecked:
            self._unchecked.remove(key)
            self._keep(key, self._lists[key][self._alive[self._lists[key]]])
        found = {key: self._lists.pop(key) for key in known}
        while self._lists and self._bytes > CACHED_BYTES:
            self._bytes -= _cost(self._lists.pop(next(iter(self._lists))))
        self._lists.update(found)
        return {key: slots for key, slots in found.items() if len(slots)}

    def best(self, words: Iterable[Iterable[tuple[float, Slots]]], limit: int) -> list[int]:
        """The ids of the facts that score most. Each word is its (worth, list) pairs, the least worth first."""
        scores, worths = np.zeros((2, len(self._ids)), np.float32)
        for lists in words:
            for worth, slots in lists:
                worths[slots] = worth
            scores += worths
            worths.fill(0)
        scores *= self._length_factors
        # Few facts come near the best, and ranking only those saves most of the time.
        slots = np.flatnonzero(scores > scores.max() / 2)
        if len(slots) < limit:
            slots = np.flatnonzero(scores > 0)
        found = scores[slots]
        if len(slots) > limit:
            kept = found >= np.partition(found, -limit)[-limit]
            slots, found = slots[kept], found[kept]
        ids = self._ids[slots]
        best: list[int] = ids[np.lexsort((ids, found))[: -limit - 1 : -1]].tolist()
        return best

    def _take_in(self, lists: Sequence[tuple[str, str]]) -> None:
        slots = self._slots(_numbers(",".join(ids for _, ids in lists if ids)))
        end = 0
        for key, ids in lists:
            start, end = end, end + ids.count(",") + bool(ids)
            self._keep(key, slots[start:end].copy())

    def _slots(self, ids: NDArray[np.int64]) -> Slots:
        if self._slot_table is not None:
            return self._slot_table.take(ids, mode="clip")
        return self._slots_by_id.take(self._sorted_ids.searchsorted(ids), mode="clip")

    def _keep(self, key: str, slots: Slots) -> None:
        self._bytes += _cost(slots) - (_cost(self._lists[key]) if key in self._lists else 0)
        self._lists[key] = slots


class CachedIndex:
    """The cache as a source, for one read."""

    def __init__(self, db: Connection, cache: Postings) -> None:
        self._db, self._cache = db, cache
        self._lists: dict[str, Slots] = {}
        self.keys = cache.vocabulary
        self.totals = Totals(cache.size, cache.words, cache.languages)

    def holders(self, keys: Collection[str]) -> dict[str, int]:
        lists = self._cache.lists(self._db, keys)
        self._lists |= lists
        return {key: len(slots) for key, slots in lists.items()}

    def best(self, words: Sequence[Worths], limit: int) -> list[int]:
        lists = self._lists
        rising = (
            [(worths[key], lists[key]) for key in sorted(worths, key=worths.__getitem__) if key in lists]
            for worths in words
        )
        return self._cache.best(rising, limit)


def _cost(slots: Slots) -> int:
    return slots.nbytes + _LIST_OVERHEAD_BYTES


def _numbers(joined: str) -> NDArray[np.int64]:
    return np.fromstring(joined, np.int64, sep=",")
