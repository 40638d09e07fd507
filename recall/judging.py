"""Judging a message, which may lean on an earlier one: a reply to a quote, or "and who do I tell if it slips?"."""

from __future__ import annotations

from typing import NamedTuple

from ..model.recall import Match
from . import gate
from .index import Index
from .matching import Matching, Signals, match, match_message
from .message import Message
from .ranking import Ranked, matches

_SHORT_MESSAGE = 4  # In content words. A longer one has a subject of its own.
_BORROWED_CHARS = 500
_LEAST_STRENGTH = 0.4
# A fact found with borrowed words must meet the message's own nearly as well as the best fact found without.
_LEAST_SHARE_OF_OWN = 0.7


class Finding(NamedTuple):
    verdict: gate.Verdict
    word_score: float
    matches: tuple[Match, ...]


def findings(matching: Matching, raised_by: float) -> dict[int, Finding]:
    """Each candidate, with its score for the whole text."""
    verdicts = gate.verdicts(matching, gate.bundled(), raised_by)
    return {
        (fact_id := fact.candidate.fact_id): Finding(
            verdicts[fact_id], fact.score, matches(matching.query, fact.candidate)
        )
        for _, ranked in matching.rankings[:1]
        for fact in ranked
    }


def judge_in_context(
    message: Message, previous: str, index: Index, signals: Signals, raised_by: float, limit: int
) -> dict[int, Finding]:
    alone = match_message(message.text, index, signals, limit)
    found = findings(alone, raised_by)
    is_short = len(alone.query.words) <= _SHORT_MESSAGE
    earlier = message.quoted or (previous[-_BORROWED_CHARS:] if is_short else "")
    if not earlier or not alone.terms:
        return found

    admitted = [
        fact for _, ranked in alone.rankings[:1] for fact in ranked if found[fact.candidate.fact_id].verdict.admitted
    ]
    least_worth = _LEAST_SHARE_OF_OWN * max((fact.worth for fact in admitted), default=0.0)
    joined = _bridging(earlier, message.text, index, signals, least_worth) if alone.rankings else None
    if joined and (bridges := _admitted(findings(joined, raised_by))):
        # The earlier message has settled which of the facts that fitted equally well is meant.
        worths = {fact.candidate.fact_id: fact.worth for fact in alone.rankings[0].facts}
        settled = max(worths.get(fact_id, 0.0) for fact_id in bridges)
        return {fact_id: f if worths[fact_id] > settled else _refused(f) for fact_id, f in found.items()} | bridges
    if message.quoted and is_short and not admitted:
        return found | _admitted(findings(match_message(message.quoted, index, signals), raised_by))
    return found


def _bridging(earlier: str, text: str, index: Index, signals: Signals, least_worth: float) -> Matching | None:
    """The two texts matched as one, keeping the facts that meet a word of each."""
    matching = match(f"{earlier}\n{text}", index, signals, segmented=False)
    words = matching.query.words
    own = {word for at, word in matching.query.places.items() if matching.terms[at].start > len(earlier)}

    def bridges(fact: Ranked) -> bool:
        met = {word: strength for word, strength in fact.strengths.items() if word in own}
        borrowed = max((strength for word, strength in fact.strengths.items() if word not in own), default=0.0)
        worth = sum(words[word].rarity * strength for word, strength in met.items())
        return min(sum(met.values()), borrowed) >= _LEAST_STRENGTH and worth >= least_worth

    for ranking in matching.rankings:
        if kept := list(filter(bridges, ranking.facts)):
            return matching._replace(rankings=[ranking._replace(facts=kept)])
    return None


def _admitted(found: dict[int, Finding]) -> dict[int, Finding]:
    return {fact_id: finding for fact_id, finding in found.items() if finding.verdict.admitted}


def _refused(finding: Finding) -> Finding:
    return finding._replace(verdict=finding.verdict._replace(admitted=False))
