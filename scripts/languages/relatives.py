"""Words of one root, and the words that compounds are made of."""

from __future__ import annotations

import hashlib
import io
import pickle
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

from ...lang.folding import fold
from ...lang.lexicon import lexicon
from .frequencies import tenths_of_zipf
from .sources import dictionary, ranked_words

_MOST_RELATIVES = 6
_RAREST_RELATIVE = 2.5
_PARTS_RANK = {"de": 70_000, "nl": 45_000}
_LEAST_SHARE = {3: 1e-5, 4: 1e-6}  # By length: a short, rare word turns up inside others by chance.
_MORPHOLOG_SHA256 = "ce8409588b50db430a854c73b36587bf20e6b30df513cb1816f79816c69542e3"
# Prefixes and suffixes that a dictionary also lists as words.
_AFFIXES = {
    "de": "ver ent zer miss schaft schaften heit keit ung ungen lich isch chen lein bar bare sam haft los lose ion ist",
    "nl": "ver ont her heid ing ingen lijk lijke isch baar bare schap zaam loos tje ster eren ering",
}


def russian_roots(wheel: Path) -> dict[str, str]:
    """Words with the same prefixes and root. Roots under four letters are left out: вода is not водитель."""
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != _MORPHOLOG_SHA256:
        raise SystemExit(f"{wheel} is not the wheel of morpholog 1.6")
    with zipfile.ZipFile(wheel) as archive:
        morphemes = _DataOnly(io.BytesIO(archive.read("morpholog/map.pickle"))).load()
    families: dict[str, set[str]] = defaultdict(set)
    for word, pieces in morphemes.items():
        roots = [piece for piece in pieces or () if piece.isalpha()]
        prefixes = [piece for piece in pieces or () if piece.endswith("-") and not piece.startswith("-")]
        if word.isalpha() and len(roots) == 1 and len(root := roots[0].rstrip("ь")) >= 4:
            families[fold("".join(prefixes) + root)].add(fold(word))
    return by_stem({word: family for family in families.values() for word in family}, "ru")


def compound_parts(code: str) -> dict[str, str]:
    """Each common dictionary word's frequency and stem, and each verb's bare stem, as in Wasch|maschine."""
    language, forms = lexicon(code), dictionary(code)
    barred = {fold(word) for word in language.function_words} | set(_AFFIXES[code].split())
    rows: dict[str, str] = {}
    verbs: dict[str, str] = {}
    for word, share in list(ranked_words(code).items())[: _PARTS_RANK[code]]:
        spellings = (word, word.capitalize(), word.replace("ss", "ß"), word.replace("ss", "ß").capitalize())
        if len(word) >= 3 and word.isalpha() and any(spelling in forms for spelling in spellings):
            stem = language.stem((language.lemmas(word) or [word])[0])
            if share >= _LEAST_SHARE.get(len(word), 0):
                rows.setdefault(fold(word), f"{tenths_of_zipf(share)} {stem}")
            if len(word) >= 6 and word.endswith("en") and forms.get(word) == word:
                verbs.setdefault(fold(word[:-2]), f"{tenths_of_zipf(share / 3)} {language.stem(word)}")
    return {part: row for part, row in (verbs | rows).items() if part not in barred}


def by_stem(relatives: Mapping[str, set[str]], code: str) -> dict[str, str]:
    """For each stem, the other stems of its words' commonest relatives."""
    language = lexicon(code)

    def is_usable(word: str) -> bool:
        return language.zipf(word) >= _RAREST_RELATIVE and word not in language.function_words

    words: dict[str, set[str]] = defaultdict(set)
    for word in filter(is_usable, relatives):
        words[language.stem(word)].update(filter(is_usable, relatives[word]))
    rows = {}
    for stem, family in words.items():
        stems = dict.fromkeys(map(language.stem, sorted(family, key=lambda word: (-language.zipf(word), word))))
        rows[stem] = " ".join([other for other in stems if other != stem][:_MOST_RELATIVES])
    return {stem: row for stem, row in rows.items() if row}


class _DataOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"the file asks to run {module}.{name}")
