"""All that a map may show of a store. No text leaves this module without having passed the screen."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from ... import screen
from ...intake import claims, names
from ...memory import archive, naming, review
from ...memory.context import Context
from ...model.advice import Conflict
from ...model.archive import ArchivedFact, ArchivedName, Confirmed, ForgottenFact, Progress
from ...model.clock import Day, Timestamp
from ...model.entities import Entity, Standing
from ...model.facts import Fact, Merge, Source, Version, split_tags
from ...store import meta

MARKS = {"store": "schema_version", "history": "history_schema", "entity_rules": "entity_rules",
         "experience": "experience_schema"}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Wording:
    """A version. If it is `withheld`, its text and tags are gone."""

    version: Version
    withheld: str | None  # corrected, instruction, credential or markup


@dataclass(frozen=True, slots=True)
class Entry:
    """A current, ended or merged fact. Only a current one has a `row`, and only a merged one a `merge`."""

    fact_id: int
    wordings: tuple[Wording, ...]
    latest: Wording
    row: Fact | None
    first: Timestamp
    trust: float
    expires: Day | None
    names: tuple[int, ...]
    confirmations: tuple[Confirmed, ...]
    merge: Merge | None

    @property
    def head(self) -> Version:
        return self.latest.version

    @property
    def status(self) -> str:
        return "current" if self.row else "merged" if self.merge else "ended"


@dataclass(frozen=True)
class Survey:
    entries: Mapping[int, Entry]
    shown: Mapping[int, Entry]  # The current and ended facts that pass the screen.
    names: Sequence[Standing]  # Those of shown facts, the most linked first.
    conflicts: Sequence[Conflict]
    originals: Mapping[int, int]  # The fact that each near-duplicate repeats.
    forgotten: Sequence[ForgottenFact]
    marks: Mapping[str, int | None]


def take(context: Context, progress: Progress = archive.unwatched) -> Survey:
    label = cache(lambda text: "" if screen.hidden(text) else text)

    def wording(version: Version) -> Wording:
        withheld = "corrected" if version.status == "corrected" else screen.hidden(version.content)
        told = version.source
        source = Source(
            label(told.via),
            label(told.platform),
            user_id=told.user_id,
            user_name=label(told.user_name),
            origin=told.origin,
        )
        # Keywords outlast a correction, and may spell out what it took back.
        text, tags = ("", "") if withheld else (version.content, label(split_tags(version.tags)[0]))
        clean = replace(version, content=text, tags=tags, category=label(version.category), source=source)
        return Wording(clean, withheld)

    with archive.snapshot(context, progress) as contents:
        entries = {it.fact_id: _entry(context, it, tuple(map(wording, it.versions))) for it in contents.facts}
        forgotten = list(contents.forgotten)
    with context.store.read() as db:
        marks = {name: (meta.get(db, key) or "").strip() for name, key in MARKS.items()}
    shown = {id_: entry for id_, entry in entries.items() if not entry.merge and not entry.latest.withheld}
    current = {fact_id: entry.head.content for fact_id, entry in shown.items() if entry.row}
    return Survey(
        entries,
        shown,
        sorted(_names(context, contents.names, shown, entries.values()), key=lambda standing: -standing.facts),
        list(_conflicts(context, current)),
        claims.duplicates_among({fact_id: claims.read(text) for fact_id, text in current.items()}),
        forgotten,
        {name: int(value) if value.isdecimal() else None for name, value in marks.items()},
    )


def _entry(context: Context, record: ArchivedFact, wordings: tuple[Wording, ...]) -> Entry:
    row, head = record.row, record.head
    at = record.versions.index(head)
    latest = wordings[at]
    trust = row.trust_score if row else head.trust_score
    times = [*(it.recorded_at for it in record.versions), row.created_at if row else ""]
    if row and record.expires and record.expires <= context.clock.today():
        latest = replace(latest, version=replace(latest.version, status="ended", valid_to=record.expires))
        row, wordings = None, (*wordings[:at], latest, *wordings[at + 1 :])
    return Entry(
        record.fact_id,
        wordings,
        latest,
        row and replace(row, content=latest.version.content, tags=latest.version.tags),
        min(filter(None, times), default=""),
        min(1.0, max(0.0, round(trust, 4))) if isinstance(trust, int | float) else context.settings.default_trust,
        record.expires if row else None,
        record.names if row else (),
        record.confirmations,
        record.merge,
    )


def _names(
    context: Context, stored: Mapping[int, ArchivedName], shown: Mapping[int, Entry], entries: Iterable[Entry]
) -> Iterator[Standing]:
    """A guessed name is a piece of some text, and other writers leave it behind when that text goes."""
    established = {it.entity.entity_id for it in naming.listing(context, "established", 0, sys.maxsize)[0]}
    copies: dict[int, list[str]] = {}
    for entry in entries:
        if entry.merge:
            copies.setdefault(entry.merge.into_fact_id, []).append(entry.head.content)
    linked: dict[int, list[Entry]] = {}
    for entry in shown.values():
        for entity_id in entry.names:
            linked.setdefault(entity_id, []).append(entry)

    for entity_id, facts in sorted(linked.items()):
        name = stored[entity_id]
        texts = [text for entry in facts for text in (entry.head.content, *copies.get(entry.fact_id, ()))]
        aliases = [it for it in name.aliases if not screen.hidden(it.alias)]
        given = tuple(it.alias for it in aliases if it.source != "aka")
        guessed = tuple(it.alias for it in aliases if it.source == "aka" and _stands_in(texts, it.alias))
        declared = name.kind == "declared"
        if not screen.hidden(name.name) and (declared or given or _stands_in(texts, name.name)):
            entity = Entity(entity_id, name.name, declared, name.created_at or "", given, guessed)
            yield Standing(entity, len(facts), entity_id in established)


def _stands_in(texts: Sequence[str], name: str) -> bool:
    return any(name in text for text in texts) or any(names.mentions(text, name) for text in texts)


def _conflicts(context: Context, current: Mapping[int, str]) -> Iterator[Conflict]:
    """Comparing texts leaves out screened facts, and those that were edited since the snapshot."""
    for conflict in review.contradictions(context, filter=context.filter(min_trust=0), offset=0, limit=sys.maxsize):
        if all(current.get(fact.fact_id) == fact.content for fact in (conflict.fact_a, conflict.fact_b)):
            yield conflict
