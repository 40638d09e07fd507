"""The lexicon of everyday topics in `topics.txt`, which explains its own format."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, product
from pathlib import Path

Pair = tuple[str, str]  # The word of the question, then the word of the fact.


@dataclass(frozen=True)
class Topics:
    synonyms: set[Pair]
    kinds: set[Pair]
    answers: set[Pair]
    rivals: set[Pair]  # Two kinds of one thing.
    contrasts: set[Pair]


def read_topics() -> Topics:
    text = Path(__file__).with_name("topics.txt").read_text("utf-8")
    lines = [line.split() for line in text.replace("\n    ", " ").splitlines()]
    kinds_of: dict[str, list[str]] = defaultdict(list)
    for words in lines:
        if ">" in words and words[0] != "#":
            kinds_of[words[0]] += words[words.index(">") + 1 :]

    def spelled_out(words: list[str]) -> Iterator[str]:
        for word in words:
            head = word.removesuffix("+")
            yield from [head, *spelled_out(kinds_of[head])] if head != word and head in kinds_of else [word]

    topics = Topics(set(), set(), set(), set(), set())
    for words in lines:
        match words:
            case [] | ["#", *_]:
                pass
            case ["=", *same]:
                topics.synonyms.update(permutations(same, 2))
            case ["!", *different]:
                topics.contrasts.update(permutations(different, 2))
            case _ if ">" in words:
                at = words.index(">")
                topics.kinds.update(product(words[:at], spelled_out(words[at + 1 :])))
                topics.rivals.update(permutations((word.removesuffix("+") for word in words[at + 1 :]), 2))
            case _:
                at = words.index("~")
                topics.answers.update(product(words[:at], spelled_out(words[at + 1 :])))
    return topics
