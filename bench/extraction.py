"""Precision and recall of automatic capture on the labelled messages.

    python -P -m hermes_holographic.bench.extraction [--misses]

A third of the messages is held out: its figures are reported, but its misses are never listed.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterable
from dataclasses import dataclass

from ..intake.extraction import extract
from .sets import FOLDER

_END_MARKS = ".!。！"


@dataclass(frozen=True)
class Outcome:
    """What was captured from one message, beside what should have been."""

    language: str
    held_out: bool
    captured: frozenset[str]
    wanted: frozenset[str]


@dataclass(frozen=True)
class Score:
    """Counts of sentences. One is right only if it equals the labelled one, end punctuation aside."""

    right: int
    captured: int
    wanted: int

    @property
    def precision(self) -> float:
        return self.right / self.captured if self.captured else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.wanted if self.wanted else 0.0


def outcomes() -> list[Outcome]:
    messages = json.loads((FOLDER / "extraction.json").read_text(encoding="utf-8"))["messages"]
    return [
        Outcome(
            message["language"],
            message["held_out"],
            frozenset(found.content.rstrip(_END_MARKS) for found in extract(message["text"])),
            frozenset(sentence.rstrip(_END_MARKS) for sentence in message["keep"]),
        )
        for message in messages
    ]


def score(group: Iterable[Outcome]) -> Score:
    counts = [(len(each.captured & each.wanted), len(each.captured), len(each.wanted)) for each in group]
    return Score(*map(sum, zip(*counts, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure automatic capture.")
    parser.add_argument("--misses", action="store_true", help="list the errors on the tuning part")
    list_misses = parser.parse_args().misses

    everything = outcomes()
    tuning = [each for each in everything if not each.held_out]
    held_out = [each for each in everything if each.held_out]
    groups = {"tuning": tuning, "held out": held_out}
    for language in sorted({each.language for each in held_out}):
        groups[f"  {language}"] = [each for each in held_out if each.language == language]

    print(f"{'':10}{'messages':>9}{'precision':>18}{'recall':>18}")
    for name, group in groups.items():
        result = score(group)
        precision = f"{result.precision:.0%} ({result.right}/{result.captured})"
        recall = f"{result.recall:.0%} ({result.right}/{result.wanted})"
        print(f"{name:10}{len(group):>9}{precision:>18}{recall:>18}")
    for each in tuning if list_misses else ():
        for sentence in sorted(each.captured ^ each.wanted):
            print("missed:" if sentence in each.wanted else "junk:  ", sentence)


if __name__ == "__main__":
    main()
