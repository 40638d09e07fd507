"""Build the lists of related words and translations. See docs/meaning.md for what it needs."""

from __future__ import annotations

import argparse
from pathlib import Path

from ...lang.profiles import PROFILES
from ..list_file import write_list
from .alignment import Aligner, fit_judge, likelihoods
from .dictionaries import dictionary_pairs, everyday_pairs
from .encoder import MULTILINGUAL, Embedded, embed
from .english import EnglishKeys
from .related import find_related, joined, write_related
from .topics import read_topics
from .translations import translate_words, translation_rows
from .wordnet import WordNet

ENGLISH_ENCODERS = ("all-MiniLM-L6-v2", "all-mpnet-base-v2", MULTILINGUAL)
WITH_DICTIONARIES = ("id", "ja", "pl", "zh")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=list(PROFILES), help="language codes; all by default")
    parser.add_argument("--cache", type=Path, required=True, help="a folder that keeps the words' vectors")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="where the dictionaries are installed")
    arguments = parser.parse_args()

    english = joined([embed(model, "en", arguments.cache) for model in ENGLISH_ENCODERS])
    keys = EnglishKeys(english)
    if "en" in arguments.languages:
        build_english(english, keys, arguments.share)
    if foreign := [code for code in arguments.languages if code != "en"]:
        build_translations(foreign, english, keys, arguments.cache, arguments.share)


def build_english(english: Embedded, keys: EnglishKeys, share: Path) -> None:
    wordnet, topics = WordNet(share / "wordnet"), read_topics()
    write_related(find_related(english, keys, wordnet, topics), keys, topics)


def build_translations(languages: list[str], english: Embedded, keys: EnglishKeys, cache: Path, share: Path) -> None:
    aligner = Aligner(embed(MULTILINGUAL, "en", cache), english)
    needed = {*languages, *WITH_DICTIONARIES}
    candidates = {code: aligner.candidates(embed(MULTILINGUAL, code, cache)) for code in needed}
    dictionaries = {code: dictionary_pairs(code, share) for code in needed}
    judge = fit_judge([(candidates[code], dictionaries[code]) for code in WITH_DICTIONARIES], keys)
    for code in languages:
        chances = likelihoods(candidates[code], judge)
        forms = translate_words(code, chances, dictionaries[code], everyday_pairs(code), keys)
        print(write_list(f"{code}-english", translation_rows(forms)).name)


if __name__ == "__main__":
    main()
