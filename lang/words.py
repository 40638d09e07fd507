"""The keys of a word in a script that puts spaces between words."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from .compounds import compound_parts
from .detection import Setting, word_languages
from .folding import fold, tidy
from .lexicon import LITERAL, Lexicon, lexicon
from .terms import Key, Reading, distinct, key_text

PART_MARK = "+"  # Opens the key of a compound's part, so that Hundefutter is a weaker match for Hund than Hunde is.

_WITHOUT_JOINERS = str.maketrans("", "", "-/'")

_FORM = 0.9
_FORM_IN_ANOTHER_LANGUAGE = 0.8
_WITHIN_A_COMPOUND = 0.6
_PART = 0.5
_SHARED_PART = 0.35
_ROOT = 0.5


@lru_cache(maxsize=20_000)
def read_spaced(typed: str, whole: str, setting: Setting) -> Reading:
    """`whole` is the hyphenated word that `typed` is a piece of, if any."""
    word = key_text(fold(typed))
    languages = [lexicon(code) for code in word_languages(typed, setting)]
    home = languages[0]
    spelling, zipf = home.spelling(typed)
    function = spelling in home.function_words or (bool(whole) and _is_filler(word, whole, home))
    lemmas = home.lemmas(spelling)

    keys = [Key(word, 1.0, "exact")]
    if whole:
        joined = tidy(whole).translate(_WITHOUT_JOINERS)
        keys += [Key(key_text(fold(joined)), 1.0, "form"), Key(stem_of(joined, home), _FORM, "form")]
    if function and not setting.query:
        # Its own stem would only meet other words: para, parar.
        keys += [Key(home.stem(lemma), _FORM, "form") for lemma in lemmas]
    else:
        for language in languages:
            keys += _keys_in(language, typed, _FORM if language is home else _FORM_IN_ANOTHER_LANGUAGE, setting.query)
    if not zipf:  # A rare form of a listed word is a real word too.
        zipf = max([0.0, *(home.zipf(lemma.lstrip(LITERAL)) - 1 for lemma in lemmas)])
    zipf = max([zipf, *(language.zipf(typed) for language in languages[1:])])
    stem = key_text(home.stem(lemmas[0] if lemmas else spelling))
    return Reading(word, distinct(keys), zipf, function, False, typed[0].isupper(), home.code, stem)


def stem_of(typed: str, language: Lexicon) -> str:
    return key_text(language.stem(language.spelling(typed)[0]))


def _is_filler(word: str, whole: str, language: Lexicon) -> bool:
    """The e of e-mail, or either half of из-за."""
    return len(word) == 1 or language.profile.lower(whole) in language.function_words


def _keys_in(language: Lexicon, typed: str, weight: float, query: bool) -> Iterator[Key]:
    spelling, zipf = language.spelling(typed)
    lemmas = language.lemmas(spelling)
    only_a_name = bool(lemmas) and all(lemma.startswith(LITERAL) for lemma in lemmas)
    stems = [key_text(language.stem(form)) for form in (lemmas if only_a_name else [spelling, *lemmas])]
    parts = compound_parts(fold(spelling), zipf, language)
    yield from (Key(stem, weight, "form") for stem in stems)
    yield from (Key(PART_MARK + part, _SHARED_PART, "part") for part in parts)
    if not query:
        return
    # A fact of one word may have been read in another language, and a function word is indexed as it is.
    yield from (Key(key_text(fold(lemma.lstrip(LITERAL))), weight, "form") for lemma in lemmas)
    yield from (Key(part, _PART, "part") for part in parts)
    yield from (Key(root, _ROOT, "root") for stem in stems for root in language.row("roots", stem).split())
    if "parts" in language.profile.lists and spelling not in language.function_words:
        yield from (Key(PART_MARK + stem, _WITHIN_A_COMPOUND, "part") for stem in stems)
