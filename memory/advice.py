"""What to tell the writer of a new fact: which facts it repeats, contradicts or brings back.

It runs on every `add`, so it reads a few dozen facts that the indexes suggest, however large the store.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from sqlite3 import Connection
from typing import TypeVar

from ..intake import claims
from ..lang import Term, analyse_fact, fold
from ..model.advice import Advice, Neighbour, PastVersion
from ..model.facts import Fact
from ..store import facts, index, merges, postings, review, versions
from .context import Context

Item = TypeVar("Item", Neighbour, PastVersion)

SHOWN = 3
EACH_WAY = 3  # Facts before and after the new one, alphabetically.
OPENING_WORDS = 3
RARE_WORDS = 3
HOLDERS = 24  # The newest, for each search.
BEST_HOLDERS = 6
NEWEST = 3  # A correction often follows at once.
UNINDEXED = 40
PAST_VERSIONS = 8
LONG_WORDS, SHARED_IF_LONG = 5, 0.45


def advise(context: Context, db: Connection, content: str, *, fact_id: int) -> Advice:
    claim, terms = claims.read(content), _content_words(db, content)
    candidates = _candidates(context, db, content, claim, terms)
    others = {other_id: claims.read(fact.content) for other_id, fact in candidates.items() if other_id != fact_id}
    conflicts = claims.conflicting(claim, others)
    similar = (id_ for id_ in others.keys() - conflicts if claims.is_duplicate(claim, others[id_], claims.SIMILAR))

    def shown(ids: Iterable[int]) -> tuple[Neighbour, ...]:
        return _best(Neighbour(id_, candidates[id_].content, _overlap(claim, others[id_])) for id_ in ids)

    return Advice(shown(similar), shown(conflicts), _best(_past_versions(db, content, claim, terms, others)))


def has_near_duplicate(context: Context, db: Connection, content: str) -> bool:
    """Whether a current fact already says all that this text says."""
    claim = claims.read(content)
    return any(
        claims.adds_nothing(claim, claims.read(fact.content)) for fact in neighbours(context, db, content).values()
    )


def neighbours(context: Context, db: Connection, content: str) -> dict[int, Fact]:
    """The current facts most likely to repeat or contradict a text."""
    return _candidates(context, db, content, claims.read(content), _content_words(db, content))


def _content_words(db: Connection, content: str) -> list[Term]:
    return [term for term in analyse_fact(content, index.main_language(db)).terms if not term.function]


def _candidates(
    context: Context, db: Connection, content: str, claim: claims.Claim, terms: list[Term]
) -> dict[int, Fact]:
    # Alphabetical neighbours matter only if they share the text's first content word and all before it.
    start = content[: terms[0].end if terms and not claim.vocabulary.unspaced else 2]
    ids = {*review.alphabetical_neighbours(db, content, start, EACH_WAY), *index.backlog(db, UNINDEXED)}
    ids.update(review.newest(db, NEWEST), _sharing_words(db, terms, claim, claims.other_verbs(content, claim)))
    return facts.fetch(db, ids - _far_from(db, terms, ids), context.filter(min_trust=0))


def _far_from(db: Connection, terms: list[Term], ids: set[int]) -> set[int]:
    """Long facts that share few words with a long text. Their index entries tell, and reading them costs far more."""
    if len(terms) <= LONG_WORDS:
        return set()
    keys = {_key(term) for term in terms}
    return {
        fact_id
        for fact_id, entry in postings.entries(db, ids).items()
        if entry.length > LONG_WORDS
        and len(keys.intersection(entry.keys.split())) < SHARED_IF_LONG * min(len(keys), entry.length)
    }


def _sharing_words(db: Connection, terms: list[Term], claim: claims.Claim, other_verbs: tuple[str, ...]) -> list[int]:
    """The facts that hold the text's rare words, or its opening words together, or its subject and a like verb."""
    length, subject = len(terms), tuple(map(_key, terms[:1]))
    # "User" and "never" need not be in a fact that says the same, or the opposite.
    beside_the_point = {fold(part) for word in claim.words if not word.key for part in word.text.split()}
    terms = [term for term in terms if term.word.removesuffix("'s") not in beside_the_point]
    if not terms:
        return []
    opening: list[tuple[str, ...]] = [(_key(term),) for term in terms[:OPENING_WORDS]]
    rare: list[tuple[str, ...]] = [(_key(term),) for term in _rarest(terms, RARE_WORDS + 1)]
    if length > LONG_WORDS:  # Its partner shares most of its words: whichever changed, one of these pairs is left.
        wanted = [rare[:2], rare[-2:]]
    else:
        wanted = [*([word] for word in (opening[0], *rare[:RARE_WORDS])), opening[:2], opening, rare[:2]]
    if verbs := _keys_of(other_verbs):
        wanted.append([subject, verbs])
    searches = list(dict.fromkeys(map(tuple, wanted)))
    votes: dict[int, float] = defaultdict(float)
    for words, holders in zip(searches, review.newest_holders(db, searches, HOLDERS), strict=True):
        for holder in holders:
            votes[holder] += len(words) / len(holders)
    lengths = review.lengths(db, votes) if len(votes) > BEST_HOLDERS else {}
    promise = {holder: vote / (2 + abs(lengths.get(holder, length) - length)) for holder, vote in votes.items()}
    return sorted(promise, key=lambda holder: (promise[holder], holder), reverse=True)[:BEST_HOLDERS]


def _past_versions(
    db: Connection, content: str, claim: claims.Claim, terms: list[Term], nearby: Iterable[int]
) -> Iterator[PastVersion]:
    if not terms or not review.has_past_versions(db):
        return
    words = [content[term.start : term.end] for term in _rarest(terms, RARE_WORDS)]
    ids = set(review.past_versions_of(db, nearby, PAST_VERSIONS))
    # Any one of the rare words may be the one that was reworded.
    for pair in {(words[0], words[-1]), tuple(words[:2]), tuple(words[-2:])}:
        ids.update(review.past_versions_with_words(db, [[word] for word in pair], PAST_VERSIONS))
    if claim.vocabulary.unspaced:
        ids.update(review.past_versions_containing(db, words[0], PAST_VERSIONS))
    told = set()
    for version in (versions.get(db, version_id) for version_id in sorted(ids, reverse=True)):
        other = claims.read(str(version.content))
        if version.fact_id in told or not claims.is_duplicate(claim, other, claims.SIMILAR):
            continue
        told.add(version.fact_id)
        merge = merges.of_copies(db, [version.fact_id]).get(version.fact_id) if version.status == "merged" else None
        yield PastVersion(
            version.fact_id,
            version.content,
            _overlap(claim, other),
            version.status,
            until=None if merge else version.valid_to,
            merged_into=merge.into_fact_id if merge else None,
        )


def _overlap(a: claims.Claim, b: claims.Claim) -> float:
    return round(claims.overlap(a, b), 2)


def _key(term: Term) -> str:
    return term.stem or term.word


def _rarest(terms: list[Term], count: int) -> list[Term]:
    return sorted({term.word: term for term in terms}.values(), key=lambda term: term.zipf)[:count]


@lru_cache(maxsize=64)
def _keys_of(verbs: tuple[str, ...]) -> tuple[str, ...]:
    return tuple({_key(term) for term in analyse_fact(" ".join(verbs)).terms if not term.function})


def _best(items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(sorted(items, key=lambda item: (item.word_overlap, item.fact_id), reverse=True)[:SHOWN])
