"""Readying a store for the provider bundled with Hermes, which finds names only through a vector on each fact.

The vectors are those of the file format (docs/file-format.md), not the ones that our own recall computes.
"""

from __future__ import annotations

import functools
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..store import entities, facts, hrr_column
from . import health, writing
from .context import Context

Phasors = NDArray[np.complex128]

FACTS_AT_ONCE = 250
PHASES_A_DIGEST = 16
PUNCTUATION = ".,!?;:\"'()[]{}"


@dataclass(frozen=True, slots=True)
class Downgraded:
    facts: int
    expiring: int  # Facts whose expiry the bundled provider will not heed.


def downgrade(context: Context, report: health.Progress) -> Downgraded:
    """Every vector is made anew, since one in the `HRR1` form or of another size makes that provider fail."""
    health.catch_up(context, report)
    with writing.transaction(context) as db:
        fact_ids = hrr_column.fact_ids(db)
        expiring = len(facts.expiries(db, fact_ids))
        hrr_column.drop_banks(db)
    for start in range(0, len(fact_ids), FACTS_AT_ONCE):
        with writing.transaction(context) as db:
            for fact in facts.fetch(db, fact_ids[start : start + FACTS_AT_ONCE]).values():
                names = [entity.name for entity in entities.of_fact(db, fact.fact_id)]
                hrr_column.put(db, fact.fact_id, vector(fact.content, names, context.settings.hrr_dim))
        report(min(start + FACTS_AT_ONCE, len(fact_ids)), len(fact_ids))
    return Downgraded(len(fact_ids), expiring)


def vector(content: str, names: Iterable[str], size: int) -> bytes:
    """Phases as float64. Multiplying unit phasors binds them, and the angle of a sum bundles them."""
    words = [word for token in content.lower().split() if (word := token.strip(PUNCTUATION))] or ["__hrr_empty__"]
    text = np.exp(1j * np.angle(np.sum([_atom(word, size) for word in words], axis=0)))
    parts = [text * _atom("__hrr_role_content__", size)]
    parts += [_atom(name.lower(), size) * _atom("__hrr_role_entity__", size) for name in names]
    return bytes((np.angle(np.sum(parts, axis=0)) % (2 * np.pi)).astype(np.float64).tobytes())


@functools.lru_cache(maxsize=2048)
def _atom(word: str, size: int) -> Phasors:
    digests = (hashlib.sha256(f"{word}:{block}".encode()).digest() for block in range(-(-size // PHASES_A_DIGEST)))
    phases = np.frombuffer(b"".join(digests), dtype="<u2")[:size] * (2 * np.pi / 65_536)
    return np.asarray(np.exp(1j * phases), dtype=np.complex128)
