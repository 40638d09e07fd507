"""Judging a message, which may lean on an earlier one: a reply to a quote, or "and who do I tell if it slips?"."""

from __future__ import annotations

from typing import NamedTuple

from ..model.recall import Match
from . import gate
from .index import Index
from .matching import Matching, Ranking, Signals, match, match_message
from .message import Message
from .ranking import Ranked, matches

_SHORT_MESSAGE = 4  # In content words. A longer one has a subject of its own.
_BORROWED_CHARS = 500
_LEAST_BORROWED_STRENGTH = 0.5
# A fact found with borrowed words must meet the message's own: this share of them, if the turn before may be about
# something else, and nearly as well as any fact that was admitted without help.
_LEAST_COVERAGE, _LEAST_COVERAGE_IN_A_REPLY = 0.4, 0.15
_LEAST_SHARE_OF_BEST = 0.7


class Finding(NamedTuple):
    verdict: gate.Verdict
    word_score: float
    matches: tuple[Match, ...]


def findings(matching: Matching, raised_by: float) -> dict[int, Finding]:
    """Each candidate, with its score for the whole text."""
    verdicts = gate.verdicts(matching, gate.bundled(), raised_by)
    candidates = ((fact.candidate, fact.score) for fact in matching.facts)
    return {it.fact_id: Finding(verdicts[it.fact_id], score, matches(matching.query, it)) for it, score in candidates}


def judge_in_context(
    message: Message, previous: str, index: Index, signals: Signals, raised_by: float, limit: int
) -> dict[int, Finding]:
    alone = match_message(message.text, index, signals, limit)
    found = findings(alone, raised_by)
    is_short = len(alone.query.words) <= _SHORT_MESSAGE
    earlier = message.quoted or (previous[-_BORROWED_CHARS:] if is_short else "")
    if not earlier or not alone.terms:
        return found

    worths = {fact.candidate.fact_id: fact.worth for fact in alone.facts}
    admitted = _admitted(found)
    coverage = _LEAST_COVERAGE_IN_A_REPLY if message.quoted else _LEAST_COVERAGE
    least_worth = max(
        coverage * sum(word.rarity for word in alone.query.words),
        _LEAST_SHARE_OF_BEST * max((worths[fact_id] for fact_id in admitted), default=0.0),
    )
    if any(worth >= least_worth for worth in worths.values()):
        joined = _bridging(earlier, message.text, alone, index, signals, least_worth)
        if bridges := _admitted(findings(joined, raised_by)):
            # The earlier message has settled which of the facts that fitted equally well is meant.
            settled = max(worths.get(fact_id, least_worth) for fact_id in bridges)
            return {id_: it if worths[id_] > settled else _refused(it) for id_, it in found.items()} | bridges
    if message.quoted and is_short and not admitted:
        return found | _admitted(findings(match_message(message.quoted, index, signals), raised_by))
    return found


def _bridging(earlier: str, text: str, alone: Matching, index: Index, signals: Signals, least_worth: float) -> Matching:
    """The two texts matched as one, keeping the facts that meet both."""
    joined = match(f"{earlier}\n{text}", index, signals, segmented=False)
    words = joined.query.words
    own = {word for at, word in joined.query.places.items() if joined.terms[at].start > len(earlier)}

    def bridges(fact: Ranked) -> bool:
        borrowed = max((strength for word, strength in fact.strengths.items() if word not in own), default=0.0)
        worth = sum(words[word].rarity * strength for word, strength in fact.strengths.items() if word in own)
        return borrowed >= _LEAST_BORROWED_STRENGTH and worth >= least_worth

    if not (kept := list(filter(bridges, joined.facts))):
        return joined._replace(rankings=[])
    # A general request stays one after a personal question.
    asked = joined.rankings[0].asked._replace(cues=alone.rankings[0].asked.cues)
    return joined._replace(rankings=[Ranking(asked, kept)])


def _admitted(found: dict[int, Finding]) -> dict[int, Finding]:
    return {fact_id: finding for fact_id, finding in found.items() if finding.verdict.admitted}


def _refused(finding: Finding) -> Finding:
    return finding._replace(verdict=finding.verdict._replace(admitted=False))
