"""A query's words, each with the keys by which this store can meet it and what each is worth."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..lang import Term
from .index import Index

# General frequency counts for as much as this many of the store's own facts.
PRIOR_FACTS = 100
WORDS_A_FACT = 10
UNKNOWN_ZIPF = 2.5


class Link(NamedTuple):
    """What a key is worth to one word."""

    strength: float  # 0..1
    kind: str


class Word(NamedTuple):
    term: Term
    rarity: float
    links: dict[str, Link]  # Only keys that the store holds.


def rarity(holders: int, facts: int, zipf: float) -> float:
    """Inverse document frequency, with the word's general frequency as a prior."""
    expected = min(1.0, WORDS_A_FACT * 10 ** (max(zipf, UNKNOWN_ZIPF) - 9))
    return math.log(1 + (facts + PRIOR_FACTS) / (holders + 0.5 + PRIOR_FACTS * expected))


def weigh(terms: Sequence[Term], index: Index) -> list[Word]:
    counts = index.holders([key.text for term in terms for key in term.keys])
    words = []
    for term in terms:
        keys = [key for key in term.keys if key.text in counts]
        holders = max((counts[key.text] for key in keys if key.kind in ("exact", "form")), default=0)
        own = rarity(holders, index.size, term.zipf)
        links = {
            key.text: Link(key.weight * min(1.0, rarity(counts[key.text], index.size, term.zipf) / own), key.kind)
            for key in keys
        }
        words.append(Word(term, own, links))
    return words
