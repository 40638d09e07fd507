"""A survey as the JSON of docs/map.md. Its keys are those that the dashboard's map tab reads."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any

from ...memory.context import Context
from ...memory.review import STALE_DAYS
from ...model.advice import Conflict
from ...model.entities import Standing
from ...model.facts import LOW_TRUST, ORIGINS, Source
from .dreaming import Dreaming
from .survey import Entry, Survey, Wording

Json = dict[str, Any]

SCHEMA_VERSION = 1
NORMAL_TRUST, STRONG_TRUST = 0.45, 0.65
WEEK = timedelta(days=6)
_BEFORE_A_PERSON = (
    r"(?i)\b(?:wife|husband|partner|son|daughter|mother|father|brother|sister|cousin|aunt|uncle|friend|neighbou?r"
    r"|colleague|manager|boss|doctor|dentist|teacher|(?:dr|mrs?|ms|prof)\.?)(?:,| is)? $"
)


class Document:
    """`settings_source` says where the context's settings came from; None if they are only the defaults."""

    def __init__(self, context: Context, survey: Survey, dreaming: Dreaming, settings_source: str | None) -> None:
        self._context, self._survey, self._dreaming = context, survey, dreaming
        self._clock, self._settings_source = context.clock, settings_source
        self._today = self._clock.today()
        self._week_from = (date.fromisoformat(self._today) - WEEK).isoformat()
        self._copies: dict[int, list[Json]] = {}
        self._confirmed_wordings: set[int] = set()  # A copy's confirmation speaks for the wording it was merged into.
        for entry in survey.entries.values():
            if merge := entry.merge:
                copy = {"id": entry.fact_id, "text": _text(entry.latest), "d": self._clock.day_of(merge.merged_at)}
                self._copies.setdefault(merge.into_fact_id, []).append({**copy, "prop": None})
                if entry.confirmations:
                    self._confirmed_wordings.add(merge.into_version_id)
        sources = (wording.version.source for entry in survey.entries.values() for wording in entry.wordings)
        self._authors = {source.user_id: source.user_name for source in sources if source.user_id and source.user_name}

    def build(self, max_facts: int, max_entities: int) -> Json:
        """A limit of 0 means none."""
        survey = self._survey
        events = (event for event in self._events() if self._week_from <= event["d"] <= self._today)
        feed = sorted(events, key=lambda event: event["d"], reverse=True)
        facts = self._kept(feed, max_facts)
        linked: dict[int, list[Entry]] = {}
        for entry in facts.values():
            for entity_id in entry.names:
                linked.setdefault(entity_id, []).append(entry)
        names = [standing for standing in survey.names if standing.entity.entity_id in linked][: max_entities or None]
        named = {standing.entity.entity_id: standing.entity.name for standing in names}
        pairs = (it for it in survey.conflicts if it.fact_a.fact_id in facts and it.fact_b.fact_id in facts)
        conflicts = [self._conflict(f"C{number}", pair, named) for number, pair in enumerate(pairs, 1)]
        limits = {
            "facts": {"max": max_facts, "total": len(survey.shown), "shown": len(facts)},
            "entities": {"max": max_entities, "total": len(survey.names), "shown": len(names)},
        }
        hidden = [
            {"id": it.fact_id, "d": it.head.recorded_on, "why": it.latest.withheld, "status": it.status}
            for it in survey.entries.values()
            if it.latest.withheld not in (None, "corrected")
        ]
        return {
            "schema_version": SCHEMA_VERSION,
            "SNAP": self._snap(len(hidden), limits),
            "FACTS": [self._fact(entry, named) for entry in facts.values()],
            "ENT": [self._name(standing, linked[standing.entity.entity_id]) for standing in names],
            "CONFLICTS": conflicts,
            "PENDING": [
                *(
                    {"kind": "conflict", "id": it["id"], "status": "open", "a": it["a"], "b": it["b"]}
                    for it in conflicts
                ),
                *(question._asdict() for question in self._dreaming.questions),
            ],
            "TOMBS": [{"id": it.fact_id, "d": self._clock.day_of(it.forgotten_at)} for it in survey.forgotten],
            "MERGES": [
                {"from": copy["id"], "into": keeper, "d": copy["d"], "prop": None, "text": copy["text"]}
                for keeper, copies in self._copies.items()
                for copy in copies
            ],
            "HIDDEN": hidden,
            "FEED": [event for event in feed if "f" not in event or event["f"] in facts],
            "ATTEMPTS": [],
        }

    def _kept(self, feed: Sequence[Json], most: int) -> dict[int, Entry]:
        """Facts in conflicts, then those in the feed, then the newest."""
        shown = self._survey.shown
        newest = sorted(shown, key=lambda fact_id: (shown[fact_id].head.recorded_at, fact_id), reverse=True)
        in_feed = {event.get("f") or event.get("into") for event in feed}
        disputed = (fact.fact_id for it in self._survey.conflicts for fact in (it.fact_a, it.fact_b))
        ranked = dict.fromkeys([*disputed, *(fact_id for fact_id in newest if fact_id in in_feed), *newest])
        return {fact_id: shown[fact_id] for fact_id in sorted(list(ranked)[: most or None])}

    def _snap(self, hidden: int, limits: Json) -> Json:
        survey, settings, dreaming = self._survey, self._context.settings, self._dreaming
        entries = survey.entries.values()
        statuses = Counter(entry.status for entry in entries)
        ranking = {
            "min_trust": settings.min_trust_threshold,
            "half_life": settings.temporal_decay_half_life,
            "rerank": settings.rerank,
            "meaning": settings.embeddings != "off",
        }
        return {
            "made": datetime.fromtimestamp(self._clock.seconds(), self._clock.zone).isoformat(timespec="seconds"),
            "tz": re.sub(r"^UTC(?=[+-])", "", str(self._clock.zone)),
            "store": self._context.store.path.name,
            "schema": dict(survey.marks),
            "counts": {
                **{status: statuses[status] for status in ("current", "ended", "merged")},
                "forgotten": len(survey.forgotten),
                "corrected": sum(it.withheld == "corrected" for entry in entries for it in entry.wordings),
                "hidden": hidden,
                "entities": len(survey.names),
                "provisional": sum(not standing.established for standing in survey.names),
                "legacy": sum(_is_unsourced(entry.head.source) for entry in entries if entry.row),
            },
            "week_from": self._week_from,
            "excluded": ["forgotten", "corrected", "screened"],
            "ranking": {
                "source": self._settings_source,
                **(ranking if self._settings_source else dict.fromkeys(ranking)),
            },
            "experience": {"included": False},
            "dreaming": {
                "read": bool(dreaming.files),
                "reason": dreaming.reason,
                "files": list(dreaming.files),
                "invalid": list(dreaming.invalid),
            },
            "limits": limits,
        }

    def _fact(self, entry: Entry, named: Collection[int]) -> Json:
        head, row, source, day_of = entry.head, entry.row, entry.head.source, self._clock.day_of
        original = self._survey.originals.get(entry.fact_id)
        return {
            "id": entry.fact_id,
            "text": head.content,
            "ents": [entity_id for entity_id in entry.names if entity_id in named],
            "cat": head.category,
            "tags": head.tags,
            "origin": "confirmed" if entry.confirmations and source.origin != "said" else _origin(source),
            "trust": entry.trust,
            "trust_level": ("weak", "normal", "strong")[(entry.trust >= NORMAL_TRUST) + (entry.trust >= STRONG_TRUST)],
            "status": entry.status,
            "from": head.valid_from,
            "to": head.valid_to,
            "to_exact": head.valid_to_exact,
            "expires": entry.expires,
            "rec": head.recorded_on,
            "first": day_of(entry.first),
            "via": source.via or None,
            "chat": source.platform or None,
            "by": source.user_name or None,
            "conf": [{"d": day_of(it.at), "by": self._authors.get(it.user_id or "")} for it in entry.confirmations],
            "recalls": row.retrieval_count if row else 0,
            "helpful": row.helpful_count if row else 0,
            "last": day_of(row.updated_at if row else head.closed_at or head.recorded_at),
            "versions": [self._version(wording) for wording in entry.wordings],
            "mergedFrom": self._copies.get(entry.fact_id, []),
            "weak": self._weaknesses(entry),
            **({"dup_of": original} if original else {}),
        }

    def _version(self, wording: Wording) -> Json:
        version = wording.version
        return {
            "seq": version.seq,
            "status": version.status,
            "text": _text(wording),
            "from": version.valid_from,
            "to": version.valid_to,
            "to_exact": version.valid_to_exact,
            "rec": version.recorded_on,
            "closed": version.closed_at and self._clock.day_of(version.closed_at),
            "origin": _origin(version.source),
            "via": version.source.via or None,
            **({"hidden": wording.withheld} if wording.withheld else {}),
        }

    def _weaknesses(self, entry: Entry) -> list[str]:
        if not entry.row:
            return []
        head = entry.head
        is_old = self._clock.days_since(head.recorded_at) >= STALE_DAYS
        is_confirmed = bool(entry.confirmations) or head.version_id in self._confirmed_wordings
        found = {
            "low_trust": entry.trust < LOW_TRUST,
            "never_recalled": is_old and not entry.row.retrieval_count,
            "unconfirmed_inference": is_old and head.source.origin == "inferred" and not is_confirmed,
            "near_duplicate": entry.fact_id in self._survey.originals,
            "no_source": _is_unsourced(head.source),
        }
        return [weakness for weakness, applies in found.items() if applies]

    def _name(self, standing: Standing, facts: Sequence[Entry]) -> Json:
        entity = standing.entity
        witness = next((it.fact_id for it in facts if _calls_a_person(it.head.content, entity.name)), None)
        kind = told_by = None
        if entity.name in self._authors.values():
            kind, told_by, witness = "person", "author", None
        elif witness:
            kind, told_by = "person", "fact"
        elif entity.declared and entity.name.islower():
            kind, told_by = "topic", "declared"
        return {
            "id": entity.entity_id,
            "name": entity.name,
            "type": kind,
            "type_by": told_by,
            "type_fact": witness,
            "declared": entity.declared,
            "aliases": list(entity.aliases),
            "text_aliases": list(entity.text_aliases),
            "standing": "established" if standing.established else "provisional",
            "stale": not standing.established and self._clock.days_since(entity.created_at) >= STALE_DAYS,
            "since": self._clock.day_of(entity.created_at),
            "facts": standing.facts,
        }

    def _conflict(self, label: str, conflict: Conflict, named: dict[int, str]) -> Json:
        a, b = (self._survey.shown[fact.fact_id] for fact in (conflict.fact_a, conflict.fact_b))
        differ = conflict.differ
        return {
            "id": label,
            "a": a.fact_id,
            "b": b.fact_id,
            "score": conflict.contradiction_score,
            "shared": [named[entity_id] for entity_id in a.names if entity_id in b.names and entity_id in named],
            "since": max(a.head.recorded_on, b.head.recorded_on),
            "differ": {"a": list(differ.a), "b": list(differ.b), "negation": differ.negation},
            "relies": self._reliance(a, b),
        }

    def _reliance(self, a: Entry, b: Entry) -> Json:
        """Which of two facts recall puts first, if a message matches both equally well."""
        settings = self._context.settings
        if not self._settings_source:
            return {"on": None, "why": "settings_unknown", "sides": []}
        half_life = settings.temporal_decay_half_life or float("inf")
        sides = [
            {
                "id": entry.fact_id,
                "found": entry.trust >= settings.min_trust_threshold,
                "weight": round(entry.trust * 0.5 ** (self._clock.days_since(entry.head.recorded_at) / half_life), 4),
            }
            for entry in (a, b)
        ]
        found = [side for side in sides if side["found"]]
        if len(found) < 2:
            on, why = (found[0]["id"], "floor") if found else (None, "neither_found")
        elif settings.rerank or sides[0]["weight"] == sides[1]["weight"]:
            on, why = None, "rerank" if settings.rerank else "tie"
        else:
            on, why = max(sides, key=lambda side: side["weight"])["id"], "weight"
        return {"on": on, "why": why, "sides": sides}

    def _events(self) -> Iterator[Json]:
        day_of = self._clock.day_of
        for fact_id, entry in self._survey.shown.items():
            yield {"d": day_of(entry.first), "k": "new", "f": fact_id}
            for version in (wording.version for wording in entry.wordings):
                if version.seq > 1 and version.status != "corrected":
                    yield {"d": version.recorded_on, "k": "chg", "f": fact_id}
                if version.status == "ended":
                    yield {"d": day_of(version.closed_at or version.valid_to), "k": "end", "f": fact_id}
            yield from ({"d": day_of(it.at), "k": "conf", "f": fact_id} for it in entry.confirmations)
        yield from ({"d": day_of(it.forgotten_at), "k": "del", "id": it.fact_id} for it in self._survey.forgotten)
        for keeper, copies in self._copies.items():
            yield from ({"d": copy["d"], "k": "mrg", "from": copy["id"], "into": keeper} for copy in copies)
        if self._dreaming.last_night:
            yield {"d": day_of(datetime.fromtimestamp(self._dreaming.last_night, UTC).isoformat()), "k": "night"}


def _text(wording: Wording) -> str | None:
    return None if wording.withheld else wording.version.content


def _origin(source: Source) -> str | None:
    return source.origin if source.origin in ORIGINS else None


def _is_unsourced(source: Source) -> bool:
    return source.via in ("", "legacy")


def _calls_a_person(text: str, name: str) -> bool:
    before, found, _ = text.partition(name)
    return bool(found and re.search(_BEFORE_A_PERSON, before[-20:]))
