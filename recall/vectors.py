"""A file's embeddings in memory, kept current from the change log, and which facts still lack one."""

from __future__ import annotations

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from sqlite3 import Connection

import numpy as np

from ..store import MemoryStore, changes, embeddings
from .matrix import BLOCK, Matrix


class StoredVectors:
    """Every current fact is in `matrix` or in one of the three sets."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.filling = threading.Lock()  # Held by the one caller that is embedding the waiting facts.
        self.matrix = Matrix(0)
        self.waiting: set[int] = set()
        self.withheld: set[int] = set()  # Found unfit to send, since they were last written.
        self.refused: set[int] = set()
        self._space = ""
        self._cursor: changes.Cursor | None = None

    @property
    def dimensions(self) -> int | None:
        return self.matrix.dimensions if len(self.matrix) else None

    def refresh(self, db: Connection, space: str, dimensions: int | None) -> None:
        cursor, changed = changes.since(db, self._cursor if space == self._space else None)
        if changed == []:
            return
        self._cursor = None  # If this is cut short, the next call starts afresh.
        if changed is None:
            self.matrix, self.waiting, self.withheld, self.refused = Matrix(0), set(), set(), set()
        else:
            self.matrix.remove(changed)
            for ids in (self.waiting, self.withheld, self.refused):
                ids.difference_update(changed)
        if not len(self.matrix):
            self.matrix = Matrix(dimensions or embeddings.usual_size(db, space) or 0)
        rows = embeddings.of_facts(db, space, changed)
        while some := list(islice(rows, BLOCK)):
            self._take(some)
        self._space, self._cursor = space, cursor

    def withhold(self, fact_ids: Collection[int]) -> None:
        self.withheld.update(fact_ids)
        self.waiting.difference_update(fact_ids)

    def _take(self, rows: list[tuple[int, bytes | None]]) -> None:
        size = self.matrix.dimensions
        fitting = {fact_id: blob for fact_id, blob in rows if blob and len(blob) == 4 * size}
        usable: list[int] = []
        if fitting:
            vectors = np.frombuffer(b"".join(fitting.values()), "<f4").reshape(-1, size)
            sound = np.isfinite(vectors).all(axis=1) & vectors.any(axis=1)
            usable = np.array(list(fitting))[sound].tolist()
            self.matrix.append(usable, vectors[sound])
        refused = {fact_id for fact_id, blob in rows if blob == embeddings.REFUSED}
        self.refused |= refused
        self.waiting |= {fact_id for fact_id, _ in rows}.difference(usable, refused)


@contextmanager
def open_vectors(
    store: MemoryStore, space: str, dimensions: int | None, wait: float
) -> Iterator[tuple[Connection, StoredVectors]]:
    """A snapshot of the file, and its vectors in `space`. Others wait meanwhile, so ask no model inside."""
    vectors = store.shared(StoredVectors)
    # The lock comes first: a snapshot older than the cache would reload all of it.
    with vectors.lock, store.read(wait) as db:
        vectors.refresh(db, space, dimensions)
        yield db, vectors
