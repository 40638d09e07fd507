"""Whether two claims say the same, cannot both be true, or neither."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping

from ...model.advice import Difference
from .reading import Claim, Clause
from .slots import Slot, slots_of
from .values import OPPOSITE_LINKS, changed_value
from .words import (
    AND,
    LINK,
    NAME,
    NUMBER,
    PLAIN,
    PREDICATES,
    QUANTITIES,
    RIVAL,
    SELF,
    SEVERAL,
    TASTE,
    UNIT,
    WHEN,
    Word,
    before_than,
    keys_of,
    texts_outside,
)

SIMILAR = 0.7
NEAR_DUPLICATE = 0.8

_SHORT_CLAIM = 7
_SHARED_IF_LONG = 0.3
_TELLING = frozenset({NAME, NUMBER, WHEN, RIVAL, TASTE, SEVERAL, UNIT})


def overlap(a: Claim, b: Claim) -> float:
    """The share of their words that both have, grammar aside."""
    ours = a.bag
    shared = len(ours.intersection(b.keys))
    return shared / len(ours.union(b.keys)) if shared else 0.0


def conflict(a: Claim, b: Claim) -> Difference | None:
    """How the claims contradict each other, if they do: by a negation or by a changed value."""
    return _conflict(a, slots_of(a), b)


def conflicting(claim: Claim, others: Mapping[int, Claim]) -> set[int]:
    """The ids of those among `others` that contradict the claim."""
    slots = slots_of(claim)
    return {claim_id for claim_id, other in others.items() if _conflict(claim, slots, other)}


def _conflict(a: Claim, slots: list[Slot], b: Claim) -> Difference | None:
    if found := reversal(a, b):
        return found
    ours = [slot for slot in slots if slot.frame[1].issubset(b.keys)]
    theirs = slots_of(b) if ours else []
    changes = (changed_value(one, other) for one in ours for other in theirs if one.frame == other.frame)
    return next(filter(None, changes), None) if are_comparable(a, b) else None


def are_comparable(a: Claim, b: Claim) -> bool:
    """Long texts that meet in a word or two speak of different things, whatever their grammar suggests."""
    shorter = min(len(a.keys), len(b.keys))
    if a.keys == b.keys or not shorter:
        return False
    return _same_tense(a, b) and (shorter <= _SHORT_CLAIM or len(a.bag & b.bag) >= shorter * _SHARED_IF_LONG)


def _same_tense(a: Claim, b: Claim) -> bool:
    return a.clauses[0].past == b.clauses[0].past


def reversal(a: Claim, b: Claim) -> Difference | None:
    """One denies what the other says, or they rank two things in opposite ways."""
    if _denied(a) != _denied(b) and (_denies(a, b) or _denies(b, a)):
        return Difference(texts_outside(a.words, b.bag), texts_outside(b.words, a.bag), negation=True)
    if a.negated == b.negated and len(a.keys) == len(b.keys) and a.bag == b.bag:
        first, second = _passed_over(a), _passed_over(b)
        if first and second and first[0].key != second[0].key and keys_of(first) != keys_of(second):
            chosen = texts_outside(second, keys_of(first)), texts_outside(first, keys_of(second))
            return Difference(*chosen, negation=False)
    return None


def is_duplicate(a: Claim, b: Claim, at_least: float = NEAR_DUPLICATE) -> bool:
    """Whether the claims say the same in nearly the same words."""
    if overlap(a, b) < at_least or a.negated != b.negated or not _same_tense(a, b):
        return False
    if _have_other_subjects(a, b):
        return False
    if a.bag == b.bag:
        return not (_are_swapped(a, b) or _are_swapped(b, a))
    extra_a = [word for word in a.words if word.key and word.key not in b.keys]
    extra_b = [word for word in b.words if word.key and word.key not in a.keys]
    if extra_a and extra_b:
        # In a script without capitals or spaces, any changed word may be a name.
        reworded = all(word.role == PLAIN for word in extra_a + extra_b) and not a.vocabulary.caseless
        return reworded and a.keys[0] == b.keys[0] and len(a.bag & b.bag) >= 6 and conflict(a, b) is None
    longer, extra = (a, extra_a) if extra_a else (b, extra_b)
    return not any(word.role == SEVERAL or (word.role in _TELLING and word.key in longer.keys[:2]) for word in extra)


def adds_nothing(new: Claim, old: Claim) -> bool:
    """Whether storing `new` beside `old` would only repeat it."""
    return new.bag <= old.bag and is_duplicate(new, old, SIMILAR)


def _have_other_subjects(a: Claim, b: Claim) -> bool:
    """English names its subject first."""
    one, other = a.clauses[0].words[:2], b.clauses[0].words[:2]
    if a.vocabulary.code != "en" or not one[0].role == other[0].role == NAME or AND in (one[-1].role, other[-1].role):
        return False
    return one[0].key not in keys_of(other) and other[0].key not in keys_of(one)


def _are_swapped(a: Claim, b: Claim) -> bool:
    """The same words in other roles: "Ann owes Bo" and "Bo owes Ann"; "to Oslo" and "from Oslo"."""
    if a.keys == b.keys:
        links = {word.text for word in a.words if word.role == LINK} ^ {w.text for w in b.words if w.role == LINK}
        return links in OPPOSITE_LINKS or _denied(a) != _denied(b)
    if reversal(a, b):
        return True
    ours, theirs = a.words, b.words
    moved = [at for at, (one, other) in enumerate(zip(ours, theirs, strict=False)) if one.key != other.key]
    if len(ours) != len(theirs) or len(moved) != 2:
        return [word.key for word in ours if word.role == NUMBER] != [w.key for w in theirs if w.role == NUMBER]
    between = ours[moved[0] + 1 : moved[1]]
    return ours[moved[0]].role == ours[moved[1]].role and any(word.role != AND for word in between)


def _denied(claim: Claim) -> list[tuple[str, ...]]:
    return [clause.keys for clause in claim.clauses if clause.negated]


def _denies(denier: Claim, other: Claim) -> bool:
    inflected = denier.vocabulary.code != "en"
    for denial in denier.clauses:
        if not denial.negated:
            continue
        for clause in other.clauses:
            if not clause.negated and clause.past == denial.past and _covers(clause, denial, inflected=inflected):
                return True
    return False


def _covers(clause: Clause, denial: Clause, *, inflected: bool) -> bool:
    """Whether the clause says all that is denied, of the same subject. It may say more."""
    missing = [key for key in denial.keys if key not in clause.keys]
    if not denial.keys or len(missing) > inflected:
        return False
    extra = [word for word in clause.words if word.key and word.key not in denial.keys]
    if missing:  # Negation changes an ending in many languages: mleko, nie mleka.
        names = {word.key for word in denial.words if word.role in _TELLING}
        forms = [word for word in extra if word.role not in _TELLING and _are_forms(word.key, missing[0])]
        if missing[0] in names or not forms:
            return False
        extra.remove(forms[0])
    if not set(clause.setting) <= set(denial.keys):
        return False
    if not extra:
        return True
    bare = len(denial.keys) == 1 and denial.words[0].role != SELF
    if bare or denial.keys[-1] in ("have", "use") or denial.keys == denial.setting:
        return False  # What is denied went unsaid: "but hasn't lately".
    # Words before the last shared one narrow the claim or change its subject: "her sister drinks", "wants to drink".
    last_shared = max((at for at, word in enumerate(clause.words) if word.key in denial.keys), default=0)
    verb = next((at for at, word in enumerate(clause.words) if word.role in PREDICATES), last_shared)
    early = [(at, word) for at, word in enumerate(clause.words[: last_shared + 2]) if word in extra]
    return not any(at < verb or word.role in PREDICATES or _is_compound(clause, at, last_shared) for at, word in early)


def _is_compound(clause: Clause, at: int, last_shared: int) -> bool:
    """To like coffee cake is not to like coffee."""
    word, head = clause.words[at], clause.words[last_shared]
    timely = word.role in QUANTITIES or word.role == RIVAL or word.text in ("day", "week", "weekend")
    return at > last_shared and not timely and head.role not in PREDICATES and not word.text.endswith("ly")


def _are_forms(one: str, other: str) -> bool:
    one, other = unicodedata.normalize("NFD", one), unicodedata.normalize("NFD", other)
    root = max(3, min(len(one), len(other)) - 2)
    return one[:root] == other[:root]


def _passed_over(claim: Claim) -> list[Word]:
    words = claim.words
    return [word for word in words[len(before_than(words)) :] if word.key]
