"""Rebuild the analyser's word lists in data/, byte for byte, from the packages in scripts/requirements.txt.

Usage: python -P -m hermes_holographic.scripts.languages [LIST...] [--wordnet DIR] [--morpholog WHEEL]

A list is named as its file is, such as de-lemmas; with none named, all are built. WordNet 3.0 is Debian's
wordnet-base 1:3.0-37, and the wheel comes from `pip download --no-deps morpholog==1.6`.
"""

from __future__ import annotations

import argparse
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from ...lang.profiles import PROFILES
from ..list_file import write_list
from . import english, frequencies, lemmas, relatives

Builder = Callable[[], Mapping[str, str]]


def builders(wordnet: Path, morpholog: Path) -> dict[str, Builder]:
    """In the order to build them, since folding reads the first, and the later lists read the frequencies."""
    general = {"frequency": frequencies.spaced, "lemmas": lemmas.from_simplemma, "parts": relatives.compound_parts}
    lists: dict[str, Builder] = {"zh-simplified": frequencies.simplified_characters}
    for kind, build in general.items():
        lists |= {f"{code}-{kind}": partial(build, code) for code in PROFILES if kind in PROFILES[code].lists}
    return lists | {
        "zh-frequency": frequencies.chinese,
        "ja-frequency": frequencies.japanese,
        "ko-frequency": frequencies.korean,
        "th-frequency": frequencies.thai,
        "en-lemmas": partial(english.lemmas, wordnet),
        "ru-lemmas": lemmas.russian,
        "bn-lemmas": lemmas.bengali,
        "ja-lemmas": lemmas.japanese,
        "en-roots": partial(english.roots, wordnet),
        "ru-roots": partial(relatives.russian_roots, morpholog),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lists", metavar="LIST", nargs="*")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--morpholog", type=Path, default=Path("morpholog-1.6-py3-none-any.whl"))
    arguments = parser.parse_args()
    known = builders(arguments.wordnet, arguments.morpholog)
    if unknown := set(arguments.lists) - set(known):
        parser.error(f"no such list: {', '.join(sorted(unknown))}; choose from {', '.join(known)}")
    for name, build in known.items():
        if name in arguments.lists or not arguments.lists:
            rows = build()
            print(f"{name}: {len(rows)} rows, {write_list(name, rows).stat().st_size // 1000} KB", flush=True)


if __name__ == "__main__":
    main()
