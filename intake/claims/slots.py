"""The places in a claim that hold one value at a time.

"Greta lives in Oslo" fills the slot (greta, place) with Oslo. "Greta likes Oslo" fills none.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from .reading import Claim, Clause
from .words import (
    AND,
    ATTRIBUTE,
    HEADS,
    IS,
    LABEL,
    LINK,
    MANY,
    NAME,
    NUMBER,
    ONE,
    ONE_NAME,
    PLAIN,
    PREDICATES,
    QUANTITIES,
    RIVAL,
    SELF,
    SEVERAL,
    TASTE,
    THAN,
    THE,
    UNIT,
    VERB,
    WHEN,
    A,
    Word,
)

Frame = tuple[str, frozenset[str]]  # What is asked, and the keys of what it is asked about.

QUANTITY = "quantity"
_ENDS_A_VALUE = frozenset({LINK, AND, THAN, IS})
# To run on port 80 is to be on port 80, and next Monday is a Monday.
_BESIDE_A_QUANTITY = frozenset({"place", "run", "listen", "platform", "next", "other"})
_CHOICES = frozenset({NAME, RIVAL, TASTE})
_ADJECTIVE_ENDINGS = ("ed", "ful", "ous", "able", "ible", "less")
_NOUNS = frozenset({PLAIN, ATTRIBUTE, SEVERAL, LABEL})
_UNREMARKABLE = _NOUNS | {SELF, THE, A, LINK, AND, UNIT}


@dataclass(slots=True)
class Slot:
    frame: Frame
    value: list[Word]
    rest: list[Word]  # What the clause goes on to say, which may be a condition: "on weekdays".
    firm: bool = False  # The verb itself allows one value, so the rest matters little.
    loose_words: bool = False  # Ordinary words count as a value, not only names, numbers and rivals.
    lead: Word | None = None  # The word before the value.
    stated: bool = False  # The value is what the subject "is".


def slots_of(claim: Claim) -> list[Slot]:
    return [slot for clause in claim.clauses if not clause.negated for slot in _Walk(clause, claim).slots()]


def _describes(value: list[Word], rest: list[Word]) -> bool:
    """Whether the words say what a thing is like, not which it is: "the main branch is protected"."""
    endings = (*_ADJECTIVE_ENDINGS, "ing") if rest else _ADJECTIVE_ENDINGS
    return value[-1].role == PLAIN and value[-1].text.endswith(endings)


class _Walk:
    """Goes through a clause once, keeping what has been said so far."""

    def __init__(self, clause: Clause, claim: Claim) -> None:
        self.clause = clause
        self.words = clause.words
        self.vocabulary = claim.vocabulary
        self.before = list(clause.setting)
        self.verb: Word | None = None

    def slots(self) -> Iterator[Slot]:
        words, resume = self.words, 0
        for at, word in enumerate(words):
            role = word.role
            if role in _UNREMARKABLE:
                pass
            elif role == THAN:
                return
            elif role in PREDICATES:
                if role == IS or not self._is_open_ended():
                    self.verb = word
                    yield from self._after_verb(at)
            elif at < resume or self._is_open_ended():
                pass
            elif role == NAME:
                if at == 2 and words[0].role == SELF and (words[1].role == SEVERAL or words[1].group == "kin"):
                    self.before.pop()  # "My daughter Liv" is the Liv of other facts.
                elif at > 1 and not words[at - 1].key:
                    yield from self._named_circumstance(at)
            elif role in QUANTITIES:
                resume = self._end_of_quantity(at)
                yield from self._quantity(at, resume)
            elif role == RIVAL or (role == TASTE and self._is_a_choice(word)):
                yield from self._rival(at)
            if word.key:
                self.before.append(word.key)

    def _is_open_ended(self) -> bool:
        return self.verb is not None and self.verb.role == MANY

    def _is_a_choice(self, taste: Word) -> bool:
        """A person uses many languages; a project is taken to use one."""
        return "prefer" in self.before or (taste.group == "coding" and {"project", "use"}.issubset(self.before))

    def _is_one_of_several(self, at: int) -> bool:
        """Whoever has a meeting on Tuesday, or a dog called Max, may have another."""
        return "have" in self.before and any(word.role == A for word in self.words[:at])

    def _after_verb(self, at: int) -> Iterator[Slot]:
        verb = self.words[at]
        if verb.role == IS:
            yield from self._after_is(at)
        elif verb.role in (ONE, ONE_NAME):
            yield from self._relation(at)
        elif verb.role == HEADS and at and all(word.role == NAME for word in self.words[:at]):
            led = frozenset(word.key for word in self.words[at:] if word.key)
            yield Slot((HEADS, led), self.words[:at], [], firm=True)
        elif verb.role == VERB and verb.key in ("use", "prefer"):
            yield from self._choice(at)

    def _value_after(self, at: int) -> tuple[Word | None, list[Word], list[Word]]:
        """The preposition, the value and the rest."""
        words, start, link = self.words, at + 1, None
        while start < len(words) and not words[start].key:
            link = words[start] if words[start].role == LINK else link
            start += 1
        end = start
        while end < len(words) and words[end].role not in _ENDS_A_VALUE:
            end += 1
        return link, words[start:end], words[end:]

    def _relation(self, at: int) -> Iterator[Slot]:
        verb = self.words[at]
        link, value, rest = self._value_after(at)
        subject = frozenset(self.before)
        if not value or (verb.key == "place" and link and not link.group) or self._is_one_of_several(at):
            return
        # "The name of the cat is Tom" and "the cat is called Tom" ask the same.
        if verb.key == "name" and (copula := next((i for i, word in enumerate(rest) if word.role == IS), -1)) >= 0:
            subject |= {word.key for word in (*value, *rest[:copula]) if word.key}
            link, value, rest = self._value_after(len(self.words) - len(rest) + copula)
        placed = verb.key != "place" or link is not None or self.vocabulary.caseless or " " in verb.text
        yield Slot((verb.key, subject), value, rest, firm=True, loose_words=verb.role == ONE and placed, lead=link)
        if verb.key == "job" and rest and rest[0].text in ("at", "for"):
            yield Slot(("employer", subject), self._value_after(len(self.words) - len(rest))[1], [], firm=True)

    def _after_is(self, at: int) -> Iterator[Slot]:
        link, value, rest = self._value_after(at)
        if not value or value[0].role in PREDICATES or not self.before or not at:
            return
        subject = {word.role for word in self.words[:at]}
        by_a_mark = not self.words[at].text[0].isalpha()
        if by_a_mark and ATTRIBUTE not in subject and (at == 1 or any(word.role in PREDICATES for word in value)):
            return  # A heading, as in "Note: Ann likes tea".
        described = by_a_mark or THE in subject or SELF in subject or not subject.isdisjoint(_NOUNS)
        a_thing = described and not self._is_about_one_of_several(at)
        if link is not None:
            if link.group == "place" and a_thing and value[0].role not in QUANTITIES:
                yield Slot(("place", frozenset(self.before)), value, rest, firm=True, loose_words=True, lead=link)
        elif ATTRIBUTE in subject and not _describes(value, rest):
            yield Slot((IS, frozenset(self.before)), value, rest, firm=True, loose_words=True, stated=True)
        elif a_thing and value[0].role not in (PLAIN, NUMBER) and any(word.role in _CHOICES for word in value):
            yield Slot((IS, frozenset(self.before)), value, rest, firm=True, stated=True)

    def _is_about_one_of_several(self, at: int) -> bool:
        """A sister may be one of several; a client meeting is not a client."""
        return any(word.role == SEVERAL and after.role != PLAIN for word, after in pairwise(self.words[: at + 1]))

    def _choice(self, at: int) -> Iterator[Slot]:
        """One thing is used for one purpose: "uses Vim as the editor"."""
        _, value, rest = self._value_after(at)
        if value and rest and (rest[0].group in ("as", "for") or (rest[0].role == LINK and self._verb_is("prefer"))):
            purpose = frozenset([*self.before, *(word.key for word in rest if word.key)])
            loose = rest[0].group == "as" or (self._verb_is("prefer") and len(value) == 1)
            yield Slot((self.words[at].key, purpose), value, [], firm=True, loose_words=loose)

    def _verb_is(self, key: str) -> bool:
        return self.verb is not None and self.verb.key == key

    def _named_circumstance(self, at: int) -> Iterator[Slot]:
        """A thing is done in one place, or by one party: "Ravi teaches at Durham"."""
        start = at - 2 if self.words[at - 1].role == THE else at - 1
        link = self.words[start]
        of_a_thing = self.words[0].role == THE and (link.group == "to" or link.text == "with")
        if not (link.group in ("place", "by") or of_a_thing) or not self.before:
            return
        if self.vocabulary.code != "en" and not (self.verb and self.verb.role == VERB):
            return  # Only English shows the tense of an unlisted verb.
        if self.verb is not None and (self.verb.role == ONE or self.verb.key in ("have", "use", "need")):
            return
        # What happened in one place may have happened in another too.
        happened = self.clause.past or (self.verb is None and any(w.text.endswith("ed") for w in self.words[:start]))
        if (link.group == "by" or not happened) and self._is_past_the_subject(start + 1, at + 1):
            _, value, rest = self._value_after(start - 1)
            yield Slot((link.group, frozenset(self.before)), value, rest, lead=link)

    def _end_of_quantity(self, at: int) -> int:
        """A quantity runs on over small words: "Monday at 3pm", "12th of March"."""
        end = at + 1
        for ahead in range(at + 1, len(self.words)):
            word = self.words[ahead]
            if word.role in QUANTITIES and (ahead == end or self._continues(end - 1, ahead)):
                end = ahead + 1
            elif word.key or word.role == IS:
                break
        return end

    def _continues(self, last: int, ahead: int) -> bool:
        return WHEN in (self.words[last].role, self.words[ahead].role) or self.words[last + 1].role == AND

    def _quantity(self, at: int, end: int) -> Iterator[Slot]:
        words = self.words
        start = at - 1 if at and words[at - 1].group == "money" else at
        lead = words[start - 1] if start else None
        if lead and lead.role == LINK and self._is_one_of_several(at):
            return
        about = frozenset(self.before[: len(self.before) - (at - start)]) - _BESIDE_A_QUANTITY
        stated = self.verb is not None and self.verb.role in (IS, ONE)
        if (about or (stated and words[0].role == SELF)) and self._is_past_the_subject(start, end):
            yield Slot((QUANTITY, about), words[start:end], words[end:], lead=lead, stated=stated)

    def _rival(self, at: int) -> Iterator[Slot]:
        if self._is_past_the_subject(at, at + 1):
            versioned = at + 1 < len(self.words) and self.words[at + 1].role == NUMBER
            rest = self.words[at + 1 + versioned :]
            # A data scientist and a product manager differ in their trade, whatever the word before it.
            described = self.words[at].group == "trade" and at > 2 and self.words[at - 2].role == A
            about = self.before[:-1] if described else self.before
            yield Slot((self.words[at].group, frozenset(about)), [self.words[at]], rest)

    def _is_past_the_subject(self, start: int, end: int) -> bool:
        """Whether these words say something of the subject, or only tell which one it is: "room 12 has"."""
        words = self.words
        if self.verb is not None:
            return self.verb.role == IS or not any(word.role == IS for word in words[end:])
        if not start or not self.before or words[start - 1].role == LABEL:
            return False
        if words[start].role == NUMBER and end < len(words) and words[end].role == AND:
            return False  # "Route 41, the freeway, runs north".
        if not self.vocabulary.caseless and any(word.role in PREDICATES for word in words[end:]):
            return False
        if words[0].role == SELF and words[0].text != "user's":
            return True
        if words[start - 1].role == LINK or words[end - 1].role in (UNIT, WHEN) or words[start].group == "state":
            return not any(word.role == IS for word in words[end:])
        if self.vocabulary.code == "en":  # An unlisted verb shows by its ending.
            return any(word.role == PLAIN and word.text.endswith(("s", "ed")) for word in words[1:start])
        return len(self.before) > 1 and not any(word.role == IS for word in words[end:])
