"""A fact's entry in the word index.

An entry keeps the fact's words in order, so that ranking never analyses a fact again. It has three lines: the
content words, the words of tags and keywords, and the function words. Tabs part words; spaces part a word's keys, of
which the first is the word itself.
"""

from __future__ import annotations

from collections.abc import Iterable

from ..lang import ANALYSER_VERSION, Term, analyse_fact, has_stemmer
from ..lang.meaning import pivot_keys
from ..model.facts import split_tags
from ..model.recall import IndexEntry

INDEX_VERSION = ANALYSER_VERSION if has_stemmer() else 0  # Entries without stems are made again once there are any.
# Other programs store texts of any size.
INDEXED_CHARS = 20_000


def entry_for(content: str, tags: str = "", main_language: str = "en") -> IndexEntry:
    analysis = analyse_fact(content[:INDEXED_CHARS], main_language)
    words = [term for term in analysis.terms if not term.function]
    plain_tags, keywords = split_tags(tags[:INDEXED_CHARS])
    labels = analyse_fact(", ".join((plain_tags, *keywords)), analysis.language).terms if tags else ()
    function_words = {term.word: term for term in analysis.terms if term.function}
    lines = (_line(words), _line(labels), _line(function_words.values()))
    return IndexEntry("\n".join(lines), len(words), analysis.language)


def words_of(entry: IndexEntry) -> list[list[str]]:
    """The keys of each word: first the `entry.length` content words in order, then the others."""
    return [word.split(" ") for word in entry.keys.replace("\n", "\t").split("\t") if word]


def _line(terms: Iterable[Term]) -> str:
    return "\t".join(" ".join([*(key.text for key in term.keys), *pivot_keys(term)]) for term in terms)
