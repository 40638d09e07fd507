"""Whether a message is about the user's own life or is a general request, told from its wording alone.

"When is the boiler due?" and "What is a boiler?" share their one rare word, and only the first needs a memory. The
difference lies in small words and their order: my, the, a, why, "do I have", "how do I", an opening "explain".
scripts/fit_gate.py fits a weight for each such cue, and writes them to data/cues.txt.gz.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise

from ..lang import Term, means_self, word_list
from ..lang.meaning import pivot_keys

LIST = "cues"
NAME_ZIPF = 2.5  # A word rarer than this is taken for a name.
_TYPICAL_WORDS, _FEWEST_WORDS = 6, 4
_READ_AT_EACH_END = 30

Weights = Callable[[str], float]


def cues(terms: Sequence[Term], text: str) -> dict[str, float]:
    """Each word and pair of words, also with content words blanked, and how much it counts in a text this long."""
    if len(terms) > 2 * _READ_AT_EACH_END:
        terms = [*terms[:_READ_AT_EACH_END], *terms[-_READ_AT_EACH_END:]]
    words = [_word(term, opens=at == 0) for at, term in enumerate(terms)]
    frame = [word if term.function or word[0] == "#" else "*" for word, term in zip(words, terms, strict=True)]
    found = [*words, *map(" ".join, pairwise(["^", *words])), *map(" ".join, pairwise(["^", *frame]))]
    if any(means_self(term, text) for term in terms):
        found.append("#self")  # One cue for all languages, and for those that say it with an ending.
    return dict.fromkeys(found, math.sqrt(_TYPICAL_WORDS / max(len(terms), _FEWEST_WORDS)))


def personal_odds(found: dict[str, float], weights: Weights) -> float:
    """The log odds that a message with these cues is about the user's life."""
    return sum(weights(cue) * count for cue, count in found.items())


def bundled_weight(cue: str) -> float:
    return _bundled_weights().get(cue, 0.0)


@cache
def _bundled_weights() -> dict[str, float]:
    return {cue: int(hundredths) / 100 for cue, hundredths in word_list(LIST)}


def is_capitalised_name(term: Term) -> bool:
    return term.capitalised and term.language != "de"  # German capitalises every noun.


def _word(term: Term, opens: bool) -> str:
    if term.function:
        return term.word
    if term.identifier:
        return "#number"
    if term.zipf < NAME_ZIPF or (is_capitalised_name(term) and not opens):
        return "#name"
    if term.language != "en" and (translations := pivot_keys(term)):
        return translations[0][1:]  # What is learned of "explain" holds for "explica".
    return term.stem or term.word
