"""Build the lists of related words, translations and misspellings. See docs/meaning.md for what it needs."""

from __future__ import annotations

import argparse
from pathlib import Path

from ...lang.profiles import PROFILES
from ...lang.spelling import MISSPELLINGS
from ..list_file import write_list
from .dictionaries import dictionary_pairs, everyday_pairs
from .encoder import MULTILINGUAL, embed
from .english import EnglishKeys
from .misspellings import misspelling_rows
from .related import find_related, joined, write_related
from .topics import read_topics
from .translations import encoder_translations, translation_rows
from .wordnet import WordNet

ENGLISH_ENCODERS = ("all-MiniLM-L6-v2", "all-mpnet-base-v2", MULTILINGUAL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=list(PROFILES), help="language codes; all by default")
    parser.add_argument("--cache", type=Path, required=True, help="a folder that keeps the words' vectors")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="where the dictionaries are installed")
    arguments = parser.parse_args()

    english = joined([embed(model, "en", arguments.cache) for model in ENGLISH_ENCODERS])
    keys = EnglishKeys(english)
    for language in arguments.languages:
        if language == "en":
            wordnet, topics = WordNet(arguments.share / "wordnet"), read_topics()
            write_related(find_related(english, keys, wordnet, topics), keys, topics)
            write_list(MISSPELLINGS, misspelling_rows(wordnet, topics))
        else:
            foreign, pivot = (embed(MULTILINGUAL, code, arguments.cache) for code in (language, "en"))
            dictionary = dictionary_pairs(language, arguments.share)
            encoded = encoder_translations(foreign, pivot, keys, dictionary)
            rows = translation_rows(language, encoded, dictionary, everyday_pairs(language), keys)
            write_list(f"{language}-english", rows)
        print(language, "done", flush=True)


if __name__ == "__main__":
    main()
