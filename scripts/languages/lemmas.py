"""The dictionary forms of words that a stemmer does not bring back to them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from ...data import word_list
from ...lang.folding import fold, tidy
from ...lang.lexicon import LITERAL, lexicon
from .sources import dictionary, ranked_words, russian_morphology

_RANKS = {"de": 80_000, "pl": 80_000, "ru": 100_000, "tr": 65_000, "ar": 50_000}
_USUAL_RANK = 60_000

# What the sources lack, mostly because they give a form only one lemma: `lemma: its forms`.
_ADDITIONS = {
    "en": "person: people, woman: women, be: am is are was were been being, have: has had having, do: does did done",
    "es": "ir: fui fuiste fue fuimos fueron",
    "pt": "ir: fui foste foi fomos foram",
    "bn": """
        যাওয়া: গেল গেলাম গেলেন গেলে গেছে গেছি গেছেন গিয়ে গিয়া গিয়েছে গিয়েছি গিয়েছেন গিয়েছিল গিয়েছিলাম গিয়েছিলেন যেতে যেত,
        আসা: এল এলো এলাম এলেন এলে, থাকা: আছে আছি আছেন ছিল ছিলাম ছিলেন, দেওয়া: দাও দেয়া, নেওয়া: নাও নেয়া,
        হওয়া: হল হলো হয় হয়ে হবে হলেন হতে হন হচ্ছে হয়েছে হয়েছিল, করা: করে করেন করতে করেছে করেছিলেন
    """,
}


def from_simplemma(code: str) -> dict[str, str]:
    import simplemma

    lemmatiser, forms = simplemma.Lemmatizer(cache_max_size=0), dictionary(code)

    def lemmas(word: str) -> list[str]:
        spellings = [word]
        if code == "de":  # A noun and a verb may differ only in case, and wordfreq writes ß as ss.
            spellings = [word.capitalize(), word, word.replace("ss", "ß").capitalize(), word.replace("ss", "ß")]
        elif code == "ar" and word.startswith("ا"):
            spellings += ["أ" + word[1:], "إ" + word[1:]]
        found = [forms[spelling] for spelling in spellings if spelling in forms]
        return found or [lemmatiser.lemmatize(word, code)]

    return _table(code, lemmas)


def english(wordnet: Path) -> dict[str, str]:
    irregular: dict[str, list[str]] = defaultdict(list)
    for part_of_speech in ("verb", "noun", "adj"):
        for line in (wordnet / f"{part_of_speech}.exc").read_text().splitlines():
            form, *lemmas = line.split()
            irregular[form] += lemmas
    forms = dictionary("en")
    return _table("en", lambda word: irregular.get(word) or [forms.get(word, word)])


def bengali() -> dict[str, str]:
    return _table("bn", lambda word: [])


def russian() -> dict[str, str]:
    names = _russian_names()

    def lemmas(word: str) -> list[str]:
        parses = [parse for parse in russian_morphology().parse(word) if parse.is_known]
        likely = [parse for parse in parses if parse.score >= parses[0].score / 4]
        return [parse.normal_form for parse in likely if not {"Name", "Surn", "Patr"} & parse.tag.grammemes]

    rows, language = _table("ru", lemmas), lexicon("ru")
    for form, name in names.items():
        if form not in language.function_words:
            # Where it is also an ordinary word, as вере is, that reading stays.
            ordinary = [fold(lemma) for lemma in lemmas(form)] if language.zipf(form) else []
            rows[form] = " ".join(dict.fromkeys([*ordinary, LITERAL + name]))
    return rows


def _russian_names() -> dict[str, str]:
    """Each singular form of a first name, and its nominative. A form of two names goes to the commoner."""
    shares = ranked_words("ru")
    forms: dict[str, set[str]] = defaultdict(set)
    for form, tag, name, *_ in russian_morphology().dictionary.iter_known_words():
        if {"Name", "sing"} <= tag.grammemes and not {"voct", "Init", "Abbr", "Infr"} & tag.grammemes:
            forms[fold(name)].add(fold(form))
    names: dict[str, list[str]] = defaultdict(list)
    for name in sorted(forms):
        for form in forms[name]:
            names[form].append(name)
    own_use = {
        name: sum(shares.get(form, 0) for form in sorted(forms[name]) if len(names[form]) == 1) for name in forms
    }
    # Александра is taken as herself, though it is also a case of Александр; Ивана is too rare a name for that.
    return {
        form: max(its_names, key=lambda name: own_use[name] * (30 if name == form else 1))
        for form, its_names in names.items()
        if len(form) > 1 and form.isalpha()
    }


def japanese() -> dict[str, str]:
    """Sudachi's normal form of each listed word: one spelling, unconjugated."""
    import sudachipy
    import wordfreq

    tokeniser, rows = sudachipy.Dictionary(dict="small").tokenizer(), {}
    frequencies = word_list("ja-frequency")
    for word in wordfreq.top_n_list("ja", 70_000):
        morphemes = tokeniser.tokenize(word)
        folded = fold(word)
        if len(morphemes) == 1 and frequencies.get(folded):
            normal = fold(morphemes[0].normalized_form())
            if normal != folded and normal.isalpha():
                rows.setdefault(folded, normal)
    return rows


def _table(code: str, lemmas_of: Callable[[str], Iterable[str]]) -> dict[str, str]:
    language = lexicon(code)
    additions: dict[str, list[str]] = defaultdict(list)
    for entry in filter(str.strip, tidy(_ADDITIONS.get(code, "")).split(",")):
        lemma, _, forms = entry.partition(":")
        for form in forms.split():
            additions[form].append(lemma.strip())

    rows = {}
    for typed in [*list(ranked_words(code))[: _RANKS.get(code, _USUAL_RANK)], *additions]:
        word = language.spelling(typed)[0]
        lemmas = [language.spelling(lemma)[0] for lemma in lemmas_of(word) if lemma and tidy(lemma)[-1:] != "."]
        lemmas = [lemma for lemma in lemmas if not set(lemma) & set(" -'_=|")]
        if word in language.function_words:  # Its other readings are too rare: como is seldom "I eat".
            lemmas = [lemma for lemma in lemmas if lemma in language.function_words]
        lemmas = list(dict.fromkeys([*lemmas, *additions.get(word, [])]))
        beyond_stemmer = (
            language.stem(lemma) != language.stem(word) or lemma in language.function_words
            for lemma in lemmas
            if lemma != word
        )
        if any(beyond_stemmer):
            rows[word] = " ".join(lemmas)
    return rows
