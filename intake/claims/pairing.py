"""Find the conflicts and duplicates among many claims without comparing all pairs.

Claims are filed by what a partner must share with them, and each meets only a few others from its files.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from ...model.advice import Difference
from .judging import are_comparable, is_duplicate, reversal
from .reading import Claim
from .slots import Frame, Slot, slots_of
from .values import changed_value

Pair = tuple[int, int]  # The lower id first.

_CROWD = 8  # In a larger file a claim meets only its neighbour, so templated facts cost no more than others.
_NEARBY = 4


def conflicts_among(claims: Mapping[int, Claim]) -> dict[Pair, Difference]:
    found = dict(_changed_values(claims))
    for low, high in _possible_reversals(claims):
        if difference := reversal(claims[low], claims[high]):
            found[low, high] = difference
    return found


def duplicates_among(claims: Mapping[int, Claim]) -> dict[int, int]:
    """For each claim that repeats an earlier one, the id of the earliest found."""
    originals: dict[int, int] = {}
    for low, high in sorted({*_same_words(claims), *_one_word_apart(claims), *_neighbours(claims)}):
        if high not in originals and is_duplicate(claims[low], claims[high]):
            originals[high] = low
    return originals


def _shared_frames(claims: Mapping[int, Claim]) -> Iterable[list[tuple[int, Slot]]]:
    """The slots of each frame that several claims fill."""
    # Most frames are met once. Keeping their slots costs more, in garbage collection, than finding a few again.
    first_seen: dict[int, int] = {}
    files: dict[Frame, list[tuple[int, Slot]]] = {}
    for claim_id, claim in claims.items():
        for slot in slots_of(claim):
            first = first_seen.setdefault(hash(slot.frame), claim_id)
            if first != claim_id:
                if slot.frame not in files:
                    files[slot.frame] = [(first, own) for own in slots_of(claims[first]) if own.frame == slot.frame]
                files[slot.frame].append((claim_id, slot))
    return files.values()


def _changed_values(claims: Mapping[int, Claim]) -> Iterator[tuple[Pair, Difference]]:
    for file in _shared_frames(claims):
        reach = _CROWD
        if len(file) > _CROWD:
            reach = 1
            file.sort(key=lambda entry: [word.key for word in entry[1].rest])
        for at in range(1, len(file)):
            for earlier in file[max(0, at - reach) : at]:
                (low, one), (high, other) = (earlier, file[at]) if earlier[0] < file[at][0] else (file[at], earlier)
                if low != high and (change := changed_value(one, other)) and are_comparable(claims[low], claims[high]):
                    yield (low, high), change


def _possible_reversals(claims: Mapping[int, Claim]) -> set[Pair]:
    """Each denial with the plain clauses that sort nearest to it, and claims of the same words."""
    pairs = set(_same_words(claims))
    clauses = sorted(
        (clause.keys, clause.negated, claim_id) for claim_id, claim in claims.items() for clause in claim.clauses
    )
    for at, (keys, negated, denier) in enumerate(clauses):
        if negated:
            for other_keys, also_negated, other in clauses[max(0, at - _NEARBY) : at + _NEARBY + 1]:
                if not also_negated and other != denier and len(set(keys).difference(other_keys)) <= 1:
                    pairs.add(_pair(denier, other))
    return pairs


def _same_words(claims: Mapping[int, Claim]) -> Iterator[Pair]:
    files: dict[int, tuple[int, ...]] = {}
    for claim_id, claim in claims.items():
        words = hash(claim.bag)
        file = files.get(words, ())
        for other in file:
            yield _pair(other, claim_id)
        files[words] = (*file, claim_id)[:_CROWD]


def _one_word_apart(claims: Mapping[int, Claim]) -> Iterator[Pair]:
    """Claims that are another with one word more, wherever it stands."""
    totals = {claim_id: sum(map(hash, claim.bag)) for claim_id, claim in claims.items()}
    by_total = {total: claim_id for claim_id, total in reversed(totals.items())}
    for claim_id, total in totals.items():
        for key in claims[claim_id].bag:
            if (shorter := by_total.get(total - hash(key))) is not None:
                yield _pair(shorter, claim_id)


def _neighbours(claims: Mapping[int, Claim]) -> Iterator[Pair]:
    """Claims that start alike or end alike."""
    for step in (1, -1):
        ordered = [claim_id for _, claim_id in sorted((claim.keys[::step], i) for i, claim in claims.items())]
        yield from map(_pair, ordered, ordered[1:])


def _pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)
