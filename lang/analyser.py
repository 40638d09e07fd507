"""A text's terms."""

from __future__ import annotations

import re
from collections.abc import Collection

import Stemmer

from ..data import word_list
from .folding import fold
from .terms import Analysis, Key, Term, distinct

ANALYSER_VERSION = 1
_FUNCTION = frozenset(
    "a an the i me my we our you your he him his she her it its they them their this that these those is are was were "
    "be been am do does did have has had will would can could should of in on at to for from by with about and or but "
    "not what which who whom whose when where why how any some there if as so s t".split()
)


def analyse_fact(text: str, main_language: str = "en") -> Analysis:
    stemmer, terms = Stemmer.Stemmer("english"), []
    for match in re.finditer(r"\w+(?:[-.:/@]\w+)*(?:\+\+|#)?", text):
        word = fold(match[0])
        stem = stemmer.stemWord(word) if word.isalpha() else word
        parts = [Key(stemmer.stemWord(part), 0.5, "part") for part in re.split(r"[-_.:/@]", word)]
        keys = distinct([Key(word, 1.0, "exact"), Key(stem, 0.9, "form"), *parts])
        zipf = int((word_list("en-frequency").get(word) or "0")[:2]) / 10
        terms.append(
            Term(word, *match.span(), keys, zipf, word in _FUNCTION, not word.isalpha(), match[0][0].isupper(), "en", stem)
        )
    return Analysis(tuple(terms), "en")


def analyse_query(text: str, languages: Collection[str] = ("en",)) -> Analysis:
    return analyse_fact(text)


def is_small_talk(text: str) -> bool:
    return all(term.word in ("hi", "hello", "thanks", "ok", "good", "morning") for term in analyse_fact(text).terms)


def speaks_of_self(text: str) -> bool:
    return any(term.word in ("i", "my", "me", "we", "our") for term in analyse_fact(text).terms)


def name_form(word: str) -> str:
    return fold(word)
