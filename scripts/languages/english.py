"""English lists from WordNet: irregular forms, British spellings and words of one root."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ...lang.lexicon import lexicon
from .lemmas import lemma_table
from .relatives import by_stem
from .sources import dictionary

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# For a form that is also a word of its own: how common its lemma must be, and how much rarer than the form it may be.
# So saw is also see, but stove is not stave, nor data datum.
_AS_AN_INFLECTION = {"verb": (3.5, 1.15), "noun": (4.0, 0.5), "adj": (4.0, 0.5)}
_OFTEN_TAGGED = 5
_BRITISH_TO_AMERICAN = "our>or is>iz ys>yz re>er ence>ense ogue>og ae>e oe>e mme>m ll>l l>ll ou>o ey>ay y>i que>ck"

_Synset = tuple[str, str]


def lemmas(wordnet: Path) -> dict[str, str]:
    zipf, forms = lexicon("en").zipf, dictionary("en")
    words = {word for members in _synsets(wordnet).values() for word in members}
    usual, tagged = _usual_spellings(wordnet), _tag_counts(wordnet)
    irregular: dict[str, list[str]] = defaultdict(list)
    for part_of_speech, (least, gap) in _AS_AN_INFLECTION.items():
        for form, *bases in map(str.split, (wordnet / f"{part_of_speech}.exc").read_text().splitlines()):
            floor = max(least, zipf(form) - gap) if form in words else zipf(form) - 1.5
            # A common noun or verb is not a comparative: offer, number.
            if part_of_speech != "adj" or tagged[form, "1"] + tagged[form, "2"] < _OFTEN_TAGGED or tagged[form, "3"]:
                irregular[form] += [base for base in bases if zipf(base) >= floor]

    def lemmas_of(word: str) -> list[str]:
        found = irregular.get(word, [])
        base = forms.get(word, word)
        is_comparative = (
            word.endswith(("er", "est")) and not tagged[word, "1"] + tagged[word, "2"] and tagged[base, "3"]
        )
        if not found and len(base) >= 3 and base in words and (word not in words or is_comparative):
            found = [base] if zipf(base) >= max(zipf(word) - 1.5, _stem_zipf(word)) else []
        if tagged[word, "1"] + tagged[word, "3"] >= _OFTEN_TAGGED and not is_comparative:
            found = [word, *found]
        return [*(usual[form] for form in (word, *found) if form in usual), *found]

    return lemma_table("en", lemmas_of, sift=False)


def roots(wordnet: Path) -> dict[str, str]:
    """WordNet's links between a word and one derived from it: decide and decision, marry and marriage."""
    synsets = _synsets(wordnet)
    relatives: dict[str, set[str]] = defaultdict(set)
    for synset, line in _lines(wordnet):
        for offset, kind, source, target in re.findall(r" [+\\] (\d{8}) (\w) (\w\w)(\w\w)", line):
            word = synsets[synset][int(source, 16) - 1].lower()
            other = synsets[kind.replace("s", "a"), offset][int(target, 16) - 1].lower()
            if source != "00" and word.isalpha() and other.isalpha():
                relatives[word].add(other)
                relatives[other].add(word)
    return by_stem(relatives, "en")


def _stem_zipf(word: str) -> float:
    """Where the stem is a commoner word than a proposed lemma, the stemmer is right: skies is sky, not ski."""
    stem = lexicon("en").stem(word)
    return lexicon("en").zipf(stem) if stem != word else 0


def _usual_spellings(wordnet: Path) -> dict[str, str]:
    """Two words of one meaning that differ as colour and color do. The commoner stands for both."""
    zipf = lexicon("en").zipf
    spellings = {}
    for members in _synsets(wordnet).values():
        for word in members:
            for british, american in (rewrite.split(">") for rewrite in _BRITISH_TO_AMERICAN.split()):
                before, found, after = word.rpartition(british)
                other = before + american + after
                if found and before and other in members and word.isalpha() and word.islower():
                    rarer, commoner = sorted((word, other), key=lambda spelling: (zipf(spelling), spelling))
                    spellings[rarer] = commoner
    return spellings


def _tag_counts(wordnet: Path) -> Counter[tuple[str, str]]:
    """How often each word was met in WordNet's tagged texts as a noun (1), verb (2), adjective (3) or adverb (4)."""
    counts: Counter[tuple[str, str]] = Counter()
    for sense, _, count in map(str.split, (wordnet / "cntlist.rev").read_text().splitlines()):
        word, _, kind = sense.partition("%")
        counts[word, kind[0].replace("5", "3")] += int(count)
    return counts


@cache
def _synsets(wordnet: Path) -> dict[_Synset, list[str]]:
    synsets = {}
    for synset, line in _lines(wordnet):
        fields = line.split()
        synsets[synset] = [word.partition("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
    return synsets


def _lines(wordnet: Path) -> Iterator[tuple[_Synset, str]]:
    for letter, name in _FILES.items():
        for line in (wordnet / f"data.{name}").read_text().splitlines():
            if not line.startswith(" "):
                yield (letter, line[:8]), line.partition("|")[0]
