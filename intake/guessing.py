"""Guess the names in a fact. A missed name is still found by its words; a junk one stays to annoy.

After a change here, raise `NAME_RULES_VERSION` in memory/upkeep.py, and stores redo their guessed links.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from ..lang import analyse_fact
from ..model.limits import NAME_CHARS
from .not_names import (
    GERMAN_DETERMINERS,
    GERMAN_SIGNS,
    INFLECTED_OPENERS,
    NEVER_IN_A_NAME,
    OPENERS,
    SET_PHRASES,
    TITLES,
)
from .patterns import CODE, QUOTED, SINGLE_QUOTED, UNSPACED, URL, blanked, compiled

_READ_CHARS = 2000  # Older writers stored texts of any length.
_LONGEST_RUN = 5
_LONGEST_QUOTE = 4

_CAPITAL = "A-ZÀ-ÖØ-ÞĀ-ɏΑ-ΩЀ-ЯḀ-ỹ"  # Wider than the capitals; `_runs` makes sure.
_LETTER = rf"[^\W\d_{UNSPACED}]"
_INSIDE = rf"[^\W{UNSPACED}]"
_WORD = rf"(?:[OD]['’](?=[A-Z]))?[{_CAPITAL}]{_LETTER}*(?:-[{_CAPITAL}]{_LETTER}+)*(?!{_INSIDE}|[/\\@=+#]|[.-]\w)"
_ABBREVIATION = r"(?:Dr|Mrs?|Ms|Prof|St|[A-Z])\."
_PARTICLE = "(?:van der|van den|van|von|da|de la|de|del|di|dos|bin|ibn|al)"
_RUN = (
    rf"(?<!{_INSIDE})(?<![/\\.@#$=-])(?:{_ABBREVIATION}|{_WORD})"
    rf"(?: (?:{_PARTICLE} )?(?:{_ABBREVIATION}(?= )|{_WORD}))+"
)
_AKA = r"(?i),? \(?(?:aka|a\.k\.a\.?|also known as|он же|она же) "
_TERM = r"\w[\w+#-]*(?:\.\w+)*"
_SPEECH = (
    r"(?i)\b(?:says?|said|saying|repl(?:y|ies|ied)|answers?|wr[io]tes?|asks?|asked|types?|prints?|shows?|reads|words?"
    r"|phrases?|message|error|with|сказал\w*|говорит|пишет|отвечает|слов[оа]|sagt\w*|dice|dit)\W*$"
)
_GERMAN_NOUN = r"(?:ung|heit|keit|schaft|tion|tät|nis|tag|zeit|arzt|ärztin|ische)(?:en)?$"


@dataclass(frozen=True, slots=True)
class Guess:
    names: tuple[str, ...]  # With the first name of each "aka", not the second.
    akas: tuple[tuple[str, str], ...]  # A name and its alias.


def guess(text: str) -> Guess:
    """Runs of capitalised words, short quoted terms, and both sides of "X aka Y".

    >>> guess("Ask Greta Lindqvist about The Kubernetes cluster.").names
    ('Greta Lindqvist',)
    """
    prose = unicodedata.normalize("NFC", text[:_READ_CHARS])
    if "`" in prose or "://" in prose:
        prose = blanked(prose, f"{CODE}|{URL}")
    akas = tuple(_akas(prose))
    seen = {alias.casefold() for _, alias in akas}
    names = []
    quoted = list(_quoted_names(prose))
    runs = (run for run in _capitalised_names(prose) if not any(run in term for term in quoted))
    for name in (*(name for name, _ in akas), *runs, *quoted):
        if name.casefold() not in seen and 2 <= len(name) <= NAME_CHARS:
            seen.add(name.casefold())
            names.append(name)
    return Guess(tuple(names), akas)


def is_german(text: str) -> bool:
    """German capitalises every noun, so capitals say less there."""
    return not GERMAN_SIGNS.isdisjoint(text.lower().split())


def _capitalised_names(prose: str) -> Iterator[str]:
    for match in compiled(_RUN).finditer(prose):
        if match[0].count(" ") > _LONGEST_RUN + 1:  # A heading.
            continue
        for words in _runs(match):
            capitalised = [word for word in words if word[0].isupper()]
            name = " ".join(words)
            if 2 <= len(capitalised) <= _LONGEST_RUN and not name.isupper() and name.lower() not in SET_PHRASES:
                yield name


def _runs(match: re.Match[str]) -> Iterator[list[str]]:
    """The stretches of a match that are left between the words that no name holds."""
    words, before = match[0].split(), match.string[: match.start()]
    if is_german(match.string) and _are_german_nouns(before.split()[-2:], words):
        return
    if " ".join(words[:2]).lower() in SET_PHRASES:
        del words[:2]
    elif _starts_a_sentence(before) and _opens_sentences(words[0].lower()):
        del words[0]
    run: list[str] = []
    for word in (*words, "I"):
        if (word[0].isupper() and word.lower() not in NEVER_IN_A_NAME) or (run and word.islower() and word.isascii()):
            run.append(word)
        else:
            while run and (run[-1].islower() or run[-1].endswith(".")):
                run.pop()
            yield run
            run = []


def _starts_a_sentence(before: str) -> bool:
    last = before.rstrip(" ")[-1:]
    return not last.isalnum() and last != ","


def _opens_sentences(word: str) -> bool:
    return word in OPENERS or compiled(INFLECTED_OPENERS).fullmatch(word) is not None


def _are_german_nouns(before: list[str], words: list[str]) -> bool:
    """Whether capitals come from grammar: "eine Tasse Kaffee", "der neuen Kollegin Blumen"."""
    if words[0].lower().rstrip(".") in TITLES:
        return False
    if before and before[-1].islower() and before[-1].endswith(("e", "en", "er", "es")):
        before = [*before, before[0]] if before[0].lower() in GERMAN_DETERMINERS else before
    leads = [*before[-1:], words[0]]
    counted = any(word.lower() in GERMAN_DETERMINERS or word.isdigit() for word in leads)
    return counted or "von" in words or any(compiled(_GERMAN_NOUN).search(word) for word in words)


def _quoted_names(prose: str) -> Iterator[str]:
    for match in compiled(f"{QUOTED}|{SINGLE_QUOTED}").finditer(prose):
        term = match[0][1:-1].strip().rstrip(".,")
        spoken = compiled(_SPEECH).search(prose[max(0, match.start() - 20) : match.start()])
        if _is_a_term(term) and not spoken:
            yield term


def _is_a_term(term: str) -> bool:
    """Whether quoted words name something, as against a remark, a command or a value."""
    words = term.lower().split()
    if not 0 < len(words) <= _LONGEST_QUOTE or not compiled(r"\.?[^\W\d_](?:[^\W_]|[ .&'’+#-])+").fullmatch(term):
        return False
    if compiled(rf" -|^[vV]\d|[{UNSPACED}]{{11}}").search(term) or " ".join(words) in SET_PHRASES:
        return False
    grammar = [word.function or word.word in NEVER_IN_A_NAME for word in analyse_fact(term).terms]
    titled = term.split()[-1][0].isupper() or term.lower() == term.upper()
    return not all(grammar) and (titled or not any(grammar))


def _akas(prose: str) -> Iterator[tuple[str, str]]:
    for match in compiled(_AKA).finditer(prose):
        name = _name_before(prose[max(0, match.start() - 2 * NAME_CHARS) : match.start()])
        alias = _name_after(prose[match.end() :])
        if name.casefold() != alias.casefold() and all(_may_be_a_side(side) for side in (name, alias)):
            yield name, alias


def _may_be_a_side(name: str) -> bool:
    plain = compiled(r"[^,=/\\|]*[^\W\d_][^,=/\\|]*").fullmatch(name)
    return 2 <= len(name) <= NAME_CHARS and bool(plain) and name.lower() not in NEVER_IN_A_NAME


def _name_before(text: str) -> str:
    if quoted := compiled(f"(?:{QUOTED}|{SINGLE_QUOTED})$").search(text):
        return quoted[0][1:-1].strip()
    if names := [name for name in _capitalised_names(text) if text.endswith(name)]:
        return names[-1]
    word = compiled(rf"(?<![^\s(]){_TERM}$").search(text)
    return word[0] if word else ""


def _name_after(text: str) -> str:
    if quoted := compiled(f"{QUOTED}|{SINGLE_QUOTED}").match(text):
        return quoted[0][1:-1].strip().rstrip(".,")
    text = compiled("^[Tt]he ").sub("", text)
    # Words in lower case are the alias only if punctuation shows where it ends.
    found = (
        compiled(_RUN).match(text)
        or compiled(r"[a-z]+(?: [a-z]+){1,2}(?=[,)])").match(text)
        or compiled(rf"{_TERM}(?![\w/\\=@])").match(text)
    )
    return found[0] if found else ""
