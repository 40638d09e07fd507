"""The dictionary forms of words that a stemmer does not bring back to them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from ...data import word_list
from ...lang.folding import fold, tidy
from ...lang.lexicon import LITERAL, Lexicon, lexicon
from .sources import dictionary, ranked_words, russian_morphology

_RANKS = {"de": 80_000, "pl": 120_000, "ru": 100_000, "tr": 65_000, "ar": 50_000}
_USUAL_RANK = 60_000
_COMMON_NAME = 1.5e-7  # The share of all text taken by the forms that can be no other word.

# What the sources lack, mostly because they give a form only one lemma: `lemma: its forms`.
_ADDITIONS = {
    "en": "person: people, woman: women, be: am is are was were been being, have: has had having, do: does did done",
    "es": """
        ir: fui fuiste fue fuimos fueron, abrir: abierto, cubrir: cubierto, decir: dicho, escribir: escrito,
        hacer: hecho, morir: muerto, poner: puesto, romper: roto, ver: visto, volver: vuelto
    """,
    "pt": """
        ir: fui foste foi fomos foram, abrir: aberto, cobrir: coberto, dizer: dito, escrever: escrito, fazer: feito,
        ganhar: ganho, gastar: gasto, morrer: morto, pagar: pago, pôr: posto, ver: visto, bom: melhor, mau: pior
    """,
    "fr": """
        ouvrir: ouvert, couvrir: couvert, offrir: offert, prendre: pris prise, mettre: mis mise, mourir: mort,
        naître: né, écrire: écrit, dire: dit, faire: fait, devoir: dû, bon: meilleur, œil: yeux
    """,
    "it": """
        scrivere: scritto, aprire: aperto, chiudere: chiuso, dire: detto, fare: fatto, mettere: messo, morire: morto,
        nascere: nato, perdere: perso, prendere: preso, rompere: rotto, vedere: visto, buono: migliore
    """,
    "de": "essen: ass, stehen: stand, binden: band, greifen: griff, reiten: ritt, schneiden: schnitt, treiben: trieb",
    "nl": "staan: staat stond stonden, zien: zag, zitten: zat, lezen: las, eten: at",
    "pl": """
        mieć: ma mam mamy, móc: może, duży: większy największy, mały: mniejszy najmniejszy, dobry: lepszy najlepszy,
        zły: gorszy najgorszy, człowiek: ludzie, rok: lata lat
    """,
    "bn": """
        যাওয়া: গেল গেলাম গেলেন গেলে গেছে গেছি গেছেন গিয়ে গিয়া গিয়েছে গিয়েছি গিয়েছেন গিয়েছিল,
        যাওয়া: গিয়েছিলাম গিয়েছিলেন যেতে যেত, আসা: এল এলো এলাম এলেন এলে, থাকা: আছে আছি আছেন ছিল ছিলাম ছিলেন,
        দেওয়া: দাও দেয়া দিয়ে, নেওয়া: নাও নেয়া, হওয়া: হল হলো হয় হয়ে হবে হলেন হতে হন হচ্ছে হয়েছে হয়েছিল,
        করা: করে করেন করতে করেছে করেছিলেন
    """,
}
_GERMAN_PARTICLES = """
    zusammen zurecht zurück weiter wieder herunter heraus hinaus herein hinein herum durch hoch fort fest nach über
    unter auf aus ein her hin los mit vor weg ab an um zu
"""
# How to reach another form of a participle, as `ending>ending`, and how the language's infinitives end.
_PARTICIPLES = {
    "fr": ("i>ie i>ies u>ue u>ues is>ise is>ises it>ite it>ites ert>erte ert>ertes int>inte ant>ons", "ir re"),
    "it": ("to>ta to>ti to>te so>sa so>si so>se", "ere rre ire"),
    "pt": ("to>ta to>tas to>tos so>sa so>sas so>sos ado>ar", "er ir or ar"),
    "es": ("to>ta to>tas to>tos cho>cha cho>chas", "er ir"),
    "de": ("end>en ienen>ien", "en"),
    "pl": ("any>ać anie>ać ący>ą ony>ić ony>yć enie>ić enie>yć ęty>ąć ęcie>ąć yty>yć ity>ić", "ć"),
}


def from_simplemma(code: str) -> dict[str, str]:
    import simplemma

    lemmatiser, forms = simplemma.Lemmatizer(cache_max_size=0), dictionary(code)

    def lemmas(word: str) -> list[str]:
        spellings = [word]
        if code == "de":  # A noun and a verb may differ only in case, and wordfreq writes ß as ss.
            spellings = [word.capitalize(), word, word.replace("ss", "ß").capitalize(), word.replace("ss", "ß")]
        elif code == "ar":  # The dictionary has the hamza, and takes some words with the article for other words.
            bare = word[2:] if word.startswith("ال") and len(word) > 4 else word
            spellings = [bare, *(alef + bare[1:] for alef in "أإ" if bare.startswith("ا"))]
        found = [forms[spelling] for spelling in spellings if spelling in forms]
        found = [_without_foreign_particle(lemma, word) for lemma in found] if code == "de" else found
        found = found or [lemmatiser.lemmatize(word, code)]
        found += [forms[lemma] for lemma in found if lemma in forms and code != "ar"]  # A participle's verb.
        return [*found, *(verb for lemma in found for verb in _verbs_of_participle(lemma, code))]

    return lemma_table(code, lemmas)


def _without_foreign_particle(lemma: str, word: str) -> str:
    """The German dictionary files some forms under a verb with a particle that they lack: gegessen, weiteressen."""
    if lemma.islower() and lemma.endswith("n") and fold(lemma)[:2] != fold(word)[:2]:
        for particle in _GERMAN_PARTICLES.split():
            verb = lemma.removeprefix(particle)
            if verb != lemma and len(verb) >= 5 and verb in dictionary("de"):
                return verb
    return lemma


def _verbs_of_participle(word: str, code: str) -> list[str]:
    """A participle that is also an adjective is listed as its own lemma, but its other forms may name the verb."""
    if code not in _PARTICIPLES:
        return []
    rewrites, infinitives = _PARTICIPLES[code]
    pairs = (rewrite.split(">") for rewrite in rewrites.split())
    others = [word.removesuffix(old) + new for old, new in pairs if word.endswith(old) and len(word) - len(old) >= 3]
    verbs = (dictionary(code).get(other, "") for other in others)
    return [verb for verb in verbs if verb.islower() and verb.endswith(tuple(infinitives.split()))][:1]


def bengali() -> dict[str, str]:
    return lemma_table("bn", lambda word: [])


def russian() -> dict[str, str]:
    rows, language = lemma_table("ru", _ordinary_russian_lemmas), lexicon("ru")
    for form, names in _russian_names().items():
        if form not in language.function_words:
            # Where it is also an ordinary word, as вере is, that reading stays.
            ordinary = [fold(lemma) for lemma in _ordinary_russian_lemmas(form)] if language.zipf(form) else []
            rows[form] = " ".join(dict.fromkeys([*ordinary, *(LITERAL + name for name in names)]))
    return rows


def _ordinary_russian_lemmas(word: str) -> list[str]:
    parses = [parse for parse in russian_morphology().parse(word) if parse.is_known]
    likely = [parse for parse in parses if parse.score >= parses[0].score / 4]
    return [parse.normal_form for parse in likely if not {"Name", "Surn", "Patr"} & parse.tag.grammemes]


def _russian_names() -> dict[str, list[str]]:
    """Each singular form of a first name, and the names it may be, the likeliest first."""
    shares = ranked_words("ru")
    forms: dict[str, set[str]] = defaultdict(set)
    for form, tag, name, *_ in russian_morphology().dictionary.iter_known_words():
        if {"Name", "sing"} <= tag.grammemes and not {"voct", "Init", "Abbr", "Infr"} & tag.grammemes:
            forms[fold(name)].add(fold(form))
    forms = {name: its_forms for name, its_forms in forms.items() if name in shares}
    names: dict[str, list[str]] = defaultdict(list)
    for name in sorted(forms):
        for form in forms[name]:
            names[form].append(name)
    telling = {form for form in names if len(names[form]) == 1 and not _ordinary_russian_lemmas(form)}
    own_use = {name: sum(shares.get(form, 0) for form in sorted(forms[name] & telling)) for name in forms}

    def likely(form: str) -> list[str]:
        # Александра is first herself, then a case of Александр. Ивана is too rare a name for that.
        ranked = sorted(names[form], key=lambda name: -own_use[name])
        common = [name for name in ranked if own_use[name] >= _COMMON_NAME] or ranked[:1]
        return sorted(common, key=lambda name: name != form)

    return {form: likely(form) for form in names if len(form) > 1 and form.isalpha()}


def japanese() -> dict[str, str]:
    """Sudachi's normal form of each listed word: one spelling, unconjugated."""
    import sudachipy
    import wordfreq

    tokeniser = sudachipy.Dictionary(dict="small").tokenizer()
    rows: dict[str, str] = {}
    frequencies = word_list("ja-frequency")
    for word in wordfreq.top_n_list("ja", 70_000):
        morphemes = tokeniser.tokenize(word)
        folded = fold(word)
        if len(morphemes) == 1 and frequencies.get(folded):
            normal = fold(morphemes[0].normalized_form())
            if normal != folded and normal.isalpha():
                rows.setdefault(folded, normal)
    return rows


def lemma_table(code: str, lemmas_of: Callable[[str], Iterable[str]], *, sift: bool = True) -> dict[str, str]:
    """The rows of the language's common words, but only where the stemmer alone would miss a lemma."""
    language = lexicon(code)
    additions: dict[str, list[str]] = defaultdict(list)
    for entry in filter(str.strip, tidy(_ADDITIONS.get(code, "")).split(",")):
        lemma, _, forms = entry.partition(":")
        for form in forms.split():
            additions[form].append(lemma.strip())

    function_forms = Counter(
        language.spelling(lemma)[0] for word in language.function_words for lemma in set(lemmas_of(word))
    )
    rows = {}
    for typed in [*list(ranked_words(code))[: _RANKS.get(code, _USUAL_RANK)], *additions]:
        word = language.spelling(typed)[0]
        if len(word) == 1 and word not in language.function_words:
            continue
        lemmas = [language.spelling(lemma)[0] for lemma in lemmas_of(word) if lemma and tidy(lemma)[-1:] != "."]
        lemmas = [lemma for lemma in lemmas if not set(lemma) & set(" -'_=|")]
        lemmas = _likely(word, lemmas, language) if sift else lemmas
        if word in language.function_words:  # Its other readings are too rare: como is seldom "I eat".
            lemmas = [lemma for lemma in lemmas if lemma in language.function_words or function_forms[lemma] >= 3]
        added = [lemma for form in (word, *lemmas) for lemma in additions.get(form, [])]
        lemmas = list(dict.fromkeys([*lemmas, *added]))
        beyond_stemmer = (
            language.stem(lemma) != language.stem(word) or not language.function_words.isdisjoint((word, lemma))
            for lemma in lemmas
            if lemma != word
        )
        if any(beyond_stemmer):
            rows[word] = " ".join(lemmas)
    return rows


def _likely(word: str, lemmas: list[str], language: Lexicon) -> list[str]:
    """Drop a lemma too rare to explain the word, above all if the word is a lemma itself: Markt is not marken."""
    floor = language.zipf(word) - (1.0 if word in lemmas else 2.2)
    return [lemma for lemma in lemmas if max(language.zipf(lemma), 2) >= floor]
