"""A text's terms: cut it up, tell the language of each script in it, and read each word."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache

from .detection import Setting, detect
from .identifiers import read_identifier
from .lexicon import lexicon
from .terms import Analysis, Key, Term
from .tokens import Kind, Token, tokenise
from .words import read_spaced

ANALYSER_VERSION = 1  # Raise it when a fact's keys change, and stores index their facts again.

# An English word in another script's sentence is usually a name, so it counts for less than a word of that script.
_LATIN_VOTE = 0.4
_NAMESAKE_ZIPF = 4.5


@lru_cache(maxsize=2)  # A new fact is read for the index, and at once again for the advice.
def analyse_fact(text: str, main_language: str = "en") -> Analysis:
    """The terms to index. `main_language` is taken where the text itself does not tell."""
    return _analyse(text, (main_language,), query=False)


def analyse_query(text: str, languages: Collection[str] = ("en",)) -> Analysis:
    """The terms to look up, with keys for each of the store's `languages` that a word may be in."""
    return _analyse(text, languages, query=True)


def read_word(word: str, language: str) -> Term:
    """One word, not empty, as a fact in `language` would hold it."""
    tokens = tokenise(word)
    if len(tokens) == 1 and tokens[0].kind is Kind.RUN:
        from .unspaced import read_uncut

        return read_uncut(word, language).at(0, len(word))
    return read_spaced(word, "", Setting(language)).at(0, len(word))


def _analyse(text: str, expected: Collection[str], query: bool) -> Analysis:
    tokens = tokenise(text)
    by_script: dict[str, list[Token]] = {}
    for token in tokens:
        by_script.setdefault(token.script, []).append(token)
    settings = {script: detect(script, its_tokens, expected, query) for script, its_tokens in by_script.items()}

    terms: list[Term] = []
    for position, token in enumerate(tokens):
        setting = settings[token.script]
        if token.kind is Kind.WORD:
            term = read_spaced(token.text, token.whole, setting).at(token.start, token.end)
            if term.function and term.capitalised and _is_namesake(text, tokens, position, term.language):
                term = term._replace(keys=term.keys[:1], stem=term.word, function=False, zipf=_NAMESAKE_ZIPF)
            terms.append(term)
        elif token.kind is Kind.IDENTIFIER:
            terms.append(read_identifier(token.text, setting).at(token.start, token.end))
        elif token.kind is Kind.RUN:
            from .unspaced import read_run

            terms += read_run(token, setting)
        else:
            terms.append(_read_emoji(token))
    language = _main_language(by_script, settings) or min(expected, default="en")
    return Analysis(tuple(term for term in terms if term.word), language)


def _read_emoji(token: Token) -> Term:
    """It can be searched for, but is not what a message is about."""
    keys = (Key(token.text, 1.0, "exact"),)
    return Term(token.text, token.start, token.end, keys, 0, function=True, identifier=False, capitalised=False)


def _is_namesake(text: str, tokens: Sequence[Token], position: int, code: str) -> bool:
    """Tell "in May" and "Will drives" from "May I" and "A dog"."""
    language, token = lexicon(code), tokens[position]
    if token.text not in language.namesakes or token.whole:
        return False
    following = tokens[position + 1].text if position + 1 < len(tokens) else ""
    if len(token.text) > 1 and token.text.isupper():
        return not (len(following) > 1 and following.isupper())
    if position and not text[tokens[position - 1].end : token.start].strip(" ,("):
        return True
    return len(token.text) > 1 and following.lower() not in language.function_words


def _main_language(by_script: dict[str, list[Token]], settings: dict[str, Setting]) -> str:
    def votes(script: str) -> float:
        letters = sum(len(token.text) for token in by_script[script] if token.kind is not Kind.IDENTIFIER)
        return letters * (_LATIN_VOTE if script == "LATIN" else 2 if script in ("CJK", "HANGUL") else 1)

    scripts = [script for script, setting in settings.items() if setting.language]
    return settings[max(scripts, key=votes) if len(scripts) > 1 else scripts[0]].language if scripts else ""
