"""The word index as one read sees it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from sqlite3 import Connection
from typing import TYPE_CHECKING

from ..store import MemoryStore

if TYPE_CHECKING:
    from .postings import Postings, Slots

LENGTH_SHARE = 0.2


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
    def __init__(self, db: Connection, cache: Postings) -> None:
        self._db, self._cache = db, cache
        self._lists: dict[str, Slots] = {}
        self.size, self.languages = cache.size, cache.languages
        self.mean_length = max(1.0, cache.total_length / max(1, cache.size))

    def holders(self, keys: Collection[str]) -> dict[str, int]:
        lists = self._cache.lists(self._db, keys)
        self._lists |= lists
        return {key: len(slots) for key, slots in lists.items()}

    def best(self, words: Sequence[Mapping[str, float]], limit: int) -> list[int]:
        lists = [[(worth, self._lists[key]) for key, worth in word.items()] for word in words]
        return self._cache.best(lists, LENGTH_SHARE, limit)


@contextmanager
def open_index(store: MemoryStore, db: Connection) -> Iterator[Index]:
    from .postings import Postings

    cache = store.shared(Postings)
    with cache.lock:
        cache.refresh(db)
        yield Index(db, cache)
