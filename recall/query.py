"""A query's words, each with the keys by which this store can meet it and what each key is worth."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..lang import Key, Term
from ..lang.meaning import meaning_keys
from ..lang.spelling import spelling_keys
from .index import Index

KINDS = frozenset({"exact", "form", "part", "root", "spelling", "related", "translation"})
# The kinds that need no list of the store's keys.
PLAIN_KINDS = frozenset({"exact", "form", "part", "root"})
# The kinds by which a fact has the word itself, and no mere relative of it.
OWN_KINDS = frozenset({"exact", "form", "spelling"})

# General frequency counts for as much as this many facts, so that a store of 20 behaves like a large one.
_PRIOR_FACTS = 200
_WORDS_A_FACT = 10
_RAREST_ZIPF = 2.5
# Everyday words (use, go, need) say little however seldom the store has them.
_EVERYDAY_ZIPF, _EVERYDAY_DISCOUNT = 4.0, 0.15
# A large store holds most of a word's relatives, and only the nearest are worth reading.
_RELATIVES_IN_ALL, _FEWEST_RELATIVES, _MOST_RELATIVES = 200, 5, 32
_RELATIVES_TIMES_FACTS = 24_000
# A fact with a mere relative of a word would rank below all of these, so such a word's relatives are not looked up.
_PLENTY_OF_HOLDERS = 80


class Link(NamedTuple):
    """What one key is worth to one word."""

    word: int  # Its place in `Query.words`.
    strength: float  # 0..1
    kind: str


class Word(NamedTuple):
    term: Term
    rarity: float  # 1 for a word that no list and only one fact has.
    holders: int
    strengths: dict[str, float]  # By key; only keys that facts hold.

    @property
    def worths(self) -> dict[str, float]:
        return {key: self.rarity * strength for key, strength in self.strengths.items()}


class Query(NamedTuple):
    words: list[Word]  # No word twice.
    places: dict[int, int]  # For each term that counts, by its place among the text's terms, its place in `words`.
    links: dict[str, list[Link]]
    small_numbers: dict[int, set[int]]  # Each with the words beside it.
    facts: int  # In the store.
    mean_length: float


def read_query(terms: Sequence[Term], counted: Collection[int], index: Index, kinds: frozenset[str]) -> Query:
    """Look up those of a text's `terms` whose places are `counted`, by keys of the given `kinds`."""
    first_places: dict[str, int] = {}
    for at in counted:
        first_places.setdefault(_identity(terms[at]), at)
    keys, holders = _look_up(terms, first_places.values(), index, kinds)

    rarest = _spread(index.size, 0).rarity(1)
    words: list[Word] = []
    links: dict[str, list[Link]] = {}
    for number, (at, of_a_word) in enumerate(zip(first_places.values(), keys, strict=True)):
        term, held = terms[at], [key for key in of_a_word if key.text in holders]
        strengths: dict[str, float] = {}
        spread, own = _spread(index.size, term.zipf), _own_holders(held, holders)
        own_rarity = spread.rarity(own)
        for text, weight, kind in held:
            # A key that more facts hold than the word itself is weaker evidence.
            strength = weight if holders[text] <= own else weight * spread.rarity(holders[text]) / own_rarity
            if strength > strengths.get(text, 0.0):
                strengths[text] = strength
                links.setdefault(text, []).append(Link(number, strength, kind))
        everyday = _EVERYDAY_DISCOUNT * max(0.0, term.zipf - _EVERYDAY_ZIPF)
        words.append(Word(term, own_rarity * (1 - everyday) / rarest, own, strengths))
    numbers = {identity: number for number, identity in enumerate(first_places)}
    places = {at: numbers[_identity(terms[at])] for at in counted}
    return Query(words, places, links, _small_numbers(words, places.values()), index.size, index.mean_length)


def _look_up(
    terms: Sequence[Term], places: Collection[int], index: Index, kinds: frozenset[str]
) -> tuple[list[list[Key]], dict[str, int]]:
    """The keys of the words at these places, and how many facts hold each."""
    room = min(_RELATIVES_IN_ALL // max(1, len(places)), _RELATIVES_TIMES_FACTS // max(1, index.size))
    relatives = max(_FEWEST_RELATIVES, min(_MOST_RELATIVES, room))
    holders = index.holders({key.text for at in places for key in terms[at].keys})
    keys = []
    for at in places:
        of_a_word = list(terms[at].keys)
        if not (kinds <= PLAIN_KINDS or terms[at].function or _own_holders(of_a_word, holders) >= _PLENTY_OF_HOLDERS):
            of_a_word += [*spelling_keys(terms[at], index.keys), *meaning_keys(terms, at, index.keys, relatives)]
        keys.append([key for key in of_a_word if key.kind in kinds])
    holders |= index.holders({key.text for of_a_word in keys for key in of_a_word}.difference(holders))
    return keys, holders


def _small_numbers(words: Sequence[Word], order: Iterable[int]) -> dict[int, set[int]]:
    beside: dict[int, set[int]] = {}
    for pair in pairwise(order):
        for number, other in (pair, pair[::-1]):
            if len(text := words[number].term.word) <= 2 and text.isdigit():
                beside.setdefault(number, set()).add(other)
    return beside


def _identity(term: Term) -> str:
    return term.stem or term.word


def _own_holders(keys: Sequence[Key], holders: dict[str, int]) -> int:
    """How many facts have the word; for a foreign one, how many have its likeliest translation."""
    own = max([holders.get(key.text, 0) for key in keys if key.kind in OWN_KINDS], default=0)
    return own or next((holders[key.text] for key in keys if key.kind == "translation"), 0)


class _Spread(NamedTuple):
    facts: float
    expected_holders: float

    def rarity(self, holders: int) -> float:
        """Inverse document frequency (Robertson and Spärck Jones 1976), with general frequency as a prior."""
        return math.log(1 + self.facts / (holders + self.expected_holders))


def _spread(facts: int, zipf: float) -> _Spread:
    share = min(1.0, _WORDS_A_FACT * 10 ** (max(zipf, _RAREST_ZIPF) - 9))
    return _Spread(facts + _PRIOR_FACTS, 0.5 + _PRIOR_FACTS * share)
