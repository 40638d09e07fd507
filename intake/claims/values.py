"""Whether two values of one slot disagree."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from ...model.advice import Difference
from .lexicon import products
from .slots import QUANTITY, Slot
from .words import (
    AND,
    IS,
    LINK,
    NAME,
    NUMBER,
    PLAIN,
    RIVAL,
    TASTE,
    THAN,
    UNIT,
    WHEN,
    Word,
    before_than,
    keys_of,
    texts_outside,
)

OPPOSITE_LINKS = ({"to", "from"}, {"until", "from"}, {"before", "after"}, {"in", "under"}, {"on", "under"})

_OPTIONAL_UNITS = ("money", "clock", "age")
_VAGUE_OR_NAMED = ("place", "born", "employer", IS)  # One lives in a flat and in Oslo; a database is slow and Postgres.
_SECONDS = {"second": 1, "minut": 60, "hour": 3600, "day": 86_400, "week": 604_800}


def changed_value(a: Slot, b: Slot) -> Difference | None:
    """How two slots of one frame disagree, if they do."""
    rest_a, rest_b = keys_of(_condition(a)), keys_of(_condition(b))
    if not (rest_a <= rest_b or rest_b <= rest_a) and (not a.firm or _are_rival_conditions(a, b)):
        return None
    if a.frame[0] == QUANTITY and not _count_the_same(a, b):
        return None
    ours, theirs = _by_kind(a), _by_kind(b)
    said_a, said_b = keys_of(a.value) | keys_of(before_than(a.rest)), keys_of(b.value) | keys_of(before_than(b.rest))
    differing = [kind for kind in ours.keys() & theirs.keys() if ours[kind] - said_b and theirs[kind] - said_a]
    # "Swims on Monday at 7" and "on Thursday at 18" are two lines of a timetable.
    if not differing or (len(differing) > 1 and "weekday" in differing and not a.stated):
        return None
    if _are_one_value(a.value, b.value) or _are_one_value(b.value, a.value):
        return None
    return Difference(texts_outside(a.value, said_b), texts_outside(b.value, said_a), negation=False)


def _condition(slot: Slot) -> Sequence[Word]:
    """The rest of the clause, up to where it turns to something else."""
    return next((slot.rest[:at] for at, word in enumerate(slot.rest) if word.role in (AND, THAN)), slot.rest)


def _are_rival_conditions(a: Slot, b: Slot) -> bool:
    """One may live here in summer and there in winter. A name in that place is more of the address."""
    return a.rest[0].text == b.rest[0].text and not any(word.role == NAME for word in (*a.rest, *b.rest))


def _count_the_same(a: Slot, b: Slot) -> bool:
    """Two children and three cats are no rival counts, nor are "from 9" and "to 17"."""
    if a.lead and b.lead and a.lead.role == b.lead.role == LINK and {a.lead.text, b.lead.text} in OPPOSITE_LINKS:
        return False
    ours, theirs = _counted(a), _counted(b)
    if a.stated and len(a.frame[1]) > 1 and not (a.rest and b.rest) and a.value[-1].role == b.value[-1].role:
        return True  # The subject says what is counted: "the line limit is 88", "is 120 characters".
    return ours == theirs or {ours, theirs} in ({"", unit} for unit in _OPTIONAL_UNITS)


def _counted(slot: Slot) -> str:
    if unit := next((word.group for word in slot.value if word.role == UNIT), ""):
        return unit
    noun = slot.rest[0].key if slot.rest and slot.value[-1].role == NUMBER else ""
    return "duration" if noun in ("day", "week") else noun


def _are_one_value(one: list[Word], other: list[Word]) -> bool:
    """NYC and New York City; Berlin and Berlin-Kreuzberg; 60 seconds and 1 minute."""
    if len(one) == 1 and one[0].role == NAME:
        initials = "".join(word.text[:1] for word in other)
        if one[0].text == initials or any(_is_part_of(one[0], word) for word in other):
            return True
    return 0 < _seconds(one) == _seconds(other)


def _is_part_of(name: Word, longer: Word) -> bool:
    return not longer.group and name.text in longer.text.split("-")


def _seconds(value: list[Word]) -> int:
    counts = ((number.key, unit.key) for number, unit in pairwise(value) if number.key.isdecimal())
    return sum(int(number) * _SECONDS.get(unit, 0) for number, unit in counts)


def _by_kind(slot: Slot) -> dict[str, set[str]]:
    """Only like is compared with like: a car may be blue, a Skoda and from 2019."""
    kinds: dict[str, set[str]] = {}
    for word in slot.value:
        kind = _kind(word, slot)
        if kind == PLAIN and slot.frame[0] not in _VAGUE_OR_NAMED:
            kind = NAME
        if kind:
            kinds.setdefault(kind, set()).add(word.key)
    return kinds


def _is_language(slot: Slot) -> bool:
    """Elsewhere, "Polish" says where someone is from."""
    return "languag" in slot.frame[1]


def _kind(word: Word, slot: Slot) -> str:
    """Empty for a word that is no value."""
    if word.role == NUMBER:
        dated = any(other.group == "month" for other in slot.value)
        if len(word.key) == 4 and (dated or (slot.lead is not None and slot.lead.text in ("in", "since"))):
            return "year"
        return "day" if dated and word.key.isdigit() else NUMBER
    if word.role in (WHEN, UNIT) or word.group == "country" or (word.group == "tongue" and not _is_language(slot)):
        return word.group
    if word.role in (RIVAL, TASTE):
        if not slot.firm:
            return word.group
        return NAME if word.text in products() else PLAIN if slot.loose_words else word.group
    return NAME if word.role == NAME else PLAIN if slot.loose_words and word.key else ""
