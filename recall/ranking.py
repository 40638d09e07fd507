"""How each shortlisted fact meets a query's words, and the order that follows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from ..model.recall import IndexEntry, Match
from .indexing import words_of
from .query import OWN_KINDS, Query
from .sources import brevity

# A second word of a fact that is related to the same word of the query (pet: dog, vet) adds this share of its worth.
_SUPPORT = 0.35
# A fact's word that is one word of the query says little more by being related to another (area, land: land).
_ECHO, _LOOSE_KINDS = 0.2, frozenset({"related", "part", "root"})
# A small number means something beside its word ("plot 27"). Alone it is chance: every log and every sum has one.
_STRAY_NUMBER = 0.2
_HRR_FACTS = 20
_NEIGHBOUR_DISTANCE = 2
_FULL_RESEMBLANCE, _FAINTEST = 3.0, 0.001  # At a weight of 1, a fact that meets a word still has a score.
_TOPIC_ROLE = " topic"  # No word has a space.


class Meeting(NamedTuple):
    """One word of a fact meets one word of the query."""

    strength: float
    position: int  # Among the fact's words.
    kind: str
    found: str


class Candidate(NamedTuple):
    fact_id: int
    length: int
    meetings: dict[int, list[Meeting]]  # By the query's word, the strongest first.


@dataclass(slots=True)
class Ranked:
    """A candidate as one segment of the query sees it."""

    candidate: Candidate
    strengths: dict[int, float]  # Of the best meeting with each of the segment's words.
    worth: float  # In words as rare as any can be.
    score: float
    resemblance: float | None = None  # By HRR, 0..1, if it took part.


def meet(query: Query, fact_id: int, entry: IndexEntry) -> Candidate:
    links, held = query.links, query.links.keys()
    by_word: dict[int, dict[int, Meeting]] = {}
    for position, keys in enumerate(words_of(entry)):
        if held.isdisjoint(keys):
            continue
        here = [link for key in keys if key in held for link in links[key]]
        is_taken = len(here) > 1 and any(link.kind not in _LOOSE_KINDS for link in here)
        for word, full_strength, kind in here:
            strength = full_strength * _ECHO if is_taken and kind in _LOOSE_KINDS else full_strength
            met = by_word.setdefault(word, {})
            if position not in met or strength > met[position].strength:
                met[position] = Meeting(strength, position, kind, keys[0])
    meetings = {word: sorted(met.values(), reverse=True) for word, met in by_word.items()}
    for number, beside in query.small_numbers.items():
        if number in meetings and not any(meetings[word][0].kind in OWN_KINDS for word in beside & meetings.keys()):
            meetings[number] = [meetings[number][0]._replace(strength=_STRAY_NUMBER)]
    return Candidate(fact_id, entry.length, meetings)


def rank(query: Query, words: Sequence[int], candidates: Sequence[Candidate]) -> list[Ranked]:
    """The candidates that meet any of `words`, by the share of their rarity that each covers."""
    rarities = {word: query.words[word].rarity for word in words}
    total = sum(rarities.values())
    ranked = []
    for candidate in candidates:
        strengths: dict[int, float] = {}
        worth = support = 0.0
        for word, (best, *others) in candidate.meetings.items():
            if word in rarities:
                strengths[word] = best.strength
                worth += rarities[word] * best.strength
                if others:
                    support += rarities[word] * (1 - best.strength) * min(1.0, sum(other.strength for other in others))
        if strengths:
            score = (worth + _SUPPORT * support) / total * brevity(candidate.length, query.mean_length)
            ranked.append(Ranked(candidate, strengths, worth, score))
    return sorted(ranked, key=_best_first)


def with_hrr(query: Query, words: Sequence[int], ranked: list[Ranked], dim: int, weight: float) -> list[Ranked]:
    """Let HRR decide `weight` of the scores of the best few. `words` are the segment's, in order."""
    from .hrr import resemblances

    # Only words that meet are encoded, a fact's by the query's word that it meets: the rest would add only noise.
    best = ranked[:_HRR_FACTS]
    met = sorted({word for fact in best for word in fact.strengths})
    atoms = {word: number for number, word in enumerate(met, 1)}
    names = [_TOPIC_ROLE, *(query.words[word].term.word for word in met)]
    asked = {(0, number): 1.0 for number in atoms.values()}
    for first, second in pairwise(words):
        if first != second and first in atoms and second in atoms:
            asked[min(atoms[first], atoms[second]), max(atoms[first], atoms[second])] = 1.0
    found = resemblances(names, asked, [_structure(fact, atoms) for fact in best], dim)
    for fact, resemblance in zip(best, found, strict=True):
        fact.resemblance = min(1.0, max(0.0, resemblance / _FULL_RESEMBLANCE))
    for fact in ranked:
        fact.score *= 1 - weight + weight * max(_FAINTEST, fact.resemblance or 0.0)
    return sorted(ranked, key=_best_first)


def matches(query: Query, candidate: Candidate) -> tuple[Match, ...]:
    """Why the fact matched, in the order of the query's words."""
    return tuple(_match(query.words[word].term.word, met[0]) for word, met in sorted(candidate.meetings.items()))


def _match(word: str, meeting: Meeting) -> Match:
    kind = meeting.kind
    if kind == "exact" and meeting.found != word:  # The word is one of the other keys of the fact's word.
        kind = "form" if meeting.found.isalpha() and word[0] < "\u0e00" else "part"
    return Match(word, kind, meeting.found)


def _structure(fact: Ranked, atoms: Mapping[int, int]) -> dict[tuple[int, int], float]:
    """A word is the more a fact's topic the earlier it comes. Tags and function words have no place in the sentence."""
    placed = [
        (atoms[word], strength, position)
        for word in fact.strengths
        for strength, position, _, _ in fact.candidate.meetings[word]
        if position < fact.candidate.length
    ]
    bindings = [((0, atom), strength / (1 + position)) for atom, strength, position in placed]
    if len(fact.strengths) > 1:
        bindings += [
            ((first, second), strength * other_strength)
            for first, strength, position in placed
            for second, other_strength, other_position in placed
            if first < second and 0 < abs(position - other_position) <= _NEIGHBOUR_DISTANCE
        ]
    return dict(sorted(bindings))  # Of two weights for one pair, the greater stays.


def _best_first(fact: Ranked) -> tuple[float, int]:
    return -fact.score, -fact.candidate.fact_id
