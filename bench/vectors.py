"""Vector search beside a float32 matrix product, in CPU time. Exits with 1 if it is slower or too large.

Run: python -P -m hermes_holographic.bench.vectors
"""

from __future__ import annotations

import argparse
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median

import numpy as np

from ..recall.matrix import Floats, best_rows
from ..recall.vectors import StoredVectors
from ..store import MemoryStore, embeddings, facts
from .meters import timed
from .table import table

DIMENSIONS, QUERIES, NEAREST = 384, 40, 40
MOST_BYTES_A_FACT = 500  # 50 MB at 100,000.
SPACE = "bench"


def unit_vectors(count: int, seed: int) -> Floats:
    vectors = np.random.default_rng(seed).standard_normal((count, DIMENSIONS), np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def write(store: MemoryStore, vectors: Floats, first_id: int) -> None:
    made = [(id_, f"Fact {id_}", vector.astype("<f4").tobytes()) for id_, vector in enumerate(vectors, first_id)]
    with store.write() as db:
        for fact_id, text, _ in made:
            facts.insert(db, text, "general", "", 0.5, "2026-01-01 00:00:00", fact_id=fact_id)
        embeddings.put(db, SPACE, made)


def refreshed(store: MemoryStore, cache: StoredVectors) -> StoredVectors:
    """Bring the cache up to date, and search it once, since some of the work is put off until then."""
    with store.read() as db:
        cache.refresh(db, SPACE, None)
    cache.matrix.scan(unit_vectors(1, seed=0)[0])
    return cache


def measure(store: MemoryStore, size: int) -> bool:
    floats = unit_vectors(size, seed=1)
    write(store, floats, first_id=1)
    loading, _ = timed(time.process_time, lambda: refreshed(store, StoredVectors()))
    tracemalloc.start()
    cache = refreshed(store, StoredVectors())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    ours, plain, shared = [], [], []
    for query in unit_vectors(QUERIES, seed=2):
        started = time.process_time()
        found = cache.matrix.scan(query).nearest(NEAREST)
        between = time.process_time()
        exact = best_rows(floats @ query, NEAREST)
        ours.append(1000 * (between - started))
        plain.append(1000 * (time.process_time() - between))
        shared.append(100 * len(found.keys() & set((exact + 1).tolist())) / NEAREST)
    write(store, unit_vectors(1, seed=3), first_id=size + 1)
    updating, _ = timed(time.process_time, lambda: refreshed(store, cache))

    header = [f"{size:,} facts", "Search, ms", "Peak MB", f"Of the exact {NEAREST}, %", "Load, ms", "After a write, ms"]
    print(
        table(
            header,
            [
                ["int8", median(ours), peak / 1e6, fmean(shared), loading, updating],
                ["float32", median(plain), floats.nbytes / 1e6, 100.0, None, None],
            ],
        )
    )
    return median(ours) <= median(plain) and peak <= MOST_BYTES_A_FACT * size


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100_000, help="facts in the store")
    size = parser.parse_args(argv).size
    with tempfile.TemporaryDirectory() as folder:
        store = MemoryStore.acquire(Path(folder) / "vectors.db")
        try:
            return 0 if measure(store, size) else 1
        finally:
            store.release()


if __name__ == "__main__":
    sys.exit(main())
