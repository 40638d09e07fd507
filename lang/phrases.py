"""What kind of thing a message says: small talk, or something about its writer."""

from __future__ import annotations

from functools import cache

from .folding import fold
from .lexicon import Lexicon, languages_in, lexicon
from .terms import Term
from .tokens import Kind, tokenise, units

_LONGEST_SMALL_TALK = 200
_LONGEST_PHRASE = 12

_Phrase = tuple[str, ...]


def is_small_talk(text: str) -> bool:
    """Whether a message holds only greetings, thanks and the like, or no word at all.

    Function words may join them ("thanks for that") unless they ask something ("ok, and when?", "hi, who am I").
    """
    if len(text) > _LONGEST_SMALL_TALK:
        return not any(character.isalnum() for character in text)
    if text.isascii() and not _may_be_small_talk(max(text.lower().split(), key=len, default="").strip(".,!?")):
        return False
    words, scripts = _words(text)
    asks = any(mark in text for mark in "?？؟")
    codes = [code for script in scripts for code in languages_in(script) if all(w in _vocabulary(code) for w in words)]
    return not words or any(_is_small_talk_in(code, words, asks) for code in codes)


def means_self(term: Term, text: str) -> bool:
    """Whether this term of `text` says I, my, we or our, as a word or by its ending."""
    language = lexicon(term.language)
    if not term.function and not language.profile.self_suffixes:
        return False
    word, zipf = language.spelling(text[term.start : term.end])
    if not term.function:
        return _has_self_suffix(word, zipf, language)
    before, after = text[term.start - 1 : term.start], text[term.end : term.end + 2]
    if language.endings and (before.isalpha() or after.strip().isdigit()):
        return False  # The same syllables close Korean words, and 제 also makes an ordinal.
    return word in language.self_words


def _may_be_small_talk(word: str) -> bool:
    """One word rules out most messages, before they are cut up."""
    return not word.isalpha() or any(word in _vocabulary(code) for code in languages_in("LATIN"))


def _is_small_talk_in(code: str, words: _Phrase, asks: bool) -> bool:
    phrases, fillers = _phrases(code), _fillers(code)
    # For each length of the message's start that can be read so, whether a phrase was part of it.
    greeted = {0: False}
    for start in range(len(words)):
        if start not in greeted:
            continue
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            if words[start:end] in phrases:
                greeted[end] = True
            elif not asks and "".join(words[start:end]) in fillers:
                greeted[end] = greeted.get(end, False) or greeted[start]
    return greeted.get(len(words), False)


def _words(text: str) -> tuple[_Phrase, set[str]]:
    """The folded words, each letter of an unspaced script as one, and their scripts."""
    tokens = [token for token in tokenise(text) if token.kind is not Kind.EMOJI]
    pieces = (piece for token in tokens for piece in (units(token.text) if token.kind is Kind.RUN else [token.text]))
    return tuple(map(fold, pieces)), {token.script for token in tokens}


@cache
def _vocabulary(code: str) -> str:
    """All that small talk can be made of, as one text: nearly every message is ruled out by it, unparsed."""
    profile, english = lexicon(code).profile, lexicon("en").profile
    return fold(" ".join((profile.small_talk, profile.function_words, profile.endings, english.small_talk)))


@cache
def _phrases(code: str) -> frozenset[_Phrase]:
    own = frozenset(_words(phrase)[0] for phrase in lexicon(code).profile.small_talk.split(","))
    return own if code == "en" else own | _phrases("en")  # Everyone says "ok".


@cache
def _fillers(code: str) -> frozenset[str]:
    language = lexicon(code)
    return frozenset(map(fold, (language.function_words - language.self_words) | language.endings))


def _has_self_suffix(word: str, zipf: float, language: Lexicon) -> bool:
    """Only where a much commoner word is left: kedim is "my cat", but eğitim is a word of its own."""
    bases = [word.removesuffix(suffix) for suffix in language.profile.self_suffixes.split() if word.endswith(suffix)]
    if not bases or word.startswith(tuple(language.profile.articles.split())):
        return False
    # The last letter may have changed under the suffix: köpek, köpeğim.
    bases += [lemma for lemma in language.lemmas(word) for base in bases if lemma[:-1] == base[:-1]]
    return any(len(base) >= 2 and language.zipf(base) > max(zipf + 0.5, 3.5) for base in bases)
