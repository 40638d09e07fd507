"""A place on the map for every fact, whether or not it is linked to a name.

A fact gathers at the first of these that it has: a name that it shares with other facts, a telling word that many
facts use, an everyday theme, a name of its own, any recurring noun, and whoever the whole store is about.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ...intake.patterns import word_set
from ...lang import Term, analyse_fact
from ...lang.meaning import meaning_keys, pivot_keys

# The lists of related words and translations widen these seeds, so a theme finds its facts in any language.
THEMES = {
    "Family": "family sibling parent child spouse married",
    "Friends": "friend neighbour",
    "Health": "health doctor medication allergy illness surgery dentist",
    "Food and drink": "food drink meal diet restaurant cooking",
    "Home": "house apartment room furniture appliance heating",
    "Garden": "garden plant tree flower",
    "Animals": "pet animal livestock",
    "Work": "job employer colleague meeting customer business",
    "Money": "money bank tax loan insurance price salary",
    "Learning": "education school degree exam language",
    "Travel": "travel vacation flight hotel passport",
    "Vehicles": "vehicle car bicycle commute",
    "Devices": "computer phone printer internet device",
    "Software": "software programming database server editor deploy",
    "Sport": "sport exercise gym",
    "Pastimes": "hobby music book film game instrument",
    "Clothes": "clothes shoes",
    "Routine": "sleep routine morning",
}
OTHER = "Other"
READ_CHARS = 1000
THEME_WEIGHT = 0.6
RARE_ZIPF, TELLING_ZIPF, COMMON_ZIPF = 4.5, 4.8, 5.6
EVERYWHERE = 0.2  # A word in this share of the facts tells none of them apart.
_DATES = """monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays
    saturdays sundays january february march april may june july august september october november december"""
_MEASURES = """hour day night week weekend month quarter year time minute morning evening spring summer autumn fall
    winter pound dollar euro mile half left right first second last next new old best main"""
_BEFORE_A_NOUN = "the a an his her their its my our your"


@dataclass(eq=False)
class Group:
    label: str
    kind: str  # name, word, theme or other
    entity_id: int | None = None
    facts: list[int] = field(default_factory=list)  # All that have to do with it.
    residents: list[int] = field(default_factory=list)  # Those that are drawn at it.


@dataclass
class _Word:
    zipf: float
    spellings: Counter[str] = field(default_factory=Counter)
    facts: dict[int, None] = field(default_factory=dict)
    as_noun: int = 0

    @property
    def is_name(self) -> bool:
        """Never in lower case, and not only because it opens a sentence."""
        return not any(text.islower() for text in self.spellings) and (self.as_noun > 0 or self.zipf < RARE_ZIPF)

    @property
    def is_noun(self) -> bool:
        return self.is_name or self.as_noun * 4 >= len(self.facts)


def gather(texts: Mapping[int, str], names: Mapping[int, str], links: Mapping[int, Sequence[int]]) -> list[Group]:
    """Every name, and the words and themes that have residents. Each fact is a resident of exactly one group."""
    terms = {fact_id: analyse_fact(text[:READ_CHARS]).terms for fact_id, text in texts.items()}
    named = {entity_id: Group(name, "name", entity_id) for entity_id, name in names.items()}
    for fact_id, entity_ids in links.items():
        for entity_id in entity_ids:
            named[entity_id].facts.append(fact_id)
    words = _words(texts, terms, named.values())
    themes, themes_of = _themes(terms)

    crowd = max(12, EVERYWHERE * len(texts))
    several = max(3, round(math.sqrt(len(texts)) / 6))
    narrow = {group: word for group, word in words.items() if len(group.facts) <= crowd}
    placed: set[int] = set()

    def settle(
        groups: Iterable[Group], fewest: int, order: Callable[[Group], float] = lambda it: -len(it.facts)
    ) -> None:
        for group in sorted(groups, key=order):
            free = [fact_id for fact_id in group.facts if fact_id not in placed]
            if group.residents or len(free) >= fewest:
                group.residents += free
                placed.update(free)

    def rarity(group: Group) -> float:
        return words[group].zipf - math.log(len(group.facts))

    settle((group for group in named.values() if len(group.facts) <= crowd), 2)
    settle((group for group, word in narrow.items() if word.is_name), several, rarity)
    settle((group for group, word in narrow.items() if word.is_noun and word.zipf <= TELLING_ZIPF), several + 1, rarity)
    for fact_id in sorted(themes_of.keys() - placed):
        themes_of[fact_id].residents.append(fact_id)
        placed.add(fact_id)
    settle((group for group in named.values() if len(group.facts) <= crowd), 1)
    settle((group for group, word in narrow.items() if word.is_noun), several - 1, rarity)
    settle([*named.values(), *(group for group in words if group not in narrow)], 1, lambda it: len(it.facts))
    rest = [fact_id for fact_id in texts if fact_id not in placed]
    others = [*words, *themes, Group(OTHER, "other", None, rest, rest)]
    return [*named.values(), *(group for group in others if group.residents)]


def _words(texts: Mapping[int, str], terms: Mapping[int, Sequence[Term]], names: Iterable[Group]) -> dict[Group, _Word]:
    """The recurring words, each under its most usual spelling. A word that is a name gives its facts to that name."""
    found: dict[str, _Word] = {}
    dates, measures, before_a_noun = map(word_set, (_DATES, _MEASURES, _BEFORE_A_NOUN))
    for fact_id, text in texts.items():
        for at, term in enumerate(terms[fact_id]):
            spelling = text[term.start : term.end]
            if term.function or len(spelling) < 2 + spelling.isascii() or not spelling[0].isalpha():
                continue
            before = terms[fact_id][at - 1] if at else None
            is_owner = text[term.end : term.end + 2] in ("'s", "’s")
            is_date = term.word in dates and before and not is_owner  # June may be somebody, too.
            if is_date or spelling.removesuffix("s") in measures:
                continue
            word = found.setdefault(term.stem or term.word, _Word(term.zipf))
            word.spellings[spelling] += 1
            word.facts[fact_id] = None
            # Only in English do we know the words that announce a noun.
            is_announced = term.language != "en" or (before and (term.capitalised or before.word in before_a_noun))
            word.as_noun += bool(is_announced or is_owner or term.identifier)

    by_name = {group.label.casefold(): group for group in names}
    starts = Counter(name.partition(" ")[0] for name in by_name)
    in_full = {name.partition(" ")[0]: group for name, group in by_name.items() if name.count(" ") == 1}
    groups = {}
    for word in found.values():
        label = word.spellings.most_common(1)[0][0]
        key = label.casefold()
        is_first_name = word.is_name and word.zipf < RARE_ZIPF and starts[key] == 1
        if name := by_name.get(key) or (in_full.get(key) if is_first_name else None):
            name.facts = list(dict.fromkeys([*name.facts, *word.facts]))
        elif len(word.facts) > 1 and (word.is_name or word.zipf <= COMMON_ZIPF):
            groups[Group(label, "word", facts=list(word.facts))] = word
    return groups


def _themes(terms: Mapping[int, Sequence[Term]]) -> tuple[list[Group], dict[int, Group]]:
    """The themes, and the one that suits each fact best if any does."""
    holders: dict[str, set[int]] = defaultdict(set)
    for fact_id, words in terms.items():
        for term in words:
            if not term.function:
                for key in (term.word, term.stem, *pivot_keys(term)):
                    holders[key].add(fact_id)
    best: dict[int, tuple[float, Group]] = {}
    themes = [Group(label, "theme") for label in THEMES]
    for theme in themes:
        weights: dict[str, float] = {}
        for seed in THEMES[theme.label].split():
            asked = analyse_fact(seed).terms
            related = ((key.text, key.weight) for key in meaning_keys(asked, 0, holders))
            for text, weight in (*related, (asked[0].stem, 1.0)):
                weights[text] = max(weight, weights.get(text, 0))
        found: dict[int, list[float]] = defaultdict(list)
        for text, weight in weights.items():
            for fact_id in holders.get(text, ()):
                found[fact_id].append(weight)
        for fact_id, hits in found.items():
            score = max(hits) + 0.1 * (sum(hits) - max(hits))
            if score >= THEME_WEIGHT and score > best.get(fact_id, (0, theme))[0]:
                best[fact_id] = score, theme
    for fact_id, (_, theme) in sorted(best.items()):
        theme.facts.append(fact_id)
    return themes, {fact_id: theme for fact_id, (_, theme) in best.items()}
