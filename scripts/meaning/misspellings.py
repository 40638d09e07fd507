"""The rare words of the English frequency list that no dictionary has: misspellings and names."""

from __future__ import annotations

from ...data import word_list
from ...lang.spelling import COMMON_ZIPF
from .english import english
from .topics import Topics
from .wordnet import WordNet


def misspelling_rows(wordnet: WordNet, topics: Topics) -> dict[str, str]:
    from simplemma import is_known

    everyday = {word for pair in topics.synonyms | topics.kinds | topics.answers for word in pair}
    rare = (word for word, _ in word_list("en-frequency") if len(word) > 4 and word.isascii() and word.isalpha())
    return {
        word: ""
        for word in rare
        if english(word).zipf < COMMON_ZIPF and not (word in wordnet or word in everyday or is_known(word, "en"))
    }
