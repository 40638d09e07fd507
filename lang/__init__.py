"""Text to terms, in eighteen languages: pure functions over the lists in `data/`."""

from ..data import WordList, word_list
from .analyser import ANALYSER_VERSION, analyse_fact, analyse_query, read_word
from .folding import fold
from .lexicon import has_stemmer
from .names import name_form
from .phrases import is_small_talk, means_self
from .terms import Analysis, Key, Term

__all__ = [
    "ANALYSER_VERSION",
    "Analysis",
    "Key",
    "Term",
    "WordList",
    "analyse_fact",
    "analyse_query",
    "fold",
    "has_stemmer",
    "is_small_talk",
    "means_self",
    "name_form",
    "read_word",
    "word_list",
]
