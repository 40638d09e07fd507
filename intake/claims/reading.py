"""A text as clauses, each in the order subject, verb, value."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass

from .lexicon import lexicon_for
from .words import (
    AND,
    ATTRIBUTE,
    IS,
    LINK,
    NAME,
    NOT,
    ONE,
    PLAIN,
    PREDICATES,
    QUANTITIES,
    SELF,
    STOP,
    THE,
    Vocabulary,
    Word,
)

_READ_CHARS = 1000  # Older writers stored texts of any length.
_OPENS_A_CLAUSE = PREDICATES | {NOT}
_COPULA = Word("is", IS, "")


@dataclass(slots=True)  # Not frozen, which would make each four times as slow to build.
class Clause:
    setting: tuple[str, ...]  # The keys that it inherits from the clauses before it.
    words: list[Word]
    keys: tuple[str, ...]  # The setting, then its own.
    negated: bool
    past: bool


@dataclass(slots=True)
class Claim:
    clauses: tuple[Clause, ...]
    keys: tuple[str, ...]  # Of every word that is not grammar, in order.
    negated: bool  # In any clause.
    vocabulary: Vocabulary

    @property
    def bag(self) -> frozenset[str]:
        # Not kept: a set takes more memory than all the rest of a claim.
        return frozenset(self.keys)

    @property
    def words(self) -> list[Word]:
        return [word for clause in self.clauses for word in clause.words]


def read(text: str) -> Claim:
    text = text[:_READ_CHARS]
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("’", "'")
    lexicon = lexicon_for(text)
    clauses: list[Clause] = []
    keys: tuple[str, ...] = ()
    negated = False
    for words in _split(lexicon.words(text)):
        words = _in_order(words, lexicon.vocabulary)
        own = tuple([word.key for word in words if word.key])
        setting = _subject(clauses[0]) if clauses and words[0].role in _OPENS_A_CLAUSE else keys
        roles = [word.role for word in words]
        past = IS in roles and words[roles.index(IS)].group == "past" and "born" not in own
        clauses.append(Clause(setting, words, setting + own, NOT in roles, past))
        negated = negated or NOT in roles
        keys += own
    return Claim(tuple(clauses), keys, negated, lexicon.vocabulary)


def other_verbs(text: str, claim: Claim) -> tuple[str, ...]:
    """Other ways to say the claim's verb, if it takes one value: "moved to" for "lives"."""
    verb = next((word for word in claim.words if word.role == ONE), None)
    return lexicon_for(text).synonyms(verb) if verb else ()


def _split(words: list[Word]) -> list[list[Word]]:
    """Cut at a stop, and at "and" or a comma if a verb comes next."""
    pieces, start = [], 0
    for at in [at for at, word in enumerate(words) if word.role == STOP or word.role == AND]:
        if words[at].role == STOP or _opens_a_clause(words, start, at):
            pieces.append(words[start:at])
            start = at + 1
    pieces.append(words[start:])
    return [piece for piece in pieces if piece]


def _opens_a_clause(words: list[Word], start: int, at: int) -> bool:
    if at + 1 == len(words) or not any(word.role in PREDICATES for word in words[start:at]):
        return False
    return words[at + 1].role in _OPENS_A_CLAUSE or any(word.role == IS for word in words[at + 1 : at + 7])


def _subject(clause: Clause) -> tuple[str, ...]:
    verb = next((at for at, word in enumerate(clause.words) if word.role in PREDICATES), len(clause.words))
    return tuple(word.key for word in clause.words[:verb] if word.key)


def _in_order(words: list[Word], vocabulary: Vocabulary) -> list[Word]:
    if vocabulary.verb_last:
        return _verb_before_value(words)
    if vocabulary.verb_first and words[0].role in PREDICATES:
        value = next((at for at, word in enumerate(words) if word.role == LINK), min(2, len(words)))
        return [*words[1:value], words[0], *words[value:]]
    if words[0].role == LINK:
        return _subject_first(words)
    return _role_before_holder(words) if words[0].role == NAME else words


def _subject_first(words: list[Word]) -> list[Word]:
    """Turn "On weekdays, Ann gets up at six" into "Ann gets up at six on weekdays"."""
    for at, word in enumerate(words[:-1]):
        if word.role in PREDICATES:
            break
        if word.role in (AND, SELF, THE) and words[at - 1].key and at > 1 and not word.group:
            return [*words[at + (word.role == AND) :], *words[:at]]
    return words


def _role_before_holder(words: list[Word]) -> list[Word]:
    """Turn "Dana is the team's lead" into "the team's lead is Dana"."""
    at = 1
    while at < len(words) and words[at].role == NAME:
        at += 1
    if len(words) < at + 3 or words[at].role != IS:
        return words
    definite = words[at + 1].role in (THE, SELF) or words[at + 2].group == "owner"
    return [*words[at + 1 :], words[at], *words[:at]] if definite else words


def _verb_before_value(words: list[Word]) -> list[Word]:
    """Move a closing verb to after the topic marker or, without one, to before the last thing named."""
    end = len(words)
    while end and words[end - 1].role in _OPENS_A_CLAUSE:
        end -= 1
    body, verbs = words[:end], sorted(words[end:], key=lambda word: word.role != IS)
    topic = next((at + 1 for at, word in enumerate(body) if word.role in (IS, ONE)), 0)
    if topic:
        return [*body[:topic], *verbs, *body[topic:]]
    start = max(end - 1, 0)
    while start > 1 and body[start].role != PLAIN and _belong_together(body[start - 1], body[start]):
        start -= 1
    unspoken = not verbs and any(word.role == ATTRIBUTE for word in body[:start])
    return [*body[:start], *([_COPULA] if unspoken else verbs), *body[start:]]


def _belong_together(first: Word, second: Word) -> bool:
    return first.role == second.role or {first.role, second.role} <= QUANTITIES
