"""The part that a word plays in a claim, and the vocabularies that say so."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Final

# Roles are the headings of a vocabulary's lines. They are strings since an Enum member takes four times
# as long to look up, and `contradict` looks at every word in the store.
FILLER: Final = "filler"  # now, really: left out.
SELF: Final = "self"  # The user, who is the subject when no other is named.
THE: Final = "the"
A: Final = "a"
LINK: Final = "link"  # A preposition.
AND: Final = "and"  # Or a comma: it may start a clause.
STOP: Final = "stop"  # It does start a clause.
THAN: Final = "than"  # What follows is the option not taken.
NOT: Final = "not"
IS: Final = "is"

PLAIN: Final = "plain"
NAME: Final = "name"  # A capitalised word or an identifier.
NUMBER: Final = "number"
UNIT: Final = "unit"
WHEN: Final = "when"  # A weekday or a month.
RIVAL: Final = "rival"  # One of a group whose members exclude each other: red, blue.
TASTE: Final = "taste"  # The same, but only as what is preferred: tea, coffee.
ATTRIBUTE: Final = "attribute"  # A noun that has one value: address, favourite.
SEVERAL: Final = "several"  # A noun of which one may have many: friend.
LABEL: Final = "label"  # A noun whose number tells which one is meant: room, ticket.
VERB: Final = "verb"
ONE: Final = "one"  # A verb that takes one value at a time: lives in.
ONE_NAME: Final = "one-name"  # The same, if the value is a name: drives.
MANY: Final = "many"  # A verb that takes any number: likes, visited.
HEADS: Final = "heads"  # A verb that has one subject at a time: leads.

GRAMMAR: Final = frozenset({SELF, THE, A, LINK, AND, STOP, THAN, NOT, IS})
PREDICATES: Final = frozenset({IS, VERB, ONE, ONE_NAME, MANY, HEADS})
QUANTITIES: Final = frozenset({NUMBER, UNIT, WHEN})


@dataclass(frozen=True, slots=True)
class Word:
    text: str  # As written, in lower case.
    role: str
    key: str  # What it shares with its other forms and its synonyms; empty for grammar.
    group: str = ""  # What it is one of (colour, month); for grammar, its sense (place, past).


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """What one language's words do.

    Each line of `lines` is `role [group]: entries`, and an indented line continues the one above. In an entry,
    `_` joins a phrase, `/` joins synonyms, a last `*` stands for any ending, and a first `!` negates.
    A verb's group is its key, so "lives" and "resides" are one word. Numbers are listed in order, from the group.
    """

    code: str
    lines: str
    rewrites: tuple[tuple[str, str], ...] = ()  # Patterns and replacements that are applied to the text first.
    verb_last: bool = False
    verb_first: bool = False
    caseless: bool = False  # Capitals do not mark its names.
    unspaced: bool = False


def keys_of(words: Iterable[Word]) -> set[str]:
    return {word.key for word in words if word.key}


def texts_outside(words: Iterable[Word], keys: Container[str]) -> tuple[str, ...]:
    return tuple(word.text for word in words if word.key and word.key not in keys)


def before_than(words: Sequence[Word]) -> Sequence[Word]:
    """The words up to the option not taken: "tea" in "tea rather than coffee" and in "tea, not coffee"."""
    return next((words[:at] for at, word in enumerate(words) if word.role in (THAN, NOT)), words)
