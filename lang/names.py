"""One form for a name that takes endings."""

from __future__ import annotations

from functools import lru_cache

from .folding import fold
from .lexicon import LITERAL, lexicon

_CASE_ENDINGS = (
    *(
        "ого",
        "ому",
        "ыми",
        "ими",
        "ами",
        "ями",
        "ией",
        "ием",
        "ой",
        "ей",
        "ом",
        "ем",
        "ым",
        "им",
        "ую",
        "ая",
        "ий",
        "ый",
    ),
    *("ия", "ию", "ии", "а", "я", "у", "ю", "е", "ы", "и", "о", "ь", "й"),
)
_SHORTEST_STEM = 3


def name_form(word: str) -> str:
    """The folded word; for a Russian one, the same text in every case.

    >>> name_form("Льва"), name_form("Анне"), name_form("Аней"), name_form("Петровым"), name_form("Zoë")
    ('лев', 'анна', 'аня', 'петров', 'zoe')
    """
    folded = fold(word)
    return _russian_form(folded) if "а" <= folded[-1:] <= "я" and len(folded) <= 40 else folded


@lru_cache(maxsize=4096)
def _russian_form(word: str) -> str:
    if name := _listed_name(word):
        return name
    stems = (word.removesuffix(ending) for ending in _CASE_ENDINGS if word.endswith(ending))
    stem = next((stem for stem in stems if len(stem) >= _SHORTEST_STEM), word)
    # All the cases of a listed name are listed, so Левый is not one of Лев.
    return word if _listed_name(stem) == stem else stem


def _listed_name(word: str) -> str:
    return next((lemma.removeprefix(LITERAL) for lemma in lexicon("ru").lemmas(word) if lemma.startswith(LITERAL)), "")
