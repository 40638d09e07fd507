"""The named features that the gate weighs."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .cues import NAME_ZIPF, is_capitalised_name
from .query import OWN_KINDS, Query, Word
from .ranking import Ranked

_TYPICAL_RESEMBLANCE = 0.3  # Stands in where HRR took no part.
_SHORT_CLAUSE = 0.3  # Added to a clause's rarity, so that one common word does not cover a clause.
_SHARPNESS, _RIVALS = 6.0, 6
_SUREST_ODDS, _MOST_WORDS, _MOST_NEWS = 4.0, 4.0, 2.0  # Beyond these, more says no more.
_COMMON_ZIPF = 5.0
_TYPICAL_FACTS, _TYPICAL_LENGTH = 100, 7  # In a store of personal details.


class Asked(NamedTuple):
    """One segment of a message. Words are given by their places in `Query.words`."""

    words: list[int]  # In order, with repeats.
    clauses: list[set[int]]
    cues: dict[str, float]
    whole: bool


class Need(NamedTuple):
    """Does the store hold something that this message needs? Told from its wording and from the best fact."""

    personal: float  # Log odds, from the wording alone, that it is about the user's life.
    acquaintance: float  # It names someone or something that many facts are about.
    study: float  # It is a general question to a store of long notes, where words often meet by chance.
    worth: float  # The rarity of the words that the fact meets, each times its strength.
    runner_up: float  # The same for the next fact.
    coverage: float  # The fact's share of the rarity of the clause that it covers best.
    general_coverage: float  # The same, as far as the wording is not personal.
    study_words: float  # The words that the fact shares with a study question.
    study_length: float  # The longer a study question, the more of them are met by chance.
    rare_word: float  # How rare in the language its rarest match is.
    worst_miss: float  # The rarity of the rarest word that it does not meet.
    related: float  # The share of the message that it meets by related words,
    translated: float  # and by translations.
    misspelled: float
    resemblance: float  # By HRR.
    length: float  # The fact's, against the store's mean.
    store_size: float


class Choice(NamedTuple):
    """If the message needs a fact, is it this one?"""

    ratio: float  # Of its score to the best.
    share: float  # Of all the candidates' scores, sharpened.
    place: float
    lead: float  # Of the best fact over the second.
    coverage: float
    news: float  # Its worth by words that no better fact meets: the answer to a second question.


def sigmoid(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2


def need(query: Query, asked: Asked, ranked: Sequence[Ranked], personal: float) -> Need:
    best, words = ranked[0], {word: query.words[word] for word in asked.words}
    met = [(words[word], strength, best.candidate.meetings[word][0].kind) for word, strength in best.strengths.items()]
    total = sum(word.rarity for word in words.values())
    coverage = _coverage(_clause_rarities(query, asked), best.strengths)
    general = 1 - sigmoid(personal)
    acquaintance = max(strength * _familiarity(word, query.facts) for word, strength, _ in met)
    long_notes = min(1.0, max(0.0, math.log2(query.mean_length / _TYPICAL_LENGTH)))
    study = general * long_notes * (1 - acquaintance)
    return Need(
        personal=max(-_SUREST_ODDS, min(_SUREST_ODDS, personal)),
        acquaintance=acquaintance,
        study=study,
        worth=min(_MOST_WORDS, best.worth),
        runner_up=min(_MOST_WORDS, ranked[1].worth) if len(ranked) > 1 else 0.0,
        coverage=coverage,
        general_coverage=general * coverage,
        study_words=study * min(_MOST_WORDS, sum(kind in OWN_KINDS for _, _, kind in met)),
        study_length=study * math.log(len(words)),
        rare_word=max(strength * max(0.0, 1 - word.term.zipf / _COMMON_ZIPF) for word, strength, _ in met),
        worst_miss=max(word.rarity * (1 - best.strengths.get(number, 0.0)) for number, word in words.items()),
        related=sum(word.rarity * strength for word, strength, kind in met if kind == "related") / total,
        translated=sum(word.rarity * strength for word, strength, kind in met if kind == "translation") / total,
        misspelled=any(kind == "spelling" for _, _, kind in met),
        resemblance=_TYPICAL_RESEMBLANCE if best.resemblance is None else best.resemblance,
        length=math.log((best.candidate.length + 1) / (query.mean_length + 1)),
        store_size=math.log(1 + query.facts / _TYPICAL_FACTS),
    )


def choices(query: Query, asked: Asked, ranked: Sequence[Ranked]) -> Iterator[Choice]:
    ratios = [fact.score / ranked[0].score for fact in ranked]
    sharpened = [math.exp(_SHARPNESS * (ratio - 1)) for ratio in ratios]
    total, clauses = sum(sharpened[:_RIVALS]), _clause_rarities(query, asked)
    lead = 1 - ratios[1] if len(ratios) > 1 else 1.0
    met: dict[int, float] = {}
    for place, fact in enumerate(ranked):
        news = 0.0
        for word, strength in fact.strengths.items():
            if (gain := strength - met.get(word, 0.0)) > 0:
                news += gain * query.words[word].rarity
                met[word] = strength
        coverage = _coverage(clauses, fact.strengths)
        yield Choice(
            ratios[place], sharpened[place] / total, math.log(1 + place), lead, coverage, min(_MOST_NEWS, news)
        )


def _familiarity(word: Word, facts: int) -> float:
    """0 for a word that is no name, and 1 for a name in an eighth of the facts."""
    term = word.term
    is_name = not term.identifier and (
        term.zipf < NAME_ZIPF or (is_capitalised_name(term) and term.zipf < _COMMON_ZIPF)
    )
    return min(1.0, 8 * word.holders / (facts + 20)) if is_name else 0.0


def _clause_rarities(query: Query, asked: Asked) -> list[dict[int, float]]:
    """Each word's share of each clause."""
    shares = []
    for clause in asked.clauses:
        total = _SHORT_CLAUSE + sum(query.words[word].rarity for word in clause)
        shares.append({word: query.words[word].rarity / total for word in clause})
    return shares


def _coverage(clauses: Sequence[Mapping[int, float]], strengths: Mapping[int, float]) -> float:
    return max(sum([shares.get(word, 0.0) * strength for word, strength in strengths.items()]) for shares in clauses)
